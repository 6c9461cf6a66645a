//! The party's state, from the opening balance and the Rewards of every recap.

use std::collections::BTreeMap;

use debrief_notes::markdown::passages::Shape;
use debrief_text::is_grammar;
use debrief_text::language::Phrase;

use super::amounts::{is_tally, same_item};
use super::entries::{self, Change, Reading, character};
use super::rows::row_as_line;
use crate::between::names::{is_common, key};
use crate::between::wiki::Wiki;
use debrief_campaign::recaps::{Line, Part, Recap};

/// None for the party.
pub type Holder = Option<String>;

pub struct Entry<'a> {
    /// None for the opening balance.
    pub recap: Option<&'a Recap>,
    pub change: Change,
    /// The item's [`same_item`].
    pub key: String,
    /// Who took it from another's stock.
    pub by: Holder,
    /// What the holder has of the item afterwards.
    pub balance: i64,
}

/// A line as it was written.
#[derive(Clone)]
pub struct Remark<'a> {
    pub recap: Option<&'a Recap>,
    pub text: String,
}

#[derive(Default)]
pub struct Books<'a> {
    /// In order of play.
    pub entries: Vec<Entry<'a>>,
    pub levels: BTreeMap<Holder, i64>,
    /// What is still to collect or to pay, and so in no balance.
    pub debts: Vec<(Remark<'a>, Vec<Change>)>,
    /// Items that a recap describes under headings of their own, without saying who gained them.
    pub described: Vec<(&'a Recap, &'a str, &'a Line)>,
    pub unread: Vec<Remark<'a>>,
    /// The lines that lose more than is on record.
    pub overdrawn: Vec<Remark<'a>>,
    balances: BTreeMap<(String, Holder), i64>,
}

impl<'a> Books<'a> {
    pub fn read(wiki: &'a Wiki, opening: &[String]) -> Self {
        let mut books = Self::default();
        for text in opening {
            books.enter(wiki, Remark { recap: None, text: text.clone() }, entries::read(wiki, text, true, false));
        }
        for recap in &wiki.recaps {
            let (mut readings, mut listed_under) = (Vec::new(), None);
            for line in recap.part(Part::Rewards).filter(|line| line.done != Some(false)) {
                if line.shape == Shape::Row {
                    let reading = row_as_line(wiki, line).and_then(|text| entries::read(wiki, &text, false, false));
                    readings.push((reading, line.text.clone()));
                    continue;
                }
                let is_prose = line.shape == Shape::Paragraph;
                if !line.is_nested {
                    let label = line.text.trim_end_matches(':');
                    listed_under = Some(label).filter(|label| entries::holder(wiki, label).is_some());
                    if listed_under.is_some() {
                        continue;
                    }
                }
                let heading = line.scene.as_deref().map(|heading| (heading, character(wiki, heading)));
                let text = match (listed_under, heading) {
                    (Some(holder), _) if !line.has_label => format!("{holder}: {}", line.text),
                    (_, Some((_, Some(holder)))) if !line.has_label => format!("{holder}: {}", line.text),
                    (_, Some((item, None))) if is_prose && line.text.split(' ').count() > 5 => {
                        books.described.push((recap, item, line));
                        continue;
                    }
                    _ => line.text.clone(),
                };
                readings.push((entries::read(wiki, &text, line.has_label, is_prose), text));
            }
            add_takers(wiki, &mut readings);
            for (reading, text) in readings {
                books.enter(wiki, Remark { recap: Some(recap), text }, reading);
            }
        }
        books
    }

    /// The latest entry of each thing that is held.
    pub fn held(&self) -> impl Iterator<Item = &Entry<'a>> {
        let latest: BTreeMap<_, _> = self.entries.iter().map(|it| ((&it.change.holder, &it.key), it)).collect();
        latest.into_values().filter(|entry| entry.balance > 0)
    }

    fn enter(&mut self, wiki: &Wiki, line: Remark<'a>, reading: Option<Reading>) {
        match reading {
            None => self.unread.push(line),
            Some(Reading::Level(holder, level)) => {
                self.levels.retain(|_, own| holder.is_some() || *own > level);
                self.levels.insert(holder, level);
            }
            Some(Reading::Debt(changes)) => {
                // Each recap may tell of it again.
                let is_same = |one: &Change, other: &Change| one.fate == other.fate && is_same_deal(wiki, one, other);
                self.debts.retain(
                    |(_, earlier)| !matches!((&earlier[..], &changes[..]), ([one], [other]) if is_same(one, other)),
                );
                self.debts.push((line, changes));
            }
            Some(Reading::Changes(changes)) => {
                let mut is_covered = true;
                for change in changes {
                    self.settle(wiki, &line, &change);
                    is_covered &= self.count(line.recap, change);
                }
                self.overdrawn.extend((!is_covered).then_some(line));
            }
        }
    }

    /// A part payment leaves the debt as it was written.
    fn settle(&mut self, wiki: &Wiki, line: &Remark, change: &Change) {
        let session = |remark: &Remark| remark.recap.map(|recap| recap.number.clone());
        let settles =
            |debt: &Change| (debt.fate == Phrase::Due) == (change.amount > 0) && is_same_deal(wiki, debt, change);
        // Within one session, the same sum again is the other half of a fee.
        let is_paid = |(debt, changes): &(Remark, Vec<Change>)| {
            session(debt) < session(line) && matches!(changes.as_slice(), [only] if settles(only))
        };
        if let Some(at) = self.debts.iter().position(is_paid) {
            self.debts.remove(at);
        }
    }

    /// False for a loss of more than is on record. They must have had it, from before the recaps.
    fn count(&mut self, recap: Option<&'a Recap>, mut change: Change) -> bool {
        let key = same_item(&change.item);
        let owners = self.balances.range((key.clone(), None)..).take_while(|((own, _), _)| *own == key);
        let owners: Vec<_> = owners.filter(|(_, count)| **count > 0).map(|((_, owner), _)| owner.clone()).collect();
        let is_one_of_a_kind = change.amount.abs() == 1 && is_named(&change.item);
        let other = match owners.as_slice() {
            _ if owners.contains(&change.holder) => None,
            [None, ..] => Some(None),
            [only] if is_one_of_a_kind || change.holder.is_none() && !is_tally(&key) => Some(only.clone()),
            _ => None,
        };
        let mut by = None;
        match other {
            Some(owner) if change.amount < 0 => by = std::mem::replace(&mut change.holder, owner),
            Some(owner) if is_one_of_a_kind => {
                let handed =
                    Change { holder: owner, amount: -1, fate: Phrase::Given, detail: String::new(), ..change.clone() };
                self.count(recap, handed);
            }
            _ => {}
        }
        let balance = self.balances.entry((key.clone(), change.holder.clone())).or_default();
        let left = balance.saturating_add(change.amount);
        *balance = left.max(0);
        self.entries.push(Entry { recap, change, key, by, balance: *balance });
        left >= 0
    }
}

