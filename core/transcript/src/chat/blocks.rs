//! The Markdown blocks of a message, which its turn's one line of text no longer shows.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading,
    /// An item of a list, or a row of a table.
    Item,
    Quote,
    Code,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: BlockKind,
    /// In the turn's text, without the block's marker or fences: cite any part of it.
    pub range: Range<usize>,
    /// The same words with their line breaks, as an error or a command needs them.
    pub raw: String,
}

/// A line of a message, cut after its marker.
pub struct Piece<'a> {
    pub marker: &'a str,
    pub content: &'a str,
    /// None for a blank line, a fence or a rule.
    pub kind: Option<BlockKind>,
    /// It belongs to the block of the line before.
    pub continues: bool,
}

/// The character and length of the code fence that `line` starts with.
pub fn fence(line: &str) -> Option<(char, usize)> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let length = line.len() - line.trim_start_matches(mark).len();
    (length >= 3 && !line[length..].contains('`')).then_some((mark, length))
}

/// One piece for each line of `text`.
pub fn blocks(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut open: Option<(char, usize)> = None;
    let mut before = None;
    text.split_terminator('\n').map(move |line| {
        let (kind, start) = match (open, fence(line)) {
            (Some(opener), Some(closer)) if opener.0 == closer.0 && closer.1 >= opener.1 => {
                open = None;
                (None, line.len())
            }
            (Some(_), _) => (Some(BlockKind::Code), 0),
            (None, Some(opener)) => {
                open = Some(opener);
                (None, line.len())
            }
            (None, None) => marked(line),
        };
        let wraps = kind == Some(BlockKind::Paragraph) && before == Some(BlockKind::Item) && line.starts_with(' ');
        let continues = wraps || (kind == before && !matches!(kind, Some(BlockKind::Item | BlockKind::Heading)));
        before = if wraps { before } else { kind };
        Piece { marker: &line[..start], content: &line[start..], kind: before, continues }
    })
}

fn marked(line: &str) -> (Option<BlockKind>, usize) {
    let text = line.trim_start();
    if text.chars().all(|mark| mark.is_whitespace() || "-*_=|:".contains(mark)) {
        return (None, line.len());
    }
    let after = |marks: fn(char) -> bool| Some(text.trim_start_matches(marks)).filter(|rest| rest.len() < text.len());
    let numbered = || after(|digit| digit.is_ascii_digit())?.strip_prefix(['.', ')']);
    let item = text.strip_prefix(['-', '*', '+', '•']).or_else(numbered).and_then(|rest| rest.strip_prefix(' '));
    let (kind, content) = if let Some(title) = after(|mark| mark == '#').and_then(|rest| rest.strip_prefix(' ')) {
        (BlockKind::Heading, title)
    } else if let Some(content) = item.or(text.strip_prefix('|')) {
        (BlockKind::Item, content)
    } else if let Some(content) = text.strip_prefix('>') {
        (BlockKind::Quote, content)
    } else {
        (BlockKind::Paragraph, text)
    };
    (Some(kind), line.len() - content.trim_start().len())
}
