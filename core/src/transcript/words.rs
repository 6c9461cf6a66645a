//! Text that remembers where in the source each of its words stands.

use std::ops::Range;

use super::stamp::Time;

/// From `at` on, the text runs in step with the source, until the next anchor.
#[derive(Debug, Clone, Copy)]
pub struct Anchor {
    pub at: u32,
    pub source: u32,
    pub time: Option<Time>,
}

#[derive(Debug, Clone, Default)]
pub struct Words {
    /// White space is collapsed, and there is none at the ends.
    pub text: String,
    pub anchors: Vec<Anchor>,
    /// When the words pushed next were spoken.
    pub time: Option<Time>,
    owes_space: bool,
}

impl Words {
    pub fn at(time: Option<Time>) -> Self {
        Self { time, ..Self::default() }
    }

    /// Adds `text`, which starts at byte `source` of the source, straight after what is there.
    pub fn push(&mut self, text: &str, source: usize) {
        self.text.reserve(text.len());
        for (index, word) in text.split(is_space).enumerate() {
            self.owes_space |= index > 0;
            if word.is_empty() {
                continue;
            }
            if std::mem::take(&mut self.owes_space) && !self.text.is_empty() {
                self.text.push(' ');
            }
            let source = narrow(source + (word.as_ptr().addr() - text.as_ptr().addr()));
            let at = narrow(self.text.len());
            if !self.anchors.last().is_some_and(|last| last.source + (at - last.at) == source && last.time == self.time)
            {
                self.anchors.push(Anchor { at, source, time: self.time });
            }
            self.text.push_str(word);
        }
    }

    /// Adds the character that an escape at byte `source` stands for.
    pub fn push_decoded(&mut self, letter: char, source: usize) {
        self.push(letter.encode_utf8(&mut [0; 4]), source);
    }

    /// Ends the current word.
    pub fn space(&mut self) {
        self.owes_space = true;
    }

    pub fn append(&mut self, other: &Self) {
        self.text.push(' ');
        let shift = narrow(self.text.len());
        self.text.push_str(&other.text);
        self.anchors.extend(other.anchors.iter().map(|anchor| Anchor { at: anchor.at + shift, ..*anchor }));
    }

    /// Without the spaces at its ends; empty for a range that is not in the text.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let part = self.text.get(range.clone()).unwrap_or_default();
        let (text, start) = (part.trim(), range.start + (part.len() - part.trim_start().len()));
        let (from, to) = (narrow(start), narrow(start + text.len()));
        let later = &self.anchors[self.anchors.partition_point(|anchor| anchor.at <= from)..];
        let anchors =
            anchor_at(&self.anchors, start).into_iter().chain(later.iter().copied().take_while(|a| a.at < to));
        let anchors = anchors.map(|anchor| Anchor { at: anchor.at - from, ..anchor }).collect();
        Self { text: text.to_owned(), anchors, ..Self::default() }
    }
}

/// The place in the source of one byte of the text.
pub fn anchor_at(anchors: &[Anchor], at: usize) -> Option<Anchor> {
    let at = narrow(at);
    let before = anchors[..anchors.partition_point(|anchor| anchor.at <= at)].last()?;
    Some(Anchor { at, source: before.source + (at - before.at), time: before.time })
}

/// Control characters and invisible marks count too, so that none reaches a note or a terminal.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}')
}

/// The character of an HTML or XML reference, given what stands between `&` and `;`.
pub fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" | "lrm" | "rlm" => Some(' '),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}

/// Sources are far below 4 GB, and small anchors halve the memory that a large one takes.
fn narrow(offset: usize) -> u32 {
    offset as u32
}
