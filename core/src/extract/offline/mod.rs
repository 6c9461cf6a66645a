//! The default extractor: no model, no download, no network.

pub mod lexicon;
pub mod names;
pub mod retell;
pub mod script;

use super::Table;
use crate::findings::Findings;
use script::Script;

pub fn extract(table: Table) -> Findings {
    let script = Script::read(table);
    let names = names::find(table, &script);
    Findings { entities: names.entities, ..Findings::default() }
}
