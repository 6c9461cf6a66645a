//! A model's threads: an inventory and units for each part of the transcript, then one unit for a thread that spans parts.

use std::ops::Range;

use debrief_campaign::findings::Claim;
use debrief_campaign::plan::footnotes::shortened;
use debrief_llm::ground::{Certainty, Ground, HOW_TO_CITE, Said, tidy};
use debrief_llm::{Asked, Model, Piece, Question, tokens};
use debrief_transcript::Transcript;
use schemars::JsonSchema;
use serde::Deserialize;

use super::checks::LABEL_CHARS;
use super::unit::{Threads, Unit, UnitType, joined};

#[derive(Deserialize, JsonSchema)]
struct Drafted {
    /// Every thread touched, a line each.
    inventory: Vec<Said>,
    units: Vec<DraftedUnit>,
}

#[derive(Deserialize, JsonSchema)]
struct DraftedUnit {
    /// Short, worded as someone would later search for it.
    label: String,
    #[serde(rename = "type")]
    kind: UnitType,
    /// The positions in your inventory, from 1, of the items that it covers.
    covers: Vec<usize>,
    /// Where it stood at the end, in a sentence or two. Quote the turn in which it concluded.
    state: Said,
    /// The reasoning, what was rejected and any correction on the way; null if none was given.
    why: Option<Said>,
    /// What is unresolved; null if nothing is.
    open: Option<Said>,
}

#[derive(Deserialize, JsonSchema)]
struct Joins {
    joined: Vec<Join>,
}

#[derive(Deserialize, JsonSchema)]
struct Join {
    /// The [numbers] of two or more units.
    units: Vec<usize>,
    label: String,
    #[serde(rename = "type")]
    kind: UnitType,
    state: String,
    /// Empty if none was given.
    why: String,
    /// Empty if nothing is unresolved.
    open: String,
}

/// `roster` names the characters of a game, which its speakers' labels may not.
pub fn ask(transcript: &Transcript, roster: &str, model: &mut Model) -> Asked<Threads> {
    model.announce(if roster.is_empty() { "the transcript" } else { "the transcript and the roster" }, 0);
    let instructions = format!("{}\n{HOW_TO_CITE}", include_str!("prompts/reading.txt"));
    let question = Question::new("Finding the threads", instructions).material("roster", roster);
    let parts = model.read::<Drafted>(transcript, 0, |_| question.clone())?;

    let mut ground = Ground::new(transcript);
    ground.know_name(roster);
    let mut threads = Threads { model: Some(model.name()), ..Threads::default() };
    for Drafted { inventory, units } in parts.iter().map(|part| &part.answer) {
        let first = threads.inventory.len();
        threads.inventory.extend(inventory.iter().map(|item| ground.claim(item)));
        let claims = |said: Option<&Said>| {
            said.filter(|said| !said.text.trim().is_empty()).map(|said| ground.claim(said)).into_iter().collect()
        };
        threads.units.extend(units.iter().map(|unit| Unit {
            why: claims(unit.why.as_ref()),
            open: claims(unit.open.as_ref()),
            covers:
                unit.covers.iter().filter(|at| (1..=inventory.len()).contains(at)).map(|at| first + at - 1).collect(),
            ..labelled(&unit.label, unit.kind, claims(Some(&unit.state)), &ground)
        }));
    }
    if parts.len() > 1 && threads.units.len() > 1 {
        join(&mut threads.units, &ground, model)?;
    }
    Ok(threads)
}

fn labelled(label: &str, kind: UnitType, state: Vec<Claim>, ground: &Ground) -> Unit {
    let label = Some(tidy(label)).filter(|label| !label.is_empty()).unwrap_or_else(|| joined(&state));
    let label = shortened(&label, LABEL_CHARS);
    Unit { doubt: ground.fault(&label, &[]), ..Unit::new(label, kind, state) }
}

fn is_sound(unit: &Unit) -> bool {
    unit.doubt.is_none() && unit.claims().all(|claim| claim.support.doubt().is_none())
}

/// A join that fails the checks is not made, so its units stay as they were.
fn join(units: &mut Vec<Unit>, ground: &Ground, model: &mut Model) -> Asked<()> {
    let line = |(at, unit): (usize, &Unit)| {
        let (state, why, open) = (joined(&unit.state), joined(&unit.why), joined(&unit.open));
        format!("[{}] {} ({}). State: {state} Why: {why} Open: {open}\n", at + 1, unit.label, unit.kind.name())
    };
    let lines: Vec<String> = units.iter().enumerate().map(line).collect();
    let pieces: Vec<Piece> = lines.iter().map(|line| Piece { tokens: tokens(line), opening: 0 }).collect();
    let question = |range: Range<usize>| {
        Question::new("Joining the threads", include_str!("prompts/merging.txt"))
            .material("units", &lines[range].concat())
    };
    let answers = model.ask_in_parts::<Joins>(&pieces, 0, question)?;

    let mut slots: Vec<Option<Unit>> = units.drain(..).map(Some).collect();
    for join in answers.iter().flat_map(|part| &part.answer.joined) {
        let numbers = join.units.iter().filter_map(|number| number.checked_sub(1));
        let indexes: std::collections::BTreeSet<usize> = numbers.collect();
        let members: Option<Vec<&Unit>> =
            indexes.iter().map(|&at| slots.get(at)?.as_ref().filter(|it| is_sound(it))).collect();
        let Some(members) = members.filter(|members| members.len() > 1) else { continue };
        let evidence: Vec<_> = members.iter().rev().flat_map(|unit| unit.evidence()).cloned().collect();
        let claims = |text: &str| {
            let claim = (!text.trim().is_empty()).then(|| ground.checked(text, evidence.clone(), Certainty::Stated));
            claim.into_iter().collect()
        };
        let unit = Unit {
            why: claims(&join.why),
            open: claims(&join.open),
            covers: members.iter().flat_map(|unit| unit.covers.iter().copied()).collect(),
            ..labelled(&join.label, join.kind, claims(&join.state), ground)
        };
        let invents_decision = unit.kind == UnitType::Decision && members.iter().all(|it| it.kind != unit.kind);
        if is_sound(&unit) && !unit.state.is_empty() && !invents_decision {
            indexes.into_iter().for_each(|at| slots[at] = None);
            slots.push(Some(unit));
        }
    }
    units.extend(slots.into_iter().flatten());
    Ok(())
}
