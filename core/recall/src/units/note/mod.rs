//! Writes the recall note. Each unit follows the new draft, merged with what the user made of it. The units that the
//! user added or removed stay so.

mod ledger;

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::findings::Claim;
use debrief_campaign::plan::footnotes::{self, Footnotes};
use debrief_campaign::review::Conflicts;
use debrief_notes::markdown::lines::{Line, lines, lines_in};
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::{escape, splice};
use debrief_search::units::{WrittenUnit, written_units};
use debrief_text::Order;
use debrief_text::language::{Language, fold};
use hashbrown::{HashMap, HashSet};

use self::ledger::{Ledger, Seals, seal};
use super::unit::{Unit, place};

const INVENTORY: &str = "PHASE 1 — INVENTORY";
const UNITS: &str = "PHASE 2 — UNITS";
const SOURCES: &str = "Sources";

/// An accepted unit with its lines of the inventory.
pub struct Entry {
    pub key: String,
    pub unit: Unit,
    pub inventory: Vec<Claim>,
    /// The user had a hand in it, so no later draft may replace it.
    pub is_edited: bool,
}

/// A note as it stands; for a new one, its properties and title.
pub struct Standing<'a> {
    text: &'a str,
    pub ledger: Ledger,
    /// The drafted units that are still there, by key.
    units: BTreeMap<String, Present>,
    /// Those of all other units, folded.
    users_labels: HashSet<String>,
}

#[derive(Clone)]
struct Present {
    /// Folded.
    label: String,
    range: Range<usize>,
    /// What it was made from, if the user has edited it.
    edited: Option<Base>,
}

pub struct Update<'a> {
    pub path: &'a str,
    pub entries: &'a [Entry],
    /// By key, the seals of the turns behind each unit that was unticked.
    pub declined: BTreeMap<String, Vec<String>>,
    /// Drafted units that are not among `entries` go. Otherwise, units are only added.
    pub replaces: bool,
    pub date_of: &'a dyn Fn(&Unit) -> String,
    pub reference: &'a str,
    pub turns: usize,
    /// The passages that are off the record.
    pub marks: &'a [String],
}

impl<'a> Standing<'a> {
    /// None when a later version of the plugin wrote it.
    pub fn read(text: &'a str) -> Option<Self> {
        let ledger = Ledger::read(text)?;
        let mut by_seal: HashMap<_, _> = ledger.drafted.iter().map(|(key, seals)| (&*seals.unit, key)).collect();
        let (mut units, mut others, mut users_labels) = (BTreeMap::new(), Vec::new(), HashSet::new());
        for WrittenUnit { label, range, .. } in written_units(text) {
            let unit = Present { label: fold(&label), range, edited: None };
            match by_seal.remove(&*seal(&text[unit.range.clone()])) {
                Some(key) => drop(units.insert(key.clone(), unit)),
                None => others.push(unit),
            }
        }
        for unit in others {
            // Many units share their other lines.
            let is_telling = |line: &Line| line.text.starts_with('#') || line.text.starts_with("State:");
            let telling: Vec<_> = lines_in(text, unit.range.clone()).filter(is_telling).collect();
            let mut missing = ledger.drafted.iter().filter(|(key, _)| !units.contains_key(*key));
            let origin = missing.find_map(|(key, seals)| {
                let base = seals.base.as_ref().filter(|base| telling.iter().any(|line| base.has(line.text)))?;
                Some((key.clone(), base.clone()))
            });
            match origin {
                Some((key, base)) => drop(units.insert(key, Present { edited: Some(base), ..unit })),
                None => drop(users_labels.insert(unit.label)),
            }
        }
        drop(by_seal);
        Some(Self { text, ledger, units, users_labels })
    }

    /// Whether the user removed this unit, or wrote it themselves.
    pub fn is_users(&self, key: &str, unit: &Unit) -> bool {
        let was_drafted = self.ledger.drafted.contains_key(key);
        !self.units.contains_key(key) && (was_drafted || self.users_labels.contains(&fold(&unit.label)))
    }

    /// The key of the unit that an entry is the new draft of. A thread that has ended since has another type, and so key.
    fn earlier_key<'k>(&'k self, entry: &'k Entry, update: &Update) -> &'k String {
        if !update.replaces || self.ledger.drafted.contains_key(&entry.key) {
            return &entry.key;
        }
        let label = fold(&entry.unit.label);
        let is_free = |key: &String| !update.entries.iter().any(|other| other.key == *key);
        self.units.iter().find(|(key, unit)| unit.label == label && is_free(key)).map_or(&entry.key, |(key, _)| key)
    }

