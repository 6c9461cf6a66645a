//! BM25 over passages that come and go.

use debrief_text::is_typo;
use debrief_text::sorting::Order;
use debrief_text::terms::{each_word, stem};
use hashbrown::HashMap;

const SATURATION: f32 = 1.2;
/// Below the usual 0.75, at which a stub of three words outranks every passage that says something.
const LENGTH_WEIGHT: f32 = 0.3;
const MOST_GUESSES: usize = 12;

#[derive(Default)]
pub struct Postings {
    /// Spares stemming a word twice.
    words: HashMap<String, usize>,
    terms: HashMap<String, usize>,
    /// By term: the slots of the passages that hold it, and how often.
    lists: Vec<Vec<(u32, f32)>>,
    /// By slot.
    lengths: Vec<f32>,
    total_length: f64,
    passages: usize,
}

impl Postings {
    /// Each word of a text counts for that text's weight.
    pub fn add<'a>(&mut self, slot: usize, texts: impl Iterator<Item = (&'a str, f32)>) {
        let mut length = 0.0;
        for (text, weight) in texts {
            each_word(text, |word| {
                length += weight;
                let term = self.term_of(word);
                match self.lists[term].last_mut() {
                    Some((last, count)) if *last as usize == slot => *count += weight,
                    _ => self.lists[term].push((slot as u32, weight)),
                }
            });
        }
        self.lengths.resize(self.lengths.len().max(slot + 1), 0.0);
        self.lengths[slot] = length;
        self.total_length += f64::from(length);
        self.passages += 1;
    }

    /// All at once, so that each term's list is gone through once.
    pub fn remove(&mut self, slots: impl Iterator<Item = usize>) {
        let (mut is_gone, before) = (vec![false; self.lengths.len()], self.passages);
        for slot in slots {
            is_gone[slot] = true;
            self.total_length -= f64::from(self.lengths[slot]);
            self.passages -= 1;
        }
        if self.passages < before {
            self.lists.iter_mut().for_each(|list| list.retain(|(slot, _)| !is_gone[*slot as usize]));
        }
    }

    fn term_of(&mut self, word: &str) -> usize {
        if let Some(&term) = self.words.get(word) {
            return term;
        }
        let term = *self.terms.entry(stem(word)).or_insert(self.lists.len());
        self.lists.resize_with(self.lists.len().max(term + 1), Vec::new);
        self.words.insert(word.to_owned(), term);
        term
    }

    pub fn id(&self, term: &str) -> Option<usize> {
        self.terms.get(term).copied()
    }

    /// The ids of the terms in a text that was added, each once.
    pub fn terms_in(&self, text: &str) -> Vec<usize> {
        let mut ids = Vec::new();
        each_word(text, |word| ids.extend(self.words.get(word).copied().filter(|id| !ids.contains(id))));
        ids
    }

    /// The inverse document frequency.
    pub fn rarity(&self, id: usize) -> f32 {
        self.rarity_among(self.lists.get(id).map_or(0, Vec::len))
    }

    pub fn rarity_of(&self, term: &str) -> f32 {
        self.rarity_among(self.list(term).len())
    }

    fn rarity_among(&self, holders: usize) -> f32 {
        let holders = holders as f32;
        ((self.passages as f32 - holders + 0.5) / (holders + 0.5)).ln_1p()
    }

    /// The slots of the passages that hold `term`, and how often.
    pub fn list(&self, term: &str) -> &[(u32, f32)] {
        self.id(term).map_or(&[], |id| &self.lists[id])
    }

    pub fn has(&self, term: &str) -> bool {
        !self.list(term).is_empty()
    }

    /// The slots of the passages that hold `term`, each with what it adds to their score.
    pub fn scores(&self, term: &str) -> impl Iterator<Item = (usize, f32)> {
        let (list, rarity) = (self.list(term), self.rarity_of(term));
        let usual_length = (self.total_length as f32 / self.passages as f32).max(1.0);
        list.iter().map(move |&(slot, count)| {
            let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.lengths[slot as usize] / usual_length;
            (slot as usize, rarity * count * (SATURATION + 1.0) / (count + SATURATION * length))
        })
    }

    /// For a term that no passage holds: those that it may be the start of, or a misspelling of. The commonest first.
    pub fn guesses(&self, term: &str, may_be_unfinished: bool) -> Vec<String> {
        let is_misspelt = |other: &str| {
            term.get(..1) == other.get(..1) && !term.contains(|c: char| c.is_ascii_digit()) && is_typo(term, other)
        };
        let fits =
            |other: &&String| (may_be_unfinished && term.len() > 1 && other.starts_with(term)) || is_misspelt(other);
        let mut found: Vec<_> = self.terms.keys().filter(fits).filter(|other| self.has(other)).collect();
        found.order_by_key(|other| (std::cmp::Reverse(self.list(other).len()), *other));
        found.into_iter().take(MOST_GUESSES).cloned().collect()
    }
}
