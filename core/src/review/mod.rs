//! The one review that every workflow uses: what the user sees, and what they decide.

mod conflicts;
mod decisions;
mod renames;
mod sieve;
mod view;

pub use conflicts::Conflicts;
pub use decisions::{AddedItem, Decisions, ItemDecision};
pub use renames::{Renames, is_misspelling};
pub use sieve::{Sieve, Sifted, item_id, mentions};
pub use view::{Choice, EntityControls, Field, FieldKind, Group, Item, Question, Review, Stage, Topic};

use crate::audience::Source;
use crate::model::{Asked, Gate};
use crate::problem::{Problem, Result};
use crate::vault::Vault;

/// One run of a workflow. It stays in the engine while the user reviews; only decisions cross to it.
pub trait Job {
    /// The same vault and decisions always give the same review. `self` is mutable only for caches.
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review>;

    /// Asks a model what the job needs, and keeps the answers for its next reviews. See [`crate::model::Model`] for the rules.
    fn consult(&mut self, _vault: &Vault, _decisions: &Decisions, _gate: &mut Gate) -> Asked<()> {
        Err(Problem::bad_input("This command does not use a model.").into())
    }

    /// What the review's evidence points into.
    fn source(&self) -> Option<&Source> {
        None
    }

    /// The workflow's own fields of the command line's `--json`.
    fn data(&mut self, _vault: &Vault, _decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(serde_json::json!({}))
    }
}
