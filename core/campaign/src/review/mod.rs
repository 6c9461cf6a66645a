//! The one review that every workflow uses: what the user sees, and what they decide.

mod conflicts;
mod decisions;
mod ids;
pub mod play;
mod renames;
mod sieve;
mod view;

use debrief_notes::vault::Vault;
use debrief_text::problem::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use conflicts::Conflicts;
pub use decisions::{AddedItem, Decisions, ItemDecision};
pub use ids::item_id;
pub use renames::{Renames, is_misspelling};
pub use sieve::{Sieve, Sifted, mentions};
pub use view::{Choice, EntityControls, Field, FieldKind, Group, Item, Question, Review, Stage, Topic};

use crate::audience::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct JobId(pub u32);

/// One run of a workflow. It stays in the engine while the user reviews; only decisions cross to it.
pub trait Job {
    /// The same vault and decisions always give the same review. `self` is mutable only for caches.
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review>;

    /// What the review's evidence points into.
    fn source(&self) -> Option<&Source> {
        None
    }

    /// The workflow's own fields of the command line's `--json`.
    fn data(&mut self, _vault: &Vault, _decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(serde_json::json!({}))
    }
}
