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
    gap: Gap,
}

/// What stands between the text and the words pushed next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    /// The end of a line or a cue, which is a space only in scripts that have spaces.
    Seam,
    Space,
}

impl Words {
    pub fn at(time: Option<Time>) -> Self {
        Self { time, ..Self::default() }
    }

    /// `text` starts at byte `source` of the source.
    pub fn of(text: &str, source: usize) -> Self {
        let mut words = Self::default();
        words.push(text, source);
        words
    }

    /// Adds `text`, which starts at byte `source` of the source, straight after what is there.
    pub fn push(&mut self, text: &str, source: usize) {
        self.text.reserve(text.len());
        for (index, word) in text.split(is_space).enumerate() {
            if index > 0 {
                self.space();
            }
            if word.is_empty() {
                continue;
            }
            self.close_gap(word);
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
        self.gap = Gap::Space;
    }

    pub fn seam(&mut self) {
        self.gap = self.gap.max(Gap::Seam);
    }

    fn close_gap(&mut self, next: &str) {
        let is_spaced = match std::mem::take(&mut self.gap) {
            Gap::None => false,
            Gap::Seam => !self.text.ends_with(is_unspaced) && !next.starts_with(is_unspaced),
            Gap::Space => true,
        };
        if is_spaced && !self.text.is_empty() {
            self.text.push(' ');
        }
    }

    /// With no gap at all if `other` is the rest of the last word.
    pub fn append(&mut self, other: &Self, is_same_word: bool) {
        self.gap = if is_same_word { Gap::None } else { Gap::Seam };
        self.close_gap(&other.text);
        let shift = narrow(self.text.len());
        self.text.push_str(&other.text);
        self.anchors.extend(other.anchors.iter().map(|anchor| Anchor { at: anchor.at + shift, ..*anchor }));
    }

    /// At each of the `openers`, `construct` may give the length of what to take out, and a character for its place.
    pub fn rewrite(&mut self, openers: &[char], construct: impl Fn(&str) -> Option<(usize, Option<char>)>) {
        let (mut rewritten, mut done) = (Self::default(), 0);
        for (at, _) in self.text.match_indices(openers) {
            let Some((length, letter)) = Some(at).filter(|&at| at >= done).and_then(|at| construct(&self.text[at..]))
            else {
                continue;
            };
            rewritten.copy(self, done..at);
            if let Some((letter, anchor)) = letter.zip(anchor_at(&self.anchors, at)) {
                rewritten.time = anchor.time;
                rewritten.push_decoded(letter, anchor.source as usize);
            }
            done = at + length;
        }
        if done > 0 {
            rewritten.copy(self, done..self.text.len());
            *self = rewritten;
        }
    }

    fn copy(&mut self, other: &Self, Range { mut start, end }: Range<usize>) {
        while let Some(anchor) = anchor_at(&other.anchors, start).filter(|_| start < end) {
            let next = other.anchors.get(other.anchors.partition_point(|next| next.at <= anchor.at));
            let in_step = start..next.map_or(end, |next| end.min(next.at as usize));
            (self.time, start) = (anchor.time, in_step.end);
            self.push(other.text.get(in_step).unwrap_or_default(), anchor.source as usize);
        }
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

/// Thai, Lao, Burmese, Khmer, Chinese and Japanese, with their punctuation.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff9f}')
}

/// Sources are far below 4 GB, and small anchors halve the memory that a large one takes.
fn narrow(offset: usize) -> u32 {
    offset as u32
}
