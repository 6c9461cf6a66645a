//! Words, sentences, the likeness of names, the phrases of each language, and errors.

pub mod artifacts;
pub mod encoding;
pub mod fingerprint;
pub mod keys;
pub mod language;
pub mod lexicon;
mod likeness;
pub mod numbers;
pub mod pattern;
pub mod phrase_set;
pub mod problem;
mod sentences;
mod sorting;
mod sound;
pub mod terms;
pub mod verbs;
mod word_kinds;
mod words;

pub use likeness::{closeness, is_typo, name_key, sound_alike};
pub use sentences::{clauses_of_run, ends_sentence, is_quoted, sentences};
pub use sorting::Order;
pub use sound::Sound;
pub use word_kinds::{ARTICLES, GRAMMAR, SMALL_WORDS, TITLES, is_grammar, is_ordinary, is_small};
pub use words::{DEATH, Phrases, Word, has_any, holds_word, pieces, words};

/// Whether capitals mark the names in a text. Some captions have none, and some have nothing else.
pub fn has_capitals<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let sample = texts.flat_map(str::chars).take(40_000);
    let (length, upper) = sample.fold((0, 0), |(length, upper), c| (length + 1, upper + usize::from(c.is_uppercase())));
    upper * 150 > length && upper * 2 < length
}
