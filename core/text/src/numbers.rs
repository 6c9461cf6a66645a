//! Numbers, whether in digits or in English words.

use std::collections::BTreeSet;

use super::keys::words;
use crate::language::Language;

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(&str, u64); 4] = [("dozen", 12), ("hundred", 100), ("thousand", 1000), ("million", 1_000_000)];
const IDIOMS: [([&str; 3], u64); 3] =
    [(["half", "a", "dozen"], 6), (["a", "half", "dozen"], 6), (["a", "score", "of"], 20)];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// The numbers that a claim commits to. "One" and "two" are more often grammar than counts.
pub fn claimed(text: &str, language: Language) -> Vec<u64> {
    let mut claimed = Vec::new();
    // A comma between words ends a number, as in "two hundred, three of them gold".
    for clause in text.split(", ") {
        let keys: Vec<String> = words(clause).map(|word| word.key).collect();
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let mut at = 0;
        while let Some(key) = keys.get(at) {
            let (length, number) = readings(&keys[at..]).pop().unwrap_or((1, 0));
            let in_digits = key.starts_with(|c: char| c.is_ascii_digit());
            if in_digits || (number > 2 && language == Language::English) {
                claimed.push(number);
            }
            at += length;
        }
    }
    claimed
}

/// Every number that the words can be heard as, since speech has no reliable punctuation.
pub fn said<'a>(keys: impl Iterator<Item = &'a str>) -> BTreeSet<u64> {
    let keys: Vec<&str> = keys.collect();
    let ordinals = (1..).zip(ORDINALS).filter(|(_, ordinal)| keys.contains(ordinal)).map(|(number, _)| number);
    let idioms = IDIOMS.into_iter().filter(|(words, _)| keys.windows(3).any(|own| own == words)).map(|(_, it)| it);
    let numbers = (0..keys.len()).flat_map(|start| readings(&keys[start..])).map(|(_, number)| number);
    numbers.chain(ordinals).chain(idioms).collect()
}

pub fn said_in(text: &str) -> BTreeSet<u64> {
    let keys: Vec<String> = words(text).map(|word| word.key).collect();
    said(keys.iter().map(String::as_str))
}

/// The number that these folded words start with.
pub fn leading(keys: &[&str]) -> Option<u64> {
    readings(keys).pop().map(|(_, number)| number)
}

/// The numbers that start at the first word, each with the count of words that it takes; the longest last.
fn readings(keys: &[&str]) -> Vec<(usize, u64)> {
    let mut readings = Vec::new();
    let (mut thousands, mut rest) = (0u64, 0u64);
    // The next word adds to the number only if it is below this: "twenty five", but not "five twenty".
    let mut room = u64::MAX;
    let mut in_digits = false;
    for (length, &key) in (1..).zip(keys.iter().take(12)) {
        let digits = key.parse::<u64>().ok();
        let scale = SCALES.iter().find(|(word, _)| *word == key).map(|&(_, scale)| scale);
        match (digits, spelled(key), scale) {
            (Some(number), ..) if length == 1 => (rest, room) = (number, 0),
            (Some(group), ..) if in_digits && key.len() == 3 => rest = rest.saturating_mul(1000).saturating_add(group),
            (_, Some(number), _) if number < room => {
                (rest, room) = (rest.saturating_add(number), if number >= 20 { 10 } else { 0 });
            }
            (.., Some(scale)) if scale < 1000 => (rest, room) = (rest.max(1).saturating_mul(scale), scale),
            (.., Some(scale)) => {
                (thousands, rest, room) = (thousands.saturating_add(rest.max(1).saturating_mul(scale)), 0, scale);
            }
            _ if key == "and" && length > 1 && room >= 100 => continue,
            _ => break,
        }
        in_digits = digits.is_some();
        readings.push((length, thousands.saturating_add(rest)));
    }
    readings
}

/// One word, up to `ninety`.
pub fn spelled(key: &str) -> Option<u64> {
    let tens = (20..).step_by(10).zip(TENS);
    (0..).zip(SMALL).chain(tens).find(|(_, word)| *word == key).map(|(number, _)| number)
}
