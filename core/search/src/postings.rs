//! The segments that one search looks at, as one run of numbered passages.

use std::ops::Range;

use super::segment::Segment;

const SATURATION: f32 = 1.2;
/// Below the usual 0.75, at which a stub of three words outranks every passage that says something.
const LENGTH_WEIGHT: f32 = 0.3;

/// The slots of the passages that hold something, in order, and how often each does.
pub type Uses = Vec<(usize, f32)>;

pub struct Postings<'a> {
    /// Each with the slot of its first passage, in order.
    segments: Vec<(usize, &'a Segment)>,
    /// By slot; zero between segments.
    lengths: Vec<u32>,
    usual_length: f32,
    pub passages: usize,
}

impl<'a> Postings<'a> {
    pub fn new(segments: Vec<(usize, &'a Segment)>) -> Self {
        let (mut lengths, mut passages) = (Vec::new(), 0);
        for (first, segment) in &segments {
            lengths.resize(*first, 0);
            lengths.extend_from_slice(&segment.lengths);
            passages += segment.lengths.len();
        }
        let total: u64 = lengths.iter().map(|length| u64::from(*length)).sum();
        Self { segments, lengths, usual_length: (total as f32 / passages as f32).max(1.0), passages }
    }

    pub fn slots(&self) -> usize {
        self.lengths.len()
    }

    pub fn uses(&self, term: &str) -> Uses {
        let mut uses = Uses::new();
        for (first, segment) in &self.segments {
            uses.extend(segment.uses(term).map(|(passage, count)| (first + passage, count)));
        }
        uses
    }

    /// Of the passages that hold every one of `terms`.
    pub fn uses_of_all(&self, terms: &[String]) -> Uses {
        let lists = terms.iter().map(|term| self.uses(term));
        let both = |mut one: Uses, other: Uses| {
            one.retain(|(slot, _)| other.binary_search_by_key(slot, |it| it.0).is_ok());
            one
        };
        lists.reduce(both).unwrap_or_default()
    }

    /// The slots of its own note that lie within `reach` of one.
    pub fn around(&self, slot: usize, reach: usize) -> Range<usize> {
        let own = self.segments.get(self.segments.partition_point(|(first, _)| *first <= slot).saturating_sub(1));
        own.map_or(0..0, |(first, it)| {
            slot.saturating_sub(reach).max(*first)..(slot + reach + 1).min(first + it.lengths.len())
        })
    }

    /// BM25's share of a term's rarity that goes to a passage which holds it `count` times.
    pub fn strength(&self, slot: usize, count: f32) -> f32 {
        let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.lengths[slot] as f32 / self.usual_length;
        count * (SATURATION + 1.0) / (count + SATURATION * length)
    }
}

/// The inverse document frequency.
pub fn rarity(holders: usize, passages: usize) -> f32 {
    ((passages.saturating_sub(holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln_1p()
}
