//! Lines that a program adds around the speech.

use super::header::Header;
use super::line::Line;
use crate::labels::is_name_like;

const OPENINGS: [&str; 13] = [
    "transcribed by http",
    "transcribed by otter",
    "transcription ended after",
    "this editable transcript",
    "this file is longer than",
    "meeting ended after",
    "end of transcript",
    // The console output of whisper.cpp.
    "whisper_",
    "ggml_",
    "system_info:",
    "main: processing",
    "output_txt:",
    "detected language:",
];
/// A person may start a sentence so too, but would not go on with one of `MAKERS`.
const CLAIMS: [&str; 3] = ["transcribed with ", "this transcript was ", "this transcript is "];
const MAKERS: [&str; 12] =
    ["generat", "automat", "creat", "produc", "machine", "computer", "error", " AI", ".ai", ".com", "http", "hisper"];
const ENDINGS: [&str; 7] = [
    " started transcription",
    " stopped transcription",
    " joined the meeting",
    " left the meeting",
    " joined the conversation",
    " left the conversation",
    " message(s)",
];
const DISCORD_BLOCKS: [&str; 4] = ["{Attachments}", "{Embed}", "{Reactions}", "{Stickers}"];

pub fn is_furniture(line: &str) -> bool {
    is_rule(line) || line.starts_with("```") || is_footer(line)
}

fn is_footer(line: &str) -> bool {
    let text = line.trim_matches(['#', '*', '_', ' ', '[', ']', '(', '-', '=']);
    let starts = |opening: &&str| text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening));
    let is_notice = |ending: &&str| {
        text.strip_suffix(ending).is_some_and(|who| !who.contains(": ") && (is_name_like(who) || !who.contains(' ')))
    };
    let is_claim = || {
        CLAIMS.iter().any(starts) && (MAKERS.iter().any(|maker| text.contains(maker)) || text.split(' ').count() <= 4)
    };
    (text.len() < 200 && (OPENINGS.iter().any(starts) || is_claim()))
        || (text.len() < 70 && ENDINGS.iter().any(is_notice))
        || is_page_number(text)
}

pub fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|mark| "-=_*~─━ ".contains(mark))
}

fn is_page_number(text: &str) -> bool {
    let numbers = text.strip_prefix("Page ").and_then(|rest| rest.split_once(" of "));
    numbers.is_some_and(|(page, pages)| page.parse::<u32>().is_ok() && pages.parse::<u32>().is_ok())
}

/// Marks the attachments and reactions of an exported Discord message.
pub fn mark_chat_blocks(lines: &mut [Line], headers: &[Option<Header>]) {
    let mut in_attachment = false;
    for (line, header) in lines.iter_mut().zip(headers) {
        in_attachment = header.is_none() && (in_attachment || DISCORD_BLOCKS.contains(&line.body));
        line.is_furniture |= in_attachment;
    }
}
