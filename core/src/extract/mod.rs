//! The two extractors, which turn a transcript into findings.

pub mod model;
pub mod outline;

use crate::campaign::{Campaign, Cast};
use crate::transcript::Transcript;
use crate::vault::Vault;

/// Everything that an extractor may read.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// Turns that are off the record, or of another session, are already empty.
    pub transcript: &'a Transcript,
    pub cast: &'a Cast,
    pub campaign: &'a Campaign,
    pub vault: &'a Vault,
}
