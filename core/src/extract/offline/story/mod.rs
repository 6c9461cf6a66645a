//! What happened in a session: its events and scenes, and all that is drawn from them.

mod events;
pub mod features;
mod passage;
mod reading;
mod salience;
mod topics;
mod vocabulary;

pub use reading::Reading;

use super::names::Names;
use super::script::Script;
use crate::extract::Table;
use crate::findings::{Event, Findings};

/// All the findings but the entities and the continuity flags.
pub fn tell(_table: Table, script: &Script, names: &Names, max_events: usize) -> Findings {
    let reading = Reading::new(script, names);
    let chosen = events::choose(&reading, &[], max_events);
    let events = chosen
        .iter()
        .filter_map(|one| Some(Event { claim: one.passage.claim(&reading)?, scene: None, consequential: false }))
        .collect();
    Findings { events, ..Findings::default() }
}
