//! JSON and JSON Lines of any producer: finds the list of records that holds the speech.

use std::collections::BTreeMap;

use debrief_text::problem::{Problem, Result};
use serde_json::value::RawValue;

use super::cell::{Cell, Escaping};
use super::columns::{Columns, column_name};
use super::{Row, SAMPLE, markup_of, reading, services};
use crate::segment::Reading;
use crate::source::{Source, refusal};

/// How deep the list may lie in the document, and a value in its record. Each level reads its text once more.
const MAX_DEPTH: usize = 4;
const MOST_SAMPLED_VALUES: usize = 200_000;

/// The JSON in `text`, without a code fence around it or a comment above it.
pub fn document(text: &str) -> Option<&str> {
    let is_wrapping =
        |line: &&str| ["```", "//", "/*", "#"].iter().any(|mark| line.starts_with(mark)) || line.trim().is_empty();
    let start: usize = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    Some(text[start..].trim_end().trim_end_matches('`')).filter(|inner| is_json(inner))
}

/// A transcript's own line may start with a bracket too: `[00:12]`, `{Mara}`, `[[Lady Aubrel]]`.
fn is_json(text: &str) -> bool {
    let start: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    matches!(
        start[..],
        [b'{', b'"', ..]
            | [b'{', b'}']
            | [b'[', b']']
            | [b'[', b'{', b'"' | b'}']
            | [b'[', b'"', ..]
            | [b'[', b'[', b'"' | b'0'..=b'9']
    )
}

pub fn read(text: &str, source: &Source) -> Result<Reading> {
    let Some(mended) = without_nan(&source.text) else { return read_strictly(text, source) };
    let mended = Source { text: mended.into(), ..*source };
    read_strictly(document(&mended.text).unwrap_or(&mended.text), &mended)
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. An empty list of the same length moves nothing after it.
fn without_nan(text: &str) -> Option<String> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return None;
    }
    let (mut bytes, mut at, mut in_string) = (text.as_bytes().to_vec(), 0, false);
    while let Some(&byte) = bytes.get(at) {
        let is_here = |word: &&str| !in_string && bytes[at..].starts_with(word.as_bytes());
        if let Some(word) = ["NaN", "Infinity", "-Infinity"].into_iter().find(is_here) {
            bytes[at..at + word.len()].fill(b' ');
            bytes[at..at + 2].copy_from_slice(b"[]");
        }
        in_string = (in_string ^ (byte == b'"')) && byte != b'\n';
        at += if byte == b'\\' { 2 } else { 1 };
    }
    String::from_utf8(bytes).ok()
}

fn read_strictly(text: &str, source: &Source) -> Result<Reading> {
    let mut lists = Vec::new();
    let mut warning = None;
    match serde_json::from_str::<&RawValue>(text) {
        Ok(document) => {
            let members = members(document);
            if let Some(segments) = services::read(&members, source) {
                return Ok(Reading { segments, is_cues: true, ..Reading::default() });
            }
            match members.is_empty() {
                true => find_lists(document, 0, &mut lists),
                false => members.into_values().for_each(|member| find_lists(member, 1, &mut lists)),
            }
            // A document with no list of segments may still hold the whole text.
            lists.push(vec![document]);
        }
        Err(error) => {
            let (records, broken) = json_lines(text, source).ok_or_else(|| invalid(source, &error))?;
            let records = latest_versions(records);
            if let Some(segments) = services::read_live(&records, source).filter(|_| broken.is_empty()) {
                return Ok(Reading { segments, is_cues: true, ..Reading::default() });
            }
            lists.push(records);
            warning = broken.first().map(|line| match broken.len() {
                1 => format!("Line {line} of {} is not valid JSON and was left out.", source.name),
                count => format!(
                    "{count} lines of {} are not valid JSON and were left out, the first at line {line}.",
                    source.name
                ),
            });
        }
    }
    let (records, columns) = best_list(lists).ok_or_else(|| {
        refusal(source.name, "is JSON, but holds no speech. A transcript has a list of records, each with a \"text\".")
    })?;
    let rows = records.into_iter().map(|record| row(record, &|name| columns.needs(name)));
    Ok(Reading { warnings: warning.into_iter().collect(), ..reading(rows, &columns, markup_of(source), source)? })
}

fn invalid(source: &Source, error: &serde_json::Error) -> Problem {
    refusal(source.name, &format!("is not valid JSON: {error}. It may have been cut off; export it again."))
}

/// The records, and the numbers of the lines that are none.
fn json_lines<'a>(text: &'a str, source: &Source) -> Option<(Vec<&'a RawValue>, Vec<usize>)> {
    let stream = serde_json::Deserializer::from_str(text).into_iter();
    if let Ok(records) = stream.collect::<serde_json::Result<_>>() {
        return Some((records, Vec::new()));
    }
    let (mut records, mut broken) = (Vec::new(), Vec::new());
    let first_line = source.text[..source.offset_of(text)].lines().count() + 1;
    for (number, line) in (first_line..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str::<&RawValue>(line.trim_end_matches([',', ' '])) {
            Ok(record) if record.get().starts_with(['{', '[']) => records.push(record),
            _ if matches!(line.trim(), "[" | "]") => {}
            _ => broken.push(number),
        }
    }
    (records.len() >= broken.len().max(1)).then_some((records, broken))
}

