//! Says where a campaign stands, from what is on disk and nothing else.

use debrief_text::language::capitalised;

use super::listed;
use super::log::Log;
use super::state::{Meter, State, Track};

const RECALLED_ENTRIES: usize = 2;

/// Three to five sentences.
pub fn recap(state: &State, log: &Log) -> String {
    let told = log.latest_narrative(RECALLED_ENTRIES);
    let told: Vec<_> = told.iter().map(|entry| format!("“{}”", entry.trim_end_matches('.'))).collect();
    let situation = match told.is_empty() {
        true => "The log has no narrative entry yet.".to_owned(),
        false => format!("The story stopped at {}.", told.join(", then ")),
    };
    let under_way = tracks(state, |kind| kind != "vow" && kind != "bonds");
    let under_way = (!under_way.is_empty()).then(|| format!("Still under way: {}.", listed(&under_way)));
    let sentences = [Some(condition(state)), Some(vows(state)), under_way, Some(situation), gaps(state)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn condition(state: &State) -> String {
    let character = &state.character;
    let name = character.name.as_deref().unwrap_or("The character");
    let known = |meter: Meter| Some(format!("{} {}", meter.written(character.meter(meter)?), meter.word()));
    let meters: Vec<_> = Meter::ALL.into_iter().filter_map(known).collect();
    if meters.is_empty() {
        format!("{name} has no meters on record.")
    } else {
        format!("{name} has {}.", listed(&meters))
    }
}

pub fn vows(state: &State) -> String {
    let vows = tracks(state, |kind| kind == "vow");
    match vows.len() {
        0 if state.knows_vows => "No vow is active.".to_owned(),
        0 => "No vows are on record.".to_owned(),
        1 => format!("The active vow is {}.", listed(&vows)),
        _ => format!("The active vows are {}.", listed(&vows)),
    }
}

/// One sentence that names what is missing or unreadable.
pub fn gaps(state: &State) -> Option<String> {
    (!state.gaps.is_empty()).then(|| format!("{}.", capitalised(&state.gaps.join("; "))))
}

fn tracks(state: &State, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let described = |track: &Track| {
        let rank = track.rank.map(|rank| rank.word().to_owned());
        let details: Vec<_> =
            rank.into_iter().chain(track.ticks.as_ref().map(|ticks| format!("{}/40 ticks", ticks.value))).collect();
        if details.is_empty() {
            format!("“{}”", track.name)
        } else {
            format!("“{}” ({})", track.name, details.join(", "))
        }
    };
    state.tracks.iter().filter(|track| track.is_active && is_wanted(&track.kind)).map(described).collect()
}
