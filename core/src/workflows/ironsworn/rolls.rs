//! Makes a roll against the campaign's current state, and words its line of the log.

use serde::Deserialize;
use tsify::Tsify;

use super::check::Mismatch;
use super::dice::{
    ActionRoll, BEST_SCORE, FULL_TRACK, LOWEST_MOMENTUM, ODDS, Outcome, TICKS_IN_A_BOX, is_oracle_match,
};
use super::entry::Entry;
use super::state::{Meter, State, Subject};
use crate::language::fold;
use crate::markdown::escape;
use crate::problem::{Problem, Result};

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Roll {
    /// `value` stands in for a stat that the sheet lacks, such as a companion's health.
    Action {
        stat: String,
        value: Option<i8>,
        adds: i8,
    },
    /// On the action roll just made.
    Burn,
    Oracle {
        odds: String,
    },
    Mark {
        track: String,
        times: u8,
    },
    Progress {
        track: String,
    },
    Harm {
        amount: u8,
    },
    Stress {
        amount: u8,
    },
    /// A change from a move's outcome, such as taking momentum.
    Adjust {
        meter: Meter,
        by: i8,
    },
}

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct Dice {
    /// What real dice showed, the action die first. Empty to have them rolled.
    pub thrown: Vec<i32>,
    pub random: [u32; 3],
}

impl Dice {
    fn faces<const COUNT: usize>(&self, sides: [u8; COUNT]) -> Result<[i32; COUNT]> {
        if self.thrown.is_empty() {
            return Ok(std::array::from_fn(|die| 1 + (self.random[die % 3] % u32::from(sides[die])) as i32));
        }
        let fits =
            |faces: &[i32; COUNT]| faces.iter().zip(sides).all(|(face, sides)| (1..=i32::from(sides)).contains(face));
        <[i32; COUNT]>::try_from(self.thrown.as_slice()).ok().filter(fits).ok_or_else(|| {
            let wanted = sides.map(|sides| format!("1 to {sides}")).join(", ");
            let given: Vec<_> = self.thrown.iter().map(i32::to_string).collect();
            Problem::bad_input(format!("This roll takes these dice: {wanted}. It was given {}.", given.join(", ")))
        })
    }
}

/// A line of the log, in its two halves.
pub struct Rolled {
    pub fields: String,
    pub result: String,
    /// What burning momentum would make of it, if that is better.
    pub by_burning: Option<Outcome>,
}

impl Rolled {
    fn new(fields: String, result: impl Into<String>) -> Self {
        Self { fields, result: result.into(), by_burning: None }
    }

    /// Records that the sheet was edited by hand, so that the log accounts for every change.
    pub fn from_sheet(edit: &Mismatch) -> Self {
        let what = match edit.subject {
            Subject::Meter(meter) => meter.word().to_owned(),
            Subject::Track(_) => format!("track={} ticks", quoted(&edit.what)),
        };
        Self::new(format!("sheet {what}={}→{}", edit.log, edit.sheet), "edited by hand")
    }
}

impl Roll {
    pub fn make(&self, state: &State, dice: &Dice, previous: Option<&Entry>) -> Result<Rolled> {
        match self {
            Self::Action { stat, value, adds } => {
                action(state, dice, &fold(stat), value.map(i32::from), i32::from(*adds))
            }
            Self::Burn => burn(state, previous),
            Self::Oracle { odds } => oracle(dice, odds),
            Self::Mark { track, times } => mark(state, track, i32::from(*times)),
            Self::Progress { track } => progress(state, dice, track),
            Self::Harm { amount } => suffer(state, dice, ("harm", Meter::Health, "iron"), i32::from(*amount)),
            Self::Stress { amount } => suffer(state, dice, ("stress", Meter::Spirit, "heart"), i32::from(*amount)),
            Self::Adjust { meter, by } => adjust(state, *meter, i32::from(*by)),
        }
    }
}

