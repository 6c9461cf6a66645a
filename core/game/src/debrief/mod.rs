//! The debrief: one session's transcript becomes a recap and the changes to the wiki around it.

mod claims;
mod consulted;
mod data;
mod earlier;
mod entities;
mod events;
mod header;
mod notes;
mod number;
mod own;
mod reading;
mod recalled;
mod report;
mod retelling;
mod spellings;

use std::rc::Rc;

use debrief_campaign::audience::{Cleared, Source};
use debrief_campaign::findings::Findings;
use debrief_campaign::review::{Choice, Decisions, Job, Question, Review, Sieve};
use debrief_campaign::{Campaign, Glossary};
use debrief_llm::{Asked, Consults, Gate};
use debrief_notes::vault::Vault;
use debrief_text::language::counted;
use debrief_text::problem::Result;
use debrief_transcript::{SourceFile, Transcript};
use serde::Deserialize;
use tsify::Tsify;

use self::consulted::Consulted;
use self::header::Header;
pub use self::own::{ListOwnRecaps, list_own_recaps};
use self::own::{OwnRecap, OwnSession};
use self::reading::Reading;

const DEFAULT_MAX_EVENTS: usize = 30;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StartDebrief {
    /// The campaign's folder.
    pub campaign: String,
    /// The files of one session.
    pub sources: Vec<SourceFile>,
    /// `YYYY-MM-DD`
    pub today: String,
    /// Which session of a file that was split, from 0.
    #[tsify(optional)]
    pub part: Option<usize>,
    #[tsify(optional)]
    pub max_events: Option<usize>,
    /// The source is a note that stays the session's recap. One that was filed so before is always read so.
    #[tsify(optional)]
    pub as_recap: Option<bool>,
}

pub fn start_debrief(vault: &Vault, request: StartDebrief) -> Result<Box<dyn Consults>> {
    let paths: Vec<_> = request.sources.iter().map(|source| source.path.clone()).collect();
    let campaign = Campaign::load(vault, &request.campaign)?;
    let is_filed = campaign.sessions.iter().any(|it| it.record.is_some() && paths == [Some(it.path.clone())]);
    let (own, transcript) = match request.as_recap == Some(true) || is_filed {
        true => OwnRecap::read(&request.sources, vault, &campaign).map(|(own, turns)| (Some(own), turns))?,
        false => (None, Transcript::read_session(&request.sources)?),
    };
    let source = Source::new(transcript, paths.clone());
    let input = Input {
        own,
        transcript: source.cleared(vault, &Decisions::default()),
        source,
        paths,
        root: request.campaign,
        today: request.today,
        part: request.part,
        max_events: request.max_events.unwrap_or(DEFAULT_MAX_EVENTS),
    };
    let reading = Reading::new(&input, campaign, vault, &Decisions::default())?;
    Ok(Box::new(Debrief { input, reading, consulted: None, model_warnings: Vec::new() }))
}

/// What stays the same for the whole review, but for the marks in the transcript.
struct Input {
    root: String,
    own: Option<OwnRecap>,
    source: Source,
    transcript: Rc<Cleared>,
    /// Where each source is in the vault, if it is.
    paths: Vec<Option<String>>,
    today: String,
    part: Option<usize>,
    max_events: usize,
}

impl Input {
    fn own_session(&self) -> Option<&OwnSession> {
        self.own.as_ref()?.session(self.part)
    }
}

struct Debrief {
    input: Input,
    reading: Reading,
    consulted: Option<Consulted>,
    model_warnings: Vec<String>,
}

/// A review, and what it comes to if the user accepts it as it stands.
struct Outcome {
    review: Review,
    header: Header,
    /// Only what is ticked, as the user worded it.
    accepted: Findings,
}

impl Debrief {
    fn keep_current(&mut self, vault: &Vault, decisions: &Decisions) -> Result<()> {
        self.input.transcript = self.input.source.cleared(vault, decisions);
        if !self.reading.is_current(&self.input, vault, decisions) {
            self.reading = Reading::new(&self.input, Campaign::load(vault, &self.input.root)?, vault, decisions)?;
            if let Some(consulted) = &self.consulted {
                self.model_warnings = consulted.apply(&self.input, &mut self.reading);
            }
        }
        Ok(())
    }

