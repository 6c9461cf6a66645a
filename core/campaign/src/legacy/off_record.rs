//! Version 1 named what was off the record by turn: in a recap's `off_record` property (`turns 5-7, 12`, from 1), and in
//! a recall note's closing comment and a review's draft (`4,5,6,11`, from 0).

use std::ops::Range;

use debrief_notes::vault::Note;
use debrief_text::problem::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::audience::Source;
use crate::review::JobId;

const PROPERTY: &str = "off_record";
const RECALL_COMMENT: &str = "<!-- recall 1 ";
/// No transcript has a place for this mark, so the GM is asked to look.
const LOST: &str = "lost-turns";

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NumberedTurns {
    pub job: JobId,
    /// How many turns the transcript had.
    pub turns: usize,
    pub off_record: Vec<usize>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ConvertedMarks(Vec<String>);

/// The marks of a draft.
pub fn convert_turns(source: Option<&Source>, draft: NumberedTurns) -> Result<ConvertedMarks> {
    let marks = |source: &Source| converted(runs(&draft.off_record), source, draft.turns == source.turn_count());
    Ok(ConvertedMarks(source.map(marks).unwrap_or_default()))
}

/// A recap's turns, as it lists them.
pub fn listed(note: &Note) -> Option<&str> {
    note.text.contains(PROPERTY).then(|| note.property(PROPERTY)).flatten()
}

/// The marks of a recap or a recall note, if it is of this source.
pub fn marks(note: &Note, source: &Source) -> Vec<String> {
    let comment = note.text.rsplit_once(RECALL_COMMENT).map_or("", |(_, comment)| comment);
    let entry = |key| comment.split_whitespace().find_map(|word| word.strip_prefix(key));
    let numbers: Vec<_> = entry("off=").unwrap_or_default().split(',').filter_map(|turn| turn.parse().ok()).collect();
    let range = |span: &str| {
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        Some(first.parse::<usize>().ok()?.saturating_sub(1)..last.parse().ok()?)
    };
    let turns: Vec<_> =
        listed(note).unwrap_or_default().split([',', ' ']).filter_map(range).chain(runs(&numbers)).collect();
    if turns.is_empty() {
        return Vec::new();
    }
    // The hash may end in the number of a session within the file.
    let is_unchanged = note.property("source_hash").is_some_and(|hash| hash.starts_with(source.hash()));
    if !is_unchanged && !source.is_named_by(note) {
        return Vec::new();
    }
    let is_cut_alike = entry("turns=").is_none_or(|count| count.parse() == Ok(source.turn_count()));
    converted(turns, source, is_unchanged && is_cut_alike)
}

fn converted(turns: Vec<Range<usize>>, source: &Source, numbers_hold: bool) -> Vec<String> {
    let mark = |turns: Range<usize>| {
        let lost = format!("{LOST}-{}-{}", turns.start, turns.end);
        source.mark_turns(turns).filter(|_| numbers_hold).unwrap_or(lost)
    };
    turns.into_iter().map(mark).collect()
}

fn runs(turns: &[usize]) -> Vec<Range<usize>> {
    let runs = turns.chunk_by(|one, next| one.checked_add(1) == Some(*next));
    runs.filter_map(|run| Some(*run.first()?..run.last()?.saturating_add(1))).collect()
}
