//! Where sentences end. Unicode's own rules will not do: they cut after `Dr.`, and inside quotations and code.

use std::ops::Range;

use super::{phrases, words};

/// In bytes. A quotation or bracket that runs on for longer was probably never closed.
const LONGEST_ENCLOSED: usize = 400;
/// In words: a run with no full stop is cut once it is this long, into pieces of the two other lengths.
const LONGEST_RUN: usize = 60;
const PIECE: Range<usize> = 8..40;
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const CLOSING: [char; 8] = ['"', '\'', '”', '’', '»', ')', '*', '_'];
const STOPS: [char; 7] = ['.', '?', '!', '…', '。', '？', '！'];

phrases! {
    ABBREVIATIONS = "mr, mrs, ms, dr, st, mt, lt, sgt, capt, prof, vs, sr, sra, mme, mlle, hr, fr, np, e.g, i.e, \
        cf, approx";
    /// With no punctuation, a new sentence most likely starts at one of these.
    OPENERS = "okay, ok, alright, all right, yeah, oh, wait, anyway, so you, so the, so he, so she, so they, so i, \
        so we, and then, suddenly, what do, what are, is there, can i, ooc, remind me, note to self, you see, i'm, i'll";
}

/// The sentences of a paragraph. One keeps the speech and the code that it quotes; an aside in `[ ]` or `(( ))` stands alone.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut start, mut at, mut in_quote, mut in_code, mut aside_end) = (0, 0, false, false, 0);
    for token in text.split(' ') {
        let end = at + token.len();
        if let Some(length) = aside_at(&text[at..]).filter(|_| aside_end <= at && !in_code) {
            found.push(start..at);
            (start, aside_end) = (at, at + length);
        }
        for mark in token.chars().filter(|mark| !mark.is_ascii_alphanumeric()) {
            in_code ^= mark == '`';
            in_quote ^= !in_code && QUOTES.contains(&mark);
        }
        if end - start >= LONGEST_ENCLOSED {
            (in_quote, in_code) = (false, false);
        }
        let closes_aside = at < aside_end && aside_end <= end;
        if closes_aside || aside_end <= at && !in_quote && !in_code && is_last_word(token, &text[end..]) {
            found.push(start..end);
            start = end;
        }
        at = end + 1;
    }
    found.push(start..text.len());
    found.into_iter().map(|range| trimmed(text, range)).filter(|range| !range.is_empty()).collect()
}

/// A sentence of speech in pieces that can be read, when speech-to-text left out the full stops.
pub fn clauses_of_run(text: &str, run: Range<usize>) -> Vec<Range<usize>> {
    if text[run.clone()].matches(' ').nth(LONGEST_RUN).is_none() {
        return vec![run];
    }
    let words = words(&text[run.clone()]);
    let (mut cuts, mut last) = (vec![run.start], 0);
    for (at, word) in words.iter().enumerate() {
        if at - last >= PIECE.end || at - last >= PIECE.start && OPENERS.starts(&words[at..]).is_some() {
            cuts.push(run.start + word.start);
            last = at;
        }
    }
    cuts.push(run.end);
    cuts.windows(2).map(|pair| trimmed(text, pair[0]..pair[1])).collect()
}

/// Whether this byte of a sentence is inside quotation marks.
pub fn is_quoted(sentence: &str, at: usize) -> bool {
    sentence.get(..at).is_some_and(|before| before.matches(QUOTES).count() % 2 == 1)
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// The length of the aside that `text` opens with. `[inaudible]` and links are part of their sentence.
fn aside_at(text: &str) -> Option<usize> {
    let closing = match text.as_bytes() {
        [b'[', b'[', ..] => return None,
        [b'[', first, ..] if !first.is_ascii_digit() => b"]".as_slice(),
        [b'(', b'(', ..] => b"))",
        [b'(', b'O' | b'o', b'O' | b'o', b'C' | b'c', ..] => b")",
        _ => return None,
    };
    let end = text.as_bytes().windows(closing.len()).take(LONGEST_ENCLOSED).position(|bytes| bytes == closing)?;
    let after = end + closing.len();
    (text[..end].matches(' ').count() >= 2 && !text[after..].starts_with('(')).then_some(after)
}

/// Whether the text stops on a full stop or the like, inside any closing marks.
pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(CLOSING).ends_with(STOPS)
}

fn is_last_word(token: &str, after: &str) -> bool {
    let bare = token.trim_end_matches(|mark| CLOSING.contains(&mark) || QUOTES.contains(&mark));
    let Some(word) = bare.strip_suffix(STOPS) else { return false };
    // `"Who?" she asks`, `well… maybe` and `etc. and` go on.
    let may_go_on = bare.len() < token.len() || bare.ends_with('…') || word.ends_with('.') || word == "etc";
    let short = word.trim_start_matches('(');
    let is_abbreviation = bare.ends_with('.') && short.len() <= 6 && ABBREVIATIONS.contains(&short.to_lowercase());
    let is_initial = bare.ends_with('.') && short != "I" && matches!(short.as_bytes(), [b'A'..=b'Z']);
    !(is_abbreviation || is_initial || may_go_on && after.trim_start().starts_with(char::is_lowercase))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn quotations_stay_whole_and_asides_stand_alone() {
        let parts =
            ["Dr. Vell said, \"Go. Now.\"", "\"Why?\" she asked [inaudible] twice.", "((back in five))", "Fine"];
        let text = parts.join(" ");
        assert_eq!(sentences(&text).into_iter().map(|range| &text[range]).collect::<Vec<_>>(), parts);
    }

    #[test]
    fn code_and_links_stay_whole() {
        let parts =
            ["Run `echo \"a. B` first (e.g. Monday).", "See [the long guide](url) too.", "It gave [1, 2, 3] back."];
        let text = parts.join(" ");
        assert_eq!(sentences(&text).into_iter().map(|range| &text[range]).collect::<Vec<_>>(), parts);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_is_lost_or_repeated(text in "[a é`.…\"“()\\[\\]]{0,400}") {
            let pieces = sentences(&text).into_iter().flat_map(|range| clauses_of_run(&text, range));
            prop_assert_eq!(pieces.map(|range| &text[range]).collect::<String>().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
