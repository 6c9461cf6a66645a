//! What may leave the GM of a result. It is read again from the public text, never taken from the index.

use std::ops::Range;

use debrief_campaign::audience::{Public, Steering};
use debrief_notes::vault::{Note, Vault};
use debrief_transcript::{SourceFile, Transcript, Turn};

use super::hit::{Hit, Origin};
use super::index::Index;
use super::passages::{Body, Passage, Purpose, outline_of};
use super::spoken::recording::{self, Utterance};

/// From one line and column to another, which mostly hold in a note's public text.
pub type Place = Range<u64>;

pub struct PublicPassage {
    pub label: String,
    /// A note's lines, or what was said. Only the latter have a line in their source.
    pub turns: Vec<Turn>,
}

struct Wanted<'a> {
    purpose: &'a Purpose,
    place: Place,
    /// Spares cutting a note again that has no private text.
    unchanged: Option<&'a Passage>,
}

impl Steering for Wanted<'_> {}

/// Only their places are used, and who spoke.
struct Sentences<'a>(&'a [Utterance]);

impl Steering for Sentences<'_> {}

impl Index {
    /// For a result of the last search. An excerpt needs its transcript among `files`.
    pub fn public_part(&self, hit: &Hit, vault: &Vault, files: &[SourceFile]) -> Option<Public<PublicPassage>> {
        let passage = match &hit.origin {
            Origin::Note(slot) => {
                let (indexed, passage) = self.at(*slot)?;
                let note = vault.note(&indexed.path).filter(|note| !self.has_marks(note, vault))?;
                public_passage(note, &indexed.purpose, passage, vault)?.map(|(passage, body)| PublicPassage {
                    label: passage.label,
                    turns: body
                        .texts()
                        .map(|line| Turn { text: debrief_transcript::chat::mask(line).to_string(), ..Turn::default() })
                        .collect(),
                })
            }
            Origin::Speech(_) if hit.is_private => return None,
            Origin::Speech(sentences) => {
                let own = |path| files.iter().find(|file| file.path.as_ref() == Some(path)).cloned();
                let source = recording::source(&hit.sources.iter().map(own).collect::<Option<Vec<_>>>()?)?;
                source.cleared(vault, &Default::default()).public(false).ok()?.with(Sentences(sentences)).map(spoken)
            }
        };
        Some(passage).filter(|passage| !passage.turns.is_empty())
    }

    /// A note may be the log of a session, with passages off the record, although no recap names it.
    fn has_marks(&self, note: &Note, vault: &Vault) -> bool {
        let file =
            || SourceFile { name: note.path.clone(), path: Some(note.path.clone()), bytes: note.text.clone().into() };
        let source = self.spoken.has_marks().then(|| recording::source(&[file()])).flatten();
        source.is_some_and(|source| !source.cleared(vault, &Default::default()).off_record.marks.is_empty())
    }
}

/// What is in the passage's place once the private text has gone; none if nothing is.
pub fn public_passage(note: &Note, purpose: &Purpose, own: &Passage, vault: &Vault) -> Option<Public<(Passage, Body)>> {
    let public = Public::of_note(note, vault, false)?;
    let (place, unchanged) = (placer(&note.text)(&own.range), (public.text == note.text).then_some(own));
    public.with(Wanted { purpose, place, unchanged }).map(passage_at).each().next()
}

fn passage_at((note, Wanted { purpose, place, unchanged }): (Note, Wanted)) -> Option<(Passage, Body)> {
    if let Some(passage) = unchanged {
        return Some((passage.clone(), passage.body(&note.text)));
    }
    let mut place_of = placer(&note.text);
    let there = outline_of(&note, purpose).into_iter().filter(|it| overlap(&place_of(&it.range), &place) > 0);
    let joined = there.reduce(|first, next| Passage { range: first.range.start..next.range.end, ..first })?;
    let body = joined.body(&note.text);
    (!body.lines.is_empty()).then_some((joined, body))
}

fn spoken((transcript, Sentences(sentences)): (Transcript, Sentences)) -> PublicPassage {
    let words = |said: &Utterance| {
        let text = &transcript.turns.get(said.turn)?.text;
        text.get(said.start..(said.start + said.text.len()).min(text.len())).map(str::trim)
    };
    let turns = sentences.chunk_by(|one, next| one.turn == next.turn).filter_map(|run| {
        let (first, words) = (run.first()?, run.iter().filter_map(words).filter(|words| !words.is_empty()));
        let (text, lines) = (words.collect::<Vec<_>>().join(" "), [first.line as u32; 2]);
        (!text.is_empty()).then(|| Turn { speaker: first.speaker.clone(), text, lines, ..Turn::default() })
    });
    PublicPassage { label: "Said at the table".to_owned(), turns: turns.collect() }
}

pub fn overlap(one: &Place, other: &Place) -> u64 {
    one.end.min(other.end).saturating_sub(one.start.max(other.start))
}

/// The places of ranges that are given in ascending order.
pub fn placer(text: &str) -> impl FnMut(&Range<usize>) -> Place {
    let mut line_of = line_counter(text);
    move |range| {
        let mut point = |offset: usize| {
            let line_start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
            ((line_of(offset) as u64) << 32) + (offset - line_start) as u64
        };
        point(range.start)..point(range.end)
    }
}

/// The lines of offsets that are given in ascending order, from 1.
pub fn line_counter(text: &str) -> impl FnMut(usize) -> usize {
    let (mut line, mut counted) = (1, 0);
    move |offset| {
        line += text.get(counted..offset).unwrap_or_default().matches('\n').count();
        counted = offset;
        line
    }
}
