//! One run: takes the open questions through the cache, the user's consent and the provider, a step at a time.

use debrief_text::problem::{Problem, ProblemCode, Result};
use hashbrown::{HashMap, HashSet};
use serde_json::Value;

use super::address::Address;
use super::cache::{self, Outcome};
use super::config::{ModelConfig, SMALLEST_CONTEXT};
use super::conform::BREAKS_OFF;
use super::consult::{Announcement, Asked, Halt, Model, Task, Work};
use super::context_size::ContextSize;
use super::failure::Failure;
use super::retry::{Retry, Tries, explain};
use super::step::{CacheFile, Delivery, OpenPrompt, PastedReply, RunProgress, RunResult, Sending, Step, StepOutcome};
use super::usage::Usage;
use super::wire::{self, Dialect};
use super::{disclosure, reply};

/// Stands for the question about the context size, among the hashes of the tasks.
const CONTEXT_QUESTION: &str = "context";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Full,
    /// From the saved replies alone: it asks and sends nothing.
    Replay,
    /// Someone is waiting at the keyboard, and wants to hear of the first failure.
    Hurried,
    /// Hurried, and with nothing of the user's in it, so it needs no consent and no cache.
    Probe,
}

/// How the requests for one task have gone.
#[derive(Default)]
struct Attempt {
    tries: Tries,
    retry: Option<Retry>,
    /// While a request is under way: how it was worded.
    sent: Option<Dialect>,
}

pub struct Run {
    config: ModelConfig,
    address: Address,
    dialect: Dialect,
    mode: Mode,
    context_size: ContextSize,
    outcomes: HashMap<String, Outcome>,
    open: Vec<Task>,
    announcement: Announcement,
    disclosed: bool,
    /// The hashes that the cache has been asked for.
    recalled: HashSet<String>,
    unsaved: Vec<CacheFile>,
    /// The user's splits. They are saved with the next reply, so that one made by mistake ends with the run.
    splits: Vec<CacheFile>,
    /// Why pasted replies were turned down, by hash.
    rejected: HashMap<String, &'static str>,
    attempts: HashMap<String, Attempt>,
    /// Ends the run once the requests that are under way, and so paid for, are in.
    failed: Option<String>,
    usage: Usage,
}

impl Run {
    pub fn new(config: ModelConfig, mode: Mode) -> Result<Self> {
        if config.context() < SMALLEST_CONTEXT {
            return Err(Problem::bad_input(format!("The context size must be {SMALLEST_CONTEXT} tokens or more.")));
        }
        let address = Address::of(&config)?;
        Ok(Self {
            context_size: ContextSize::new(&config, &address),
            dialect: Dialect::default(),
            address,
            config,
            mode,
            outcomes: HashMap::new(),
            open: Vec::new(),
            announcement: Announcement::default(),
            disclosed: mode == Mode::Probe,
            recalled: HashSet::new(),
            unsaved: Vec::new(),
            splits: Vec::new(),
            rejected: HashMap::new(),
            attempts: HashMap::new(),
            failed: None,
            usage: Usage::default(),
        })
    }

    pub fn step(&mut self, last: StepOutcome, consult: impl FnOnce(&mut Model) -> Asked<RunResult>) -> Result<Step> {
        match last {
            StepOutcome::Next => {}
            StepOutcome::Cached { files } => self.take_cached(&files),
            StepOutcome::Replies { replies } => {
                replies.iter().for_each(|reply| self.take_pasted(reply));
                self.open.clear();
            }
            StepOutcome::Sent { id, delivery } if id == CONTEXT_QUESTION => self.take_context_size(&delivery)?,
            StepOutcome::Sent { id, delivery } => self.settle(&id, &delivery)?,
        }
        if !self.unsaved.is_empty() {
            return Ok(Step::Save { files: std::mem::take(&mut self.unsaved) });
        }
        if self.open.is_empty() {
            let mut model = Model::new(&self.config, &self.outcomes);
            match consult(&mut model) {
                Ok(result) => return Ok(Step::Done { result: RunResult { usage: self.usage.sentence(), ..result } }),
                Err(Halt::Worthless(_)) if !self.recalled.is_empty() => return Ok(self.forget_answers()),
                Err(Halt::Failed(problem) | Halt::Worthless(problem)) => return Err(problem),
                Err(Halt::Waiting) => (self.open, self.announcement) = (model.open, model.announcement),
            }
        }
        self.next_step()
    }

    /// An empty file counts as no answer.
    fn forget_answers(&mut self) -> Step {
        let name = |hash: String| cache::name(&self.config, &self.address, &hash);
        Step::Save {
            files: self.recalled.drain().map(|hash| CacheFile { name: name(hash), text: String::new() }).collect(),
        }
    }

