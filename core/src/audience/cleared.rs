//! A transcript without its private text and without what is off the record.

use std::ops::Deref;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::words::GAP;
use crate::evidence::Evidence;
use crate::language::counted;
use crate::problem::{Problem, Result};
use crate::review::Question;
use crate::sorting::Order;
use crate::transcript::{Transcript, Turn};

/// Part of a turn's text: in bytes within the core, and in UTF-16 code units for the shell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct Span {
    pub turn: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct OffRecord {
    /// In order, and apart from each other.
    pub spans: Vec<Span>,
    /// All that hold for the transcript, whenever they were made.
    pub marks: Vec<String>,
    /// The earlier ones that this review takes back.
    pub lifted: Vec<String>,
}

/// What is hidden has become spaces, so every turn keeps its index and every other word its place.
pub struct Cleared {
    transcript: Transcript,
    pub off_record: OffRecord,
    private: Vec<Span>,
    /// One of its files is private as a whole. The GM chose it, so it is read, but it is not public.
    pub is_private: bool,
    /// About the marks that cannot be placed.
    pub question: Option<Question>,
}

impl Deref for Cleared {
    type Target = Transcript;

    fn deref(&self) -> &Transcript {
        &self.transcript
    }
}

impl Cleared {
    pub(super) fn new(
        whole: &Transcript,
        mut off_record: OffRecord,
        private: Vec<Span>,
        is_private: bool,
        question: Option<Question>,
    ) -> Self {
        for (turn, spoken) in whole.turns.iter().enumerate() {
            let gaps = spoken.text.match_indices(GAP).map(|(start, _)| Span { turn, start, end: start + GAP.len() });
            off_record.spans.extend(gaps);
        }
        join(&mut off_record.spans);
        let mut transcript = whole.clone();
        for span in off_record.spans.iter().chain(&private) {
            if let Some(turn) = transcript.turns.get_mut(span.turn) {
                turn.text.replace_range(span.start..span.end, &" ".repeat(span.end - span.start));
            }
        }
        transcript.turns.iter_mut().for_each(|turn| turn.text.truncate(turn.text.trim_end().len()));
        forget_silent_speakers(&mut transcript.turns);
        let turns = private.chunk_by(|one, next| one.turn == next.turn).count();
        transcript.warnings.extend((turns > 0).then(|| {
            let line = private.first().and_then(|span| whole.turns.get(span.turn)).map_or(1, |turn| turn.lines[0]);
            let (turns, files) = (counted(turns, "turn"), whole.files.join(", "));
            format!("The private text in {turns} of {files} was not read. The first is at line {line}.")
        }));
        Self { transcript, off_record, private, is_private, question }
    }

    /// Refuses while a mark cannot be placed and the GM has not looked.
    pub fn settled(&self) -> Result<&Self> {
        match self.question.as_ref().filter(|question| question.answer.is_none()) {
            Some(question) => Err(Problem::bad_input(question.text.as_str())),
            None => Ok(self),
        }
    }

    /// The turns that are hidden in whole or in part, with what is left of them.
    pub fn hidden(&self) -> impl Iterator<Item = &Span> {
        self.off_record.spans.iter().chain(&self.private)
    }

    pub fn hides(&self, evidence: &Evidence) -> bool {
        let end = evidence.start + evidence.quote.len();
        self.hidden().any(|span| span.turn == evidence.turn && span.start < end && evidence.start < span.end)
    }

    /// The text to keep of a source that has passages off the record. No format's markup can be trusted to give up a
    /// passage, so it is written afresh from its turns, with a gap for each.
    pub fn to_kept_text(&self) -> String {
        let mut kept = self.transcript.clone();
        for span in self.off_record.spans.iter().rev() {
            if let Some(Turn { text, .. }) = kept.turns.get_mut(span.turn) {
                text.replace_range(span.start.min(text.len())..span.end.min(text.len()), &format!(" {GAP} "));
            }
        }
        kept.turns.iter_mut().for_each(|turn| turn.text = turn.text.split_whitespace().collect::<Vec<_>>().join(" "));
        kept.to_plain_text().replace('\n', "\n\n")
    }
}

fn join(spans: &mut Vec<Span>) {
    spans.order();
    spans.dedup_by(|next, kept| {
        let touches = next.turn == kept.turn && next.start <= kept.end + 1;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
}

/// A label that stands only before hidden words may be part of the secret.
fn forget_silent_speakers(turns: &mut [Turn]) {
    let heard: HashSet<_> =
        turns.iter().filter(|turn| !turn.text.is_empty()).map(|turn| turn.speaker.clone()).collect();
    turns.iter_mut().filter(|turn| !heard.contains(&turn.speaker)).for_each(|turn| turn.speaker = None);
}
