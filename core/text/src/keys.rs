//! Text as words that compare equal whatever their case, accents and punctuation.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub struct Word {
    pub key: String,
    /// In bytes.
    pub range: Range<usize>,
}

pub fn words(text: &str) -> impl Iterator<Item = Word> {
    super::pieces(text).map(|range| {
        let letters = text[range.clone()].nfkd().filter(|&c| !is_combining_mark(c));
        Word { key: letters.flat_map(char::to_lowercase).collect(), range }
    })
}
