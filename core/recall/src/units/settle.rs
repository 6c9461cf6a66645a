//! The review's groups, and the units that come of the user's decisions.

use std::collections::{BTreeMap, BTreeSet};

use debrief_campaign::findings::{Claim, Support};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::{Group, Item, Sieve};
use debrief_text::Order;
use debrief_text::language::{capitalised, fold};
use hashbrown::HashSet;

use super::checks::LABEL_CHARS;
use super::note::Entry;
use super::unit::{Threads, Unit, UnitType, joined, place};

pub struct Settled {
    pub groups: Vec<Group>,
    pub entries: Vec<Entry>,
    /// The units that the user unticked: the turns that each cites, by its key.
    pub declined: BTreeMap<String, BTreeSet<usize>>,
}

/// `is_users` tells the units that the user has rewritten or removed in the note. An inventory item is written only
/// with a unit that covers it, and a unit never without one.
pub fn settle(threads: &Threads, sieve: &mut Sieve, is_users: impl Fn(&str, &Unit) -> bool) -> Settled {
    let mut inventory = Group::new("inventory", "Inventory", None);
    let items: Vec<_> = threads.inventory.iter().map(|item| sieve.sift("inventory", item)).collect();
    let mut group = Group::new("units", "Units", Some("finding"));
    let (mut entries, mut declined, mut keys, mut listed) =
        (Vec::new(), BTreeMap::new(), HashSet::new(), HashSet::new());
    for unit in threads
        .units
        .iter()
        .filter(|unit| unit.evidence().all(|evidence| sieve.is_on_record(evidence)))
        .collect::<Vec<_>>()
    {
        let mut key = threads.key(unit);
        while !keys.insert(key.clone()) {
            key.push('x');
        }
        let mut item =
            Item { id: format!("unit:{key}"), badge: Some(capitalised(unit.kind.name())), ..Item::default() };
        let decision = sieve.decisions.on(&item.id);
        let mut lines = |name: &str, claims: &[Claim]| -> Vec<Claim> {
            let sifted: Vec<_> =
                claims.iter().filter_map(|claim| sieve.sift(&format!("{key}:{name}"), claim)).collect();
            sifted.into_iter().filter_map(|it| it.badged(capitalised(name)).show_in(&mut item.children)).collect()
        };
        let (state, why, open) = (lines("state", &unit.state), lines("why", &unit.why), lines("open", &unit.open));
        let kept = is_users(&key, unit).then(|| "You changed or removed it earlier, and that stands.".to_owned());
        item.doubt = kept.or(unit.doubt.clone());
        item.text = decision.new_text().unwrap_or_else(|| unit.label.clone());
        item.selected = decision.is_selected(item.doubt.is_none());
        if item.selected && !state.is_empty() {
            let own =
                unit.covers.iter().filter_map(|&at| Some((at, items.get(at)?.as_ref().filter(|it| it.item.selected)?)));
            let own: Vec<_> = own.collect();
            let mut lines: Vec<_> =
                own.iter().filter(|(at, _)| listed.insert(*at)).map(|(_, it)| it.claim.clone()).collect();
            lines.extend(own.is_empty().then(|| Claim { text: item.text.clone(), ..state[0].clone() }));
            let is_touched = |child: &Item| *sieve.decisions.on(&child.id) != Default::default();
            let is_edited = item.text != unit.label || item.children.iter().any(is_touched);
            let unit = Unit { label: item.text.clone(), state, why, open, ..unit.clone() };
            entries.push(Entry { key, unit, inventory: lines, is_edited });
        } else if item.doubt.is_none() {
            declined.insert(key, unit.evidence().map(|evidence| evidence.turn).collect());
        }
        group.items.push(item);
    }
    for claim in sieve.added(&group.id).into_iter().filter_map(|sifted| sifted.show_in(&mut group.items)) {
        entries.push(typed(claim));
    }

    let mut items: Vec<_> = items.into_iter().enumerate().filter_map(|(at, sifted)| Some((at, sifted?))).collect();
    items.order_by_key(|(_, sifted)| place(&sifted.claim));
    inventory.items = items.into_iter().map(|(at, it)| Item { selected: listed.contains(&at), ..it.item }).collect();
    Settled { groups: vec![group, inventory], entries, declined }
}

/// `Label: state`, or a state alone.
fn typed(claim: Claim) -> Entry {
    let (label, text) = claim.text.split_once(": ").unwrap_or((&claim.text, &claim.text));
    let label = shortened(label.trim_end_matches('.'), LABEL_CHARS);
    let state = vec![Claim { text: text.to_owned(), support: Support::Typed, ..claim.clone() }];
    Entry {
        key: debrief_text::fingerprint::fingerprint(&fold(&joined(&state)), 6),
        inventory: vec![Claim { text: label.clone(), ..claim.clone() }],
        unit: Unit::new(label, UnitType::Finding, state),
        is_edited: true,
    }
}
