//! The ways in which a line can name its speaker.

use super::line::{Line, after_separator, without_count};
use crate::labels::{self, MAX_LABEL_BYTES};
use crate::stamp::Stamp;
use crate::words::is_space;

/// What sets a label off from the speech.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Separator {
    /// WebVTT's `<v Mara>`.
    Voice,
    /// `Mara (12:03): text`, or `Mara  12:03` above the text.
    Time,
    Colon,
    /// The first of these marks.
    Mark(&'static [&'static str]),
    /// `[Mara] text`, `<Mara> text`, `**Mara** text`.
    Enclosure,
    /// The label has the line to itself.
    LineEnd,
    /// `DANA text`, or the first word after a time.
    Space,
}

/// Where two fit a file equally well, the earlier is right.
pub const SEPARATORS: [Separator; 13] = [
    Separator::Voice,
    Separator::Time,
    Separator::Colon,
    Separator::Mark(&["\t"]),
    Separator::Mark(&["|", "│"]),
    Separator::Mark(&[" - ", " -- ", "–", "—", ".- ", " ~ "]),
    Separator::Mark(&["-->", "->", "=>", ">>", ">", "»", "›", "→"]),
    Separator::Mark(&[" = ", ";", " / ", " // ", " · ", " • "]),
    Separator::Enclosure,
    Separator::Mark(&["  "]),
    Separator::LineEnd,
    Separator::Mark(&[","]),
    Separator::Space,
];

#[derive(Debug, Clone, Copy)]
pub struct Header<'a> {
    /// Empty where the line opens a turn but does not say whose.
    pub label: &'a str,
    /// A time after the label.
    pub stamp: Option<Stamp>,
    /// The speech on the same line.
    pub text: &'a str,
    pub is_whisper: bool,
}

impl Separator {
    /// Ordinary sentences have these too, so they count only where nearly every line does.
    pub fn is_weak(self) -> bool {
        matches!(self, Self::Space | Self::Mark([","]))
    }

    pub fn header<'a>(self, line: &Line<'a>) -> Option<Header<'a>> {
        if line.is_furniture || line.body.is_empty() {
            return None;
        }
        let body = without_count(line.body);
        let end = (0..=body.len().min(MAX_LABEL_BYTES + 20)).rfind(|&at| body.is_char_boundary(at))?;
        let (start, mut stamp) = (&body[..end], None);
        let (label, text) = match self {
            Self::Voice => return voice(body),
            Self::Time => {
                let (label, found, text) = time_within(body, start)?;
                stamp = Some(found);
                (label, text)
            }
            Self::Colon => colon(body, start)?,
            Self::Mark(marks) => {
                let found = marks.iter().filter_map(|mark| Some((start.find(mark)?, mark))).min_by_key(|&(at, _)| at);
                // A timed row with no words ends on its mark.
                let closing = || {
                    marks.iter().find_map(|mark| {
                        body.strip_suffix(mark.trim_end())
                            .filter(|_| mark.starts_with(' ') && mark.ends_with(' ') && mark.trim() != "")
                    })
                };
                let split = found.map(|(at, mark)| (&body[..at], &body[at + mark.len()..]));
                split.or_else(|| Some((closing().filter(|_| line.stamp.is_some())?, &body[body.len()..])))?
            }
            Self::Enclosure => enclosed(body, start)?,
            Self::LineEnd => (Some(body).filter(|body| body.len() == end && body.contains(char::is_alphabetic))?, ""),
            Self::Space => leading_words(body, start, line.stamp.is_some())?,
        };
        // The bracket that `[12:03 Mara]` opened went with the time.
        let unopened =
            label.strip_suffix([']', ')']).filter(|label| line.stamp.is_some() && !label.contains(['[', '(']));
        let whisperer = labels::whisperer(label).filter(|sender| !sender.is_empty());
        Some(Header {
            label: whisperer.or_else(|| labels::clean(unopened.unwrap_or(label)))?,
            stamp,
            text: text.trim_start_matches(is_space),
            is_whisper: whisperer.is_some(),
        })
    }
}

fn voice(body: &str) -> Option<Header<'_>> {
    let (tag, text) = body.strip_prefix("<v").filter(|tag| tag.starts_with([' ', '.']))?.split_once('>')?;
    let label = labels::without_role(tag.split_once(' ')?.1.trim());
    (!label.is_empty() && label.len() <= MAX_LABEL_BYTES).then_some(Header {
        label,
        stamp: None,
        text,
        is_whisper: false,
    })
}

