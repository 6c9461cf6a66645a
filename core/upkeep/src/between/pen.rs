//! Writes the links, tables and sections of a generated note.

use debrief_campaign::SessionNumber;
use debrief_campaign::plan::blocks;
use debrief_notes::markdown::escape;
use debrief_text::language::Phrase;

use super::wiki::Wiki;
use debrief_campaign::recaps::Recap;

/// Plain text goes in, and inert Markdown comes out, with links if the campaign is in Obsidian mode.
pub struct Pen<'a> {
    wiki: &'a Wiki,
    path: &'a str,
}

impl Wiki {
    /// Writes Markdown for the note at `path`.
    pub fn pen<'a>(&'a self, path: &'a str) -> Pen<'a> {
        Pen { wiki: self, path }
    }
}

impl Pen<'_> {
    pub fn link(&self, to: &str, label: &str) -> String {
        match self.wiki.campaign.context.obsidian {
            true => self.wiki.linker.link_to(to, label, self.path),
            false => escape::inline(label),
        }
    }

    /// For a table cell.
    pub fn cell_link(&self, to: &str, label: &str) -> String {
        match self.wiki.campaign.context.obsidian {
            true => self.wiki.linker.cell_link_to(to, label, self.path),
            false => escape::cell(label),
        }
    }

    /// For a table cell: the session's number, which leads to its recap if it has one.
    pub fn session(&self, number: Option<&SessionNumber>) -> String {
        let Some(number) = number else { return String::new() };
        let recap = self.wiki.recaps.iter().find(|recap| recap.number == *number);
        recap.map_or_else(|| number.to_string(), |recap| self.cell_link(&recap.path, &number.to_string()))
    }

    pub fn prose(&self, text: &str) -> String {
        let text = escape::inline(text);
        if self.wiki.campaign.context.obsidian { self.wiki.linker.link(&text, self.path) } else { text }
    }

    /// A list's item, with the recap that it is from.
    pub fn item(&self, text: &str, recap: Option<&Recap>) -> String {
        format!("- {}{}", self.prose(text), recap.map(|recap| self.source(recap)).unwrap_or_default())
    }

    /// For the end of a line.
    pub fn source(&self, recap: &Recap) -> String {
        format!(" ({})", self.link(&recap.path, &self.wiki.label(&recap.number)))
    }

    /// Empty when there are no rows.
    pub fn table<const N: usize>(&self, titles: [Phrase; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
        blocks::table(titles.map(|title| self.wiki.language.say(title)), rows)
    }

    /// A section, which says so when it is empty.
    pub fn section(&self, title: Phrase, body: &str) -> String {
        let language = self.wiki.language;
        format!("## {}\n\n{}", language.say(title), if body.is_empty() { language.say(Phrase::NoneYet) } else { body })
    }
}
