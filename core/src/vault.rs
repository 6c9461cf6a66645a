//! The engine's copy of the vault: every file's path, and the text of the notes that the shell has loaded.

use std::collections::BTreeMap;
use std::ops::Bound;

use serde::Deserialize;
use tsify::Tsify;

/// What changed since the last update. Paths are relative to the vault, with `/` between folders.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct VaultUpdate {
    /// New or changed files whose content is not loaded: links may still point to them.
    pub listed: Vec<String>,
    pub loaded: Vec<LoadedFile>,
    pub removed: Vec<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct LoadedFile {
    pub path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub struct Vault {
    files: BTreeMap<String, Option<Note>>,
}

#[derive(Debug)]
pub struct Note {
    pub path: String,
    /// As stored, with its byte order mark and line ends.
    pub text: String,
}

impl Vault {
    pub fn update(&mut self, update: VaultUpdate) {
        for path in update.removed {
            self.files.remove(&path);
        }
        self.files.extend(update.listed.into_iter().map(|path| (path, None)));
        for LoadedFile { path, bytes } in update.loaded {
            let text = String::from_utf8_lossy(&bytes).into_owned();
            self.files.insert(path.clone(), Some(Note { path, text }));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn note(&self, path: &str) -> Option<&Note> {
        self.files.get(path)?.as_ref()
    }

    /// The loaded notes in `folder` and below, by path. The empty folder is the whole vault.
    pub fn notes_under(&self, folder: &str) -> impl Iterator<Item = &Note> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files
            .range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded))
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .filter_map(|(_, note)| note.as_ref())
    }

    /// A vault of the given paths and texts.
    pub fn of<'a>(notes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let loaded = notes.into_iter().map(|(path, text)| LoadedFile { path: path.into(), bytes: text.into() });
        let mut vault = Self::default();
        vault.update(VaultUpdate { loaded: loaded.collect(), ..VaultUpdate::default() });
        vault
    }
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The file's name without `.md`, which is what a wikilink names.
pub fn basename(path: &str) -> &str {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    name.strip_suffix(".md").unwrap_or(name)
}

pub fn is_inside(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
