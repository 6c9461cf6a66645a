//! Collects a workflow's edits into a plan.

use std::cell::OnceCell;

use super::{Action, Change, Plan, Report, ReportLine, ReportSection};
use debrief_notes::markdown::address;
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, Phrase};
use hashbrown::HashSet;

/// The vault as it would be after the edits so far.
pub struct Draft<'a> {
    vault: &'a Vault,
    changes: Vec<Change>,
    /// The vault's paths in lower case, since most disks do not tell cases apart.
    existing: OnceCell<HashSet<String>>,
    reserved: HashSet<String>,
    /// Edits that had to be left out, with the cause.
    pub warnings: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(vault: &'a Vault) -> Self {
        Self { vault, changes: Vec::new(), existing: OnceCell::new(), reserved: HashSet::new(), warnings: Vec::new() }
    }

    /// Of a note, or of the section at an [`address`]. None when there is no such thing.
    pub fn text(&self, path: &str) -> Option<&str> {
        if let (path, Some(heading)) = address::split(path) {
            return self.text(path).and_then(|text| text.get(address::section(text, heading)?.range()));
        }
        match self.changes.iter().find(|change| change.path == path) {
            Some(change) => change.after.as_deref(),
            None => self.vault.note(path).map(|note| note.text.as_str()),
        }
    }

    /// Reserves a path that no file has: `stem.extension`, else with `separator` and a number from 2 after the stem.
    pub fn free_path(&mut self, stem: &str, separator: char, extension: &str) -> String {
        let existing = self.existing.get_or_init(|| self.vault.paths().map(str::to_lowercase).collect());
        let mut path = format!("{stem}.{extension}");
        let mut number = 1;
        while existing.contains(&path.to_lowercase()) || !self.reserved.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{stem}{separator}{number}.{extension}");
        }
        path
    }

    /// Creates or replaces a note, or replaces a section. Nothing is planned when its text stays the same.
    pub fn write(&mut self, path: &str, text: String, summary: &str) {
        if let (path, Some(heading)) = address::split(path) {
            let spliced = self.text(path).and_then(|whole| {
                let range = address::section(whole, heading)?.range();
                Some([whole.get(..range.start)?, &text, whole.get(range.end..)?].concat())
            });
            spliced.into_iter().for_each(|whole| self.write(path, whole, &format!("{heading}: {summary}")));
        } else if self.text(path) != Some(&text) {
            self.change(path, Some(text), summary);
        }
    }

    pub fn trash(&mut self, path: &str, summary: &str) {
        if self.text(path).is_some() {
            self.change(path, None, summary);
        }
    }

    /// Makes the new note at `to` the one at `from`, renamed within its folder.
    pub fn rename(&mut self, from: &str, to: &str) {
        self.trash(from, &format!("now {to}"));
        self.changes.iter_mut().filter(|change| change.path == to).for_each(|change| change.from = Some(from.into()));
    }

    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn change(&mut self, path: &str, after: Option<String>, summary: &str) {
        let note = self.vault.note(path);
        if self.vault.contains(path) && !note.is_some_and(|note| note.is_utf8) {
            return self.warn(format!(
                "{path} is not saved as UTF-8, so it is left as it is. Save it as UTF-8 and try again."
            ));
        }
        let before = note.map(|note| note.text.clone());
        let action = match (&before, &after) {
            (_, None) => Action::Delete,
            (None, _) => Action::Create,
            _ => Action::Update,
        };
        let mut change =
            Change { path: path.to_owned(), action, before, after, summary: summary.to_owned(), from: None };
        match self.changes.iter_mut().find(|earlier| earlier.path == path) {
            Some(earlier) => {
                let summaries = [earlier.summary.as_str(), summary].into_iter().filter(|text| !text.is_empty());
                change.summary = summaries.collect::<Vec<_>>().join("; ");
                *earlier = change;
            }
            None => self.changes.push(change),
        }
    }

    /// The plan, with a report under `title` that lists its files. Take the warnings first.
    pub fn into_plan(mut self, label: String, title: String, language: Language) -> Plan {
        self.changes.retain(|change| change.before != change.after);
        let headings = [
            (Action::Create, Phrase::FilesCreated),
            (Action::Update, Phrase::FilesUpdated),
            (Action::Delete, Phrase::FilesTrashed),
        ];
        let section = |(action, heading)| {
            let changes = self.changes.iter().filter(|change| change.action == action);
            let lines =
                changes.map(|change| ReportLine { path: Some(change.path.clone()), text: change.summary.clone() });
            ReportSection { heading: language.say(heading).to_owned(), lines: lines.collect(), copy: None }
        };
        let sections = headings.into_iter().map(section).filter(|section| !section.lines.is_empty()).collect();
        Plan { label, changes: self.changes, report: Report { title, sections } }
    }
}
