//! The people, places and groups that have a note.

use super::context::unlinked;
use super::layout::is_index;
use super::{Folder, Layout, NameFrom, headed};
use debrief_notes::markdown;
use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::private::uncommented;
use debrief_notes::vault::{Note, Vault, basename, folder_of};
use debrief_text::language::{capitalised, fold};
use hashbrown::HashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use unicode_normalization::char::is_combining_mark;

/// Some vaults have dozens of notes with invalid properties, which must not bury the review.
const MOST_WARNINGS: usize = 5;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Tsify,
)]
#[serde(rename_all = "lowercase")]
pub enum EntityKind {
    #[default]
    Npc,
    Location,
    Faction,
}

impl EntityKind {
    pub const ALL: [Self; 3] = [Self::Npc, Self::Location, Self::Faction];

    pub fn folder(self) -> Folder {
        match self {
            Self::Npc => Folder::Npcs,
            Self::Location => Folder::Locations,
            Self::Faction => Folder::Factions,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Entity {
    /// Of its note, or the address of its section in a note of many.
    pub path: String,
    pub kind: EntityKind,
    pub name: String,
    pub aliases: Vec<String>,
    /// In lower case.
    pub status: Option<String>,
}

impl Entity {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    /// Its names, and with a small "the" those that open with "The" and are not also listed without it.
    pub(super) fn names_in_sentences(&self) -> Vec<String> {
        let after_article = self.names().filter_map(|name| name.strip_prefix("The "));
        let unlisted = after_article.filter(|bare| self.names().all(|name| name != *bare));
        self.names().map(str::to_owned).chain(unlisted.map(|bare| format!("the {bare}"))).collect()
    }
}

pub(super) fn read(vault: &Vault, layout: &Layout, warnings: &mut Vec<String>) -> Vec<Entity> {
    let mut entities = Vec::new();
    let mut invalid = Vec::new();
    for kind in EntityKind::ALL {
        // Among people, a folder of several notes is a town or a family, and its index a list.
        let is_list = |note: &Note| {
            kind == EntityKind::Npc && is_index(&note.path) && vault.notes_under(folder_of(&note.path)).nth(1).is_some()
        };
        for note in layout
            .notes(vault, kind.folder())
            .into_iter()
            .filter(|note| !is_list(note) || note.property("name").is_some())
        {
            invalid.extend(
                note.properties().err().map(|error| format!("{}: {error}. They are left as they are.", note.path)),
            );
            let identity = super::Identity::of(note);
            let name = chosen_name(note, layout.name_from).unwrap_or_else(|| identity.name.clone());
            let aliases = identity.aliases.iter().filter(|alias| **alias != name).cloned().collect();
            entities.push(Entity { path: note.path.clone(), kind, name, aliases, status: identity.status.clone() });
        }
    }
    // A heading for someone who has a note only lists them.
    let mut names: Option<HashSet<_>> = None;
    for kind in EntityKind::ALL {
        for note in layout.headed(vault, kind.folder()) {
            let names = names.get_or_insert_with(|| entities.iter().flat_map(Entity::names).map(fold).collect());
            let found = headed::entities(note, kind, &vault.preferences.privacy);
            entities.extend(found.into_iter().filter(|entity| names.insert(fold(&entity.name))));
        }
    }
    if invalid.len() > MOST_WARNINGS + 1 {
        let more = invalid.split_off(MOST_WARNINGS).len();
        invalid.push(format!(
            "{more} more notes have invalid properties. Their aliases are not known until they are fixed."
        ));
    }
    warnings.append(&mut invalid);
    entities
}

pub fn aliases(note: &Note) -> Vec<String> {
    let Ok(properties) = note.properties() else { return Vec::new() };
    let written = |key| match properties.get(key) {
        // Obsidian long took a lone string for a list with commas.
        Some(Value::Text(text)) => uncommented(text).split(',').map(str::to_owned).collect(),
        _ => properties.list(key),
    };
    let mut seen = HashSet::new();
    let all = ["aliases", "alias"].into_iter().flat_map(written).map(|alias| unlinked(&alias));
    all.filter(|alias| !alias.is_empty() && seen.insert(alias.clone())).collect()
}

/// The name that a note's `title` or first heading gives it, in a vault whose file names are mere labels.
pub fn chosen_name(note: &Note, source: NameFrom) -> Option<String> {
    let name = match source {
        NameFrom::File => return None,
        NameFrom::Title => uncommented(note.property("title")?),
        NameFrom::Heading => markdown::plain(first_heading(&note.text)?),
    };
    (note.property("name").is_none() && !name.is_empty()).then(|| undecorated(&name).to_owned())
}

/// A note's `name`, else its file's name as a reader would spell it.
pub fn note_name(note: &Note) -> String {
    if let Some(name) = note.property("name").map(unlinked).filter(|name| !name.is_empty()) {
        return name;
    }
    let file = basename(if is_index(&note.path) { folder_of(&note.path) } else { &note.path });
    let from_path = unslugged(undecorated(file));
    let is_id = !file.contains(char::is_alphabetic);
    // A title keeps the accents and apostrophes that a slug lost, but may also be a rank or a label.
    let titles = [note.property("title"), first_heading(&note.text)].into_iter().flatten().map(undecorated);
    let adds_spelling = |title: &&str| {
        fold(title) == fold(&from_path) && title.contains(char::is_lowercase) && !title.starts_with(char::is_lowercase)
    };
    let mut fitting = titles.filter(|title| (is_id || adds_spelling(title)) && !title.contains(['[', '*', '_', '%']));
    fitting.next().map_or(from_path.clone(), str::to_owned)
}

fn first_heading(text: &str) -> Option<&str> {
    let body = lines_in(text, frontmatter::body_start(text)..text.len());
    body.filter(|line| !line.is_blank()).take(3).find_map(|line| line.text.strip_prefix("# "))
}

/// Without emoji around it, and without a map key as in `Castle (K)`, `K12. Study` or `03 - Mill`.
pub fn undecorated(name: &str) -> &str {
    let is_decoration = |c: char| c == '\u{fe0f}' || !(c.is_alphanumeric() || c == ')' || is_combining_mark(c));
    let is_numbered = |key: &str| key.len() <= 4 && key.contains(|c: char| c.is_ascii_digit()) && !key.contains(' ');
    let is_key = |key: &str| is_numbered(key) || (key.len() <= 3 && !key.contains(char::is_lowercase));
    let bare = name.trim_matches(is_decoration);
    let after = bare.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).filter(|(_, key)| is_key(key));
    let bare = after.map_or(bare, |(name, _)| name);
    let before = [". ", " - "].into_iter().find_map(|mark| bare.split_once(mark).filter(|(key, _)| is_numbered(key)));
    let bare = before.map_or(bare, |(_, name)| name).trim_matches(is_decoration);
    if bare.is_empty() { name } else { bare }
}

fn unslugged(name: &str) -> String {
    const SMALL_WORDS: [&str; 9] = ["of", "the", "and", "in", "on", "de", "la", "von", "van"];
    if name.contains(|c: char| c.is_uppercase()) {
        return name.replace('_', " ");
    }
    let words = name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).enumerate();
    let spelled =
        words.map(|(at, word)| if at > 0 && SMALL_WORDS.contains(&word) { word.into() } else { capitalised(word) });
    spelled.collect::<Vec<_>>().join(" ")
}
