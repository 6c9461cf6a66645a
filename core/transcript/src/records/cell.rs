//! A value as it stands in the source. It is unescaped here, since a parser's own strings lose their place.

use crate::source::colour_code;
use crate::words::Words;

#[derive(Debug, Clone, Copy)]
pub struct Cell<'a> {
    /// A slice of the source, without enclosing quotes.
    pub raw: &'a str,
    pub escaping: Escaping,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Escaping {
    None,
    Json,
    DoubledQuotes,
}

impl Cell<'_> {
    /// `source` is the byte of the source at which the cell starts.
    pub fn push_to(&self, words: &mut Words, source: usize) {
        let mark = if self.escaping == Escaping::Json { "\\" } else { "\"\"" };
        let mut done = 0;
        while let Some(found) = self.raw[done..].find(mark).filter(|_| self.escaping != Escaping::None) {
            let at = done + found;
            let (letter, length) =
                if self.escaping == Escaping::Json { json_escape(&self.raw[at..]) } else { ('"', 2) };
            words.push(&self.raw[done..at], source + done);
            words.push_decoded(letter, source + at);
            done = at + length;
        }
        words.push(&self.raw[done..], source + done);
    }

    pub fn text(&self) -> String {
        let mut words = Words::default();
        self.push_to(&mut words, 0);
        words.text
    }
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn json_escape(text: &str) -> (char, usize) {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    if unit(0) == Some(0x1B) {
        return (' ', 6 + colour_code(&text[6..]));
    }
    if let Some(first) = unit(0) {
        let letter = char::decode_utf16(std::iter::once(first).chain(unit(6))).next().and_then(Result::ok);
        return letter.map_or((char::REPLACEMENT_CHARACTER, 6), |letter| (letter, letter.len_utf16() * 6));
    }
    match text.as_bytes().get(1) {
        Some(&mark @ (b'"' | b'\\' | b'/')) => (char::from(mark), 2),
        Some(b'n' | b'r' | b't' | b'b' | b'f') => (' ', 2),
        _ => ('\\', 1),
    }
}
