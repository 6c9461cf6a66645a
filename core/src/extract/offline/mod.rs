//! The default extractor: no model, no download, no network.

pub mod retell;
pub mod script;

use super::Table;
use crate::findings::Findings;

pub fn extract(_table: Table) -> Findings {
    Findings::default()
}
