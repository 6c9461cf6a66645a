//! Character progression: from one session's log, the moments that mattered to each player character go to their note.

mod characters;
mod consult;
mod home;
mod locate;
mod log;
mod notes;
mod passages;
mod prose;
mod repeats;
mod roster;
mod spoken;

use std::collections::BTreeMap;

use debrief_campaign::Cast;
use debrief_campaign::Table;
use debrief_campaign::audience::{Cleared, Source, Span};
use debrief_campaign::findings::{Moment, Support};
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Field, Job, Review, Sieve};
use debrief_llm::{Asked, Consults, Gate};
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, Phrase};
use debrief_text::problem::Result;
use debrief_transcript::SourceFile;
use serde::Deserialize;
use serde_json::json;
use tsify::Tsify;

pub use self::characters::Characters;
pub use self::home::Home;
pub use self::locate::{FindLog, FindRoster, ListLogs, find_log, find_roster, list_logs};
use self::log::Log;
pub use self::notes::{Notes, Session};
use crate::write_up::READ_TOO_MUCH;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StartProgression {
    /// The campaign's folder.
    pub campaign: String,
    pub log: SourceFile,
    /// The session's number, when the user gave one. It picks the section of a note that holds several sessions.
    #[tsify(optional)]
    pub session: Option<String>,
    /// `YYYY-MM-DD`
    pub today: String,
    /// Stands for the folder's name when the campaign is the whole vault.
    #[tsify(optional)]
    pub vault_name: Option<String>,
}

pub fn start_progression(vault: &Vault, request: StartProgression) -> Result<Box<dyn Consults>> {
    let home = Home::load(vault, &request.campaign)?;
    let log = Log::read(&request.log, request.session.as_deref(), &home, vault)?;
    let reading = Reading::new(home, &log, vault, &Decisions::default());
    let StartProgression { today, vault_name, .. } = request;
    Ok(Box::new(Progression { log, today, vault_name, reading, consulted: None }))
}

struct Progression {
    log: Log,
    today: String,
    vault_name: Option<String>,
    reading: Reading,
    consulted: Option<Consulted>,
}

/// A model's moments, which replace the offline ones.
struct Consulted {
    moments: Vec<Moment>,
    warnings: Vec<String>,
    /// What was hidden when it read the log.
    hidden: Vec<Span>,
}

/// The slow part, which only a change to the vault, a mark or an answer about a speaker makes stale.
struct Reading {
    basis: (u64, BTreeMap<String, String>),
    transcript: Cleared,
    home: Home,
    cast: Cast,
    moments: Vec<Moment>,
}

impl Reading {
    fn new(home: Home, log: &Log, vault: &Vault, decisions: &Decisions) -> Self {
        let transcript = log.played(vault, decisions);
        let cast = Cast::infer(&transcript, &home.campaign, &decisions.answers);
        let table = Table { transcript: &transcript, cast: &cast, campaign: &home.campaign, vault };
        let moments = match log.is_spoken {
            true => spoken::moments(table, &home.members),
            false => prose::moments(table, &log.passages, &home.members),
        };
        Self { basis: (vault.revision(), decisions.answers.clone()), transcript, home, cast, moments }
    }
}

impl Progression {
    fn refresh(&mut self, vault: &Vault, decisions: &Decisions) -> Result<()> {
        let is_marked_alike = self.reading.transcript.hidden() == self.log.source.cleared(vault, decisions).hidden();
        if !is_marked_alike || self.reading.basis != (vault.revision(), decisions.answers.clone()) {
            let home = Home::load(vault, &self.reading.home.campaign.root)?;
            self.reading = Reading::new(home, &self.log, vault, decisions);
        }
        Ok(())
    }

    fn session(&self, vault: &Vault, decisions: &Decisions) -> Session {
        let (Reading { transcript, home, .. }, log) = (&self.reading, &self.log);
        let (campaign, group) = home.names(vault, &log.properties, self.vault_name.as_deref());
        let date =
            decisions.typed("date").or_else(|| log.date(transcript, home, vault)).unwrap_or_else(|| self.today.clone());
        let language = home.campaign.language(transcript.turns.iter().map(|turn| turn.text.as_str()));
        let (path, number, name) = (log.reference.clone(), log.number.clone(), log.name.clone());
        Session { path, number, name, date, campaign, group, language }
    }

    /// Whether a model has read what is off the record now.
    fn is_outdated(&self) -> bool {
        self.consulted.as_ref().is_some_and(|it| self.reading.transcript.hides_more_than(&it.hidden))
    }

