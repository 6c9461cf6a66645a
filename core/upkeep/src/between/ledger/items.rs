//! A note for each item that matters, with who has it and its history.

use std::collections::BTreeMap;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::paragraphs;
use debrief_campaign::review::{Decisions, Item, Question};
use debrief_campaign::{aliases, note_name};
use debrief_notes::markdown::escape;
use debrief_notes::vault::{Note, Vault};
use debrief_text::Order;
use debrief_text::language::{Phrase, capitalised};
use hashbrown::HashMap;

use super::amounts::{is_tally, same_item};
use super::books::{Books, is_named};
use crate::between::generated::{Generated, is_of_kind};
use crate::between::names::{folded, key};
use crate::between::wiki::{Wiki, is_private};
use debrief_campaign::recaps::{Part, Recap};

const KIND: &str = "item";
const FOLDER: &str = "items";

#[derive(Default)]
pub struct ItemNotes {
    /// The path of each item's note, by its [`same_item`].
    pub paths: HashMap<String, String>,
    /// The items that could have one.
    pub offers: Vec<Item>,
    pub questions: Vec<Question>,
}

#[derive(Default)]
struct History<'a> {
    name: &'a str,
    lines: Vec<(Option<&'a Recap>, String)>,
}

/// `listed` is the ledger as it stands. An item that it has already was offered before, and is not ticked again.
pub fn write(
    wiki: &Wiki,
    vault: &Vault,
    books: &Books,
    listed: &str,
    decisions: &Decisions,
    draft: &mut Draft,
) -> ItemNotes {
    let mut existing: HashMap<String, &Note> = HashMap::new();
    for note in wiki.notes(vault).filter(|note| wiki.is_story(note) && wiki.campaign.entity_at(&note.path).is_none()) {
        existing.extend(aliases(note).into_iter().chain([note_name(note)]).map(|name| (same_item(&name), note)));
    }
    let told: Vec<_> = wiki.recaps.iter().flat_map(|recap| recap.lines.iter().map(move |line| (recap, line))).collect();
    let told =
        told.into_iter().filter(|(_, line)| matches!(line.part, Part::Events | Part::Discoveries | Part::Moments));
    let told: Vec<_> = told
        .filter(|(_, line)| !line.is_aside)
        .map(|(recap, line)| (recap, line, format!(" {} ", folded(&line.text))))
        .collect();

    let (mut notes, listed) = (ItemNotes::default(), folded(listed));
    for (item, mut history) in histories(wiki, books) {
        let (name, own) = (history.name, existing.get(&item));
        if let Some(own) = own.filter(|note| !is_of_kind(note, KIND)) {
            notes.paths.extend((!is_private(vault, &own.path)).then(|| (item, own.path.clone())));
            continue;
        }
        let words = format!(" {} ", key(name));
        let mentions = told.iter().filter(|(.., text)| is_named(name) && text.contains(&words));
        history.lines.extend(mentions.map(|(recap, line, _)| (Some(*recap), line.text.clone())));
        history.lines.order_by_key(|(recap, _)| recap.map(|recap| &recap.number));
        if own.is_none() {
            let sessions =
                history.lines.chunk_by(|one, next| one.0.map(|it| &it.number) == next.0.map(|it| &it.number));
            let has_a_past = sessions.count() > 1;
            let is_gained = books.entries.iter().any(|entry| entry.key == item && entry.change.amount > 0);
            let matters = is_named(name) && (has_a_past || is_gained);
            let id = format!("item:{}", key(name).replace(' ', "-"));
            let selected = decisions.on(&id).is_selected(matters && !listed.contains(&key(name)));
            notes.offers.push(Item { id, text: name.to_owned(), selected, fixed: true, ..Item::default() });
            if notes.offers.last().is_some_and(|offer| !offer.selected) {
                continue;
            }
        }
        let path =
            own.map_or_else(|| draft.free_path(&wiki.stem(vault, FOLDER, name), '-', "md"), |own| own.path.clone());
        let mut note = Generated::at(path, KIND, Some(("name", escape::property(name))));
        note.write(draft, &body(wiki, books, &item, &history, &note.path), decisions);
        notes.questions.append(&mut note.questions);
        notes.paths.insert(item, note.path);
    }
    notes
}

/// Of each single thing, by its [`same_item`].
fn histories<'a>(wiki: &Wiki, books: &'a Books) -> BTreeMap<String, History<'a>> {
    let mut all = BTreeMap::<_, History>::new();
    let mut add = |name: &'a str, recap, line: String| {
        all.entry(same_item(name)).or_insert_with(|| History { name, lines: Vec::new() }).lines.push((recap, line));
    };
    for entry in &books.entries {
        let holder = entry.by.as_deref().or(entry.change.holder.as_deref()).unwrap_or(wiki.language.say(Phrase::Party));
        let fate = capitalised(wiki.language.say(entry.change.fate));
        let line = format!("{fate} ({holder}) — {}", entry.change.detail);
        add(&entry.change.item, entry.recap, line.trim_end_matches([' ', '—']).to_owned());
    }
    books.described.iter().for_each(|(recap, name, line)| add(name, Some(*recap), line.text.clone()));
    for entry in books.entries.iter().filter(|entry| entry.change.amount.abs() > 1 || is_tally(&entry.key)) {
        all.remove(&entry.key);
    }
    all
}

fn body(wiki: &Wiki, books: &Books, item: &str, history: &History, path: &str) -> String {
    let (pen, language) = (wiki.pen(path), wiki.language);
    let holders = books.held().filter(|entry| entry.key == item);
    let holders: Vec<_> =
        holders.map(|entry| entry.change.holder.as_deref().unwrap_or(language.say(Phrase::Party))).collect();
    let lines: Vec<_> = history.lines.iter().map(|(recap, text)| pen.item(text, *recap)).collect();
    paragraphs([
        format!("# {}", escape::heading(history.name)),
        if holders.is_empty() {
            String::new()
        } else {
            language.fill(Phrase::HeldBy, escape::inline(&holders.join(", ")))
        },
        pen.section(Phrase::History, &lines.join("\n")),
    ])
}
