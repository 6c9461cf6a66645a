//! Who gained and lost what, from the Rewards of every recap.

mod amounts;
mod entries;

use std::collections::BTreeMap;

use debrief_campaign::SessionNumber;
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::paragraphs;
use debrief_campaign::review::Decisions;
use debrief_notes::markdown::escape;
use debrief_notes::markdown::frontmatter::Value;
use debrief_notes::markdown::passages::Shape;
use debrief_notes::vault::Vault;
use debrief_text::language::{Phrase, capitalised, counted};
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::pen::Pen;
use super::recaps::Part;
use super::wiki::Wiki;
use amounts::same_item;
use entries::Change;

/// The ledger note's property that lists what was held before the first recap.
const OPENING_BALANCE: &str = "opening_balance";
const DEBTS: [Phrase; 2] = [Phrase::Due, Phrase::Owing];

struct Entry<'a> {
    /// None for the opening balance.
    session: Option<&'a SessionNumber>,
    change: Change,
    /// Who took it from the party's stock.
    by: Option<String>,
    /// What the holder has of the item afterwards.
    balance: i64,
}

#[derive(Default)]
struct Books<'a> {
    by_holder: BTreeMap<Option<String>, Vec<Entry<'a>>>,
    balances: BTreeMap<(Option<String>, String), i64>,
    /// What is still to collect or to pay, and so in no balance.
    debts: Vec<(Option<&'a SessionNumber>, Change)>,
    /// The lines that are not counted, and those that lose more than is on record.
    unread: Vec<String>,
    overdrawn: Vec<String>,
}

impl<'a> Books<'a> {
    fn enter(&mut self, session: Option<&'a SessionNumber>, changes: Option<Vec<Change>>, line: String) {
        let Some(changes) = changes else { return self.unread.push(line) };
        for mut change in changes {
            if DEBTS.contains(&change.fate) {
                self.debts.push((session, change));
                continue;
            }
            let key = same_item(&change.item);
            let stock =
                |holder: &Option<String>| self.balances.get(&(holder.clone(), key.clone())).copied().unwrap_or(0);
            // What a character uses but never got comes out of the party's stock.
            let is_shared = change.amount < 0 && stock(&change.holder) == 0 && stock(&None) > 0;
            let by = change.holder.take_if(|_| is_shared);
            let balance = stock(&change.holder).saturating_add(change.amount);
            if balance < 0 && self.overdrawn.last() != Some(&line) {
                self.overdrawn.push(line.clone());
            }
            // They must have had it, from before the recaps.
            let balance = balance.max(0);
            self.balances.insert((change.holder.clone(), key), balance);
            self.by_holder.entry(change.holder.clone()).or_default().push(Entry { session, change, by, balance });
        }
    }
}

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let mut draft = Draft::new(vault);
    let mut note = Generated::locate(wiki, vault, &mut draft, "item ledger", None, "item-ledger");
    let (pen, party) = (wiki.pen(&note.path), wiki.language.say(Phrase::Party));

    let mut books = Books::default();
    for line in opening_balance(vault, &note.path) {
        books.enter(None, entries::read(wiki, &line, true, false), format!("{OPENING_BALANCE}: {line}"));
    }
    for recap in &wiki.recaps {
        for line in recap.part(Part::Rewards).filter(|line| line.done != Some(false)) {
            let changes = entries::read(wiki, &line.text, line.has_label, line.shape == Shape::Paragraph);
            books.enter(Some(&recap.number), changes, format!("{}: {}", wiki.label(&recap.number), line.text));
        }
    }
    let Books { by_holder, debts, unread, overdrawn, .. } = books;
    let sections =
        by_holder.iter().map(|(holder, entries)| section(wiki, &pen, holder.as_deref().unwrap_or(party), entries));
    let nothing = (by_holder.is_empty() && debts.is_empty()).then(|| wiki.language.say(Phrase::NoneYet).to_owned());
    let debts = DEBTS.map(|fate| {
        let line = |(session, Change { holder, item, amount, .. }): &(Option<&SessionNumber>, Change)| {
            let what = format!("{}: {}", holder.as_deref().unwrap_or(party), counted_item(item, amount.abs()));
            let when = session.map(|session| format!(" ({})", wiki.label(session))).unwrap_or_default();
            format!("- {}{when}", escape::inline(&what))
        };
        let lines: Vec<_> = debts.iter().filter(|(_, debt)| debt.fate == fate).map(line).collect();
        (!lines.is_empty()).then(|| format!("## {}\n\n{}", capitalised(wiki.language.say(fate)), lines.join("\n")))
    });
    let title = format!("# {}", wiki.language.say(Phrase::Ledger));
    let body = paragraphs([title].into_iter().chain(sections).chain(debts.into_iter().flatten()).chain(nothing));
    note.write(&mut draft, &body, decisions);
    if !unread.is_empty() {
        draft.warn(format!("The ledger leaves out {} that it could not read for sure.", counted(unread.len(), "line")));
    }

    let entries = by_holder.values().flatten().map(|Entry { session, change, balance, .. }| {
        let (session, Change { holder, item, amount, .. }) = (session.map(SessionNumber::as_json), change);
        json!({ "session": session, "holder": holder, "item": item, "amount": amount, "balance": balance })
    });
    let data =
        json!({ "path": note.path, "entries": entries.collect::<Vec<_>>(), "unread": unread, "overdrawn": overdrawn });
    let mut outcome = Outcome::new(wiki, "Item ledger".to_owned(), draft, data);
    outcome.point_to(note);
    let report = &mut outcome.review.plan.report;
    report.list("Not counted: reword these like “Wick: 3 arrows (lost)”", unread);
    report.list(
        &format!("More lost than is on record: list starting gear in the ledger's {OPENING_BALANCE} property"),
        overdrawn,
    );
    outcome
}

