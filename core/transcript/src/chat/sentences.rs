//! A conversation's prose, sentence by sentence.

use std::ops::Range;

use super::{BlockKind, Role};
use crate::Transcript;
use crate::evidence::Evidence;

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
            let Some(whole) = spoken.text.get(block.range.clone()).filter(|whole| !whole.is_empty()) else { continue };
            let is_code = block.kind == BlockKind::Code;
            let ranges =
                if is_code { std::iter::once(0..whole.len()).collect() } else { debrief_text::sentences(whole) };
            for (at, own) in ranges.into_iter().enumerate() {
                let (range, text) = (block.range.start + own.start..block.range.start + own.end, &whole[own]);
                all.push(Sentence { turn, range, text, role: message.role, kind: block.kind, opens_block: at == 0 });
            }
        }
    }
    all
}
