//! The vault's marks, sorted so that a cache of many transcripts can tell which of them a new mark may concern.

use std::collections::BTreeSet;

use debrief_notes::vault::Vault;
use hashbrown::HashMap;

use super::Source;
use super::mark::{Mark, marks_in};
use crate::legacy;

/// Enough to meet the signature of a mark that was made on one session of a file of fifty.
const SAMPLE_SHINGLES: usize = 200;

#[derive(Default)]
pub struct Standing {
    by_shingle: HashMap<u64, Vec<String>>,
    /// By the paths that their notes give as the source.
    by_path: HashMap<String, Vec<String>>,
    /// Version 1's, which say too little of their transcript.
    numbered: Vec<String>,
}

impl Source {
    pub fn sample(&self) -> Vec<u64> {
        self.words().sample(SAMPLE_SHINGLES)
    }
}

impl Standing {
    pub fn of(vault: &Vault) -> Self {
        let mut standing = Self::default();
        vault.preferences.kept.marks.iter().for_each(|mark| standing.add(mark, &[]));
        for note in vault.notes_under("") {
            for mark in marks_in(&note.text) {
                standing.add(mark, &note.properties().map(|properties| properties.list("source")).unwrap_or_default());
            }
            standing.numbered.extend(legacy::off_record::listed(note).map(str::to_owned));
        }
        standing
    }

    pub fn is_empty(&self) -> bool {
        self.by_shingle.is_empty() && self.by_path.is_empty() && self.numbered.is_empty()
    }

    /// Those that may be of the transcript with this [`Source::sample`] and these paths.
    pub fn bearing_on(&self, sample: &[u64], paths: &[String]) -> BTreeSet<&str> {
        let by_words = sample.iter().filter_map(|shingle| self.by_shingle.get(shingle));
        let by_name = paths.iter().filter_map(|path| self.by_path.get(path));
        by_words.chain(by_name).flatten().chain(&self.numbered).map(String::as_str).collect()
    }

    fn add(&mut self, mark: &str, sources: &[String]) {
        for shingle in Mark::parse(mark).map(|mark| mark.signature).unwrap_or_default() {
            self.by_shingle.entry(shingle).or_default().push(mark.to_owned());
        }
        for source in sources {
            self.by_path.entry_ref(source.trim_matches(['[', ']'])).or_default().push(mark.to_owned());
        }
    }
}
