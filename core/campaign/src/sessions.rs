//! The campaign's recaps.

use std::cell::OnceCell;

use debrief_notes::markdown::link::Resolver;
use debrief_notes::markdown::outline;
use debrief_notes::vault::{Note, Vault, basename, folder_of};
use debrief_text::Order;
use debrief_text::language::fold;

use super::record::OWN_RECAP;
use super::{Campaign, Folder, Layout, Record, SessionNumber, marks};

#[derive(Debug, Clone)]
pub struct Session {
    pub path: String,
    pub number: SessionNumber,
    pub source_hash: Option<String>,
    /// Only for a recap that the game master wrote and has filed: the path of its record.
    pub record: Option<String>,
}

impl Campaign {
    /// The numbers of the sessions that a note tells of, wherever it lies.
    pub fn sessions_in(&self, note: &Note) -> Vec<SessionNumber> {
        let known = self.sessions.iter().filter(|session| session.path == note.path).map(|it| it.number.clone());
        let mut numbers: Vec<_> = known.collect();
        numbers.extend(if numbers.len() == 1 && number(note).is_some() { Vec::new() } else { stated(note) });
        numbers.order();
        numbers.dedup();
        numbers
    }

    /// It is no plan, handout or work summary, and not the note of someone or somewhere.
    pub fn tells_of_play(&self, note: &Note) -> bool {
        is_record_of_play(note) && self.layout.rule_for(note).is_none_or(|rule| rule.kind == Folder::Sessions)
    }
}

pub(super) fn read(vault: &Vault, root: &str, layout: &Layout) -> Vec<Session> {
    let mut sessions = Vec::new();
    let mut dated = Vec::new();
    for note in layout.notes(vault, Folder::Sessions).into_iter().filter(|note| is_record_of_play(note)) {
        let source_hash = note.property("source_hash").map(str::to_owned);
        let numbers = stated(note);
        if numbers.is_empty() {
            dated.extend(date_in(basename(&note.path)).map(|date| (date, &note.path)));
        }
        let session =
            |number| Session { path: note.path.clone(), number, source_hash: source_hash.clone(), record: None };
        sessions.extend(numbers.into_iter().map(session));
    }
    // Where the user numbers nothing, the sessions count in the order of their dates.
    if sessions.iter().all(|session| session.source_hash.is_some()) {
        dated.order();
        let session = |(number, (_, path)): (u32, (_, &String))| Session {
            path: path.clone(),
            number: SessionNumber::whole(number),
            source_hash: None,
            record: None,
        };
        sessions.extend((1..).zip(dated).map(session));
    }
    for own in filed(vault, root) {
        let is_log = sessions.iter().filter(|session| session.path == own.path).count() > 1;
        sessions.retain(|it| it.path != own.path || it.record.is_some() || (is_log && it.number != own.number));
        sessions.push(own);
    }
    sessions.order_by(|a, b| (&a.number, a.source_hash.is_some()).cmp(&(&b.number, b.source_hash.is_some())));
    sessions
}

/// The notes that records name as their recaps. Obsidian keeps such a link right when the note moves.
fn filed(vault: &Vault, root: &str) -> Vec<Session> {
    let resolver = OnceCell::new();
    let session = |note: &Note| {
        let link = note.property(OWN_RECAP)?.strip_prefix("[[")?.strip_suffix("]]")?;
        let moved = || {
            let target = link.split('|').next()?;
            resolver.get_or_init(|| Resolver::new(vault.paths())).resolve(target, &note.path).map(str::to_owned)
        };
        let path = Some(format!("{link}.md")).filter(|path| vault.contains(path)).or_else(moved)?;
        let record = Record::read(note).ok()?;
        Some(Session { path, number: record.number()?, source_hash: Some(record.source_hash), record: record.path })
    };
    Record::notes(vault, root).filter_map(session).collect()
}

fn stated(note: &Note) -> Vec<SessionNumber> {
    number(note).map_or_else(|| logged_sessions(note), |number| vec![number])
}

/// From its properties, else its file's name, else the name of a folder such as `Session 12`.
fn number(note: &Note) -> Option<SessionNumber> {
    let properties = ["session", "session_number", "sessionnum"].into_iter().filter_map(|key| note.property(key));
    let in_folder = || SessionNumber::of_heading(basename(folder_of(&note.path)));
    properties.chain([basename(&note.path)]).find_map(SessionNumber::labelled).or_else(in_folder)
}

/// Work summaries, handouts and a solo game's log share the folder, and sometimes the recaps' file names.
fn is_record_of_play(note: &Note) -> bool {
    const OTHER_TYPES: [&str; 2] = ["session summary", "player recap"];
    let name = basename(&note.path).to_lowercase();
    let is_plan =
        || name.contains("(planned)") || matches!(fold(&name).rsplit(' ').next(), Some("planning" | "preparation"));
    let is_other = note.property("type").is_some_and(|kind| OTHER_TYPES.contains(&fold(kind).as_str()));
    note.property("source_hash").is_some() || !(is_other || is_plan() || marks::is_solo_log(note))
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
