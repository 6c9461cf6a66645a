//! Chat logs as transcripts: a turn for each message, and nothing joined, split or removed.

use std::sync::Arc;

use debrief_text::problem::{Problem, Result};

use super::segment::Segment;
use super::source::{self, MAX_PIECES, Source, refusal};
use super::stamp::Time;
use super::words::Words;
use super::{Origins, SourceFile, Transcript, calendar, notices};
use crate::chat::{self, Block, BlockKind, Chat, Entry, Log, Message, Role, ToolCall};

const NO_CONVERSATION: &str = "is not a conversation: it has no turns that open with “## User” or “## Claude”, no \
    speakers' names, and it is no Claude Code log.";

impl Transcript {
    /// A working conversation, for which `chat` is always there: a chat log, a chat copied from a page, or people
    /// talking. Text without speakers passes only if it `is_pasted`, as one message of the user's.
    pub fn read_conversation(files: &[SourceFile], is_pasted: bool) -> Result<Self> {
        let sources = files.iter().map(Source::open).collect::<Result<Vec<_>>>()?;
        if let Some(chat) = read(&sources).filter(|_| sources.len() == 1) {
            return chat;
        }
        let read = |source: &Source| {
            let log = Log::read(source.name, &source.text).or_else(|| Log::read_copied(source.name, &source.text));
            log.or_else(|| is_pasted.then(|| Log::of_notes(&source.text)))
        };
        if let Some(logs) = sources.iter().map(read).collect() {
            return from_logs(logs, &sources);
        }
        let mut spoken = Self::read(files)?;
        let first = spoken.turns.iter().find_map(|turn| turn.speaker.as_ref());
        let labelled = || spoken.turns.iter().filter_map(|turn| turn.speaker.as_ref());
        let speakers = labelled().collect::<hashbrown::HashSet<_>>().len();
        // The keys of a settings file pass for speakers, but none of them speaks twice.
        if labelled().all(|speaker| Some(speaker) == first) || speakers == labelled().count() {
            return Err(refusal(&spoken.files.join(", "), NO_CONVERSATION));
        }
        spoken.mask();
        let message = |turn: &super::Turn| Message {
            role: Role::User,
            date: spoken.date.clone(),
            blocks: vec![Block { kind: BlockKind::Paragraph, range: 0..turn.text.len(), raw: turn.text.clone() }],
        };
        spoken.chat = Some(Arc::new(Chat { messages: spoken.turns.iter().map(message).collect(), ..Chat::default() }));
        Ok(spoken)
    }

    /// Hides credentials in the turns, as reading does for a chat log.
    pub fn mask(&mut self) {
        for turn in &mut self.turns {
            if let std::borrow::Cow::Owned(masked) = chat::mask(&turn.text) {
                turn.text = masked;
            }
        }
    }
}

/// None when no source is a chat log.
pub fn read(sources: &[Source]) -> Option<Result<Transcript>> {
    for source in sources {
        if let count @ 2.. = chat::export::conversations(&source.text).len() {
            return Some(Err(refusal(source.name, &format!("holds {count} conversations. Choose one of them."))));
        }
    }
    let logs: Vec<_> = sources.iter().map(|source| Log::read(source.name, &source.text)).collect();
    logs.iter().flatten().next()?;
    let other = sources.iter().zip(&logs).find(|(_, log)| log.is_none());
    Some(match other {
        Some((source, _)) => Err(refusal(source.name, "is no chat log, unlike the files with it. Read it alone.")),
        None => from_logs(logs.into_iter().flatten().collect(), sources),
    })
}

fn from_logs(logs: Vec<Log>, sources: &[Source]) -> Result<Transcript> {
    let (mut chat, mut segments, mut warnings) = (Chat::default(), Vec::new(), Vec::new());
    for (file, (log, source)) in logs.into_iter().zip(sources).enumerate() {
        if log.entries.len() > MAX_PIECES {
            return Err(source.too_many_pieces());
        }
        let mut turns_before = vec![segments.len()];
        for entry in log.entries {
            let (words, blocks) = words_of(&entry);
            if !words.text.is_empty() {
                let date = entry.stamp.date.or_else(|| chat.messages.last()?.date.clone());
                chat.messages.push(Message { role: entry.role, date, blocks });
                segments.push(Segment { speaker: Some(entry.speaker), words, file, ..Segment::default() });
            }
            turns_before.push(segments.len());
        }
        let placed =
            |call: ToolCall| ToolCall { after: turns_before.get(call.after).map_or(0, |&turns| turns), ..call };
        chat.tools.extend(log.tools.into_iter().map(placed));
        chat.title = chat.title.or(log.title);
        warnings.extend(log.warnings.into_iter().chain(notices::about_damage(source)));
    }
    if segments.is_empty() {
        return Err(match sources.first() {
            Some(source) => refusal(source.name, "holds no words of the user or the assistant."),
            None => Problem::bad_input("Choose a conversation to read."),
        });
    }
    let named = || sources.iter().find_map(|source| calendar::day_in_file_name(source.name));
    let (turns, origins) = Origins::separate(segments, sources, Vec::new());
    Ok(Transcript {
        turns,
        files: sources.iter().map(|source| source.name.to_owned()).collect(),
        copies: sources.iter().map(Source::copy).collect(),
        hash: source::combined_hash(sources.iter().map(Source::hash).collect()),
        date: chat.messages.iter().find_map(|message| message.date.clone()).or_else(named),
        warnings,
        origins: Arc::new(origins),
        chat: Some(Arc::new(chat)),
        ..Transcript::default()
    })
}

fn words_of(entry: &Entry) -> (Words, Vec<Block>) {
    let mut words =
        Words::at(entry.stamp.minutes.map(|minutes| Time { millis: minutes * 60_000, to_the_minute: true }));
    let mut blocks: Vec<Block> = Vec::new();
    let mut is_open = false;
    for (piece, &start) in chat::blocks(&entry.text).zip(&entry.line_starts) {
        words.space();
        words.push(piece.marker, start);
        let before = words.text.len();
        words.push(piece.content, start + piece.marker.len());
        let end = words.text.len();
        is_open &= piece.continues;
        match (piece.kind, blocks.last_mut()) {
            (Some(_), Some(block)) if is_open => {
                block.range.end = end;
                block.raw.extend(["\n", piece.content]);
            }
            (Some(kind), _) if end > before => {
                let range = before + usize::from(words.text[before..].starts_with(' '))..end;
                blocks.push(Block { kind, range, raw: piece.content.to_owned() });
                is_open = true;
            }
            _ => {}
        }
    }
    (words, blocks)
}
