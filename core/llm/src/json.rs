//! Finds the JSON in what a model wrote, mending the slips that models and chat windows make.

use serde_json::Value;

/// Each try may read to the end of the text, so a reply full of braces gets only so many.
const MOST_TRIES: usize = 24;

pub struct Found {
    pub value: Value,
    /// False when the text broke off, and the value holds only the list items that were finished.
    pub complete: bool,
}

/// The objects in `reply`, without thinking, prose or fences around them.
pub fn objects(reply: &str) -> Vec<Found> {
    let mut rest = without_thinking(reply);
    let mut found = Vec::new();
    for _ in 0..MOST_TRIES {
        let Some(text) = rest.find('{').and_then(|start| rest.get(start..)) else { break };
        let mended = mend(text);
        let value = serde_json::from_str(&mended.json).ok();
        let skipped = if value.is_some() { mended.length } else { 1 };
        found.extend(value.map(|value| Found { value, complete: mended.complete }));
        rest = text.get(skipped..).unwrap_or_default();
    }
    found
}

/// A chat may give a long answer as several objects, each with some of its keys. A list may run on into the next.
pub fn as_one(parts: &[Found]) -> Option<Found> {
    let mut whole = serde_json::Map::new();
    for part in parts.iter().filter_map(|part| part.value.as_object()) {
        let shared = part.keys().filter(|key| whole.contains_key(*key)).count();
        if shared > 1 || shared == 1 && whole.len() == 1 {
            return None;
        }
        for (key, value) in part.clone() {
            match (whole.get_mut(&key), value) {
                (Some(Value::Array(list)), Value::Array(more)) => list.extend(more),
                (_, value) => drop(whole.insert(key, value)),
            }
        }
    }
    (parts.len() > 1).then(|| Found { value: whole.into(), complete: parts.iter().all(|part| part.complete) })
}

/// Whether the text ends inside an object that it began.
pub fn breaks_off(reply: &str) -> bool {
    let text = without_thinking(reply);
    let opens_object = |rest: &&str| rest.get(1..).is_some_and(|inside| inside.trim_start().starts_with(['"', '“']));
    text.match_indices('{')
        .filter_map(|(at, _)| text.get(at..))
        .find(opens_object)
        .is_some_and(|object| !mend(object).complete)
}

fn without_thinking(reply: &str) -> &str {
    // Some chat templates put the opening tag in the prompt, so only the closing one is certain.
    let thinking_ends = reply.find("</think>").filter(|_| !reply.trim_start().starts_with(['{', '`']));
    thinking_ends.and_then(|end| reply.get(end..)).unwrap_or(reply)
}

struct Mended {
    json: String,
    /// How many bytes of the text it stands for.
    length: usize,
    complete: bool,
}

/// Rewrites the object that `text` starts with: no comments, trailing commas, curly delimiters or raw line breaks.
fn mend(text: &str) -> Mended {
    let mut json = String::new();
    let mut closers = Vec::new();
    // Where the last item of a top-level list ended, and the brackets that were open there.
    let mut last_whole = (0, Vec::new());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let comment = skip_comment(rest);
        rest = comment.or(rest.get(c.len_utf8()..)).unwrap_or_default();
        match c {
            _ if comment.is_some() || c.is_whitespace() => {}
            '"' | '“' | '”' => rest = copy_string(rest, c != '"', &mut json),
            '{' | '[' => {
                closers.push(if c == '{' { '}' } else { ']' });
                json.push(c);
            }
            '}' | ']' => {
                json.truncate(json.trim_end_matches(',').len());
                json.push(c);
                closers.pop();
                match closers.len() {
                    0 => return Mended { json, length: text.len() - rest.len(), complete: true },
                    1 | 2 => last_whole = (json.len(), closers.clone()),
                    _ => {}
                }
            }
            _ => json.push(c),
        }
    }
    json.truncate(last_whole.0);
    json.extend(last_whole.1.iter().rev());
    Mended { json, length: text.len(), complete: false }
}

fn skip_comment(text: &str) -> Option<&str> {
    let end = if text.starts_with("//") { "\n" } else { text.starts_with("/*").then_some("*/")? };
    Some(text.split_once(end).map_or("", |(_, rest)| rest))
}

/// Copies a string whose opening quote has been read, and returns what follows it.
fn copy_string<'a>(text: &'a str, curly: bool, json: &mut String) -> &'a str {
    json.push('"');
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' | '”' if (c == '"' || curly) && ends_string(chars.as_str()) => {
                json.push('"');
                break;
            }
            '"' => json.push_str("\\\""),
            '\\' => match chars.next() {
                Some(escaped) if "\"\\/bfnrtu".contains(escaped) => json.extend(['\\', escaped]),
                Some('\'') => json.push('\''),
                other => json.extend(['\\', '\\'].into_iter().chain(other.filter(|c| !c.is_control()))),
            },
            '\n' => json.push_str("\\n"),
            _ if c < ' ' => json.push(' '),
            _ => json.push(c),
        }
    }
    chars.as_str()
}

/// Models forget to escape the quotation marks of speech, so only one that JSON's syntax follows ends a string.
fn ends_string(after: &str) -> bool {
    let after = after.trim_start();
    match after.strip_prefix(',').map(str::trim_start) {
        Some(next) => {
            next.starts_with(|c: char| "\"“{[]}/-".contains(c) || c.is_ascii_digit())
                || ["null", "true", "false"].iter().any(|word| next.starts_with(word))
        }
        None => after.is_empty() || after.starts_with([':', '}', ']', '/']),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn first(reply: &str) -> Option<(Value, bool)> {
        objects(reply).into_iter().next().map(|found| (found.value, found.complete))
    }

    #[test]
    fn mends_common_slips() {
        for reply in [
            "Here you are:\n```json\n{\"a\": [\"x\", \"y\"]}\n```\nAnything else?",
            "<think>Perhaps {\"a\": 1}?</think>{\"a\": [\"x\", \"y\",],}",
            "{ // the list\n \"a\": [\"x\" /* first */, \"y\"] }",
            "{“a”:\u{a0}[“x”, “y”]}",
            "Use {braces} so: {\"a\": [\"x\", \"y\"]}",
        ] {
            assert_eq!(first(reply), Some((json!({ "a": ["x", "y"] }), true)), "{reply}");
        }
        assert_eq!(first(r#"{"a": "He said "run", and ran"}"#).unwrap().0["a"], "He said \"run\", and ran");
    }

    #[test]
    fn keeps_only_the_finished_items_of_a_reply_that_broke_off() {
        let reply = r#"{"a": [{"b": [1]}, {"b": [2], "c": "hal"#;
        assert_eq!(first(reply), Some((json!({ "a": [{ "b": [1] }] }), false)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn valid_json_is_read_unchanged(key in ".{0,8}", texts in prop::collection::vec("[\"\\\\/{}“”,:\n a*]{0,12}|.{0,12}", 0..4)) {
            let value = json!({ key: texts, "n": -1.5, "o": { "p": null } });
            prop_assert_eq!(first(&format!("{value:#}")), Some((value, true)));
        }

        #[test]
        fn nothing_panics(reply in "[\\[\\]{}\"“”\\\\/*,:é1 \n]{0,60}") {
            objects(&reply);
        }
    }
}
