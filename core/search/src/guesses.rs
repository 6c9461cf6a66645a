//! Other spellings of a word: what it may be the start of, a slip for, or a name that was heard otherwise.

use std::cell::RefCell;
use std::rc::Rc;

use debrief_text::lexicon;
use debrief_text::{Order, Sound, is_typo};
use hashbrown::{HashMap, HashSet};

use super::index::Index;

const MOST_GUESSES: usize = 12;
const SHORTEST_NAME: usize = 5;
/// Out of 100.
const SOUNDS_ALIKE: u32 = 88;
/// The letters with which one sound may open a word.
const INITIALS: [&str; 6] = ["ckq", "csz", "fp", "gj", "aeiy", "aou"];

/// The index's terms by their first letter, each letter's gathered when it is first needed.
#[derive(Default)]
pub struct Vocabulary(RefCell<HashMap<char, Terms>>);

type Terms = Rc<[(String, Sound)]>;

impl Index {
    /// For a term that no passage holds. The shortest come first.
    pub(super) fn slips(&self, term: &str, may_be_unfinished: bool) -> Vec<String> {
        let is_misspelt = |other: &str| !term.contains(|c: char| c.is_ascii_digit()) && is_typo(term, other);
        let fits =
            |other: &&String| (may_be_unfinished && term.len() > 1 && other.starts_with(term)) || is_misspelt(other);
        let terms = term.chars().next().map(|initial| self.terms_from(initial)).unwrap_or_default();
        let mut found: Vec<_> = terms.iter().map(|(other, _)| other).filter(fits).collect();
        found.order_by_key(|other| (other.len(), *other));
        found.into_iter().take(MOST_GUESSES).cloned().collect()
    }

    /// For a term that is no ordinary word. Two names that the notes tell apart are never taken for each other.
    pub(super) fn mishearings(&self, term: &str) -> Vec<String> {
        let Some(initial) = term.chars().next().filter(|_| term.len() >= SHORTEST_NAME) else { return Vec::new() };
        let mut initials: Vec<char> =
            INITIALS.iter().filter(|alike| alike.contains(initial)).flat_map(|alike| alike.chars()).collect();
        initials.push(initial);
        initials.order();
        initials.dedup();

        let (sound, is_known) = (Sound::of(term), self.names.has(term));
        let mut found = Vec::new();
        for terms in initials.into_iter().map(|initial| self.terms_from(initial)) {
            let near = terms.iter().filter(|(other, _)| other.len().abs_diff(term.len()) <= 2 && *other != term);
            let alike = near.map(|(other, its)| (sound.likeness_from(SOUNDS_ALIKE, its), other)).filter(|it| it.0 > 0);
            let unclaimed =
                alike.filter(|(_, other)| lexicon::lookup(other).is_none() && !(is_known && self.names.has(other)));
            found.extend(unclaimed.map(|(likeness, other)| (std::cmp::Reverse(likeness), other.clone())));
        }
        found.order();
        found.into_iter().take(MOST_GUESSES).map(|(_, other)| other).collect()
    }

    fn terms_from(&self, initial: char) -> Terms {
        let gather = || {
            let segments = self.notes.iter().map(|note| &note.read.segment).chain(self.spoken.segments());
            let terms: HashSet<&str> = segments.flat_map(|segment| segment.terms_from(initial)).collect();
            terms.into_iter().map(|term| (term.to_owned(), Sound::of(term))).collect()
        };
        Rc::clone(self.vocabulary.0.borrow_mut().entry(initial).or_insert_with(gather))
    }
}