    fn next_step(&mut self) -> Result<Step> {
        let unseen = self.open.iter().filter(|task| self.is_cached(task) && !self.recalled.contains(&task.hash));
        let mut names: Vec<String> = unseen.map(|task| self.cache_name(task)).collect();
        if !names.is_empty() {
            names.extend(self.context_size.file_to_recall());
            self.recalled.extend(self.open.iter().map(|task| task.hash.clone()));
            return Ok(Step::Recall { names });
        }
        if self.mode == Mode::Replay {
            return Ok(Step::Unanswered);
        }
        // Nothing at all leaves the device before the user has agreed.
        let may_ask = self.disclosed || self.address.is_this_device();
        if may_ask
            && self.open.iter().any(|task| self.is_cached(task))
            && let Some(request) = self.context_size.request_once()
        {
            let requests = vec![Sending { id: CONTEXT_QUESTION.to_owned(), request }];
            return Ok(Step::Send { requests, progress: None });
        }
        if !std::mem::replace(&mut self.disclosed, true) {
            let sizes: Vec<usize> = self.open.iter().map(Task::tokens).collect();
            let disclosure = disclosure::disclose(&self.config, &self.address, &self.announcement, &sizes);
            return Ok(Step::Disclose { disclosure });
        }
        if self.config.is_by_hand() {
            return Ok(Step::Exchange { prompts: self.open.iter().filter_map(|task| self.hand_out(task)).collect() });
        }
        self.send()
    }

    /// Starts as many requests as may be under way at once.
    fn send(&mut self) -> Result<Step> {
        let under_way = self.attempts.values().filter(|attempt| attempt.sent.is_some()).count();
        match &self.failed {
            Some(message) if under_way == 0 => return Err(self.problem(message)),
            Some(_) => return Ok(Step::Send { requests: Vec::new(), progress: None }),
            None => {}
        }
        let done = self.answers().count();
        let total = done + self.open.len() + usize::from(self.announcement.later_tokens > 0);
        let (mut requests, mut progress) = (Vec::new(), None);
        for task in &self.open {
            if under_way + requests.len() >= self.config.requests_at_once() {
                break;
            }
            let attempt = self.attempts.entry(task.hash.clone()).or_default();
            if attempt.sent.is_some() {
                continue;
            }
            attempt.sent = Some(self.dialect.clone());
            let complaint = attempt.tries.complaint;
            let mut request = wire::request(&self.config, &self.address, &self.dialect, &task.work, complaint);
            let mut message = task.label.clone();
            if let Some(Retry { wait_ms, why }) = attempt.retry.take() {
                request.wait_ms = wait_ms;
                message = format!("{message}, again: {why}");
            }
            progress.get_or_insert(RunProgress { message, done, total, wait_ms: request.wait_ms });
            requests.push(Sending { id: task.hash.clone(), request });
        }
        let message = self.open.first().ok_or_else(out_of_step)?.label.clone();
        Ok(Step::Send { requests, progress: progress.or(Some(RunProgress { message, done, total, wait_ms: 0 })) })
    }

    fn answers(&self) -> impl Iterator<Item = &Value> {
        self.outcomes.values().filter_map(|outcome| match outcome {
            Outcome::Answered { value, .. } => Some(value),
            Outcome::Divided | Outcome::TimedOut => None,
        })
    }

    fn is_cached(&self, task: &Task) -> bool {
        self.mode != Mode::Probe && matches!(task.work, Work::Chat(_))
    }

    fn cache_name(&self, task: &Task) -> String {
        cache::name(&self.config, &self.address, &task.hash)
    }

    fn take_cached(&mut self, files: &[CacheFile]) {
        if self.context_size.recalled(files).is_some_and(|tokens| self.resize(tokens)) {
            return;
        }
        let mut found = false;
        for task in &self.open {
            let name = self.cache_name(task);
            let outcome = files.iter().find(|file| file.name == name).and_then(|file| cache::read(&file.text));
            let usable = outcome.filter(|outcome| match (outcome, &task.work) {
                (Outcome::Answered { value, .. }, Work::Chat(prompt)) => {
                    (prompt.fits)(value).is_ok() && prompt.is_answered_by(value)
                }
                // One slow day must not cost every later run its view of the whole.
                (Outcome::TimedOut, _) => task.divisible && self.mode == Mode::Replay,
                _ => task.divisible,
            });
            found |= usable.is_some();
            self.outcomes.extend(usable.map(|outcome| (task.hash.clone(), outcome)));
        }
        if found {
            self.open.clear();
        }
    }

