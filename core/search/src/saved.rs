//! The index as files of the cache, so that the next run reads only what has changed.
//!
//! The terms of all notes and sessions are dealt out over a few files, of which a change rewrites one. The sentences of
//! a session have a file of their own, which is read only when an excerpt is wanted.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::index::{Index, ReadNote};
use super::spoken::ReadSession;

const FILES: u32 = 16;
/// Raise it when notes or transcripts come to be read, cut or stemmed otherwise.
const VERSION: &str = "1";

#[derive(Default)]
pub struct Shelf {
    is_asked_for: bool,
    /// What was restored, until the index has caught up with the vault.
    pub(super) notes: HashMap<String, ReadNote>,
    pub(super) sessions: HashMap<String, ReadSession>,
    changed: BTreeSet<u32>,
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct IndexFile {
    pub name: String,
    /// Empty for one that is missing.
    pub text: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct IndexFileNames(pub Vec<String>);

#[derive(Debug, Serialize, Tsify)]
pub struct UnsavedIndex {
    pub changed: Vec<IndexFile>,
    /// Any other file holds words that are gone, or off the record by now.
    pub kept: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Contents<Note, Session> {
    version: String,
    notes: BTreeMap<String, Note>,
    sessions: BTreeMap<String, Session>,
}

impl Shelf {
    /// Notes that what is saved under `key` is out of date.
    pub(super) fn touch(&mut self, key: &str) {
        self.changed.insert(file_of(key));
    }
}

impl Index {
    /// The files to [`Self::restore`] ahead of the first search; none after that.
    pub fn files_to_restore(&mut self) -> IndexFileNames {
        let is_first = !std::mem::replace(&mut self.shelf.is_asked_for, true);
        IndexFileNames((0..FILES).filter(|_| is_first).map(name).collect())
    }

    /// What a damaged file held, or one of another version, is read from the vault again.
    pub fn restore(&mut self, file: IndexFile) {
        let Some(number) = (0..FILES).find(|number| name(*number) == file.name) else {
            self.spoken.restore(file, &mut self.shelf);
            return;
        };
        match serde_json::from_str::<Contents<_, _>>(&file.text).ok().filter(|it| it.version == VERSION) {
            Some(Contents { notes, sessions, .. }) => {
                self.shelf.notes.extend(notes);
                self.shelf.sessions.extend(sessions);
                self.revision = None;
            }
            None => self.shelf.changed.extend((!file.text.is_empty()).then_some(number)),
        }
    }

    pub fn unsaved(&mut self) -> UnsavedIndex {
        let mut changed = self.spoken.unsaved();
        for number in std::mem::take(&mut self.shelf.changed) {
            let notes = self.notes.iter().filter(|note| file_of(&note.path) == number);
            let sessions = self.spoken.read().filter(|(key, _)| file_of(key) == number);
            let contents = Contents {
                version: VERSION.to_owned(),
                notes: notes.map(|note| (note.path.clone(), &note.read)).collect(),
                sessions: sessions.map(|(key, read)| (key.to_owned(), read)).collect(),
            };
            changed.push(IndexFile { name: name(number), text: serde_json::to_string(&contents).unwrap_or_default() });
        }
        let kept = (0..FILES).map(name).chain(self.spoken.read().map(|(key, _)| key.to_owned())).collect();
        UnsavedIndex { changed, kept }
    }
}

fn name(number: u32) -> String {
    format!("terms-{number}.json")
}

fn file_of(key: &str) -> u32 {
    checksum([key]) % FILES
}

/// Several times quicker than a fingerprint, which counts when every note is compared at each start.
pub fn checksum<'a>(texts: impl IntoIterator<Item = &'a str>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for text in texts {
        hasher.update(text.as_bytes());
        hasher.update(&[0]);
    }
    hasher.finalize()
}
