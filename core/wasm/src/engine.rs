//! The engine's state between calls: the vault's copy, its index, and the running jobs, model runs and transcriptions.

use std::collections::BTreeMap;

use debrief_campaign::audience::Source;
use debrief_campaign::review::{Decisions, Job, JobId, Review};
use debrief_llm::calls::Runs;
use debrief_llm::{Asked, Consults, Gate};
use debrief_notes::vault::Vault;
use debrief_search::Index;
use debrief_speech::Transcriptions;
use debrief_text::problem::{Problem, ProblemCode, Result};
use debrief_transcript::{LeftOut, SourceFile, Transcript, Turn};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Default)]
pub struct Engine {
    pub vault: Vault,
    pub index: Index,
    pub jobs: Jobs,
    pub runs: Runs,
    pub transcriptions: Transcriptions,
}

#[derive(Default)]
pub struct Jobs {
    running: BTreeMap<JobId, Running>,
    started: u32,
}

enum Running {
    Plain(Box<dyn Job>),
    Consulting(Box<dyn Consults>),
}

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
#[serde(rename_all = "camelCase")]
pub struct Turns {
    pub turns: Vec<Turn>,
    pub warnings: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct JobData(#[tsify(type = "Record<string, unknown>")] serde_json::Value);

pub fn read_turns(request: TurnsRequest) -> Result<Turns> {
    let Transcript { turns, warnings, left_out, .. } = Transcript::read(&request.sources)?;
    Ok(Turns { turns, warnings, left_out: left_out.to_vec() })
}

impl Jobs {
    pub fn start(&mut self, job: Box<dyn Job>) -> JobId {
        self.add(Running::Plain(job))
    }

    pub fn start_consulting(&mut self, job: Box<dyn Consults>) -> JobId {
        self.add(Running::Consulting(job))
    }

    fn add(&mut self, job: Running) -> JobId {
        self.started = self.started.wrapping_add(1);
        self.running.insert(JobId(self.started), job);
        JobId(self.started)
    }

    /// While a mark cannot be placed, the review asks about that alone, and plans nothing.
    pub fn review(&mut self, vault: &Vault, ReviewRequest { job, decisions }: ReviewRequest) -> Result<Review> {
        let job = self.running.get_mut(&job).ok_or_else(closed)?.job();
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

    pub fn data(&mut self, vault: &Vault, ReviewRequest { job, decisions }: ReviewRequest) -> Result<JobData> {
        self.settled(vault, job, &decisions)?.job().data(vault, &decisions).map(JobData)
    }

    pub fn consult(&mut self, vault: &Vault, id: JobId, decisions: &Decisions, gate: &mut Gate) -> Asked<()> {
        match self.settled(vault, id, decisions)? {
            Running::Consulting(job) => job.consult(vault, decisions, gate),
            Running::Plain(_) => Err(Problem::bad_input("This command does not use a model.").into()),
        }
    }

    pub fn close(&mut self, id: JobId) {
        self.running.remove(&id);
    }

    /// None for a job that reads no transcript.
    pub fn source(&mut self, id: JobId) -> Result<Option<&Source>> {
        Ok(self.running.get_mut(&id).ok_or_else(closed)?.job().source())
    }

    fn settled(&mut self, vault: &Vault, id: JobId, decisions: &Decisions) -> Result<&mut Running> {
        if let Some(source) = self.source(id)? {
            source.cleared(vault, decisions).settled()?;
        }
        self.running.get_mut(&id).ok_or_else(closed)
    }
}

impl Running {
    fn job(&mut self) -> &mut dyn Job {
        match self {
            Self::Plain(job) => job.as_mut(),
            Self::Consulting(job) => job.as_mut(),
        }
    }
}

fn closed() -> Problem {
    Problem::new(ProblemCode::Internal, "This review has been closed. Run the command again.")
}
