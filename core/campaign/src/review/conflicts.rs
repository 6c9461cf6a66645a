//! Merges a note that is written again, and asks the user about each line that both sides changed.

use debrief_notes::markdown::merge::{Base, Side, merge};
use debrief_text::fingerprint::fingerprint;

use super::{Choice, Decisions, Question, Topic};

const MINE: &str = "mine";
const NEW: &str = "new";

pub struct Conflicts<'a> {
    decisions: &'a Decisions,
    /// For the review. Unanswered, each keeps the user's line.
    pub questions: Vec<Question>,
}

impl<'a> Conflicts<'a> {
    pub fn new(decisions: &'a Decisions) -> Self {
        Self { decisions, questions: Vec::new() }
    }

    /// The merge of the note at `path`, or of one part of it, with the user's answers applied.
    pub fn merge(&mut self, path: &str, base: &Base, mine: &str, new: &str) -> String {
        merge(base, mine, new, |conflict| {
            let id = format!("conflict:{}", fingerprint(&format!("{path} {}", conflict.id), 8));
            let (question, new) = match conflict.new.trim() {
                "" => ("and the new version drops it. Does it stay?", "Remove it"),
                new => ("and so does the new version. Which one stays?", new),
            };
            let text = format!("You changed this line of {path}, {question}");
            let options = vec![Choice::new(MINE, conflict.mine.trim()), Choice::new(NEW, new)];
            let question = Question::new(&id, text, options, Some(MINE), self.decisions);
            let side = if question.answer.as_deref() == Some(NEW) { Side::New } else { Side::Mine };
            self.questions.push(Question { topic: Topic::Conflict, ..question });
            side
        })
    }
}
