//! The campaign's recaps.

use debrief_notes::markdown::outline;
use debrief_notes::vault::{Note, Vault, basename, folder_of};
use debrief_text::language::fold;

use super::{Folder, Layout, SessionNumber};

#[derive(Debug, Clone)]
pub struct Session {
    pub path: String,
    pub number: SessionNumber,
    pub source_hash: Option<String>,
}

pub(super) fn read(vault: &Vault, layout: &Layout) -> Vec<Session> {
    let mut sessions = Vec::new();
    let mut dated = Vec::new();
    for note in layout.notes(vault, Folder::Sessions).into_iter().filter(|note| is_record_of_play(note)) {
        let source_hash = note.property("source_hash").map(str::to_owned);
        let numbers = number(note).map_or_else(|| logged_sessions(note), |number| vec![number]);
        if numbers.is_empty() {
            dated.extend(date_in(basename(&note.path)).map(|date| (date, &note.path)));
        }
        let session = |number| Session { path: note.path.clone(), number, source_hash: source_hash.clone() };
        sessions.extend(numbers.into_iter().map(session));
    }
    // Where the user numbers nothing, the sessions count in the order of their dates.
    if sessions.iter().all(|session| session.source_hash.is_some()) {
        dated.sort();
        let session = |(number, (_, path)): (u32, (_, &String))| Session {
            path: path.clone(),
            number: SessionNumber::whole(number),
            source_hash: None,
        };
        sessions.extend((1..).zip(dated).map(session));
    }
    sessions.sort_by(|a, b| (&a.number, a.source_hash.is_some()).cmp(&(&b.number, b.source_hash.is_some())));
    sessions
}

/// From its properties, else its file's name, else the name of a folder such as `Session 12`.
fn number(note: &Note) -> Option<SessionNumber> {
    let properties = ["session", "session_number", "sessionnum"].into_iter().filter_map(|key| note.property(key));
    let in_folder = || SessionNumber::of_heading(basename(folder_of(&note.path)));
    properties.chain([basename(&note.path)]).find_map(SessionNumber::labelled).or_else(in_folder)
}

/// Work summaries and handouts share the folder, and sometimes the recaps' file names.
fn is_record_of_play(note: &Note) -> bool {
    const OTHER_TYPES: [&str; 2] = ["session summary", "player recap"];
    let is_plan =
        || fold(basename(&note.path)).rsplit(' ').next().is_some_and(|word| matches!(word, "planning" | "preparation"));
    let is_other = note.property("type").is_some_and(|kind| OTHER_TYPES.contains(&fold(kind).as_str()));
    note.property("source_hash").is_some() || !(is_other || is_plan())
}

/// The first `YYYY-MM-DD` in a file's name.
pub fn date_in(name: &str) -> Option<&str> {
    let mut spans = name.char_indices().filter_map(|(at, _)| name.get(at..at + 10));
    spans.find(|span| span.split('-').map(str::len).eq([4, 2, 2]) && span.parse::<jiff::civil::Date>().is_ok())
}

/// The sessions of a note that keeps them all, a heading each.
fn logged_sessions(note: &Note) -> Vec<SessionNumber> {
    outline::sections(&note.text).iter().filter_map(|section| SessionNumber::of_heading(&section.title)).collect()
}
