//! Words, and sets of phrases to look for among them.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;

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

pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut found = Vec::with_capacity(text.len().min(400) / 5 + 1);
    let mut start = None;
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        let next = || text.get(at + character.len_utf8()..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
        let joins = || match character {
            '\'' | '’' | '-' | '&' => next().is_alphanumeric(),
            ',' | '.' | ':' => previous.is_ascii_digit() && next().is_ascii_digit(),
            _ => ('\u{300}'..='\u{36f}').contains(&character),
        };
        match start {
            None if character.is_alphanumeric() => start = Some(at),
            Some(from) if !character.is_alphanumeric() && !joins() => {
                found.push(word(text, from..at));
                start = None;
            }
            _ => {}
        }
        previous = character;
    }
    found.extend(start.map(|from| word(text, from..text.len())));
    found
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

/// Declares sets of [`Phrases`] that are built on first use.
macro_rules! phrases {
    ($($(#[$doc:meta])* $visibility:vis $name:ident = $list:expr;)+) => {$(
        $(#[$doc])*
        $visibility static $name: std::sync::LazyLock<$crate::text::Phrases> =
            std::sync::LazyLock::new(|| $crate::text::Phrases::new($list));
    )+};
}
pub(crate) use phrases;
