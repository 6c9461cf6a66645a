//! Tags and escapes inside the speech. They are read as such only in a file that shows it uses them.
//!
//! An HTML parser would take `<inaudible>` for a tag, and would not say where in the file each word stands.

use pulldown_cmark::{Event, Parser};

use super::words::Words;

/// Anything else in angle brackets is speech: `<inaudible>`.
const INLINE_TAGS: &str = "v c i b u s a em strong font span lang ruby rt code del ins sub sup small mark label";
const BLOCK_TAGS: &str = "p br hr div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd img table thead tbody tr th td section header \
    footer blockquote pre button details summary article figure";
const LONGEST_ENTITY: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Markup {
    pub html: bool,
    pub markdown: bool,
    /// SubStation's `{\an8}` and `\N`, which SubRip files inherit.
    pub substation: bool,
    /// In SubStation's own files nothing between braces is shown.
    pub comments: bool,
}

impl Markup {
    pub const CAPTIONS: Self = Self { html: true, markdown: false, substation: true, comments: false };

    pub fn strip(self, words: &mut Words) {
        words.rewrite(&['<', '&', '\\', '*', '{'], |text| self.construct(text));
    }

    pub fn plain(self, text: &str) -> String {
        let mut words = Words::of(text, 0);
        self.strip(&mut words);
        words.text
    }

    pub fn label(self, label: &str) -> String {
        if self.markdown { self.plain(&label.replace("**", "")) } else { self.plain(label) }
    }

    /// The length of the markup that `text` starts with, and the character that it stands for.
    pub fn construct(self, text: &str) -> Option<(usize, Option<char>)> {
        // The search ends at the next opener, so that a run of them is not read over and over.
        let through = |opener: char, closer: char| {
            let at = 1 + text[1..].find([opener, closer])?;
            text[at..].starts_with(closer).then_some(at + 1)
        };
        match text.as_bytes() {
            [b'<', b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] if self.html => {
                let length = through('<', '>')?;
                let name = text[1..length - 1].trim_matches('/').split([' ', '.']).next()?;
                let is_among = |tags: &str| tags.split(' ').any(|tag| tag.eq_ignore_ascii_case(name));
                let is_time = name.contains(':') && name.starts_with(|digit: char| digit.is_ascii_digit());
                let is_block = is_among(BLOCK_TAGS);
                (is_time || is_block || is_among(INLINE_TAGS)).then_some((length, is_block.then_some(' ')))
            }
            [b'&', ..] if self.html => {
                let length = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')? + 1;
                Some((length, Some(entity(&text[..length])?)))
            }
            [b'{', next, ..] if self.comments || self.substation && *next == b'\\' => Some((through('{', '}')?, None)),
            [b'\\', b'N' | b'n' | b'h', ..] if self.substation => Some((2, Some(' '))),
            [b'\\', mark, ..] if self.markdown && mark.is_ascii_punctuation() => Some((2, Some(char::from(*mark)))),
            // TASMAS marks a long pause so.
            [b'*', b'.', b'.', b'.', b' ' | b'"', ..] => Some((4, None)),
            _ => None,
        }
    }
}

/// The character of a reference such as `&amp;`. The Markdown parser has HTML's whole table of them.
pub fn entity(reference: &str) -> Option<char> {
    let mut texts = Parser::new(reference).filter_map(|event| match event {
        Event::Text(text) => Some(text),
        _ => None,
    });
    texts.next()?.parse().ok().filter(|_| texts.next().is_none())
}
