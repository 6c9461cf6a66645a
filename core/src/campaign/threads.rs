//! The plot threads, from `threads.md` and the arc notes.

use super::SessionNumber;

#[derive(Debug, Clone, Default)]
pub struct Thread {
    pub name: String,
    pub open: bool,
    pub last_session: Option<SessionNumber>,
    /// What the thread is about, as plain text without anything private.
    pub summary: String,
    /// The path of its arc note, if it has one.
    pub arc: Option<String>,
}
