//! The index: a cache of the vault's notes, of which only those that changed are read again.

use debrief_notes::markdown::link::Resolver;
use debrief_notes::vault::{Note, Vault};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::guesses::Vocabulary;
use super::names::Names;
use super::passages::{Passage, Purpose, passages};
use super::postings::Postings;
use super::saved::{Shelf, checksum};
use super::segment::{Builder, Segment, Stems};
use super::spoken::Spoken;
use super::survey::Survey;
use super::vectors::Vectors;

#[derive(Default)]
pub struct Index {
    /// The vault's, when it was last caught up with.
    pub(super) revision: Option<u64>,
    pub(super) survey: Survey,
    /// In the order of their slots.
    pub(super) notes: Vec<Indexed>,
    pub(super) names: Names,
    pub(super) records: Option<Resolver>,
    pub(super) spoken: Spoken,
    pub(super) vectors: Vectors,
    pub(super) shelf: Shelf,
    pub(super) stems: Stems,
    pub(super) vocabulary: Vocabulary,
}

pub(super) struct Indexed {
    pub path: String,
    revision: u64,
    pub purpose: Purpose,
    /// By its index in the survey.
    pub campaign: Option<usize>,
    /// The slot of its first passage.
    pub first: usize,
    pub read: ReadNote,
}

/// What is saved of a note.
#[derive(Serialize, Deserialize)]
pub(super) struct ReadNote {
    /// Of its text and its purpose.
    checksum: u32,
    pub passages: Vec<Passage>,
    pub segment: Segment,
}

impl Index {
    /// Gives the number of notes that it read.
    pub(super) fn catch_up(&mut self, vault: &Vault) -> usize {
        if self.revision.replace(vault.revision()) == Some(vault.revision()) {
            return 0;
        }
        self.survey = Survey::of(vault);
        let mut earlier: HashMap<_, _> = self.notes.drain(..).map(|indexed| (indexed.path.clone(), indexed)).collect();
        let (mut first, mut count) = (0, 0);
        for (path, (purpose, campaign)) in std::mem::take(&mut self.survey.notes) {
            let Some(note) = vault.note(&path) else { continue };
            let read = match earlier.remove(&path) {
                Some(indexed) if indexed.revision == note.revision && indexed.purpose == purpose => indexed.read,
                outdated => {
                    let checksum = checksum([format!("{purpose:?}").as_str(), &note.text]);
                    let saved = self.shelf.notes.remove(&path).or(outdated.map(|indexed| indexed.read));
                    let is_sound =
                        |it: &ReadNote| it.checksum == checksum && it.passages.len() == it.segment.lengths.len();
                    saved.filter(is_sound).unwrap_or_else(|| {
                        count += 1;
                        self.shelf.touch(&path);
                        read(note, &purpose, checksum, &self.stems)
                    })
                }
            };
            let next = first + read.passages.len();
            self.notes.push(Indexed { path, revision: note.revision, purpose, campaign, first, read });
            first = next;
        }
        let gone: Vec<_> = earlier.into_keys().chain(std::mem::take(&mut self.shelf.notes).into_keys()).collect();
        gone.iter().for_each(|path| self.shelf.touch(path));

        self.names = Names::new(std::mem::take(&mut self.survey.names));
        self.records = Some(Resolver::new(&self.survey.records));
        self.spoken.catch_up(std::mem::take(&mut self.survey.played), vault, &mut self.shelf);
        self.vocabulary = Vocabulary::default();
        self.vectors.unassign();
        count
    }

    /// Those of one campaign, or all.
    pub(super) fn postings(&self, campaign: Option<usize>) -> Postings<'_> {
        let wanted = self.notes.iter().filter(|note| campaign.is_none() || note.campaign == campaign);
        Postings::new(wanted.map(|note| (note.first, &note.read.segment)).collect())
    }

    pub(super) fn slots(&self) -> usize {
        self.notes.last().map_or(0, |last| last.first + last.read.passages.len())
    }

    pub(super) fn at(&self, slot: usize) -> Option<(&Indexed, &Passage)> {
        let note = self.notes.get(self.notes.partition_point(|note| note.first <= slot).checked_sub(1)?)?;
        Some((note, note.read.passages.get(slot - note.first)?))
    }
}

fn read(note: &Note, purpose: &Purpose, checksum: u32, stems: &Stems) -> ReadNote {
    let mut builder = Builder::default();
    let found = passages(note, purpose);
    found.iter().for_each(|(passage, body)| builder.add(passage.texts(body), stems));
    ReadNote { checksum, passages: found.into_iter().map(|(passage, _)| passage).collect(), segment: builder.finish() }
}
