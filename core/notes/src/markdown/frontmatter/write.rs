//! Writing properties: new frontmatter, or one key of a note's own.

use std::ops::Range;

use saphyr_parser::ScalarStyle;

use super::tree::{self, Entry, Shape};
use super::value::{self, same_key};
use super::{Properties, Value, YamlError, parse, scalar};
use crate::markdown::lines::{bom_length, line_start, lines_in};
use crate::markdown::splice;

/// Obsidian wants text in these, even when it looks like a number.
const TEXT_KEYS: [&str; 5] = ["aliases", "tags", "name", "title", "source_hash"];

/// Frontmatter for a new note, with its fences. Whole numbers, decimals, `true`, `false` and ISO dates are written
/// bare, so that Obsidian gives them their type.
pub fn render(properties: &Properties) -> String {
    format!("---\n{}---\n", map_lines(properties, ""))
}

/// Gives one top-level key a value, written as `render` does, and keeps every other byte. A new key goes last.
pub fn set(text: &str, key: &str, value: &Value) -> Result<String, YamlError> {
    let tree = tree::read(text)?;
    let before = value::properties(text, &tree.entries)?;
    let alone = render(&Properties::from_iter([(key, value.clone())]));
    let Some(yaml) = tree.yaml else {
        return Ok(splice::insert(text, bom_length(text), &alone));
    };
    if before.get(key) == Some(value) {
        return Ok(text.into());
    }
    let find = |matches: &dyn Fn(&str) -> bool| tree.entries.iter().position(|e| e.key.scalar().is_some_and(matches));
    let indent = tree.entries.first().map_or("", |first| indent_at(text, first.key.range.start));
    let changed = match find(&|name| name == key).or_else(|| find(&|name| same_key(name, key))) {
        Some(index) => {
            let next = tree.entries.get(index + 1).map_or(yaml.end, |next| line_start(text, next.key.range.start));
            replace_value(text, &tree.entries[index], next, &value_text(key, value, indent))
        }
        None => {
            splice::insert(text, yaml.end, &format!("{indent}{}:{}\n", scalar(key), value_text(key, value, indent)))
        }
    };
    // Rare layouts, such as one flow map or an anchor that other keys use, cannot be spliced.
    let others = |all: &Properties| -> Properties {
        all.iter().filter(|(name, _)| !same_key(name, key)).map(|(name, value)| (name, value.clone())).collect()
    };
    match parse(&changed) {
        Ok(after) if after.get(key) == parse(&alone)?.get(key) && others(&after) == others(&before) => Ok(changed),
        _ => Err(YamlError::at(text, yaml.start, format!("{key} cannot be changed without changing other properties"))),
    }
}

fn indent_at(text: &str, offset: usize) -> &str {
    let before = &text[line_start(text, offset)..offset];
    &before[..before.len() - before.trim_start().len()]
}

/// `new` is what follows the colon. Comments in the old value stay: on its first line, or else below the new value.
fn replace_value(text: &str, entry: &Entry, next_key: usize, new: &str) -> String {
    let key_end = entry.key.range.end;
    let start = text[key_end..].find(':').map_or(key_end, |colon| key_end + colon + 1);
    let mut scalars = Vec::new();
    scalar_ranges(&entry.value, &mut scalars);
    let comment_in = |line: Range<usize>| {
        let marks = text[line.clone()].match_indices('#').map(|(at, _)| line.start + at);
        let mut marks = marks.filter(|&at| text[..at].ends_with(char::is_whitespace));
        let at = marks.find(|&at| !crate::markdown::syntax::covers(&scalars, at))?;
        Some(line.start + text[line.start..at].trim_end().len()..line.end)
    };
    let lines: Vec<_> =
        lines_in(text, start..next_key).map(|line| (line, comment_in(line.start..line.end()))).collect();
    let holds_value = lines.iter().rposition(|(line, comment)| {
        !line.is_blank() && comment.as_ref().is_none_or(|comment| comment.start > line.start)
    });
    let old = &lines[..lines.len().min(holds_value.unwrap_or(0) + 1)];
    let (first, rest) = new.split_at(new.find('\n').unwrap_or(new.len()));
    let mut comments = old.iter().map(|(_, comment)| comment.clone().map(|comment| &text[comment]));
    let mut replacement = format!("{first}{}{rest}", comments.next().flatten().unwrap_or_default());
    replacement.extend(comments.flatten().map(|comment| format!("\n{}", comment.trim_start())));
    splice::replace(text, start..old.last().map_or(start, |(line, _)| line.end()), &replacement)
}

/// Where a `#` is text and starts no comment.
fn scalar_ranges(node: &tree::Node, ranges: &mut Vec<Range<usize>>) {
    match &node.shape {
        Shape::Scalar(_, ScalarStyle::Plain) | Shape::Alias(_) => {}
        Shape::Scalar(..) => ranges.push(node.range.clone()),
        Shape::List { items, .. } => items.iter().for_each(|item| scalar_ranges(item, ranges)),
        Shape::Map(entries) => {
            entries.iter().flat_map(|entry| [&entry.key, &entry.value]).for_each(|node| scalar_ranges(node, ranges));
        }
    }
}

fn map_lines(properties: &Properties, indent: &str) -> String {
    properties
        .iter()
        .map(|(key, value)| format!("{indent}{}:{}\n", scalar(key), value_text(key, value, indent)))
        .collect()
}

/// What follows the colon of a key at `indent`, without the last line end.
fn value_text(key: &str, value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    match value {
        Value::Null => String::new(),
        Value::Text(text) if has_own_type(text) && !TEXT_KEYS.iter().any(|name| same_key(name, key)) => {
            format!(" {text}")
        }
        Value::Text(text) => format!(" {}", scalar(text)),
        Value::List(items) if items.is_empty() => " []".into(),
        Value::Map(map) if map.is_empty() => " {}".into(),
        Value::List(items) => items.iter().map(|item| format!("\n{inner}-{}", item_text(key, item, &inner))).collect(),
        Value::Map(map) => format!("\n{}", map_lines(map, &inner).trim_end_matches('\n')),
    }
}

fn item_text(key: &str, item: &Value, indent: &str) -> String {
    let text = value_text(key, item, indent);
    if text.starts_with('\n') { format!(" {}", text.trim_start()) } else { text }
}

fn has_own_type(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "5"));
    let is_number = digits(whole) && digits(fraction) && (whole == "0" || !whole.starts_with('0')) && text.len() < 16;
    let is_date = text.len() == 10 && text.split('-').count() == 3 && text.parse::<jiff::civil::Date>().is_ok();
    (is_number && !fraction.ends_with('0')) || is_date || matches!(text, "true" | "false")
}
