//! Where in the transcripts a query's words gather.
//!
//! At a table a question's words are seldom in one sentence: the place is named, the stranger comes in minutes later,
//! and the price after that. So a step is scored by its own words, by its neighbours' and by those of the whole scene.

use crate::query::Query;
use debrief_text::Order;

/// How many steps on each side still count, and for how much.
const REACHES: [(usize, f32); 3] = [(0, 0.6), (3, 1.0), (WIDE, 1.0)];
pub const WIDE: usize = 24;
/// An excerpt is taken from this many steps on each side of a peak. No two scenes overlap.
pub const SCENE: usize = 7;
const SATURATION: f32 = 2.0;
/// How many steps are looked at for peaks.
const DEPTH: usize = 1000;

/// The steps at which the fitting scenes peak, the best first.
pub fn peaks(query: &Query, steps: usize, most: usize) -> Vec<usize> {
    let (mut scores, mut coverage, mut holds_one) = (vec![0.0_f32; steps], vec![0.0_f32; steps], vec![false; steps]);
    let mut density = vec![0.0_f32; steps];
    for part in query.parts.iter().filter(|part| !part.uses.is_empty()) {
        part.uses.iter().for_each(|(step, _)| holds_one[*step] = true);
        for (reach, weight) in REACHES {
            density.fill(0.0);
            part.uses.iter().for_each(|&(step, count)| spread(&mut density, step, count, reach));
            let present: f32 = density.iter().map(|density| density.min(1.0)).sum();
            let worth = part.weight * weight * (steps as f32 / (1.0 + present)).ln_1p();
            scores.iter_mut().zip(&density).for_each(|(score, it)| *score += worth * it / (it + SATURATION));
        }
        coverage.iter_mut().zip(&density).for_each(|(covered, density)| *covered += part.share * density.min(1.0));
    }
    let mut ranking: Vec<_> =
        (0..steps).filter(|&step| holds_one[step]).map(|step| (step, scores[step] * coverage[step])).collect();
    let order = |one: &(usize, f32), other: &(usize, f32)| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0));
    if ranking.len() > DEPTH {
        ranking.select_nth_unstable_by(DEPTH, order);
        ranking.truncate(DEPTH);
    }
    ranking.order_by(order);

    let mut peaks: Vec<usize> = Vec::new();
    for (step, _) in ranking {
        if peaks.len() < most && peaks.iter().all(|peak| peak.abs_diff(step) > 2 * SCENE) {
            peaks.push(step);
        }
    }
    peaks
}

/// Adds `count` at `step`, and less and less of it on both sides.
fn spread(density: &mut [f32], step: usize, count: f32, reach: usize) {
    let fall = count / (reach + 1) as f32;
    let (start, end) = (step.saturating_sub(reach), (step + reach + 1).min(density.len()));
    for (at, density) in (start..).zip(&mut density[start..end]) {
        *density += count - fall * at.abs_diff(step) as f32;
    }
}
