//! What an English word usually is. `words.txt` is built from SCOWL and WordNet by `scripts/build-lexicon.mjs`.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// Lines of a word, a space and its letters.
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
    let ends_alike = |(suffix, ..): &&(&str, _, _, _)| suffix.as_bytes().last() == word.as_bytes().last();
    let inflected = ENDINGS.iter().filter(ends_alike).find_map(|&(suffix, restored, ending, class)| {
        let stem = word.strip_suffix(suffix).filter(|stem| stem.len() + restored.len() > 2)?;
        let entry = if restored.is_empty() { listed(stem) } else { listed(&[stem, restored].concat()) }?;
        let class = class.unwrap_or(entry.class);
        Some(Entry { class, verb: class == Class::Verb || (entry.verb && ending == Ending::S), ending })
    });
    match (listed(word), inflected) {
        (Some(entry), Some(form)) if form.verb && !word.ends_with("ss") => {
            Some(Entry { verb: true, ending: form.ending, ..entry })
        }
        (entry, form) => entry.or(form).or_else(|| approximation(word)),
    }
}

/// "Tallish" and "fortyish", but not "Hamish".
fn approximation(word: &str) -> Option<Entry> {
    let stem = listed(word.strip_suffix("ish")?.trim_end_matches('-'))?;
    (stem.class == Class::Adjective).then_some(Entry { verb: false, ..stem })
}

fn listed(word: &str) -> Option<Entry> {
    static ENTRIES: LazyLock<HashMap<&[u8], Entry>> = LazyLock::new(|| {
        // A line has about eleven bytes.
        let mut entries = HashMap::with_capacity(WORDS.len() / 10);
        let mut rest = WORDS.as_bytes();
        while let Some(after) = add_line(rest, &mut entries) {
            rest = after;
        }
        entries
    });
    ENTRIES.get(word.as_bytes()).copied()
}

/// Adds the first of `lines`, and gives the others.
fn add_line<'a>(lines: &'a [u8], entries: &mut HashMap<&'a [u8], Entry>) -> Option<&'a [u8]> {
    let (word, rest) = lines.split_at_checked(lines.iter().position(|&byte| byte == b' ')?)?;
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    entries.insert(word, entry(rest.get(1..end)?));
    rest.get(end + 1..)
}

fn entry(letters: &[u8]) -> Entry {
    let class = match letters.first().copied().map(char::from) {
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
    Entry { class, verb: matches!(letters, [b'v', ..] | [_, b'v', ..]), ending: Ending::None }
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
