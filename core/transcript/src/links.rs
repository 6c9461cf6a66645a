//! A source as it reads once its links show only their words, so that linking a name changes no reading.

use std::sync::LazyLock;

use debrief_text::pattern::pattern;
use regex::{Captures, Match, Regex};

/// No link spans a line or a quotation mark, and so none spans two fields of a table or two strings of JSON.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"!?\[\[(?<target>[^\[\]|"\n]+)(?:\|(?<alias>[^\[\]"\n]*))?\]\]|"#,
        r#"@[A-Za-z]+\[[^\[\]"\n]+\]\{(?<foundrys>[^{}"\n]+)\}|"#,
        r#"!?\[(?<words>[^\[\]"\n]*)\]\((?<address><[^<>"\n]+>|(?:[^()" \n]|\([^()" \n]*\))+)(?: "[^"\n]*")?\)"#,
    ))
});

/// Where link syntax was taken out: a byte of the shorter text, and how many bytes are missing before it.
#[derive(Debug, Clone, Default)]
pub struct Cuts(Vec<(usize, usize)>);

impl Cuts {
    /// The byte of the source that stands at `at` in the shorter text.
    pub fn restore(&self, at: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|&(cut, _)| cut <= at)];
        at + before.last().map_or(0, |&(_, missing)| missing)
    }
}

/// None when the text has no link. Every line keeps its number.
pub fn remove(text: &str, is_json: bool) -> Option<(String, Cuts)> {
    if !["[[", "](", "]{"].iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let (mut shown, mut cuts, mut done) = (String::with_capacity(text.len()), Vec::new(), 0);
    for link in LINK.captures_iter(text) {
        let (Some(whole), Some(words)) = (link.get(0), shown_words(&link, is_json)) else { continue };
        if text[..whole.start()].ends_with('\\') {
            continue;
        }
        // An embed shows a picture or another note, which no one said. After a word, the mark ends a sentence.
        let has_mark = whole.as_str().starts_with('!');
        let is_embed = has_mark && !text[..whole.start()].ends_with(char::is_alphanumeric);
        shown.push_str(&text[done..whole.start() + usize::from(has_mark && !is_embed)]);
        if !is_embed {
            cuts.push((shown.len(), words.as_ptr().addr() - text.as_ptr().addr() - shown.len()));
            shown.push_str(words);
        }
        done = whole.end();
        cuts.push((shown.len(), done - shown.len()));
    }
    shown.push_str(&text[done..]);
    (done > 0).then_some((shown, Cuts(cuts)))
}

/// None for what only looks like a link: `[Mara](laughing)`, or a list of lists in JSON.
fn shown_words<'a>(link: &Captures<'a>, is_json: bool) -> Option<&'a str> {
    let part = |name| link.name(name).as_ref().map(Match::as_str);
    if let Some(words) = part("foundrys") {
        return Some(words);
    }
    let Some(target) = part("target") else {
        let (words, address) = (part("words")?, part("address")?);
        let is_address = address.contains(['/', '.', '#', '%', '<']) && address.contains(char::is_alphabetic);
        return (is_address || address.eq_ignore_ascii_case(words)).then_some(words);
    };
    if is_json && target.split(',').all(is_json_value) {
        return None;
    }
    let note = || target.split('#').find(|part| !part.is_empty()).map(debrief_notes::vault::basename);
    part("alias").filter(|alias| !alias.is_empty()).or_else(note)
}

fn is_json_value(text: &str) -> bool {
    matches!(text.trim(), "true" | "false" | "null") || text.contains(['{', '}']) || text.trim().parse::<f64>().is_ok()
}
