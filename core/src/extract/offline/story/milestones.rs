//! What a GM wants in a recap beyond what the trained weights find: turning points, arrivals, outcomes and stakes.

use std::collections::{BTreeMap, BTreeSet};

use super::items::Found;
use super::outline::{Outline, Visit};
use super::reading::Reading;
use super::topics::Topic;
use crate::extract::offline::script::Voice;

const AT_STAKE: f32 = 0.3;
const DESCRIBING: f32 = 0.8;
/// Players speak in short turns, which the weights hold against them.
const PLAYERS_OWN: f32 = 0.5;

/// The sentences that other rules found to matter, each with what that adds to its salience.
pub struct Milestones(BTreeMap<usize, f32>);

impl Milestones {
    pub fn of(
        reading: &Reading,
        outline: &Outline,
        items: &[Found],
        turning_points: &[usize],
        moments: impl Iterator<Item = usize>,
    ) -> Self {
        let is_narrated = |index: &usize| reading.sentence(*index).is_some_and(|one| one.voice == Voice::Narration);
        let outcomes = outline.fights.iter().filter_map(|fight| {
            fight
                .sentences
                .clone()
                .rev()
                .take(30)
                .filter(is_narrated)
                .find(|index| reading.topics(*index).any(&[Topic::Defeat, Topic::Death]))
        });
        let onsets = outline.fights.iter().filter_map(|fight| fight.onset(reading));
        let mut visited = BTreeSet::new();
        let is_first = |visit: &&Visit| visited.insert(visit.entity);
        let first_visits = outline.visits.iter().filter(is_first).map(|visit| visit.sentence);
        let last_turn = reading.script.play().filter(|(index, _)| is_narrated(index)).last().map(|(_, last)| last.turn);
        let ending: Vec<_> =
            reading.script.play().filter(|(_, one)| Some(one.turn) == last_turn).map(|(index, _)| index).collect();
        let ending = ending.into_iter().rev().take(4);
        let minor = items.iter().map(|found| found.sentence).chain(first_visits).chain(ending);
        let major =
            outcomes.chain(onsets).map(|index| (index, 1.5)).chain(turning_points.iter().map(|index| (*index, 2.0)));
        let prizes = items.iter().filter(|found| found.is_named).map(|found| (found.sentence, 3.0));
        // A recap tells how a fight began and ended, not each blow.
        let blows = outline
            .fights
            .iter()
            .flat_map(|fight| fight.sentences.clone())
            .filter(is_narrated)
            .map(|index| (index, -0.5));
        Self(blows.chain(minor.chain(moments).map(|index| (index, 1.2))).chain(major).chain(prizes).collect())
    }

    pub fn holds(&self, index: usize) -> bool {
        self.0.get(&index).is_some_and(|bonus| *bonus > 0.0)
    }

    /// What is added to the sentence's salience.
    pub fn bonus(&self, reading: &Reading, index: usize) -> f32 {
        stakes(reading, index) + self.0.get(&index).unwrap_or(&0.0)
    }
}

/// What a sentence gains for bearing on the plot, or loses for only describing. The trained weights are kind to
/// description, since a synopsis repeats its rare words.
fn stakes(reading: &Reading, index: usize) -> f32 {
    use Topic::{
        Agreement, Crime, Death, Defeat, Discovery, Handover, Kin, Money, Outcome, Past, Secret, Task, Trade, Treasure,
    };
    let plot = [
        Agreement, Crime, Death, Defeat, Discovery, Handover, Kin, Money, Outcome, Past, Secret, Task, Trade, Treasure,
    ];
    let count = reading.topics(index).count(&plot).min(3);
    match reading.sentence(index).map(|sentence| sentence.voice) {
        Some(Voice::Narration) if count == 0 => -DESCRIBING,
        Some(Voice::Player(_) | Voice::Unknown) if count > 0 => count as f32 * AT_STAKE + PLAYERS_OWN,
        _ => count as f32 * AT_STAKE,
    }
}
