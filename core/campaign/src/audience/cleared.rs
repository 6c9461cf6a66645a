//! A transcript without its private text and without what is off the record.

use std::ops::Deref;

use debrief_notes::markdown::private::Privacy;
use debrief_text::Order;
use debrief_text::language::fold;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::evidence::Evidence;
use debrief_transcript::{Transcript, Turn};
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Public;
use super::private_spans::{first_private_line, private_spans};
use super::scrub::scrub;
use super::words::GAP;
use crate::review::Question;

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
#[derive(Clone)]
pub struct Cleared {
    transcript: Transcript,
    pub off_record: OffRecord,
    /// What is private or off the record, in order.
    hidden: Vec<Span>,
    /// The words that are said only there.
    telling: HashSet<String>,
    /// Those of them that are written as names, off the record.
    names: HashSet<String>,
    /// One of its files is private as a whole. The GM chose it, so it is read, but it is not public.
    pub is_private: bool,
    is_whole: bool,
    /// About the marks that cannot be placed.
    pub question: Option<Question>,
    /// For the review alone: a note does not say that it had secrets to leave out.
    pub notices: Vec<String>,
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
        privacy: &Privacy,
        is_private: bool,
        question: Option<Question>,
    ) -> Self {
        for (turn, spoken) in whole.turns.iter().enumerate() {
            let gaps = spoken.text.match_indices(GAP).map(|(start, _)| Span { turn, start, end: start + GAP.len() });
            off_record.spans.extend(gaps);
        }
        join(&mut off_record.spans);
        let mut hidden = [private_spans(whole, privacy), off_record.spans.clone()].concat();
        join(&mut hidden);

        let (mut transcript, mut telling) = (whole.clone(), HashSet::new());
        for &Span { turn, start, end } in &hidden {
            let Some(Turn { text, .. }) = transcript.turns.get_mut(turn) else { continue };
            telling.extend(telling_words(&text[start..end]).filter(|_| &text[start..end] != GAP));
            text.replace_range(start..end, &" ".repeat(end - start));
        }
        for Turn { text, .. } in &mut transcript.turns {
            text.truncate(text.trim_end().len());
            if !telling.is_empty() {
                fold(&text.replace(['\'', '’'], " ")).split(' ').for_each(|word| _ = telling.remove(word));
            }
        }
        forget_silent_speakers(&mut transcript.turns);

        let marked = off_record.spans.iter().filter_map(|it| whole.turns.get(it.turn)?.text.get(it.start..it.end));
        let names = marked.flat_map(names_in).filter(|name| telling.contains(name)).collect();

        let private_line = first_private_line(whole, privacy);
        let is_whole = hidden.is_empty() && private_line.is_none();
        if !is_whole {
            let touched = hidden.iter().map(|span| span.turn).collect();
            scrub(&mut transcript, &touched, privacy, |text| telling_words(text).any(|word| telling.contains(&word)));
        }
        let files = whole.files.join(", ");
        let notices = [
            private_line.map(|(file, line)| unread_notice(file, line)),
            is_private.then(|| format!("{files} is private. It was read, since you chose it: check what you accept.")),
        ];
        let notices = notices.into_iter().flatten().collect();
        Self { transcript, off_record, hidden, telling, names, is_private, is_whole, question, notices }
    }

    /// A copy in which the turns that fail `keep` are empty too.
    pub fn retaining(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut copy = self.clone();
        let turns = copy.transcript.turns.iter_mut().enumerate();
        turns.filter(|(index, _)| !keep(*index)).for_each(|(_, turn)| turn.text.clear());
        copy
    }

    /// As it may leave the GM.
    pub fn public(&self, allow_private: bool) -> Result<Public<Transcript>> {
        if self.settled()?.is_private && !allow_private {
            let files = self.files.join(", ");
            return Err(Problem::bad_input(format!(
                "All of {files} is private. To have a model read it, allow private text."
            )));
        }
        Ok(Public(self.transcript.clone()))
    }

    /// Refuses while a mark cannot be placed and the GM has not looked.
    pub fn settled(&self) -> Result<&Self> {
        match self.question.as_ref().filter(|question| question.answer.is_none()) {
            Some(question) => Err(Problem::bad_input(question.text.as_str())),
            None => Ok(self),
        }
    }

    /// What is private or off the record, in order.
    pub fn hidden(&self) -> &[Span] {
        &self.hidden
    }

    /// Whether words have gone that were there when `earlier` was hidden.
    pub fn hides_more_than(&self, earlier: &[Span]) -> bool {
        let holds = |outer: &Span, it: &Span| outer.turn == it.turn && outer.start <= it.start && it.end <= outer.end;
        self.hidden.iter().any(|span| !earlier.iter().any(|outer| holds(outer, span)))
    }

    /// For evidence that may have been taken before its words were hidden.
    pub fn hides(&self, evidence: &Evidence) -> bool {
        let (start, end) = (evidence.start, evidence.start + evidence.quote.len());
        let is_there = || self.turns.get(evidence.turn).and_then(|it| it.text.get(start..end)) == Some(&evidence.quote);
        self.hidden_in(evidence.turn).any(|span| span.start < end && start < span.end) && !is_there()
    }

    /// For words that the GM selected in a turn; for all of it when there are none.
    pub fn hides_selection(&self, turn: usize, words: &str) -> bool {
        let is_there = || !words.is_empty() && self.turns.get(turn).is_some_and(|spoken| spoken.text.contains(words));
        self.hidden_in(turn).next().is_some() && !is_there()
    }

    /// Whether the text uses a word that was said only where it is hidden.
    pub fn is_betrayed_by(&self, text: &str) -> bool {
        !self.telling.is_empty() && telling_words(text).any(|word| self.telling.contains(&word))
    }

    /// Whether the text has a name that was said only off the record.
    pub fn is_named_by(&self, text: &str) -> bool {
        !self.names.is_empty() && telling_words(text).any(|word| self.names.contains(&word))
    }

    fn hidden_in(&self, turn: usize) -> impl Iterator<Item = &Span> {
        let from = self.hidden.partition_point(|span| span.turn < turn);
        self.hidden.iter().skip(from).take_while(move |span| span.turn == turn)
    }

    /// Whether its files may be saved as they came.
    pub fn is_whole(&self) -> bool {
        self.is_whole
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

pub fn unread_notice(file: &str, line: usize) -> String {
    format!("The private text in {file} was not read. It starts at line {line}.")
}

/// Short words are grammar, which a small transcript may happen to use only once.
fn telling_words(text: &str) -> impl Iterator<Item = String> {
    let is_telling = |word: &&str| word.chars().count() > 4 || word.starts_with(|c: char| !c.is_lowercase());
    debrief_text::pieces(text).map(|piece| &text[piece]).filter(is_telling).map(fold).filter(|word| word.len() > 1)
}

fn names_in(text: &str) -> impl Iterator<Item = String> {
    let capitalised = debrief_text::pieces(text).filter(|piece| text[piece.start..].starts_with(char::is_uppercase));
    let is_inside = |at: usize| text[..at].trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let words = capitalised.map(move |piece| (is_inside(piece.start), fold(&text[piece])));
    words.filter(|(is_inside, word)| *is_inside || !debrief_text::is_ordinary(word)).map(|(_, word)| word)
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
