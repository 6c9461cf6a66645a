//! What the user changed in a review. Anything left out keeps its default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::EntityKind;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Decisions {
    /// By item id.
    pub items: BTreeMap<String, ItemDecision>,
    pub added: Vec<AddedItem>,
    /// By field id.
    pub fields: BTreeMap<String, String>,
    /// The value of the chosen option, by question id.
    pub answers: BTreeMap<String, String>,
    /// The passages that this review puts off the record, as `markPassage` gives them.
    pub marks: Vec<String>,
    /// The earlier marks that it takes back.
    pub lifted: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ItemDecision {
    pub selected: Option<bool>,
    /// For an entity, its new name.
    pub text: Option<String>,
    pub kind: Option<EntityKind>,
    /// The value of one of the review's merge targets.
    pub merge_into: Option<String>,
    /// Ignore this name, or dismiss this flag, in later debriefs too.
    pub ignore: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AddedItem {
    /// Made by the shell, starting with `added:`. The item comes back under this id and is edited like any other.
    pub id: String,
    /// The id of its group.
    pub group: String,
    pub text: String,
    /// The turn that the user selected it from, and the selected words.
    #[tsify(optional)]
    pub turn: Option<usize>,
    #[tsify(optional)]
    pub quote: Option<String>,
}
