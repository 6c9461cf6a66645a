//! A conversation with an AI assistant: a Markdown log, a Claude Code JSONL log or an account's export.
//!
//! [`crate::Transcript`] holds its words, a turn for each message, with credentials masked. [`Chat`] holds
//! what a turn has no place for: its role, its date, its Markdown blocks, and the tool calls between the turns.

mod blocks;
mod branches;
pub mod export;
mod headed;
mod jsonl;
mod known;
mod mask;
mod sentences;
mod tasks;
#[cfg(test)]
mod tests;
mod tools;
pub mod wording;

use jiff::civil::{Date, DateTime};

pub use self::blocks::{Block, BlockKind, blocks};
pub use self::known::Known;
pub use self::mask::{MASK, mask};
pub use self::sentences::{Sentence, sentences};
pub use self::tasks::tasks;
pub use self::tools::ToolCall;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    User,
    Assistant,
    /// The assistant's thinking: it may explain a decision, but never makes one.
    Reasoning,
}

#[derive(Debug, Default)]
pub struct Chat {
    /// The log's own title, if it has one.
    pub title: Option<String>,
    /// One for each turn of the transcript.
    pub messages: Vec<Message>,
    pub tools: Vec<ToolCall>,
}

#[derive(Debug, Clone)]
pub struct Message {
    pub role: Role,
    /// `YYYY-MM-DD`, as the log has it. An undated message takes the date of the one before.
    pub date: Option<String>,
    pub blocks: Vec<Block>,
}

impl Chat {
    /// The day of the last dated message.
    pub fn last_date(&self) -> Option<&str> {
        self.messages.iter().rev().find_map(|message| message.date.as_deref())
    }
}

/// One file as its reader found it, before its entries become turns.
#[derive(Debug, Default)]
pub struct Log {
    pub title: Option<String>,
    pub entries: Vec<Entry>,
    /// Their `after` counts `entries`.
    pub tools: Vec<ToolCall>,
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct Entry {
    pub role: Role,
    pub speaker: String,
    pub stamp: Stamp,
    /// Markdown. Every line ends in a line feed.
    pub text: String,
    /// For each line of `text`, the byte at which it, or its record, starts in the source.
    pub line_starts: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub date: Option<String>,
    /// Since midnight.
    pub minutes: Option<u32>,
}

impl Log {
    /// None when `text`, whose lines end in a line feed alone, is in none of the formats.
    pub fn read(name: &str, text: &str) -> Option<Self> {
        let exported = || Some(export::conversations(text).first()?.log(text));
        jsonl::read(name, text)
            .or_else(exported)
            .or_else(|| headed::read(name, text, headed::Headers::Strict))
            .map(Self::masked)
    }

    /// The same for a chat copied from a web page or a terminal, whose turns open with `User:` or `ChatGPT said:`.
    pub fn read_copied(name: &str, text: &str) -> Option<Self> {
        headed::read(name, text, headed::Headers::Loose).map(Self::masked)
    }

    /// Text without speakers, as one message of the user's.
    pub fn of_notes(text: &str) -> Self {
        let mut entry = Entry::new(Role::User, "User", Stamp::default());
        debrief_notes::markdown::lines::lines(text).for_each(|line| entry.push_line(line.text, line.start));
        Self { entries: vec![entry], ..Self::default() }.masked()
    }

    fn masked(mut self) -> Self {
        let texts = self.entries.iter_mut().map(|entry| &mut entry.text);
        let of_tools = self.tools.iter_mut().flat_map(ToolCall::texts_mut);
        for text in texts.chain(of_tools).chain(&mut self.title) {
            if let std::borrow::Cow::Owned(masked) = mask(text) {
                *text = masked;
            }
        }
        self
    }
}

impl Entry {
    fn new(role: Role, speaker: &str, stamp: Stamp) -> Self {
        let speaker = if role == Role::Reasoning { format!("{speaker} (reasoning)") } else { speaker.to_owned() };
        Self { role, speaker, stamp, text: String::new(), line_starts: Vec::new() }
    }

    fn push_line(&mut self, line: &str, start: usize) {
        self.text.push_str(line);
        self.text.push('\n');
        self.line_starts.push(start);
    }
}

impl Stamp {
    /// From `2025-03-14 10:02 CET` or `2025-03-14T10:02:11Z`.
    fn parse(text: &str) -> Self {
        let date = text.get(..10).and_then(|day| day.parse::<Date>().ok());
        let moment = text.get(..16).and_then(|moment| moment.parse::<DateTime>().ok());
        let minutes = moment.map(|moment| moment.hour() as u32 * 60 + moment.minute() as u32);
        Self { date: date.map(|date| date.to_string()), minutes }
    }
}

fn broken_lines(name: &str, lines: &[usize], fault: &str) -> Option<String> {
    lines.first().map(|first| match lines.len() {
        1 => format!("Line {first} of {name} {fault}."),
        count => format!("Line {first} of {name} {fault}. The same goes for {} more.", count - 1),
    })
}
