//! The boundary with JavaScript, and the only file that knows wasm-bindgen.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::problem::{Problem, ProblemCode, Result};

/// Lists the engine's calls once, for both the dispatch and the TypeScript `Calls` interface.
macro_rules! calls {
    ($($name:ident: $request:ident => $response:ident = $function:path;)*) => {
        #[wasm_bindgen(typescript_custom_section)]
        const CALLS: &str = concat!(
            "export interface Calls {\n",
            $("    ", stringify!($name), ": [", stringify!($request), ", ", stringify!($response), "];\n",)*
            "}"
        );

        fn dispatch(engine: &mut Engine, name: &str, request: JsValue) -> Result<JsValue> {
            match name {
                $(stringify!($name) => to_js(&$function(engine, from_js(request)?)?),)*
                _ => Err(Problem::new(ProblemCode::Internal, format!("The engine has no call named {name}."))),
            }
        }
    };
}

calls! {
    updateVault: VaultUpdate => Done = Engine::update_vault;
    setPreferences: Preferences => Done = Engine::set_preferences;
    findCampaign: FindCampaign => CampaignPlace = crate::campaign::find_campaign;
    readTurns: TurnsRequest => Turns = Engine::read_turns;
    isConversation: TurnsRequest => IsConversation = crate::transcript::turn_taking::is_conversation;

    startDebrief: StartDebrief => JobId = crate::workflows::debrief::start_debrief;
    findRoster: FindRoster => CampaignPlace = crate::workflows::progression::find_roster;
    listLogs: ListLogs => Logs = crate::workflows::progression::list_logs;
    findLog: FindLog => LogPlace = crate::workflows::progression::find_log;
    startProgression: StartProgression => JobId = crate::workflows::progression::start_progression;
    startRecall: StartRecall => JobId = crate::workflows::recall::start_recall;
    startSetup: StartSetup => JobId = crate::workflows::setup::start_setup;
    startLink: StartLink => JobId = crate::workflows::tidy::start_link;
    startProperties: StartProperties => JobId = crate::workflows::tidy::start_properties;
    startSummary: StartSummary => JobId = crate::workflows::work_summary::start_summary;

    findIronsworn: FindIronsworn => CampaignPlace = crate::workflows::ironsworn::find_ironsworn;
    startIronsworn: StartIronsworn => JobId = crate::workflows::ironsworn::start_ironsworn;
    startSheetUpdate: StartSheetUpdate => JobId = crate::workflows::ironsworn::start_sheet_update;
    ironswornStatus: IronswornCampaign => IronswornStatus = crate::workflows::ironsworn::ironsworn_status;
    ironswornStory: StoryRequest => IronswornStory = crate::workflows::ironsworn::ironsworn_story;

    listWiki: ListWiki => WikiContents = crate::workflows::between::list_wiki;
    listTranscripts: WikiRequest => TranscriptPaths = crate::workflows::between::list_transcripts;
    startWikiTask: StartWikiTask => JobId = crate::workflows::between::start_wiki_task;

    review: ReviewRequest => Review = Engine::review;
    jobData: ReviewRequest => JobData = Engine::job_data;
    jobSource: JobId => JobSource = crate::audience::calls::job_source;
    markPassage: MarkPassage => Marks = crate::audience::calls::mark_passage;
    convertTurns: NumberedTurns => ConvertedMarks = crate::legacy::off_record::convert_turns;
    keepPaste: KeepPaste => KeptPaste = crate::audience::calls::keep_paste;
    closeJob: JobId => Done = Engine::close_job;

    search: Search => Found = crate::search::search;
    listUnsearched: ListUnsearched => Unsearched = crate::search::spoken::list_unsearched;
    indexTranscript: IndexTranscript => Done = crate::search::spoken::index_transcript;
    planEmbedding: PlanEmbedding => Unembedded = crate::search::vectors::plan_embedding;
    addVectors: AddVectors => Done = crate::search::vectors::add_vectors;
    saveVectors: null => VectorCache = crate::search::vectors::save_vectors;

    listProviders: null => Providers = crate::model::calls::providers;
    startRun: RunRequest => RunId = crate::model::calls::start;
    stepRun: StepRequest => Step = crate::model::calls::step;
    closeRun: RunId => Done = crate::model::calls::close;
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

    #[wasm_bindgen(unchecked_return_type = "{ value: unknown } | { problem: Problem }")]
    pub fn call(&mut self, name: &str, #[wasm_bindgen(unchecked_param_type = "unknown")] request: JsValue) -> JsValue {
        let (key, value) = match dispatch(&mut self.0, name, request) {
            Ok(value) => ("value", value),
            Err(problem) => ("problem", to_js(&problem).unwrap_or_default()),
        };
        let outcome = js_sys::Object::new();
        // Setting a property of a fresh plain object cannot fail.
        let _ = js_sys::Reflect::set(&outcome, &key.into(), &value);
        outcome.into()
    }
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(boundary_problem)
}

fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(boundary_problem)
}

fn boundary_problem(error: serde_wasm_bindgen::Error) -> Problem {
    Problem::new(ProblemCode::Internal, format!("The engine could not understand a call: {error}"))
}