/// `Wick: Key (given away) — to Bram` is Bram's gain too, unless another line says so.
fn add_takers(wiki: &Wiki, readings: &mut [(Option<Reading>, String)]) {
    let all = readings.iter().flat_map(|(reading, _)| match reading {
        Some(Reading::Changes(changes)) => changes.as_slice(),
        _ => &[],
    });
    let gains: Vec<_> = all.filter(|it| it.amount > 0).map(|it| (it.holder.clone(), same_item(&it.item))).collect();
    let taken = |given: &Change| {
        let name = given
            .detail
            .strip_prefix("to ")
            .or(given.detail.strip_prefix("To "))?
            .split([' ', ',', '.', ';'])
            .next()?;
        let holder = Some(character(wiki, name)?);
        let is_new = given.fate == Phrase::Given && !gains.contains(&(holder.clone(), same_item(&given.item)));
        is_new.then(|| Change {
            holder,
            amount: -given.amount,
            fate: Phrase::Gained,
            detail: String::new(),
            ..given.clone()
        })
    };
    for (reading, _) in readings {
        if let Some(Reading::Changes(changes)) = reading {
            changes.extend(changes.iter().filter_map(taken).collect::<Vec<_>>());
        }
    }
}

/// As much of the same thing. Equal sums of money turn up by chance, so those must also name the same person.
fn is_same_deal(wiki: &Wiki, one: &Change, other: &Change) -> bool {
    let names = |change: &Change| wiki.names.of_the_world(&change.detail);
    let key = same_item(&one.item);
    one.amount.abs() == other.amount.abs()
        && key == same_item(&other.item)
        && (one.amount.abs() == 1 && !is_tally(&key) || !names(one).is_disjoint(&names(other)))
}

/// It has a name of its own, as `Lantern of Ash` has, and is not of a kind that is used up.
pub fn is_named(item: &str) -> bool {
    const USED_UP: &str =
        "potion potions scroll scrolls elixir oil vial flask arrow arrows bolt bolts ration rations xp";
    let mut words = item
        .split(' ')
        .enumerate()
        .filter(|(_, word)| word.starts_with(char::is_uppercase) && !word.ends_with("'s") && !word.ends_with("’s"));
    !key(item).split(' ').any(|word| USED_UP.split(' ').any(|kind| kind == word))
        && !is_tally(&same_item(item))
        && words.any(|(at, word)| {
            if at == 0 {
                !key(word).split(' ').all(|it| it.len() < 2 || is_common(it))
            } else {
                !is_grammar(&key(word))
            }
        })
}
