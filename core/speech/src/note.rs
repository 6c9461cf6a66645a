//! The transcript as a note, which the readers of transcripts read back.

use debrief_audio::{Sending, Span, clock};
use debrief_notes::markdown::escape;
use debrief_notes::markdown::frontmatter::scalar;
use debrief_text::Order;

use super::calls::RecordingFile;

/// The property that tells which sound, server and language a note was made from.
pub const HASH: &str = "recording_hash";
/// The property that counts the uploads which failed, if any did.
pub const GAPS: &str = "recording_gaps";

const LONGEST_PAUSE_IN_TURN_MS: u32 = 3000;
/// A citation is played from the start of its turn.
const LONGEST_TURN_MS: u32 = 20_000;

struct Line {
    span: Span,
    speaker: Option<String>,
    text: String,
    is_gap: bool,
}

pub fn render(sending: &Sending, files: &[RecordingFile], hash: &str, is_private: bool) -> String {
    let private = if is_private { "private: true\n" } else { "" };
    let mut text = format!("---\n{}{private}---\n\n# Transcript\n", properties(sending, files, hash));
    let lines = turns(lines(sending));
    // Among labelled lines, one without a label would be read as more of the turn before it.
    let unknown = lines.iter().any(|line| line.speaker.is_some()).then_some("Unknown");
    for line in &lines {
        let (time, words) = (clock(line.span.start), escape::inline(&line.text));
        text.push_str(&match line.speaker.as_deref().or(unknown) {
            Some(speaker) => format!("\n**{}** ({time}): {words}\n", escape::inline(speaker)),
            None => format!("\n[{time}] {words}\n"),
        });
    }
    text
}

/// The three lists have an entry for each part or track. Playing a citation relies on them.
fn properties(sending: &Sending, files: &[RecordingFile], hash: &str) -> String {
    let list = |key: &str, values: Vec<String>| {
        let items = values.iter().map(|value| format!("  - {}\n", scalar(&escape::property(value))));
        format!("{key}:\n{}", items.collect::<String>())
    };
    let tracks = || sending.tracks.iter();
    let places = tracks().filter_map(|track| files.get(track.heard.source.file));
    let mut text = list("recording", places.map(|file| file.path.as_ref().unwrap_or(&file.name).clone()).collect());
    if tracks().any(|track| track.start > 0) {
        text += &list("recording_starts", tracks().map(|track| clock(track.start)).collect());
    }
    if tracks().any(|track| track.speaker.is_some()) {
        text += &list("recording_speakers", tracks().map(|track| track.speaker.clone().unwrap_or_default()).collect());
    }
    text += &format!("{HASH}: {}\n", scalar(hash));
    match sending.unanswered().count() {
        0 => text,
        count => format!("{text}{GAPS}: {count}\n"),
    }
}

/// In order, on the evening's clock.
fn lines(sending: &Sending) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, (track, answers)) in sending.tracks.iter().zip(&sending.answers).enumerate() {
        let shifted = |span: &Span| span.start.saturating_add(track.start)..span.end.saturating_add(track.start);
        lines.extend(answers.values().flatten().map(|said| Line {
            span: shifted(&said.span),
            speaker: track.speaker.clone().or(said.voice.map(|voice| format!("Speaker {}", u64::from(voice) + 1))),
            text: said.text.clone(),
            is_gap: false,
        }));
        let failed = sending.unanswered().filter(|gap| gap.0 == index).map(|gap| (gap.1, "it was not transcribed"));
        let damaged = track.heard.lost.iter().map(|lost| (lost.clone(), "the recording is damaged"));
        for (span, cause) in failed.chain(damaged) {
            let span = shifted(&span);
            let text = format!("[Gap, inaudible until {}, as {cause}]", clock(span.end));
            lines.push(Line { span, speaker: track.speaker.clone(), text, is_gap: true });
        }
    }
    lines.order_by_key(|line| line.span.start);
    lines
}

/// Where nobody knows who speaks, each sentence stays a turn of its own.
fn turns(lines: Vec<Line>) -> Vec<Line> {
    let mut turns: Vec<Line> = Vec::new();
    for line in lines {
        let goes_on = |turn: &&mut Line| {
            (turn.speaker.is_some() && turn.speaker == line.speaker && !turn.is_gap && !line.is_gap)
                && line.span.start.saturating_sub(turn.span.end) <= LONGEST_PAUSE_IN_TURN_MS
                && line.span.start - turn.span.start <= LONGEST_TURN_MS
        };
        match turns.last_mut().filter(goes_on) {
            Some(turn) => {
                turn.text = format!("{} {}", turn.text, line.text);
                turn.span.end = line.span.end;
            }
            None => turns.push(line),
        }
    }
    turns
}
