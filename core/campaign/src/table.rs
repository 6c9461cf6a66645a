//! Everything that a reading of a session may look at.

use debrief_notes::vault::Vault;
use debrief_transcript::Transcript;

use super::{Campaign, Cast};

#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// Turns that are off the record, or of another session, are already empty.
    pub transcript: &'a Transcript,
    pub cast: &'a Cast,
    pub campaign: &'a Campaign,
    pub vault: &'a Vault,
}
