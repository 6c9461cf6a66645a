//! A mark says which words are off the record, without holding them.
//!
//! `otr1-DIGEST-START-COUNT-HEAD-TAIL-SIGNATURE`, all in hexadecimal. While the transcript's words have that digest, the
//! mark covers `COUNT` words from `START`. Once they change, each end is found again by the symbols of the words on
//! both sides of it, `HEAD` and `TAIL`. The signature tells which transcript the mark is of.

use std::ops::Range;

use super::words::Words;

pub const PREFIX: &str = "otr1-";
/// How many words on each side of an end are described.
const SIDE: usize = 12;
/// Stands for the words beyond either end of the transcript.
const BEYOND: u8 = b'x';
/// The score of a side that has not changed.
const WHOLE: i8 = SIDE as i8;
/// The symbols of a passage of fewer words may be those of a neighbour's.
const TELLING: usize = 4;
/// Chance gives a score of 6 or so somewhere in a long session.
const CONVINCING: i8 = 8;
/// Ends this close together are one find.
const NEARBY: usize = 4;
/// How many words a passage may gain, beyond half its length, before its two ends are doubted.
const GROWTH: usize = 100;
const SHINGLE_DIGITS: usize = 7;

pub struct Mark {
    digest: u32,
    words: Range<usize>,
    head: Vec<u8>,
    tail: Vec<u8>,
    pub signature: Vec<u64>,
}

impl Mark {
    pub fn new(text: &Words, words: Range<usize>) -> Self {
        let padded = padded(text);
        let around = |at: usize| padded.get(at..at + 2 * SIDE).unwrap_or_default().to_vec();
        let (head, tail) = (around(words.start), around(words.end));
        Self { digest: text.digest, words, head, tail, signature: text.signature() }
    }

    pub fn parse(mark: &str) -> Option<Self> {
        let parts: Vec<_> = mark.strip_prefix(PREFIX)?.split('-').collect();
        let [digest, start, count, head, tail, signature] = parts[..] else { return None };
        let number = |digits: &str| u32::from_str_radix(digits, 16).ok();
        let symbols = |symbols: &str| (symbols.len() == 2 * SIDE).then(|| symbols.as_bytes().to_vec());
        let shingle = |at: usize| number(signature.get(at..at + SHINGLE_DIGITS)?).map(u64::from);
        let start = number(start)?;
        Some(Self {
            digest: number(digest)?,
            words: start as usize..start.checked_add(number(count)?)? as usize,
            head: symbols(head)?,
            tail: symbols(tail)?,
            signature: (0..signature.len()).step_by(SHINGLE_DIGITS).map(shingle).collect::<Option<_>>()?,
        })
    }

    /// The words that it covers now. In doubt it covers more, and in more doubt it gives none.
    pub fn place(&self, text: &Words) -> Option<Range<usize>> {
        if self.digest == text.digest && self.words.end <= text.symbols.len() {
            return Some(self.words.clone());
        }
        let forwards = padded(text);
        let backwards = reversed(&forwards);
        let head = End::new(&self.head, &forwards, &backwards)?;
        let tail = End::new(&reversed(&self.tail), &backwards, &forwards)?;
        let all = text.symbols.len();
        if text.gaps.iter().any(|&gap| head.outside[gap] == WHOLE && tail.outside[all - gap] == WHOLE) {
            return None;
        }
        let is_telling = self.words.len() >= TELLING;
        let (start, end) = (head.place(is_telling)?, all - tail.place(is_telling)?);
        let longest = self.words.len().saturating_add(self.words.len() / 2 + GROWTH);
        (start < end && end - start <= longest).then_some(start..end)
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [head, tail] = [&self.head, &self.tail].map(|symbols| String::from_utf8_lossy(symbols));
        write!(f, "{PREFIX}{:x}-{:x}-{:x}-{head}-{tail}-", self.digest, self.words.start, self.words.len())?;
        self.signature.iter().try_for_each(|shingle| write!(f, "{shingle:0SHINGLE_DIGITS$x}"))
    }
}

/// The marks in a note, wherever they stand and whether or not they are whole.
pub fn marks_in(text: &str) -> impl Iterator<Item = &str> {
    let rests = text.match_indices(PREFIX).filter_map(|(at, _)| text.get(at..));
    rests.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next())
}

fn padded(text: &Words) -> Vec<u8> {
    [&[BEYOND; SIDE], text.symbols.as_slice(), &[BEYOND; SIDE]].concat()
}

fn reversed(symbols: &[u8]) -> Vec<u8> {
    symbols.iter().rev().copied().collect()
}

/// How well the words on each side of a passage's end fit at each place in a text, counted from outside the passage.
struct End {
    inside: Vec<i8>,
    outside: Vec<i8>,
}

impl End {
    fn new(around: &[u8], text: &[u8], backwards: &[u8]) -> Option<Self> {
        let (before, after) = around.split_at_checked(SIDE)?;
        let places = SIDE..text.len() + 1 - SIDE;
        let outside = scores(&reversed(before), backwards).into_iter().rev().collect::<Vec<_>>();
        Some(Self { inside: scores(after, text).get(places.clone())?.to_vec(), outside: outside.get(places)?.to_vec() })
    }

    /// Where the passage's own words stand unchanged they decide, so that a line added next to it stays outside.
    /// Otherwise the end is the outermost place that fits.
    fn place(&self, is_telling: bool) -> Option<usize> {
        if let Some(place) = best(&self.inside).filter(|&place| is_telling && self.inside[place] == WHOLE) {
            return Some(place);
        }
        let both: Vec<_> = self.inside.iter().zip(&self.outside).map(|(inside, outside)| inside + outside).collect();
        let likeliest = best(&both)?;
        if both[likeliest] == 2 * WHOLE {
            return Some(likeliest);
        }
        // With a word gone just outside, the passage's own outermost word can pass for it.
        let outside = best(&self.outside).map(|place| place.saturating_sub(usize::from(self.outside[place] < WHOLE)));
        [Some(likeliest), best(&self.inside), outside]
            .into_iter()
            .flatten()
            .min()
            .filter(|_| is_telling || outside.is_some())
    }
}

/// None unless it is convincing, and has no equal elsewhere.
fn best(scores: &[i8]) -> Option<usize> {
    let best = scores.iter().max().filter(|score| **score >= CONVINCING)?;
    let (first, last) = (scores.iter().position(|it| it == best)?, scores.iter().rposition(|it| it == best)?);
    (last - first <= NEARBY).then_some(first)
}

/// For each place in `text`, how well `probe` goes on from there: 1 for a word that fits, -1 for one that differs and
/// -2 for one that was added or removed, stopping where the sum is highest.
fn scores(probe: &[u8], text: &[u8]) -> Vec<i8> {
    let mut row = vec![0_i8; text.len() + 1];
    for symbol in probe.iter().rev() {
        let (mut diagonal, mut next) = (0, 0);
        for (cell, word) in row.iter_mut().zip(text).rev() {
            let paired = diagonal + if word == symbol { 1 } else { -1 };
            next = paired.max(next - 2).max(*cell - 2).max(0);
            diagonal = std::mem::replace(cell, next);
        }
    }
    row
}
