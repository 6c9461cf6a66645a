//! What a session holds, as typed claims with evidence. Both extractors fill these types.

mod phrases;

use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::plain;
use debrief_notes::vault::Vault;
use debrief_text::language::fold;
use debrief_transcript::evidence::Evidence;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::EntityKind;
use crate::audience::Public;

#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// The model's name; none for the offline extractor.
    pub model: Option<String>,
    /// Reads like a chapter's title.
    pub title: Option<String>,
    /// A few sentences, read as one paragraph.
    pub summary: Vec<Claim>,
    /// To read aloud: paragraphs of sentences. These and the summary's have the first evidence of each fact they retell.
    pub story: Vec<Vec<Claim>>,
    pub stopped: Vec<LooseEnd>,
    pub highlights: Vec<Highlight>,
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

impl Findings {
    /// Each fact once, in the order of the recap.
    pub fn facts(&self) -> impl Iterator<Item = &Claim> {
        let events = self.events.iter().map(|event| &event.claim);
        events
            .chain(self.lore.iter().map(|lore| &lore.claim))
            .chain(self.moments.iter().map(|moment| &moment.claim))
            .chain(self.stopped.iter().map(|end| &end.claim))
    }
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

    /// Where it stands in the session. One without evidence comes last.
    pub fn place(&self) -> (usize, usize) {
        self.evidence.first().map_or((usize::MAX, 0), |evidence| (evidence.turn, evidence.start))
    }

    /// It is ticked unless the user says otherwise.
    pub fn is_sound(&self) -> bool {
        self.support.doubt().is_none()
    }
}

/// One part of where the session stopped.
#[derive(Debug, Clone)]
pub struct LooseEnd {
    pub kind: LooseEndKind,
    pub claim: Claim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LooseEndKind {
    Place,
    Cliffhanger,
    State,
    Deadline,
    Promise,
    Plan,
    Suspicion,
}

/// Something that was said, and is worth hearing again.
#[derive(Debug, Clone, Default)]
pub struct Highlight {
    /// Its text is the words themselves.
    pub claim: Claim,
    /// Who said it in the story, and when: `Wren, on seeing the bill`.
    pub credit: String,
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
    /// The people, places and groups that come up in it and are not in doubt, as their findings name them.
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
    /// The party met them or was there, rather than only hearing of them.
    pub is_present: bool,
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub field: ProfileField,
    pub claim: Claim,
}

// Those up to `Region` hold a short value, such as `ferryman` or `dead`; the others hold a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProfileField {
    #[schemars(skip)]
    Ancestry,
    #[schemars(skip)]
    Role,
    #[schemars(skip)]
    Pronouns,
    /// Of a place or group: tavern, city, guild.
    #[schemars(skip)]
    Type,
    /// For a person: alive, dead, missing, transformed or unknown. For a place or group: destroyed, disbanded and so on.
    Status,
    Affiliation,
    Region,
    /// Who or what it is.
    #[schemars(skip)]
    Identity,
    Manner,
    Wants,
    Knows,
    /// Toward the party: a word or two, and perhaps a reason after a colon.
    Attitude,
    Whereabouts,
    /// A person's looks, or a place's description.
    Appearance,
    Feature,
    /// Who lives in a place, or belongs to a group.
    Inhabitant,
    /// A person's past, or the history of a place or group.
    Background,
    /// A person's ties, or the connections of a place or group.
    Relationship,
    /// A secret that play hinted at.
    Secret,
}

impl ProfileField {
    /// In the order of a profile.
    pub const ALL: [Self; 19] = [
        Self::Ancestry,
        Self::Role,
        Self::Pronouns,
        Self::Type,
        Self::Status,
        Self::Affiliation,
        Self::Region,
        Self::Identity,
        Self::Manner,
        Self::Wants,
        Self::Knows,
        Self::Attitude,
        Self::Whereabouts,
        Self::Appearance,
        Self::Feature,
        Self::Inhabitant,
        Self::Background,
        Self::Relationship,
        Self::Secret,
    ];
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

impl NoteLine {
    /// Unless all of its words are in the public part of that line.
    pub fn is_private(&self, vault: &Vault) -> bool {
        let public = vault.note(&self.path).and_then(|note| Public::of_note(note, vault, false));
        let line = public.as_ref().and_then(|note| lines(&note.text).nth((self.line as usize).checked_sub(1)?));
        let words = |text: &str| fold(&plain(text.replace("%%", "").trim()));
        line.is_none_or(|line| line.is_blank() || !words(line.text).contains(&words(&self.text)))
    }
}

#[derive(Debug, Clone)]
pub struct ItemChange {
    /// With its amount, if one was said: `200 gold`, `Lantern of Ash`.
    pub item: String,
    /// A character's name; none for the party as a whole.
    pub holder: Option<String>,
    pub fate: ItemFate,
    /// Its text is what else there is to know, such as where the item came from. It may be empty.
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
    Spent,
    Given,
    /// Owed or promised to the holder.
    Due,
    /// The holder owes it.
    Owing,
}
