//! The engine's state between calls: the vault's copy and the running jobs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::audience::Source;
use crate::model::calls::Runs;
use crate::model::{Asked, Gate, Model};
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
        self.jobs.insert(self.started, Box::new(job));
        JobId(self.started)
    }

    /// While a mark cannot be placed, the review asks about that alone, and plans nothing.
    pub fn review(&mut self, ReviewRequest { job: id, decisions }: ReviewRequest) -> Result<Review> {
        let (job, vault) = self.job(id)?;
        let mut review = job.review(vault, &decisions)?;
        let Some(source) = job.source() else { return Ok(review) };
        let cleared = source.cleared(vault, &decisions);
        if cleared.settled().is_err() {
            review = Review { heading: review.heading, key: review.key, ..Review::default() };
        }
        review.questions.splice(0..0, cleared.question.clone());
        review.warnings.extend_from_slice(&cleared.notices);
        Ok(Review { off_record: source.shown(&cleared), ..review })
    }

    pub fn job_data(&mut self, ReviewRequest { job: id, decisions }: ReviewRequest) -> Result<JobData> {
        self.settled_job(id, &decisions).and_then(|(job, vault)| job.data(vault, &decisions)).map(JobData)
    }

    pub fn consult(&mut self, id: JobId, decisions: &Decisions, model: &mut Model) -> Asked<()> {
        let (job, vault) = self.settled_job(id, decisions)?;
        job.consult(vault, decisions, &mut Gate::new(model))
    }

    pub fn close_job(&mut self, id: JobId) -> Result<Done> {
        self.jobs.remove(&id.0);
        Ok(Done)
    }

    /// None for a job that reads no transcript.
    pub fn source(&self, id: JobId) -> Result<Option<&Source>> {
        Ok(self.jobs.get(&id.0).ok_or_else(closed)?.source())
    }

    fn settled_job(&mut self, id: JobId, decisions: &Decisions) -> Result<(&mut dyn Job, &Vault)> {
        if let Some(source) = self.source(id)? {
            source.cleared(&self.vault, decisions).settled()?;
        }
        self.job(id)
    }

    fn job(&mut self, id: JobId) -> Result<(&mut dyn Job, &Vault)> {
        Ok((self.jobs.get_mut(&id.0).ok_or_else(closed)?.as_mut(), &self.vault))
    }
}

fn closed() -> Problem {
    Problem::new(ProblemCode::Internal, "This review has been closed. Run the command again.")
}
