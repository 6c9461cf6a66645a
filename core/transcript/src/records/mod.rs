//! Transcripts that are tables of data: JSON, JSON Lines, CSV, TSV and SubStation subtitles.

mod cell;
mod columns;
mod delimited;
mod json;
mod services;
mod speakers;
mod substation;

use debrief_text::problem::Result;

use self::cell::Cell;
use self::columns::Columns;
use super::markup::Markup;
use super::segment::{Reading, Segment};
use super::size::{MAX_SPEECH_BYTES, too_much_speech};
use super::source::{MAX_PIECES, Source};
use super::words::Words;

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
        None => substation::read(source).map_or_else(|| delimited::read(source), |reading| reading.map(Some)),
    }
}

/// A virtual tabletop stores its messages as HTML.
fn markup_of(source: &Source) -> Markup {
    let signs = ["</", "<\\/", "\\u003c/", "<br", "&amp;", "&quot;", "&nbsp;", "&lt;", "&#"];
    // One character is found many times quicker than several.
    let holds =
        |sign: &&str| sign.chars().take(1).all(|first| source.text.contains(first)) && source.text.contains(sign);
    Markup { html: signs.iter().any(holds), ..Markup::default() }
}

fn reading<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    columns: &Columns,
    markup: Markup,
    source: &Source,
) -> Result<Reading> {
    let (mut segments, mut speech) = (Vec::new(), 0);
    for (index, row) in rows.enumerate() {
        if index >= MAX_PIECES {
            return Err(source.too_many_pieces());
        }
        let stamp = columns.stamp(&row);
        let mut words = Words::at(stamp.map(|stamp| stamp.time));
        // A list of words may bring its own spaces, or give its punctuation apart.
        let has_spaces = columns.speech(&row).skip(1).any(|cell| cell.raw.starts_with(' '));
        for cell in columns.speech(&row) {
            if !has_spaces && !cell.raw.starts_with([',', '.', '?', '!']) {
                words.seam();
            }
            cell.push_to(&mut words, source.offset_of(cell.raw));
        }
        markup.strip(&mut words);
        speech += words.text.len();
        if speech > MAX_SPEECH_BYTES {
            return Err(too_much_speech(source.name));
        }
        if !words.text.is_empty() {
            let (speaker, is_whisper) = (columns.speaker(&row), columns::is_whisper(&row));
            let indent = columns.speech(&row).next().map(|cell| usize::from(cell.raw.starts_with(' ')));
            segments.push(Segment { speaker, words, stamp, is_whisper, indent, ..Segment::default() });
        }
    }
    match columns.is_by_channel {
        true => speakers::complete_channels(&mut segments),
        false => speakers::complete(&mut segments),
    }
    let is_cues = segments.iter().any(|segment| segment.stamp.is_some_and(|stamp| stamp.end.is_some()))
        || (segments.len() > 20 && segments.iter().all(|segment| !segment.text().contains(' ')));
    Ok(Reading { segments, is_cues, ..Reading::default() })
}
