//! The parts of a canvas that lead to notes. They are edited in place, so the rest of its JSON keeps every byte.

use std::sync::LazyLock;

use debrief_notes::markdown::splice;
use debrief_text::pattern::pattern;
use regex::Regex;

static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(file|text)"[ \t\r\n]*:[ \t\r\n]*("(?:[^"\\]|\\.)*")"#));

pub enum Card<'a> {
    /// A path from the vault's root.
    File(&'a str),
    Markdown(&'a str),
}

/// `edit` is given each card with its offset, and gives its new path or text.
pub fn edited(canvas: &str, mut edit: impl FnMut(Card, usize) -> Option<String>) -> String {
    let edits = FIELD.captures_iter(canvas).filter_map(|field| {
        let written = field.get(2)?;
        let value: String = serde_json::from_str(written.as_str()).ok()?;
        let card = if field.get(1)?.as_str() == "file" { Card::File(&value) } else { Card::Markdown(&value) };
        let new = edit(card, written.start()).filter(|new| *new != value)?;
        Some((written.range(), serde_json::to_string(&new).ok()?))
    });
    splice::replace_all(canvas, edits)
}
