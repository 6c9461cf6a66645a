//! The people, places and groups that have a note.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum EntityKind {
    #[default]
    Npc,
    Location,
    Faction,
}

#[derive(Debug, Clone, Default)]
pub struct Entity {
    pub path: String,
    pub kind: EntityKind,
    pub name: String,
    pub aliases: Vec<String>,
    /// In lower case.
    pub status: Option<String>,
}

impl Entity {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }
}
