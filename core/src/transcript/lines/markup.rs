//! Tags and escapes inside the speech. They are read as such only in a file that shows it uses them.

use super::line::Line;
use crate::transcript::segment::Segment;
use crate::transcript::words::{Words, entity};

/// Anything else in angle brackets is speech: `<inaudible>`.
const INLINE_TAGS: [&str; 13] = ["v", "c", "i", "b", "u", "a", "em", "strong", "font", "span", "lang", "ruby", "rt"];
const BLOCK_TAGS: [&str; 17] =
    ["p", "br", "hr", "div", "h1", "h2", "h3", "h4", "ul", "ol", "li", "img", "table", "tr", "td", "section", "header"];
const LONGEST_TAG: usize = 300;

#[derive(Clone, Copy)]
pub struct Markup {
    html: bool,
    markdown: bool,
}

impl Markup {
    pub const CAPTIONS: Self = Self { html: true, markdown: false };

    pub fn of(text: &str, lines: &[Line], is_cues: bool) -> Self {
        let markdown = lines.iter().any(|line| line.is_heading || line.body.starts_with("**"));
        Self { html: is_cues || text.contains("</"), markdown }
    }

    /// Adds `text`, which starts at byte `source` of the source, without its markup.
    pub fn push(self, words: &mut Words, text: &str, source: usize) {
        let mut done = 0;
        for (at, byte) in text.bytes().enumerate() {
            if at < done || !matches!(byte, b'<' | b'&' | b'\\' | b'*' | b'{') {
                continue;
            }
            let Some((length, meaning)) = self.construct(&text[at..]) else { continue };
            words.push(&text[done..at], source + done);
            if let Some(letter) = meaning {
                words.push_decoded(letter, source + at);
            }
            done = at + length;
        }
        words.push(&text[done..], source + done);
    }

    pub fn plain(self, text: &str) -> String {
        let mut words = Words::default();
        self.push(&mut words, text, 0);
        words.text
    }

    pub fn label(self, label: &str) -> String {
        if self.markdown { self.plain(&label.replace("**", "")) } else { self.plain(label) }
    }

    /// The length of the markup that `text` starts with, and the character that it stands for.
    fn construct(self, text: &str) -> Option<(usize, Option<char>)> {
        let through = |closer: u8, most: usize| Some(text.bytes().take(most).position(|byte| byte == closer)? + 1);
        match text.as_bytes() {
            [b'<', b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] if self.html => {
                let length = through(b'>', LONGEST_TAG)?;
                let name = text[1..length - 1].trim_matches('/').split([' ', '.']).next()?.to_ascii_lowercase();
                let is_time = name.contains(':') && name.starts_with(|digit: char| digit.is_ascii_digit());
                let is_block = BLOCK_TAGS.contains(&name.as_str());
                (is_time || is_block || INLINE_TAGS.contains(&name.as_str()))
                    .then_some((length, is_block.then_some(' ')))
            }
            [b'&', ..] if self.html => {
                let length = through(b';', 10)?;
                Some((length, Some(entity(&text[1..length - 1])?)))
            }
            // SubRip's positioning, as in `{\an8}`.
            [b'{', b'\\', ..] if self.html => Some((through(b'}', 40)?, None)),
            [b'\\', mark, ..] if self.markdown && mark.is_ascii_punctuation() => Some((2, Some(char::from(*mark)))),
            // TASMAS marks a long pause so.
            [b'*', b'.', b'.', b'.', b' ' | b'"', ..] => Some((4, None)),

            _ => None,
        }
    }
}

/// Takes off the quotation marks that some layouts put around every turn.
pub fn unquote(segments: &mut Vec<Segment>) {
    let inner = |segment: &Segment| {
        let text = segment.text();
        let opened = text.strip_prefix(['"', '“'])?;
        let start = text.len() - opened.len();
        Some(start..start + opened.strip_suffix(['"', '”'])?.len())
    };
    if segments.len() < 3 || segments.iter().filter_map(inner).count() * 10 < segments.len() * 9 {
        return;
    }
    for segment in segments.iter_mut() {
        if let Some(range) = inner(segment) {
            segment.words = segment.words.slice(range);
        }
    }
    segments.retain(|segment| !segment.text().is_empty());
}
