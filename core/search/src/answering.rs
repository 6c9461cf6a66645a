//! The passages that may answer a question, from notes and transcripts in one order.

use debrief_notes::vault::Vault;
use debrief_text::Order;
use hashbrown::HashMap;

use super::hit::Hit;
use super::index::Index;
use super::postings::rarity;
use super::query::Query;
use super::rank::Ranking;
use super::spoken::Scenes;

/// How many passages are read, and so shown first.
pub const SHOWN: usize = 5;
pub const MOST_SCENES: usize = 5;
const MOST_FROM_NOTES: usize = 40;
const MOST_FROM_ONE_NOTE: usize = 5;
/// What each place further down its own ranking costs a passage.
const PLACE_COST: f32 = 0.04;
const SCENE_PLACE_COST: f32 = 0.15;
/// A note is easier to read than speech, and has been through the GM's hands.
const SCENE_FACTOR: f32 = 0.95;
/// A passage that holds this share of what the best one does may bring it up to date.
const AS_FITTING: f32 = 0.95;

impl Index {
    /// Their own scores do not compare, so both kinds go by how much of the question they hold, and by their places.
    pub(super) fn answering(
        &self,
        vault: &Vault,
        query: &Query,
        ranking: &Ranking,
        passages: usize,
        scenes: &Scenes,
    ) -> Vec<Hit> {
        let mut taken: HashMap<&str, usize> = HashMap::new();
        let spread = ranking.iter().filter(|(slot, _)| {
            self.at(*slot).is_some_and(|(note, _)| {
                *taken.entry(&note.path).and_modify(|count| *count += 1).or_insert(1) <= MOST_FROM_ONE_NOTE
            })
        });
        let from_notes = spread.take(MOST_FROM_NOTES).filter_map(|(slot, _)| self.hit(vault, *slot, query, true));
        let placed = |(place, hit), factor, cost| (hit, factor / (1.0 + cost * place as f32));
        let from_notes = from_notes.enumerate().map(|it| placed(it, 1.0, PLACE_COST));
        let excerpts = self.excerpts(scenes, vault).enumerate().map(|it| placed(it, SCENE_FACTOR, SCENE_PLACE_COST));

        let fit = |hit: &Hit| {
            let terms = self.stems.of(&format!("{} {}", hit.label, hit.state));
            let parts = query.parts.iter().zip(&scenes.query.parts);
            let held = parts.filter(|(noted, said)| noted.is_in(&terms) || said.is_in(&terms));
            held.map(|(noted, said)| noted.weight * rarity(noted.uses.len() + said.uses.len(), passages + scenes.steps))
                .sum::<f32>()
        };
        let mut found: Vec<_> = from_notes.chain(excerpts).map(|(hit, worth)| (fit(&hit), worth, hit)).collect();
        found.order_by(|one, other| (other.0 * other.1).total_cmp(&(one.0 * one.1)));

        let mut hits: Vec<(f32, Hit)> = Vec::new();
        for (fit, _, hit) in found {
            if hits.iter().all(|(_, earlier)| earlier.state != hit.state) {
                hits.push((fit, hit));
            }
        }
        show_the_latest(&mut hits);
        hits.into_iter().map(|(_, hit)| hit).collect()
    }
}

/// What was true in an early session may be no more. So of the passages that fit best, the last session's is among
/// those shown, and is marked if they tell of several.
fn show_the_latest(hits: &mut [(f32, Hit)]) {
    let best = hits.first().map_or(0.0, |(fit, _)| *fit);
    let fitting = hits.iter().enumerate().filter(|(_, (fit, _))| *fit >= best * AS_FITTING);
    let dated: Vec<_> = fitting.filter_map(|(at, (_, hit))| Some((hit.session()?, std::cmp::Reverse(at)))).collect();
    let Some((last, std::cmp::Reverse(at))) = dated.iter().max() else { return };
    if dated.iter().any(|(session, _)| session < last) {
        hits[*at].1.is_latest = true;
        hits[(SHOWN - 1).min(*at)..=*at].rotate_right(1);
    }
}
