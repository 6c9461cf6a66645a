//! Fixes a name across the campaign: its note, its file, the links to it and the notes that mention it.

mod wording;

use debrief_campaign::plan::{Draft, glossary};
use debrief_campaign::review::{Decisions, Group, Item, Renames, is_misspelling};
use debrief_campaign::{Entity, EntityKind, Glossary, Naming, aliases, is_index, note_name};
use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::{escape, file_name};
use debrief_notes::vault::{LoadedFile, Note, Vault, basename, folder_of, join};
use debrief_text::language::{Phrase, fold};
use debrief_text::problem::{Problem, Result};
use serde_json::json;

use super::generated::is_of_kind;
use super::names::{Owner, is_common, key, short_forms};
use super::relink::{Move, write_edited};
use super::wiki::{Wiki, editable};
use super::{Outcome, player_recap};

const LONGEST_NAME: usize = 120;

/// `from` is an entity, or one of its aliases to fix only that.
pub fn run(wiki: &Wiki, vault: &Vault, from: &str, to: &str, decisions: &Decisions) -> Result<Outcome> {
    let entity = wiki.entity(from)?;
    let own = editable(vault, entity)?;
    let alias = entity.aliases.iter().find(|alias| fold(alias) == fold(from) && fold(from) != fold(&entity.name));
    let (old, new) = (alias.unwrap_or(&entity.name).as_str(), &checked_name(wiki, entity, to)?);
    let renames = renames(wiki, entity, old, new);

    let mut draft = Draft::new(vault);
    let stem = new_stem(wiki, entity, new).filter(|_| alias.is_none());
    let path = stem.map_or_else(|| entity.path.clone(), |stem| draft.free_path(&stem, '-', "md"));
    let moving = Move::new(wiki, vault, &entity.path, &path);
    let relinked = |text: &str, path: &str, is_corrected: bool| {
        let own_words = wording::own_words(text);
        let body = frontmatter::body_start(text);
        moving.relinked(text, path, |at| !is_corrected || (at >= body && !wording::holds(&own_words, at)))
    };
    let corrected = |text: &str| with_properties(wording::corrected(text, &renames), old, new);

    let text =
        with_names(relinked(&corrected(&own.text), &own.path, true), &path, entity, alias.is_none().then_some(new));
    draft.write(&path, text, &format!("was {}", if path == own.path { old } else { &own.path }));
    let mut items = Vec::new();
    for note in vault.notes_under("").filter(|note| note.path != own.path) {
        // The players may not have heard the new name.
        let may_name =
            wiki.is_story(note) && !is_of_kind(note, player_recap::KIND) && renames.apply(&note.text) != note.text;
        let mut text = may_name.then(|| corrected(&note.text)).filter(|text| *text != note.text);
        let mut is_corrected = true;
        if text.is_some() {
            let id = format!("note:{}", note.path);
            is_corrected = decisions.on(&id).is_selected(true);
            items.push(Item { id, text: note.path.clone(), selected: is_corrected, fixed: true, ..Item::default() });
            text = text.filter(|_| is_corrected);
        }
        if text.is_some() || (path != own.path && moving.may_concern(note)) {
            let summary = if text.is_some() { "name corrected" } else { "links updated" };
            let text = relinked(text.as_ref().unwrap_or(&note.text), &note.path, is_corrected);
            write_edited(wiki, note, text, summary, &mut draft);
        }
    }
    if old != new {
        let news = spellings(&wiki.campaign.glossary, old, new);
        glossary::remember(&news, Phrase::Spellings, &wiki.campaign, wiki.language, vault, &mut draft);
    }
    if path != own.path {
        draft.trash(&own.path, &format!("now {path}"));
    }
    let data = json!({ "from": old, "to": new, "path": path });
    let mut outcome = Outcome::new(wiki, format!("Rename {old} to {new}"), draft, data);
    outcome.review.groups = vec![Group { items, ..Group::new("notes", "Notes whose wording changes", None) }];
    Ok(outcome)
}

/// The name goes into prose, links and properties as it is, so it must be harmless in all of them.
fn checked_name(wiki: &Wiki, entity: &Entity, typed: &str) -> Result<String> {
    let name = escape::one_line(typed);
    let is_plain = escape::inline(&name) == name && !name.contains(['[', ']', '"', '<', '>', '#', '\\', '{', '}']);
    if !name.contains(char::is_alphanumeric) || name.chars().count() > LONGEST_NAME || !is_plain {
        let cause = format!("A name needs 1 to {LONGEST_NAME} characters, and no Markdown such as [ ] | # * or \".");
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

/// The whole name, and each changed word that stands for this entity alone.
fn renames(wiki: &Wiki, entity: &Entity, old: &str, new: &str) -> Renames {
    let mut renames = Renames::default();
    let is_own = |word: &str| match (wiki.names.owner(word), entity.kind) {
        (Some(Owner::Entity(index)), _) => wiki.campaign.entities.get(index).is_some_and(|it| it.path == entity.path),
        (None, EntityKind::Location | EntityKind::Faction) => !is_common(&fold(word)),
        _ => false,
    };
    let is_paired = old.split(' ').count() == new.split(' ').count();
    let pairs = old.split(' ').zip(new.split(' ')).filter(|(word, _)| is_paired && *word != old);
    for (word, new_word) in pairs {
        let is_short_form = entity.kind == EntityKind::Npc && short_forms(new).any(|short| short == new_word);
        match is_own(word) && (is_short_form || is_misspelling(word, new_word)) {
            true => renames.correct(word, new_word),
            false => renames.keep(word),
        }
    }
    renames.correct(old, new);
    // `The Crooked Nail` is also written `the Crooked Nail`.
    if let (Some(old), Some(new)) = (old.strip_prefix("The "), new.strip_prefix("The ")) {
        old.split(' ').filter(|word| *word != old).for_each(|word| renames.keep(word));
        renames.correct(old, new);
    }
    let context = &wiki.campaign.context;
    let others = wiki.campaign.entities.iter().filter(|other| other.path != entity.path).flat_map(Entity::names);
    let people = context.players.iter().flat_map(|player| [&*player.name, &*player.character]);
    others.chain(people).filter(|name| key(name) != key(old)).for_each(|name| renames.keep(name));
    renames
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
fn spellings(known: &Glossary, old: &str, new: &str) -> Glossary {
    let earlier =
        known.spellings.iter().filter(|(wrong, right)| right == old || wrong == new).map(|(wrong, _)| &**wrong);
    Glossary {
        spellings: earlier.chain([old]).map(|wrong| (wrong.to_owned(), new.to_owned())).collect(),
        ..Glossary::default()
    }
}
