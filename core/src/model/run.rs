//! One run: takes the open questions through the cache, the user's consent and the provider, a step at a time.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use serde_json::Value;

use super::address::Address;
use super::cache::{self, Outcome};
use super::config::{ModelConfig, Provider, SMALLEST_CONTEXT};
use super::consult::{Announcement, Asked, Halt, Model, Task, Work};
use super::failure::{Failure, shortened};
use super::retry::{Remedy, Tries, explain};
use super::step::{CacheFile, HttpResponse, OpenPrompt, PastedReply, RunProgress, RunResult, Step, StepOutcome};
use super::wire::{self, Dialect};
use super::{conform, disclosure};
use crate::problem::{Problem, ProblemCode, Result};

/// Two prompts may well get the same answer when it is shorter than this, and so nearly empty.
const SHORTEST_DISTINCT_REPLY: usize = 400;

pub struct Run {
    config: ModelConfig,
    address: Address,
    dialect: Dialect,
    /// It sends nothing of the user's, so it needs no consent and no cache, and does not wait out failures.
    probe: bool,
    outcomes: HashMap<String, Outcome>,
    open: VecDeque<Task>,
    announcement: Announcement,
    disclosed: bool,
    /// The hashes that the cache has been asked for.
    recalled: HashSet<String>,
    unsaved: Vec<CacheFile>,
    /// Why pasted replies were turned down, by hash.
    rejected: HashMap<String, &'static str>,
    tries: Tries,
    /// The wait before the next request, and the reason for it.
    retry: Option<(u32, String)>,
}

impl Run {
    pub fn new(config: ModelConfig, probe: bool) -> Result<Self> {
        if config.context() < SMALLEST_CONTEXT {
            return Err(Problem::bad_input(format!("The context size must be {SMALLEST_CONTEXT} tokens or more.")));
        }
        Ok(Self {
            address: Address::of(&config)?,
            dialect: Dialect::new(&config),
            config,
            probe,
            outcomes: HashMap::new(),
            open: VecDeque::new(),
            announcement: Announcement::default(),
            disclosed: probe,
            recalled: HashSet::new(),
            unsaved: Vec::new(),
            rejected: HashMap::new(),
            tries: Tries::default(),
            retry: None,
        })
    }

    pub fn step(&mut self, last: StepOutcome, consult: impl FnOnce(&mut Model) -> Asked<RunResult>) -> Result<Step> {
        match last {
            StepOutcome::Next => {}
            StepOutcome::Cached { files } => self.take_cached(&files),
            StepOutcome::Replies { replies } => replies.iter().for_each(|reply| self.take_pasted(reply)),
            StepOutcome::Response { response } => self.settle(Ok(&response))?,
            StepOutcome::Timeout => self.settle(Err(Failure::Timeout))?,
            StepOutcome::Unreachable { cause } => self.settle(Err(Failure::Unreachable(shortened(&cause))))?,
        }
        if !self.unsaved.is_empty() {
            return Ok(Step::Save { files: std::mem::take(&mut self.unsaved) });
        }
        if self.open.is_empty() {
            let mut model = Model::new(&self.config, &self.outcomes);
            match consult(&mut model) {
                Ok(result) => return Ok(Step::Done { result }),
                Err(Halt::Failed(problem)) => return Err(problem),
                Err(Halt::Waiting) => (self.open, self.announcement) = (model.open.into(), model.announcement),
            }
        }
        self.next_step()
    }

    fn next_step(&mut self) -> Result<Step> {
        let unseen = self.open.iter().filter(|task| self.is_cached(task) && !self.recalled.contains(&task.hash));
        let names: Vec<String> = unseen.map(|task| self.cache_name(task)).collect();
        if !names.is_empty() {
            self.recalled.extend(self.open.iter().map(|task| task.hash.clone()));
            return Ok(Step::Recall { names });
        }
        if !std::mem::replace(&mut self.disclosed, true) {
            let sizes: Vec<usize> = self.open.iter().map(Task::tokens).collect();
            let disclosure = disclosure::disclose(&self.config, &self.address, &self.announcement, &sizes);
            return Ok(Step::Disclose { disclosure });
        }
        let task = self.open.front().ok_or_else(out_of_step)?;
        if self.config.provider == Provider::Exchange {
            return Ok(Step::Exchange { prompts: self.open.iter().filter_map(|task| self.hand_out(task)).collect() });
        }
        let mut request = wire::request(&self.config, &self.address, &self.dialect, &task.work, self.tries.complaint);
        let mut message = task.label.clone();
        if let Some((wait_ms, why)) = self.retry.take() {
            request.wait_ms = wait_ms;
            message = format!("{message}, again: {why}");
        }
        let done = self.answers().count();
        let total = done + self.open.len() + usize::from(self.announcement.later_tokens > 0);
        Ok(Step::Send { request, progress: RunProgress { message, done, total } })
    }

    fn answers(&self) -> impl Iterator<Item = &Value> {
        self.outcomes.values().filter_map(|outcome| match outcome {
            Outcome::Answered { value, .. } => Some(value),
            Outcome::Divided => None,
        })
    }

    fn is_cached(&self, task: &Task) -> bool {
        !self.probe && matches!(task.work, Work::Chat(_))
    }

    fn cache_name(&self, task: &Task) -> String {
        cache::name(&self.config, &self.address, &task.hash)
    }

