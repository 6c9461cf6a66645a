//! Puts together a reply that a chat cut off and then continued.

use serde::de::IgnoredAny;

/// How far back from the cut a continuation may start, in bytes.
const LONGEST_OVERLAP: usize = 8000;
/// Each try parses the whole text, so there are only so many of each kind.
const MOST_TRIES: usize = 8;
const MOST_BLOCKS: usize = 32;

/// The pieces as one text. A piece may itself hold the reply and its continuation, each in a code block.
pub fn joined(pieces: &[String]) -> String {
    let blocks: Vec<String> = pieces.iter().flat_map(|piece| code_in(piece)).collect();
    if blocks.len() < 2 || blocks.len() > MOST_BLOCKS {
        return pieces.join("\n");
    }
    blocks.into_iter().reduce(|head, tail| join(&head, &tail)).unwrap_or_default()
}

/// What is in the fences, or without any, what follows the chat's own opening words.
fn code_in(piece: &str) -> Vec<String> {
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    let (mut fenced, mut inside) = (false, false);
    for line in piece.lines() {
        let Some(language) = line.trim().strip_prefix("```") else {
            lines.push(line);
            continue;
        };
        let text = std::mem::take(&mut lines).join("\n");
        // A continuation may go on inside the block that the cut left open, and only close it.
        let closes = language.is_empty() && (inside || (!fenced && text.trim_end().ends_with('}')));
        if inside || closes {
            blocks.push(text);
        }
        (fenced, inside) = (true, !closes);
    }
    if inside || !fenced {
        blocks.push(lines.join("\n"));
    }
    blocks.iter().map(|block| without_lead_in(block).to_owned()).filter(|block| !block.trim().is_empty()).collect()
}

fn without_lead_in(mut text: &str) -> &str {
    let is_prose = |words: &str| !words.contains(['"', '“', '”', '{', '}', '[', ']']);
    while let Some((line, rest)) = text.split_once('\n') {
        let line = line.trim();
        // A string holds no line break, so a line without syntax can only be the end of a number or of `true`.
        if !(line.is_empty() || line == "json" || (is_prose(line) && line.contains([' ', ':', '.', '…', ')']))) {
            break;
        }
        text = rest;
    }
    let announced = text.split_once(':').filter(|(words, _)| {
        is_prose(words) && words.len() < 60 && words.trim_start().to_lowercase().starts_with("continu")
    });
    let text = announced.map_or(text, |(_, rest)| rest.strip_prefix(' ').unwrap_or(rest));
    text.strip_prefix("...").or(text.strip_prefix('…')).unwrap_or(text).trim_end_matches('\n')
}

/// A chat goes on at the very letter, repeats its last words, or starts the unfinished entry again in other words.
/// The first way that leaves sound JSON is taken.
fn join(head: &str, tail: &str) -> String {
    let Some(head) = head.find('{').and_then(|start| head.get(start..)) else { return tail.to_owned() };
    if first_value(head).is_ok() {
        return format!("{head}\n{tail}");
    }
    let from = |at: usize| format!("{}{}", head.get(..at).unwrap_or(head), tail.trim_start());
    let (telling, slight): (Vec<usize>, Vec<usize>) = overlaps(head, tail).partition(|&at| is_telling(head, at));
    let mut ways = (telling.into_iter().map(from))
        .chain([format!("{head}{tail}"), format!("{head},{tail}")])
        .chain(slight.into_iter().chain(restarts(head, tail)).map(from))
        .peekable();
    let likeliest = ways.peek().cloned().unwrap_or_default();
    ways.find(|text| first_value(text).map_or_else(|error| error.is_eof(), |()| true)).unwrap_or(likeliest)
}

/// Whatever follows the value is not looked at.
fn first_value(text: &str) -> serde_json::Result<()> {
    serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(text)).map(|IgnoredAny| ())
}

fn unspaced(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

fn opens_with(text: &str, start: &str) -> bool {
    let mut text = unspaced(text);
    unspaced(start).all(|c| text.next() == Some(c))
}

/// Every place in `head` that is not a space, with the text from there on.
fn places(head: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    head.char_indices().filter(|(_, c)| !c.is_whitespace()).filter_map(|(at, _)| Some((at, head.get(at..)?)))
}

/// Where the rest of `head` is the start of `tail`, the longest overlap first.
fn overlaps(head: &str, tail: &str) -> impl Iterator<Item = usize> {
    let near = places(head).filter(|(_, end)| end.len() <= LONGEST_OVERLAP);
    near.filter(|(_, end)| opens_with(tail, end)).map(|(at, _)| at).take(MOST_TRIES)
}

/// Brackets, or a letter or two, can be the same on both sides of a cut by chance.
fn is_telling(head: &str, at: usize) -> bool {
    let (before, overlap) = head.split_at(at);
    let splits_word = before.ends_with(char::is_alphanumeric) && overlap.starts_with(char::is_alphanumeric);
    overlap.chars().filter(|c| c.is_alphanumeric()).count() >= if splits_word { 10 } else { 3 }
}

/// Where `head` has the key that `tail` opens with, the latest first.
fn restarts(head: &str, tail: &str) -> impl Iterator<Item = usize> {
    let key = tail.find(':').and_then(|end| tail.get(..=end)).filter(|key| key.len() < 80);
    let same = places(head).rev().filter(move |(_, rest)| key.is_some_and(|key| opens_with(rest, key)));
    same.map(|(at, _)| at).take(MOST_TRIES)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_panics(pieces in prop::collection::vec("(```|json|continuing:|[\\[\\]{}\"“,:é…a1 \n]){0,40}", 0..4)) {
            joined(&pieces);
        }
    }
}
