//! The state files beside the log. They are kept by hand, so they are read leniently; what cannot be read is named.

mod character;
mod debilities;
mod tracks;

use std::ops::Range;

use debrief_notes::markdown::frontmatter;
use debrief_notes::markdown::lines::Line;
use debrief_notes::vault::{Note, Vault, basename, join};

pub use character::{Character, Meter, STATS};
pub use tracks::{Track, track_group};

use super::dice::Rules;

/// The files that every campaign is expected to have, and those that exist only while needed.
pub const USUAL_FILES: [&str; 4] = ["CHARACTER.md", "VOWS.md", "BONDS.md", "TRUTHS.md"];
pub const PASSING_FILES: [&str; 2] = ["JOURNEYS.md", "FIGHTS.md"];

#[derive(Debug, Clone, Default)]
pub struct State {
    pub character: Character,
    pub has_sheet: bool,
    /// Those of an Iron Vault campaign note.
    pub rules: Option<Rules>,
    pub tracks: Vec<Track>,
    /// Whether any file says what the vows are, even if there are none.
    pub knows_vows: bool,
    /// The names of the state files that exist.
    pub files: Vec<String>,
    /// What is missing or unreadable, a clause each.
    pub gaps: Vec<String>,
}

/// A number in a state file, and where to write a new one.
#[derive(Debug, Clone)]
pub struct Figure {
    pub value: i32,
    pub path: String,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum Place {
    Number(Range<usize>),
    /// Progress written as `3/10`, which cannot hold single ticks.
    Boxes(Range<usize>),
    Property(&'static str),
}

/// A meter, or the index of a track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Meter(Meter),
    Track(usize),
}

impl State {
    pub fn read(vault: &Vault, root: &str) -> Self {
        let file = |name: &str| vault.note(&vault.spelled(&join(root, name)));
        let of_kind = |kind| vault.notes_under(root).filter(move |note| note.property("iron-vault-kind") == Some(kind));
        let mut state = Self::default();

        let sheet = file("CHARACTER.md").or_else(|| of_kind("character").next());
        state.character = sheet.map(|note| Character::read(note, &mut state.gaps)).unwrap_or_default();
        state.has_sheet = sheet.is_some();
        state.rules = of_kind("campaign").next().map(playset_rules);
        for (name, kind) in [("VOWS.md", "vow"), ("JOURNEYS.md", "journey"), ("FIGHTS.md", "fight")] {
            state.tracks.extend(file(name).into_iter().flat_map(|note| tracks::read(note, kind, &mut state.gaps)));
        }
        state.tracks.extend(of_kind("progress").map(|note| tracks::read_iron_vault(note, &mut state.gaps)));
        state.tracks.extend(file("BONDS.md").and_then(|note| tracks::read_bonds(note, &mut state.gaps)));
        state.knows_vows = file("VOWS.md").is_some() || of_kind("progress").next().is_some();

        let named = USUAL_FILES.into_iter().chain(PASSING_FILES).filter_map(file);
        let notes = named.chain(of_kind("character")).chain(of_kind("progress"));
        state.files = notes
            .map(|note| note.path.strip_prefix(root).unwrap_or(&note.path).trim_start_matches('/').to_owned())
            .collect();
        let is_missing = |name: &&str| match *name {
            "CHARACTER.md" => sheet.is_none(),
            "VOWS.md" => !state.knows_vows,
            _ => file(name).is_none(),
        };
        let missing: Vec<_> = USUAL_FILES.into_iter().filter(is_missing).map(str::to_owned).collect();
        if !missing.is_empty() {
            state.gaps.insert(
                0,
                format!("{} {} missing", super::listed(&missing), if missing.len() == 1 { "is" } else { "are" }),
            );
        }
        state
    }

    pub fn figure(&self, subject: Subject) -> Option<&Figure> {
        match subject {
            Subject::Meter(meter) => self.character.meters[meter as usize].as_ref(),
            Subject::Track(index) => self.tracks.get(index)?.ticks.as_ref(),
        }
    }

    /// Changes a figure that the files have; an unknown one stays unknown.
    pub fn set(&mut self, subject: Subject, value: i32) {
        let figure = match subject {
            Subject::Meter(meter) => self.character.meters[meter as usize].as_mut(),
            Subject::Track(index) => self.tracks.get_mut(index).and_then(|track| track.ticks.as_mut()),
        };
        figure.into_iter().for_each(|figure| figure.value = value);
    }
}

/// The first game's playsets are all called `classic`, and a campaign that names none plays Starforged.
fn playset_rules(note: &Note) -> Rules {
    let properties = &note.text[..frontmatter::body_start(&note.text)];
    let is_classic = properties.split_once("playset").is_some_and(|(_, playset)| playset.contains("classic"));
    if is_classic { Rules::Ironsworn } else { Rules::Starforged }
}

/// The first row of values, where the line at `index` heads a table.
fn row_below<'a, 't>(lines: &'a [Line<'t>], index: usize) -> Option<&'a Line<'t>> {
    let is_header = lines.get(index + 1).is_some_and(|next| next.text.contains('|') && next.text.contains("--"));
    lines.get(index + 2).filter(|_| is_header)
}

fn file_name(note: &Note) -> String {
    format!("{}.md", basename(&note.path))
}

fn property_figure(note: &Note, key: &'static str) -> Option<Figure> {
    let (value, _) = integer_at(note.property(key)?)?;
    Some(Figure { value, path: note.path.clone(), place: Place::Property(key) })
}

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

pub fn signless(text: &str) -> &str {
    text.strip_prefix(SIGNS).unwrap_or(text)
}

/// The signed number of up to three digits that `text` starts with, and its length in bytes.
pub fn integer_at(text: &str) -> Option<(i32, usize)> {
    let unsigned = signless(text);
    let digits = unsigned.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let size: i32 = unsigned.get(..digits).filter(|_| digits < 4)?.parse().ok()?;
    let is_negative = unsigned.len() < text.len() && !text.starts_with('+');
    Some((if is_negative { -size } else { size }, text.len() - unsigned.len() + digits))
}
