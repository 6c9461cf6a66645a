//! What the model is asked to give. The doc comments of fields go into the prompt.

use debrief_campaign::EntityKind;
use debrief_campaign::findings::{ItemFate, LooseEndKind, ProfileField, ThreadChange};
use debrief_llm::ground::{Certainty, Citation, Said};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    /// the line where new play begins, after any chat and recap
    pub play_starts: usize,
    pub entities: Vec<ReadEntity>,
    pub spellings: Vec<ReadSpelling>,
    pub scenes: Vec<ReadScene>,
    pub discoveries: Vec<ReadLore>,
    pub moments: Vec<ReadMoment>,
    pub rewards: Vec<ReadItem>,
    pub threads: Vec<ReadThread>,
    pub stopped: Vec<ReadLooseEnd>,
    pub best_moments: Vec<ReadHighlight>,
    pub gm_notes: Vec<GmNote>,
    /// only a date of the story's calendar
    pub in_world_date: Option<Cited>,
    #[serde(flatten)]
    pub telling: Telling,
}

impl Reply {
    pub fn has_findings(&self) -> bool {
        let events = self.scenes.iter().map(|scene| scene.events.len()).sum::<usize>();
        events + self.entities.len() + self.discoveries.len() + self.moments.len() + self.rewards.len() > 0
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Telling {
    pub title: String,
    pub summary: Vec<Retold>,
    pub story: Vec<Vec<Retold>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Retold {
    pub text: String,
    pub from: Vec<usize>,
}

// A claim in the fewest bytes, since a reply holds over a hundred and a person may have to paste it.
#[derive(Deserialize, JsonSchema)]
pub struct Cited {
    pub text: String,
    pub cite: Vec<String>,
}

impl Cited {
    pub fn said(&self) -> Said {
        let text = self.text.trim();
        let marks = [("(interpretation)", Certainty::Interpretation), ("(unclear)", Certainty::Ambiguous)];
        let marked = marks.into_iter().find(|(mark, _)| text.contains(mark));
        let (text, certainty) = match marked {
            Some((mark, certainty)) => (text.replace(&format!(" {mark}"), "").replace(mark, ""), certainty),
            None => (text.to_owned(), Certainty::Stated),
        };
        Said { evidence: self.cite.iter().map(|cite| citation(cite)).collect(), text, certainty }
    }
}

/// From `41: words` or `[41] words`.
fn citation(cite: &str) -> Citation {
    let numbered = cite.trim_start_matches([' ', '[']);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let turn = numbered.strip_suffix(rest).and_then(|number| number.parse().ok());
    match turn.filter(|_| rest.starts_with([':', ']'])) {
        Some(turn) => Citation { turn, quote: rest.trim_start_matches([':', ']', ' ']).to_owned() },
        None => Citation { turn: 0, quote: cite.to_owned() },
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Numbered {
    pub n: usize,
    #[serde(flatten)]
    pub cited: Cited,
    pub about: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadEntity {
    pub name: String,
    pub kind: EntityKind,
    #[serde(default)]
    pub standing: Standing,
    pub aliases: Vec<String>,
    pub misheard: Vec<String>,
    pub role: String,
    /// if used
    pub pronouns: String,
    /// if said
    pub ancestry: String,
    #[serde(flatten)]
    pub identity: Cited,
    pub facts: Vec<ReadFact>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Present,
    Absent,
    Unnamed,
    #[default]
    Passing,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadFact {
    pub field: ProfileField,
    #[serde(flatten)]
    pub cited: Cited,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadSpelling {
    pub right: String,
    pub heard: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadScene {
    pub title: String,
    pub events: Vec<ReadEvent>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadEvent {
    #[serde(flatten)]
    pub fact: Numbered,
    pub lasting: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadLore {
    #[serde(flatten)]
    pub fact: Numbered,
    pub source: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadMoment {
    pub character: String,
    #[serde(flatten)]
    pub fact: Numbered,
    pub unknown_to_character: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadItem {
    pub item: String,
    pub holder: Option<String>,
    pub fate: ItemFate,
    #[serde(flatten)]
    pub fact: Numbered,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadThread {
    pub name: String,
    pub change: ThreadChange,
    #[serde(flatten)]
    pub cited: Cited,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadLooseEnd {
    pub kind: LooseEndKind,
    #[serde(flatten)]
    pub fact: Numbered,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadHighlight {
    pub line: usize,
    pub quote: String,
    pub speaker: String,
    pub when: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct GmNote {
    pub kind: GmNoteKind,
    #[serde(flatten)]
    pub cited: Cited,
    pub wiki_line: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GmNoteKind {
    Reminder,
    Ruling,
    Contradiction,
}
