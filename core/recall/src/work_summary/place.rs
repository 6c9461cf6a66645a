//! Where a summary goes, and whether it has a note already.

use debrief_notes::markdown::file_name;
use debrief_notes::vault::{Note, Vault, basename, join};

pub const NOTE_TYPE: &str = "session-summary";
const SLUG_CHARS: usize = 50;

pub struct Work {
    pub project: String,
    pub ticket: Option<String>,
    pub date: String,
    pub title: String,
}

impl Work {
    pub fn project_fault(&self) -> Option<String> {
        (!self.project.contains(char::is_alphanumeric))
            .then(|| "Name the project, with at least one letter or digit.".to_owned())
    }

    /// The project's notes, by name.
    pub fn notes<'a>(&self, vault: &'a Vault) -> impl Iterator<Item = &'a Note> + use<'a> {
        vault.notes_under(&self.folder(vault))
    }

    pub fn existing_note<'a>(&self, vault: &'a Vault) -> Option<&'a Note> {
        let is_named = |note: &Note| basename(&note.path).to_lowercase().starts_with(&self.prefix().to_lowercase());
        let is_dated = |note: &Note| note.property("date").is_some_and(|date| date.starts_with(&self.date));
        self.notes(vault).find(|note| match (&self.ticket, note.property("type")) {
            (Some(ticket), None | Some(NOTE_TYPE)) => note
                .property("ticket")
                .map_or(is_named(note), |own| own.eq_ignore_ascii_case(ticket) && (is_dated(note) || is_named(note))),
            (None, Some(NOTE_TYPE)) => note.property("ticket").is_none() && (is_dated(note) || is_named(note)),
            _ => false,
        })
    }

    /// The path for a new note, without its extension.
    pub fn stem(&self, vault: &Vault) -> String {
        let title: String = file_name::slug(&self.title).chars().take(SLUG_CHARS).collect();
        join(&self.folder(vault), &format!("{}{}", self.prefix(), title.trim_end_matches('-')))
    }

    /// A tag cannot be all digits.
    pub fn tags(&self) -> Vec<String> {
        let tag =
            |name: String, kind: &str| if name.contains(char::is_alphabetic) { name } else { format!("{kind}-{name}") };
        let ticket = self.ticket_in_names().map(|ticket| tag(ticket, "ticket"));
        ["session".to_owned(), tag(file_name::slug(&self.project), "project")].into_iter().chain(ticket).collect()
    }

    fn folder(&self, vault: &Vault) -> String {
        vault.spelled(&join("sessions", &file_name::slug(&self.project)))
    }

    fn prefix(&self) -> String {
        let date = file_name::slug(&self.date);
        self.ticket_in_names().map_or_else(|| format!("{date}_"), |ticket| format!("{ticket}_{date}_"))
    }

    /// It keeps its capitals, as people search for it so.
    fn ticket_in_names(&self) -> Option<String> {
        let ticket = self.ticket.as_deref()?;
        let slug = file_name::slug(ticket);
        Some(if ticket.contains(char::is_lowercase) { slug } else { slug.to_uppercase() })
    }
}
