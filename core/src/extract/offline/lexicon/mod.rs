//! What an English word usually is. `words.txt` is built from SCOWL and WordNet by `scripts/build-lexicon.mjs`.

mod sets;

use std::cmp::Ordering;

pub use sets::{Set, Sets};

/// Sorted lines of a word, a space and its letters. Searched in place, so that nothing is parsed at start-up.
const WORDS: &str = include_str!("words.txt");

/// The commonest sense of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Person,
    Place,
    Group,
    Thing,
    Creature,
    /// Any other noun.
    Noun,
    Adjective,
    Verb,
    Adverb,
    /// A name from our own world: a country, a city, a month, a language.
    RealWorld,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    None,
    S,
    Ed,
    Ing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub class: Class,
    /// It can be a verb, even if it is mostly something else.
    pub verb: bool,
    pub ending: Ending,
}

impl Entry {
    pub fn is_noun(self) -> bool {
        !matches!(self.class, Class::Adjective | Class::Verb | Class::Adverb)
    }
}

/// An ending, what stood in its place, and the class that it makes, if it changes the class.
const ENDINGS: [(&str, &str, Ending, Option<Class>); 13] = [
    ("s", "", Ending::S, None),
    ("es", "", Ending::S, None),
    ("ies", "y", Ending::S, None),
    ("ed", "e", Ending::Ed, Some(Class::Verb)),
    ("ed", "", Ending::Ed, Some(Class::Verb)),
    ("ied", "y", Ending::Ed, Some(Class::Verb)),
    ("ing", "e", Ending::Ing, Some(Class::Verb)),
    ("ing", "", Ending::Ing, Some(Class::Verb)),
    ("ly", "", Ending::None, Some(Class::Adverb)),
    ("ness", "", Ending::None, Some(Class::Noun)),
    ("er", "", Ending::None, Some(Class::Noun)),
    ("er", "e", Ending::None, Some(Class::Noun)),
    ("est", "", Ending::None, Some(Class::Adjective)),
];

/// `word` is in lower case. None means that it is no ordinary English word, as most invented names are not.
pub fn lookup(word: &str) -> Option<Entry> {
    let inflected = ENDINGS.iter().find_map(|&(suffix, restored, ending, class)| {
        let stem = word.strip_suffix(suffix).filter(|stem| stem.len() + restored.len() > 2)?;
        let entry = listed(&format!("{stem}{restored}"))?;
        let class = class.unwrap_or(entry.class);
        Some(Entry { class, verb: class == Class::Verb || (entry.verb && ending == Ending::S), ending })
    });
    match (listed(word), inflected) {
        (Some(entry), Some(form)) if form.verb && !word.ends_with("ss") => {
            Some(Entry { verb: true, ending: form.ending, ..entry })
        }
        (entry, form) => entry.or(form),
    }
}

fn listed(word: &str) -> Option<Entry> {
    let mut rest = WORDS;
    while !rest.is_empty() {
        let start =
            rest.as_bytes().get(..rest.len() / 2)?.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (before, from) = rest.split_at_checked(start)?;
        let (line, after) = split_soon(from, b'\n')?;
        let (found, letters) = split_soon(line, b' ')?;
        match found.cmp(word) {
            Ordering::Equal => return Some(entry(letters)),
            Ordering::Less => rest = after,
            Ordering::Greater => rest = before,
        }
    }
    None
}

/// `split_once` for a mark that is a few bytes away, where setting up its search costs more than a plain scan.
fn split_soon(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    text.get(..at).zip(text.get(at + 1..))
}

fn entry(letters: &str) -> Entry {
    let class = match letters.chars().next() {
        Some('p') => Class::Person,
        Some('l') => Class::Place,
        Some('g') => Class::Group,
        Some('t') => Class::Thing,
        Some('c') => Class::Creature,
        Some('a') => Class::Adjective,
        Some('v') => Class::Verb,
        Some('r') => Class::Adverb,
        Some('w') => Class::RealWorld,
        _ => Class::Noun,
    };
    Entry { class, verb: letters.contains('v'), ending: Ending::None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found() {
        let words = WORDS.lines().filter_map(|line| line.split(' ').next());
        assert_eq!(words.filter(|word| listed(word).is_none()).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn endings_are_taken_off() {
        assert_eq!(lookup("taverns"), Some(Entry { class: Class::Place, verb: false, ending: Ending::S }));
        assert_eq!(lookup("rowed").map(|entry| entry.ending), Some(Ending::Ed));
        assert_eq!(lookup("quorvath"), None);
    }
}
