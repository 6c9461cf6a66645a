//! What a virtual tabletop's chat sets out unlike its other messages: whispers, emotes and rolls.

use hashbrown::HashMap;

use super::header::Header;
use super::line::Line;
use crate::labels::{self, MAX_LABEL_BYTES};

/// More speakers than a table has, NPCs included. Only so many are looked for at the start of each line.
const MOST_EMOTERS: usize = 300;

pub fn mark<'a>(lines: &mut [Line<'a>], headers: &mut [Option<Header<'a>>]) {
    if headers.iter().all(Option::is_none) {
        return;
    }
    for (line, header) in lines.iter().zip(headers.iter_mut()) {
        *header = header.filter(|header| header.is_whisper).or_else(|| whisper(line)).or(*header);
    }
    mark_emotes(lines, headers);
    mark_rolls(lines, headers);
}

/// A whisper is one however seldom its label comes.
fn whisper<'a>(line: &Line<'a>) -> Option<Header<'a>> {
    // Roll20 gives a roll that only the GM sees no colon.
    let secret_roll = || Some(("(To GM)", line.body.strip_prefix("(To GM)")?));
    let colon = line.body.bytes().take(MAX_LABEL_BYTES).position(|byte| byte == b':');
    let labelled = colon.map(|at| (&line.body[..at], &line.body[at + 1..]));
    let (label, text) =
        labelled.into_iter().chain(secret_roll()).find_map(|(label, text)| Some((labels::whisperer(label)?, text)))?;
    let text = text.strip_prefix("**").filter(|_| line.body.starts_with("**")).unwrap_or(text).trim_start();
    Some(Header { label, stamp: None, text, is_whisper: true })
}

/// `Pell hides the chisel.` is Pell's, and is kept whole. Elsewhere than in such a chat it is more of the turn above.
fn mark_emotes<'a>(lines: &[Line<'a>], headers: &mut [Option<Header<'a>>]) {
    let is_roll20s = |header: &Header| header.is_whisper || header.label.ends_with(" (GM)") || is_roll(header.text);
    let is_roll20 = headers.iter().flatten().any(is_roll20s)
        && !lines.iter().any(|line| line.body.starts_with("**") || line.stamp.is_some_and(|stamp| stamp.end.is_some()))
        && headers.iter().flatten().filter(|header| header.text.is_empty()).count() * 2
            < headers.iter().flatten().count();
    let mut names = HashMap::new();
    for label in headers.iter().flatten().map(|header| header.label).filter(|label| !label.is_empty()) {
        if names.len() < MOST_EMOTERS {
            names.insert(label.strip_suffix(" (GM)").unwrap_or(label), label);
        }
    }

    let mut speaking = None;
    for (line, header) in lines.iter().zip(headers) {
        // IRC, and the chats that follow it, put a star before an emote.
        if header.is_none() && (is_roll20 || (line.text.contains("* ") && line.is_bulleted && line.stamp.is_some())) {
            let spaces = line.body.match_indices(' ').take(5).map(|(at, _)| line.body.split_at(at));
            let acts =
                |(_, rest): &(&str, &str)| rest[1..].starts_with(char::is_lowercase) || rest.starts_with(" (GM) ");
            let owner =
                |name: &str| names.get(name.trim_end_matches("'s").trim_end_matches("’s")).or(names.get(name)).copied();
            let label = spaces.filter(acts).filter_map(|(name, _)| owner(name)).last();
            let emote = |label| Header { label, stamp: None, text: line.body, is_whisper: false };
            *header = label.filter(|&label| speaking != Some((label, false))).map(emote);
        }
        speaking = header.map(|header| (header.label, header.is_whisper)).or(speaking);
    }
}

/// The arithmetic of a roll says nothing of its purpose.
fn mark_rolls(lines: &mut [Line], headers: &[Option<Header>]) {
    for index in 0..lines.len() {
        let text = headers[index].as_ref().map_or(lines[index].body, |header| header.text);
        let within_message = |most| (index + 1..lines.len()).take(most).take_while(|&later| headers[later].is_none());
        let roll_ends = if is_roll(text) {
            // Roll20 gives each die a line, and the total the last.
            within_message(60).find(|&later| lines[later].body.starts_with('='))
        } else if text.parse::<i32>().is_ok() {
            // Foundry gives the total, perhaps a title, and the sum.
            within_message(2).find(|&later| starts_with_dice(lines[later].body) && lines[later].body.contains('='))
        } else {
            None
        };
        if let Some(last) = roll_ends {
            lines[index..=last].iter_mut().for_each(|line| line.is_furniture = true);
        }
    }
}

fn is_roll(text: &str) -> bool {
    text.strip_prefix("rolling ").is_some_and(starts_with_dice)
}

fn starts_with_dice(text: &str) -> bool {
    let sides = text.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|digit: char| digit.is_ascii_digit() || digit == 'F'))
}
