//! Compares the state files with the log.

use serde::Serialize;

use super::Game;
use super::entry::Entry;
use super::state::{Meter, Subject};
use crate::language::fold;

/// The fields under which this and other tools name a track.
const TRACK_KEYS: [&str; 7] = ["track", "vow", "name", "label", "journey", "fight", "foe"];

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    /// A meter, or a track's name.
    pub what: String,
    pub sheet: i32,
    pub log: i32,
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub subject: Subject,
}

impl Mismatch {
    pub fn sentence(&self) -> String {
        let Self { what, sheet, log, .. } = self;
        match self.subject {
            Subject::Meter(meter) => {
                format!("{what} is {} on the sheet but {} in the log", meter.written(*sheet), meter.written(*log))
            }
            Subject::Track(_) => format!("“{what}” has {sheet} ticks on the sheet but {log} in the log"),
        }
    }
}

pub fn mismatches(game: &Game) -> Vec<Mismatch> {
    let meters =
        Meter::ALL.map(|meter| (meter.word().to_owned(), Subject::Meter(meter), logged_meter(&game.log.rolls, meter)));
    let marks = marks(&game.log.rolls);
    let active = game.state.tracks.iter().enumerate().filter(|(_, track)| track.is_active);
    let tracks = active.map(|(index, track)| {
        let name = fold(&track.name);
        (
            track.name.clone(),
            Subject::Track(index),
            marks.iter().rfind(|(marked, _)| *marked == name).map(|(_, ticks)| *ticks),
        )
    });
    let mismatch = |(what, subject, logged): (String, Subject, Option<i32>)| {
        let (figure, log) = (game.state.figure(subject)?, logged?);
        (figure.value != log).then(|| Mismatch { what, sheet: figure.value, log, file: figure.path.clone(), subject })
    };
    meters.into_iter().chain(tracks).filter_map(mismatch).collect()
}

/// Where the latest change left a meter. None when a later roll saw another value: it changed outside the log.
fn logged_meter(rolls: &[Entry], meter: Meter) -> Option<i32> {
    let mut readings = rolls.iter().rev().filter_map(|roll| roll.reading(meter.word())).peekable();
    let latest = readings.peek()?.to;
    readings.find(|reading| reading.from.is_some()).map(|change| change.to).filter(|&value| value == latest)
}

/// Each mark of progress: the track's folded name, and its ticks afterwards.
fn marks(rolls: &[Entry]) -> Vec<(String, i32)> {
    let mark = |roll: &Entry| {
        let ticks = ["ticks", "progress"]
            .into_iter()
            .find_map(|key| roll.reading(key))
            .filter(|reading| reading.from.is_some())?;
        Some((fold(TRACK_KEYS.into_iter().find_map(|key| roll.text(key))?), ticks.to))
    };
    rolls.iter().filter_map(mark).collect()
}
