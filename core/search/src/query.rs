//! What a query looks for: its terms, and the other ways in which a text may say each.

use debrief_text::lexicon::{self, Class};
use debrief_text::terms::{each_word, stem};

use super::names::{Name, Names};
use super::postings::Postings;

const MOST_TERMS: usize = 40;
/// A question's verb is seldom the one that the table used.
const VERB_WEIGHT: f32 = 0.6;
/// These frame a question, where a text may use them in earnest.
const FRAMES: [&str; 7] = ["happen", "happens", "happened", "learn", "learned", "learnt", "remember"];

pub struct Query<'a> {
    pub parts: Vec<Part<'a>>,
    /// It asks for somebody or somewhere.
    pub wants_name: bool,
}

/// A word, or the words of one name.
pub struct Part<'a> {
    pub terms: Vec<String>,
    /// The other names of the same thing.
    pub aliases: Vec<&'a Name>,
    /// For a word that the index lacks: those that it may be a misspelling or the start of.
    pub guesses: Vec<String>,
    pub weight: f32,
    /// How much of the query it is. The rarer it is the more, and all the parts make 1.
    pub share: f32,
}

impl<'a> Query<'a> {
    pub fn new(text: &str, names: &'a Names, postings: &Postings) -> Self {
        let mut words = Vec::new();
        each_word(text, |word| words.push(word.to_owned()));
        if words.iter().any(|word| !FRAMES.contains(&word.as_str())) {
            words.retain(|word| !FRAMES.contains(&word.as_str()));
        }
        words.truncate(MOST_TERMS);
        let terms: Vec<String> = words.iter().map(|word| stem(word)).collect();

        let (mut parts, mut at) = (Vec::new(), 0);
        while at < terms.len() {
            let (length, aliases) = names.at_start(&terms[at..]).unwrap_or((1, Vec::new()));
            let is_word = length == 1 && aliases.is_empty();
            let is_unknown = is_word && !postings.has(&terms[at]);
            let guesses = if is_unknown { postings.guesses(&terms[at], at + 1 == terms.len()) } else { Vec::new() };
            let is_verb = is_word && lexicon::lookup(&words[at]).is_some_and(|entry| entry.class == Class::Verb);
            let weight = if is_verb { VERB_WEIGHT } else { 1.0 };
            let rarities = terms[at..at + length].iter().map(|term| postings.rarity_of(term));
            let share = weight * rarities.fold(f32::MIN_POSITIVE, f32::max);
            parts.push(Part { terms: terms[at..at + length].to_vec(), aliases, guesses, weight, share });
            at += length;
        }
        let whole: f32 = parts.iter().map(|part| part.share).sum();
        parts.iter_mut().for_each(|part| part.share /= whole);
        let first = text.split_whitespace().next().unwrap_or_default().to_lowercase();
        Self { parts, wants_name: ["who", "where", "which"].iter().any(|word| first.starts_with(word)) }
    }

    /// Whether `label` is a name that it asks about, and nothing more.
    pub fn is_about(&self, label: &str) -> bool {
        let terms: Vec<String> = debrief_text::terms::terms(label).collect();
        let named = self.parts.iter().filter(|part| part.spellings().any(|term| terms.contains(term)));
        let is_asked = |term| self.parts.iter().flat_map(Part::spellings).any(|asked| asked == term);
        terms.iter().all(is_asked) && named.map(|part| part.share).sum::<f32>() > 0.5
    }

    /// How many of its parts `text` holds a word of.
    pub fn matches(&self, text: &str) -> usize {
        let terms: Vec<String> = debrief_text::terms::terms(text).collect();
        self.parts.iter().filter(|part| part.spellings().any(|term| terms.contains(term))).count()
    }
}

impl Part<'_> {
    pub fn spellings(&self) -> impl Iterator<Item = &String> {
        self.terms.iter().chain(self.aliases.iter().copied().flatten()).chain(&self.guesses)
    }
}
