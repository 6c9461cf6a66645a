//! The units of a recall note, as the user may have left them.

use std::ops::Range;

use debrief_campaign::plan::footnotes;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::vault::Note;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::fold;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const NOTE_TYPE: &str = "recall";
pub const LEDGER_OPENING: &str = "<!-- recall ";
const FIELDS: [&str; 6] = ["Type", "Date", "State", "Why", "Open", "Ref"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum UnitType {
    Finding,
    Decision,
    OpenThread,
    #[default]
    State,
}

impl UnitType {
    pub const ALL: [Self; 4] = [Self::Finding, Self::Decision, Self::OpenThread, Self::State];

    pub fn name(self) -> &'static str {
        match self {
            Self::Finding => "finding",
            Self::Decision => "decision",
            Self::OpenThread => "open-thread",
            Self::State => "state",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| fold(kind.name()) == fold(name))
    }

    pub fn half_life_days(self) -> f32 {
        match self {
            Self::Finding => 120.0,
            Self::Decision => 60.0,
            Self::OpenThread => 45.0,
            Self::State => 30.0,
        }
    }
}

pub fn is_recall_note(note: &Note) -> bool {
    note.text.contains(NOTE_TYPE) && note.property("type") == Some(NOTE_TYPE)
}

/// Stands for a turn in the note's closing comment. It is longer than a line's seal, so neither is taken for the other.
pub fn turn_seal(words: &str) -> String {
    fingerprint(&fold(words), 6)
}

/// The seals of the turns behind the units that were unticked, which a search leaves out.
pub fn declined_turns(note: &str) -> Vec<&str> {
    let entries = note.rsplit_once(LEDGER_OPENING).map_or("", |(_, ledger)| ledger).split_whitespace();
    entries.filter_map(|entry| entry.split_once("::")).flat_map(|(_, seals)| seals.split_terminator(',')).collect()
}

pub struct WrittenUnit {
    /// As plain text.
    pub label: String,
    /// From its heading to the end of its own text.
    pub range: Range<usize>,
    /// The Markdown of each of [`FIELDS`], then that of any other lines.
    values: [String; 7],
}

impl WrittenUnit {
    /// Empty when the line is missing.
    pub fn field(&self, name: &str) -> &str {
        FIELDS.iter().position(|field| *field == name).map_or("", |at| &self.values[at])
    }

    /// What the user wrote between or below the fields.
    pub fn remarks(&self) -> &str {
        &self.values[FIELDS.len()]
    }
}

pub fn written_units(text: &str) -> Vec<WrittenUnit> {
    outline::sections(text).iter().filter_map(|section| unit(text, section)).collect()
}

fn unit(text: &str, section: &Section) -> Option<WrittenUnit> {
    let label = section.title.strip_prefix("Thread:")?.trim().to_owned();
    let mut unit = WrittenUnit { label, range: section.heading.clone(), values: Default::default() };
    let mut current = FIELDS.len();
    for line in lines_in(text, section.body.clone()) {
        if footnotes::definition(line.text).is_some() || line.text.starts_with(LEDGER_OPENING) {
            break;
        }
        if line.is_blank() {
            current = FIELDS.len();
            continue;
        }
        let named = line.text.split_once(':').and_then(|(name, value)| {
            let name = name.trim_matches(['*', '-', ' ']);
            let value = value.strip_prefix("**").unwrap_or(value);
            Some((FIELDS.iter().position(|field| field.eq_ignore_ascii_case(name))?, value))
        });
        let (at, value) = named.unwrap_or((current, line.text));
        let field = &mut unit.values[at];
        field.extend([if field.is_empty() { "" } else { " " }, value.trim()]);
        // Only a sentence wraps onto the next line.
        current = if matches!(FIELDS.get(at), Some(&("State" | "Why" | "Open"))) { at } else { FIELDS.len() };
        unit.range.end = line.next;
    }
    Some(unit)
}
