//! The engine's calls for running a model.

use std::collections::BTreeMap;

use debrief_campaign::review::{Decisions, JobId};
use debrief_text::problem::{Problem, ProblemCode, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Gate;
use super::config::{ModelConfig, Provider, ProviderFacts};
use super::consult::{Asked, Model};
use super::question::Question;
use super::run::{Mode, Run};
use super::step::{RunResult, Step, StepOutcome};

/// Enough for a local server to load its model.
const TEST_SECONDS: u32 = 120;
const QUERY_SECONDS: u32 = 20;

#[derive(Default)]
pub struct Runs {
    running: BTreeMap<u32, (Run, RunPurpose)>,
    started: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct RunId(u32);

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum RunPurpose {
    /// Answers a job's questions. Its next review shows the result.
    Job {
        job: JobId,
        decisions: Decisions,
        /// Use the saved replies, and end as `unanswered` if they are not enough.
        #[serde(default)]
        replay: bool,
    },
    /// `what` names the texts for the disclosure: `the recall units and recaps`.
    Embed {
        texts: Vec<String>,
        what: String,
    },
    ListModels,
    /// Asks one tiny question, which tries the address, the key, the model and its JSON at once.
    Test,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct RunRequest {
    pub config: ModelConfig,
    pub purpose: RunPurpose,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct StepRequest {
    pub run: RunId,
    pub last: StepOutcome,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Providers(Vec<ProviderFacts>);

#[derive(Deserialize, JsonSchema)]
struct Greeting {
    #[serde(rename = "greeting")]
    _greeting: String,
}

pub fn providers() -> Providers {
    Providers(Provider::ALL.map(Provider::facts).into())
}

pub fn start(runs: &mut Runs, RunRequest { mut config, purpose }: RunRequest) -> Result<RunId> {
    let listing = matches!(purpose, RunPurpose::ListModels);
    let mode = match &purpose {
        RunPurpose::ListModels | RunPurpose::Test => Mode::Probe,
        RunPurpose::Job { replay: true, .. } => Mode::Replay,
        // A query, whose search can go on by words alone.
        RunPurpose::Embed { texts, .. } if texts.len() == 1 => Mode::Hurried,
        _ => Mode::Full,
    };
    match mode {
        Mode::Probe => config.limit_time(TEST_SECONDS),
        Mode::Hurried => config.limit_time(QUERY_SECONDS),
        Mode::Full | Mode::Replay => {}
    }
    config.model = if listing { String::new() } else { config.model.trim().to_owned() };
    match config.provider {
        Provider::Exchange if mode == Mode::Probe => {
            return Err(Problem::bad_input("Copy and paste has no server to ask."));
        }
        Provider::Exchange => {}
        _ if config.model.is_empty() && !listing => return Err(Problem::bad_input("Choose a model first.")),
        _ => {}
    }
    runs.started = runs.started.wrapping_add(1);
    runs.running.insert(runs.started, (Run::new(config, mode)?, purpose));
    Ok(RunId(runs.started))
}

/// Has a job ask its questions.
type AskJob<'a> = dyn FnMut(JobId, &Decisions, &mut Gate) -> Asked<()> + 'a;

pub fn step(runs: &mut Runs, StepRequest { run: id, last }: StepRequest, ask: &mut AskJob) -> Result<Step> {
    let ended = || Problem::new(ProblemCode::Internal, "This model run has ended. Run the command again.");
    let (mut run, purpose) = runs.running.remove(&id.0).ok_or_else(ended)?;
    let step = run.step(last, |model| consult(ask, &purpose, model))?;
    runs.running.insert(id.0, (run, purpose));
    Ok(step)
}

pub fn close(runs: &mut Runs, id: RunId) {
    runs.running.remove(&id.0);
}

fn consult(ask: &mut AskJob, purpose: &RunPurpose, model: &mut Model) -> Asked<RunResult> {
    let mut result = RunResult::default();
    match purpose {
        RunPurpose::Job { job, decisions, .. } => ask(*job, decisions, &mut Gate::new(model))?,
        RunPurpose::Embed { texts, what } => {
            model.announce(what, 0);
            result.vectors = model.embed(texts)?;
        }
        RunPurpose::ListModels => result.models = model.list_models()?,
        RunPurpose::Test => drop(model.ask::<Greeting>(Question::new("Testing", "Say hello, in one word."))?),
    }
    Ok(result)
}
