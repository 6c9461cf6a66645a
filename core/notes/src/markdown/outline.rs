//! A note's sections.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::lines::{line_start, next_line_start};
use super::plain;
use super::syntax::{Body, covers};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Section {
    /// From 1 to 6.
    pub level: usize,
    /// As plain text.
    pub title: String,
    /// The heading's whole line, with its line end.
    pub heading: Range<usize>,
    /// Up to the next heading of the same or a higher level, so it holds the subsections.
    pub body: Range<usize>,
}

impl Section {
    pub fn range(&self) -> Range<usize> {
        self.heading.start..self.body.end
    }

    /// Whatever the case, accents, emoji and punctuation.
    pub fn is_titled(&self, title: &str) -> bool {
        title_key(&self.title) == title_key(title)
    }
}

/// Every section, in order. What looks like a heading in code, a comment, a quote or a list is not one.
pub fn sections(text: &str) -> Vec<Section> {
    let body = Body::of(text);
    let comments = body.comments();
    let headings = body.blocks().filter_map(|block| match block.event {
        Event::Start(Tag::Heading { level, .. }) => Some((level as usize, block.range)),
        _ => None,
    });
    sections_at(text, headings.filter(|(_, range)| !covers(&comments, range.start)))
}

/// The sections that the given headings open, each given by its level and its range.
pub(super) fn sections_at(text: &str, headings: impl Iterator<Item = (usize, Range<usize>)>) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for (level, range) in headings {
        let source = text[range.clone()].trim_end();
        let heading = line_start(text, range.start)..next_line_start(text, range.start + source.len());
        while let Some(ended) = open.pop_if(|index| sections[*index].level >= level) {
            sections[ended].body.end = heading.start;
        }
        open.push(sections.len());
        sections.push(Section { level, title: title_of(source), body: heading.end..text.len(), heading });
    }
    sections
}

fn title_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#');
    // Most headings hold no syntax, and a vault has thousands of them.
    if words.starts_with(' ') && words.chars().all(|c| c.is_alphanumeric() || " :,.'-".contains(c)) {
        return words.trim().into();
    }
    plain(heading).replace('\n', " ")
}

/// What two spellings of one heading have in common: `📜 DM's Secrets:` gives `dms secrets`.
pub fn title_key(title: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::is_combining_mark;

    let letters = title.nfd().filter(|&c| !is_combining_mark(c) && !matches!(c, '\'' | '’'));
    let lower: String = letters.flat_map(char::to_lowercase).collect();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
