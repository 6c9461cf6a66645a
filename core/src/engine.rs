//! The engine's state between calls: the vault's copy and the running jobs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::model::calls::Runs;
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

    pub fn review(&mut self, request: ReviewRequest) -> Result<Review> {
        let (job, vault) = self.job(request.job)?;
        job.review(vault, &request.decisions)
    }

    pub fn job_data(&mut self, request: ReviewRequest) -> Result<JobData> {
        let (job, vault) = self.job(request.job)?;
        job.data(vault, &request.decisions).map(JobData)
    }

    pub fn job_turns(&mut self, id: JobId) -> Result<Turns> {
        let turns = self.job(id)?.0.transcript().map(|transcript| transcript.turns.clone());
        Ok(Turns { turns: turns.unwrap_or_default(), ..Turns::default() })
    }

    pub fn close_job(&mut self, id: JobId) -> Result<Done> {
        self.jobs.remove(&id.0);
        Ok(Done)
    }

    pub fn job(&mut self, id: JobId) -> Result<(&mut dyn Job, &Vault)> {
        match self.jobs.get_mut(&id.0) {
            Some(job) => Ok((job.as_mut(), &self.vault)),
            None => Err(Problem::new(ProblemCode::Internal, "This review has been closed. Run the command again.")),
        }
    }
}
