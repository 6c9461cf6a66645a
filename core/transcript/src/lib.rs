//! Turns with speaker, time and source lines, whatever the file's format.
//!
//! A file is opened as text (`source`), cut into segments as its layout has them (`records` or `lines`), put in
//! order (`order`, `pieces`), cleared of what no one said (`sounds`, `inventions`), and joined or split into turns
//! (`assemble`). Every word keeps its place in the source on the way (`words`), so that any range of a turn can be cited
//! exactly, and what is cleared away is listed (`left_out`).

mod assemble;
mod calendar;
pub mod chat;
mod conversation;
mod credits;
mod docx;
pub mod evidence;
mod inventions;
mod labels;
mod left_out;
mod lines;
mod links;
mod manner;
mod markup;
mod notices;
mod order;
mod origins;
mod pieces;
mod prose;
mod records;
pub mod saved;
mod segment;
mod sessions;
mod size;
mod sounds;
mod source;
mod stamp;
#[cfg(test)]
mod tests;
mod tracks;
pub mod turn_taking;
mod unreadable;
mod words;

use std::fmt::Write;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use debrief_text::Order;
use debrief_text::problem::{Problem, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::left_out::LeftOut;
pub use self::manner::sounds_spoken;
pub use self::origins::Origins;
use self::segment::Reading;
use self::source::Source;
pub use self::source::may_be_transcript;
pub use self::tracks::speakers_in_names;
use crate::chat::{Chat, ToolCall};
use crate::evidence::Evidence;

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
    /// One for each of `files`. They hold everything, turns that were emptied later included.
    pub copies: Vec<SavedCopy>,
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
    pub left_out: Arc<[LeftOut]>,
    pub origins: Arc<Origins>,
    /// For a conversation with an assistant. Its turns have their credentials masked; `copies` do not.
    pub chat: Option<Arc<Chat>>,
}

/// A source as text in which the cited lines and offsets hold.
#[derive(Debug, Clone)]
pub struct SavedCopy {
    /// Without the dot.
    pub extension: &'static str,
    pub text: Arc<str>,
    length: OnceLock<usize>,
}

