//! One session's play as it is searched: its sentences, in steps of about a paragraph.

use debrief_campaign::audience::{Cleared, Source};
use debrief_campaign::review::Decisions;
use debrief_campaign::review::play;
use debrief_campaign::{Campaign, Cast, Record, Table};
use debrief_notes::vault::Vault;
use debrief_outline::{Script, Voice};
use debrief_transcript::{SourceFile, Transcript};
use serde::{Deserialize, Serialize};

use super::Played;
use crate::units::turn_seal;

const STEP_BYTES: usize = 400;
/// What a character's speaking counts for, beside a mention of their name.
const SPEAKER_WEIGHT: f32 = 0.5;

pub type Step = Vec<Utterance>;

/// A sentence. Its saved form has short names, which would otherwise outweigh the speech.
#[derive(Debug, Serialize, Deserialize)]
pub struct Utterance {
    #[serde(rename = "t")]
    pub text: String,
    /// A player goes by their character's name.
    #[serde(rename = "s")]
    pub speaker: Option<String>,
    #[serde(rename = "v", with = "SavedVoice")]
    pub voice: Voice,
    #[serde(rename = "q")]
    pub is_question: bool,
    #[serde(rename = "n")]
    pub turn: usize,
    /// Among all the sentences of the transcript.
    #[serde(rename = "i")]
    pub index: usize,
    /// In its turn's text.
    #[serde(rename = "b")]
    pub start: usize,
    #[serde(rename = "f")]
    pub file: usize,
    #[serde(rename = "l")]
    pub line: usize,
    #[serde(rename = "c")]
    time: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Voice")]
enum SavedVoice {
    Gm,
    Player,
    Unknown,
}

impl Utterance {
    pub fn place(&self) -> String {
        self.time.as_ref().map_or_else(|| format!("line {}", self.line), |time| format!("at {time}"))
    }
}

/// What a step is found by, each with its weight.
pub fn texts(step: &Step) -> impl Iterator<Item = (&str, f32)> {
    let turns = step.chunk_by(|one, next| one.turn == next.turn).filter_map(<[_]>::first);
    let players = turns.filter(|first| first.voice == Voice::Player);
    let characters = players.filter_map(|first| Some((first.speaker.as_deref()?, SPEAKER_WEIGHT)));
    step.iter().map(|said| (said.text.as_str(), 1.0)).chain(characters)
}

pub fn source(files: &[SourceFile]) -> Option<Source> {
    let paths = files.iter().map(|file| file.path.clone()).collect();
    let mut whole = Transcript::read_session(files).ok()?;
    whole.mask();
    Some(Source::new(whole, paths))
}

/// Only the play that is on the record: no table talk, rules or retelling of earlier sessions. None while a mark cannot
/// be placed or a record is damaged, for then nothing says what is on it.
pub fn steps(cleared: &Cleared, played: &Played, campaign: &Campaign, vault: &Vault) -> Option<Vec<Step>> {
    let decisions = decisions(played, vault)?;
    let (breaks, end) = (&cleared.settled().ok()?.session_breaks, cleared.turns.len());
    let start_of = |part: usize| part.checked_sub(1).map_or(0, |before| breaks.get(before).copied().unwrap_or(end));
    let turns = played.part.map_or(0..end, |part| start_of(part)..start_of(part + 1));
    let (turns, _) = play::narrow(cleared, turns, &decisions);
    let is_declined =
        |turn: usize| !played.declined.is_empty() && played.declined.contains(&turn_seal(&cleared.turns[turn].text));
    let transcript = cleared.retaining(|turn| turns.contains(&turn) && !is_declined(turn));

    let cast = Cast::infer(&transcript, campaign, &decisions.answers);
    let script = Script::read(Table { transcript: &transcript, cast: &cast, campaign, vault });
    let (mut steps, mut size): (Vec<Step>, _) = (Vec::new(), STEP_BYTES);
    for (index, sentence) in script.play() {
        let Some(evidence) = script.cite(index) else { continue };
        size += sentence.text.len();
        if size > STEP_BYTES {
            steps.push(Step::new());
            size = sentence.text.len();
        }
        steps.last_mut()?.push(Utterance {
            text: evidence.quote,
            speaker: script.speaker(index),
            voice: sentence.voice,
            is_question: sentence.is_question(),
            turn: sentence.turn,
            index,
            start: evidence.start,
            file: transcript.files.iter().position(|name| Some(name) == evidence.file.as_ref()).unwrap_or(0),
            line: evidence.lines[0] as usize,
            time: evidence.time,
        });
    }
    Some(steps)
}

/// Those of the session's own record, if it has one.
fn decisions(played: &Played, vault: &Vault) -> Option<Decisions> {
    let records = played.records.iter().filter_map(|path| vault.note(path)).map(Record::read);
    let records = records.collect::<Result<Vec<_>, _>>().ok()?;
    let hash = vault.note(&played.note)?.property("source_hash");
    let own = records.into_iter().find(|record| Some(record.source_hash.as_str()) == hash);
    Some(own.map(|record| record.decisions).unwrap_or_default())
}
