//! A note that is known to be prose. Each paragraph, item and table row is a turn, and no label names a speaker.

use debrief_notes::markdown::passages::{Passage, Shape, passages};
use debrief_text::problem::Result;

use super::markup::Markup;
use super::segment::{Reading, Segment};
use super::source::Source;
use super::words::Words;

pub fn read(source: &Source) -> Result<Reading> {
    let markup = Markup { html: source.text.contains("</"), markdown: true, ..Markup::default() };
    let segment = |Passage { range, shape, .. }: Passage| {
        let text = source.text.get(range).filter(|_| !matches!(shape, Shape::Heading(_) | Shape::TableHead))?;
        let mut words = Words::default();
        for line in without_box(text).lines().map(|line| line.trim_matches(['>', '|', ' ', '\t'])) {
            words.seam();
            words.push(line, source.offset_of(line));
        }
        words.rewrite(&['*'], |_| Some((1, None)));
        markup.strip(&mut words);
        (!words.text.is_empty()).then(|| Segment { words, stands_apart: true, ..Segment::default() })
    };
    let segments = passages(&source.text).into_iter().filter_map(segment).collect();
    // As with messages, nothing is joined to what its writer ended.
    Ok(Reading { segments, is_messages: true, ..Reading::default() })
}

fn without_box(item: &str) -> &str {
    ["[ ] ", "[x] ", "[X] "].into_iter().find_map(|mark| item.strip_prefix(mark)).unwrap_or(item)
}
