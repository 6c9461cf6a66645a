//! Words, and sets of phrases to look for among them.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Debug, Clone)]
pub struct Word<'a> {
    /// As written. Apostrophes and hyphens inside it are part of it: `Mira's`, `half-elf`.
    pub text: &'a str,
    /// In lower case, with straight apostrophes.
    pub lower: Cow<'a, str>,
    /// Where it starts in the sentence's text, in bytes.
    pub start: usize,
    /// Worked out once, since every word is tried against many [`Phrases`].
    slot: Slot,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_number(&self) -> bool {
        is_number(self.text)
    }

    /// In lower case, without a final `'s`.
    pub fn bare(&self) -> &str {
        self.lower.strip_suffix("'s").unwrap_or(&self.lower)
    }
}

/// Unicode's words, with those that a hyphen or `&` joins as one. In a script without spaces, each character is one.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut ranges: Vec<Range<usize>> = Vec::with_capacity(text.len().min(400) / 5 + 1);
    for (start, found) in text.unicode_word_indices() {
        // An underscore around a word is Markdown's emphasis.
        let end = start + found.trim_end_matches('_').len();
        let start = end - found.trim_matches('_').len();
        match ranges.last_mut() {
            Some(last) if matches!(&text[last.end..start], "-" | "&") => last.end = end,
            _ => ranges.push(start..end),
        }
    }
    ranges.into_iter().map(|range| word(text, range)).collect()
}

/// The same words, cut into their runs of letters and of digits, so that `Tam's` holds `Tam` and `20gp` holds `20`.
pub fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.unicode_word_indices().flat_map(|(offset, word)| {
        let mut letters = word.char_indices().peekable();
        std::iter::from_fn(move || {
            let (start, first) = letters.find(|(_, letter)| letter.is_alphanumeric())?;
            let is_alike = |letter: char| letter.is_alphanumeric() && letter.is_numeric() == first.is_numeric();
            while letters.next_if(|&(_, letter)| is_alike(letter) || is_combining_mark(letter)).is_some() {}
            Some(offset + start..offset + letters.peek().map_or(word.len(), |(end, _)| *end))
        })
    })
}

/// Whether `word` is one of the [`pieces`] of `text`, in the same case.
pub fn holds_word(text: &str, word: &str) -> bool {
    text.contains(word) && pieces(text).any(|piece| text[piece] == *word)
}

fn word(text: &str, range: Range<usize>) -> Word<'_> {
    let start = range.start;
    let text = text.get(range).unwrap_or_default();
    let is_plain = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    let lower = match is_plain {
        true => Cow::Borrowed(text),
        false if text.is_ascii() => Cow::Owned(text.to_ascii_lowercase()),
        false => Cow::Owned(text.to_lowercase().replace('’', "'")),
    };
    Word { text, slot: Slot::of(key(&lower)), lower, start }
}

/// Phrases of one word or more, in lower case, matched on whole words. In a phrase, `#` stands for a number in
/// digits and `_` for any one word.
pub struct Phrases {
    by_first_word: HashMap<&'static str, Vec<Vec<&'static str>>>,
    /// Rules out most words without hashing them, which is where a reading would spend its time.
    sieve: [u8; SLOTS / 8],
}

const SLOTS: usize = 4096;

/// A word's place in the sieve of any [`Phrases`].
#[derive(Debug, Clone, Copy)]
struct Slot(u16);