    fn settle(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Outcome> {
        self.keep_current(vault, decisions)?;
        let (input, reading) = (&self.input, &self.reading);
        let decisions = &reading.decisions(decisions);

        let mut sieve = Sieve::new(decisions, Some(&input.transcript));
        let mut corrections = Glossary { speakers: reading.cast.to_remember().to_vec(), ..Glossary::default() };
        let spellings = spellings::settle(&mut sieve, reading, &mut corrections);
        let entities = entities::settle(&mut sieve, reading, vault, &mut corrections);
        let mut review = Review { merge_targets: entities.merge_targets, ..Review::default() };
        let header = Header::settle(input, reading, vault, &sieve, &mut review);
        let (groups, accepted) = claims::settle(&mut sieve, input, reading, vault, header.language, &mut corrections);
        let accepted = Findings { entities: entities.accepted, ..accepted };
        review.groups = groups.into_iter().chain(entities.groups).collect();
        review.groups.retain(|group| input.own.is_none() || !own::UNWRITTEN_GROUPS.contains(&group.id.as_str()));
        review.questions.extend(reading.cast.questions().into_iter().chain(entities.questions).chain(spellings));
        review.warnings.extend(reading.campaign.warnings.iter().chain(&self.model_warnings).cloned());

        review.warnings.extend(lost_unticks(reading, &review).filter(|_| header.skipped().is_none()));
        let downgrade = downgrade_question(&header, reading, &accepted, vault, decisions);
        let is_kept = downgrade.as_ref().is_some_and(|question| question.answer.as_deref() == Some("keep"));
        review.warnings.extend(is_kept.then(|| "This is a full recap. To redo it, have a model read it.".into()));
        review.questions.extend(downgrade);
        let session = notes::Session { input, reading, header: &header, accepted: &accepted };
        if let Some(recap) = header.skipped().or(header.earlier_recap.as_deref().filter(|_| is_kept)) {
            review.plan.report = report::already_debriefed(&header, recap);
            if let Some((mut draft, questions)) = notes::mark_only(session, recap, vault, decisions) {
                review.questions.extend(questions);
                review.warnings.append(&mut draft.warnings);
                review.plan = report::marked(draft, &header);
            }
        } else {
            let (mut draft, sources) = notes::write(session, vault, decisions, corrections, &mut review);
            recalled::offer(session, &sources, &sieve, vault, &mut review, &mut draft)?;
            review.warnings.append(&mut draft.warnings);
            review.plan = report::plan(draft, &header, &accepted);
        }
        Ok(Outcome { review, header, accepted })
    }
}

/// A line is known by the words that it quotes or by those around them. With both changed, it comes back as a new one.
fn lost_unticks(reading: &Reading, review: &Review) -> Option<String> {
    let earlier = reading.earlier.as_ref().filter(|it| it.record.path.is_some() || it.is_undone);
    let record = &earlier.filter(|earlier| earlier.record.source_hash != reading.source_hash)?.record;
    let items = || review.groups.iter().flat_map(|it| &it.items).flat_map(|it| it.children.iter().chain([it]));
    let unticked = record.decisions.items.iter().filter(|(_, decision)| decision.selected == Some(false));
    let lost = unticked.filter(|(id, _)| items().all(|item| item.id != **id)).count();
    let lines = counted(lost, "line");
    (lost > 0).then(|| format!("{lines} that you had unticked can no longer be found, and may be back in other words."))
}

/// A redo without a model must not quietly put an outline in place of a full recap.
fn downgrade_question(
    header: &Header,
    reading: &Reading,
    accepted: &Findings,
    vault: &Vault,
    decisions: &Decisions,
) -> Option<Question> {
    let session = reading.earlier.as_ref()?.recap.as_ref()?;
    let recap = vault.note(session.record.as_ref().unwrap_or(&session.path))?;
    let is_full =
        recap.property("model").is_some() || recap.property("outline").is_none() && !accepted.scenes.is_empty();
    (is_full && accepted.model.is_none() && header.skipped().is_none()).then(|| {
        let text =
            "This is a full recap, and no model has read the session now. Replace it with an outline?".to_owned();
        let options =
            vec![Choice::new("keep", "Keep the recap"), Choice::new("outline", "Replace it, keeping my edits")];
        Question::new(notes::DOWNGRADE_QUESTION, text, options, Some("keep"), decisions)
    })
}

impl Job for Debrief {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.settle(vault, decisions)?.review)
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.input.source)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(data::of(&self.settle(vault, decisions)?))
    }
}

impl Consults for Debrief {
    fn consult(&mut self, vault: &Vault, decisions: &Decisions, gate: &mut Gate) -> Asked<()> {
        self.keep_current(vault, decisions)?;
        let (mut review, decisions) = (Review::default(), &self.reading.decisions(decisions));
        let header = Header::settle(&self.input, &self.reading, vault, &Sieve::new(decisions, None), &mut review);
        let open = review.questions.iter().find(|question| question.answer.is_none()).map(|question| &question.text);
        // Nobody should pay for findings that no note would get.
        if header.skipped().is_some() {
            self.model_warnings =
                vec!["The model was not asked: this session is done. Choose to redo it first.".into()];
        } else if let Some(open) = open.or(review.fields.iter().find_map(|field| field.error.as_ref())) {
            self.model_warnings = vec![format!("The model was not asked, since this comes first: {open}")];
        } else {
            let consulted = Consulted::ask(&self.input, &mut self.reading, &header, decisions, vault, gate)?;
            self.model_warnings = consulted.apply(&self.input, &mut self.reading);
            self.consulted = Some(consulted);
        }
        Ok(())
    }
}
