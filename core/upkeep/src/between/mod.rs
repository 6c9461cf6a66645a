//! What a game master does with the wiki between sessions. Each task is a function of the wiki and the decisions.

mod canvas;
mod check;
mod generated;
mod ledger;
mod merge;
mod names;
mod overview;
mod pen;
mod player_recap;
mod prep;
mod presence;
mod relink;
mod rename;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wiki;

use debrief_campaign::audience::Public;
use debrief_campaign::plan::{Draft, ReportLine, ReportSection};
use debrief_campaign::review::{Choice, Decisions, Job, Review};
use debrief_notes::vault::Vault;
use debrief_text::problem::Result;
use debrief_transcript::SourceFile;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use generated::Generated;
use player_recap::Spoken;
use wiki::Wiki;

/// A session is given by its number, and is the latest by default. An entity is given by its name, an alias or its path.
#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum WikiTask {
    PlayerRecap { session: Option<String> },
    Prep,
    Merge { from: String, into: String },
    Rename { from: String, to: String },
    Check,
    Ledger,
    Vocabulary,
    Overview,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct WikiRequest {
    /// The campaign's folder.
    pub campaign: String,
    pub task: WikiTask,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct StartWikiTask {
    pub request: WikiRequest,
    /// The files that `listTranscripts` named.
    pub transcripts: Vec<SourceFile>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TranscriptPaths {
    pub paths: Vec<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ListWiki {
    pub campaign: String,
}

/// What a task can be asked about.
#[derive(Debug, Serialize, Tsify)]
pub struct WikiContents {
    /// By number, the latest first.
    pub sessions: Vec<Choice>,
    /// By path.
    pub entities: Vec<Choice>,
}

pub fn list_wiki(vault: &Vault, request: ListWiki) -> Result<WikiContents> {
    let wiki = Wiki::read(vault, &request.campaign)?;
    let sessions = wiki.recaps.iter().rev().map(|recap| Choice::new(recap.number.padded(1), wiki.heading(recap)));
    let entities = wiki.campaign.entities.iter().map(|entity| Choice::new(&entity.path, &entity.name));
    Ok(WikiContents { sessions: sessions.collect(), entities: entities.collect() })
}

/// The files that a task needs beside the notes, which need not be Markdown.
pub fn list_transcripts(vault: &Vault, request: WikiRequest) -> Result<TranscriptPaths> {
    let WikiTask::PlayerRecap { session } = &request.task else { return Ok(TranscriptPaths { paths: Vec::new() }) };
    let wiki = Wiki::read(vault, &request.campaign)?;
    let recap = wiki.recap(session.as_deref())?;
    Ok(TranscriptPaths { paths: player_recap::transcripts_up_to(&wiki, vault, &recap.number) })
}

pub fn start_wiki_task(vault: &Vault, StartWikiTask { request, transcripts }: StartWikiTask) -> Result<Box<dyn Job>> {
    let wiki = Wiki::read(vault, &request.campaign)?;
    let spoken = Spoken::read(transcripts, vault);
    Ok(Box::new(WikiJob { task: request.task, wiki, spoken }))
}

struct WikiJob {
    task: WikiTask,
    wiki: Wiki,
    spoken: Spoken,
}

impl WikiJob {
    fn run(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Outcome> {
        if self.wiki.revision != vault.revision() {
            self.wiki = Wiki::read(vault, &self.wiki.campaign.root)?;
        }
        let wiki = &self.wiki;
        match &self.task {
            WikiTask::PlayerRecap { session } => {
                Ok(player_recap::run(wiki, vault, wiki.recap(session.as_deref())?, &self.spoken, decisions))
            }
            WikiTask::Prep => Ok(prep::run(wiki, vault, decisions)),
            WikiTask::Merge { from, into } => merge::run(wiki, vault, wiki.entity(from)?, wiki.entity(into)?),
            WikiTask::Rename { from, to } => rename::run(wiki, vault, from, to, decisions),
            WikiTask::Check => Ok(check::run(wiki, vault, decisions)),
            WikiTask::Ledger => Ok(ledger::run(wiki, vault, decisions)),
            WikiTask::Vocabulary => Ok(vocabulary::run(wiki, vault, decisions)),
            WikiTask::Overview => Ok(overview::run(wiki, vault, decisions)),
        }
    }
}

impl Job for WikiJob {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.run(vault, decisions)?.review)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(self.run(vault, decisions)?.data)
    }
}

struct Outcome {
    review: Review,
    data: serde_json::Value,
}

impl Outcome {
    /// `heading` also names the work in its report and in the undo history.
    fn new(wiki: &Wiki, heading: String, mut draft: Draft, data: serde_json::Value) -> Self {
        let review = Review {
            key: format!("wiki:{}:{heading}", wiki.campaign.root),
            warnings: [wiki.campaign.warnings.clone(), std::mem::take(&mut draft.warnings)].concat(),
            plan: draft.into_plan(heading.clone(), heading.clone(), wiki.language),
            heading,
            ..Review::default()
        };
        Self { review, data }
    }

    /// Asks about the note's conflicts. A note that needs no change is still what the user came for.
    fn point_to(&mut self, note: Generated) {
        self.review.questions = note.questions;
        let plan = &mut self.review.plan;
        if plan.changes.is_empty() {
            let lines = vec![ReportLine { path: Some(note.path), text: String::new() }];
            plan.report.sections.push(ReportSection { heading: "Up to date".to_owned(), lines, copy: None });
        }
    }

    fn offer_copy(&mut self, heading: String, text: Public<String>) {
        self.review.plan.report.sections.push(ReportSection { heading, lines: Vec::new(), copy: Some(text) });
    }
}
