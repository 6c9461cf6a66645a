//! From a range of a turn's text back to its lines, offset and time in the source.

use std::ops::Range;
use std::sync::Arc;

use super::Turn;
use super::left_out::{LeftOut, Omission};
use super::links::Cuts;
use super::segment::Segment;
use super::source::Source;
use super::words::{Anchor, anchor_at};

/// Bytes between checkpoints, and so the most that one look-up counts through.
const STRIDE: usize = 256;

#[derive(Debug, Default)]
pub struct Origins {
    files: Vec<Positions>,
    /// For each file that was read without its links.
    cuts: Vec<Cuts>,
    /// For each turn, its file and its part of `anchors`.
    turns: Vec<(usize, Range<usize>)>,
    anchors: Vec<Anchor>,
}

pub struct Place {
    pub file: usize,
    pub lines: [u32; 2],
    pub offset: u32,
    pub time: Option<String>,
}

impl Origins {
    pub(super) fn separate(segments: Vec<Segment>, sources: &[Source], cuts: Vec<Cuts>) -> (Vec<Turn>, Self) {
        let mut origins =
            Self { files: sources.iter().map(|source| Positions::of(&source.text)).collect(), cuts, ..Self::default() };
        let mut turns = Vec::with_capacity(segments.len());
        for Segment { speaker, words, file, is_whisper, .. } in segments {
            let first = origins.anchors.len();
            origins.anchors.extend(words.anchors);
            origins.turns.push((file, first..origins.anchors.len()));
            let place = origins.locate(turns.len(), 0..words.text.len());
            let (lines, time) = place.map_or(([1, 1], None), |place| (place.lines, place.time));
            turns.push(Turn { speaker, text: words.text, lines, time, whispered: is_whisper });
        }
        (turns, origins)
    }

    pub(super) fn locate(&self, turn: usize, range: Range<usize>) -> Option<Place> {
        let (file, anchors) = self.turns.get(turn)?;
        self.place(*file, self.anchors.get(anchors.clone())?, range)
    }

    pub(super) fn left_out(&self, Omission { reason, words }: Omission, file: usize, name: &str) -> Option<LeftOut> {
        let lines = self.place(file, &words.anchors, 0..words.text.len())?.lines;
        Some(LeftOut { reason, file: name.to_owned(), lines, text: words.text })
    }

    fn place(&self, file: usize, anchors: &[Anchor], range: Range<usize>) -> Option<Place> {
        let positions = self.files.get(file)?;
        let first = anchor_at(anchors, range.start)?;
        let last = anchor_at(anchors, range.end.saturating_sub(1).max(range.start))?;
        let position = |byte: usize| positions.at(self.cuts.get(file).map_or(byte, |cuts| cuts.restore(byte)));
        let (start, end) = (position(first.source as usize), position(last.source as usize));
        Some(Place {
            file,
            lines: [start.line.min(end.line), start.line.max(end.line)],
            offset: start.offset,
            time: first.time.map(|time| time.to_string()),
        })
    }
}

#[derive(Debug)]
struct Positions {
    text: Arc<str>,
    checkpoints: Vec<Position>,
}

#[derive(Debug, Clone, Copy)]
struct Position {
    line: u32,
    /// In UTF-16 code units, as JavaScript counts.
    offset: u32,
}

impl Positions {
    fn of(text: &Arc<str>) -> Self {
        let mut position = Position { line: 1, offset: 0 };
        let mut checkpoints = vec![position];
        for chunk in text.as_bytes().chunks(STRIDE) {
            position = position.after(chunk);
            checkpoints.push(position);
        }
        Self { text: Arc::clone(text), checkpoints }
    }

    fn at(&self, byte: usize) -> Position {
        let byte = byte.min(self.text.len());
        self.checkpoints[byte / STRIDE].after(&self.text.as_bytes()[byte - byte % STRIDE..byte])
    }
}

impl Position {
    fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            self.line += u32::from(byte == b'\n');
            let starts_character = byte & 0xC0 != 0x80;
            self.offset += u32::from(starts_character) + u32::from(byte >= 0xF0);
        }
        self
    }
}
