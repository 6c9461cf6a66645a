//! Tells a note that holds a conversation from one whose labels are only its fields.

use serde::Serialize;
use tsify::Tsify;

use super::{SourceFile, Transcript, Turn};

const FEWEST_TURNS: usize = 6;
const FEWEST_TURNS_FOR_TWO_SPEAKERS: usize = 5;

#[derive(Debug, Serialize, Tsify)]
pub struct IsConversation(bool);

/// What cannot be read as a transcript is none.
pub fn is_conversation(sources: &[SourceFile]) -> IsConversation {
    IsConversation(Transcript::read(sources).is_ok_and(|transcript| takes_turns(&transcript.turns)))
}

fn takes_turns(turns: &[Turn]) -> bool {
    let spoken = || turns.iter().filter(|turn| turn.speaker.is_some() || turn.time.is_some());
    let speakers: hashbrown::HashSet<_> = spoken().map(|turn| turn.speaker.as_deref()).collect();
    let count = spoken().count();
    count >= FEWEST_TURNS && 2 * count >= turns.len().max(speakers.len() * FEWEST_TURNS_FOR_TWO_SPEAKERS)
}
