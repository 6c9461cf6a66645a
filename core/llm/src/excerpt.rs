//! A transcript as a model reads it: numbered turns, in overlapping parts that start at scene breaks.

use std::ops::Range;

use debrief_transcript::Transcript;

use super::consult::{Asked, Model};
use super::parts::{Part, Piece};
use super::question::{Answer, Question, tokens};

/// A longer turn takes several lines under one number, so that any turn fits in any context.
const LONGEST_LINE: usize = 700;

/// Words near the start of a turn that open a scene.
const SCENE_OPENERS: [&str; 16] = [
    "next morning",
    "next day",
    "following morning",
    "following day",
    "that night",
    "that evening",
    "hours later",
    "days later",
    "hours pass",
    "meanwhile",
    "you arrive",
    "you wake",
    "long rest",
    "welcome back",
    "roll initiative",
    "roll for initiative",
];

/// One part of a transcript, for the question about it.
pub struct Excerpt {
    /// Indexes. The model sees and cites each as its index plus one.
    pub turns: Range<usize>,
    pub text: String,
}

struct Line {
    /// The first and the last turn that it holds.
    first: usize,
    turn: usize,
    text: String,
    piece: Piece,
}

impl Model<'_> {
    /// Asks `question` of the whole transcript, adding the part in question and the turns that lead up to it.
    /// `reserve` is the most that `question` adds for an excerpt beyond what it says for an empty one.
    pub fn read<T: Answer>(
        &mut self,
        transcript: &Transcript,
        reserve: usize,
        question: impl Fn(&Excerpt) -> Question,
    ) -> Asked<Vec<Part<T>>> {
        let lines = lines(transcript);
        let pieces: Vec<Piece> = lines.iter().map(|line| line.piece).collect();
        let overlap = (self.room() / 24).min(1000);
        let parts = self.ask_in_parts(&pieces, reserve + overlap + 80, |range| {
            let excerpt = Excerpt { turns: turns(&lines[range.clone()]), text: join(&lines[range.clone()]) };
            question(&excerpt)
                .material("lead_in", &lead_in(&lines[..range.start], overlap))
                .material("transcript", &excerpt.text)
        })?;
        Ok(parts.into_iter().map(|part| Part { range: turns(&lines[part.range]), answer: part.answer }).collect())
    }
}

fn lead_in(before: &[Line], budget: usize) -> String {
    let mut taken = 0;
    let fitting = before.iter().rev().take_while(|line| {
        taken += line.piece.tokens;
        taken <= budget
    });
    match fitting.count() {
        0 => String::new(),
        count => format!("Already dealt with; here only to set the scene.\n{}", join(&before[before.len() - count..])),
    }
}

fn turns(lines: &[Line]) -> Range<usize> {
    lines.first().zip(lines.last()).map_or(0..0, |(first, last)| first.first..last.turn + 1)
}

fn join(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text.as_str()).collect()
}

fn lines(transcript: &Transcript) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (turn, spoken) in transcript.turns.iter().enumerate() {
        let speaker = spoken.speaker.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let mut opening = opening(&spoken.text);
        // Hidden words leave spaces behind.
        let words = spoken.text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let mut rest = words.trim();
        // A speaker whose interruption was left out goes on in the same line.
        let goes_on = |line: &&mut Line| {
            line.turn + 1 < turn
                && transcript.turns.get(line.turn).is_some_and(|before| before.speaker == spoken.speaker)
                && line.text.len() + rest.len() < LONGEST_LINE
        };
        if let Some(line) = lines.last_mut().filter(goes_on).filter(|_| !rest.is_empty()) {
            line.text = format!("{} {rest}\n", line.text.trim_end());
            (line.turn, line.piece.tokens) = (turn, tokens(&line.text));
            continue;
        }
        while !rest.is_empty() {
            let (words, after) = rest.split_at(line_end(rest));
            // Two words prove nothing, so they need no number to be cited by.
            let is_citable = speaker.is_empty() || !words.is_ascii() || words.split_whitespace().nth(2).is_some();
            let number = if is_citable { format!("[{}] ", turn + 1) } else { String::new() };
            let text = format!("{number}{speaker}{}\n", words.trim().replace(['\n', '\r'], " "));
            lines.push(Line { first: turn, turn, piece: Piece { tokens: tokens(&text), opening }, text });
            (rest, opening) = (after, 0);
        }
    }
    lines
}

fn line_end(text: &str) -> usize {
    if text.len() <= LONGEST_LINE {
        return text.len();
    }
    let head = (0..=LONGEST_LINE).rev().find_map(|end| text.get(..end)).unwrap_or(text);
    let sentence_end = head.rfind(". ").filter(|&at| at > LONGEST_LINE / 2).map(|at| at + 1);
    sentence_end.or(head.rfind(' ').filter(|&at| at > 0)).unwrap_or(head.len())
}

/// In any language, a long turn tends to set a scene.
fn opening(text: &str) -> u8 {
    let start: String = text.chars().take(120).flat_map(char::to_lowercase).collect();
    let opens_scene = SCENE_OPENERS.iter().any(|opener| start.contains(opener));
    1 + u8::from(text.len() > 400) + 2 * u8::from(opens_scene)
}
