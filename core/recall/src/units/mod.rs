//! Recall: one transcript becomes a note of typed topic units, which [`debrief_search`] finds again.

mod checks;
mod consulted;
mod from_chat;
mod from_game;
mod note;
mod reading;
mod session;
mod settle;
mod unit;
mod writing;

use std::collections::BTreeMap;
use std::rc::Rc;

use debrief_campaign::audience::{Cleared, Source, Span};
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Conflicts, Decisions, Field, FieldKind, Job, Question, Review, Sieve};
use debrief_campaign::{Campaign, FindCampaign, Session, SessionNumber, find_campaign};
use debrief_llm::{Asked, Consults, Gate, Halt};
use debrief_notes::vault::Vault;
use debrief_search::units::written_units;
use debrief_text::language::{Language, counted};
use debrief_text::problem::{Problem, ProblemCode, Result};
use debrief_transcript::SourceFile;
use serde::Deserialize;
use tsify::Tsify;

pub use self::session::{Debriefed, add_session};
use self::unit::Threads;
pub use self::writing::{Origin, Particulars};
pub use debrief_outline::stretches as play;

#[derive(Debug, Deserialize, Tsify)]
pub struct StartRecall {
    /// The files of one session or one conversation.
    pub sources: Vec<SourceFile>,
    /// Whose roster and names a game is read with. A vault with no campaign is no problem.
    pub campaign: FindCampaign,
}

pub fn start_recall(vault: &Vault, StartRecall { sources, campaign }: StartRecall) -> Result<Box<dyn Consults>> {
    let is_named = campaign.choice.is_some();
    let found = match find_campaign(vault, campaign) {
        Err(problem) if problem.code == ProblemCode::NoCampaign && !is_named => Ok(Campaign::default()),
        place => place.and_then(|place| Campaign::load(vault, &place.root)),
    };
    let transcript = reading::read(&sources, found.as_ref().unwrap_or(&Campaign::default()))?;
    let campaign = if transcript.chat.is_some() { Campaign::default() } else { found? };
    let source = Source::new(transcript, sources.into_iter().map(|source| source.path).collect());
    let transcript = source.cleared(vault, &Decisions::default());
    Ok(Box::new(Recall { source, transcript, campaign, drafted: None, consulted: None }))
}

struct Recall {
    source: Source,
    /// Under the latest decisions.
    transcript: Rc<Cleared>,
    campaign: Campaign,
    drafted: Option<Drafted>,
    consulted: Option<Drafted>,
}

/// Checked threads, and the decisions that they were made under.
#[derive(Default)]
struct Drafted {
    hidden: Vec<Span>,
    answers: BTreeMap<String, String>,
    threads: Threads,
    questions: Vec<Question>,
    warnings: Vec<String>,
}

