//! The YAML properties at the top of a note.

mod convert;
mod scalar;
mod tree;
mod value;
mod write;

use std::ops::Range;

pub use convert::convert;
pub use scalar::scalar;
pub use value::{Properties, Value};
pub use write::{render, set};

use super::lines::{Line, bom_length, lines_in};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct YamlError {
    /// Of the note, from 1.
    pub line: usize,
    pub cause: String,
}

impl YamlError {
    fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let ended = lines_in(text, 0..text.len()).take_while(|line| line.end() < offset).count();
        Self { line: ended + 1, cause: cause.into() }
    }
}

/// Reads on from a file's name and a colon.
impl std::fmt::Display for YamlError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "invalid YAML in the properties at line {} ({})", self.line, self.cause)
    }
}

impl std::error::Error for YamlError {}

/// A note without frontmatter has no properties, which is no error.
pub fn parse(text: &str) -> Result<Properties, YamlError> {
    value::properties(text, &tree::read(text)?.entries)
}

/// The offset after the frontmatter, valid or not; without any, after the byte order mark.
pub fn body_start(text: &str) -> usize {
    match fences(text) {
        Fences::Closed { body, .. } => body,
        _ => bom_length(text),
    }
}

enum Fences {
    None,
    Unclosed,
    Closed { open: usize, yaml: Range<usize>, body: usize },
}

/// Obsidian wants the fence on the first line. Properties below blank lines are still read, as their writer meant.
fn fences(text: &str) -> Fences {
    let is_fence =
        |line: &Line| matches!(line.text.as_bytes(), [b'-', b'-', b'-', ..]) && line.text.trim_end() == "---";
    let start = bom_length(text);
    if !text[start..].trim_start().starts_with("---") {
        return Fences::None;
    }
    let Some(open) = lines_in(text, start..text.len()).find(|line| !line.is_blank()).filter(is_fence) else {
        return Fences::None;
    };
    let below = || lines_in(text, open.next..text.len());
    let has_key = below().find(|line| !line.is_blank()).is_some_and(|line| starts_with_key(line.text));
    match below().find(is_fence) {
        Some(close) if open.start == start || has_key => {
            Fences::Closed { open: open.start, yaml: open.next..close.start, body: close.next }
        }
        None if has_key => Fences::Unclosed,
        _ => Fences::None,
    }
}

fn starts_with_key(line: &str) -> bool {
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    line.split_once(':').is_some_and(|(key, value)| is_key(key) && (value.is_empty() || value.starts_with(' ')))
}
