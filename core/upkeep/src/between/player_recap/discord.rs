//! A note as messages that fit Discord, and that ping no one.

use debrief_notes::markdown::passages::{Shape, passages};
use debrief_notes::markdown::{self, escape};

/// Counted in UTF-16 code units, which are never fewer than the characters that Discord counts.
const MESSAGE_LENGTH: usize = 2000;
/// Headings stay with the line below them, so a line leaves them room.
const PIECE_LENGTH: usize = 1500;

/// Cut between lines, and within a line only when it is very long.
pub fn messages(note: &str) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    let mut headings = String::new();
    for passage in passages(note) {
        let words = inert(&markdown::plain(note.get(passage.range).unwrap_or_default()));
        let line = match passage.shape {
            _ if words.is_empty() => continue,
            Shape::Heading(level) => format!("{} {words}", "#".repeat(level.min(3))),
            Shape::Item if passage.depth > 1 => format!("  - {words}"),
            Shape::Item => format!("- {words}"),
            _ if passage.quote.is_some() => format!("> {words}"),
            _ => words,
        };
        if matches!(passage.shape, Shape::Heading(_))
            && length(&headings) + length(&line) < MESSAGE_LENGTH - PIECE_LENGTH
        {
            headings.extend([&line, "\n"]);
            continue;
        }
        for piece in pieces(&line) {
            let block = std::mem::take(&mut headings) + piece;
            let gap = if block.trim_start().starts_with("- ") { "\n" } else { "\n\n" };
            match messages.last_mut().filter(|last| length(last) + gap.len() + length(&block) <= MESSAGE_LENGTH) {
                Some(last) => last.extend([gap, &block]),
                None => messages.push(block),
            }
        }
    }
    messages
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Cut after a sentence, else after a word, else anywhere.
fn pieces(mut line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    loop {
        let mut units = 0;
        let overflow = line.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > PIECE_LENGTH
        });
        let Some((limit, _)) = overflow else { break };
        let fits = &line[..limit];
        let (piece, rest) = line.split_at(fits.rfind(". ").or_else(|| fits.rfind(' ')).map_or(limit, |at| at + 1));
        pieces.push(piece.trim_end());
        line = rest.trim_start();
    }
    pieces.push(line);
    pieces
}

/// Discord reads mentions before it reads escapes, so the at sign is swapped for one that only looks like it.
fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for (at, c) in escape::one_line(text).char_indices() {
        if "\\*_~|`[]<".contains(c) || (at == 0 && "#>-".contains(c)) {
            inert.push('\\');
        }
        inert.push(if c == '@' { '＠' } else { c });
    }
    inert
}
