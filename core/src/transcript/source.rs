//! Opens a file as text, or says what to do with one that is something else.

use std::borrow::Cow;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::links::{self, Cuts};
use super::{SavedCopy, SourceFile, docx, records, size};
use crate::encoding;
use crate::problem::{Problem, Result};
use crate::sorting::Order;
use crate::vault::has_extension;

pub const MAX_BYTES: usize = 100 * 1024 * 1024;
/// Of lines or records. Four hours of play make about ten thousand.
pub const MAX_PIECES: usize = 1_500_000;
const TEXT_EXTENSIONS: [&str; 8] = ["md", "txt", "vtt", "srt", "json", "jsonl", "csv", "tsv"];
/// A copy of one of these is saved as `.txt`.
const OTHER_EXTENSIONS: [&str; 3] = ["docx", "sbv", "log"];

const RECORDING: &str = "is an audio or video recording, not a transcript. Turn it into text first, with a \
    speech-to-text tool such as Whisper, and use the .txt, .srt, .vtt or .json file that it writes.";
const PDF: &str = "is a PDF. Export the transcript as .txt or .docx instead, or copy its text and paste that.";
const IMAGE: &str = "is an image, not a transcript. Use a text file, or paste the text.";
const DOCUMENT: &str = "is in a word processor's own format. Save it as .docx or as plain text.";
pub const ARCHIVE: &str = "is an archive. Unpack it and use the transcript files inside.";
const BINARY: &str = "is a binary file, not text. Save or export it as plain text (UTF-8) and try again.";
const WEB_PAGE: &str = "is an HTML or XML page. Export the transcript as text or JSON instead, or open the page in a \
    browser, copy its text and paste that.";

pub struct Source<'a> {
    pub name: &'a str,
    /// Every line ends in a line feed alone.
    pub text: Arc<str>,
}

impl<'a> Source<'a> {
    pub fn open(file: &'a SourceFile) -> Result<Self> {
        let (name, bytes) = (file.name.as_str(), file.bytes.as_slice());
        if let Some(advice) = advice_for(bytes) {
            return Err(refusal(name, advice));
        }
        if bytes.len() > MAX_BYTES {
            return Err(refusal(name, "is over 100 MB, far more than a session's transcript. Split it by session."));
        }
        let decoded = match bytes {
            [b'P', b'K', 3, 4, ..] => Cow::Owned(docx::text(name, bytes)?),
            _ => encoding::decode(name, bytes)?.text,
        };
        // A crash can pad a file with zeros, and DOS tools end one with Ctrl-Z.
        let text = decoded.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
        if is_binary(text) || (text.is_empty() && bytes.contains(&0)) {
            return Err(refusal(name, BINARY));
        }
        if is_web_page(text) {
            return Err(refusal(name, WEB_PAGE));
        }
        size::check_estimate(name, text)?;
        Ok(Self::of(name, text))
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
        Self { name, text: text.into() }
    }

    /// What the readers of speech are given, and the way back from it.
    pub fn without_links(&self) -> (Self, Cuts) {
        match links::remove(&self.text, records::is_json(&self.text)) {
            Some((text, cuts)) => (Self { name: self.name, text: text.into() }, cuts),
            None => (Self { name: self.name, text: Arc::clone(&self.text) }, Cuts::default()),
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
        let extension = TEXT_EXTENSIONS.into_iter().find(|known| has_extension(self.name, known));
        SavedCopy { extension: extension.unwrap_or("txt"), text: Arc::clone(&self.text) }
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

fn advice_for(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| has(0, magic));
    // FF FE is the mark of UTF-16, though it would pass for an MPEG frame too.
    let is_mpeg_frame = matches!(bytes, [0xFF, 0xE0..=0xFD, ..]);
    let is_riff = has(0, b"RIFF") && (has(8, b"WAVE") || has(8, b"AVI "));
    let containers: [&[u8]; 8] =
        [b"ID3\x02", b"ID3\x03", b"ID3\x04", b"OggS", b"fLaC", b"\x1A\x45\xDF\xA3", b"\x30\x26\xB2\x75", b"caff\0"];
    if is_mpeg_frame || is_riff || has(4, b"ftyp") || has(8, b"AIFF") || starts(&containers) {
        Some(RECORDING)
    } else if has(0, b"%PDF-") {
        Some(PDF)
    } else if starts(&[b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a"]) || has(8, b"WEBPVP") {
        Some(IMAGE)
    } else if starts(&[b"\xD0\xCF\x11\xE0", b"{\\rtf"]) {
        Some(DOCUMENT)
    } else if starts(&[b"\x1F\x8B", b"7z\xBC\xAF", b"Rar!\x1A", b"\xFD7zXZ", b"PK\x05\x06"]) {
        Some(ARCHIVE)
    } else {
        None
    }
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

fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(64 * 1024)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F)).count();
    controls * 50 > sample.len()
}

fn is_web_page(text: &str) -> bool {
    let start = text.trim_start();
    ["<!doctype", "<html", "<?xml"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag)))
}