    fn take_cached(&mut self, files: &[CacheFile]) {
        let mut found = false;
        for task in &self.open {
            let name = self.cache_name(task);
            let outcome = files.iter().find(|file| file.name == name).and_then(|file| cache::read(&file.text));
            let usable = outcome.filter(|outcome| match (outcome, &task.work) {
                (Outcome::Answered { value, .. }, Work::Chat(prompt)) => {
                    (prompt.fits)(value).is_ok() && prompt.is_answered_by(value)
                }
                _ => task.divisible,
            });
            found |= usable.is_some();
            self.outcomes.extend(usable.map(|outcome| (task.hash.clone(), outcome)));
        }
        if found {
            self.open.clear();
        }
    }

    fn hand_out(&self, task: &Task) -> Option<OpenPrompt> {
        let Work::Chat(prompt) = &task.work else { return None };
        Some(OpenPrompt {
            hash: task.hash.clone(),
            label: task.label.clone(),
            text: prompt.as_message(),
            tokens: prompt.tokens(),
            rejected: self.rejected.get(&task.hash).map(|&fault| fault.to_owned()),
        })
    }

    fn take_pasted(&mut self, reply: &PastedReply) {
        let Some(index) = self.open.iter().position(|task| task.hash == reply.hash) else { return };
        let Work::Chat(prompt) = &self.open[index].work else { return };
        let is_repeat = |value: &Value| {
            value.to_string().len() >= SHORTEST_DISTINCT_REPLY && self.answers().any(|earlier| earlier == value)
        };
        let text = crate::encoding::decode("The reply", &reply.bytes).map(|decoded| decoded.text).unwrap_or_default();
        let reading = match conform::read(&text, prompt) {
            _ if text.trim_start().lines().next() == prompt.system.lines().next() => Err("is the prompt itself"),
            Ok(reading) if !reading.complete => Err(conform::BREAKS_OFF),
            Ok(reading) if is_repeat(&reading.value) => Err("is the same as the one to another prompt"),
            other => other,
        };
        match reading {
            Ok(reading) => self.finish(index, answered(reading)),
            Err(fault) => drop(self.rejected.insert(reply.hash.clone(), fault)),
        }
    }

    /// Deals with how the request for the first open task went.
    fn settle(&mut self, response: std::result::Result<&HttpResponse, Failure>) -> Result<()> {
        let task = self.open.front().ok_or_else(out_of_step)?;
        let failure = match response.and_then(|response| read(self.config.provider, task, response)) {
            Ok(outcome) => {
                self.finish(0, outcome);
                return Ok(());
            }
            Err(failure) => failure,
        };
        match self.tries.remedy(&failure, task.divisible, !self.probe, &mut self.dialect) {
            Remedy::Retry { wait_ms, why } => self.retry = Some((wait_ms, why)),
            Remedy::Divide => {
                self.finish(0, Outcome::Divided);
                // The halves go next, so that a model that fails at every size is found out early.
                self.open.clear();
            }
            Remedy::GiveUp => return Err(self.problem(task, &failure)),
        }
        Ok(())
    }

    fn finish(&mut self, index: usize, outcome: Outcome) {
        let Some(task) = self.open.remove(index) else { return };
        if self.is_cached(&task) {
            self.unsaved.push(CacheFile { name: self.cache_name(&task), text: cache::write(outcome.clone()) });
        }
        self.outcomes.insert(task.hash, outcome);
        self.tries = Tries::default();
    }

    fn problem(&self, task: &Task, failure: &Failure) -> Problem {
        let cause = explain(failure, &self.config, &self.address);
        let resumes = self.is_cached(task) && self.answers().next().is_some();
        let kept = if resumes { " The finished parts are saved, and the next run goes on from there." } else { "" };
        Problem::bad_input(if self.probe { cause } else { format!("{} failed. {cause}{kept}", task.label) })
    }
}

fn read(provider: Provider, task: &Task, response: &HttpResponse) -> std::result::Result<Outcome, Failure> {
    let body = wire::body(response)?;
    let prompt = match &task.work {
        Work::Chat(prompt) => prompt,
        Work::Embed(texts) => {
            return Ok(Outcome::Answered { value: wire::vectors(&body, texts.len())?, warning: None });
        }
        Work::ListModels => return Ok(Outcome::Answered { value: wire::models(&body)?, warning: None }),
    };
    // The start of a reply is taken only when there is no smaller part left to ask for.
    match wire::text(provider, &body, prompt) {
        Ok(text) => match conform::read(&text, prompt).map_err(Failure::Malformed)? {
            reading if !reading.complete && task.divisible => Err(Failure::CutOff(text)),
            reading => Ok(answered(reading)),
        },
        Err(Failure::CutOff(text)) if !task.divisible => {
            conform::read(&text, prompt).map(answered).map_err(|_| Failure::CutOff(text))
        }
        Err(failure) => Err(failure),
    }
}

fn answered(reading: conform::Reading) -> Outcome {
    let warning = match reading.dropped {
        _ if !reading.complete => Some("the model's reply was cut off, so some of its findings are missing.".into()),
        0 => None,
        count => Some(format!("{count} of the entries in the model's reply made no sense and went unused.")),
    };
    Outcome::Answered { value: reading.value, warning }
}

fn out_of_step() -> Problem {
    Problem::new(ProblemCode::Internal, "The model run has no open question. Run the command again.")
}
