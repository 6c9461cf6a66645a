//! Everything that a reading of a session may look at.

use super::{Campaign, Cast};
use crate::transcript::Transcript;
use crate::vault::Vault;

#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// Turns that are off the record, or of another session, are already empty.
    pub transcript: &'a Transcript,
    pub cast: &'a Cast,
    pub campaign: &'a Campaign,
    pub vault: &'a Vault,
}
