//! Lines with their offsets, whether they end in LF, CRLF or CR.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// Without the line end.
    pub text: &'a str,
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines_in(text, 0..text.len())
}

/// The lines of a part of `text`, with offsets into the whole.
pub fn lines_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let rest = text.get(start..range.end).filter(|rest| !rest.is_empty())?;
        let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { usize::from(length < rest.len()) };
        let line = Line { text: &rest[..length], start, next: start + length + ending };
        start = line.next;
        Some(line)
    })
}

/// Where the line that holds `offset` starts. A byte order mark belongs to no line.
pub fn line_start(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    before.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(bom_length(text).min(offset), |end| end + 1)
}

/// Where the line after the one that holds `offset` starts.
pub fn next_line_start(text: &str, offset: usize) -> usize {
    lines_in(text, offset..text.len()).next().map_or(text.len(), |line| line.next)
}

pub(super) fn bom_length(text: &str) -> usize {
    if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
}
