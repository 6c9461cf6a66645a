//! Where a campaign keeps each kind of note, and how it names the files.

use debrief_notes::markdown::file_name;
use debrief_notes::markdown::frontmatter::Properties;
use debrief_notes::vault::{Note, Vault, basename, folder_of, is_hidden, is_inside, join};
use debrief_text::language::fold;

use super::rules::{Folder, Rule, Setting};
use super::{CONTEXT_NOTE, GLOSSARY_NOTE, SessionNumber, THREADS_NOTE, TIMELINE_NOTE, marks};

pub const DEFAULT_SESSION_FILE: &str = "session-{NNN}-recap";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    /// `old-mill.md`
    #[default]
    Slug,
    /// `Old Mill.md`
    Natural,
}

/// What names a note that has no `name`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum NameFrom {
    #[default]
    File,
    Title,
    Heading,
}

#[derive(Debug, Clone, Default)]
pub struct Layout {
    root: String,
    /// Each with the vault path that it names, if it names one.
    rules: Vec<(Rule, String)>,
    pub naming: Naming,
    pub name_from: NameFrom,
    /// A recap's file name, with `{N}`, `{NN}` or `{NNN}` for its number, `{title}` and `{date}`.
    session_file: Option<String>,
    /// The heading that session blocks go under in the notes of people and groups, when it is not the default.
    pub history_heading: Option<String>,
    /// The same for places.
    pub events_heading: Option<String>,
}

impl Layout {
    /// Fails with the cause when a setting cannot be followed.
    pub fn read(vault: &Vault, root: &str, context: &Properties, warnings: &mut Vec<String>) -> Result<Self, String> {
        let naming = match context.text("file_names").map(fold).as_deref() {
            None | Some("slug") => Naming::Slug,
            Some("natural") => Naming::Natural,
            Some(other) => return Err(format!("file_names must be slug or natural, not {other}.")),
        };
        let name_from = match context.text("name_from").map(fold).as_deref() {
            None | Some("file") => NameFrom::File,
            Some("title") => NameFrom::Title,
            Some("heading") => NameFrom::Heading,
            Some(other) => return Err(format!("name_from must be file, title or heading, not {other}.")),
        };
        let session_file = context.text("session_file").map(str::to_owned);
        if let Some(cause) = session_file.as_deref().and_then(session_file_error) {
            return Err(format!("session_file is not usable. {cause}"));
        }
        let heading = |key| context.text(key).map(|title| title.trim_start_matches(['#', ' ']).to_owned());
        Ok(Self {
            naming,
            name_from,
            session_file,
            history_heading: heading("history_heading"),
            events_heading: heading("events_heading"),
            ..Self::with_rules(vault, root, Rule::all_in(context, warnings)?)
        })
    }

    pub fn with_rules(vault: &Vault, root: &str, mut rules: Vec<Rule>) -> Self {
        let has_folder = |kind| rules.iter().any(|rule| rule.kind == kind && names_folder(rule));
        let defaults: Vec<_> =
            Folder::ALL.into_iter().filter(|&kind| !has_folder(kind)).filter_map(Rule::default_for).collect();
        rules.extend(defaults);
        // A campaign inside this one keeps its notes to itself.
        let inner = super::campaigns_inside(vault, root).map(|folder| relative(folder, root).to_owned());
        rules.extend(inner.map(|value| Rule { kind: Folder::Ignored, setting: Setting::Folder, value }));
        let placed = |rule: Rule| {
            let path = match (rule.setting, rule.value.as_str()) {
                (Setting::Tag | Setting::Type, _) => String::new(),
                (_, ".") => root.to_owned(),
                (_, path) => vault.spelled(&join(root, path)),
            };
            (rule, path)
        };
        Self { root: root.to_owned(), rules: rules.into_iter().map(placed).collect(), ..Self::default() }
    }

    /// Where a new note of this kind goes.
    pub fn folder(&self, kind: Folder) -> &str {
        let first = || self.rules.iter().find(|(rule, _)| rule.kind == kind && names_folder(rule));
        self.first(kind, Setting::NewNotes).or_else(first).map_or("", |(_, path)| path)
    }

