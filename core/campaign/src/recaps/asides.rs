//! The ways in which a game master marks words inside a line as not for the players.

use std::sync::LazyLock;

use debrief_text::is_small;
use debrief_text::language::{Phrase, fold};
use debrief_text::pattern::pattern;
use regex::Regex;

use super::parts::Part;

/// In folded text. These need no punctuation around them to be marks.
static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let gm = "(?:dm|gm)s?";
    let table = "(?:party|players|pcs|group|characters|heroes)";
    let negation = "(?:(?:do|does|did|has|have|is|are)(?:nt| not)|cant|cannot|must not)";
    let know = "(?:know|reali[sz]ed?|suspect|noticed?|learn|learned|learnt|find out|found out|aware|been told)";
    let marks = [
        format!("{gm} (?:only|eyes|notes?|secrets?|info|knowledge|reminder)"),
        format!(
            "(?:notes? (?:to|for) (?:self|myself|me|(?:the )?{gm})|for my eyes|behind the screen|not for (?:the )?{table})"
        ),
        format!(
            "{table} (?:still )?{negation} (?:yet {know}|{know}(?: of)?(?: (?:that|this|it|yet|about|he|she|they)| $))"
        ),
        format!("{table} (?:(?:is|are|remains?) (?:still )?unaware|(?:has|have) no idea|(?:has|have) yet to {know})"),
        format!("(?:{negation}|no one|nobody) {know}s?(?: about| of)? (?:that|this|it) yet|they {negation} {know} yet"),
        format!("(?:dont|do not|never) (?:tell|let|show) (?:the )?{table}|(?:secret|hidden) from (?:the )?{table}"),
        format!("what (?:they|(?:the )?{table}) {negation} (?:yet )?{know}"),
        format!("little (?:do|does|did) (?:the )?[a-z]+ {know}|not yet revealed|not revealed yet"),
    ];
    pattern(&format!(" (?:{})(?: |$)", marks.join("|")))
});

pub fn is_marked(clause: &str) -> bool {
    MARK.is_match(&format!(" {} ", fold(clause)))
}

/// `Unknown to Wren:` in any language.
pub fn is_unknown_to_someone(text: &str) -> bool {
    let folded = format!(" {} ", fold(text));
    let is_there = |words: &str| fold(words).is_empty() || folded.contains(&format!(" {} ", fold(words)));
    let mut forms = Phrase::UnknownTo.translations().into_iter().chain(["unbeknownst to", "unbeknown to"]);
    forms.any(|form| form.split("{}").all(is_there))
}

/// It has a label such as `GM note:` or `Secret -`, has one in brackets or as a tag, or says that the party is not to know.
pub fn has_aside(text: &str, is_cited: bool) -> bool {
    let text = spoken_by_the_gm(text, is_cited).unwrap_or(text);
    let is_aside =
        |label: &str| label.split(' ').count() <= 4 && Part::of_title(label).is_some_and(|part| !part.is_play());
    let mut clauses = text.split(['(', '[', '.', '!', '?', ';']);
    clauses.any(|clause| is_marked(clause) || labelled(clause).is_some_and(|(label, _)| is_aside(label.trim())))
        || text.split(' ').filter_map(|word| word.strip_prefix('#')).any(is_aside)
        || text.split('(').skip(1).any(|aside| fold(aside).starts_with("secretly "))
        || is_unknown_to_someone(text)
        || text.ends_with([':', '-', '–', '—']) && is_aside(text.trim_end_matches([':', '-', '–', '—', ' ']))
}

/// `The party doesn't know that yet.` holds no secret of its own, and marks the line before it.
pub fn points_back(text: &str) -> bool {
    let folded = format!(" {} ", fold(text));
    let is_label = text.ends_with([':', '-', '–', '—']);
    let is_filler = |word: &str| is_small(word) || matches!(word, "yet" | "though");
    !is_label && is_marked(text) && MARK.replace(&folded, " ").split_whitespace().all(is_filler)
}

/// The words before the first colon, dash or closing bracket, and those after it.
pub fn labelled(text: &str) -> Option<(&str, &str)> {
    let splits = [":", ")", "]", "—", "–", " - ", "--"].into_iter().filter_map(|mark| text.split_once(mark));
    splits.min_by_key(|(label, _)| label.len())
}

/// `GM:` alone names the speaker of a quotation, or of a line that cites the transcript.
fn spoken_by_the_gm(text: &str, is_cited: bool) -> Option<&str> {
    let (label, rest) = text.split_once(':')?;
    (Phrase::Gm.matches(label) && (is_cited || rest.trim_start().starts_with(['“', '"']))).then_some(rest)
}