fn known(state: &State, name: &str) -> Result<i32> {
    let unknown =
        || Problem::bad_input(format!("The character sheet gives no {name}. Add it there, or give the roll a value."));
    state.character.value(name).ok_or_else(unknown)
}

fn against(score: i32, [one, other]: [i32; 2]) -> String {
    let mark = if one == other { " (match)" } else { "" };
    format!("{} (score {score} vs {one},{other}){mark}", Outcome::of(score, [one, other]).words())
}

fn action(state: &State, dice: &Dice, stat: &str, value: Option<i32>, adds: i32) -> Result<Rolled> {
    let value = value.map_or_else(|| known(state, stat), Ok)?;
    let momentum = state.character.meter(Meter::Momentum);
    let [die, one, other] = dice.faces([6, 10, 10])?;
    let roll = ActionRoll { die, bonus: value + adds, momentum: momentum.unwrap_or(0) };

    let shown = momentum.map_or("?".to_owned(), |momentum| momentum.to_string());
    let mut fields = format!("action label={} value={value} adds={adds} momentum={shown}", stat.replace(' ', "-"));
    // Otherwise the score tells the die.
    if roll.is_cancelled() {
        fields.push_str(&format!(" die={die} cancelled=yes"));
    } else if die + roll.bonus > BEST_SCORE {
        fields.push_str(&format!(" die={die}"));
    }
    let by_burning = Outcome::by_burning(roll.momentum, roll.score(), [one, other]);
    Ok(Rolled { fields, result: against(roll.score(), [one, other]), by_burning })
}

fn burn(state: &State, previous: Option<&Entry>) -> Result<Rolled> {
    let rolled = previous.filter(|entry| entry.kind == "action").and_then(Entry::dice);
    let (score, [one, other]) =
        rolled.ok_or_else(|| Problem::bad_input("Momentum is burned straight after an action roll."))?;
    let momentum = known(state, "momentum")?;
    let outcome = Outcome::by_burning(momentum, score, [one, other]).ok_or_else(|| {
        Problem::bad_input(format!(
            "Burning {momentum} momentum would not better a score of {score} against {one} and {other}."
        ))
    })?;
    let fields = format!("burn momentum={momentum}→{}", state.character.momentum_reset);
    Ok(Rolled::new(
        fields,
        format!("{} (was {} vs {one},{other})", outcome.words(), Outcome::of(score, [one, other]).words()),
    ))
}

fn oracle(dice: &Dice, odds: &str) -> Result<Rolled> {
    let (name, lowest_yes) = ODDS.into_iter().find(|(name, _)| fold(name) == fold(odds)).ok_or_else(|| {
        Problem::bad_input(format!(
            "The oracle has no odds called {odds}. Choose one of: {}.",
            ODDS.map(|(name, _)| name).join(", ")
        ))
    })?;
    let [roll] = dice.faces([100])?;
    let (answer, mark) =
        (if roll >= lowest_yes { "yes" } else { "no" }, if is_oracle_match(roll) { " (match)" } else { "" });
    Ok(Rolled::new(format!("oracle yesno odds={name} roll={roll}"), format!("{answer}{mark}")))
}

/// The active track with this name, or the only one whose name holds it, and its ticks.
fn track<'a>(state: &'a State, name: &str) -> Result<(&'a super::state::Track, i32)> {
    let active: Vec<_> = state.tracks.iter().filter(|track| track.is_active).collect();
    let partial: Vec<_> = active.iter().filter(|track| fold(&track.name).contains(&fold(name))).collect();
    let exact = active.iter().find(|track| fold(&track.name) == fold(name));
    let track = exact.or(partial.first().copied().filter(|_| partial.len() == 1)).ok_or_else(|| {
        let names: Vec<_> = active.iter().map(|track| track.name.as_str()).collect();
        let choices = if names.is_empty() {
            "The state files have none.".to_owned()
        } else {
            format!("Choose one of: {}.", names.join("; "))
        };
        Problem::bad_input(format!("No single active track is called {name}. {choices}"))
    })?;
    let ticks = track
        .ticks
        .as_ref()
        .ok_or_else(|| Problem::bad_input(format!("The progress of “{}” could not be read.", track.name)))?;
    Ok((track, ticks.value))
}

