//! The one way to a language model, for every workflow.
//!
//! A job asks typed [`Question`]s of a [`Model`] in [`crate::review::Job::consult`], and checks the answers with
//! [`ground`]. A run turns the open questions into steps for the shell, which only sends, waits and stores.

pub(crate) mod address;
mod cache;
pub mod calls;
mod config;
mod conform;
mod consult;
mod context_size;
pub(crate) mod disclosure;
mod excerpt;
pub(crate) mod failure;
pub mod ground;
mod json;
mod parts;
mod private;
mod question;
mod reply;
pub(crate) mod retry;
mod run;
mod schema;
pub(crate) mod step;
mod stitch;
mod usage;
mod wire;

pub use config::{Length, ModelConfig, Provider, Voice};
pub use consult::{Asked, Halt, Model};
pub use excerpt::Excerpt;
pub use parts::{Part, Piece};
pub use private::private_turns;
pub use question::{Answer, Question, clip, tokens};
