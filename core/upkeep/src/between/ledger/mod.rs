//! The party's state on one page: who holds what, coin, experience, debts and promises.

mod amounts;
mod books;
mod entries;
mod items;
mod rows;

use std::collections::BTreeSet;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::paragraphs;
use debrief_campaign::review::{Decisions, Group};
use debrief_notes::markdown::escape;
use debrief_notes::markdown::frontmatter::Value;
use debrief_notes::vault::Vault;
use debrief_text::language::{Phrase, counted};
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::pen::Pen;
use super::wiki::Wiki;
use amounts::{COINS, XP, XP_EACH, is_tally};
use books::{Books, Entry, Holder, Remark};
use items::ItemNotes;

/// The ledger note's property that lists what was held before the first recap.
const OPENING_BALANCE: &str = "opening_balance";

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let mut draft = Draft::new(vault);
    let mut note = Generated::locate(wiki, vault, &mut draft, "item ledger", None, "item-ledger");
    let books = Books::read(wiki, &opening_balance(vault, &note.path));
    let listed = vault.note(&note.path).map_or("", |note| &note.text);
    let mut items = items::write(wiki, vault, &books, listed, decisions, &mut draft);
    let unread = not_counted(&books);
    let (path, questions) = (note.path.clone(), std::mem::take(&mut items.questions));
    let page = Page { wiki, pen: wiki.pen(&path), books: &books, items: &items };
    note.write(&mut draft, &page.body(&unread), decisions);
    note.questions.extend(questions);
    if !unread.is_empty() {
        draft.warn(format!("The ledger leaves out {} that it could not read for sure.", counted(unread.len(), "line")));
    }

    let dated = |Remark { recap, text }: &Remark| {
        format!("{}: {text}", recap.map_or(OPENING_BALANCE.to_owned(), |recap| wiki.label(&recap.number)))
    };
    let [unread, overdrawn] = [&unread, &books.overdrawn].map(|lines| lines.iter().map(dated).collect::<Vec<_>>());
    let entries = page.holders().into_iter().flat_map(|holder| page.entries(holder)).map(|entry| {
        let (session, change) = (entry.recap.map(|recap| recap.number.as_json()), &entry.change);
        json!({ "session": session, "holder": change.holder, "item": change.item, "amount": change.amount, "balance": entry.balance })
    });
    let levels = books.levels.iter().map(|(holder, level)| json!({ "holder": holder, "level": level }));
    let data = json!({
        "path": note.path, "entries": entries.collect::<Vec<_>>(), "levels": levels.collect::<Vec<_>>(),
        "debts": books.debts.iter().map(|(line, _)| dated(line)).collect::<Vec<_>>(),
        "unread": unread, "overdrawn": overdrawn,
    });
    let mut outcome = Outcome::new(wiki, "Item ledger".to_owned(), draft, data);
    outcome.point_to(note);
    outcome.review.groups = vec![Group { items: items.offers, ..Group::new("items", "Start a note for", None) }];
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

/// The items that one recap only describes share a line.
fn not_counted<'a>(books: &Books<'a>) -> Vec<Remark<'a>> {
    let described = books.described.chunk_by(|one, next| one.0.number == next.0.number).map(|of_recap| {
        let mut names: Vec<_> = of_recap.iter().map(|(_, name, _)| *name).collect();
        names.dedup();
        Remark { recap: of_recap.first().map(|(recap, ..)| *recap), text: names.join("; ") }
    });
    books.unread.iter().cloned().chain(described).collect()
}

struct Page<'a> {
    wiki: &'a Wiki,
    pen: Pen<'a>,
    books: &'a Books<'a>,
    items: &'a ItemNotes,
}

impl<'a> Page<'a> {
    fn body(&self, unread: &[Remark]) -> String {
        let (pen, language) = (&self.pen, self.wiki.language);
        let item = |line: &Remark| pen.item(&line.text, line.recap);
        let promises = self.wiki.lately(&[Phrase::Promise]).map(|(recap, text)| pen.item(&text, Some(recap)));
        let owed = self.books.debts.iter().map(|(line, _)| item(line)).chain(promises);
        let lists =
            [(Phrase::Debts, owed.collect()), (Phrase::NotCounted, unread.iter().map(item).collect::<Vec<_>>())];
        let lists = lists.into_iter().filter(|(_, lines)| !lines.is_empty());
        let holders = self.holders().into_iter().map(|holder| self.holder(holder));
        let sections = paragraphs(holders.chain(lists.map(|(title, lines)| pen.section(title, &lines.join("\n")))));
        let sections = if sections.is_empty() { language.say(Phrase::NoneYet) } else { &sections };
        format!("# {}\n\n{sections}", language.say(Phrase::Ledger))
    }

    fn holders(&self) -> BTreeSet<&'a Holder> {
        self.books.entries.iter().map(|entry| &entry.change.holder).chain(self.books.levels.keys()).collect()
    }

    fn entries(&self, holder: &'a Holder) -> impl Iterator<Item = &'a Entry<'a>> + use<'a> {
        self.books.entries.iter().filter(move |entry| entry.change.holder == *holder)
    }

    fn holder(&self, holder: &'a Holder) -> String {
        let (pen, language) = (&self.pen, self.wiki.language);
        let held: Vec<_> = self.books.held().filter(|entry| entry.change.holder == *holder).collect();
        let sum =
            |key: &str, unit: &str| held.iter().find(|it| it.key == key).map(|it| format!("{} {unit}", it.balance));
        let level = self.books.levels.get(holder).map(|level| language.fill(Phrase::Level, level));
        let things = held.iter().filter(|entry| !is_tally(&entry.key)).map(|Entry { change, key, balance, .. }| {
            let name =
                self.items.paths.get(key).map_or_else(|| escape::inline(&change.item), |to| pen.link(to, &change.item));
            if *balance == 1 { name } else { format!("{name} ×{balance}") }
        });
        let lines: [(_, Vec<_>); 3] = [
            (Phrase::Coin, COINS.iter().filter_map(|(_, metal)| sum(metal, metal)).collect()),
            (Phrase::Experience, [level, sum(XP, "XP"), sum(XP_EACH, "XP each")].into_iter().flatten().collect()),
            (Phrase::Holds, things.collect()),
        ];
        let lines = lines
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
            .map(|(label, all)| language.fill(label, all.join(", ")));
        let rows = self.entries(holder).map(|entry| {
            let by = entry.by.as_ref().map(|by| format!(", {}", escape::cell(by))).unwrap_or_default();
            [
                pen.session(entry.recap.map(|recap| &recap.number)),
                escape::cell(&entry.change.item),
                format!("{:+} ({}{by})", entry.change.amount, language.say(entry.change.fate)),
                entry.balance.to_string(),
            ]
        });
        paragraphs([
            format!("## {}", escape::heading(holder.as_deref().unwrap_or(language.say(Phrase::Party)))),
            paragraphs(lines),
            pen.table([Phrase::Session, Phrase::LedgerItem, Phrase::LedgerChange, Phrase::Balance], rows),
        ])
    }
}
