//! From what a server sent or the user pasted to the outcome of a task.

use serde_bytes::ByteBuf;
use serde_json::Value;

use super::cache::Outcome;
use super::config::ModelConfig;
use super::conform::{self, BREAKS_OFF, Reading};
use super::consult::{Task, Work};
use super::failure::Failure;
use super::question::Prompt;
use super::step::HttpResponse;
use super::usage::Usage;
use super::{json, stitch, wire};

/// For the user to give to a chat whose reply was cut off.
pub const ASK_FOR_REST: &str =
    "Your reply was cut off. Repeat its last unfinished entry and go on to the end of the JSON, in one code block.";

/// Two prompts may well get the same answer when it is shorter than this, and so nearly empty.
const SHORTEST_DISTINCT_REPLY: usize = 400;

pub fn sent(config: &ModelConfig, task: &Task, response: &HttpResponse, usage: &mut Usage) -> Result<Outcome, Failure> {
    let mut body = || wire::body(response).inspect(|body| usage.add(body));
    let whole = |value| Outcome::Answered { value, warning: None };
    let (prompt, text) = match &task.work {
        Work::Embed(texts) => return wire::vectors(&body()?, texts.len()).map(whole),
        Work::ListModels => return wire::models(&body()?).map(whole),
        Work::Chat(prompt) if config.is_command() => (prompt, wire::command::text(response)),
        Work::Chat(prompt) => (prompt, wire::text(config.provider, &body()?, prompt)),
    };
    // The start of a reply is taken only when there is no smaller part left to ask for.
    match text {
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

/// The error completes "The reply ...". `earlier` are the answers to the run's other prompts.
pub fn pasted<'a>(
    pieces: &[ByteBuf],
    prompt: &Prompt,
    mut earlier: impl Iterator<Item = &'a Value>,
) -> Result<Outcome, &'static str> {
    let decode =
        |bytes: &ByteBuf| debrief_text::encoding::decode("The reply", bytes).map(String::from).unwrap_or_default();
    let pieces: Vec<String> = pieces.iter().map(decode).collect();
    if pieces.first().is_some_and(|text| text.trim_start().lines().next() == prompt.system.lines().next()) {
        return Err("is the prompt itself");
    }
    let text = stitch::joined(&pieces);
    let reading = match conform::read(&text, prompt) {
        Ok(reading) if reading.complete => reading,
        Err(fault) if !json::breaks_off(&text) => return Err(fault),
        _ => return Err(BREAKS_OFF),
    };
    if reading.value.to_string().len() >= SHORTEST_DISTINCT_REPLY && earlier.any(|value| *value == reading.value) {
        return Err("is the same as the one to another prompt");
    }
    Ok(answered(reading))
}

fn answered(reading: Reading) -> Outcome {
    let warning = match reading.dropped {
        _ if !reading.complete => Some("the model's reply was cut off, so some of its findings are missing.".into()),
        0 => None,
        count => Some(format!("{count} of the entries in the model's reply made no sense and went unused.")),
    };
    Outcome::Answered { value: reading.value, warning }
}
