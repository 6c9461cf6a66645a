//! Makes a roll against the campaign's current state, and words its line of the log.

use debrief_text::language::fold;
use debrief_text::problem::{Problem, Result};
use serde::Deserialize;
use tsify::Tsify;

use super::Game;
use super::dice::{
    ActionRoll, BEST_SCORE, FULL_TRACK, LOWEST_MOMENTUM, ODDS, Outcome, Rules, TICKS_IN_A_BOX, is_oracle_match,
};
use super::entry::{Entry, quoted};
use super::starting::CREATE_A_SHEET;
use super::state::{Meter, STATS, State};
use super::suffer::{HARM, STRESS};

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
    pub fn faces<const COUNT: usize>(&self, sides: [u8; COUNT]) -> Result<[i32; COUNT]> {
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

pub struct Rolled {
    /// The line of the log, in its two halves.
    pub fields: String,
    pub result: String,
    /// The result as the player reads it, and what led to it.
    pub headline: String,
    pub detail: String,
    /// What the move leaves the player to settle.
    pub choice: Option<String>,
    /// What burning momentum would make of it, if that is better.
    pub by_burning: Option<Outcome>,
}

impl Rolled {
    pub fn new(fields: String, result: String, detail: String) -> Self {
        Self { fields, headline: result.clone(), result, detail, choice: None, by_burning: None }
    }
}

impl Roll {
    pub(super) fn make(&self, Game { state, log, rules, .. }: &Game, dice: &Dice) -> Result<Rolled> {
        match self {
            Self::Action { stat, value, adds } => {
                action(state, dice, &fold(stat), value.map(i32::from), i32::from(*adds))
            }
            Self::Burn => burn(state, log.rolls.iter().rfind(|roll| !roll.is_of_sheet())),
            Self::Oracle { odds } => oracle(*rules, dice, odds),
            Self::Mark { track, times } => mark(state, track, i32::from(*times)),
            Self::Progress { track } => progress(state, dice, track),
            Self::Harm { amount } => HARM.endure(state, *rules, dice, i32::from(*amount)),
            Self::Stress { amount } => STRESS.endure(state, *rules, dice, i32::from(*amount)),
            Self::Adjust { meter, by } => adjust(state, *meter, i32::from(*by)),
        }
    }
}

pub fn known(state: &State, name: &str) -> Result<i32> {
    let is_usual = STATS.contains(&name) || Meter::ALL.iter().any(|meter| meter.word() == name);
    state.character.value(name).ok_or_else(|| match (is_usual, state.has_sheet) {
        (true, false) => {
            Problem::bad_input(format!("The campaign has no character sheet, so no {name}. {CREATE_A_SHEET}"))
        }
        (true, true) => {
            Problem::bad_input(format!("The character sheet gives no {name}. Add a line such as “{name}: 2” to it."))
        }
        (false, _) => Problem::bad_input(format!(
            "{name} is no stat or meter. Choose one of: {}; or give the roll a value.",
            STATS.join(", ")
        )),
    })
}

pub fn against(score: i32, [one, other]: [i32; 2]) -> String {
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
    let added = if adds == 0 { String::new() } else { format!(", adds {adds:+}") };
    let cancelled = if roll.is_cancelled() { " (cancelled by negative momentum)" } else { "" };
    let detail = format!("action die {die}{cancelled}, {stat} {value:+}{added}");
    Ok(Rolled { by_burning, ..Rolled::new(fields, against(roll.score(), [one, other]), detail) })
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
        change(Meter::Momentum, momentum, state.character.momentum_reset),
    ))
}

fn oracle(rules: Rules, dice: &Dice, odds: &str) -> Result<Rolled> {
    let (name, chance) = ODDS.into_iter().find(|(name, _)| fold(name) == fold(odds)).ok_or_else(|| {
        Problem::bad_input(format!(
            "The oracle has no odds called {odds}. Choose one of: {}.",
            ODDS.map(|(name, _)| name).join(", ")
        ))
    })?;
    let [roll] = dice.faces([100])?;
    let (answer, mark) =
        (if rules.says_yes(roll, chance) { "yes" } else { "no" }, if is_oracle_match(roll) { " (match)" } else { "" });
    let detail = format!("{}, rolled {roll} on {}'s table", name.replace('_', " "), rules.name());
    Ok(Rolled::new(format!("oracle yesno odds={name} roll={roll}"), format!("{answer}{mark}"), detail))
}

/// The active track with this name, or the only one whose name holds it, and its ticks.
fn track<'a>(state: &'a State, name: &str) -> Result<(&'a super::state::Track, i32)> {
    let active: Vec<_> = state.tracks.iter().filter(|track| track.is_active).collect();
    let partial: Vec<_> = active.iter().filter(|track| fold(&track.name).contains(&fold(name))).collect();
    let exact = active.iter().find(|track| fold(&track.name) == fold(name));
    let track = exact.or(partial.first().copied().filter(|_| partial.len() == 1)).ok_or_else(|| {
        let names: Vec<_> = active.iter().map(|track| track.name.as_str()).collect();
        let choices = if names.is_empty() {
            "The state files have none: swear a vow first.".to_owned()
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
    let detail = format!("“{}”: {before} → {after} ticks", track.name);
    Ok(Rolled::new(fields, format!("{}/10 boxes", after / TICKS_IN_A_BOX), detail))
}

/// Only full boxes count, and momentum plays no part.
fn progress(state: &State, dice: &Dice, name: &str) -> Result<Rolled> {
    let (track, ticks) = track(state, name)?;
    let fields = format!("progress track={} ticks={ticks}", quoted(&track.name));
    Ok(Rolled::new(
        fields,
        against(ticks / TICKS_IN_A_BOX, dice.faces([10, 10])?),
        format!("progress on “{}”", track.name),
    ))
}

/// What a change takes momentum below its lowest, which the player settles.
fn setback(before: i32, by: i32) -> Option<i32> {
    Some(LOWEST_MOMENTUM - (before + by)).filter(|&setback| setback > 0)
}

/// A change of momentum as fields of the log, as the player reads it, and as what it leaves to settle.
pub fn momentum_change(state: &State, before: i32, by: i32) -> (String, String, Option<String>) {
    let (after, setback) = (bounded(state, Meter::Momentum, before + by), setback(before, by));
    let field = setback.map(|setback| format!(" setback={setback}")).unwrap_or_default();
    let choice = setback.map(|setback| format!("Settle a setback: {setback} momentum lost below {LOWEST_MOMENTUM}."));
    (format!("momentum={before}→{after}{field}"), change(Meter::Momentum, before, after), choice)
}

pub fn change(meter: Meter, before: i32, after: i32) -> String {
    format!("{} {} → {}", meter.word(), meter.written(before), meter.written(after))
}

fn bounded(state: &State, meter: Meter, value: i32) -> i32 {
    let highest = if meter == Meter::Momentum { state.character.max_momentum } else { *meter.range().end() };
    value.min(highest).max(*meter.range().start())
}

fn adjust(state: &State, meter: Meter, by: i32) -> Result<Rolled> {
    let before = known(state, meter.word())?;
    let after = bounded(state, meter, before + by);
    let (fields, detail, choice) = match meter {
        Meter::Momentum => momentum_change(state, before, by),
        _ => (format!("{}={before}→{after}", meter.word()), change(meter, before, after), None),
    };
    Ok(Rolled {
        choice,
        ..Rolled::new(format!("adjust {fields}"), format!("{} {}", meter.word(), meter.written(after)), detail)
    })
}
