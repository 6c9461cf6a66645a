//! Fixes a name across the campaign: its note, its file, the links to it and the notes that mention it.

mod spellings;
mod wording;

use debrief_campaign::plan::{Draft, glossary};
use debrief_campaign::review::{Decisions, Group, Item};
use debrief_campaign::{Entity, Glossary, Naming, aliases, is_index, note_name};
use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::{escape, file_name};
use debrief_notes::vault::{LoadedFile, Note, Vault, basename, folder_of, join};
use debrief_text::language::{Phrase, fold};
use debrief_text::problem::{Problem, Result};
use serde_json::json;

use super::generated::is_of_kind;
use super::relink::{Move, write_edited};
use super::wiki::{Wiki, editable};
use super::{Outcome, player_recap};
use spellings::Spellings;

const LONGEST_NAME: usize = 120;

/// `from` is an entity, or one of its aliases to fix only that.
pub fn run(wiki: &Wiki, vault: &Vault, from: &str, to: &str, decisions: &Decisions) -> Result<Outcome> {
    let entity = wiki.entity(from)?;
    let own = editable(vault, entity)?;
    let alias = entity.aliases.iter().find(|alias| fold(alias) == fold(from) && fold(from) != fold(&entity.name));
    let (old, new) = (alias.unwrap_or(&entity.name).as_str(), &checked_name(wiki, entity, to)?);
    // The players may not have heard the new name.
    let may_change = |note: &Note| wiki.is_story(note) && !is_of_kind(note, player_recap::KIND);
    let texts = wiki.notes(vault).filter(|note| may_change(note)).map(|note| note.text.as_str());
    let Spellings { renames, whole, others } = Spellings::new(wiki, entity, [old, new], texts, decisions);

    let mut draft = Draft::new(vault);
    let stem = new_stem(wiki, entity, new).filter(|_| alias.is_none());
    let path = stem.map_or_else(|| entity.path.clone(), |stem| draft.free_path(&stem, '-', "md"));
    let moving = Move::new(wiki, vault, &entity.path, &path, &[old]);
    let relinked = |text: &str, path: &str, is_corrected: bool| {
        let own_words = wording::own_words(text, &whole);
        let body = frontmatter::body_start(text);
        moving.relinked(text, path, |at| !is_corrected || (at >= body && !wording::holds(&own_words, at)))
    };
    let corrected = |text: &str| with_properties(wording::corrected(text, &renames, &whole), old, new);

    let text = with_names(
        relinked(&corrected(&moving.revived(&own.text, &own.path)), &own.path, true),
        &path,
        entity,
        alias.is_none().then_some(new),
    );
    draft.write(&path, text, &format!("was {}", if path == own.path { old } else { &own.path }));
    let mut items = Vec::new();
    for note in vault.notes_under("").filter(|note| note.path != own.path) {
        let may_link = moving.may_concern(note);
        let revived = if may_link { moving.revived(&note.text, &note.path) } else { note.text.clone() };
        let may_name = may_change(note) && renames.apply(&revived) != revived;
        let mut text = may_name.then(|| corrected(&revived)).filter(|text| *text != revived);
        let mut is_corrected = true;
        if text.is_some() {
            let id = format!("note:{}", note.path);
            is_corrected = decisions.on(&id).is_selected(true);
            items.push(Item { id, text: note.path.clone(), selected: is_corrected, fixed: true, ..Item::default() });
            text = text.filter(|_| is_corrected);
        }
        if text.is_some() || may_link {
            let summary = if text.is_some() { "name corrected" } else { "links updated" };
            let text = relinked(text.as_ref().unwrap_or(&revived), &note.path, is_corrected);
            write_edited(wiki, note, text, summary, &mut draft);
        }
    }
    moving.update_canvases(vault, &mut draft, |text, path| match wiki.owns(path) {
        true => relinked(&corrected(&moving.revived(text, path)), path, true),
        false => relinked(text, path, false),
    });
    if old != new {
        let news = corrections(&wiki.campaign.glossary, old, new);
        glossary::remember(&news, Phrase::Spellings, &wiki.campaign, wiki.language, vault, &mut draft);
    }
    if path != own.path {
        draft.rename(&own.path, &path);
    }
    let data = json!({ "from": old, "to": new, "path": path });
    let mut outcome = Outcome::new(wiki, format!("Rename {old} to {new}"), draft, data);
    let kept = others.iter().filter(|item| !item.selected).map(|item| item.text.clone());
    outcome.review.plan.report.list("Left as they are, since they may mean something else", kept);
    outcome.review.groups = vec![
        Group { items: others, ..Group::new("names", "Other uses to correct too", None) },
        Group { items, ..Group::new("notes", "Notes whose wording changes", None) },
    ];
    Ok(outcome)
}

