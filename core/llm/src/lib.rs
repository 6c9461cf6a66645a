//! The one way to a language model, for every workflow.
//!
//! A job takes public material through the [`Gate`], asks typed [`Question`]s of the [`Model`], and checks the answers
//! with [`ground`]. A run turns the open questions into steps for the shell, which only sends, waits and stores.

pub mod address;
mod cache;
pub mod calls;
mod config;
mod conform;
mod consult;
mod context_size;
pub mod disclosure;
mod excerpt;
pub mod failure;
mod gate;
pub mod ground;
mod json;
mod parts;
mod question;
mod reply;
pub mod retry;
mod run;
mod schema;
pub mod step;
mod stitch;
mod usage;
mod wire;

use debrief_campaign::review::{Decisions, Job};
use debrief_notes::vault::Vault;

pub use config::{Length, ModelConfig, Provider, Voice};
pub use consult::{Asked, Halt, Model};
pub use excerpt::Excerpt;
pub use gate::Gate;
pub use parts::{Part, Piece};
pub use question::{Answer, Question, clip, tokens};

/// A job that a model can read for.
pub trait Consults: Job {
    /// Asks what the job needs, and keeps the answers for its next reviews. See [`Model`] for the rules.
    fn consult(&mut self, vault: &Vault, decisions: &Decisions, gate: &mut Gate) -> Asked<()>;
}
