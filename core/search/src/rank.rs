//! Scores the passages for a query.

use debrief_text::sorting::Order;
use hashbrown::HashMap;

use super::index::Index;
use super::query::Query;

/// What another name for the same thing counts for, and what a guess at a word's spelling does.
const ALIAS_WEIGHT: f32 = 0.9;
const GUESS_WEIGHT: f32 = 0.7;
/// For a page or a unit that is named after what the query asks about, among this many of the best.
const SUBJECT_FACTOR: f32 = 1.5;
const SUBJECT_DEPTH: usize = 50;
/// The least share of its score that age leaves a unit.
const AGE_FLOOR: f32 = 0.5;
/// The usual constant of reciprocal rank fusion.
const FUSION_OFFSET: f32 = 60.0;
/// How many of each ranking are looked at.
pub const DEPTH: usize = 1000;

/// Slots with their scores, the best first.
pub type Ranking = Vec<(usize, f32)>;

impl Index {
    /// BM25 by slot, times the share of the query that the passage holds. A name counts by the best of its spellings,
    /// never their sum.
    pub(super) fn by_words(&self, query: &Query) -> Vec<f32> {
        let mut totals = vec![(0.0, 0.0); self.slots.len()];
        for part in &query.parts {
            let mut best = vec![0.0_f32; totals.len()];
            part.terms.iter().flat_map(|term| self.postings.scores(term)).for_each(|(slot, score)| best[slot] += score);
            for name in &part.aliases {
                let weight = ALIAS_WEIGHT * part.terms.len() as f32 / name.len() as f32;
                self.holding_all(name).for_each(|(slot, score)| best[slot] = best[slot].max(score * weight));
            }
            for (slot, score) in part.guesses.iter().flat_map(|guess| self.postings.scores(guess)) {
                best[slot] = best[slot].max(score * GUESS_WEIGHT);
            }
            for ((total, held), score) in totals.iter_mut().zip(best).filter(|(_, score)| *score > 0.0) {
                *total += score * part.weight;
                *held += part.share;
            }
        }
        totals.into_iter().map(|(total, held)| total * held).collect()
    }

    pub(super) fn favour_subjects(&self, ranking: &mut Ranking, query: &Query) {
        let depth = ranking.len().min(SUBJECT_DEPTH);
        for (slot, score) in &mut ranking[..depth] {
            if self.slots[*slot].as_ref().is_some_and(|(_, passage)| query.is_about(&passage.label)) {
                *score *= SUBJECT_FACTOR;
            }
        }
        ranking[..depth].order_by(|one, other| other.1.total_cmp(&one.1));
    }

    fn holding_all(&self, name: &[String]) -> impl Iterator<Item = (usize, f32)> {
        let mut found: Ranking = name.iter().take(1).flat_map(|term| self.postings.scores(term)).collect();
        for term in name.iter().skip(1) {
            let before: HashMap<usize, f32> = found.into_iter().collect();
            found = self
                .postings
                .scores(term)
                .filter_map(|(slot, score)| Some((slot, before.get(&slot)? + score)))
                .collect();
        }
        found.into_iter()
    }

    /// The best of the slots that scored at all, once age has been counted. Of two equals the newer comes first.
    pub(super) fn ranked(&self, scores: Vec<f32>, today: jiff::civil::Date, admits: impl Fn(usize) -> bool) -> Ranking {
        let passage = |slot: usize| self.slots[slot].as_ref().map(|(_, passage)| passage);
        let aged = |(slot, score): (usize, f32)| {
            let age =
                passage(slot).and_then(|it| Some((it.date?.duration_until(today).as_hours() / 24, it.half_life_days?)));
            let freshness = age.map_or(1.0, |(days, half_life)| (-(days.max(0) as f32) / half_life).exp2());
            (slot, score * (AGE_FLOOR + (1.0 - AGE_FLOOR) * freshness))
        };
        let scored = scores.into_iter().enumerate().filter(|&(slot, score)| score > 0.0 && admits(slot));
        let mut ranking: Ranking = scored.map(aged).collect();
        let date = |slot| passage(slot).and_then(|passage| passage.date);
        let order = |a: &(usize, f32), b: &(usize, f32)| {
            b.1.total_cmp(&a.1).then_with(|| date(b.0).cmp(&date(a.0))).then(a.0.cmp(&b.0))
        };
        if ranking.len() > DEPTH {
            ranking.select_nth_unstable_by(DEPTH, order);
            ranking.truncate(DEPTH);
        }
        ranking.order_by(order);
        ranking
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
