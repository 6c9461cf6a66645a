//! Compares the state files with the log, and tells a number that is merely behind from one that was edited.

use debrief_text::language::fold;
use debrief_text::terms::terms;
use serde::Serialize;

use super::entry::{Entry, Reading, quoted};
use super::log::Log;
use super::state::{Meter, State, Subject};

/// The fields under which this and other tools name a track.
const TRACK_KEYS: [&str; 7] = ["track", "vow", "name", "label", "journey", "fight", "foe"];

/// A meter or an active track that both the sheet and the log have a value for.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    /// A meter, or a track's name.
    pub what: String,
    pub sheet: i32,
    pub log: i32,
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub subject: Subject,
    #[serde(skip)]
    last_read: LastRead,
}

/// What the sheet said when the log was last written.
#[derive(Debug, Clone)]
enum LastRead {
    Stated(i32),
    /// Where the log does not say, it was one of the values that the log has passed through.
    OneOf(Vec<i32>),
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.sheet != self.log
    }

    /// This very value was changed on the sheet since it was last read, so it overrides the log.
    pub fn is_edited(&self) -> bool {
        self.differs() && !self.values_read().contains(&self.sheet)
    }

    pub fn is_behind(&self) -> bool {
        self.differs() && !self.is_edited()
    }

    fn values_read(&self) -> &[i32] {
        match &self.last_read {
            LastRead::Stated(value) => std::slice::from_ref(value),
            LastRead::OneOf(values) => values,
        }
    }

    pub fn sentence(&self) -> String {
        let Self { what, sheet, log, .. } = self;
        match self.subject {
            Subject::Meter(meter) => {
                format!("{what} is {} on the sheet but {} in the log", meter.written(*sheet), meter.written(*log))
            }
            Subject::Track(_) => format!("“{what}” has {sheet} ticks on the sheet but {log} in the log"),
        }
    }

    /// The log's line for a change of the sheet that it has not seen yet.
    pub fn unlogged_change(&self) -> Option<String> {
        if self.is_edited() {
            return Some(format!("sheet {}={}→{} → edited by hand", self.field(), self.log, self.sheet));
        }
        (!self.differs() && self.values_read() != [self.sheet]).then(|| self.caught_up())
    }

    /// The log's line for a sheet that now has the log's value.
    pub fn caught_up(&self) -> String {
        format!("sheet {}={} → brought up to the log", self.field(), self.log)
    }

    /// The field that a roll needs when it moves this value further from the sheet, unless an earlier roll has it.
    pub fn reminder(&self, roll: &Entry) -> Option<String> {
        let is_moved = reading(roll, self.subject, &fold(&self.what)).is_some_and(|reading| reading.from.is_some());
        let is_needed = is_moved && self.is_behind() && matches!(self.last_read, LastRead::OneOf(_));
        is_needed.then(|| format!(" {}={}", reminder_key(self.subject), self.sheet))
    }

    fn field(&self) -> String {
        match self.subject {
            Subject::Meter(meter) => meter.word().to_owned(),
            Subject::Track(_) => format!("track={} ticks", quoted(&self.what)),
        }
    }
}

pub fn compare(state: &State, log: &Log) -> Vec<Comparison> {
    let all: Vec<_> = log.rolls.iter().collect();
    let of_tracks: Vec<_> = log.rolls.iter().filter(|roll| ticks(roll).is_some()).collect();
    let meters = Meter::ALL.map(|meter| (meter.word(), Subject::Meter(meter), &all));
    let active = state.tracks.iter().enumerate().filter(|(_, track)| track.is_active);
    let tracks = active.map(|(index, track)| (track.name.as_str(), Subject::Track(index), &of_tracks));
    let compared = meters.into_iter().chain(tracks).filter_map(|(what, subject, rolls)| {
        let figure = state.figure(subject)?;
        let (log, last_read) = logged(rolls, subject, &fold(what))?;
        Some(Comparison {
            what: what.to_owned(),
            sheet: figure.value,
            log,
            file: figure.path.clone(),
            subject,
            last_read,
        })
    });
    compared.collect()
}

/// For a track that the log does not know, a word of one much like it that no sheet has any more. Only the player can
/// tell whether it was renamed, and so has that one's ticks.
pub fn renamings(state: &State, log: &Log) -> Vec<String> {
    let marks = log.rolls.iter().rev().filter_map(|roll| Some((track_of(roll)?, ticks(roll)?.to)));
    let marks: Vec<_> = marks.map(|(name, ticks)| (fold(name), name, ticks)).collect();
    let gone = || marks.iter().filter(|(key, ..)| state.tracks.iter().all(|track| fold(&track.name) != *key));
    let unlogged =
        state.tracks.iter().filter(|it| it.is_active && marks.iter().all(|(key, ..)| fold(&it.name) != *key));
    let like = unlogged.filter_map(|track| {
        let own: Vec<_> = terms(&track.name).collect();
        let (_, name, ticks) =
            gone().find(|(key, ..)| terms(key).filter(|it| own.contains(it)).count() * 2 >= own.len())?;
        let is_short = track.ticks.as_ref().is_some_and(|now| now.value < *ticks);
        is_short.then(|| {
            format!("“{name}” has {ticks} ticks in the log. If it is now “{}”, add them on the sheet.", track.name)
        })
    });
    like.collect()
}

fn track_of<'a>(roll: &'a Entry) -> Option<&'a str> {
    TRACK_KEYS.into_iter().find_map(|key| roll.text(key))
}

/// Where the latest change left a value. None when a later roll saw another value: it changed outside the log.
fn logged(rolls: &[&Entry], subject: Subject, name: &str) -> Option<(i32, LastRead)> {
    let readings = rolls.iter().rev().filter_map(|roll| Some((*roll, reading(roll, subject, name)?)));
    let mut readings = readings.peekable();
    let latest = readings.peek()?.1.to;
    let mut changes = readings.filter(|(roll, reading)| reading.from.is_some() || roll.is_of_sheet()).peekable();
    changes.peek().filter(|(_, change)| change.to == latest)?;

    let (key, mut passed) = (reminder_key(subject), Vec::new());
    for (roll, change) in changes {
        if let Some(stated) = roll.reading(&key) {
            return Some((latest, LastRead::Stated(stated.to)));
        }
        let value = if roll.is_of_sheet() { Some(change.to) } else { change.from };
        passed.extend(value.filter(|value| !passed.contains(value)));
        if roll.is_of_sheet() {
            break;
        }
    }
    Some((latest, LastRead::OneOf(passed)))
}

/// `name` is folded.
fn reading(roll: &Entry, subject: Subject, name: &str) -> Option<Reading> {
    match subject {
        Subject::Meter(meter) => roll.reading(meter.word()),
        Subject::Track(_) => ticks(roll).filter(|_| track_of(roll).is_some_and(|track| fold(track) == name)),
    }
}

/// A progress roll's own figure is left out, since other tools give it in boxes.
fn ticks(roll: &Entry) -> Option<Reading> {
    let reading = ["ticks", "progress"].into_iter().find_map(|key| roll.reading(key));
    reading.filter(|reading| reading.from.is_some() || roll.is_of_sheet())
}

fn reminder_key(subject: Subject) -> String {
    match subject {
        Subject::Meter(meter) => format!("sheet_{}", meter.word()),
        Subject::Track(_) => "sheet_ticks".to_owned(),
    }
}
