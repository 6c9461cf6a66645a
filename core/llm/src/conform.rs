//! Reads a model's text as the answer to a prompt, forgiving what can be forgiven without guessing.

use std::sync::LazyLock;

use debrief_text::pattern::pattern;
use regex::Regex;
use serde_json::{Map, Value, json};

use super::question::Prompt;
use super::{json, schema};

/// The fault of a reply that is well formed, but lacks what the job expects.
pub const NO_FINDINGS: &str = "has the right form but reports nothing";
pub const BREAKS_OFF: &str = "breaks off before its end";

/// What a chat adds to its words when the prompt came as a file.
static CHATS_CITATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r" ?(?:\[cite_start\]|\[cite: [0-9, -]+\]|【[^】\n]*†[^】\n]*】|",
        r":contentReference\[oaicite:[0-9]+\]\{index=[0-9]+\}|\x{e200}[^\x{e201}\n]*\x{e201})",
    ))
});

pub struct Reading {
    pub value: Value,
    pub complete: bool,
    /// How many list items made no sense and were left out.
    pub dropped: usize,
}

/// The error completes the sentence "The reply ...".
pub fn read(reply: &str, prompt: &Prompt) -> Result<Reading, &'static str> {
    let mut objects = json::objects(&CHATS_CITATION.replace_all(reply, ""));
    objects.extend(json::as_one(&objects));
    if objects.is_empty() {
        return Err(match reply.trim() {
            "" => "is empty",
            text if text.contains('{') => "is not valid JSON",
            _ => "holds no JSON",
        });
    }
    let readings = objects.iter().filter_map(|found| {
        let root = answer_in(&found.value, &prompt.schema)?;
        let mut tally = Tally::default();
        let value = tally.conform(root, &prompt.schema)?;
        (tally.dropped <= tally.kept && (prompt.fits)(&value).is_ok())
            .then_some((tally.kept, Reading { value, complete: found.complete, dropped: tally.dropped }))
    });
    let (_, reading) = readings.max_by_key(|(kept, _)| *kept).ok_or("is not the JSON that the prompt asks for")?;
    match prompt.is_answered_by(&reading.value) {
        true => Ok(reading),
        false if reading.complete => Err(NO_FINDINGS),
        false => Err(BREAKS_OFF),
    }
}

/// The object itself, or the one that it wraps, when most of its keys are the answer's.
fn answer_in<'a>(value: &'a Value, schema: &Value) -> Option<&'a Value> {
    let object = value.as_object()?;
    let known = schema::fields(schema).filter(|(name, _)| field(object, name).is_some()).count();
    match (known, object.len()) {
        (0, 1) => answer_in(object.values().next()?, schema),
        _ => (known * 3 > object.len() * 2).then_some(value),
    }
}

fn field<'a>(object: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    object.get(name).or_else(|| object.iter().find(|(key, _)| same_name(key, name)).map(|(_, value)| value))
}

fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

#[derive(Default)]
struct Tally {
    kept: usize,
    dropped: usize,
}

impl Tally {
    /// A missing value is null here, and becomes its type's blank.
    fn conform(&mut self, value: &Value, schema: &Value) -> Option<Value> {
        if let Some(inner) = schema::optional(schema) {
            return Some(if value.is_null() { Value::Null } else { self.conform(value, inner).unwrap_or_default() });
        }
        let conformed = match schema["type"].as_str()? {
            "object" => self.conform_object(value, schema),
            "array" => Some(self.conform_list(value, &schema["items"])),
            kind => conform_scalar(value, kind, &schema::names(schema)),
        };
        conformed.or_else(|| schema.get("default").cloned())
    }

    fn conform_object(&mut self, value: &Value, schema: &Value) -> Option<Value> {
        let object = value.as_object()?;
        schema::fields(schema).find(|(name, _)| field(object, name).is_some())?;
        schema::fields(schema)
            .map(|(name, wanted)| Some((name.clone(), self.conform(field(object, name).unwrap_or_default(), wanted)?)))
            .collect()
    }

    fn conform_list(&mut self, value: &Value, item: &Value) -> Value {
        let given = match value {
            Value::Null => &[],
            Value::Array(items) => items.as_slice(),
            lone => std::slice::from_ref(lone),
        };
        let kept: Vec<Value> = given.iter().filter_map(|value| self.conform(value, item)).collect();
        self.kept += kept.len();
        self.dropped += given.len() - kept.len();
        kept.into()
    }
}

fn conform_scalar(value: &Value, kind: &str, names: &[&str]) -> Option<Value> {
    let text = match value {
        Value::Array(_) | Value::Object(_) => return None,
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    match kind {
        "boolean" => Some(json!(text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("yes"))),
        // Integers point at turns and notes, which count from 1: `[12]` and `n12` mean 12, and 0 means none.
        "integer" => {
            let digits = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
            Some(json!(digits.and_then(|digits| digits.parse::<u32>().ok()).unwrap_or(0)))
        }
        "number" => text.parse::<f64>().ok().map(Value::from),
        _ if names.is_empty() => Some(text.into()),
        _ => names.iter().find(|name| same_name(name, &text)).map(|name| json!(name)),
    }
}
