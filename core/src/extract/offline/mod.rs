//! The default extractor: no model, no download, no network.

pub mod lexicon;
pub mod names;
pub mod retell;
pub mod script;
pub mod story;

use super::Table;
use crate::findings::Findings;
use script::Script;

pub fn extract(table: Table, max_events: usize) -> Findings {
    let script = Script::read(table);
    let names = names::find(table, &script);
    let story = story::tell(table, &script, &names, max_events);
    Findings { entities: names.entities, ..story }
}
