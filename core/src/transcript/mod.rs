//! Turns with speaker, time and source lines, whatever the file's format.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::evidence::Evidence;
use crate::problem::{Problem, Result};

/// A file as the user handed it over, or pasted text.
#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct SourceFile {
    /// The file's name, for messages.
    pub name: String,
    /// Its path in the vault; none for pasted text and for a file from outside.
    pub path: Option<String>,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub turns: Vec<Turn>,
    /// The names of the source files, in order.
    pub files: Vec<String>,
    /// Of the decoded text, so that saving a file with other line ends or another encoding keeps it.
    pub hash: String,
    /// The text reads as a description from memory, not as speech.
    pub from_memory: bool,
    /// `YYYY-MM-DD`, when the file states the day of the game.
    pub date: Option<String>,
    /// The index of the first turn of each further session in the file.
    pub session_breaks: Vec<usize>,
    /// What the user should know: much was inaudible, the recording is cut off, a line was broken.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Turn {
    /// The label as written.
    pub speaker: Option<String>,
    /// The words with their fillers, white space collapsed to single spaces.
    pub text: String,
    pub lines: [u32; 2],
    pub time: Option<String>,
}

impl Transcript {
    pub fn read(sources: &[SourceFile]) -> Result<Self> {
        let source = sources.first().ok_or_else(|| Problem::bad_input("Choose a transcript to read."))?;
        let turns = (1..)
            .zip(String::from_utf8_lossy(&source.bytes).lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .map(|(number, line)| {
                let labelled = line.split_once(": ").filter(|(label, _)| label.len() < 24);
                Turn {
                    speaker: labelled.map(|(label, _)| label.to_owned()),
                    text: labelled.map_or(line, |(_, text)| text).split_whitespace().collect::<Vec<_>>().join(" "),
                    lines: [number, number],
                    ..Turn::default()
                }
            })
            .collect();
        Ok(Self { turns, files: vec![source.name.clone()], ..Self::default() })
    }

    /// Evidence for a byte range of a turn's text; none when the range is not in it.
    pub fn cite(&self, turn: usize, range: Range<usize>) -> Option<Evidence> {
        let spoken = self.turns.get(turn)?;
        Some(Evidence {
            lines: spoken.lines,
            quote: spoken.text.get(range.clone())?.to_owned(),
            speaker: spoken.speaker.clone(),
            time: spoken.time.clone(),
            turn,
            start: range.start,
            file: None,
        })
    }

    /// A copy in which the turns that fail `keep` are empty. Indexes stay, so evidence and decisions still fit.
    pub fn retaining(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut copy = self.clone();
        copy.turns.iter_mut().enumerate().filter(|(index, _)| !keep(*index)).for_each(|(_, turn)| turn.text.clear());
        copy
    }
}
