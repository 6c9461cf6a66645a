//! A transcript as the GM gave it. A workflow holds one, and can read only what it clears.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{counted, fold};
use debrief_transcript::{Transcript, saved};

use super::cleared::{Cleared, OffRecord};
use super::mark::Mark;
use super::private_spans::is_markdown;
use super::words::Words;
use crate::review::{Choice, Decisions, Question};

/// In bytes. Many chats open with the same short exchange.
const LONGEST_GREETING: usize = 50;

const QUESTION: &str = "off-record:";

pub struct Source {
    pub(super) whole: Transcript,
    paths: Vec<Option<String>>,
    words: OnceCell<Words>,
    placed: RefCell<BTreeMap<String, Option<Range<usize>>>>,
    latest: RefCell<Option<(Basis, Rc<Cleared>)>>,
}

/// All that a cleared transcript depends on.
#[derive(PartialEq)]
struct Basis {
    revision: u64,
    decided: [Vec<String>; 3],
}

impl Source {
    /// `paths` says where each of its files is in the vault, if it is.
    pub fn new(whole: Transcript, paths: Vec<Option<String>>) -> Self {
        Self { whole, paths, words: OnceCell::new(), placed: RefCell::default(), latest: RefCell::default() }
    }

    pub fn paths(&self) -> &[Option<String>] {
        &self.paths
    }

    pub fn hash(&self) -> &str {
        &self.whole.hash
    }

    /// Whether a note is its saved copy, whole and unedited.
    pub fn is_saved_as(&self, note: &str) -> bool {
        matches!(&self.whole.copies[..], [file] if saved::as_note(&file.text, file.extension) == note)
    }

    pub fn turn_count(&self) -> usize {
        self.whole.turns.len()
    }

    /// The same for a chat log however far it has grown: by its first message and that one's time, or else its answer.
    pub fn opening(&self) -> Option<String> {
        let (turn, first) = (self.whole.turns.first()?, self.whole.chat.as_ref()?.messages.first()?);
        let start = match first.date.as_ref().zip(turn.time.as_deref()) {
            Some((date, time)) => format!("{date} {time}"),
            None => self.whole.turns.get(1).filter(|answer| answer.text.len() > LONGEST_GREETING)?.text.clone(),
        };
        Some(fingerprint(&format!("{start} {}", turn.text), 12))
    }

    /// Whether it has these words, though `cleared` does not.
    pub fn withdraws(&self, quote: &str, cleared: &Cleared) -> bool {
        let quote = fold(quote);
        let holds = |it: &Transcript| it.turns.iter().any(|turn| fold(&turn.text).contains(&quote));
        !cleared.hidden().is_empty() && (holds(&self.whole) || cleared.is_betrayed_by(&quote)) && !holds(cleared)
    }

    pub fn cleared(&self, vault: &Vault, decisions: &Decisions) -> Rc<Cleared> {
        let answered = decisions.answers.keys().filter(|id| id.starts_with(QUESTION)).cloned().collect();
        let decided = [decisions.marks.clone(), decisions.lifted.clone(), answered];
        let basis = Basis { revision: vault.revision(), decided };
        let latest = self.latest.take().filter(|(earlier, _)| *earlier == basis);
        let cleared = latest.map_or_else(|| Rc::new(self.clear(vault, decisions)), |(_, cleared)| cleared);
        self.latest.replace(Some((basis, Rc::clone(&cleared))));
        cleared
    }

    /// A mark for whole turns, counted from 0.
    pub fn mark_turns(&self, turns: Range<usize>) -> Option<String> {
        self.mark(self.words().between((turns.start, 0), (turns.end, 0)))
    }

    pub(super) fn mark(&self, words: Range<usize>) -> Option<String> {
        (!words.is_empty()).then(|| Mark::new(self.words(), words).to_string())
    }

    pub(super) fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::of(&self.whole.turns))
    }

    pub(super) fn place(&self, mark: &str) -> Option<Range<usize>> {
        let mut placed = self.placed.borrow_mut();
        placed.entry(mark.to_owned()).or_insert_with(|| Mark::parse(mark)?.place(self.words())).clone()
    }

    fn clear(&self, vault: &Vault, decisions: &Decisions) -> Cleared {
        let remembered: BTreeSet<_> = self.remembered(vault).into_iter().collect();
        let standing = remembered.iter().filter(|mark| !decisions.lifted.contains(mark));
        let mut marks: BTreeSet<_> = standing.chain(&decisions.marks).cloned().collect();

        let lost: Vec<_> = marks.iter().filter(|mark| self.place(mark).is_none()).cloned().collect();
        // A copy that was saved without its passages has a gap for each, and nothing left to hide.
        let question =
            (!lost.is_empty() && lost.len() > self.words().gaps.len()).then(|| self.question(&lost, decisions));
        if question.as_ref().is_some_and(|question| question.answer.is_some()) {
            marks.retain(|mark| !lost.contains(mark));
        }

        let places = marks.iter().filter_map(|mark| self.place(mark));
        let off_record = OffRecord {
            spans: places.flat_map(|words| self.words().spans(words)).collect(),
            lifted: remembered.difference(&marks).cloned().collect(),
            marks: marks.into_iter().collect(),
        };
        let privacy = &vault.preferences.privacy;
        let is_private = self.whole.copies.iter().enumerate().any(|(file, copy)| {
            let path = self.paths.get(file).and_then(Option::as_deref).unwrap_or_default();
            // The note that a copy is saved in has tags of its own.
            privacy.hides_note(path, if is_markdown(copy) { &copy.text } else { "" })
                || vault.note(path).is_some_and(|note| privacy.hides_note(path, &note.text))
        });
        Cleared::new(&self.whole, off_record, privacy, is_private, question)
    }

    /// Its id changes with the marks and the text, so that an answer never settles a later loss.
    fn question(&self, lost: &[String], decisions: &Decisions) -> Question {
        let id = format!("{QUESTION}{}", fingerprint(&format!("{} {}", self.words().digest, lost.concat()), 4));
        let text = format!(
            "{} has changed, and {} that you put off the record can no longer be found. Until you have looked, nothing \
             is written or sent. Mark again what should stay off the record.",
            self.whole.files.join(", "),
            counted(lost.len(), "passage"),
        );
        Question::new(&id, text, vec![Choice::new("checked", "I have marked it again, or it is gone")], None, decisions)
    }
}
