//! Names that several recaps mention, and that have no note.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use debrief_campaign::plan::template::{Template, Templates, property};
use debrief_campaign::plan::{Draft, glossary};
use debrief_campaign::review::{Decisions, EntityControls, Item};
use debrief_campaign::{EntityKind, Glossary};
use debrief_notes::markdown::frontmatter::Value;
use debrief_notes::vault::{Vault, basename};
use debrief_text::Order;
use debrief_text::language::Phrase;
use debrief_text::lexicon::{self, Class};
use debrief_text::pieces;
use hashbrown::HashSet;
use serde::Serialize;

use crate::between::names::{folded, key};
use crate::between::wiki::Wiki;
use debrief_campaign::recaps::Part;

#[derive(Serialize)]
pub struct Recurring {
    pub name: String,
    pub sessions: Vec<String>,
}

/// The most frequent first.
pub fn find(wiki: &Wiki, vault: &Vault) -> Vec<Recurring> {
    let mut found: BTreeMap<String, Recurring> = BTreeMap::new();
    let (mut inside_sentences, mut lower_case) = (HashSet::new(), HashSet::new());
    for recap in &wiki.recaps {
        for line in recap.lines.iter().filter(|line| line.part.is_play() && line.part != Part::Threads) {
            let all = pieces(&line.text).map(|range| &line.text[range]);
            lower_case.extend(all.filter(|word| word.starts_with(char::is_lowercase)).map(folded));
            for name in wiki.names.find(&line.text).into_iter().filter(|name| name.owner.is_none()) {
                let written = &line.text[name.range];
                inside_sentences.extend((!name.opens_sentence).then(|| key(written)));
                let new = || Recurring { name: written.to_owned(), sessions: Vec::new() };
                let sessions = &mut found.entry(key(written)).or_insert_with(new).sessions;
                sessions.push(recap.number.padded(1));
                sessions.dedup();
            }
        }
    }
    // Any note will do, such as an item's. A word of a longer name, as in `the Guild`, stands for that name.
    let threads = wiki.campaign.threads.iter().map(|thread| thread.name.as_str());
    let whole = wiki.notes(vault).map(|note| basename(&note.path)).chain(threads).map(key);
    let entity_names = wiki.campaign.entities.iter().map(|entity| key(&entity.name));
    let noted: HashSet<_> =
        whole.chain(entity_names.flat_map(|name| name.split(' ').map(str::to_owned).collect::<Vec<_>>())).collect();
    let is_name = |key: &String| match lexicon::lookup(key) {
        Some(entry) => entry.class != Class::RealWorld && !lower_case.contains(key),
        None => inside_sentences.contains(key) || !lower_case.contains(key),
    };
    found.retain(|key, name| {
        name.sessions.len() > 1 && is_name(key) && !noted.contains(key) && !wiki.campaign.glossary.ignores(&name.name)
    });
    let mut recurring: Vec<_> = found.into_values().collect();
    recurring.order_by_key(|name| Reverse(name.sessions.len()));
    recurring
}

/// An item for each name. A tick starts its note, and ignoring it puts it in the glossary.
pub fn offer_notes(
    wiki: &Wiki,
    vault: &Vault,
    names: &[Recurring],
    decisions: &Decisions,
    draft: &mut Draft,
) -> Vec<Item> {
    let mut ignored = Glossary::default();
    let offer = |recurring: &Recurring| {
        let id = format!("name:{}", key(&recurring.name).replace(' ', "-"));
        let decision = decisions.on(&id);
        let name = decision.new_text().unwrap_or_else(|| recurring.name.clone());
        let (kind, selected) = (decision.kind.unwrap_or_else(|| likely_kind(&name)), decision.is_selected(false));
        if selected {
            start_note(wiki, vault, &name, kind, recurring, draft);
        }
        ignored.ignored_names.extend(decision.ignore.then(|| recurring.name.clone()));
        let badge = Some(format!("Sessions {}", recurring.sessions.join(", ")));
        let entity = Some(EntityControls { kind, ..EntityControls::default() });
        Item { id, text: name, badge, selected, entity, ignorable: true, ..Item::default() }
    };
    let items = names.iter().map(offer).collect();
    glossary::remember(&ignored, Phrase::IgnoredNames, &wiki.campaign, wiki.language, vault, draft);
    items
}

fn likely_kind(name: &str) -> EntityKind {
    match key(name).rsplit(' ').next().and_then(lexicon::lookup).map(|entry| entry.class) {
        Some(Class::Place) => EntityKind::Location,
        Some(Class::Group) => EntityKind::Faction,
        _ => EntityKind::Npc,
    }
}

fn start_note(wiki: &Wiki, vault: &Vault, name: &str, kind: EntityKind, recurring: &Recurring, draft: &mut Draft) {
    let (template, first_key) = match kind {
        EntityKind::Npc => (Template::NPC, "first_appeared"),
        EntityKind::Location => (Template::LOCATION, "first_visited"),
        EntityKind::Faction => (Template::FACTION, "first_appeared"),
    };
    let first = recurring.sessions.first().map_or("", String::as_str);
    let properties = [
        ("name", property(Some(name))),
        ("aliases", Value::list((name != recurring.name).then_some(recurring.name.as_str()))),
        (first_key, Value::Text(format!("Session {first:0>3}"))),
    ];
    let values = [("name", name), ("title", name), ("session", first), ("date", "")];
    let templates = Templates { vault, campaign: &wiki.campaign };
    let text = template.start(&templates, draft, &values, &properties);
    let path = draft.free_path(&wiki.campaign.layout.stem(kind.folder(), name), '-', "md");
    draft.write(&path, text, "");
}
