//! What is known before a transcript is read: the context, the entities, recent history and open threads.

mod cast;
mod context;
mod entities;
mod glossary;
mod session_number;
mod sessions;
mod threads;

pub use cast::{Cast, Role};
pub use context::{Context, Player};
pub use entities::{Entity, EntityKind};
pub use glossary::Glossary;
pub use session_number::SessionNumber;
pub use sessions::Session;
pub use threads::Thread;

#[derive(Debug, Clone, Default)]
pub struct Campaign {
    /// The folder of the context note; empty for the vault's root.
    pub root: String,
    pub context: Context,
    pub entities: Vec<Entity>,
    /// The recaps, in order of play.
    pub sessions: Vec<Session>,
    pub threads: Vec<Thread>,
    pub glossary: Glossary,
    /// Notes that could be read only in part, with the cause.
    pub warnings: Vec<String>,
}