    /// The path of the note that the user chose for new ones to start from.
    pub fn template(&self, kind: Folder) -> Option<&str> {
        self.first(kind, Setting::Template).map(|(_, path)| path.as_str())
    }

    /// The tag or type that a new note needs to be of its kind, when its folder does not say so.
    pub fn mark(&self, kind: Folder) -> Option<&Rule> {
        self.first(kind, Setting::NewNotes)?;
        self.first(kind, Setting::Tag).or_else(|| self.first(kind, Setting::Type)).map(|(rule, _)| rule)
    }

    fn first(&self, kind: Folder, setting: Setting) -> Option<&(Rule, String)> {
        self.rules.iter().find(|(rule, _)| rule.kind == kind && rule.setting == setting)
    }

    /// The notes of this kind, by path.
    pub fn notes<'a>(&self, vault: &'a Vault, kind: Folder) -> Vec<&'a Note> {
        let own: Vec<_> = self.rules.iter().filter(|(rule, _)| rule.kind == kind).collect();
        let may_be = |note: &&Note| own.iter().any(|(_, path)| holds(path, &note.path));
        let is_kind = |note: &&Note| self.rule_for(note).is_some_and(|rule| rule.kind == kind);
        let notes: Vec<_> = vault.notes_under(&self.root).filter(may_be).filter(is_kind).collect();
        if matches!(kind, Folder::Npcs | Folder::Locations | Folder::Factions | Folder::Characters) {
            marks::without_companions(notes)
        } else {
            notes
        }
    }

    /// The notes that have a heading for each entity of this kind.
    pub fn headed<'a>(&'a self, vault: &'a Vault, kind: Folder) -> impl Iterator<Item = &'a Note> {
        let rules = self.rules.iter().filter(move |(rule, _)| rule.kind == kind && rule.setting == Setting::Headings);
        rules.filter_map(|(_, path)| vault.note(path))
    }

    /// It is no template, transcript or note of another campaign, and is not ignored or hidden.
    pub(super) fn holds_content(&self, note: &Note) -> bool {
        let bars = |(rule, path): &(Rule, String)| {
            rule.setting == Setting::Folder && !rule.kind.is_content() && holds(path, &note.path)
        };
        !self.rules.iter().any(bars) && !is_hidden(relative(&note.path, &self.root))
    }

    /// The rule that gives a note its kind: one that names the note, else its type, else its tags, else the innermost
    /// folder. Tags only tell people, places and groups apart, since a recap is often tagged with what is in it.
    pub fn rule_for(&self, note: &Note) -> Option<&Rule> {
        let holding =
            self.rules.iter().filter(|(rule, path)| rule.setting == Setting::Folder && holds(path, &note.path));
        let owner = holding.rev().max_by_key(|(_, path)| path.len());
        let by_folder = owner.map(|(rule, _)| rule);
        if owner.is_some_and(|(rule, path)| !rule.kind.is_content() || *path == note.path) {
            return by_folder;
        }
        let rule = self.by_type(note, by_folder).or_else(|| self.by_tag(note, by_folder)).or(by_folder)?;
        let lists_folder =
            owner.is_some_and(|(_, path)| is_index_of(path, &note.path)) && rule.kind != Folder::Sessions;
        let path = relative(&note.path, &self.root);
        let is_campaign_note = [CONTEXT_NOTE, TIMELINE_NOTE, THREADS_NOTE, GLOSSARY_NOTE]
            .iter()
            .any(|name| path.eq_ignore_ascii_case(name));
        let is_named = |setting| self.rules.iter().any(|(rule, path)| rule.setting == setting && *path == note.path);
        // What the user named as a folder of this kind is one, whatever it is called.
        let below_folder = owner.map_or(path, |(_, folder)| relative(&note.path, folder));
        (!(lists_folder
            || is_campaign_note
            || is_named(Setting::Template)
            || is_named(Setting::Headings)
            || (rule.kind == Folder::Characters && marks::is_gm_note(below_folder))
            || is_hidden(path)
            || marks::is_stand_in(note, below_folder)))
        .then_some(rule)
    }

    fn by_type<'a>(&'a self, note: &Note, by_folder: Option<&'a Rule>) -> Option<&'a Rule> {
        self.by_mark(Setting::Type, || marks::types(note), by_folder, |kind, wanted| kind == wanted)
    }

    fn by_tag<'a>(&'a self, note: &Note, by_folder: Option<&'a Rule>) -> Option<&'a Rule> {
        if by_folder.is_some_and(|rule| !matches!(rule.kind, Folder::Npcs | Folder::Locations | Folder::Factions)) {
            return None;
        }
        // `location/fen` on a person's note says where they are.
        let nested =
            || self.by_mark(Setting::Tag, || marks::tags(note), None, is_inside).filter(|_| by_folder.is_none());
        self.by_mark(Setting::Tag, || marks::tags(note), by_folder, |tag, wanted| tag == wanted).or_else(nested)
    }

    /// Of several marks, a player character's wins, then the one that agrees with the note's folder.
    fn by_mark<'a>(
        &'a self,
        setting: Setting,
        marks: impl FnOnce() -> Vec<String>,
        by_folder: Option<&'a Rule>,
        fits: fn(&str, &str) -> bool,
    ) -> Option<&'a Rule> {
        let mut rules = self.rules.iter().map(|(rule, _)| rule).filter(|rule| rule.setting == setting).peekable();
        let marks = rules.peek().map(|_| marks())?;
        let fitting = rules.filter(|rule| marks.iter().any(|mark| fits(mark, &rule.value)));
        let agrees = |rule: &Rule| by_folder.is_some_and(|owner| owner.kind == rule.kind);
        let best = fitting
            .min_by_key(|rule| (rule.kind.is_content(), rule.kind != Folder::Characters, !agrees(rule), rule.kind))?;
        // `type: character` is said of players' characters and NPCs alike.
        let stays = agrees(best)
            || (best.value == "character" && by_folder.is_some_and(|owner| owner.kind == Folder::Characters));
        if stays { by_folder } else { Some(best) }
    }

    /// The path for a new note about `name`, without its extension.
    pub fn stem(&self, kind: Folder, name: &str) -> String {
        let file = match self.naming {
            Naming::Slug => file_name::slug(name),
            Naming::Natural => file_name::safe(name),
        };
        join(self.folder(kind), &file)
    }

    /// The path for a new recap, without its extension.
    pub fn recap_stem(&self, number: &SessionNumber, title: &str, date: &str) -> String {
        let pattern = self.session_file.as_deref().unwrap_or(DEFAULT_SESSION_FILE);
        let numbered = (1..=3).fold(pattern.to_owned(), |name, digits| {
            name.replace(&format!("{{{}}}", "N".repeat(digits)), &number.padded(digits))
        });
        let is_slug = self.naming == Naming::Slug && !pattern.contains(' ');
        let title = if is_slug { file_name::slug(title) } else { title.to_owned() };
        let name = numbered.replace("{date}", date).replace("{title}", &title);
        join(self.folder(Folder::Sessions), &file_name::safe(name.trim_end_matches(".md")))
    }
}

/// Why a pattern for the recaps' file names would not give each its own.
pub fn session_file_error(pattern: &str) -> Option<&'static str> {
    let varies = ["{N}", "{NN}", "{NNN}", "{date}", "{title}"].iter().any(|slot| pattern.contains(slot));
    (!varies).then_some("It needs {N}, {NN} or {NNN} for the session's number, or {date} or {title}.")
}

/// A path without the `folder` that it is in.
pub fn relative<'a>(path: &'a str, folder: &str) -> &'a str {
    path.strip_prefix(folder).map_or(path, |rest| rest.trim_start_matches('/'))
}

/// `index.md` and the like, which stand for their folder.
pub fn is_index(path: &str) -> bool {
    ["index", "_index", "readme"].iter().any(|name| basename(path).eq_ignore_ascii_case(name))
}

fn is_index_of(folder: &str, path: &str) -> bool {
    folder_of(path) == folder && (is_index(path) || basename(path).eq_ignore_ascii_case(basename(folder)))
}

fn names_folder(rule: &Rule) -> bool {
    rule.setting == Setting::Folder && !rule.value.ends_with(".md")
}

fn holds(place: &str, path: &str) -> bool {
    is_inside(path, place) || path == place
}
