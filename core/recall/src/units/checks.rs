//! The rules that hold whoever drafted the units.

use debrief_campaign::findings::{Claim, Support};
use debrief_campaign::plan::footnotes::shortened;
use debrief_text::Order;
use debrief_text::artifacts::Kind;
use debrief_text::language::fold;
use debrief_transcript::Transcript;
use debrief_transcript::chat::Known;
use debrief_transcript::chat::Role;
use hashbrown::HashMap;

use super::unit::{Threads, Unit, UnitType, place};

pub const LABEL_CHARS: usize = 90;

/// Unticks what the transcript does not bear out, gives every inventory item a unit, and gives every unit an inventory
/// item and a label of its own. The result says what the user should know.
pub fn enforce(threads: &mut Threads, transcript: &Transcript, known: &Known) -> Vec<String> {
    let Threads { inventory, units, .. } = threads;
    for unit in units.iter_mut() {
        unit.covers.retain(|&item| item < inventory.len());
        unit.state.iter_mut().chain(&mut unit.why).chain(&mut unit.open).for_each(|claim| check(claim, known));
        unit.doubt = unit.doubt.take().or_else(|| fault(&unit.label, known)).or_else(|| unit_fault(unit, transcript));
        if let Some(state) = unit.state.first().filter(|_| unit.covers.is_empty()) {
            let support = unit.doubt.clone().map_or(Support::Stated, Support::Unsupported);
            unit.covers.push(inventory.len());
            inventory.push(Claim { text: unit.label.clone(), support, ..state.clone() });
        }
    }
    inventory.iter_mut().for_each(|item| check(item, known));

    let mut is_covered = vec![false; inventory.len()];
    units
        .iter()
        .filter(|unit| unit.doubt.is_none())
        .flat_map(|unit| &unit.covers)
        .for_each(|&at| is_covered[at] = true);
    let bare = inventory.iter().enumerate().filter(|(at, item)| !is_covered[*at] && item.support.doubt().is_none());
    let stand_ins: Vec<_> = bare.map(|(at, item)| stand_in(at, item)).collect();
    let warning = (!stand_ins.is_empty()).then(|| {
        format!("No sound unit covered {} of the inventory's items. Their outcome is called unclear.", stand_ins.len())
    });
    units.extend(stand_ins);
    units.order_by_key(|unit| unit.covers.iter().map(|&item| place(&inventory[item])).min());

    let mut labels: HashMap<String, usize> = HashMap::new();
    for unit in units.iter_mut().filter(|unit| unit.doubt.is_none()) {
        let uses = labels.entry(fold(&unit.label)).or_default();
        *uses += 1;
        if *uses > 1 {
            let quote = unit.evidence().next().map(|evidence| shortened(&evidence.quote, 40)).unwrap_or_default();
            unit.label = format!("{} ({quote})", unit.label);
        }
    }
    warning.into_iter().collect()
}

fn check(claim: &mut Claim, known: &Known) {
    if claim.support != Support::Typed && claim.support.doubt().is_none() {
        claim.support = fault(&claim.text, known).map_or(claim.support.clone(), Support::Unsupported);
    }
}

/// Quotations are left to the extractors, which may trim their fillers.
fn fault(text: &str, known: &Known) -> Option<String> {
    let unquoted = text.replace(['"', '“', '”'], " ");
    let missing = known.missing(&unquoted).into_iter().find(|artifact| artifact.kind != Kind::Quote)?;
    Some(format!("“{}” is not in the transcript.", missing.text))
}

fn unit_fault(unit: &Unit, transcript: &Transcript) -> Option<String> {
    if unit.state.iter().all(|claim| claim.support.doubt().is_some()) {
        let reason = unit.state.iter().find_map(|claim| claim.support.doubt());
        return Some(reason.unwrap_or("It does not say where things stood.").to_owned());
    }
    let messages = &transcript.chat.as_ref()?.messages;
    let mut turns = unit.state.iter().flat_map(|claim| &claim.evidence).map(|evidence| evidence.turn);
    let is_thought = |turn: usize| messages.get(turn).is_some_and(|message| message.role == Role::Reasoning);
    (unit.kind == UnitType::Decision && turns.all(is_thought))
        .then(|| "It rests on the assistant's reasoning alone, which decides nothing.".to_owned())
}

fn stand_in(at: usize, item: &Claim) -> Unit {
    let label = shortened(item.text.trim_end_matches('.'), LABEL_CHARS);
    let state = Claim { text: format!("{}. The outcome is unclear.", item.text.trim_end_matches('.')), ..item.clone() };
    Unit { covers: vec![at], ..Unit::new(label, UnitType::State, vec![state]) }
}
