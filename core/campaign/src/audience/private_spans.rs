//! Private text inside a transcript, such as a comment in a note that holds the session's log.

use std::ops::Range;

use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::private::Privacy;
use debrief_notes::markdown::syntax::covers;
use debrief_transcript::{SavedCopy, Transcript};

use super::{Span, words};

/// The private parts of one file, by line and by UTF-16 offset, which is how evidence counts.
#[derive(Default)]
struct Places {
    lines: Vec<u32>,
    offsets: Vec<Range<usize>>,
}

/// Only a note, or text that may have been one, has Markdown's private parts.
pub fn is_markdown(copy: &SavedCopy) -> bool {
    ["md", "txt"].contains(&copy.extension)
}

/// With the name of its file.
pub fn first_private_line<'a>(transcript: &'a Transcript, privacy: &Privacy) -> Option<(&'a str, usize)> {
    let mut notes = transcript.files.iter().zip(&transcript.copies).filter(|(_, copy)| is_markdown(copy));
    notes.find_map(|(name, copy)| Some((name.as_str(), privacy.first_private_line(&copy.text)?)))
}

pub fn private_spans(transcript: &Transcript, privacy: &Privacy) -> Vec<Span> {
    let files: Vec<_> = transcript.copies.iter().map(|copy| Places::of(copy, privacy)).collect();
    let mut spans: Vec<Span> = Vec::new();
    if files.iter().all(|places| places.lines.is_empty()) {
        return spans;
    }
    for (turn, spoken) in transcript.turns.iter().enumerate() {
        let Some(whole) = transcript.cite(turn, 0..spoken.text.len()) else { continue };
        let is_its_file = |name: &String| whole.file.as_ref().is_none_or(|file| file == name);
        let own = transcript.files.iter().zip(&files).filter(|(name, _)| is_its_file(name));
        let own: Vec<_> = own.map(|(_, places)| places).filter(|places| places.touch(whole.lines)).collect();
        if own.is_empty() {
            continue;
        }
        // A letter whose place in the source is not known may be private.
        let is_private = |letter: Range<usize>| {
            let offset = transcript.cite(turn, letter).and_then(|cited| cited.offset);
            offset.is_none_or(|offset| own.iter().any(|places| covers(&places.offsets, offset as usize)))
        };
        // Masking a credential moves the words after it.
        let is_shifted = spoken.text.contains(debrief_transcript::chat::MASK);
        let mut is_open = false;
        for word in words::ranges(&spoken.text) {
            for (at, letter) in spoken.text[word.clone()].char_indices() {
                let (start, end) = (word.start + at, word.start + at + letter.len_utf8());
                let was_open = std::mem::replace(&mut is_open, is_shifted || is_private(start..end));
                match spans.last_mut() {
                    Some(span) if is_open && was_open => span.end = end,
                    _ => spans.extend(is_open.then_some(Span { turn, start, end })),
                }
            }
        }
    }
    spans
}

impl Places {
    fn of(copy: &SavedCopy, privacy: &Privacy) -> Self {
        let ranges = if is_markdown(copy) { privacy.private_parts(&copy.text) } else { Vec::new() };
        if ranges.is_empty() {
            return Self::default();
        }
        let overlapping = (1..).zip(lines(&copy.text)).filter(|(_, line)| {
            let next = ranges.get(ranges.partition_point(|range| range.end <= line.start));
            next.is_some_and(|range| range.start < line.end())
        });
        let (mut byte, mut units) = (0, 0);
        let mut in_units = |to: usize| {
            units += copy.text.get(std::mem::replace(&mut byte, to)..to).unwrap_or_default().encode_utf16().count();
            units
        };
        let offsets = ranges.iter().map(|range| in_units(range.start)..in_units(range.end)).collect();
        Self { lines: overlapping.map(|(number, _)| number).collect(), offsets }
    }

    fn touch(&self, [first, last]: [u32; 2]) -> bool {
        self.lines.get(self.lines.partition_point(|line| *line < first)).is_some_and(|line| *line <= last)
    }
}
