//! The vault's index: what one note says of itself, whatever campaign it is in.

use debrief_notes::vault::Note;

use super::{aliases, marks, note_name};

/// Each note keeps its own, so a command reads again only the notes that have changed.
#[derive(Debug)]
pub struct Identity {
    pub name: String,
    pub aliases: Vec<String>,
    /// In lower case.
    pub status: Option<String>,
    /// By its own name or properties, whatever its folder.
    pub is_stand_in: bool,
}

impl Identity {
    pub fn of(note: &Note) -> &Self {
        static NOBODY: Identity =
            Identity { name: String::new(), aliases: Vec::new(), status: None, is_stand_in: false };
        note.derived(Self::read).unwrap_or(&NOBODY)
    }

    fn read(note: &Note) -> Self {
        Self {
            name: note_name(note),
            aliases: aliases(note),
            status: note.property("status").map(str::to_lowercase),
            is_stand_in: marks::calls_itself_stand_in(note),
        }
    }
}
