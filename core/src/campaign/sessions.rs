//! The campaign's recaps.

use super::session_number::SessionNumber;

#[derive(Debug, Clone)]
pub struct Session {
    pub path: String,
    pub number: SessionNumber,
    pub source_hash: Option<String>,
}