    fn take_context_size(&mut self, delivery: &Delivery) -> Result<()> {
        if let Some((tokens, file)) = self.context_size.told(&self.config, delivery)?
            && self.resize(tokens)
        {
            self.unsaved.push(file);
        }
        Ok(())
    }

    /// Whether that is a change, after which the questions are put anew.
    fn resize(&mut self, tokens: usize) -> bool {
        let changes = tokens != self.config.context();
        if changes {
            self.config.context_tokens = tokens;
            self.open.clear();
            self.recalled.clear();
            self.outcomes.clear();
        }
        changes
    }

    fn hand_out(&self, task: &Task) -> Option<OpenPrompt> {
        let Work::Chat(prompt) = &task.work else { return None };
        let rejected = self.rejected.get(&task.hash).copied();
        Some(OpenPrompt {
            hash: task.hash.clone(),
            label: task.label.clone(),
            text: prompt.as_message(),
            tokens: prompt.tokens(),
            divisible: task.divisible,
            rejected: rejected.map(str::to_owned),
            ask_for_rest: (rejected == Some(BREAKS_OFF)).then_some(reply::ASK_FOR_REST),
        })
    }

    fn take_pasted(&mut self, pasted: &PastedReply) {
        let Some(task) = self.open.iter().find(|task| task.hash == pasted.hash) else { return };
        let Work::Chat(prompt) = &task.work else { return };
        if pasted.too_long && task.divisible {
            self.splits.push(CacheFile { name: self.cache_name(task), text: cache::write(Outcome::Divided) });
            self.outcomes.insert(pasted.hash.clone(), Outcome::Divided);
            return;
        }
        match reply::pasted(&pasted.pieces, prompt, self.answers()) {
            Ok(outcome) => {
                self.unsaved.append(&mut self.splits);
                self.finish(&pasted.hash, outcome);
            }
            Err(fault) => drop(self.rejected.insert(pasted.hash.clone(), fault)),
        }
    }

    /// Deals with how the request for one task went.
    fn settle(&mut self, hash: &str, delivery: &Delivery) -> Result<()> {
        let attempt = self.attempts.get_mut(hash).ok_or_else(out_of_step)?;
        let worded = attempt.sent.take().ok_or_else(out_of_step)?;
        let task = self.open.iter().find(|task| task.hash == hash).ok_or_else(out_of_step)?;
        let read = delivery.response().and_then(|response| reply::sent(&self.config, task, response, &mut self.usage));
        let failure = match read {
            Ok(outcome) => {
                self.finish(hash, outcome);
                return Ok(());
            }
            Err(failure) => failure,
        };
        let divides = task.divisible && self.mode == Mode::Full && attempt.tries.calls_for_less(&failure);
        attempt.retry = match &failure {
            // Another request may have taught the run that already.
            Failure::Unsupported(feature, _)
                if worded != self.dialect || self.dialect.avoid(*feature, &self.config) =>
            {
                Some(Retry { wait_ms: 0, why: "the server wants a simpler request".to_owned() })
            }
            _ if divides || self.mode != Mode::Full => None,
            _ => attempt.tries.after(&failure),
        };
        if divides {
            self.finish(hash, if failure == Failure::Timeout { Outcome::TimedOut } else { Outcome::Divided });
            // The halves go next, so that a model that fails at every size is found out early.
            self.open.clear();
        } else if attempt.retry.is_none() {
            let cause = explain(&failure, &self.config, &self.address);
            let message = if self.mode == Mode::Probe { cause } else { format!("{} failed. {cause}", task.label) };
            self.failed.get_or_insert(message);
        }
        Ok(())
    }

    fn finish(&mut self, hash: &str, outcome: Outcome) {
        let Some(index) = self.open.iter().position(|task| task.hash == hash) else { return };
        let task = self.open.remove(index);
        if self.is_cached(&task) {
            self.unsaved.push(CacheFile { name: self.cache_name(&task), text: cache::write(outcome.clone()) });
        }
        self.attempts.remove(hash);
        self.outcomes.insert(task.hash, outcome);
    }

    fn problem(&self, message: &str) -> Problem {
        let resumes = self.open.iter().any(|task| self.is_cached(task)) && self.answers().next().is_some();
        let kept = resumes.then(|| "The finished parts are saved, and the next run goes on from there.".to_owned());
        let sentences = [Some(message.to_owned()), kept, self.usage.sentence()];
        Problem::bad_input(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

fn out_of_step() -> Problem {
    Problem::new(ProblemCode::Internal, "The model run has no open question. Run the command again.")
}
