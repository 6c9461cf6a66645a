//! The titles, labels and properties that are private whatever the settings.

use std::ops::Range;

use debrief_text::language::{Phrase, fold};

use crate::markdown::frontmatter;
use crate::markdown::lines::{Line, lines_in};

/// In bytes.
const LONGEST_LABEL: usize = 40;

/// DM Secrets in any language, also as `GM's secret` or `Secrets (DM only)`, or with more words after it.
pub fn is_secrets_title(title: &str) -> bool {
    let title = fold(title);
    if !title.as_bytes().windows(5).any(|it| matches!(it, b"secre" | b"segre" | b"sekre" | b"gehei" | b" only")) {
        return false;
    }
    let words: Vec<_> = title.split(' ').skip_while(|word| word.bytes().all(|byte| byte.is_ascii_digit())).collect();
    let is_variant = matches!(
        words[..],
        ["dm" | "dms" | "gm" | "gms", "secret" | "secrets", ..]
            | ["secret" | "secrets", "dm" | "gm", ..]
            | ["dm" | "gm", "only", "notes" | "secrets" | "info"]
            | [.., "dm" | "gm", "only"]
            | [.., "dm" | "dms" | "gm" | "gms", "eyes", "only"]
    );
    is_variant || Phrase::DmSecrets.translations().iter().any(|phrase| starts_with_words(&title, &fold(phrase)))
}

/// What follows such a title at the start of a line, with no markup to set it off: `DM Secrets: …`.
pub(super) fn after_secrets_label(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once(':').unwrap_or((line, ""));
    let bare = label.trim_start_matches(|mark: char| mark.is_ascii_digit() || "-*+.) []".contains(mark));
    let bare = bare.trim_end_matches(['!', ' ']);
    if bare.len() > LONGEST_LABEL || bare.contains([',', '.', '?', '!']) || bare.contains('(') != bare.contains(')') {
        return None;
    }
    if !is_secrets_title(label) {
        return None;
    }
    let title = fold(bare.split(" (").next().unwrap_or(bare));
    let title = title.trim_start_matches("for the ");
    // At the table, "that's DM only" is speech.
    let is_label = title.split(' ').count() <= 3 && (label != line || !title.ends_with("only") || has_gm_first(title));
    is_label.then_some(rest)
}

/// What such a label starts inside a line: the rest of its brackets, or else of the line.
pub(super) fn secret_asides(text: &str) -> Vec<Range<usize>> {
    let mut asides: Vec<Range<usize>> = Vec::new();
    let mut line_end = 0;
    for (colon, _) in text.match_indices(':') {
        let mut near =
            text[..colon].char_indices().rev().take(LONGEST_LABEL).take_while(|(_, c)| !"\r\n:".contains(*c));
        let Some((at, opener)) = near.find(|(_, mark)| "()[].!?;,-–—|".contains(*mark)) else { continue };
        let start = at + opener.len_utf8();
        let is_label = || after_secrets_label(&text[start..=colon]).is_some();
        if asides.last().is_some_and(|last| last.end > at) || !is_label() {
            continue;
        }
        if line_end <= colon {
            line_end = text[colon..].find(['\r', '\n']).map_or(text.len(), |length| colon + length);
        }
        let mut depth = 1;
        let closed = text[colon..line_end].find(|mark| {
            depth += i32::from("([".contains(mark)) - i32::from(")]".contains(mark));
            depth == 0
        });
        asides.push(match closed {
            _ if !"([".contains(opener) => start..line_end,
            Some(length) => at..colon + length + 1,
            // It is wrapped, or never closed.
            None => {
                at..lines_in(text, line_end..text.len()).skip(1).find(Line::is_blank).map_or(text.len(), |it| it.start)
            }
        });
    }
    asides
}

fn has_gm_first(title: &str) -> bool {
    matches!(title.split(' ').next(), Some("dm" | "dms" | "gm" | "gms"))
}

/// A property such as `dm_secrets`, with its lines below.
pub(super) fn secret_properties(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for line in lines_in(text, 0..frontmatter::body_start(text)) {
        let goes_on = line.is_blank() || line.text.starts_with([' ', '\t']) || line.text.starts_with("- ");
        match ranges.last_mut() {
            Some(last) if goes_on && last.end == line.start => last.end = line.next,
            _ if !goes_on && after_secrets_label(&line.text.replace('_', " ")).is_some() => {
                ranges.push(line.start..line.next)
            }
            _ => {}
        }
    }
    ranges
}

pub(super) fn starts_with_words(text: &str, words: &str) -> bool {
    !words.is_empty() && text.strip_prefix(words).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}
