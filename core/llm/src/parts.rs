//! Asking one thing of more material than fits in a prompt.

use std::ops::Range;

use debrief_text::problem::Problem;

use super::consult::{Asked, Model, all};
use super::question::{Answer, Question};

/// A part that fails is halved this many times at most, which bounds what a failing model can cost.
const MOST_HALVINGS: usize = 3;
/// Halving a part of fewer tokens does not help.
const SMALLEST_TO_HALVE: usize = 400;
const MOST_PARTS: usize = 1000;

/// The smallest unit of the material, such as a turn.
#[derive(Debug, Clone, Copy, Default)]
pub struct Piece {
    pub tokens: usize,
    /// How good a place this is to start a part; 0 for no better than any other.
    pub opening: u8,
}

#[derive(Debug)]
pub struct Part<T> {
    /// What it covers: indexes of pieces, or for [`Model::read`] of turns.
    pub range: Range<usize>,
    pub answer: T,
}

impl Model<'_> {
    /// Asks `question` of all the pieces, in as few parts as fit. A part that proves too much is halved.
    ///
    /// `reserve` is the most that `question` adds for a range beyond its pieces and what it says for an empty range.
    pub fn ask_in_parts<T: Answer>(
        &mut self,
        pieces: &[Piece],
        reserve: usize,
        question: impl Fn(Range<usize>) -> Question,
    ) -> Asked<Vec<Part<T>>> {
        let empty = question(0..0).prompt::<T>();
        let budget = self.room().saturating_sub(empty.tokens() + reserve);
        if budget < SMALLEST_TO_HALVE {
            return Err(self.too_small(&empty.label).into());
        }
        if size(pieces) / budget >= MOST_PARTS {
            let advice = "Use a shorter text or a larger context size.";
            let message = format!("{}: this would take over {MOST_PARTS} requests. {advice}", empty.label);
            return Err(Problem::bad_input(message).into());
        }
        let ranges = divide(pieces, budget);
        let count = ranges.len();
        let parts = ranges.into_iter().zip(1..).map(|(range, number)| {
            let placed = |range| match count {
                1 => question(range),
                _ => question(range).at(&format!("part {number} of {count}")),
            };
            self.ask_or_halve(pieces, range, MOST_HALVINGS, &placed)
        });
        Ok(all(parts)?.into_iter().flatten().collect())
    }

    fn ask_or_halve<T: Answer>(
        &mut self,
        pieces: &[Piece],
        range: Range<usize>,
        halvings: usize,
        question: &dyn Fn(Range<usize>) -> Question,
    ) -> Asked<Vec<Part<T>>> {
        let own = &pieces[range.clone()];
        let divisible = halvings > 0 && own.len() > 1 && size(own) >= SMALLEST_TO_HALVE;
        if let Some(answer) = self.put(question(range.clone()), divisible)? {
            return Ok(vec![Part { range, answer }]);
        }
        let middle = range.start + cut(own, size(own) / 2, size(own)).min(own.len() - 1);
        let halves = [range.start..middle, middle..range.end];
        let halves = halves.into_iter().map(|half| self.ask_or_halve(pieces, half, halvings - 1, question));
        Ok(all(halves)?.into_iter().flatten().collect())
    }
}

fn size(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| piece.tokens).sum()
}

/// Ranges of about equal size, each within `budget` unless a single piece is larger.
fn divide(pieces: &[Piece], budget: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut left) = (0, size(pieces));
    while start < pieces.len() {
        let rest = &pieces[start..];
        let length = if left <= budget { rest.len() } else { cut(rest, left / left.div_ceil(budget), budget) };
        left -= size(&rest[..length]);
        ranges.push(start..start + length);
        start += length;
    }
    ranges
}

/// How many pieces to take, at least one: up to the best opening near `target` tokens, and within `limit`.
fn cut(pieces: &[Piece], target: usize, limit: usize) -> usize {
    let taken = pieces.iter().scan(0, |taken, piece| {
        *taken += piece.tokens;
        Some(*taken)
    });
    let places = (1..).zip(taken).take_while(|(_, taken)| *taken <= limit).map(|(count, taken)| {
        let distance = taken.abs_diff(target);
        let opening = pieces.get(count).filter(|_| distance <= target / 8).map_or(0, |next| next.opening);
        (std::cmp::Reverse(opening), distance, count)
    });
    places.min().map_or(1, |(_, _, count)| count)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn parts_cover_every_piece_once_and_fit(sizes in prop::collection::vec((0..90usize, 0..3u8), 0..80), budget in 50..400usize) {
            let pieces: Vec<_> = sizes.into_iter().map(|(tokens, opening)| Piece { tokens, opening }).collect();
            let ranges = divide(&pieces, budget);
            prop_assert!(ranges.iter().cloned().flatten().eq(0..pieces.len()));
            prop_assert!(ranges.into_iter().all(|range| range.len() == 1 || size(&pieces[range]) <= budget));
        }
    }
}
