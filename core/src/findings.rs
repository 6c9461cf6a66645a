//! What a session holds, as typed claims with evidence. Both extractors fill these types.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::campaign::EntityKind;
use crate::evidence::Evidence;

#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// The model's name; none for the offline extractor.
    pub model: Option<String>,
    /// Reads like a chapter's title.
    pub title: Option<String>,
    /// A few sentences, read as one paragraph.
    pub summary: Vec<Claim>,
    pub in_world_date: Option<Claim>,
    /// Only in an outline of speech, whose events are passages that fall into these by their place.
    pub scenes: Vec<Scene>,
    /// Misheard names that are no entity's: a player character's, the party's, an item's.
    pub spellings: Vec<Spelling>,
    /// In the order of play.
    pub events: Vec<Event>,
    /// Never a player character.
    pub entities: Vec<EntityFinding>,
    pub lore: Vec<Lore>,
    pub moments: Vec<Moment>,
    pub threads: Vec<ThreadUpdate>,
    pub flags: Vec<Flag>,
    /// What the GM must do or look up.
    pub reminders: Vec<Claim>,
    /// Other table notes: rule questions, feedback, bracketed text.
    pub notes: Vec<Claim>,
    pub items: Vec<ItemChange>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Claim {
    /// Plain text, never Markdown: the plan escapes and links it.
    pub text: String,
    /// The strongest first.
    pub evidence: Vec<Evidence>,
    pub support: Support,
    /// The names of the entities that it concerns, as their findings give them. Their notes record it.
    pub about: Vec<String>,
}

impl Claim {
    pub fn stated(text: impl Into<String>, evidence: Evidence) -> Self {
        Self { text: text.into(), evidence: vec![evidence], ..Self::default() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Support {
    #[default]
    Stated,
    /// Written or reworded by the user in the review, which is evidence enough.
    Typed,
    /// A reading of someone's motives; marked so in the notes.
    Interpretation,
    /// The transcript allows more than one reading; marked so in the notes.
    Ambiguous,
    /// Listed for the user with this reason, but unticked.
    Doubtful(String),
    /// Failed the check against the transcript for this reason; unticked.
    Unsupported(String),
}

impl Support {
    /// Why the claim is unticked by default, if it is.
    pub fn doubt(&self) -> Option<&str> {
        match self {
            Self::Doubtful(reason) | Self::Unsupported(reason) => Some(reason),
            Self::Stated | Self::Typed | Self::Interpretation | Self::Ambiguous => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Scene {
    /// Its first words. It lasts until the next one starts.
    pub start: Evidence,
    /// The known people, places and groups that come up in it, by their notes' names.
    pub names: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Spelling {
    pub right: String,
    /// As the transcript has them.
    pub heard: Vec<String>,
    /// A sample of the first.
    pub evidence: Evidence,
    /// Otherwise the user is asked.
    pub is_sure: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Event {
    pub claim: Claim,
    /// The scene's heading. Consecutive events with the same one are grouped under it.
    pub scene: Option<String>,
    /// It has future consequence, so it goes on the timeline too.
    pub consequential: bool,
}

#[derive(Debug, Clone, Default)]
pub struct EntityFinding {
    pub kind: EntityKind,
    /// For a known entity, the name that its note gives.
    pub name: String,
    pub aliases: Vec<String>,
    /// Misheard spellings in this transcript: recognised and corrected, but never written as aliases.
    pub misheard: Vec<String>,
    /// The path of its note, when it has one.
    pub known: Option<String>,
    /// The path of a known entity that this may be a mishearing of; the user decides.
    pub maybe: Option<String>,
    /// Where it is named; never empty.
    pub evidence: Vec<Evidence>,
    /// Anything but `Stated` or a marked reading leaves it unticked.
    pub support: Support,
    /// What belongs in its profile. For a known entity, only what is new.
    pub facts: Vec<Fact>,
    /// What it did and said in this session, or what happened there.
    pub news: Vec<Claim>,
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub field: ProfileField,
    pub claim: Claim,
}

/// The first six hold a short value, such as `ferryman` or `dead`; the others hold a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProfileField {
    Role,
    /// For a person: alive, dead, missing, transformed or unknown. For a place or group: destroyed, disbanded and so on.
    Status,
    Affiliation,
    Disposition,
    /// Of a place or group: tavern, city, guild.
    Type,
    Region,
    /// A person's looks, or a place's description.
    Appearance,
    Personality,
    /// A person's past, or the history of a place or group.
    Background,
    /// A person's ties, or the connections of a place or group.
    Relationship,
    Feature,
    /// Who lives in a place, or belongs to a group.
    Inhabitant,
    Voice,
    /// A secret that play hinted at.
    Secret,
}

#[derive(Debug, Clone, Default)]
pub struct Lore {
    pub claim: Claim,
    /// Who said it, or what was read.
    pub source: String,
}

#[derive(Debug, Clone, Default)]
pub struct Moment {
    /// The character's name as the roster gives it.
    pub character: String,
    pub claim: Claim,
    /// It happened off screen, so the character does not know of it.
    pub unknown_to_character: bool,
}

#[derive(Debug, Clone)]
pub struct ThreadUpdate {
    /// For an open thread, its name in the campaign.
    pub name: String,
    pub change: ThreadChange,
    /// A new thread that may deserve an arc file of its own.
    pub major: bool,
    pub claim: Claim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ThreadChange {
    New,
    Advanced,
    Complicated,
    Resolved,
}

#[derive(Debug, Clone, Default)]
pub struct Flag {
    pub claim: Claim,
    /// The other side; none when both sides are in the transcript, and so in the claim's evidence.
    pub against: Option<NoteLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct NoteLine {
    pub path: String,
    /// From 1.
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct ItemChange {
    /// With its amount, if one was said: `200 gold`, `Lantern of Ash`.
    pub item: String,
    /// A character's name; none for the party as a whole.
    pub holder: Option<String>,
    pub fate: ItemFate,
    pub claim: Claim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ItemFate {
    Gained,
    Lost,
    Used,
    Destroyed,
    Traded,
}
