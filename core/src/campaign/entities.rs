//! The people, places and groups that have a note.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Folder, Layout};
use crate::language::{capitalised, fold};
use crate::markdown::frontmatter;
use crate::vault::{Note, Vault, basename, folder_of};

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
}

pub(super) fn read(vault: &Vault, layout: &Layout, warnings: &mut Vec<String>) -> Vec<Entity> {
    let mut entities = Vec::new();
    for kind in EntityKind::ALL {
        for note in layout.notes(vault, kind.folder()) {
            if let Err(error) = note.properties() {
                warnings.push(format!("{} has invalid properties ({error}), which are left as they are.", note.path));
            }
            let name = note_name(note);
            let mut aliases = aliases(note);
            aliases.retain(|alias| *alias != name);
            let status = note.property("status").map(str::to_lowercase);
            entities.push(Entity { path: note.path.clone(), kind, name, aliases, status });
        }
    }
    entities
}

fn aliases(note: &Note) -> Vec<String> {
    let Ok(properties) = note.properties() else { return Vec::new() };
    let written = |key| match properties.text(key) {
        // Obsidian long took a lone string for a list with commas.
        Some(text) => text.split(',').map(str::to_owned).collect(),
        None => properties.list(key).iter().map(|alias| alias.to_string()).collect::<Vec<_>>(),
    };
    let all = ["aliases", "alias"].into_iter().flat_map(written);
    all.map(|alias| alias.trim().to_owned()).filter(|alias| !alias.is_empty()).collect()
}

/// A note's `name`, else its file's name as a reader would spell it.
pub fn note_name(note: &Note) -> String {
    if let Some(name) = note.property("name") {
        return name.to_owned();
    }
    let file = basename(&note.path);
    let is_index = matches!(fold(file).as_str(), "index" | "readme");
    let from_path = unslugged(undecorated(if is_index { basename(folder_of(&note.path)) } else { file }));
    // A title keeps the accents and apostrophes that a slug lost, but may also be a rank or a label.
    let titles = [note.property("title"), first_heading(&note.text)].into_iter().flatten().map(undecorated);
    let mut fitting = titles.filter(|title| fold(title) == fold(&from_path) && !title.contains(['[', '*', '_']));
    fitting.next().map_or(from_path.clone(), str::to_owned)
}

fn first_heading(text: &str) -> Option<&str> {
    text.get(frontmatter::body_start(text)..)?.lines().find(|line| !line.trim().is_empty())?.strip_prefix("# ")
}

/// Without emoji around it, and without a map key such as `(K)`.
fn undecorated(name: &str) -> &str {
    let keyed = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).filter(|(_, key)| key.len() <= 3);
    let is_decoration = |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    let trimmed =
        keyed.map_or(name, |(name, _)| name).trim_matches(|c| c == '\u{fe0f}' || c != ')' && is_decoration(c));
    if trimmed.is_empty() { name } else { trimmed }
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
