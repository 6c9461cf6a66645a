//! Puts new text where it belongs in a note: under its heading, and in the order of the sessions.

use std::ops::Range;

use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::{self, escape, frontmatter, splice};
use debrief_text::language::{Language, Phrase};

use super::footnotes;
use crate::SessionNumber;

/// A section that is recognised in any language, or by the user's own title for it.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub phrase: Phrase,
    pub custom: Option<&'a str>,
    /// What it is written in when the note lacks it.
    pub language: Language,
}

impl Heading<'_> {
    pub fn new(phrase: Phrase, language: Language) -> Self {
        Self { phrase, custom: None, language }
    }

    pub fn find(&self, text: &str) -> Option<Section> {
        let sections = outline::sections(text);
        let secrets = sections.iter().filter(|section| Phrase::DmSecrets.matches(&section.title));
        let hidden: Vec<_> = secrets.map(|section| section.body.clone()).collect();
        let visible =
            || sections.iter().filter(|section| !hidden.iter().any(|body| body.contains(&section.heading.start)));
        let custom = self.custom.and_then(|title| visible().find(|section| section.is_titled(title)));
        custom.or_else(|| visible().find(|section| self.phrase.matches(&section.title))).cloned()
    }

    /// The note with this section, added ahead of DM Secrets and of trailing statblocks if it was missing.
    pub fn ensure(&self, text: &str) -> (String, Range<usize>, usize) {
        if let Some(section) = self.find(text) {
            return (text.to_owned(), section.body, section.level);
        }
        let secrets = outline::sections(text)
            .into_iter()
            .find(|section| section.level <= 2 && Phrase::DmSecrets.matches(&section.title));
        let at = secrets.map_or_else(|| splice::prose_end(text, body(text)), |section| section.heading.start);
        let title = self.custom.map_or_else(|| self.language.say(self.phrase).to_owned(), escape::heading);
        let text = splice::insert_block(text, at, &format!("## {title}"));
        let body = self.find(&text).map_or(text.len()..text.len(), |section| section.body);
        (text, body, 2)
    }

    /// The note with `block` at the end of this section. An empty block adds no section.
    pub fn append(&self, text: &str, block: &str) -> String {
        if block.is_empty() {
            return text.to_owned();
        }
        let (text, body, _) = self.ensure(text);
        splice::insert_block(&text, splice::prose_end(&text, body), block)
    }
}

/// Everything after the frontmatter.
pub fn body(text: &str) -> Range<usize> {
    frontmatter::body_start(text)..text.len()
}

/// The blocks headed `Session NNN` that start in `region`.
pub fn session_blocks(text: &str, region: &Range<usize>) -> Vec<(SessionNumber, Section)> {
    let inside = outline::sections(text).into_iter().filter(|section| region.contains(&section.heading.start));
    inside.filter_map(|section| Some((SessionNumber::of_heading(&section.title)?, section))).collect()
}

/// One session's part of a note, in Markdown.
pub struct SessionBlock<'a> {
    pub number: &'a SessionNumber,
    pub title: String,
    /// A paragraph between the heading and the items.
    pub lead: Option<String>,
    pub items: Vec<String>,
    pub footnotes: Vec<String>,
}

impl SessionBlock<'_> {
    /// What follows the heading's line.
    pub fn body(&self) -> String {
        let parts = [self.lead.clone().unwrap_or_default(), self.items.join("\n"), self.footnotes.join("\n")];
        format!("\n{}\n", paragraphs(parts))
    }

    pub fn place_under(&self, text: &str, heading: Heading) -> String {
        let (text, body, level) = heading.ensure(text);
        self.place(&text, body, (level + 1).min(6))
    }

    /// Puts the block among the others in `region` by its number. If it is there already, only adds the items it lacks.
    pub fn place(&self, text: &str, region: Range<usize>, level: usize) -> String {
        let blocks = session_blocks(text, &region);
        if let Some((_, existing)) = blocks.iter().find(|(number, _)| number == self.number) {
            return self.extend(text, existing);
        }
        let newest_first = blocks.len() > 1 && blocks.is_sorted_by(|(a, _), (b, _)| a > b);
        let following = blocks.iter().find(|(number, _)| (number > self.number) != newest_first);
        let at = match (following, blocks.last()) {
            (Some((_, next)), _) => next.heading.start,
            (None, Some((_, last))) => splice::prose_end(text, last.body.clone()),
            (None, None) => splice::prose_end(text, region),
        };
        let level = following.or(blocks.last()).map_or(level, |(_, neighbour)| neighbour.level);
        let heading = format!("{} {}", "#".repeat(level), self.title);
        splice::insert_block(text, at, &format!("{heading}\n{}", self.body()))
    }

    /// Adds the items that the block in `existing` lacks.
    pub fn extend(&self, text: &str, existing: &Section) -> String {
        let lines: Vec<_> = lines_in(text, existing.body.clone()).collect();
        let present: Vec<_> = lines.iter().map(|line| wording(line.text)).collect();
        let missing: Vec<_> = self.items.iter().filter(|item| !present.contains(&wording(item))).cloned().collect();
        let is_used = |definition: &&String| {
            let label = footnotes::definition(definition).map(|(label, _)| label);
            missing.iter().flat_map(|item| footnotes::references(item)).any(|(used, _)| Some(used) == label)
        };
        let definitions: Vec<_> = self.footnotes.iter().filter(is_used).cloned().collect();

        let end = splice::prose_end(text, existing.body.clone());
        let first_footnote = lines.iter().find(|line| footnotes::definition(line.text).is_some());
        let items_end = first_footnote.map_or(end, |line| splice::prose_end(text, existing.body.start..line.start));
        let text = splice::insert_block(text, end, &definitions.join("\n"));
        splice::insert_block(&text, items_end, &missing.join("\n"))
    }
}

/// The parts that are not empty, a blank line apart.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Empty when there are no rows.
pub fn table<const COLUMNS: usize>(
    titles: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    let rows: String = rows.into_iter().map(|cells| format!("\n| {} |", cells.join(" | "))).collect();
    if rows.is_empty() { rows } else { format!("| {} |\n|{}{rows}", titles.join(" | "), " --- |".repeat(COLUMNS)) }
}

/// A line's words, without its links, emphasis and footnote marks.
pub fn wording(line: &str) -> String {
    let unmarked = splice::replace_all(line, footnotes::references(line).map(|(_, range)| (range, "")));
    markdown::plain(unmarked.trim())
}
