//! The engine's state between calls: the vault's copy and the running jobs.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::audience::{Cleared, Source};
use crate::model::calls::Runs;
use crate::model::{Asked, Model};
use crate::problem::{Problem, ProblemCode, Result};
use crate::review::{Decisions, Job, Review};
use crate::search::Index;
use crate::transcript::{SourceFile, Transcript, Turn};
use crate::vault::{Preferences, Vault, VaultUpdate};

#[derive(Default)]
pub struct Engine {
    pub vault: Vault,
    pub runs: Runs,
    pub index: Index,
    jobs: BTreeMap<u32, Box<dyn Job>>,
    /// The transcripts of the jobs that read one.
    sources: BTreeMap<u32, Rc<Source>>,
    started: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct JobId(u32);

#[derive(Debug, Deserialize, Tsify)]
pub struct ReviewRequest {
    pub job: JobId,
    pub decisions: Decisions,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct TurnsRequest {
    pub sources: Vec<SourceFile>,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Turns {
    pub turns: Vec<Turn>,
    pub warnings: Vec<String>,
}

/// The answer to a call that has none.
#[derive(Debug, Serialize, Tsify)]
pub struct Done;

#[derive(Debug, Serialize, Tsify)]
pub struct JobData(#[tsify(type = "Record<string, unknown>")] serde_json::Value);

impl Engine {
    pub fn update_vault(&mut self, update: VaultUpdate) -> Result<Done> {
        self.vault.update(update);
        Ok(Done)
    }

    pub fn set_preferences(&mut self, preferences: Preferences) -> Result<Done> {
        self.vault.set_preferences(preferences);
        Ok(Done)
    }

    pub fn read_turns(&mut self, request: TurnsRequest) -> Result<Turns> {
        let Transcript { turns, warnings, .. } = Transcript::read(&request.sources)?;
        Ok(Turns { turns, warnings })
    }

    pub fn start(&mut self, job: impl Job + 'static) -> JobId {
        self.started = self.started.wrapping_add(1);
        let source = job.transcript().map(|transcript| Rc::new(Source::new(transcript.clone(), Vec::new())));
        self.sources.extend(source.map(|source| (self.started, source)));
        self.jobs.insert(self.started, Box::new(job));
        JobId(self.started)
    }

    /// While a mark cannot be placed, the review asks about that alone, and plans nothing.
    pub fn review(&mut self, ReviewRequest { job: id, mut decisions }: ReviewRequest) -> Result<Review> {
        let cleared = self.cleared(id, &mut decisions)?;
        let (job, vault) = self.job(id)?;
        let mut review = job.review(vault, &decisions)?;
        let Some((source, cleared)) = self.source(id)?.zip(cleared) else { return Ok(review) };
        if cleared.settled().is_err() {
            review = Review { heading: review.heading, key: review.key, ..Review::default() };
        }
        review.questions.splice(0..0, cleared.question.clone());
        Ok(Review { off_record: source.shown(&cleared), ..review })
    }

    pub fn job_data(&mut self, ReviewRequest { job: id, mut decisions }: ReviewRequest) -> Result<JobData> {
        self.settled_job(id, &mut decisions).and_then(|(job, vault)| job.data(vault, &decisions)).map(JobData)
    }

    pub fn consult(&mut self, id: JobId, decisions: &Decisions, model: &mut Model) -> Asked<()> {
        let mut decisions = decisions.clone();
        let (job, vault) = self.settled_job(id, &mut decisions)?;
        job.consult(vault, &decisions, model)
    }

    pub fn close_job(&mut self, id: JobId) -> Result<Done> {
        self.jobs.remove(&id.0);
        self.sources.remove(&id.0);
        Ok(Done)
    }

    /// None for a job that reads no transcript.
    pub fn source(&self, id: JobId) -> Result<Option<&Source>> {
        self.jobs.contains_key(&id.0).then(|| self.sources.get(&id.0).map(Rc::as_ref)).ok_or_else(closed)
    }

    fn cleared(&self, id: JobId, decisions: &mut Decisions) -> Result<Option<Rc<Cleared>>> {
        let cleared = self.source(id)?.map(|source| source.cleared(&self.vault, decisions));
        decisions.off_record.extend(cleared.iter().flat_map(|it| &it.off_record.spans).map(|span| span.turn));
        Ok(cleared)
    }

    fn settled_job(&mut self, id: JobId, decisions: &mut Decisions) -> Result<(&mut dyn Job, &Vault)> {
        self.cleared(id, decisions)?.as_deref().map(Cleared::settled).transpose()?;
        self.job(id)
    }

    fn job(&mut self, id: JobId) -> Result<(&mut dyn Job, &Vault)> {
        Ok((self.jobs.get_mut(&id.0).ok_or_else(closed)?.as_mut(), &self.vault))
    }
}

fn closed() -> Problem {
    Problem::new(ProblemCode::Internal, "This review has been closed. Run the command again.")
}
