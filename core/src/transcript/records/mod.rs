//! Transcripts that are tables of data: JSON, JSON Lines, CSV and TSV.

mod cell;
mod columns;
mod delimited;
mod json;

use self::cell::Cell;
use self::columns::Columns;
use super::labels;
use super::segment::{Reading, Segment};
use super::size::{MAX_SPEECH_BYTES, too_much_speech};
use super::source::{MAX_PIECES, Source};
use super::words::Words;
use crate::problem::Result;

/// Rows to choose the columns by.
const SAMPLE: usize = 200;

/// Cells by the name of their column. A name comes several times where a record holds a list.
type Row<'a> = Vec<(String, Cell<'a>)>;

pub fn is_json(text: &str) -> bool {
    json::document(text).is_some()
}

/// None when the text is no table.
pub fn read(source: &Source) -> Result<Option<Reading>> {
    match json::document(&source.text) {
        Some(document) => json::read(document, source).map(Some),
        None => delimited::read(source),
    }
}

fn reading<'a>(rows: impl Iterator<Item = Row<'a>>, columns: &Columns, source: &Source) -> Result<Reading> {
    let (mut segments, mut speech) = (Vec::new(), 0);
    for (index, row) in rows.enumerate() {
        if index >= MAX_PIECES {
            return Err(source.too_many_pieces());
        }
        let stamp = columns.stamp(&row);
        let mut words = Words::at(stamp.map(|stamp| stamp.time));
        for cell in columns.speech(&row) {
            // A list of words may give its punctuation apart.
            if !cell.raw.starts_with([',', '.', '?', '!']) {
                words.space();
            }
            cell.push_to(&mut words, source.offset_of(cell.raw));
        }
        speech += words.text.len();
        if speech > MAX_SPEECH_BYTES {
            return Err(too_much_speech(source.name));
        }
        if !words.text.is_empty() {
            let (speaker, is_whisper) = (columns.speaker(&row), columns::is_whisper(&row));
            segments.push(Segment { speaker, words, stamp, is_whisper, ..Segment::default() });
        }
    }
    if segments.iter().all(|segment| segment.speaker.is_none()) {
        take_labels_from_text(&mut segments);
    }
    fill_missing_speakers(&mut segments);
    let is_cues = segments.iter().any(|segment| segment.stamp.is_some_and(|stamp| stamp.end.is_some()))
        || (segments.len() > 20 && segments.iter().all(|segment| !segment.text().contains(' ')));
    Ok(Reading { segments, is_cues, ..Reading::default() })
}

fn take_labels_from_text(segments: &mut Vec<Segment>) {
    let labelled = |segment: &Segment| {
        let (raw, _) = segment.text().split_once(": ")?;
        Some((labels::clean(raw).filter(|label| labels::is_name_like(label))?.to_owned(), raw.len() + 2))
    };
    if segments.len() < 2 || segments.iter().filter_map(labelled).count() * 2 <= segments.len() {
        return;
    }
    for segment in segments.iter_mut() {
        if let Some((label, start)) = labelled(segment) {
            (segment.speaker, segment.words) = (Some(label), segment.words.slice(start..segment.text().len()));
        }
    }
    segments.retain(|segment| !segment.text().is_empty());
}

/// Speaker detection skips the odd short segment, which is then most likely more of the one before.
fn fill_missing_speakers(segments: &mut [Segment]) {
    if segments.iter().filter(|segment| segment.speaker.is_none()).count() * 4 > segments.len() {
        return;
    }
    for index in 1..segments.len() {
        if segments[index].speaker.is_none() {
            segments[index].speaker = segments[index - 1].speaker.clone();
        }
    }
}
