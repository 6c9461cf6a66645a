//! Text as words that compare equal whatever their case, accents and punctuation.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub struct Word {
    pub key: String,
    /// In bytes.
    pub range: Range<usize>,
}

/// Scripts that put no space between words: each of their characters counts as one.
fn stands_alone(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

pub fn words(text: &str) -> impl Iterator<Item = Word> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| c.is_alphanumeric())?;
        let mut end = start + first.len_utf8();
        let continues = |c: char| {
            let same_kind = c.is_alphanumeric() && c.is_numeric() == first.is_numeric();
            is_combining_mark(c) || (same_kind && !stands_alone(c) && !stands_alone(first))
        };
        while let Some((at, c)) = chars.next_if(|&(_, c)| continues(c)) {
            end = at + c.len_utf8();
        }
        let letters = text.get(start..end)?.nfkd().filter(|&c| !is_combining_mark(c));
        Some(Word { key: letters.flat_map(char::to_lowercase).collect(), range: start..end })
    })
}
