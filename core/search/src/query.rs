//! What a query looks for: its terms, and the other ways in which a text may say each.

use std::rc::Rc;

use debrief_text::Order;
use debrief_text::lexicon::{self, Class};
use debrief_text::terms::{each_word, stem};

use super::index::Index;
use super::names::Name;
use super::postings::{Postings, Uses, rarity};

const MOST_TERMS: usize = 40;
/// A question's verb is seldom the one that the table used.
const VERB_WEIGHT: f32 = 0.6;
/// What another name for the same thing counts for, and what a guess at a word's spelling does.
const ALIAS_WEIGHT: f32 = 0.9;
const GUESS_WEIGHT: f32 = 0.6;
/// These frame a question, where a text may use them in earnest.
const FRAMES: [&str; 12] = [
    "happen", "happens", "happened", "learn", "learned", "learnt", "remember", "much", "many", "whats", "again",
    "still",
];
/// What games are asked about, in the words that a note may use instead. Only a question is given these.
const ALIKE: [&str; 15] = [
    "missing find rescue",
    "kill slay murder die dead death finish",
    "worth value cost price",
    "reward pay payment bounty offer",
    "promise agree swear deal vow",
    "steal theft thief nick swipe pocket",
    "take claim keep pocket",
    "give gift hand",
    "buy purchase",
    "name call introduce",
    "inn tavern",
    "boss leader chief",
    "hide conceal secret",
    "leave depart vanish disappear",
    "gold gp",
];

pub struct Query {
    pub parts: Vec<Part>,
    /// It asks for somebody or somewhere.
    pub wants_name: bool,
}

/// One word.
pub struct Part {
    /// Its term, those of the other names of the same thing, and guesses at its spelling.
    pub spellings: Vec<String>,
    /// A passage counts by the best of the spellings, never by their sum.
    pub uses: Uses,
    pub rarity: f32,
    pub weight: f32,
    /// How much of the query it is. The rarer it is the more, and all the parts make 1.
    pub share: f32,
}

impl Query {
    /// While a query `is_being_typed`, its last word may be unfinished.
    pub fn new(text: &str, is_being_typed: bool, index: &Index, postings: &Postings) -> Self {
        let mut words = Vec::new();
        each_word(text, |word| words.push(word.to_owned()));
        if words.iter().any(|word| !FRAMES.contains(&word.as_str())) {
            words.retain(|word| !FRAMES.contains(&word.as_str()));
        }
        words.truncate(MOST_TERMS);
        let terms: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let alike: Vec<Vec<String>> =
            ALIKE.iter().filter(|_| !is_being_typed).map(|words| words.split(' ').map(stem).collect()).collect();

        let mut parts = Vec::new();
        while parts.len() < terms.len() {
            let start = parts.len();
            let (length, aliases) = index.names.at_start(&terms[start..]).unwrap_or((1, Vec::new()));
            let by_alias: Uses =
                aliases.iter().flat_map(|name| weighed(postings.uses_of_all(name), ALIAS_WEIGHT)).collect();
            for (at, term) in terms.iter().enumerate().skip(start).take(length) {
                let (own, entry) = (postings.uses(term), lexicon::lookup(&words[at]));
                let mut guesses = if entry.is_none() { index.mishearings(term) } else { Vec::new() };
                if own.is_empty() && aliases.is_empty() {
                    guesses.extend(index.slips(term, is_being_typed && at + 1 == terms.len()));
                }
                let others = alike.iter().filter(|words| words.contains(term)).flatten();
                guesses.extend(others.filter(|other| *other != term).cloned());
                let is_verb = aliases.is_empty() && entry.is_some_and(|entry| entry.class == Class::Verb);
                // A name of three words is not three things to ask about.
                let weight = if is_verb { VERB_WEIGHT } else { 1.0 / (length as f32).sqrt() };
                let by_guess = guesses.iter().flat_map(|guess| weighed(postings.uses(guess), GUESS_WEIGHT));
                let holders = own.len() + by_alias.len();
                let uses = best_of(own.into_iter().chain(by_alias.iter().copied()).chain(by_guess).collect());
                // A word is no commoner for having guesses.
                let rarity = rarity(if holders > 0 { holders.min(uses.len()) } else { uses.len() }, postings.passages);
                let spellings = spellings(term, &aliases, guesses);
                parts.push(Part { spellings, uses, rarity, weight, share: weight * rarity });
            }
        }
        let whole: f32 = parts.iter().map(|part| part.share).sum();
        parts.iter_mut().for_each(|part| part.share /= whole);
        let first = text.split_whitespace().next().unwrap_or_default().to_lowercase();
        Self { parts, wants_name: ["who", "where", "which"].iter().any(|word| first.starts_with(word)) }
    }

    /// Whether these terms are a name that it asks about, and nothing more.
    pub fn is_about(&self, terms: &[Rc<str>]) -> bool {
        let is_asked = |term| self.parts.iter().any(|part| part.is_in(std::slice::from_ref(term)));
        terms.iter().all(is_asked) && self.held_by(terms).map(|part| part.share).sum::<f32>() > 0.5
    }

    pub fn held_by(&self, terms: &[Rc<str>]) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.is_in(terms))
    }
}

impl Part {
    pub fn is_in(&self, terms: &[Rc<str>]) -> bool {
        terms.iter().any(|term| self.spellings.iter().any(|spelling| **term == **spelling))
    }
}

fn spellings(term: &str, aliases: &[&Name], guesses: Vec<String>) -> Vec<String> {
    std::iter::once(term.to_owned()).chain(aliases.iter().copied().flatten().cloned()).chain(guesses).collect()
}

fn weighed(uses: Uses, weight: f32) -> impl Iterator<Item = (usize, f32)> {
    uses.into_iter().map(move |(slot, count)| (slot, count * weight))
}

fn best_of(mut uses: Uses) -> Uses {
    if !uses.is_sorted_by(|one, next| one.0 < next.0) {
        uses.order_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        uses.dedup_by_key(|(slot, _)| *slot);
    }
    uses
}
