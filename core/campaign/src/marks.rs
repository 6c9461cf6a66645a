//! What a note says of its own kind.

use debrief_notes::markdown::frontmatter::{Properties, body_start};
use debrief_notes::vault::{Note, basename, folder_of};
use debrief_text::language::fold;
use hashbrown::HashSet;

const TYPE_KEYS: [&str; 6] = ["type", "note_type", "notetype", "fileclass", "category", "categories"];
/// What a second note about someone adds to their name.
const COMPANIONS: [&str; 16] = [
    "gm",
    "dm",
    "note",
    "notes",
    "secret",
    "secrets",
    "private",
    "character",
    "sheet",
    "stats",
    "statblock",
    "backstory",
    "background",
    "inventory",
    "spells",
    "journal",
];
/// The property that marks a note which is written from the others, such as a prep sheet.
pub const GENERATED_BY: (&str, &str) = ("generator", "session-debrief");

pub fn is_generated(note: &Note) -> bool {
    note.property(GENERATED_BY.0) == Some(GENERATED_BY.1)
}

/// In lower case: those of its properties, and those on a line of nothing but tags.
pub fn tags(note: &Note) -> Vec<String> {
    let is_tag = |word: &str| word.starts_with('#') && word.len() > 1 && !word.starts_with("##");
    let body = note.text[body_start(&note.text)..].split(['\n', '\r']);
    let lines =
        body.map(|line| line.trim_start_matches("Tags:").trim_start_matches("tags:").trim_start_matches(':').trim());
    let lines = lines.filter(|line| line.starts_with('#') && line.split_whitespace().all(is_tag));
    let inline = lines.flat_map(str::split_whitespace).map(|tag| tag.trim_matches(['#', ',']).to_owned());
    let in_properties = note.properties().map(Properties::tags).unwrap_or_default();
    in_properties.into_iter().chain(inline).map(|tag| tag.to_lowercase()).collect()
}

/// In lower case. A link to a category's note counts as that note's name.
pub fn types(note: &Note) -> Vec<String> {
    let Ok(properties) = note.properties() else { return Vec::new() };
    let written = TYPE_KEYS.iter().flat_map(|key| properties.list(key));
    written.map(|kind| kind.trim_matches(['[', ']']).to_lowercase()).collect()
}

/// A template, a prep note, a drawing or trash, wherever it lies. `path` starts at the campaign's folder.
pub fn is_stand_in(note: &Note, path: &str) -> bool {
    let is_aside = |folder: &str| {
        let folder = fold(folder);
        matches!(folder.as_str(), "trash" | "template" | "templates" | "planning" | "preparation" | "excalidraw")
            || is_prep(&folder)
    };
    folder_of(path).split('/').any(|folder| !folder.is_empty() && is_aside(folder))
        || super::Identity::of(note).is_stand_in
}

pub(super) fn calls_itself_stand_in(note: &Note) -> bool {
    // A recap or a profile of ours may have any word in its title.
    let is_ours = || ["source_hash", "first_appeared", "first_visited"].iter().any(|key| note.property(key).is_some());
    note.path.ends_with(".excalidraw.md")
        || is_template(note)
        || is_generated(note)
        || super::Record::is_record(note)
        || (is_prep(&fold(basename(&note.path))) && !is_ours())
        || types(note).iter().any(|kind| is_prep(&fold(kind)))
}

/// Without those that only accompany another of them, as `wren-gm.md` does `wren.md`.
pub(super) fn without_companions(mut notes: Vec<&Note>) -> Vec<&Note> {
    let names: Vec<_> = notes.iter().map(|note| fold(basename(&note.path))).collect();
    let known: HashSet<_> = names.iter().collect();
    let mut accompanies = names.iter().map(|name| {
        let bare = name.split(' ').filter(|word| !COMPANIONS.contains(word)).collect::<Vec<_>>().join(" ");
        bare != *name && known.contains(&bare)
    });
    notes.retain(|_| accompanies.next() == Some(false));
    notes
}

/// Whether its name, or that of a folder on `path`, says that it is the game master's.
pub(super) fn is_gm_note(path: &str) -> bool {
    fold(path).split(' ').any(|word| matches!(word, "gm" | "dm"))
}

pub fn is_template(note: &Note) -> bool {
    let holds_code = |text: &str| text.as_bytes().windows(2).any(|pair| matches!(pair, b"<%" | b"{{"));
    let properties = &note.text[..body_start(&note.text)];
    let name = fold(basename(&note.path));
    let is_name = |line: &&str| {
        ["name:", "title:"].iter().any(|key| line.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key)))
    };
    name.split(' ').any(|word| matches!(word, "template" | "tpl" | "vorlage" | "plantilla" | "szablon"))
        || note.text.starts_with("<%*")
        || holds_code(properties) && properties.lines().filter(is_name).any(holds_code)
}

fn is_prep(folded: &str) -> bool {
    folded.split(' ').any(|word| word == "prep")
}

/// An Ironsworn campaign's log has a heading for each session, but is a debrief's source and no recap.
pub fn is_solo_log(note: &Note) -> bool {
    note.path.ends_with("/SESSION.md")
}