    /// The moments that the notes lack. Those that would come on top of a finished session are unticked, so that a
    /// second run brings back nothing that the user dropped.
    fn news(&self, notes: &Notes) -> Vec<Moment> {
        let found = self.consulted.as_ref().map_or(&self.reading.moments, |consulted| &consulted.moments);
        let members = &self.reading.home.members;
        let done: Vec<_> = members.iter().filter(|member| notes.has_session(member)).collect();
        let mut news = notes.without_repeats(found);
        if self.is_outdated() {
            news.retain(|moment| !self.reading.transcript.is_betrayed_by(&moment.claim.text));
        }
        for moment in news.iter_mut().filter(|moment| moment.claim.support.doubt().is_none()) {
            let doubt = if done.iter().any(|member| member.character() == moment.character) {
                "The note has this session already."
            } else if self.log.is_debriefed && !done.is_empty() {
                "This session's moments were added before."
            } else {
                continue;
            };
            moment.claim.support = Support::Doubtful(doubt.to_owned());
        }
        news
    }

    fn settle(&mut self, vault: &Vault, decisions: &Decisions) -> Result<(Review, Session)> {
        self.refresh(vault, decisions)?;
        let Reading { transcript, home, cast, .. } = &self.reading;
        let session = self.session(vault, decisions);
        let notes = Notes { home, vault, session: &session, passages: &self.log.passages };

        let mut sieve = Sieve::new(decisions, Some(transcript));
        let Characters { groups, accepted } = Characters::sift(&mut sieve, &self.news(&notes), &home.members);
        let mut draft = Draft::new(vault);
        let updated = notes.write(&accepted, &mut draft);

        let mut warnings = [home.campaign.warnings.clone(), transcript.warnings.clone()].concat();
        match &self.consulted {
            Some(consulted) => warnings.extend_from_slice(&consulted.warnings),
            None if session.language != Language::English && !self.log.is_debriefed => {
                warnings
                    .push("Without a model, moments are recognised in English only. Tick those that matter.".into());
            }
            None => {}
        }
        warnings.extend(self.is_outdated().then(|| READ_TOO_MUCH.to_owned()));
        warnings.append(&mut draft.warnings);

        let (label, language) = (session.label(), session.language);
        let title = match updated {
            1 => language.fill(Phrase::UpdatedCharacter, &label),
            count => language.fill(Phrase::UpdatedCharacters, count).replacen("{}", &label, 1),
        };
        let heading = format!("Character progression from {label}");
        let review = Review {
            key: format!("progression:{}:{}", home.campaign.root, transcript.hash),
            fields: vec![Field::date("date", "Date", &session.date)],
            questions: cast.questions(),
            plan: draft.into_plan(heading.clone(), title, language),
            heading,
            warnings,
            groups,
            ..Review::default()
        };
        Ok((review, session))
    }
}

impl Job for Progression {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.settle(vault, decisions)?.0)
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.log.source)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        let (review, session) = self.settle(vault, decisions)?;
        let characters = self.reading.home.members.iter().zip(&review.groups).map(|(member, group)| {
            let moments = group.items.iter().map(|item| {
                let evidence: Vec<_> =
                    item.evidence.iter().map(|cited| json!({ "lines": cited.lines, "quote": cited.quote })).collect();
                let unknown = item.badge.is_some();
                json!({ "id": item.id, "text": item.text, "unknown": unknown, "selected": item.selected, "evidence": evidence })
            });
            json!({ "character": member.character(), "player": member.player.name, "moments": moments.collect::<Vec<_>>() })
        });
        Ok(json!({
            "session": session.number.map(|number| number.as_json()),
            "date": session.date,
            "characters": characters.collect::<Vec<_>>(),
        }))
    }
}

impl Consults for Progression {
    fn consult(&mut self, vault: &Vault, decisions: &Decisions, gate: &mut Gate) -> Asked<()> {
        self.refresh(vault, decisions)?;
        let language = self.session(vault, decisions).language;
        let Reading { transcript, home, .. } = &self.reading;
        let setting = consult::Setting::new(home, &self.log.passages, &decisions.answers, language);
        let moments = gate.open(&gate.transcript(transcript)?.and(gate.vault(vault)).with(setting), consult::ask)?;
        let (warnings, hidden) = (gate.warnings().to_vec(), transcript.hidden().to_vec());
        self.consulted = Some(Consulted { moments, warnings, hidden });
        Ok(())
    }
}
