//! Who is behind each speaker label.

use std::collections::BTreeMap;

use super::Campaign;
use crate::transcript::{Transcript, Turn};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    Gm,
    /// The GM, posting under the name of this NPC.
    Npc(String),
    /// A player, with the character's name when it is known.
    Player(Option<String>),
    /// A dice bot or the like.
    Nobody,
    /// A turn with no label.
    Unknown,
}

#[derive(Debug, Clone, Default)]
pub struct Cast {
    roles: BTreeMap<String, Role>,
}

impl Cast {
    /// `answers` are the review's, by question id.
    pub fn infer(transcript: &Transcript, campaign: &Campaign, _answers: &BTreeMap<String, String>) -> Self {
        let context = &campaign.context;
        let role = |label: &str| {
            if context.gm.as_ref().is_some_and(|gm| gm.eq_ignore_ascii_case(label)) {
                return Role::Gm;
            }
            let player = context.players.iter().find(|player| player.name.eq_ignore_ascii_case(label));
            Role::Player(player.map(|player| player.character.clone()))
        };
        let labels = transcript.turns.iter().filter_map(|turn| turn.speaker.as_deref());
        Self { roles: labels.map(|label| (label.to_owned(), role(label))).collect() }
    }

    pub fn role(&self, turn: &Turn) -> &Role {
        turn.speaker.as_ref().and_then(|label| self.roles.get(label)).unwrap_or(&Role::Unknown)
    }
}
