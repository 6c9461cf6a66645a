//! The engine's calls for showing a job's transcript to the GM, and for marking it.

use std::borrow::Cow;

use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::chat::{MASK, mask};
use debrief_transcript::{LeftOut, Turn};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Cleared, OffRecord, Source, Span};
use crate::review::{Decisions, JobId};

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct JobSource {
    /// With what is private and what is off the record: only for the GM's own screen.
    pub turns: Vec<Turn>,
    pub left_out: Vec<LeftOut>,
    pub hash: String,
    /// Of its files that are in the vault.
    pub paths: Vec<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct MarkPassage {
    pub job: JobId,
    pub decisions: Decisions,
    /// It runs from the start of the first to the end of the last, and takes in whole words.
    pub passage: [Span; 2],
    /// False puts it back on the record.
    pub off: bool,
}

/// To take the place of those in the decisions.
#[derive(Debug, Serialize, Tsify)]
pub struct Marks {
    pub marks: Vec<String>,
    pub lifted: Vec<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct KeepPaste {
    pub job: JobId,
    pub decisions: Decisions,
    pub text: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct KeptPaste(String);

pub fn job_source(source: Option<&Source>) -> JobSource {
    source.map_or_else(JobSource::default, |source| JobSource {
        turns: source.whole.turns.clone(),
        left_out: source.whole.left_out.to_vec(),
        hash: source.whole.hash.clone(),
        paths: source.paths().iter().flatten().cloned().collect(),
    })
}

pub fn mark_passage(vault: &Vault, source: Option<&Source>, request: MarkPassage) -> Result<Marks> {
    let MarkPassage { decisions, passage: [first, last], off, .. } = request;
    let source = source.ok_or_else(|| Problem::bad_input("This command reads no transcript."))?;
    let place = |turn: usize, units| (turn, source.whole.turns.get(turn).map_or(0, |it| in_bytes(&it.text, units)));
    let picked = source.words().between(place(first.turn, first.start), place(last.turn, last.end));
    let standing = source.cleared(vault, &decisions);
    let Decisions { mut marks, mut lifted, .. } = decisions;
    if picked.is_empty() {
        return Ok(Marks { marks, lifted });
    }

    let mut covered = picked.clone();
    for mark in &standing.off_record.marks {
        let touches = |words: &std::ops::Range<usize>| words.start <= picked.end && picked.start <= words.end;
        let Some(words) = source.place(mark).filter(touches) else { continue };
        covered = covered.start.min(words.start)..covered.end.max(words.end);
        marks.retain(|other| other != mark);
        lifted.push(mark.clone());
    }
    let parts = if off { [covered, 0..0] } else { [covered.start..picked.start, picked.end..covered.end] };
    marks.extend(parts.into_iter().filter_map(|words| source.mark(words)));
    Ok(Marks { marks, lifted })
}

/// Pasted text as a draft may hold it: without what is off the record, and without a chat's credentials.
pub fn keep_paste(
    vault: &Vault,
    source: Option<&Source>,
    KeepPaste { decisions, text, .. }: KeepPaste,
) -> Result<KeptPaste> {
    let Some(source) = source else { return Ok(KeptPaste(text)) };
    let cleared = source.cleared(vault, &decisions);
    if !cleared.off_record.spans.is_empty() {
        return Ok(KeptPaste(cleared.to_kept_text()));
    }
    // A game's passwords are part of its story.
    if source.whole.chat.is_none() && !source.whole.turns.iter().any(|turn| turn.text.contains(MASK)) {
        return Ok(KeptPaste(text));
    }
    // In JSON, the `n` of an escaped line end would pass for the first letter of the key after it.
    let masked = mask(&text);
    Ok(KeptPaste(masked.split("\\n").map(mask).collect::<Vec<Cow<str>>>().join("\\n")))
}

impl Source {
    /// For the shell, which counts in UTF-16.
    pub fn shown(&self, cleared: &Cleared) -> OffRecord {
        let in_units = |&Span { turn, start, end }: &Span| {
            let units = |byte: usize| Some(self.whole.turns.get(turn)?.text.get(..byte)?.encode_utf16().count());
            Some(Span { turn, start: units(start)?, end: units(end)? })
        };
        OffRecord {
            spans: cleared.off_record.spans.iter().filter_map(in_units).collect(),
            ..cleared.off_record.clone()
        }
    }
}

fn in_bytes(text: &str, mut units: usize) -> usize {
    let beyond = text.char_indices().find(|(_, letter)| {
        let is_reached = units == 0;
        units = units.saturating_sub(letter.len_utf16());
        is_reached
    });
    beyond.map_or(text.len(), |(at, _)| at)
}