fn mark(state: &State, name: &str, times: i32) -> Result<Rolled> {
    let (track, before) = track(state, name)?;
    let rank =
        track.rank.ok_or_else(|| Problem::bad_input(format!("The rank of “{}” could not be read.", track.name)))?;
    let after = (before + rank.ticks() * times).min(FULL_TRACK);
    let fields = format!(
        "mark_progress track={} rank={} times={times} ticks={before}→{after}",
        quoted(&track.name),
        rank.word()
    );
    Ok(Rolled::new(fields, format!("{}/10 boxes", after / TICKS_IN_A_BOX)))
}

/// Only full boxes count, and momentum plays no part.
fn progress(state: &State, dice: &Dice, name: &str) -> Result<Rolled> {
    let (track, ticks) = track(state, name)?;
    let fields = format!("progress track={} ticks={ticks}", quoted(&track.name));
    Ok(Rolled::new(fields, against(ticks / TICKS_IN_A_BOX, dice.faces([10, 10])?)))
}

/// What the meter cannot take comes out of momentum. Then the higher of meter and stat is rolled, and a miss costs one more.
fn suffer(state: &State, dice: &Dice, (kind, meter, stat): (&str, Meter, &str), amount: i32) -> Result<Rolled> {
    let (before, momentum, stat) = (known(state, meter.word())?, known(state, "momentum")?, known(state, stat)?);
    let (after, spill) = ((before - amount).max(0), (amount - before).max(0));
    let [die, one, other] = dice.faces([6, 10, 10])?;
    let roll = ActionRoll { die, bonus: after.max(stat), momentum: (momentum - spill).max(LOWEST_MOMENTUM) };
    let outcome = Outcome::of(roll.score(), [one, other]);

    let mut fields = format!("suffer_{kind} {}={before}→{after}", meter.word());
    if spill > 0 {
        fields.push_str(&format!(" spill={spill}"));
    }
    let lost = spill + i32::from(outcome == Outcome::Miss);
    if lost > 0 {
        fields.push_str(&format!(" {}", momentum_change(state, momentum, -lost)));
    }
    fields.push_str(&format!(
        " roll={} value={} dice={die},{one},{other}",
        outcome.words().replace(' ', "_"),
        roll.bonus
    ));
    let has_choice = outcome == Outcome::StrongHit || (outcome == Outcome::Miss && after == 0);
    Ok(Rolled::new(fields, if has_choice { "pending_choice".to_owned() } else { format!("{} {after}", meter.word()) }))
}

/// A loss below the lowest momentum is a setback, which the player settles.
fn momentum_change(state: &State, before: i32, by: i32) -> String {
    let setback = LOWEST_MOMENTUM - (before + by);
    let setback = if setback > 0 { format!(" setback={setback}") } else { String::new() };
    format!("momentum={before}→{}{setback}", bounded(state, Meter::Momentum, before + by))
}

fn bounded(state: &State, meter: Meter, value: i32) -> i32 {
    let highest = if meter == Meter::Momentum { state.character.max_momentum } else { *meter.range().end() };
    value.min(highest).max(*meter.range().start())
}

fn adjust(state: &State, meter: Meter, by: i32) -> Result<Rolled> {
    let before = known(state, meter.word())?;
    let after = bounded(state, meter, before + by);
    let change = if meter == Meter::Momentum {
        momentum_change(state, before, by)
    } else {
        format!("{}={before}→{after}", meter.word())
    };
    Ok(Rolled::new(format!("adjust {change}"), format!("{} {}", meter.word(), meter.written(after))))
}

/// Without the marks that divide a line of the log. Names are compared by their words alone.
fn quoted(name: &str) -> String {
    format!("\"{}\"", escape::inline(&name.replace(['"', '=', '→', '>', '<', '%', '&'], " ")))
}
