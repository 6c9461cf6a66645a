//! A game's threads without a model: what a debrief finds, and every stretch of play besides.

use std::sync::LazyLock;

use debrief_campaign::findings::{Claim, EntityFinding, Findings, ProfileField, ThreadChange};
use debrief_campaign::plan::footnotes::shortened;
use debrief_outline::Stretch;
use debrief_text::Order;
use debrief_text::language::{Language, capitalised};
use debrief_text::phrase_set::PhraseSet;
use debrief_transcript::evidence::Evidence;
use hashbrown::HashSet;

use super::checks::LABEL_CHARS;
use super::unit::{Threads, Unit, UnitType, place};

const MOST_STATED: usize = 3;

static DECIDED: LazyLock<PhraseSet> =
    LazyLock::new(|| PhraseSet::new("decided to,decided against,decided that,agreed to,agreed that,voted to,chose to"));
static UNDECIDED: LazyLock<PhraseSet> = LazyLock::new(|| PhraseSet::new("not,never,if,whether,haven't,hasn't,hadn't"));

pub fn threads(findings: &Findings, play: Vec<Stretch>) -> Threads {
    let mut threads = Threads::default();
    let mut told = HashSet::new();
    let mut add = |unit: Unit| {
        let Some(first) = unit.state.first() else { return };
        let item = Claim { text: unit.label.clone(), ..first.clone() };
        threads.add([item], unit);
    };
    let mut single = |label: String, kind, claim: &Claim| {
        if is_sound(claim) && told.insert(claim.text.clone()) {
            add(Unit::new(shortened(label.trim_end_matches('.'), LABEL_CHARS), kind, vec![claim.clone()]));
        }
    };
    for update in &findings.threads {
        let kind = if update.change == ThreadChange::Resolved { UnitType::Finding } else { UnitType::OpenThread };
        single(update.name.clone(), kind, &update.claim);
    }
    let events: Vec<Claim> = findings.events.iter().map(|event| event.claim.clone()).filter(is_sound).collect();
    let is_decision = |claim: &&Claim| DECIDED.is_in(&claim.text) && !UNDECIDED.is_in(&claim.text);
    for claim in events.iter().filter(is_decision) {
        single(gist(&claim.text), UnitType::Decision, claim);
    }
    for change in &findings.items {
        let holder = change.holder.as_deref().map(|holder| format!(" by {holder}")).unwrap_or_default();
        let fate = Language::English.say(change.fate.phrase());
        single(format!("{}, {fate}{holder}", capitalised(&change.item)), UnitType::Finding, &change.claim);
    }
    findings.lore.iter().for_each(|lore| single(gist(&lore.claim.text), UnitType::Finding, &lore.claim));
    for moment in &findings.moments {
        single(gist(&moment.claim.text), UnitType::State, &moment.claim);
    }
    for claim in findings.reminders.iter().chain(findings.flags.iter().map(|flag| &flag.claim)) {
        single(gist(&claim.text), UnitType::OpenThread, claim);
    }
    findings.entities.iter().filter(|entity| entity.support.doubt().is_none()).map(of_entity).for_each(add);
    scenes(&mut threads, play, events, &told);
    threads
}

fn is_sound(claim: &Claim) -> bool {
    claim.support.doubt().is_none()
}

/// A quotation without its marks, which a label that is cut short would leave open.
fn gist(text: &str) -> String {
    text.replace(['“', '”', '"'], "")
}

/// What was learnt of a person, place or group. A secret stays in the note that keeps it private.
fn of_entity(entity: &EntityFinding) -> Unit {
    let facts = entity.facts.iter().filter(|fact| is_sound(&fact.claim));
    let facts = facts.filter(|fact| fact.field != ProfileField::Secret);
    let (short, long): (Vec<_>, Vec<_>) = facts.partition(|fact| fact.field <= ProfileField::Region);
    // It is no news that whoever takes part is alive, or that an inn is one.
    let is_news = |value: &&str| *value != "alive" && !entity.name.to_lowercase().contains(value);
    let values: Vec<&str> = short.iter().map(|fact| &*fact.claim.text).filter(is_news).collect();
    let opening = short.first().filter(|_| !values.is_empty());
    let opening =
        opening.map(|fact| Claim { text: format!("{}: {}.", entity.name, values.join(", ")), ..fact.claim.clone() });
    let mut state: Vec<Claim> = opening.into_iter().chain(long.iter().map(|fact| fact.claim.clone())).collect();
    state.truncate(MOST_STATED);
    Unit::new(entity.name.clone(), UnitType::Finding, state)
}

/// A unit for each stretch, told by the recap's events where it has any.
fn scenes(threads: &mut Threads, mut play: Vec<Stretch>, events: Vec<Claim>, told: &HashSet<String>) {
    for event in events {
        let starts = |stretch: &Stretch| stretch.start <= place(&event);
        let at = play.partition_point(starts).saturating_sub(1);
        if let Some(stretch) = play.get_mut(at) {
            stretch.claims.retain(|claim| !overlaps(&claim.evidence, event.evidence.iter()));
            stretch.claims.insert(0, event);
        }
    }
    for stretch in play {
        let fresh = stretch.claims.iter().filter(|claim| !told.contains(&claim.text));
        let mut state: Vec<Claim> = fresh.take(MOST_STATED).cloned().collect();
        state.order_by_key(place);
        if let Some(first) = state.first() {
            let item = Claim { text: label(&stretch), ..first.clone() };
            threads.add([item], Unit::new(label(&stretch), UnitType::State, state));
        }
    }
}

pub fn overlaps<'a>(own: &[Evidence], mut others: impl Iterator<Item = &'a Evidence>) -> bool {
    let end = |evidence: &Evidence| evidence.start + evidence.quote.len();
    others.any(|other| own.iter().any(|one| one.turn == other.turn && one.start < end(other) && other.start < end(one)))
}

/// `Orrik, Saltmere: ferry, toll, bell`
fn label(stretch: &Stretch) -> String {
    let halves = [stretch.names.join(", "), stretch.keywords.join(", ")];
    capitalised(&halves.into_iter().filter(|half| !half.is_empty()).collect::<Vec<_>>().join(": "))
}