fn time_within<'a>(body: &'a str, start: &'a str) -> Option<(&'a str, Stamp, &'a str)> {
    if !start.contains(|digit: char| digit.is_ascii_digit()) {
        return None;
    }
    let may_start = |&(at, letter): &(usize, char)| {
        at > 0 && (start[..at].ends_with([' ', '\t', '|', '@', ',']) || "[(".contains(letter))
    };
    let (at, (stamp, rest)) =
        start.char_indices().filter(may_start).find_map(|(at, _)| Some((at, Stamp::parse(&body[at..])?)))?;
    let label = body[..at].trim_end_matches(|mark: char| is_space(mark) || "-–—|:,@·•*".contains(mark));
    let label = label.strip_suffix(" at").unwrap_or(label);
    // `[Mara 12:03]` and `**Mara (12:03):**` close after the time.
    let opened = label.strip_prefix(['[', '(', '<']).filter(|label| !label.contains([']', ')', '>']));
    let rest = if opened.is_some() { rest.trim_start_matches([']', ')', '>']) } else { rest };
    let rest = rest.strip_prefix(":**").or_else(|| rest.strip_prefix("**")).unwrap_or(rest);
    Some((opened.unwrap_or(label), stamp, after_separator(rest)))
}

fn colon<'a>(body: &'a str, start: &str) -> Option<(&'a str, &'a str)> {
    let (at, mark) = start.match_indices([':', '：']).next()?;
    let (label, text) = (&body[..at], body[at + mark.len()..].trim_start_matches(':'));
    let is_digit = |digit: char| digit.is_ascii_digit();
    if text.starts_with("//")
        || (label.ends_with(is_digit) && text.starts_with(is_digit) && !label.contains(char::is_alphabetic))
    {
        return None;
    }
    // Speechmatics gives `SPEAKER: S1` a line of its own.
    let code = text.trim();
    if label == "SPEAKER" && (code == "UU" || code.ends_with(is_digit) && !code.contains(' ')) {
        return Some((code, &body[body.len()..]));
    }
    // What opens before the label may close on either side of the colon.
    for (open, close) in
        [("**", "**"), ("__", "__"), ("*", "*"), ("_", "_"), ("[", "]"), ("<b>", "</b>"), ("<strong>", "</strong>")]
    {
        let Some(inner) = label.strip_prefix(open) else { continue };
        if let Some(text) = text.strip_prefix(close).filter(|_| !inner.contains(close)) {
            return Some((inner, text));
        }
        if let Some(inner) = inner.strip_suffix(close).filter(|_| open.starts_with('<')) {
            return Some((inner, text));
        }
    }
    Some((label, text.strip_prefix("** ").unwrap_or(text)))
}

fn enclosed<'a>(body: &'a str, start: &str) -> Option<(&'a str, &'a str)> {
    let pairs = [("[", "]"), ("<", ">"), ("(", ")"), ("{", "}"), ("【", "】"), ("**", "**"), ("*", "*"), ("@", " ")];
    let end = match pairs.iter().find(|(open, _)| start.starts_with(open)) {
        Some((open, close)) => open.len() + start[open.len()..].find(close)? + close.len(),
        None => start.find(']').filter(|&at| !start[..at].contains('['))? + 1,
    };
    Some((&body[..end], after_separator(&body[end..])))
}

fn leading_words<'a>(body: &'a str, start: &str, follows_time: bool) -> Option<(&'a str, &'a str)> {
    let is_shouted =
        |word: &&str| word.trim().len() > 1 && !word.contains(|letter: char| letter.is_lowercase() || letter == ',');
    let mut words = start.split_inclusive(' ').filter(|word| word.ends_with(' '));
    let first = words.next().filter(|first| follows_time || is_shouted(first))?;
    let second = words.next().filter(|second| is_shouted(&first) && is_shouted(second) && !first.ends_with(". "));
    let end = first.len() + second.filter(|word| word.starts_with(char::is_alphabetic)).map_or(0, str::len);
    let text = ["- ", "– ", "— "].iter().find_map(|dash| body[end..].strip_prefix(dash)).unwrap_or(&body[end..]);
    Some((body[..end].trim_end_matches([' ', '.']), text))
}
