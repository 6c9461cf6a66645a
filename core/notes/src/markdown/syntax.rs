//! A note's body as Obsidian reads it: CommonMark with its extensions, and `%%` comments.

use std::borrow::Cow;
use std::ops::Range;

use debrief_text::Order;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::frontmatter::body_start;

pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_STRIKETHROUGH);

/// The text after the frontmatter. All offsets are into the whole note.
pub struct Body<'a> {
    source: Cow<'a, str>,
    start: usize,
}

/// A block that is inside no other.
pub struct Block<'a> {
    /// The event that opens it.
    pub event: Event<'a>,
    pub range: Range<usize>,
}

impl<'a> Body<'a> {
    pub fn of(text: &'a str) -> Self {
        let start = body_start(text);
        let body = &text[start..];
        // The parser does not take a lone CR for a line end everywhere. The swap keeps every offset.
        let only_cr = !body.contains('\n') && body.contains('\r');
        Self { source: if only_cr { body.replace('\r', "\n").into() } else { body.into() }, start }
    }

    pub fn events(&self) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
        let events = Parser::new_ext(&self.source, OPTIONS).into_offset_iter();
        events.map(|(event, range)| (event, range.start + self.start..range.end + self.start))
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let mut depth = 0_usize;
        self.events().filter_map(move |(event, range)| {
            let outermost = depth == 0;
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
            outermost.then_some(Block { event, range })
        })
    }

    /// The `%%` comments with their marks, in order. One that is never closed runs to the end of the note.
    pub fn comments(&self) -> Vec<Range<usize>> {
        if !self.source.contains("%%") {
            return Vec::new();
        }
        let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
        let code: Vec<_> = self.events().filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
        self.comments_outside(&code)
    }

    /// The same, for a caller that has the ranges of the code already.
    pub fn comments_outside(&self, code: &[Range<usize>]) -> Vec<Range<usize>> {
        // One character is found many times sooner than two.
        if !self.source.contains('%') {
            return Vec::new();
        }
        let mut marks = self.source.match_indices("%%").map(|(at, _)| at);
        let mut comments = Vec::new();
        while let Some(open) = marks.next() {
            if !covers(code, self.start + open) && !is_escaped(&self.source, open) {
                let end = marks.next().map_or(self.source.len(), |close| close + 2);
                comments.push(self.start + open..self.start + end);
            }
        }
        comments
    }
}

/// `ranges` are in order and do not overlap.
pub fn covers(ranges: &[Range<usize>], offset: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).is_some_and(|range| range.start <= offset)
}

pub fn is_escaped(text: &str, offset: usize) -> bool {
    text.as_bytes()[..offset].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// In order, with those that overlap joined.
pub fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.order_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    ranges
}

/// The tag whose `#` is at `hash`, without that mark.
pub fn tag_at(text: &str, hash: usize) -> Option<&str> {
    let is_in_tag = |c: char| {
        c.is_ascii_alphanumeric()
            || "_-/".contains(c)
            || !(c.is_ascii() || c.is_whitespace() || ('\u{2000}'..='\u{206f}').contains(&c))
    };
    let rest = text.get(hash + 1..)?;
    let tag = &rest[..rest.find(|c| !is_in_tag(c)).unwrap_or(rest.len())];
    (!tag.is_empty() && !text[..hash].ends_with(|c: char| c.is_alphanumeric() || c == '\\')).then_some(tag)
}

/// The tags that start within `range`.
pub fn tags_in(text: &str, range: Range<usize>) -> impl Iterator<Item = &str> {
    text[range.clone()].match_indices('#').filter_map(move |(at, _)| tag_at(text, range.start + at))
}
