//! The boundary with JavaScript, and the state between its calls.

mod engine;
mod lent;

use debrief_campaign::FindCampaign;
use debrief_campaign::audience::calls::{self as marking, KeepPaste, MarkPassage};
use debrief_campaign::legacy::off_record::{NumberedTurns, convert_turns};
use debrief_campaign::review::JobId;
use debrief_game::debrief::{self, ListOwnRecaps, StartDebrief};
use debrief_game::progression::{self, FindLog, FindRoster, ListLogs, StartProgression};
use debrief_llm::calls::{self as models, RunId, RunRequest, StepRequest};
use debrief_notes::vault::{Preferences, VaultUpdate};
use debrief_recall::ask::{self, StartAsk};
use debrief_recall::units::StartRecall;
use debrief_recall::work_summary::{self, StartSummary};
use debrief_search::Search;
use debrief_search::saved::IndexFile;
use debrief_search::spoken::{IndexTranscript, ListUnsearched};
use debrief_search::vectors::{self, AddVectors, PlanEmbedding};
use debrief_solo::{FindIronsworn, IronswornCampaign, StartIronsworn, StartSheetUpdate, StoryRequest};
use debrief_speech::{SpeechProviders, SpeechStepRequest, TranscriptionId};
use debrief_text::problem::{Problem, ProblemCode, Result};
use debrief_transcript::chat::export::{FindConversations, find_conversations};
use debrief_upkeep::between::{self, ListWiki, StartWikiTask, WikiRequest};
use debrief_upkeep::setup::{self, StartSetup};
use debrief_upkeep::tidy::{self, StartLink, StartProperties};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, ReviewRequest, TurnsRequest};
use crate::lent::StartTranscription;

/// Quicker and smaller than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Nothing = ();

/// Lists the engine's calls once, for both the dispatch and the TypeScript `Calls` interface. Each answer is worked out
/// from the request and those parts of the engine that it names.
macro_rules! calls {
    (|$parts:pat_param, $it:ident| $($name:ident: $request:ident => $response:ident = $answer:expr;)*) => {
        #[wasm_bindgen(typescript_custom_section)]
        const CALLS: &str = concat!(
            "export type Nothing = null;\n",
            "export interface Calls {\n",
            $("    ", stringify!($name), ": [", stringify!($request), ", ", stringify!($response), "];\n",)*
            "}"
        );

        fn dispatch($parts: &mut Engine, name: &str, request: JsValue) -> Result<JsValue> {
            match name {
                $(stringify!($name) => {
                    let $it: $request = from_js(request)?;
                    let _ = &$it;
                    to_js(&$answer)
                })*
                _ => Err(Problem::new(ProblemCode::Internal, format!("The engine has no call named {name}."))),
            }
        }
    };
}

