//! What every format's reader gives: the file's own pieces of speech.

use std::ops::Range;

use super::left_out::Omission;
use super::stamp::Stamp;
use super::words::Words;

/// A line, cue, message or record; after assembly, a turn.
#[derive(Debug, Clone, Default)]
pub struct Segment {
    pub speaker: Option<String>,
    pub words: Words,
    pub stamp: Option<Stamp>,
    /// It never continues the segment before it: a new voice is marked, or something between them was removed.
    pub stands_apart: bool,
    /// A heading above it names another session.
    pub opens_session: bool,
    pub is_whisper: bool,
    /// The spaces before a program's words, by which it tells a whole word from the rest of one.
    pub indent: Option<usize>,
    pub file: usize,
}

#[derive(Debug, Default)]
pub struct Reading {
    /// None is empty.
    pub segments: Vec<Segment>,
    /// The segments were cut by a clock, not by their speakers.
    pub is_cues: bool,
    /// The segments were typed and sent one by one, though they may have no date.
    pub is_messages: bool,
    pub left_out: Vec<Omission>,
    /// From a title or the properties above the speech.
    pub stated_date: Option<String>,
    pub warnings: Vec<String>,
}

impl Segment {
    pub fn text(&self) -> &str {
        &self.words.text
    }

    /// Only the part at the very start keeps the marks of a beginning.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self {
            speaker: self.speaker.clone(),
            stands_apart: self.stands_apart || range.start > 0,
            opens_session: self.opens_session && range.start == 0,
            words: self.words.slice(range),
            ..*self
        }
    }

    /// Goes on with the words and the time of `next`.
    pub fn extend(&mut self, next: &Self, is_same_word: bool) {
        self.words.append(&next.words, is_same_word);
        if let (Some(stamp), Some(last)) = (&mut self.stamp, next.stamp) {
            stamp.end = last.end.or(Some(last.time.millis));
        }
    }

    /// Seconds from its end, or else its start, to the start of `next`.
    pub fn pause_before(&self, next: &Self) -> Option<u32> {
        let (own, next) = (self.stamp?, next.stamp?);
        Some(next.time.millis.saturating_sub(own.end.unwrap_or(own.time.millis)) / 1000)
    }
}

impl Reading {
    pub fn date(&self) -> Option<String> {
        let logged = || self.segments.iter().find_map(|segment| segment.stamp?.day)?.iso();
        self.stated_date.clone().or_else(logged)
    }

    /// Messages with a date were typed and sent one by one.
    pub fn is_chat(&self) -> bool {
        let is_dated = |segment: &Segment| segment.stamp.is_some_and(|stamp| stamp.day.is_some());
        self.is_messages || (!self.is_cues && self.segments.iter().take(20).any(is_dated))
    }

    /// No person types the time at which each line ends.
    pub fn is_by_program(&self) -> bool {
        self.is_cues || self.segments.iter().any(|segment| segment.stamp.is_some_and(|stamp| stamp.end.is_some()))
    }
}