impl SavedCopy {
    /// In the units of an evidence's offset.
    pub fn length(&self) -> usize {
        *self.length.get_or_init(|| self.text.encode_utf16().count())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Turn {
    /// The label as written.
    pub speaker: Option<String>,
    /// The words with their fillers, white space collapsed to single spaces. A link gives only its shown words.
    pub text: String,
    pub lines: [u32; 2],
    pub time: Option<String>,
    /// A chat's private message, which the rest of the table did not see.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub whispered: bool,
}

impl Transcript {
    /// Several files are one session: its parts in order, or a timed track for each speaker.
    pub fn read(files: &[SourceFile]) -> Result<Self> {
        let sources = files.iter().map(Source::open).collect::<Result<Vec<_>>>()?;
        conversation::read(&sources).unwrap_or_else(|| Self::assembled(&sources, read_speech))
    }

    /// A note in the game master's own words, whatever it looks like.
    pub fn read_note(file: &SourceFile) -> Result<Self> {
        let note = Self::assembled(&[Source::open(file)?], prose::read)?.limited()?;
        Ok(Self { from_memory: true, warnings: Vec::new(), ..note })
    }

    fn assembled(sources: &[Source], read: fn(&Source) -> Result<Reading>) -> Result<Self> {
        let (mut readings, mut hashes, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        let (mut cuts, mut omissions) = (Vec::new(), Vec::new());
        for (index, source) in sources.iter().enumerate() {
            let (unlinked, links) = source.without_links();
            let mut reading = read(&unlinked)?;
            reading.segments.iter_mut().for_each(|segment| segment.file = index);
            cuts.push(links);
            omissions.extend(reading.left_out.drain(..).map(|omission| (omission, index, source.name)));
            let hash = source.hash();
            warnings.append(&mut reading.warnings);
            if reading.segments.is_empty() {
                warnings.push(format!("{} holds no speech and was left out.", source.name));
            } else if hashes.contains(&hash) {
                warnings.push(format!("{} repeats an earlier file and was left out.", source.name));
            } else {
                hashes.push(hash);
                readings.push(reading);
            }
        }
        if readings.is_empty() {
            return Err(nothing_to_read(sources));
        }

        let stated = readings.iter().find_map(Reading::date);
        let date = stated.or_else(|| sources.iter().find_map(|source| calendar::day_in_file_name(source.name)));
        let segments = tracks::combine(readings, sources);
        warnings.extend(notices::about(&segments));
        let (from_memory, session_breaks) = (manner::is_from_memory(&segments), sessions::breaks(&segments));
        let (turns, origins) = Origins::separate(segments, sources, cuts);
        let placed = omissions.into_iter().filter_map(|(omission, file, name)| origins.left_out(omission, file, name));
        let left_out: Arc<[LeftOut]> = placed.collect();
        warnings.extend(left_out::warnings(&left_out));
        Ok(Self {
            turns,
            files: sources.iter().map(|source| source.name.to_owned()).collect(),
            copies: sources.iter().map(Source::copy).collect(),
            hash: source::combined_hash(hashes),
            from_memory,
            date,
            session_breaks,
            warnings,
            left_out,
            origins: Arc::new(origins),
            chat: None,
        })
    }

    /// As [`Self::read`], for the extractors, which need many times the memory of the speech itself.
    pub fn read_session(files: &[SourceFile]) -> Result<Self> {
        Self::read(files)?.limited()
    }

    fn limited(self) -> Result<Self> {
        if self.turns.iter().map(|turn| turn.text.len()).sum::<usize>() > size::MAX_SPEECH_BYTES {
            return Err(size::too_much_speech(&self.files.join(" with ")));
        }
        Ok(self)
    }

    /// Evidence for a byte range of a turn's text; none when the range is not in it.
    pub fn cite(&self, turn: usize, range: Range<usize>) -> Option<Evidence> {
        let spoken = self.turns.get(turn)?;
        let quote = spoken.text.get(range.clone())?;
        let words = range.start + (quote.len() - quote.trim_start().len())..range.start + quote.trim_end().len();
        let place = self.origins.locate(turn, words);
        Some(Evidence {
            lines: place.as_ref().map_or(spoken.lines, |place| place.lines),
            quote: quote.to_owned(),
            speaker: spoken.speaker.clone(),
            time: place.as_ref().map_or_else(|| spoken.time.clone(), |place| place.time.clone()),
            turn,
            start: range.start,
            offset: place.as_ref().map(|place| place.offset),
            file: place.filter(|_| self.files.len() > 1).and_then(|place| self.files.get(place.file).cloned()),
        })
    }

    /// A chat's tool calls. Each belongs to the turn before it, and is off the record with it.
    pub fn calls_on_record(&self) -> impl Iterator<Item = &ToolCall> {
        let is_kept = |turn: &Turn| !turn.text.is_empty();
        let calls = self.chat.iter().flat_map(|chat| &chat.tools);
        calls.filter(move |call| self.turns.get(call.after.saturating_sub(1)).is_some_and(is_kept))
    }

    /// A copy in which the turns that fail `keep` are empty. Indexes stay, so evidence and decisions still fit.
    pub fn retaining(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut copy = self.clone();
        copy.turns.iter_mut().enumerate().filter(|(index, _)| !keep(*index)).for_each(|(_, turn)| turn.text.clear());
        copy
    }

    /// A `[time] Speaker: text` line for each turn that is not empty, which [`Self::read`] reads back.
    pub fn to_plain_text(&self) -> String {
        // Among labelled lines, one without a label would be read as more of the turn before it.
        let unknown = self.turns.iter().any(|turn| turn.speaker.is_some()).then_some("Unknown");
        let mut text = String::new();
        for turn in self.turns.iter().filter(|turn| !turn.text.is_empty()) {
            let time = turn.time.as_ref().map(|time| format!("[{time}] ")).unwrap_or_default();
            let speaker = match turn.speaker.as_deref().or(unknown) {
                label if turn.whispered => format!("{} (whispers): ", label.unwrap_or("Unknown")),
                label => label.map(|label| format!("{label}: ")).unwrap_or_default(),
            };
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{time}{speaker}{}", turn.text);
        }
        text
    }
}

fn read_layout(source: &Source) -> Result<Reading> {
    records::read(source)?.map_or_else(|| lines::read(source), Ok)
}

fn read_speech(source: &Source) -> Result<Reading> {
    let mut reading = read_layout(source)?;
    reading.warnings.extend(notices::about_damage(source));
    order::restore(&mut reading.segments);
    reading.segments = pieces::join(reading.segments);
    sounds::remove(&mut reading);
    inventions::remove(&mut reading);
    reading.left_out.order_by_key(|omission| omission.words.anchors.first().map(|anchor| anchor.source));
    Ok(reading)
}

fn nothing_to_read(sources: &[Source]) -> Problem {
    Problem::bad_input(match sources.first() {
        None => "Choose a transcript to read.".to_owned(),
        Some(source) if source.text.trim().is_empty() => {
            format!("{} is empty. Check that the transcript was saved, or paste its text.", source.name)
        }
        Some(source) => format!("{} holds no speech. Check that the export finished, or paste the text.", source.name),
    })
}
