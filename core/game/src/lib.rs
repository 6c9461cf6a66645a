//! What a game leaves in the wiki: the debrief, and each character's progression.

pub mod debrief;
pub mod progression;
mod write_up;
