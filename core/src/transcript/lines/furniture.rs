//! Lines that a program adds around the speech.

use super::header::Header;
use super::line::Line;

const OPENINGS: [&str; 16] = [
    "transcribed by http",
    "transcribed by otter",
    "transcribed with ",
    "transcription ended after",
    "this editable transcript",
    "this transcript was ",
    "this transcript is ",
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
    let text = line.trim_matches(['#', '*', '_', ' ', '[', ']', '(', '-', '=']);
    let starts = |opening: &&str| text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening));
    is_rule(line)
        || line.starts_with("```")
        || (text.len() < 200 && OPENINGS.iter().any(starts))
        || (text.len() < 70 && !text.contains(": ") && ENDINGS.iter().any(|ending| text.ends_with(ending)))
        || is_page_number(text)
}

pub fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|mark| "-=_*~─━ ".contains(mark))
}

fn is_page_number(text: &str) -> bool {
    let numbers = text.strip_prefix("Page ").and_then(|rest| rest.split_once(" of "));
    numbers.is_some_and(|(page, pages)| page.parse::<u32>().is_ok() && pages.parse::<u32>().is_ok())
}

/// Marks a chat message's attachments and reactions, and the arithmetic of a roll, which says nothing of its purpose.
pub fn mark_chat_blocks(lines: &mut [Line], headers: &[Option<Header>]) {
    if headers.iter().all(Option::is_none) {
        return;
    }
    let mut in_attachment = false;
    for index in 0..lines.len() {
        let text = headers[index].as_ref().map_or(lines[index].body, |header| header.text);
        in_attachment = headers[index].is_none() && (in_attachment || DISCORD_BLOCKS.contains(&text));
        let within_message = |most| (index + 1..lines.len()).take(most).take_while(|&later| headers[later].is_none());
        let roll_ends = if text.strip_prefix("rolling ").is_some_and(starts_with_dice) {
            // Roll20 gives each die a line, and the total the last.
            within_message(60).find(|&later| lines[later].body.starts_with('='))
        } else if text.parse::<i32>().is_ok() {
            // Foundry gives the total, perhaps a title, and the sum.
            within_message(2).find(|&later| starts_with_dice(lines[later].body) && lines[later].body.contains('='))
        } else {
            None
        };
        if let Some(last) = roll_ends.or(in_attachment.then_some(index)) {
            lines[index..=last].iter_mut().for_each(|line| line.is_furniture = true);
        }
    }
}

fn starts_with_dice(text: &str) -> bool {
    let sides = text.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|digit: char| digit.is_ascii_digit() || digit == 'F'))
}
