//! One session's play as it is searched: its sentences, in steps of about a paragraph.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::audience::{Cleared, Public, Source};
use debrief_campaign::plan::footnotes;
use debrief_campaign::review::Decisions;
use debrief_campaign::{Campaign, Cast};
use debrief_notes::vault::{Note, Vault, basename};
use debrief_outline::{Script, Voice};
use debrief_transcript::{SourceFile, Transcript};

use crate::passages::date_of;
use crate::units::{declined_turns, turn_seal, written_units};

const STEP_BYTES: usize = 400;
/// What a character's speaking counts for, beside a mention of their name.
const SPEAKER_WEIGHT: f32 = 0.5;

pub struct Recording {
    /// Those of its recall note and of its files, when they were read.
    pub revision: u64,
    pub stamp: String,
    pub paths: Vec<String>,
    pub reference: String,
    pub date: Option<String>,
    pub steps: Range<usize>,
    /// None when the transcript or its note is private as a whole.
    pub public: Option<Public<()>>,
}

pub type Step = Vec<Utterance>;

/// A sentence.
pub struct Utterance {
    pub text: String,
    /// A player goes by their character's name.
    pub speaker: Option<String>,
    pub voice: Voice,
    pub is_question: bool,
    pub turn: usize,
    /// Among all the sentences of the transcript.
    pub index: usize,
    pub file: usize,
    pub line: usize,
    time: Option<String>,
}

impl Recording {
    pub fn new(
        note: &Note,
        paths: Vec<String>,
        stamp: String,
        steps: Range<usize>,
        public: Option<Public<()>>,
    ) -> Self {
        let units = written_units(&note.text);
        let reference = units.iter().map(|unit| unit.field("Ref")).find(|reference| !reference.is_empty());
        let reference = reference.map_or_else(|| basename(&note.path).to_owned(), debrief_notes::markdown::plain);
        let date = date_of(note).map(|date| date.to_string());
        Self { revision: note.revision, stamp, paths, reference, date, steps, public }
    }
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

/// Only the play that is on the record: no table talk, rules or retelling of earlier sessions.
pub fn steps(transcript: &Cleared, campaign: &Campaign, vault: &Vault) -> Vec<Step> {
    let cast = Cast::infer(transcript, campaign, &BTreeMap::new());
    let script = Script::read(Table { transcript, cast: &cast, campaign, vault });
    let (mut steps, mut size): (Vec<Step>, _) = (Vec::new(), STEP_BYTES);
    for (index, sentence) in script.play() {
        let Some(evidence) = script.cite(index) else { continue };
        size += sentence.text.len();
        if size > STEP_BYTES {
            steps.push(Step::new());
            size = sentence.text.len();
        }
        let Some(step) = steps.last_mut() else { continue };
        step.push(Utterance {
            text: evidence.quote,
            speaker: script.speaker(index),
            voice: sentence.voice,
            is_question: sentence.is_question(),
            turn: sentence.turn,
            index,
            file: transcript.files.iter().position(|name| Some(name) == evidence.file.as_ref()).unwrap_or(0),
            line: evidence.lines[0] as usize,
            time: evidence.time,
        });
    }
    steps
}

/// None while a mark cannot be placed, for then nothing says what is off the record.
pub fn cleared(sources: &[SourceFile], note: &Note, vault: &Vault) -> Option<Cleared> {
    let mut whole = Transcript::read_session(sources).ok()?;
    whole.mask();
    let source = Source::new(whole, sources.iter().map(|source| source.path.clone()).collect());
    let transcript = source.cleared(vault, &Decisions::default());
    let transcript = transcript.settled().ok()?;
    // Of a file that holds several sessions, the note is about those that it cites.
    let session_of = |turn: usize| transcript.session_breaks.partition_point(|start| *start <= turn);
    let lines = footnotes::definitions(&note.text).filter_map(|(_, text)| text.rsplit(' ').next()?.parse::<u32>().ok());
    let mut is_cited = vec![transcript.session_breaks.is_empty(); transcript.session_breaks.len() + 1];
    lines.for_each(|line| is_cited[session_of(transcript.turns.partition_point(|turn| turn.lines[1] < line))] = true);

    let declined = declined_turns(&note.text);
    let is_declined =
        |turn: usize| !declined.is_empty() && declined.contains(&turn_seal(&transcript.turns[turn].text).as_str());
    Some(transcript.retaining(|turn| is_cited[session_of(turn)] && !is_declined(turn)))
}
