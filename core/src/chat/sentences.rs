//! A conversation's prose, sentence by sentence.

use std::ops::Range;

use super::{BlockKind, Role};
use crate::evidence::Evidence;
use crate::transcript::Transcript;

const ABBREVIATIONS: [&str; 6] = ["e.g.", "i.e.", "vs.", "etc.", "cf.", "approx."];

#[derive(Debug, Clone)]
pub struct Sentence<'a> {
    pub turn: usize,
    /// In the turn's text.
    pub range: Range<usize>,
    /// With its Markdown.
    pub text: &'a str,
    pub role: Role,
    /// Of its block. A block of code is one sentence.
    pub kind: BlockKind,
    /// It is the first of its block.
    pub opens_block: bool,
}

impl Sentence<'_> {
    pub fn cite(&self, transcript: &Transcript) -> Option<Evidence> {
        transcript.cite(self.turn, self.range.clone())
    }

    pub fn is_question(&self) -> bool {
        self.text.trim_end_matches(['*', ')', '"', '”', '!']).ends_with('?')
    }

    /// Without the marks of code and bold type.
    pub fn plain(&self) -> String {
        self.text.replace('`', "").replace("**", "")
    }
}

/// In order; none of a turn that was emptied, or of a transcript that is no chat.
pub fn sentences(transcript: &Transcript) -> Vec<Sentence<'_>> {
    let messages = transcript.chat.iter().flat_map(|chat| &chat.messages);
    let mut all = Vec::new();
    for (turn, (spoken, message)) in transcript.turns.iter().zip(messages).enumerate() {
        for block in &message.blocks {
            let mut start = block.range.start;
            while let Some(rest) = spoken.text.get(start..block.range.end).filter(|rest| !rest.is_empty()) {
                let text = if block.kind == BlockKind::Code { rest } else { first_sentence(rest) };
                let (range, opens_block) = (start..start + text.len(), start == block.range.start);
                start = range.end + 1;
                all.push(Sentence { turn, range, text, role: message.role, kind: block.kind, opens_block });
            }
        }
    }
    all
}

fn first_sentence(text: &str) -> &str {
    let mut in_code = false;
    for (at, letter) in text.char_indices() {
        in_code ^= letter == '`';
        if letter != ' ' || in_code {
            continue;
        }
        let before = &text[..at];
        let is_end = before.trim_end_matches(['*', ')', '"', '”']).ends_with(['.', '?', '!']);
        if is_end && !before.ends_with("..") && !ABBREVIATIONS.iter().any(|short| before.ends_with(short)) {
            return before;
        }
    }
    text
}
