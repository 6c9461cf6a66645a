//! What a review shows. All of it is plain text, with the user's decisions already applied.

use debrief_transcript::evidence::Evidence;
use serde::Serialize;
use tsify::Tsify;

use super::Decisions;
use crate::EntityKind;
use crate::findings::NoteLine;
use crate::plan::Plan;

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub heading: String,
    /// The same for the same work, so that a shell can keep unfinished decisions under it.
    pub key: String,
    pub warnings: Vec<String>,
    pub fields: Vec<Field>,
    pub questions: Vec<Question>,
    /// For the speakers that there is no doubt about, should the user want to correct one.
    pub settled_speakers: Vec<Question>,
    /// The first turn of play and the one after its last, where the user can leave out what was said around it.
    pub play: Option<[usize; 2]>,
    /// In the order of display.
    pub groups: Vec<Group>,
    /// The known and new entities that an entity can be merged into. A new one's value is its item's id.
    pub merge_targets: Vec<Choice>,
    pub plan: Plan,
    /// When a file was split into sessions, the `part` to start once this one is done.
    pub next_part: Option<usize>,
    /// Filled in by the engine.
    pub off_record: crate::audience::OffRecord,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Field {
    pub id: String,
    pub label: String,
    pub kind: FieldKind,
    /// `true` or `false` for a toggle.
    pub value: String,
    /// Why what the user typed cannot be used. It blocks the apply.
    pub error: Option<String>,
}

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    Text,
    Date,
    Toggle,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct Question {
    pub id: String,
    pub text: String,
    pub options: Vec<Choice>,
    /// The user's answer, else the best guess. With neither, the apply is blocked.
    pub answer: Option<String>,
    pub evidence: Vec<Evidence>,
    pub topic: Topic,
}

/// Questions on one topic are shown as one list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// Who is behind a speaker label.
    Speaker,
    /// Whether a heard name is a known one, or how it is spelt. The text lists the variants.
    Name,
    /// A line that both the user and the new draft changed. The options' labels are the two versions.
    Conflict,
    #[default]
    Other,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub id: String,
    pub title: String,
    pub items: Vec<Item>,
    /// What the user may add to the group, as a noun: `event`.
    pub adds: Option<String>,
    pub stage: Stage,
    /// Its items are sentences that read as running text.
    pub prose: bool,
}

/// Where a group stands in the review.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// At the top, with the questions.
    Decide,
    /// As the note will read.
    #[default]
    Read,
    /// Behind its title and count, until it is opened.
    Folded,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    /// Stable while the user reviews, whatever else they decide.
    pub id: String,
    pub text: String,
    /// A word or two beside the text: `New`, `Appearance`, a character's name.
    pub badge: Option<String>,
    /// The heading that starts with this item, such as a scene's. An empty one starts a paragraph.
    pub section: Option<String>,
    /// For a line that the user is invited to type: shown while `text` is empty. Typing into it ticks it.
    pub placeholder: Option<String>,
    pub selected: bool,
    /// Why it is folded away and unticked by default.
    pub doubt: Option<String>,
    pub evidence: Vec<Evidence>,
    /// The line of a note that it contradicts.
    pub against: Option<NoteLine>,
    /// Its text cannot be edited.
    pub fixed: bool,
    /// It can be ignored for good.
    pub ignorable: bool,
    pub entity: Option<EntityControls>,
    /// What is claimed about an entity. Each is ticked and edited by its own id.
    pub children: Vec<Item>,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EntityControls {
    pub kind: EntityKind,
    /// It has a note already, so it keeps its name and kind.
    pub known: bool,
    pub aliases: Vec<String>,
    /// The label of the entity that it was merged into.
    pub merged_into: Option<String>,
}

impl Field {
    pub fn new(id: &str, label: &str, kind: FieldKind, value: impl ToString) -> Self {
        Self { id: id.to_owned(), label: label.to_owned(), kind, value: value.to_string(), error: None }
    }

    /// A date field, with an error unless `value` is a day of the calendar.
    pub fn date(id: &str, label: &str, value: &str) -> Self {
        let is_date = value.len() == 10 && value.parse::<jiff::civil::Date>().is_ok();
        let error = (!is_date).then(|| format!("{value} is not a date. Write it as YYYY-MM-DD."));
        Self { error, ..Self::new(id, label, FieldKind::Date, value) }
    }
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }
}

impl Question {
    /// With the user's answer if it is one of the options, else with `guess`.
    pub fn new(id: &str, text: String, options: Vec<Choice>, guess: Option<&str>, decisions: &Decisions) -> Self {
        let given = decisions.answers.get(id).filter(|answer| options.iter().any(|option| option.value == **answer));
        let answer = given.map(String::as_str).or(guess).map(str::to_owned);
        Self { id: id.to_owned(), text, options, answer, ..Self::default() }
    }
}

impl Group {
    pub fn new(id: &str, title: &str, adds: Option<&str>) -> Self {
        Self { id: id.to_owned(), title: title.to_owned(), adds: adds.map(str::to_owned), ..Self::default() }
    }
}
