//! The phrase for each kind of finding.

use debrief_text::language::Phrase;

use super::{ItemFate, LooseEndKind, ProfileField, ThreadChange};
use crate::EntityKind;

impl EntityKind {
    /// `NPC introduced: {}` and the like.
    pub fn introduced(self) -> Phrase {
        match self {
            Self::Npc => Phrase::NpcIntroduced,
            Self::Location => Phrase::LocationDiscovered,
            Self::Faction => Phrase::FactionIntroduced,
        }
    }
}

impl ProfileField {
    /// It holds a word or two, not a sentence.
    pub fn is_short(self) -> bool {
        self <= Self::Region
    }

    pub fn phrase(self, kind: EntityKind) -> Phrase {
        match self {
            Self::Ancestry => Phrase::Ancestry,
            Self::Role => Phrase::Role,
            Self::Pronouns => Phrase::Pronouns,
            Self::Type => Phrase::Type,
            Self::Status => Phrase::Status,
            Self::Affiliation => Phrase::Affiliation,
            Self::Region => Phrase::Region,
            Self::Manner => Phrase::Manner,
            Self::Wants => Phrase::Wants,
            Self::Knows => Phrase::Knows,
            Self::Attitude => Phrase::Attitude,
            Self::Whereabouts => Phrase::Whereabouts,
            _ => self.section(kind),
        }
    }

    /// The section of a new note that holds it.
    pub fn section(self, kind: EntityKind) -> Phrase {
        use EntityKind::{Faction, Location, Npc};
        match (self, kind) {
            (Self::Secret, _) => Phrase::DmSecrets,
            (Self::Appearance | Self::Feature, Npc) => Phrase::Appearance,
            (Self::Background, Npc) => Phrase::Background,
            (Self::Relationship | Self::Inhabitant, Npc) => Phrase::Relationships,
            (_, Npc) => Phrase::AtAGlance,
            (Self::Feature, Location) => Phrase::KeyFeatures,
            (Self::Inhabitant, Location) => Phrase::Inhabitants,
            (Self::Inhabitant, Faction) => Phrase::Members,
            (Self::Appearance | Self::Feature, _) => Phrase::Description,
            (Self::Background, _) => Phrase::History,
            (Self::Relationship, _) => Phrase::Connections,
            _ => Phrase::Overview,
        }
    }
}

impl LooseEndKind {
    pub const ALL: [Self; 7] =
        [Self::Place, Self::Cliffhanger, Self::State, Self::Deadline, Self::Promise, Self::Plan, Self::Suspicion];

    pub fn phrase(self) -> Phrase {
        match self {
            Self::Place => Phrase::Place,
            Self::Cliffhanger => Phrase::Cliffhanger,
            Self::State => Phrase::State,
            Self::Deadline => Phrase::Deadline,
            Self::Promise => Phrase::Promise,
            Self::Plan => Phrase::Plan,
            Self::Suspicion => Phrase::Suspicion,
        }
    }
}

impl ThreadChange {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::New => Phrase::New,
            Self::Advanced => Phrase::Advanced,
            Self::Complicated => Phrase::Complicated,
            Self::Resolved => Phrase::Resolved,
        }
    }
}

impl ItemFate {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Gained => Phrase::Gained,
            Self::Lost => Phrase::Lost,
            Self::Used => Phrase::Used,
            Self::Destroyed => Phrase::Destroyed,
            Self::Traded => Phrase::Traded,
            Self::Spent => Phrase::Spent,
            Self::Given => Phrase::Given,
            Self::Due => Phrase::Due,
            Self::Owing => Phrase::Owing,
        }
    }
}
