//! The default extractor: no model, no download, no network.

use super::Table;
use crate::findings::Findings;

pub fn extract(_table: Table) -> Findings {
    Findings::default()
}
