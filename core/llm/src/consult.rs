//! The model as a job sees it.

use debrief_text::problem::{Problem, ProblemCode};
use hashbrown::HashMap;
use serde_json::Value;

use super::cache::{self, Outcome};
use super::config::{ModelConfig, Provider};
use super::question::{Answer, Prompt, Question, tokens};

const TEXTS_IN_A_BATCH: usize = 32;
/// Beyond this a model reads less closely, and providers charge more for each token.
const LONGEST_PROMPT: usize = 200_000;

pub type Asked<T> = Result<T, Halt>;

#[derive(Debug)]
pub enum Halt {
    /// For answers that are not in yet.
    Waiting,
    Failed(Problem),
    /// The answers proved worthless when the job checked them. They are forgotten, so that the next run asks again.
    Worthless(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// One request to make.
#[derive(Clone)]
pub(super) struct Task {
    pub hash: String,
    pub label: String,
    pub work: Work,
    /// The job can ask for its halves instead.
    pub divisible: bool,
}

#[derive(Clone)]
pub(super) enum Work {
    Chat(Prompt),
    Embed(Vec<String>),
    ListModels,
}

impl Task {
    pub fn tokens(&self) -> usize {
        match &self.work {
            Work::Chat(prompt) => prompt.tokens(),
            Work::Embed(texts) => texts.iter().map(|text| tokens(text)).sum(),
            Work::ListModels => 0,
        }
    }
}

/// What the user is told before anything is sent.
#[derive(Debug, Clone, Default)]
pub(super) struct Announcement {
    pub what: String,
    pub later_tokens: usize,
}

/// A job's `consult` reads like blocking code. A question with no answer yet stops it through `?`; once the answers
/// are in, it is called again from the top. So it must ask the same questions each time, and keep its results only
/// at the end.
pub struct Model<'a> {
    pub config: &'a ModelConfig,
    outcomes: &'a HashMap<String, Outcome>,
    pub(super) open: Vec<Task>,
    pub(super) announcement: Announcement,
    warnings: Vec<String>,
}

impl<'a> Model<'a> {
    pub(super) fn new(config: &'a ModelConfig, outcomes: &'a HashMap<String, Outcome>) -> Self {
        Self { config, outcomes, open: Vec::new(), announcement: Announcement::default(), warnings: Vec::new() }
    }

    /// What to credit in a note.
    pub fn name(&self) -> String {
        match self.config.model.trim() {
            "" if self.config.provider == Provider::Exchange => "a chat assistant".to_owned(),
            name => name.to_owned(),
        }
    }

    /// Says what the whole run sends (`the transcript and the roster`), and how many tokens it will send in passes
    /// after the one that is asked next.
    pub fn announce(&mut self, what: impl Into<String>, later_tokens: usize) {
        self.announcement = Announcement { what: what.into(), later_tokens };
    }

    /// How many tokens a whole prompt may take. With a large context, a four-hour game fits with room to spare.
    pub fn room(&self) -> usize {
        (self.config.context() - self.config.reply_tokens()).min(LONGEST_PROMPT)
    }

    /// What was lost from the answers taken so far. Show these in the review.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// For material that fits in [`Self::room`]. For the rest, see `read` and `ask_in_parts`.
    pub fn ask<T: Answer>(&mut self, question: Question) -> Asked<T> {
        self.put(question, false)?.ok_or(Halt::Waiting)
    }

    /// None when the question is to be divided.
    pub(super) fn put<T: Answer>(&mut self, question: Question, divisible: bool) -> Asked<Option<T>> {
        let prompt = question.prompt::<T>();
        if prompt.tokens() + self.config.reply_tokens() > self.config.context() {
            return if divisible { Ok(None) } else { Err(self.too_small(&prompt.label).into()) };
        }
        let (hash, label) = (prompt.hash.clone(), prompt.label.clone());
        self.take(Task { hash, label, work: Work::Chat(prompt), divisible })?.map(typed).transpose()
    }

    pub(super) fn too_small(&self, label: &str) -> Problem {
        let context = self.config.context();
        Problem::bad_input(format!("{label}: this does not fit in a context of {context} tokens. Set a larger size."))
    }

    /// One vector for each text, in order. The caller leaves out private text, and keeps the vectors.
    pub fn embed(&mut self, texts: &[String]) -> Asked<Vec<Vec<f32>>> {
        if matches!(self.config.provider, Provider::Anthropic | Provider::Exchange) {
            let label = self.config.provider.facts().label;
            let advice = "Choose Ollama or an OpenAI-compatible server.";
            return Err(Problem::bad_input(format!("{label} offers no embeddings. {advice}")).into());
        }
        let batches = texts.chunks(TEXTS_IN_A_BATCH).map(|batch| {
            let hash = cache::digest(&batch.iter().map(String::as_str).collect::<Vec<_>>());
            self.fetch::<Vec<Vec<f32>>>(hash, "Embedding text", Work::Embed(batch.to_vec()))
        });
        Ok(all(batches)?.concat())
    }

    pub(super) fn list_models(&mut self) -> Asked<Vec<String>> {
        self.fetch("models".to_owned(), "Listing the models", Work::ListModels)
    }

    fn fetch<T: Answer>(&mut self, hash: String, label: &str, work: Work) -> Asked<T> {
        typed(self.take(Task { hash, label: label.to_owned(), work, divisible: false })?.ok_or(Halt::Waiting)?)
    }

    fn take(&mut self, task: Task) -> Asked<Option<&'a Value>> {
        match self.outcomes.get(&task.hash) {
            Some(Outcome::Answered { value, warning }) => {
                self.warnings.extend(warning.iter().map(|warning| format!("{}: {warning}", task.label)));
                Ok(Some(value))
            }
            Some(Outcome::Divided | Outcome::TimedOut) if task.divisible => Ok(None),
            _ => {
                if self.open.iter().all(|open| open.hash != task.hash) {
                    self.open.push(task);
                }
                Err(Halt::Waiting)
            }
        }
    }
}

/// Asks everything before it stops for any of it, so that a whole pass is disclosed and handed out at once.
pub(super) fn all<T>(asked: impl Iterator<Item = Asked<T>>) -> Asked<Vec<T>> {
    let (mut answers, mut waiting) = (Vec::new(), false);
    for answer in asked {
        match answer {
            Ok(answer) => answers.push(answer),
            Err(Halt::Waiting) => waiting = true,
            Err(failed) => return Err(failed),
        }
    }
    if waiting { Err(Halt::Waiting) } else { Ok(answers) }
}

fn typed<T: Answer>(value: &Value) -> Asked<T> {
    let problem = |error| Problem::new(ProblemCode::Internal, format!("A checked reply could not be read: {error}"));
    Ok(T::deserialize(value).map_err(problem)?)
}
