//! The first pass: what the model is asked of each part of the transcript.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::briefing::Briefing;
use crate::campaign::EntityKind;
use crate::findings::{ItemFate, ProfileField, ThreadChange};
use crate::model::ground::{HOW_TO_CITE, Said};
use crate::model::{Asked, Model, Question};
use crate::transcript::Transcript;

/// With less room than this, the finer instructions would crowd out the transcript.
const ROOM_FOR_DEPTH: usize = 8000;
/// An event's share of a reply, given all that a reply holds besides.
const REPLY_TOKENS_PER_EVENT: usize = 300;

#[derive(Deserialize, JsonSchema)]
pub struct Reading {
    pub out_of_play: Vec<Stretch>,
    pub events: Vec<ReadEvent>,
    /// named people, places and groups, but no player characters
    pub entities: Vec<ReadEntity>,
    pub lore: Vec<ReadLore>,
    pub moments: Vec<ReadMoment>,
    pub threads: Vec<ReadThread>,
    pub items: Vec<ReadItem>,
    pub table_notes: Vec<TableNote>,
    /// only a date of the story's calendar; the text is just the date
    pub in_world_date: Option<Said>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Stretch {
    pub first_turn: usize,
    pub last_turn: usize,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadEvent {
    #[serde(flatten)]
    pub said: Said,
    #[serde(default)]
    pub weight: Weight,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    Major,
    #[default]
    Notable,
    Minor,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadEntity {
    pub name: String,
    pub kind: EntityKind,
    /// where it is named
    pub turn: usize,
    pub aliases: Vec<String>,
    pub misheard: Vec<String>,
    #[serde(default)]
    pub standing: Standing,
    pub facts: Vec<ReadFact>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Note,
    #[default]
    Passing,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadFact {
    #[serde(default)]
    pub field: FactField,
    #[serde(flatten)]
    pub said: Said,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum FactField {
    News(News),
    Profile(ProfileField),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum News {
    News,
}

impl Default for FactField {
    fn default() -> Self {
        Self::News(News::News)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadLore {
    #[serde(flatten)]
    pub said: Said,
    pub source: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadMoment {
    pub character: String,
    #[serde(flatten)]
    pub said: Said,
    pub unknown_to_character: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadThread {
    pub name: String,
    pub change: ThreadChange,
    #[serde(flatten)]
    pub said: Said,
}

#[derive(Deserialize, JsonSchema)]
pub struct ReadItem {
    pub item: String,
    /// a player character, or null for the party
    pub holder: Option<String>,
    pub fate: ItemFate,
    #[serde(flatten)]
    pub said: Said,
}

#[derive(Deserialize, JsonSchema)]
pub struct TableNote {
    pub kind: TableNoteKind,
    #[serde(flatten)]
    pub said: Said,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TableNoteKind {
    Reminder,
    Remark,
    Contradiction,
}

pub fn read(model: &mut Model, transcript: &Transcript, briefing: &Briefing) -> Asked<Vec<Reading>> {
    let room = model.room();
    let depth = if room >= ROOM_FOR_DEPTH { include_str!("prompts/reading-in-depth.txt") } else { "" };
    let instructions = format!(
        "{}\n{depth}\n{HOW_TO_CITE}\n\nNote {} events at most, and keep the whole reply under {} words. {}",
        include_str!("prompts/reading.txt"),
        model.config.reply_tokens() / REPLY_TOKENS_PER_EVENT,
        model.config.reply_tokens() / 200 * 100,
        briefing.language_rule(),
    );
    let hint_budget = (room / 24).min(2000);
    let known_names = briefing.known_names(hint_budget);
    let question = Question::new("Reading the session", instructions)
        .material("table", &briefing.table(room / 8))
        .material("open_threads", &briefing.open_threads(room / 20));
    // Hints come out of a fixed allowance, so that they never move the cuts between the parts.
    let parts = model.read(transcript, 2 * hint_budget + 30, |excerpt| match excerpt.turns.is_empty() {
        true => question.clone(),
        false => question
            .clone()
            .hints("known_names", &known_names)
            .hints("possible_names", &briefing.candidates(&excerpt.text, hint_budget)),
    })?;
    Ok(parts.into_iter().map(|part| part.answer).collect())
}
