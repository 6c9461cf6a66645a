//! The terms of one note or one session, and where each stands. They are kept as a text that is searched as it lies, so
//! that a saved index is ready as soon as it has been read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use debrief_text::terms::{each_word, stem};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

/// A number is written five bits to a letter, the lowest first. JSON escapes no letter of either run.
const LAST_DIGITS: u8 = b'0';
const EARLIER_DIGITS: u8 = b'^';
/// Weights are counted in halves.
const ONCE: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct Segment {
    /// `term!uses ` for each term, in order. A use is twice the distance from the passage before, plus one if a count
    /// other than [`ONCE`] follows.
    entries: String,
    /// Of each passage.
    pub lengths: Vec<u32>,
}

/// Spares stemming a word twice.
#[derive(Default)]
pub struct Stems(RefCell<HashMap<String, Rc<str>>>);

impl Stems {
    pub fn each(&self, text: &str, mut each: impl FnMut(&Rc<str>)) {
        let mut known = self.0.borrow_mut();
        each_word(text, |word| each(known.entry_ref(word).or_insert_with(|| stem(word).into())));
    }

    /// Each once.
    pub fn of(&self, text: &str) -> Vec<Rc<str>> {
        let mut terms = Vec::new();
        self.each(text, |term| terms.extend((!terms.contains(term)).then(|| Rc::clone(term))));
        terms
    }
}

#[derive(Default)]
pub struct Builder {
    uses: HashMap<Rc<str>, Vec<(u32, u32)>>,
    lengths: Vec<u32>,
}

impl Builder {
    /// Adds a passage. Each word of a text counts for that text's weight.
    pub fn add<'a>(&mut self, texts: impl Iterator<Item = (&'a str, f32)>, stems: &Stems) {
        let (passage, mut length) = (self.lengths.len() as u32, 0);
        for (text, weight) in texts {
            let weight = (weight * ONCE as f32) as u32;
            stems.each(text, |term| {
                length += weight;
                let uses = self.uses.entry(Rc::clone(term)).or_default();
                match uses.last_mut() {
                    Some((last, count)) if *last == passage => *count += weight,
                    _ => uses.push((passage, weight)),
                }
            });
        }
        self.lengths.push(length / ONCE);
    }

    pub fn finish(self) -> Segment {
        let mut entries = String::new();
        for (term, uses) in self.uses.into_iter().collect::<BTreeMap<_, _>>() {
            entries.extend([&term, "!"]);
            let mut before = 0;
            for (passage, count) in uses {
                write((passage - std::mem::replace(&mut before, passage)) * 2 + u32::from(count != ONCE), &mut entries);
                if count != ONCE {
                    write(count, &mut entries);
                }
            }
            entries.push(' ');
        }
        Segment { entries, lengths: self.lengths }
    }
}

impl Segment {
    /// The passages that hold `term`, and how often.
    pub fn uses(&self, term: &str) -> impl Iterator<Item = (usize, f32)> {
        let entry = self.from(term).strip_prefix(term).and_then(|rest| rest.strip_prefix('!'));
        let (mut digits, mut passage) = (entry.unwrap_or_default().bytes(), 0_usize);
        std::iter::from_fn(move || {
            let number = read(&mut digits)?;
            passage = passage.saturating_add(number as usize / 2);
            let count = if number % 2 == 1 { read(&mut digits)? } else { ONCE };
            (passage < self.lengths.len()).then_some((passage, count as f32 / ONCE as f32))
        })
    }

    pub fn terms_from(&self, initial: char) -> impl Iterator<Item = &str> {
        let entries = self.from(initial.encode_utf8(&mut [0; 4])).split(' ');
        entries
            .take_while(move |entry| entry.starts_with(initial))
            .filter_map(|entry| entry.rsplit_once('!'))
            .map(|it| it.0)
    }

    /// The entries from the first whose term is not before `term`.
    fn from<'a>(&'a self, term: &str) -> &'a str {
        let all = self.entries.as_bytes();
        let (mut low, mut high) = (0, all.len());
        while low < high {
            let middle = low.midpoint(high);
            let start = all[low..middle].iter().rposition(|byte| *byte == b' ').map_or(low, |at| low + at + 1);
            if all[start..].iter().take_while(|byte| **byte != b'!').lt(term.as_bytes()) {
                low = all[middle..].iter().position(|byte| *byte == b' ').map_or(all.len(), |at| middle + at + 1);
            } else {
                high = start;
            }
        }
        self.entries.get(low..).unwrap_or_default()
    }
}

fn write(mut number: u32, text: &mut String) {
    while number >= 32 {
        text.push(char::from(EARLIER_DIGITS + (number % 32) as u8));
        number /= 32;
    }
    text.push(char::from(LAST_DIGITS + number as u8));
}

/// None at the end of an entry.
fn read(digits: &mut impl Iterator<Item = u8>) -> Option<u32> {
    let mut number = 0;
    for (shift, digit) in (0..32).step_by(5).zip(digits) {
        match digit.checked_sub(EARLIER_DIGITS) {
            Some(value) => number |= u32::from(value) << shift,
            None => return Some(number | u32::from(digit.checked_sub(LAST_DIGITS)?) << shift),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn a_term_is_found_in_just_the_passages_that_hold_it(passages in prop::collection::vec("([kq7]{1,3} ){0,5}", 0..90), term in "[kq7]{1,3}") {
            let (mut builder, stems) = (Builder::default(), Stems::default());
            passages.iter().for_each(|text| builder.add([(text.as_str(), 1.0)].into_iter(), &stems));
            let counts = passages.iter().map(|text| text.split(' ').filter(|word| *word == term).count() as f32);
            let expected: Vec<_> = counts.enumerate().filter(|(_, count)| *count > 0.0).collect();
            prop_assert_eq!(builder.finish().uses(&term).collect::<Vec<_>>(), expected);
        }

        #[test]
        fn a_damaged_one_points_at_no_passage_that_it_lacks(entries in "[ab! é0O^}~]{0,40}") {
            let segment = Segment { entries, lengths: vec![1; 3] };
            prop_assert!(segment.terms_from('a').flat_map(|term| segment.uses(term)).all(|(passage, _)| passage < 3));
        }
    }
}