calls! { |Engine { vault, index, jobs, runs, transcriptions }, it|
    updateVault: VaultUpdate => Nothing = vault.update(it);
    setPreferences: Preferences => Nothing = vault.set_preferences(it);
    findCampaign: FindCampaign => CampaignPlace = debrief_campaign::find_campaign(vault, it)?;
    readTurns: TurnsRequest => Turns = crate::engine::read_turns(it)?;
    findConversations: FindConversations => Conversations = find_conversations(it)?;
    isConversation: TurnsRequest => IsConversation = debrief_transcript::turn_taking::is_conversation(&it.sources);

    startDebrief: StartDebrief => JobId = jobs.start_consulting(debrief::start_debrief(vault, it)?);
    listOwnRecaps: ListOwnRecaps => OwnRecaps = debrief::list_own_recaps(vault, it)?;
    findRoster: FindRoster => CampaignPlace = progression::find_roster(vault, it)?;
    listLogs: ListLogs => Logs = progression::list_logs(vault, it)?;
    findLog: FindLog => LogPlace = progression::find_log(vault, it)?;
    startProgression: StartProgression => JobId = jobs.start_consulting(progression::start_progression(vault, it)?);
    startRecall: StartRecall => JobId = jobs.start_consulting(debrief_recall::units::start_recall(vault, it)?);
    startSummary: StartSummary => JobId = jobs.start_consulting(work_summary::start_summary(it)?);
    startSetup: StartSetup => JobId = jobs.start(setup::start_setup(vault, it)?);
    startLink: StartLink => JobId = jobs.start(tidy::start_link(vault, it)?);
    startProperties: StartProperties => JobId = jobs.start(tidy::start_properties(vault, it)?);

    findIronsworn: FindIronsworn => CampaignPlace = debrief_solo::find_ironsworn(vault, it)?;
    startIronsworn: StartIronsworn => JobId = jobs.start(debrief_solo::start_ironsworn(it)?);
    startSheetUpdate: StartSheetUpdate => JobId = jobs.start(debrief_solo::start_sheet_update(it)?);
    ironswornStatus: IronswornCampaign => IronswornStatus = debrief_solo::ironsworn_status(vault, it)?;
    ironswornStory: StoryRequest => IronswornStory = debrief_solo::ironsworn_story(vault, it)?;

    listWiki: ListWiki => WikiContents = between::list_wiki(vault, it)?;
    listTranscripts: WikiRequest => TranscriptPaths = between::list_transcripts(vault, it)?;
    startWikiTask: StartWikiTask => JobId = jobs.start(between::start_wiki_task(vault, it)?);

    review: ReviewRequest => Review = jobs.review(vault, it)?;
    jobData: ReviewRequest => JobData = jobs.data(vault, it)?;
    jobSource: JobId => JobSource = marking::job_source(jobs.source(it)?);
    markPassage: MarkPassage => Marks = marking::mark_passage(vault, jobs.source(it.job)?, it)?;
    keepPaste: KeepPaste => KeptPaste = marking::keep_paste(vault, jobs.source(it.job)?, it)?;
    convertTurns: NumberedTurns => ConvertedMarks = convert_turns(jobs.source(it.job)?, it)?;
    closeJob: JobId => Nothing = jobs.close(it);

    search: Search => Found = index.search(vault, &it)?;
    startAsk: StartAsk => JobId = jobs.start_consulting(ask::start_ask(vault, index, it)?);
    listUnsearched: ListUnsearched => Unsearched = index.unsearched(vault, it);
    indexTranscript: IndexTranscript => Nothing = index.add_transcript(vault, it);
    listIndexFiles: Nothing => IndexFileNames = index.files_to_restore();
    restoreIndex: IndexFile => Nothing = index.restore(it);
    saveIndex: Nothing => UnsavedIndex = index.unsaved();
    planEmbedding: PlanEmbedding => Unembedded = vectors::plan_embedding(vault, index, it)?;
    addVectors: AddVectors => Nothing = vectors::add_vectors(index, it)?;
    saveVectors: Nothing => VectorCache = vectors::save_vectors(index)?;

    listProviders: Nothing => Providers = models::providers();
    startRun: RunRequest => RunId = models::start(runs, it)?;
    stepRun: StepRequest => Step = models::step(runs, it, &mut |job, decided, gate| jobs.consult(vault, job, decided, gate))?;
    closeRun: RunId => Nothing = models::close(runs, it);

    listSpeechProviders: Nothing => SpeechProviders = SpeechProviders::all();
    startTranscription: StartTranscription => TranscriptionId = lent::start(vault, transcriptions, it)?;
    stepTranscription: SpeechStepRequest => SpeechStep = transcriptions.step(vault, it)?;
    closeTranscription: TranscriptionId => Nothing = transcriptions.close(it);
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Core(Engine);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    /// Fills `outcome` rather than returning it: Node 20 can crash where it has inlined a call that returns an object.
    pub fn call(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "unknown")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "{ value?: unknown; problem?: Problem }")] outcome: &JsValue,
    ) {
        let (key, value) = match dispatch(&mut self.0, name, request) {
            Ok(value) => ("value", value),
            Err(problem) => ("problem", to_js(&problem).unwrap_or_default()),
        };
        // Setting a property of a fresh plain object cannot fail.
        let _ = js_sys::Reflect::set(outcome, &key.into(), &value);
    }
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(boundary_problem)
}

fn to_js(value: &impl Serialize) -> Result<JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false);
    value.serialize(&serializer).map_err(boundary_problem)
}

fn boundary_problem(error: serde_wasm_bindgen::Error) -> Problem {
    Problem::new(ProblemCode::Internal, format!("The engine could not understand a call: {error}"))
}
