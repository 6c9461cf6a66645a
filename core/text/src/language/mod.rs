//! The languages that headings and reports are written in.

mod detect;
mod phrases;

use unicode_normalization::char::is_combining_mark;

pub use phrases::Phrase;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
    German,
    Spanish,
    Italian,
    Portuguese,
    Polish,
}

impl Language {
    pub const ALL: [Self; 7] =
        [Self::English, Self::French, Self::German, Self::Spanish, Self::Italian, Self::Portuguese, Self::Polish];

    /// Takes a code (`fr`, `pt-BR`) or a name (`German`, `Deutsch`).
    pub fn named(name: &str) -> Option<Self> {
        const NAMES: [[&str; 3]; 7] = [
            ["en", "english", "eng"],
            ["fr", "french", "francais"],
            ["de", "german", "deutsch"],
            ["es", "spanish", "espanol"],
            ["it", "italian", "italiano"],
            ["pt", "portuguese", "portugues"],
            ["pl", "polish", "polski"],
        ];
        let folded = fold(name);
        let first_word = folded.split(' ').next()?;
        Self::ALL.into_iter().zip(NAMES).find(|(_, names)| names.contains(&first_word)).map(|(language, _)| language)
    }

    pub fn say(self, phrase: Phrase) -> &'static str {
        phrase.translations()[self as usize]
    }

    /// Says a phrase with `value` in place of its `{}`.
    pub fn fill(self, phrase: Phrase, value: impl std::fmt::Display) -> String {
        self.say(phrase).replacen("{}", &value.to_string(), 1)
    }
}

impl Phrase {
    /// Whether `text` is this phrase in any language, whatever its case, accents, emoji and punctuation.
    pub fn matches(self, text: &str) -> bool {
        Self::meanings(text).contains(&self)
    }
}

/// The words of `text` in lower-case ASCII, one space apart: the form in which names and headings are compared.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_ascii_alphanumeric() {
            folded.push(letter.to_ascii_lowercase());
        } else if matches!(letter, '\'' | '’') || !letter.is_ascii() && is_combining_mark(letter) {
            continue;
        } else if letter.is_alphanumeric() {
            folded.push_str(&deunicode::deunicode_char(letter).unwrap_or_default().trim().to_ascii_lowercase());
        } else if !folded.is_empty() && !folded.ends_with(' ') {
            folded.push(' ');
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `1 link`, `2 links`: for messages, which are in English.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
