//! The engine's copy of the vault: every file's path, and the text of the notes that the shell has loaded.

use std::any::Any;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use debrief_text::problem::Problem;
use serde::Deserialize;
use tsify::Tsify;

use crate::markdown::frontmatter::{self, Properties, YamlError};
use crate::markdown::private::Privacy;
use crate::markdown::veil;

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

/// The user's settings that shape what is read and written.
#[derive(Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// The vault writes `[text](path)` instead of wikilinks.
    pub markdown_links: bool,
    pub privacy: Privacy,
    pub kept: Kept,
}

/// What the shell keeps outside the notes: from unfinished reviews, and from work that no note records any more.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct Kept {
    pub marks: Vec<String>,
    /// The closing comments of the session records that an undo took away, the newest first.
    pub undone: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Vault {
    files: BTreeMap<String, Option<Note>>,
    pub preferences: Preferences,
    revision: u64,
    /// Those that only private notes have.
    secret_names: OnceCell<BTreeSet<String>>,
}

#[derive(Debug)]
pub struct Note {
    pub path: String,
    /// As stored, with its byte order mark and line ends.
    pub text: String,
    /// False when the bytes are in another encoding, or no text at all. A splice could not keep them.
    pub is_utf8: bool,
    /// The vault's when the note was loaded, so that a cache can tell which notes have changed.
    pub revision: u64,
    properties: OnceCell<Result<Properties, YamlError>>,
    derived: OnceCell<Box<dyn Any>>,
}

impl Note {
    pub fn new(LoadedFile { path, bytes }: LoadedFile) -> Self {
        // A note in another encoding is read as far as it can be, so that what marks it private still counts.
        let decoded = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let (text, is_utf8) = match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => (text, true),
            Ok(text) => (decoded(text.as_bytes()), false),
            Err(error) => (decoded(error.as_bytes()), false),
        };
        Self { path, text, is_utf8, revision: 0, properties: OnceCell::new(), derived: OnceCell::new() }
    }

    /// Its text is JSON, not Markdown.
    pub fn is_canvas(&self) -> bool {
        self.path.ends_with(".canvas")
    }

    /// Parsed on first use, and kept until the note changes.
    pub fn properties(&self) -> Result<&Properties, &YamlError> {
        self.properties.get_or_init(|| frontmatter::parse(&self.text)).as_ref()
    }

    /// What a higher floor works out of the note, kept until it changes. There is room for one type: none for another.
    pub fn derived<T: Any>(&self, work_out: fn(&Self) -> T) -> Option<&T> {
        self.derived.get_or_init(|| Box::new(work_out(self))).downcast_ref()
    }

    /// Refuses a note that could not be written back as it was saved.
    pub fn writable(&self) -> Result<&Self, Problem> {
        let refusal = || format!("{} is not UTF-8 text. Save it as UTF-8 and try again.", self.path);
        self.is_utf8.then_some(self).ok_or_else(|| Problem::bad_input(refusal()))
    }

    /// A property's text; none when it is absent or blank, or the frontmatter is invalid.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties().ok()?.text(key).map(str::trim).filter(|text| !text.is_empty())
    }
}

impl Vault {
    /// Changes whenever a file does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.revision += 1;
        self.preferences = preferences;
        self.secret_names.take();
    }

    pub fn update(&mut self, update: VaultUpdate) {
        self.revision += (update.listed.len() + update.loaded.len() + update.removed.len()) as u64;
        self.secret_names.take();
        for path in update.removed {
            self.files.remove(&path);
        }
        self.files.extend(update.listed.into_iter().map(|path| (path, None)));
        let notes = update.loaded.into_iter().map(|file| Note { revision: self.revision, ..Note::new(file) });
        self.files.extend(notes.map(|note| (note.path.clone(), Some(note))));
    }

    /// `text` without its links to private notes.
    pub fn veiled(&self, text: &str) -> String {
        let secret = self.secret_names.get_or_init(|| {
            let privacy = &self.preferences.privacy;
            let is_private = |(path, note): &(&String, &Option<Note>)| {
                privacy.hides_note(path, note.as_ref().map_or("", |note| &note.text))
            };
            let (private, public): (Vec<_>, Vec<_>) = self.files.iter().partition(is_private);
            let mut names: BTreeSet<_> = private.into_iter().map(|(path, _)| veil::name_of(path)).collect();
            for (path, _) in public {
                names.remove(&veil::name_of(path));
            }
            names
        });
        if secret.is_empty() { text.to_owned() } else { veil::without_links(text, |name| secret.contains(name)) }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// `path` in the letter case of the file or folders that exist, since most disks take no second spelling of a name.
    pub fn spelled(&self, path: &str) -> String {
        path.split('/').fold(String::new(), |folder, name| {
            let wanted = join(&folder, name);
            if self.contains(&wanted) || self.files_under(&wanted).next().is_some() {
                return wanted;
            }
            let starts = self.paths().filter_map(|path| path.split_at_checked(wanted.len()));
            let whole = starts.filter(|(_, rest)| rest.is_empty() || rest.starts_with('/')).map(|(start, _)| start);
            let existing = whole.filter(|start| start.eq_ignore_ascii_case(&wanted)).last();
            existing.map_or(wanted.clone(), str::to_owned)
        })
    }

    pub fn note(&self, path: &str) -> Option<&Note> {
        self.files.get(path)?.as_ref()
    }

    pub fn writable_note(&self, path: &str) -> Result<&Note, Problem> {
        self.note(path).ok_or_else(|| Problem::bad_input(format!("{path} is not a note of this vault.")))?.writable()
    }

    /// The loaded notes in `folder` and below, by path. The empty folder is the whole vault.
    pub fn notes_under(&self, folder: &str) -> impl Iterator<Item = &Note> + use<'_> {
        self.files_under(folder).flatten().filter(|note| !note.is_canvas())
    }

    pub fn canvases_under(&self, folder: &str) -> impl Iterator<Item = &Note> + use<'_> {
        self.files_under(folder).flatten().filter(|note| note.is_canvas())
    }

    fn files_under(&self, folder: &str) -> impl Iterator<Item = &Option<Note>> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files
            .range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded))
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .map(|(_, note)| note)
    }

    /// A vault of the given paths and texts.
    pub fn of<'a>(notes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let loaded = notes.into_iter().map(|(path, text)| LoadedFile { path: path.into(), bytes: text.into() });
        let mut vault = Self::default();
        vault.update(VaultUpdate { loaded: loaded.collect(), ..VaultUpdate::default() });
        vault
    }
}

impl FromIterator<Note> for Vault {
    fn from_iter<I: IntoIterator<Item = Note>>(notes: I) -> Self {
        Self { files: notes.into_iter().map(|note| (note.path.clone(), Some(note))).collect(), ..Self::default() }
    }
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

pub fn folder_of(path: &str) -> &str {
    last_slash(path).and_then(|at| path.get(..at)).unwrap_or_default()
}

/// The file's name without `.md`, which is what a wikilink names.
pub fn basename(path: &str) -> &str {
    let name = last_slash(path).and_then(|at| path.get(at + 1..)).unwrap_or(path);
    name.strip_suffix(".md").unwrap_or(name)
}

/// In any letter case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

/// For so short a text, a plain scan is several times quicker than `rfind`.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

pub fn is_inside(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.as_bytes().get(folder.len()) == Some(&b'/') && path.starts_with(folder)
}

/// A file or a folder on the way to it starts with a dot.
pub fn is_hidden(path: &str) -> bool {
    path.starts_with('.') || path.as_bytes().windows(2).any(|pair| matches!(pair, [b'/', b'.']))
}