/// The name goes into prose, links and properties as it is, so it must be harmless in all of them.
fn checked_name(wiki: &Wiki, entity: &Entity, typed: &str) -> Result<String> {
    let name = escape::one_line(typed);
    let is_plain = escape::inline(&name) == name && !name.contains(['[', ']', '<', '>', '#', '\\', '{', '}']);
    if !name.contains(char::is_alphanumeric) || name.chars().count() > LONGEST_NAME || !is_plain {
        let cause = format!("A name needs 1 to {LONGEST_NAME} characters, and no Markdown such as [ ] | # or *.");
        return Err(Problem::bad_input(format!("{} cannot be renamed to that. {cause}", entity.name)));
    }
    let mut others = wiki.campaign.entities.iter().filter(|other| other.path != entity.path);
    match others.find(|other| other.names().any(|taken| fold(taken) == fold(&name))) {
        Some(other) => Err(Problem::bad_input(format!(
            "{} is already called {name}. If the two are the same, merge their notes instead.",
            other.path
        ))),
        None => Ok(name),
    }
}

/// None when the file keeps its name: it is not named after the entity, or would differ only in case.
fn new_stem(wiki: &Wiki, entity: &Entity, new: &str) -> Option<String> {
    let file = basename(&entity.path);
    let is_slug =
        file == file_name::slug(&entity.name) && (file != entity.name || wiki.campaign.layout.naming == Naming::Slug);
    let renamed = match () {
        () if is_index(&entity.path) => return None,
        () if is_slug => file_name::slug(new),
        () if fold(file) == fold(&entity.name) => file_name::safe(new),
        () => file.contains(&entity.name).then(|| file_name::safe(&file.replace(&entity.name, new)))?,
    };
    (renamed.to_lowercase() != file.to_lowercase()).then(|| join(folder_of(&entity.path), &renamed))
}

/// Properties that hold the name and nothing else, such as an `affiliation`, also as a link's label.
fn with_properties(text: String, old: &str, new: &str) -> String {
    let Ok(properties) = frontmatter::parse(&text) else { return text };
    let corrected = |value: &Value| match value.text() {
        Some(written) if written == old => Value::from(new),
        Some(written) if written.ends_with(&format!("|{old}]]")) => {
            Value::from(written.replace(&format!("|{old}]]"), &format!("|{new}]]")))
        }
        _ => value.clone(),
    };
    properties.iter().fold(text, |text, (key, value)| {
        let value =
            if let Value::List(items) = value { Value::list(items.iter().map(corrected)) } else { corrected(value) };
        frontmatter::set(&text, key, &value).unwrap_or(text)
    })
}

/// Makes sure that the note goes by its new name, and does not also list that as an alias.
fn with_names(text: String, path: &str, entity: &Entity, name: Option<&String>) -> String {
    let Some(name) = name else { return text };
    let note = Note::new(LoadedFile { path: path.to_owned(), bytes: text.clone().into_bytes() });
    let others: Vec<_> = aliases(&note).into_iter().filter(|alias| alias != name).collect();
    let changes = [
        (note_name(&note) != *name).then(|| ("name", Value::from(name.as_str()))),
        entity.aliases.contains(name).then(|| ("aliases", Value::list(others))),
    ];
    changes.into_iter().flatten().fold(text, |text, (key, value)| frontmatter::set(&text, key, &value).unwrap_or(text))
}

/// Earlier corrections that led to the old name now lead to the new one, and none leads away from it.
fn corrections(known: &Glossary, old: &str, new: &str) -> Glossary {
    let earlier =
        known.spellings.iter().filter(|(wrong, right)| right == old || wrong == new).map(|(wrong, _)| &**wrong);
    Glossary {
        spellings: earlier.chain([old]).map(|wrong| (wrong.to_owned(), new.to_owned())).collect(),
        ..Glossary::default()
    }
}
