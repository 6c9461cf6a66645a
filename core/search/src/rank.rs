//! Scores the passages for a query.

use debrief_text::Order;
use hashbrown::HashMap;

use super::HitKind;
use super::index::Index;
use super::postings::Postings;
use super::query::Query;

/// For a page or a unit that is named after what the query asks about, among this many of the best.
const SUBJECT_FACTOR: f32 = 1.5;
const SUBJECT_DEPTH: usize = 50;
/// What a word of the next passage counts for at most, and over how many passages that fades.
const NEIGHBOUR: f32 = 0.6;
const REACH: usize = 6;
/// The least share of its score that age leaves a unit.
const AGE_FLOOR: f32 = 0.5;
/// The usual constant of reciprocal rank fusion.
const FUSION_OFFSET: f32 = 60.0;
/// How many of each ranking are looked at.
pub const DEPTH: usize = 1000;

/// Slots with their scores, the best first.
pub type Ranking = Vec<(usize, f32)>;

/// BM25 by slot, times the share of the query that the passage holds.
pub fn by_words(query: &Query, postings: &Postings) -> Vec<f32> {
    let mut totals = vec![(0.0, 0.0); postings.slots()];
    for part in &query.parts {
        for &(slot, count) in &part.uses {
            totals[slot].0 += part.weight * part.rarity * postings.strength(slot, count);
            totals[slot].1 += part.share;
        }
    }
    totals.into_iter().map(|(total, held)| total * held).collect()
}

/// As [`by_words`], for a question. Its words are seldom in one paragraph, so those of the neighbours count in part.
pub fn in_context(query: &Query, postings: &Postings) -> Vec<f32> {
    let (mut totals, mut own) = (vec![(0.0, 0.0); postings.slots()], vec![false; postings.slots()]);
    for part in &query.parts {
        let mut credits = vec![(0.0_f32, 0.0_f32); postings.slots()];
        for &(slot, count) in &part.uses {
            for near in postings.around(slot, REACH) {
                let credit = NEIGHBOUR * (1.0 - near.abs_diff(slot) as f32 / (REACH + 1) as f32);
                credits[near] = (credits[near].0.max(credit), credits[near].1.max(credit));
            }
            (credits[slot], own[slot]) = ((postings.strength(slot, count).max(credits[slot].0), 1.0), true);
        }
        for (total, (strength, held)) in totals.iter_mut().zip(credits) {
            *total = (total.0 + part.weight * part.rarity * strength, total.1 + part.share * held);
        }
    }
    totals.into_iter().zip(own).map(|((total, held), own)| total * held * f32::from(own)).collect()
}

impl Index {
    pub(super) fn favour_subjects(&self, ranking: &mut Ranking, query: &Query) {
        let depth = ranking.len().min(SUBJECT_DEPTH);
        for (slot, score) in &mut ranking[..depth] {
            if self.at(*slot).is_some_and(|(_, passage)| query.is_about(&self.stems.of(&passage.label))) {
                *score *= SUBJECT_FACTOR;
            }
        }
        ranking[..depth].order_by(|one, other| other.1.total_cmp(&one.1));
    }

    /// The best of the slots that scored at all, once age has been counted. Of two equals the newer comes first.
    pub(super) fn ranked(&self, scores: Vec<f32>, today: i32, kind: Option<HitKind>) -> Ranking {
        let passages = self.notes.iter().flat_map(|note| &note.read.passages);
        let scored = scores.into_iter().zip(passages).enumerate();
        let wanted = scored.filter(|(_, (score, passage))| *score > 0.0 && kind.is_none_or(|it| it == passage.kind));
        let aged = wanted.map(|(slot, (score, passage))| {
            let age = passage.day.zip(passage.kind.of_unit()).filter(|_| passage.ages);
            let freshness = age
                .map_or(1.0, |(day, kind)| (-(today.saturating_sub(day).max(0) as f32) / kind.half_life_days()).exp2());
            (slot, score * (AGE_FLOOR + (1.0 - AGE_FLOOR) * freshness), passage.day)
        });
        let mut ranking: Vec<_> = aged.collect();
        type Entry = (usize, f32, Option<i32>);
        let order = |a: &Entry, b: &Entry| b.1.total_cmp(&a.1).then(b.2.cmp(&a.2)).then(a.0.cmp(&b.0));
        if ranking.len() > DEPTH {
            ranking.select_nth_unstable_by(DEPTH, order);
            ranking.truncate(DEPTH);
        }
        ranking.order_by(order);
        ranking.into_iter().map(|(slot, score, _)| (slot, score)).collect()
    }
}

/// Reciprocal rank fusion. A passage with no vector, such as a private one, has its rank by words counted twice.
pub fn fused(by_words: &Ranking, by_meaning: &Ranking, has_vector: impl Fn(usize) -> bool) -> Ranking {
    let share = |rank: usize| 1.0 / (FUSION_OFFSET + rank as f32 + 1.0);
    let weighed =
        |(rank, &(slot, _)): (usize, &(usize, f32))| (slot, share(rank) * if has_vector(slot) { 1.0 } else { 2.0 });
    let mut ranking: Ranking = by_words.iter().enumerate().map(weighed).collect();
    let places: HashMap<usize, usize> = ranking.iter().enumerate().map(|(at, (slot, _))| (*slot, at)).collect();
    for (rank, &(slot, _)) in by_meaning.iter().enumerate() {
        match places.get(&slot) {
            Some(&at) => ranking[at].1 += share(rank),
            None => ranking.push((slot, share(rank))),
        }
    }
    ranking.order_by(|one, other| other.1.total_cmp(&one.1));
    ranking
}