/// Unless it is in quotes, YAML takes `Wick: 20 gold` for a map.
fn opening_balance(vault: &Vault, path: &str) -> Vec<String> {
    let listed = vault.note(path).and_then(|note| note.properties().ok()?.get(OPENING_BALANCE));
    let lines = |value: &Value| match value.map() {
        Some(held) => held
            .iter()
            .flat_map(|(holder, things)| {
                things.items().iter().filter_map(Value::text).map(move |thing| format!("{holder}: {thing}"))
            })
            .collect(),
        None => value.text().map(str::to_owned).into_iter().collect::<Vec<_>>(),
    };
    listed.into_iter().flat_map(Value::items).flat_map(lines).collect()
}

fn section(wiki: &Wiki, pen: &Pen, holder: &str, entries: &[Entry]) -> String {
    let latest: BTreeMap<_, _> = entries.iter().map(|entry| (same_item(&entry.change.item), entry)).collect();
    let held =
        latest.values().filter(|entry| entry.balance > 0).map(|entry| counted_item(&entry.change.item, entry.balance));
    let held = held.collect::<Vec<_>>().join(", ");
    let rows = entries.iter().map(|entry| {
        let by = entry.by.as_ref().map(|by| format!(", {}", escape::cell(by))).unwrap_or_default();
        [
            pen.session(entry.session),
            escape::cell(&entry.change.item),
            format!("{:+} ({}{by})", entry.change.amount, wiki.language.say(entry.change.fate)),
            entry.balance.to_string(),
        ]
    });
    paragraphs([
        format!("## {}", escape::heading(holder)),
        if held.is_empty() { held } else { wiki.language.fill(Phrase::Holds, escape::inline(&held)) },
        pen.table([Phrase::Session, Phrase::LedgerItem, Phrase::LedgerChange, Phrase::Balance], rows),
    ])
}

fn counted_item(item: &str, count: i64) -> String {
    if count == 1 { item.to_owned() } else { format!("{item} ×{count}") }
}
