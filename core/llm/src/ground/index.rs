//! An index of a transcript's words.

use std::ops::Range;

use debrief_text::keys::{Word, words};
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;
use hashbrown::HashMap;

/// A word of the transcript.
pub struct Spoken {
    pub id: usize,
    pub turn: usize,
    pub range: Range<usize>,
}

/// A phrase as word ids; none for a word that the transcript lacks.
pub type Spelling = [Option<usize>];

#[derive(Default)]
pub struct Index {
    pub spoken: Vec<Spoken>,
    ids: HashMap<String, usize>,
    /// By id: the word, and its positions in `spoken`.
    entries: Vec<(String, Vec<usize>)>,
}

impl Index {
    pub fn new(transcript: &Transcript) -> Self {
        let mut index = Self::default();
        for (turn, spoken) in transcript.turns.iter().enumerate() {
            for Word { key, range } in words(&spoken.text) {
                let id = *index.ids.entry(key).or_insert_with_key(|key| {
                    index.entries.push((key.clone(), Vec::new()));
                    index.entries.len() - 1
                });
                index.entries[id].1.push(index.spoken.len());
                index.spoken.push(Spoken { id, turn, range });
            }
        }
        index
    }

    pub fn len(&self) -> usize {
        self.spoken.len()
    }

    pub fn has(&self, key: &str) -> bool {
        self.ids.contains_key(key)
    }

    pub fn spell(&self, phrase: &str) -> Vec<Option<usize>> {
        words(phrase).map(|word| self.ids.get(&word.key).copied()).collect()
    }

    pub fn positions(&self, id: Option<usize>) -> &[usize] {
        id.map_or(&[], |id| &self.entries[id].1)
    }

    /// The positions at which the whole phrase starts.
    pub fn occurrences(&self, phrase: &Spelling) -> impl Iterator<Item = usize> {
        let rarest = phrase.iter().enumerate().min_by_key(|(_, id)| self.positions(**id).len());
        let (offset, positions) = rarest.map_or((0, [].as_slice()), |(offset, id)| (offset, self.positions(*id)));
        positions.iter().filter_map(move |at| at.checked_sub(offset)).filter(move |&start| {
            let there = self.spoken.get(start..start + phrase.len());
            there.is_some_and(|there| there.iter().zip(phrase).all(|(word, id)| Some(word.id) == *id))
        })
    }

    /// The positions of a quote and of `reach` words on either side.
    pub fn around(&self, evidence: &Evidence, reach: usize) -> Range<usize> {
        let at = |byte| self.spoken.partition_point(|word| (word.turn, word.range.start) < (evidence.turn, byte));
        at(evidence.start).saturating_sub(reach)..(at(evidence.start + evidence.quote.len()) + reach).min(self.len())
    }

    pub fn keys(&self, positions: Range<usize>) -> impl Iterator<Item = &str> {
        self.spoken.get(positions).unwrap_or_default().iter().map(|word| self.entries[word.id].0.as_str())
    }
}
