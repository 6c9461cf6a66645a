//! Where a campaign keeps each kind of note, and how it names the files.

use super::SessionNumber;
use crate::language::fold;
use crate::markdown::file_name;
use crate::markdown::frontmatter::{Properties, Value};
use crate::vault::{Note, Vault, is_inside, join};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Folder {
    Npcs,
    Locations,
    Factions,
    Characters,
    Sessions,
    Arcs,
    Transcripts,
    Templates,
    /// Prep notes, rules and whatever else only looks like the others.
    Ignored,
}

/// Each folder's key under `folders` in the context, and its default.
const FOLDERS: [(Folder, &str, Option<&str>); 9] = [
    (Folder::Npcs, "npcs", Some("npcs")),
    (Folder::Locations, "locations", Some("locations")),
    (Folder::Factions, "factions", Some("factions")),
    (Folder::Characters, "characters", Some("characters")),
    (Folder::Sessions, "sessions", Some("sessions")),
    (Folder::Arcs, "campaign-arc", Some("campaign-arc")),
    (Folder::Transcripts, "transcripts", Some("transcripts")),
    (Folder::Templates, "templates", Some("templates")),
    (Folder::Ignored, "ignore", None),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    /// `old-mill.md`
    #[default]
    Slug,
    /// `Old Mill.md`
    Natural,
}

#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// Vault paths. A kind may have several folders; new notes go into its first.
    folders: Vec<(Folder, String)>,
    pub naming: Naming,
    /// A recap's file name, with `{N}`, `{NN}` or `{NNN}` for its number, and perhaps `{title}` or `{date}`.
    session_file: Option<String>,
    /// The heading that session blocks go under in the notes of people, when it is not the default.
    pub history_heading: Option<String>,
}

impl Layout {
    /// Fails with the cause when a setting cannot be followed.
    pub fn read(vault: &Vault, root: &str, context: &Properties) -> Result<Self, String> {
        let mut folders = Vec::new();
        for (folder, key, default) in FOLDERS {
            let chosen = match context.get("folders") {
                Some(Value::Map(overrides)) => overrides.list(key),
                _ => Vec::new(),
            };
            for path in chosen.iter().map(|path| &**path).chain(default.filter(|_| chosen.is_empty())) {
                folders.push((folder, vault.spelled(&join(root, &inside_campaign(key, path)?))));
            }
        }
        let naming = match context.text("file_names").map(fold).as_deref() {
            None | Some("" | "slug") => Naming::Slug,
            Some("natural") => Naming::Natural,
            Some(other) => return Err(format!("file_names must be slug or natural, not {other}.")),
        };
        let setting = |key| context.text(key).map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
        let session_file = setting("session_file");
        if session_file.as_deref().is_some_and(|name| number_slot(name).is_none()) {
            return Err("session_file needs {N}, {NN} or {NNN} for the session's number.".into());
        }
        Ok(Self { folders, naming, session_file, history_heading: setting("history_heading") })
    }

    /// Where a new note of this kind goes.
    pub fn folder(&self, folder: Folder) -> &str {
        self.folders.iter().find(|(kind, _)| *kind == folder).map_or("", |(_, path)| path)
    }

    /// The notes of this kind. Where folders nest, a note belongs to the innermost.
    pub fn notes<'a>(&self, vault: &'a Vault, folder: Folder) -> Vec<&'a Note> {
        let mut notes = Vec::new();
        for entry in self.folders.iter().filter(|(kind, _)| *kind == folder) {
            let owned = |note: &&Note| self.owner(&note.path).is_some_and(|owner| std::ptr::eq(owner, entry));
            notes.extend(vault.notes_under(&entry.1).filter(owned));
        }
        notes
    }

    fn owner(&self, path: &str) -> Option<&(Folder, String)> {
        let holding = self.folders.iter().filter(|(_, folder)| is_inside(path, folder) || path == folder);
        holding.rev().max_by_key(|(_, folder)| folder.len())
    }

    /// The path for a new note about `name`, without its extension.
    pub fn stem(&self, folder: Folder, name: &str) -> String {
        let file = match self.naming {
            Naming::Slug => file_name::slug(name),
            Naming::Natural => file_name::safe(name),
        };
        join(self.folder(folder), &file)
    }

    /// The path for a new recap, without its extension.
    pub fn recap_stem(&self, number: &SessionNumber, title: &str, date: &str) -> String {
        let pattern = self.session_file.as_deref().unwrap_or("session-{NNN}-recap");
        let numbered = number_slot(pattern).map(|slot| pattern.replace(slot, &number.padded(slot.len() - 2)));
        let title = if self.naming == Naming::Slug { file_name::slug(title) } else { title.to_owned() };
        let name = numbered.unwrap_or_default().replace("{date}", date).replace("{title}", &title);
        join(self.folder(Folder::Sessions), &file_name::safe(name.trim_end_matches(".md")))
    }
}

fn number_slot(pattern: &str) -> Option<&'static str> {
    ["{NNN}", "{NN}", "{N}"].into_iter().find(|slot| pattern.contains(slot))
}

fn inside_campaign(key: &str, path: &str) -> Result<String, String> {
    let parts: Vec<_> = path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.iter().any(|part| part.starts_with('.') || part.contains(':')) {
        return Err(format!("the {key} folder, {path}, must be a visible folder inside the campaign's own."));
    }
    Ok(parts.join("/"))
}