impl Slot {
    fn of(word: &str) -> Self {
        let bytes = word.as_bytes();
        let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
        let sample = [byte(0), byte(bytes.len() / 2), byte(bytes.len().wrapping_sub(1)), bytes.len() as u8];
        Self((u32::from_le_bytes(sample).wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as u16)
    }

    fn byte_and_bit(self) -> (usize, u8) {
        (usize::from(self.0) % SLOTS / 8, 1 << (self.0 % 8))
    }
}

fn is_number(word: &str) -> bool {
    word.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// What stands for the word at the start of a phrase.
fn key(word: &str) -> &str {
    if is_number(word) { "#" } else { word }
}

impl Phrases {
    /// From a list with commas between the phrases.
    pub fn new(list: &'static str) -> Self {
        let mut by_first_word: HashMap<_, Vec<Vec<_>>> = HashMap::new();
        for phrase in list.split(',') {
            let mut parts = phrase.split_whitespace();
            if let Some(first) = parts.next() {
                by_first_word.entry(first).or_default().push(parts.collect());
            }
        }
        let mut sieve = [0; SLOTS / 8];
        for (byte, bit) in by_first_word.keys().map(|word| Slot::of(word).byte_and_bit()) {
            sieve[byte] |= bit;
        }
        Self { by_first_word, sieve }
    }

    #[inline]
    fn lets_through(&self, slot: Slot) -> bool {
        let (byte, bit) = slot.byte_and_bit();
        self.sieve[byte] & bit != 0
    }

    /// The number of words in the longest phrase that `words` starts with.
    pub fn starts(&self, words: &[Word]) -> Option<usize> {
        words.first().filter(|first| self.lets_through(first.slot))?;
        self.longest(words, |word| &word.lower)
    }

    /// As [`Self::starts`], for anything that holds a word in lower case.
    pub fn starts_among<T>(&self, words: &[T], lower: impl Fn(&T) -> &str) -> Option<usize> {
        words.first().filter(|first| self.lets_through(Slot::of(key(lower(first)))))?;
        self.longest(words, lower)
    }

    fn longest<T>(&self, words: &[T], lower: impl Fn(&T) -> &str) -> Option<usize> {
        let (first, rest) = words.split_first()?;
        let fits = |tail: &&Vec<&str>| {
            tail.len() <= rest.len()
                && tail.iter().zip(rest).all(|(part, word)| match *part {
                    "#" => is_number(lower(word)),
                    "_" => true,
                    _ => *part == lower(word),
                })
        };
        self.by_first_word.get(key(lower(first)))?.iter().filter(fits).map(|tail| tail.len() + 1).max()
    }

    /// The indexes of the words of the first phrase found.
    pub fn find(&self, words: &[Word]) -> Option<Range<usize>> {
        for (at, word) in words.iter().enumerate() {
            if self.lets_through(word.slot)
                && let Some(length) = self.longest(words.get(at..)?, |word| &word.lower)
            {
                return Some(at..at + length);
            }
        }
        None
    }

    pub fn is_in(&self, words: &[Word]) -> bool {
        self.find(words).is_some()
    }

    /// Whether `words` ends with a phrase of up to three words.
    pub fn ends(&self, words: &[Word]) -> bool {
        (1..=words.len().min(3)).any(|length| self.starts(&words[words.len() - length..]) == Some(length))
    }

    /// Whether this one word, in lower case, is a whole phrase.
    pub fn contains(&self, word: &str) -> bool {
        self.lets_through(Slot::of(word))
            && self.by_first_word.get(word).is_some_and(|tails| tails.iter().any(Vec::is_empty))
    }
}

/// For [`has_any`]: words that tell of someone's death.
pub const DEATH: &str = "dead death died dies dying killed kills slain slew murdered executed drowned body corpse remains \
    ghost spirit undead grave funeral";

/// Whether `text` has one of `wanted`, which are folded and apart by spaces.
pub fn has_any(text: &str, wanted: &str) -> bool {
    crate::language::fold(text).split(' ').any(|word| wanted.split_ascii_whitespace().any(|own| own == word))
}

/// Declares sets of [`Phrases`] that are built on first use.
#[macro_export]
macro_rules! phrases {
    ($($(#[$doc:meta])* $visibility:vis $name:ident = $list:expr;)+) => {$(
        $(#[$doc])*
        $visibility static $name: std::sync::LazyLock<$crate::Phrases> =
            std::sync::LazyLock::new(|| $crate::Phrases::new($list));
    )+};
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn words_keep_their_joints_and_pieces_do_not() {
        let text = "_Mira’s_ half-elf paid 1,200gp… Zoe\u{308} & 東京";
        let whole: Vec<_> = words(text).iter().map(|word| word.text).collect();
        assert_eq!(whole, ["Mira’s", "half-elf", "paid", "1,200gp", "Zoe\u{308}", "東", "京"]);
        let cut: Vec<_> = pieces(text).map(|piece| &text[piece]).collect();
        assert_eq!(cut, ["Mira", "s", "half", "elf", "paid", "1", "200", "gp", "Zoe\u{308}", "東", "京"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_letter_is_lost_or_repeated(text in "[aZ1é東 _'’.,:&\u{301}-]{0,60}") {
            let letters = |text: &str| text.replace(|it: char| !it.is_alphanumeric(), "");
            prop_assert_eq!(letters(&words(&text).iter().map(|word| word.text).collect::<String>()), letters(&text));
            prop_assert_eq!(letters(&pieces(&text).map(|piece| &text[piece]).collect::<String>()), letters(&text));
        }
    }
}
