//! Opens a file as text, or says what to do with one that is something else.

use std::borrow::Cow;
use std::sync::Arc;

use super::links::{self, Cuts};
use super::{SavedCopy, SourceFile, docx, records, saved, size, unreadable};
use debrief_notes::vault::has_extension;
use debrief_text::Order;
use debrief_text::encoding;
use debrief_text::problem::{Problem, Result};
use sha2::{Digest, Sha256};

pub const MAX_BYTES: usize = 100 * 1024 * 1024;
/// Of lines or records. Four hours of play make about ten thousand.
pub const MAX_PIECES: usize = 1_500_000;
const TEXT_EXTENSIONS: [&str; 8] = ["md", "txt", "vtt", "srt", "json", "jsonl", "csv", "tsv"];
/// A copy of one of these counts as `.txt`.
const OTHER_EXTENSIONS: [&str; 5] = ["docx", "sbv", "ass", "ssa", "log"];

pub struct Source<'a> {
    pub name: &'a str,
    /// Every line ends in a line feed alone.
    pub text: Arc<str>,
    pub extension: &'static str,
}

impl<'a> Source<'a> {
    pub fn open(file: &'a SourceFile) -> Result<Self> {
        let (name, bytes) = (file.name.as_str(), file.bytes.as_slice());
        if let Some(advice) = unreadable::advice_for_bytes(bytes) {
            return Err(refusal(name, advice));
        }
        if bytes.len() > MAX_BYTES {
            return Err(refusal(name, "is over 100 MB, far more than a session's transcript. Split it by session."));
        }
        let decoded = match bytes {
            [b'P', b'K', 3, 4, ..] => Cow::Owned(docx::text(name, bytes)?),
            _ => encoding::decode(name, bytes)?,
        };
        // A crash can pad a file with zeros, and DOS tools end one with Ctrl-Z.
        let text = decoded.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
        if let Some(advice) = unreadable::advice_for_text(text) {
            return Err(refusal(name, advice));
        }
        size::check_estimate(name, text)?;
        let source = Self::of(name, text);
        let saved = saved::in_note(&source.text).map(|(text, format)| Self {
            name,
            text: text.into(),
            extension: TEXT_EXTENSIONS.into_iter().find(|known| *known == format).unwrap_or("txt"),
        });
        Ok(saved.unwrap_or(source))
    }

    pub fn of(name: &'a str, text: &str) -> Self {
        let mut text = Cow::Borrowed(text);
        if text.contains('\r') {
            // The doubled return is what a Windows script writes when it converts line ends twice.
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if text.contains('\u{1b}') {
            text = without_colours(&text).into();
        }
        let extension = TEXT_EXTENSIONS.into_iter().find(|known| has_extension(name, known)).unwrap_or("txt");
        Self { name, text: text.into(), extension }
    }

    /// What the readers of speech are given, and the way back from it.
    pub fn without_links(&self) -> (Self, Cuts) {
        match links::remove(&self.text, records::is_json(&self.text)) {
            Some((text, cuts)) => (Self { text: text.into(), ..*self }, cuts),
            None => (Self { text: Arc::clone(&self.text), ..*self }, Cuts::default()),
        }
    }

    /// Where `part`, a slice of the text, starts in it.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    pub fn too_many_pieces(&self) -> Problem {
        refusal(self.name, "has over 1.5 million lines, far more than a session's transcript. Split it by session.")
    }

    /// Blank lines and the white space around lines do not count, since editors change them.
    pub fn hash(&self) -> [u8; 32] {
        let mut hasher = Sha256::new();
        for line in self.text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            hasher.update(line);
            hasher.update("\n");
        }
        hasher.finalize().into()
    }

    pub fn copy(&self) -> SavedCopy {
        SavedCopy { extension: self.extension, text: Arc::clone(&self.text), length: Default::default() }
    }
}

/// For looking through a folder. A file that the user names is told by its content alone.
pub fn may_be_transcript(path: &str) -> bool {
    TEXT_EXTENSIONS.into_iter().chain(OTHER_EXTENSIONS).any(|known| has_extension(path, known))
}

/// The same in whatever order the files were picked.
pub fn combined_hash(mut hashes: Vec<[u8; 32]>) -> String {
    hashes.order();
    Sha256::digest(hashes.concat()).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

pub fn refusal(name: &str, cause: &str) -> Problem {
    Problem::bad_input(format!("{name} {cause}"))
}

/// Output that was saved from a terminal keeps its colour codes.
fn without_colours(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    parts.next().into_iter().chain(parts.map(|part| &part[colour_code(part)..])).collect()
}

/// The length of the `[32m` that follows an escape character; 0 for anything else.
pub fn colour_code(text: &str) -> usize {
    let after =
        text.strip_prefix('[').map(|code| code.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';'));
    after.and_then(|after| after.strip_prefix('m')).map_or(0, |rest| text.len() - rest.len())
}
