//! The marks that a transcript has already, whichever workflow made them.

use debrief_notes::vault::{Note, Vault};

use super::Source;
use super::mark::{Mark, PREFIX, marks_in};
use crate::legacy;

/// How much of a mark's signature a transcript holds if it is a version of the one that was marked.
const SAME_TEXT: usize = 3;
/// In a shorter text, a few corrections can change every run of words.
const SHORT_TEXT_WORDS: usize = 200;

impl Source {
    /// Those in any note, and those that the shell keeps.
    pub(super) fn remembered(&self, vault: &Vault) -> Vec<String> {
        let mut marks: Vec<_> =
            vault.preferences.kept.marks.iter().filter(|mark| self.owns(mark, false)).cloned().collect();
        for note in vault.notes_under("") {
            if note.text.contains(PREFIX) {
                let is_named = self.is_named_by(note);
                marks.extend(marks_in(&note.text).filter(|mark| self.owns(mark, is_named)).map(str::to_owned));
            }
            marks.extend(legacy::off_record::marks(note, self));
        }
        marks
    }

    /// Whether the note gives one of its files as its source.
    pub fn is_named_by(&self, note: &Note) -> bool {
        let sources = note.properties().map(|properties| properties.list("source")).unwrap_or_default();
        let is_at = |path: &String| sources.iter().any(|source| source.trim_matches(['[', ']']) == path);
        self.paths().iter().flatten().any(is_at)
    }

    /// A path counts for less than the words, since a file's name may be used again for the next session.
    fn owns(&self, mark: &str, is_named: bool) -> bool {
        let Some(Mark { signature, .. }) = Mark::parse(mark) else { return is_named };
        let (words, shared) = (self.words(), self.words().shared_with(&signature));
        shared >= SAME_TEXT.min(signature.len().div_ceil(2)).max(1)
            || (is_named && (shared > 0 || words.symbols.len() < SHORT_TEXT_WORDS))
    }
}
