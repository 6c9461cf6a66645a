//! Groups the events into scenes, and gives each a heading.

use std::ops::Range;

use super::events::Chosen;
use super::outline::{self, Outline};
use super::reading::Reading;
use crate::extract::offline::script::{Voice, phrases};
use crate::language::capitalised;

/// Fewer events read better as one list.
const FEWEST_EVENTS: usize = 5;
/// A scene with more events is cut at its longest pause.
const LONGEST_SCENE: usize = 6;

phrases! {
    MORNING = "next morning, following morning, next day, following day, morning comes, morning came";
    NIGHT = "make camp, set up camp, first watch, second watch, for the night, night falls, that night";
    ROAD = "the road, roadway, the trail, journey, the highway, on horseback";
}

/// For each event, the heading of its scene.
pub fn headings(reading: &Reading, outline: &Outline, events: &[Chosen]) -> Vec<Option<String>> {
    let mut headings: Vec<Option<String>> = Vec::new();
    let fewest = if reading.script.style.prose { FEWEST_EVENTS * 2 } else { FEWEST_EVENTS };
    if events.len() >= fewest && reading.script.style.english {
        let setting = |event: &Chosen| {
            let at = event.passage.sentences().last().unwrap_or_default();
            let fight = outline.fight_at(at).map(|fight| fight.sentences.start);
            (fight, outline.visit_at(at).filter(|_| fight.is_none()).map(|visit| visit.sentence))
        };
        let mut from = 0;
        for scene in events.chunk_by(|one, next| setting(one) == setting(next)).flat_map(divided) {
            let (Some(first), Some(last)) = (scene.first(), scene.last()) else { continue };
            let end = last.passage.sentences().last().unwrap_or_default() + 1;
            let heading = heading(reading, outline, from, first.passage.first..end, scene.len());
            let heading =
                heading.or_else(|| headings.last().cloned().flatten().map(|before| following(&before, scene.len())));
            headings.extend(scene.iter().map(|_| heading.clone()));
            from = end;
        }
    }
    headings.resize(events.len(), None);
    headings
}

/// With nothing to name a scene by, a single event joins the scene before, and more get a plain heading.
fn following(before: &str, events: usize) -> String {
    match events {
        _ if before.starts_with("Fight") => "After the fight".to_owned(),
        1 => before.to_owned(),
        _ => "Later".to_owned(),
    }
}

fn divided(scene: &[Chosen]) -> Vec<&[Chosen]> {
    let (mut whole, mut pending) = (Vec::new(), vec![scene]);
    while let Some(part) = pending.pop() {
        let pause = |at: &usize| part[*at].passage.first.saturating_sub(part[*at - 1].passage.last);
        match (2..part.len().saturating_sub(1)).max_by_key(pause).filter(|_| part.len() > LONGEST_SCENE) {
            Some(at) => pending.extend([&part[at..], &part[..at]]),
            None => whole.push(part),
        }
    }
    whole
}

/// `since` is where the scene before it ended.
fn heading(reading: &Reading, outline: &Outline, since: usize, scene: Range<usize>, events: usize) -> Option<String> {
    if let Some(fight) = outline.fight_at(scene.end - 1) {
        return Some(fight.against().map_or_else(|| "Fight".to_owned(), |foes| format!("Fight with the {foes}")));
    }
    let place = outline
        .visit_at(scene.end - 1)
        .filter(|visit| visit.sentence >= since)
        .and_then(|visit| reading.name(visit.entity));
    let person = outline::present(reading, scene.clone()).first().and_then(|(entity, _)| reading.name(*entity));
    let narrates = |phrases, least| {
        let narrated =
            (scene.start.saturating_sub(10).max(since)..scene.end).filter_map(|index| reading.sentence(index));
        events > 1 && narrated.filter(|one| one.voice == Voice::Narration && one.has(phrases)).count() >= least
    };
    match (place, person) {
        (Some(place), Some(person)) => Some(format!("{}, with {person}", capitalised(&place))),
        (Some(place), None) => Some(capitalised(&place)),
        (None, Some(person)) => Some(format!("With {person}")),
        _ if narrates(&ROAD, 3) => Some("On the road".to_owned()),
        _ if narrates(&MORNING, 1) => Some("The next day".to_owned()),
        _ if narrates(&NIGHT, 1) => Some("That night".to_owned()),
        _ => None,
    }
}
