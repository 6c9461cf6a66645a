//! Chooses the passages that go into the recap.

use super::passage::{self, Form, Passage};
use super::reading::Reading;
use super::topics::Topic;
use crate::extract::offline::script::Voice;

/// Only so many of the most salient sentences for each event are put into words.
const SHORTLIST: usize = 12;
/// What it costs to stand right beside a chosen passage. The cost fades over a share of the session.
const CROWDING: f32 = 2.0;
/// What it costs to repeat all the words of a chosen passage.
const REPETITION: f32 = 3.0;

#[derive(Debug, Clone)]
pub struct Chosen {
    pub passage: Passage,
    /// How much it matters, before its neighbours are counted against it.
    pub worth: f32,
}

/// In the order of play. `milestones` are sentences that other rules found to matter, such as an item's being taken.
pub fn choose(reading: &Reading, milestones: &[usize], max_events: usize) -> Vec<Chosen> {
    if reading.script.style.prose {
        return from_prose(reading, max_events);
    }
    let words: usize = reading.script.play().map(|(_, sentence)| sentence.words.len()).sum();
    let count = max_events.min(((words as f32).sqrt() * 0.36).ceil() as usize);
    let long_enough = |index: &usize| reading.vocabulary.content(*index).count() >= 2;
    let asserted = (0..reading.script.sentences.len()).filter(|index| reading.is_asserted(*index)).filter(long_enough);
    let mut shortlist = reading.ranked(asserted);
    shortlist.truncate(count * SHORTLIST);
    shortlist.extend(milestones);

    let weigh = |index: usize| {
        let passage = passage::full(reading, index)?;
        let bonus = if milestones.contains(&index) { 1.5 } else { 0.0 };
        let worth = reading.salience(index) + bonus - awkwardness(reading, index, &passage)?;
        Some((Chosen { passage, worth }, 0.0))
    };
    let mut candidates: Vec<(Chosen, f32)> = shortlist.into_iter().filter_map(weigh).collect();
    let reach = reading.script.sentences.len() as f32 / count.max(1) as f32 / 4.0;
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let value = |(candidate, cost): &(Chosen, f32)| candidate.worth - cost;
        let Some((best, _)) = candidates.iter().max_by(|one, other| value(one).total_cmp(&value(other))).cloned()
        else {
            break;
        };
        candidates
            .retain(|(other, _)| other.passage.last < best.passage.first || other.passage.first > best.passage.last);
        for (other, cost) in &mut candidates {
            let distance = other.passage.first.abs_diff(best.passage.first) as f32;
            *cost = cost.max(
                CROWDING * (-distance / reach).exp()
                    + REPETITION * overlap(reading, &other.passage, &best.passage).powi(2),
            );
        }
        chosen.push(best);
    }
    chosen.sort_by_key(|event| event.passage.first);
    chosen
}

/// How much worse than a plain statement the passage reads; none if it is no event at all.
fn awkwardness(reading: &Reading, index: usize, passage: &Passage) -> Option<f32> {
    let (sentence, topics) = (reading.sentence(index)?, reading.topics(index));
    let is_players = matches!(sentence.voice, Voice::Player(_) | Voice::Unknown);
    let is_quote = passage.form != Form::Statement;
    let is_denial = topics.has(Topic::Negation) && sentence.voice != Voice::Npc && sentence.words.len() < 12;
    if is_denial || is_players && is_quote && topics.has(Topic::Plan) {
        return None;
    }
    let form = match (passage.form, sentence.voice) {
        (Form::Statement, _) => 0.0,
        (Form::Unclear, _) => 2.0,
        (Form::Attributed, Voice::Npc) => 0.1,
        (Form::Attributed, _) | (Form::Quoted, Voice::Npc) => 0.4,
        (Form::Quoted, _) => 1.2,
    };
    let is_ragged = passage.text.contains(['…', '—']);
    Some(form + if is_ragged { 0.7 } else { 0.0 })
}

/// The share of one passage's content words that the other holds too.
fn overlap(reading: &Reading, one: &Passage, other: &Passage) -> f32 {
    let lemmas = |passage: &Passage| passage.sentences().flat_map(|index| reading.vocabulary.content(index));
    let shared = lemmas(one).filter(|term| lemmas(other).any(|known| std::ptr::eq(known, *term))).count();
    shared as f32 / lemmas(one).count().max(1) as f32
}

/// In an account from memory nearly every sentence is an event. One that opens with a pronoun stays with the one before.
fn from_prose(reading: &Reading, max_events: usize) -> Vec<Chosen> {
    let mut chosen: Vec<Chosen> = Vec::new();
    for (index, sentence) in reading.script.play().filter(|(_, sentence)| !sentence.is_question() || sentence.quoted) {
        let opens_with = |options: &[&str]| sentence.words.first().is_some_and(|first| options.contains(&first.bare()));
        let leans_back = opens_with(&["he", "she", "it", "his", "her", "this", "that"])
            || sentence.quoted
            || sentence.text.starts_with(char::is_lowercase) && reading.script.style.capitals;
        let before = chosen.last_mut().filter(|before| {
            let is_same_turn = reading.sentence(before.passage.last).is_some_and(|last| last.turn == sentence.turn);
            leans_back && is_same_turn && before.passage.last + 1 == index && before.passage.text.len() < 300
        });
        match (before, passage::brief(reading, index)) {
            (Some(before), _) => {
                before.passage = passage::as_written(reading, before.passage.first, index);
                before.worth = before.worth.max(reading.salience(index));
            }
            (None, Some(passage)) if sentence.words.len() >= 3 => {
                chosen.push(Chosen { passage, worth: reading.salience(index) })
            }
            _ => {}
        }
    }
    chosen.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    chosen.truncate(max_events);
    chosen.sort_by_key(|event| event.passage.first);
    chosen
}
