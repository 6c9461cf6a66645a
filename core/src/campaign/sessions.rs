//! The campaign's recaps.

use super::{Folder, Layout, SessionNumber};
use crate::language::fold;
use crate::markdown::outline;
use crate::vault::{Note, Vault, basename};

#[derive(Debug, Clone)]
pub struct Session {
    pub path: String,
    pub number: SessionNumber,
    pub source_hash: Option<String>,
}

pub(super) fn read(vault: &Vault, layout: &Layout) -> Vec<Session> {
    let mut sessions = Vec::new();
    for note in layout.notes(vault, Folder::Sessions).into_iter().filter(|note| is_record_of_play(note)) {
        let number = note.property("session").and_then(SessionNumber::labelled);
        let number = number.or_else(|| SessionNumber::labelled(basename(&note.path)));
        let source_hash = note.property("source_hash").map(str::to_owned);
        let numbers = number.map_or_else(|| logged_sessions(note), |number| vec![number]);
        let session = |number| Session { path: note.path.clone(), number, source_hash: source_hash.clone() };
        sessions.extend(numbers.into_iter().map(session));
    }
    sessions.sort_by(|a, b| (&a.number, a.source_hash.is_some()).cmp(&(&b.number, b.source_hash.is_some())));
    sessions
}

/// Work summaries, prep notes and handouts share the folder, and sometimes the recaps' file names.
fn is_record_of_play(note: &Note) -> bool {
    const OTHER_TYPES: [&str; 4] = ["session summary", "prep", "session prep", "player recap"];
    let is_prep = || fold(&note.path).split(' ').any(|word| matches!(word, "prep" | "preparation" | "planning"));
    note.property("source_hash").is_some()
        || !(is_prep() || note.property("type").is_some_and(|kind| OTHER_TYPES.contains(&fold(kind).as_str())))
}

/// The sessions of a note that keeps them all, a heading each.
fn logged_sessions(note: &Note) -> Vec<SessionNumber> {
    outline::sections(&note.text).iter().filter_map(|section| SessionNumber::of_heading(&section.title)).collect()
}
