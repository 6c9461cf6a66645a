//! What a review shows. All of it is plain text, with the user's decisions already applied.

use serde::Serialize;
use tsify::Tsify;

use crate::campaign::EntityKind;
use crate::evidence::Evidence;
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
    /// In the order of display.
    pub groups: Vec<Group>,
    /// The known and new entities that an entity can be merged into. A new one's value is its item's id.
    pub merge_targets: Vec<Choice>,
    pub plan: Plan,
    /// When a file was split into sessions, the `part` to start once this one is done.
    pub next_part: Option<usize>,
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
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    /// Stable while the user reviews, whatever else they decide.
    pub id: String,
    pub text: String,
    /// A word or two beside the text: `New`, `Appearance`, a character's name.
    pub badge: Option<String>,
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
