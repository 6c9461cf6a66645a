//! The changes that a workflow proposes, each with the text it expects to find.

pub mod blocks;
pub mod citations;
mod draft;
pub mod entries;
pub mod footnotes;
pub mod glossary;
pub mod habit;
pub mod scribe;
pub mod template;

pub use draft::Draft;

use serde::Serialize;
use tsify::Tsify;

use crate::audience::Public;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Plan {
    /// Names the apply in the undo history: `Debrief of session 004`.
    pub label: String,
    /// In the order of writing, one for each path at most. Empty when there is nothing to do.
    pub changes: Vec<Change>,
    /// What to show once the changes are written.
    pub report: Report,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Change {
    pub path: String,
    pub action: Action,
    /// The whole text that the plan was made from; none when the file must not exist.
    pub before: Option<String>,
    /// The whole new text; none when the file goes to the trash.
    pub after: Option<String>,
    /// What changes, in a few words.
    pub summary: String,
    /// For a new file, the one that the plan deletes and that it is the successor of: that file is renamed.
    pub from: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Create,
    Update,
    Delete,
}

/// Plain text throughout.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Report {
    pub title: String,
    pub sections: Vec<ReportSection>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct ReportSection {
    pub heading: String,
    pub lines: Vec<ReportLine>,
    /// Text meant to be pasted elsewhere, shown after the lines with a copy button.
    pub copy: Option<Public<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct ReportLine {
    /// A file to show ahead of the text, which a click opens.
    pub path: Option<String>,
    pub text: String,
}

impl Report {
    /// Adds a section of plain lines, unless there are none.
    pub fn list(&mut self, heading: &str, texts: impl IntoIterator<Item = String>) {
        let lines: Vec<_> = texts.into_iter().map(|text| ReportLine { path: None, text }).collect();
        if !lines.is_empty() {
            self.sections.push(ReportSection { heading: heading.to_owned(), lines, copy: None });
        }
    }
}