impl Recall {
    fn origin(&self) -> Origin<'_> {
        Origin {
            source: &self.source,
            transcript: &self.transcript,
            paths: self.source.paths(),
            hash: &self.transcript.hash,
            root: &self.campaign.root,
        }
    }

    fn checked(&self, mut threads: Threads) -> Drafted {
        let known = reading::known(&self.transcript, &self.campaign);
        let warnings = checks::enforce(&mut threads, &self.transcript, &known);
        Drafted { hidden: self.transcript.hidden().to_vec(), threads, warnings, ..Drafted::default() }
    }

    fn recap(&self, vault: &Vault) -> Option<&Session> {
        let is_cited = |session: &Session| {
            let sources = vault.note(&session.path).and_then(|note| Some(note.properties().ok()?.list("source")));
            self.source.paths().iter().flatten().any(|path| sources.iter().flatten().any(|source| source == path))
        };
        let mut sessions = self.campaign.sessions.iter();
        sessions.find(|session| session.source_hash.as_ref() == Some(&self.transcript.hash) || is_cited(session))
    }

    /// The note's path, the date and, for a game, the session.
    fn fields(&self, vault: &Vault, decisions: &Decisions) -> (Vec<Field>, String) {
        let origin = self.origin();
        let chosen = decisions.typed("out").map(|path| vault.spelled(&format!("{}.md", path.trim_end_matches(".md"))));
        let error = chosen.as_ref().and_then(|path| origin.path_fault(path, vault));
        let path = Field {
            error,
            ..Field::new("out", "Note", FieldKind::Text, chosen.unwrap_or_else(|| origin.usual_path(vault)))
        };

        let (earlier, recap) = (origin.note(vault), self.recap(vault));
        let noted = earlier.into_iter().chain(recap.and_then(|recap| vault.note(&recap.path)));
        let noted = noted.filter_map(|note| note.property("date")?.get(..10)).next().map(str::to_owned);
        let stamped = self.transcript.chat.as_ref().and_then(|chat| chat.last_date()).map(str::to_owned);
        let date = match decisions.typed("date").or(stamped).or(noted).or_else(|| self.transcript.date.clone()) {
            Some(date) => Field::date("date", "Date", &date),
            None => {
                let error = format!("{} does not say when it took place. Give the day, as YYYY-MM-DD.", origin.name());
                Field { error: Some(error), ..Field::date("date", "Date", "") }
            }
        };

        let referred =
            earlier.and_then(|note| SessionNumber::of_heading(written_units(&note.text).first()?.field("Ref")));
        let typed = decisions.typed("session");
        let number = match &typed {
            Some(typed) => SessionNumber::labelled(typed).or_else(|| SessionNumber::parse(typed)),
            None => recap.map(|recap| recap.number.clone()).or(referred),
        };
        let error =
            typed.as_ref().filter(|_| number.is_none()).map(|typed| format!("{typed} is not a session number."));
        let number = number.map(|number| number.padded(1));
        let reference = number.as_ref().map_or_else(|| origin.name(), |number| format!("Session {number}"));
        let session = Field::new("session", "Session", FieldKind::Text, typed.or(number).unwrap_or_default());
        (vec![path, date, Field { error, ..session }], reference)
    }

    fn settle(&mut self, vault: &Vault, decisions: &Decisions) -> Result<(Review, serde_json::Value)> {
        self.transcript = self.source.cleared(vault, decisions);
        // A model that read what is now off the record may have worked it into any unit.
        let is_outdated = self.consulted.as_ref().is_some_and(|it| self.transcript.hides_more_than(&it.hidden));
        let hidden = self.transcript.hidden();
        if !self.drafted.as_ref().is_some_and(|it| it.hidden == hidden && it.answers == decisions.answers) {
            let (threads, questions) = reading::draft(&self.transcript, &self.campaign, vault, &decisions.answers);
            self.drafted = Some(Drafted { answers: decisions.answers.clone(), questions, ..self.checked(threads) });
        }
        let drafted = self.consulted.as_ref().filter(|_| !is_outdated).or(self.drafted.as_ref());
        let drafted =
            drafted.ok_or_else(|| Problem::new(ProblemCode::Internal, "The transcript has not been read."))?;

        let (origin, (fields, reference)) = (self.origin(), self.fields(vault, decisions));
        let path = fields[0].error.is_none().then_some(fields[0].value.as_str());
        let about = Particulars { path, date: &fields[1].value, reference: &reference };
        let mut draft = Draft::new(vault);
        let mut sieve = Sieve::new(decisions, Some(&self.transcript));
        let mut conflicts = Conflicts::new(decisions);
        let written = origin.write(&drafted.threads, &about, &mut sieve, &mut conflicts, vault, &mut draft)?;

        let mut warnings = [self.transcript.warnings.as_slice(), &drafted.warnings, &draft.warnings].concat();
        warnings.extend(is_outdated.then(|| {
            "The model read what is now off the record, so these are the offline units. Have it read again.".to_owned()
        }));
        warnings.extend((written.units == 0).then(|| format!("No thread was found in {}.", origin.name())));
        let mut plan = draft.into_plan(format!("Recall of {reference}"), String::new(), Language::English);
        plan.report.title = match plan.changes.is_empty() {
            true if written.units == 0 => "There is nothing to write.".to_owned(),
            true => format!("{} is up to date.", written.path),
            false => format!("Wrote {} ({}).", written.path, counted(written.units, "unit")),
        };
        let review = Review {
            heading: format!("Recall of {reference}"),
            key: format!("recall:{}", self.transcript.hash),
            questions: [drafted.questions.clone(), conflicts.questions].concat(),
            groups: written.groups,
            warnings,
            fields,
            plan,
            ..Review::default()
        };
        Ok((review, written.data))
    }
}

impl Job for Recall {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.settle(vault, decisions)?.0)
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.source)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(self.settle(vault, decisions)?.1)
    }
}

impl Consults for Recall {
    fn consult(&mut self, vault: &Vault, decisions: &Decisions, gate: &mut Gate) -> Asked<()> {
        self.transcript = self.source.cleared(vault, decisions);
        let material = gate.transcript(&self.transcript)?.and(gate.vault(vault)).with(self.campaign.root.as_str());
        let threads = gate.open(&material, |((transcript, vault), root), model| {
            let campaign = Campaign::load(vault, root).ok().filter(|_| transcript.chat.is_none());
            consulted::ask(transcript, &reading::roster(&campaign.unwrap_or_default()), model)
        })?;
        let mut drafted = self.checked(threads);
        drafted.warnings.extend_from_slice(gate.warnings());
        // An answer with nothing sound in it must not empty a note.
        if drafted.threads.units.iter().all(|unit| unit.doubt.is_some()) {
            let advice = "Try a larger model, or go on without one.";
            return Err(Halt::Worthless(Problem::bad_input(format!(
                "The model gave no unit that the transcript bears out. {advice}"
            ))));
        }
        self.consulted = Some(drafted);
        Ok(())
    }
}