    pub fn merged(&self, update: &Update, conflicts: &mut Conflicts) -> String {
        let mut drafted = self.ledger.drafted.clone();
        let mut footnotes = Footnotes::new(Language::English, self.text);
        let mut dropped = self.units.clone();
        let (mut edits, mut blocks, mut items, mut stale) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for entry in update.entries {
            let block = block(&entry.unit, &(update.date_of)(&entry.unit), update.reference, &mut footnotes);
            let lines: Vec<_> = entry.inventory.iter().map(|item| (place(item), escape::inline(&item.text))).collect();
            let inventory = lines.iter().map(|(_, line)| seal(line)).collect();
            let seals = Seals { unit: seal(&block), base: Some(Base::of(&block)), inventory };
            let earlier = self.earlier_key(entry, update);
            let (present, before) = (dropped.remove(earlier), drafted.remove(earlier).unwrap_or_default());
            if present.is_some() && before.unit == seals.unit {
                drafted.insert(entry.key.clone(), Seals { inventory: before.inventory, ..seals });
                continue;
            }
            let seals = if entry.is_edited { Seals { inventory: seals.inventory, ..Seals::default() } } else { seals };
            drafted.insert(entry.key.clone(), seals);
            stale.extend(before.inventory);
            items.extend(lines);
            match present {
                Some(Present { range, edited: Some(base), .. }) => {
                    let place = format!("“{}” in {}", entry.unit.label, update.path);
                    edits.push((range.clone(), conflicts.merge(&place, &base, &self.text[range], &block)));
                }
                Some(it) => edits.push((it.range, format!("{block}\n").replace('\n', splice::line_end(self.text)))),
                None => blocks.push(block),
            }
        }
        for (key, Present { range, edited, .. }) in dropped {
            if edited.is_none() && (update.replaces || update.declined.contains_key(&key)) {
                stale.extend(drafted.remove(&key).into_iter().flat_map(|before| before.inventory));
                let blank = lines_in(self.text, range.end..self.text.len()).next().filter(Line::is_blank);
                edits.push((range.start..blank.map_or(range.end, |line| line.next), String::new()));
            }
        }
        let unwanted = |(key, turns)| (key, Seals { inventory: turns, ..Seals::default() });
        drafted.extend(update.declined.clone().into_iter().map(unwanted));
        edits.order_by_key(|(range, _)| range.start);
        items.order_by_key(|(place, _)| *place);

        let text =
            with_inventory(&splice::replace_all(self.text, edits), stale, items.into_iter().map(|(_, line)| line));
        let text = appended(&text, UNITS, &blocks.join("\n\n"));
        let text = with_sources(&text, self.text, footnotes.take_definitions());
        let ledger = Ledger { turns: update.turns, marks: update.marks.to_vec(), drafted };
        match ledger::place(&text) {
            Some(range) => splice::replace(&text, range, &ledger.to_string()),
            None if ledger == self.ledger => text,
            None => splice::append(&text, &ledger.to_string()),
        }
    }
}

fn block(unit: &Unit, date: &str, reference: &str, footnotes: &mut Footnotes) -> String {
    let mut cited = |claims: &[Claim]| claims.iter().map(|claim| footnotes.cite(claim)).collect::<Vec<_>>().join(" ");
    let fields = [
        ("Type", unit.kind.name().to_owned()),
        ("Date", date.to_owned()),
        ("State", cited(&unit.state)),
        ("Why", cited(&unit.why)),
        ("Open", cited(&unit.open)),
        ("Ref", escape::inline(reference)),
    ];
    let lines = fields.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("\n{name}: {value}"));
    format!("### Thread: {}{}", escape::heading(&unit.label), lines.collect::<String>())
}

fn section(text: &str, title: &str) -> Option<Section> {
    outline::sections(text).into_iter().find(|section| section.is_titled(title))
}

/// With `block` at the end of a section, which is made if it is missing. The ledger stays last.
fn appended(text: &str, title: &str, block: &str) -> String {
    let end = ledger::place(text).map_or(text.len(), |ledger| ledger.start);
    match section(text, title) {
        _ if block.is_empty() => text.to_owned(),
        Some(Section { body, .. }) => {
            let before_ledger = if body.contains(&end) { body.start..end } else { body };
            let last = lines_in(text, before_ledger.clone()).filter(|line| !line.is_blank()).last();
            splice::insert_block(text, last.map_or(before_ledger.start, |line| line.next), block)
        }
        None => splice::insert_block(text, end, &format!("## {title}\n\n{block}")),
    }
}

/// A line that is drafted again keeps its place.
fn with_inventory(text: &str, mut stale: Vec<String>, new: impl Iterator<Item = String>) -> String {
    let body = section(text, INVENTORY).map_or(0..0, |section| section.body);
    let mut new: Vec<(String, String)> = new.map(|line| (seal(&line), line)).collect();
    if stale.is_empty() && new.is_empty() {
        return text.to_owned();
    }
    let (mut edits, mut count) = (Vec::new(), 0);
    for line in lines_in(text, body) {
        let Some((number, words)) = line.text.split_once(". ").filter(|(number, _)| number.parse::<u32>().is_ok())
        else {
            continue;
        };
        let own = seal(words);
        let is_stale = stale.iter().position(|seal| *seal == own).map(|at| stale.swap_remove(at)).is_some();
        let is_wanted = new.iter().position(|(seal, _)| *seal == own).map(|at| new.remove(at)).is_some();
        if is_stale && !is_wanted {
            edits.push((line.start..line.next, String::new()));
        } else {
            count += 1;
            edits.push((line.start..line.start + number.len(), count.to_string()));
        }
    }
    let added: Vec<_> = (count + 1..).zip(new).map(|(number, (_, line))| format!("{number}. {line}")).collect();
    appended(&splice::replace_all(text, edits), INVENTORY, &added.join("\n"))
}

/// A footnote goes with the last drafted line that cited it.
fn with_sources(text: &str, before: &str, mut definitions: Vec<String>) -> String {
    let cited = |text| {
        let citing = lines(text).filter(|line| footnotes::definition(line.text).is_none());
        citing.flat_map(|line| footnotes::references(line.text)).map(|(label, _)| label).collect::<HashSet<_>>()
    };
    let (now, earlier) = (cited(text), cited(before));
    let is_orphan =
        |line: &Line| footnotes::definition(line.text).is_some_and(|(it, _)| earlier.contains(it) && !now.contains(it));
    definitions.retain(|line| footnotes::definition(line).is_some_and(|(label, _)| now.contains(label)));
    let pruned = splice::replace_all(text, lines(text).filter(is_orphan).map(|line| (line.start..line.next, "")));
    appended(&pruned, SOURCES, &definitions.join("\n"))
}