/// Foundry's database adds a line for each edit of a message, and one with no text for its deletion. Live recognition
/// gives its guesses ahead of each result.
fn latest_versions(mut records: Vec<&RawValue>) -> Vec<&RawValue> {
    let is_final = |record: &RawValue| Some(members(record).get("is_final")?.get() == "true");
    if records.iter().take(SAMPLE).any(|record| is_final(record) == Some(true)) {
        records.retain(|record| is_final(record) != Some(false));
    }
    if records.first().is_some_and(|first| members(first).contains_key("_id")) {
        let mut seen = hashbrown::HashSet::new();
        records.reverse();
        records.retain(|record| members(record).get("_id").is_none_or(|id| seen.insert(id.get())));
        records.reverse();
    }
    records
}

/// Whether the list holds other hearings of the same words, the best first.
pub fn is_hearings(path: &str) -> bool {
    path.ends_with("alternatives") || path.ends_with("nbest")
}

pub type Members<'a> = BTreeMap<String, &'a RawValue>;

pub fn members(value: &RawValue) -> Members<'_> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

pub fn items(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

fn find_lists<'a>(value: &'a RawValue, depth: usize, lists: &mut Vec<Vec<&'a RawValue>>) {
    if depth > MAX_DEPTH || lists.len() > 50 {
        return;
    }
    if value.get().starts_with('{') {
        members(value).into_values().for_each(|member| find_lists(member, depth + 1, lists));
    } else if value.get().starts_with('[') {
        let items = items(value);
        if let [wrapper] = items[..] {
            find_lists(wrapper, depth + 1, lists);
        }
        lists.push(items);
    }
}

/// Producers repeat the speech as whole text, as segments and as words. Segments with speakers serve best.
fn best_list(lists: Vec<Vec<&RawValue>>) -> Option<(Vec<&RawValue>, Columns)> {
    let mut judged = Vec::new();
    for records in lists {
        let sample: Vec<Row> = records.iter().take(SAMPLE).map(|record| sampled_row(record)).collect();
        let Some(columns) = Columns::choose(&sample) else { continue };
        let sampled: usize = sample.iter().flat_map(|row| columns.speech(row)).map(|cell| cell.raw.len()).sum();
        let mean = sampled / sample.len().max(1);
        if columns.is_named || records.len() > 1 {
            judged.push((mean.saturating_mul(records.len()), mean, records, columns));
        }
    }
    // A list of chapters or of action items has the right columns too, but a fraction of the text.
    let most = judged.iter().map(|&(size, ..)| size).max()?;
    let whole = judged.into_iter().filter(|&(size, ..)| size >= most / 3);
    let best = whole.rev().max_by_key(|(_, mean, records, columns)| {
        (records.len() > 1, columns.has_speaker(), columns.is_named, *mean > 12, records.len())
    });
    best.map(|(_, _, records, columns)| (records, columns))
}

/// The whole document is a record too, and its lists are not read to their ends just to judge it.
fn sampled_row(record: &RawValue) -> Row<'_> {
    let nested = std::cell::Cell::new(0);
    row(record, &|path| !path.contains('.') || nested.replace(nested.get() + 1) < MOST_SAMPLED_VALUES)
}

pub fn row<'a>(record: &'a RawValue, is_needed: &dyn Fn(&str) -> bool) -> Row<'a> {
    let mut row = Row::new();
    match record.get().as_bytes().first() {
        Some(b'[') => {
            for (index, item) in items(record).into_iter().enumerate() {
                flatten(item, &index.to_string(), 1, is_needed, &mut row);
            }
        }
        Some(b'"') => flatten(record, "0", 1, is_needed, &mut row),
        _ => flatten(record, "", 0, is_needed, &mut row),
    }
    row
}

/// Names each value by its path: `author.nickname`, `words.text`.
fn flatten<'a>(value: &'a RawValue, path: &str, depth: usize, is_needed: &dyn Fn(&str) -> bool, row: &mut Row<'a>) {
    let raw = value.get();
    if depth > MAX_DEPTH || !is_needed(path) || raw == "null" {
        return;
    }
    if raw.starts_with('{') {
        for (key, member) in members(value) {
            let name = if path.is_empty() { column_name(&key) } else { format!("{path}.{}", column_name(&key)) };
            flatten(member, &name, depth + 1, is_needed, row);
        }
    } else if raw.starts_with('[') {
        let wanted = if is_hearings(path) { 1 } else { usize::MAX };
        items(value).into_iter().take(wanted).for_each(|item| flatten(item, path, depth + 1, is_needed, row));
    } else {
        let string = raw.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        row.push((path.to_owned(), Cell { raw: string.unwrap_or(raw), escaping: Escaping::Json }));
    }
}
