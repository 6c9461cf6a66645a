//! How a vault names its files and records what happened, judged from the notes that it has.

use debrief_campaign::{
    Campaign, EntityKind, Folder, NameFrom, Naming, Player, Session, SessionNumber, aliases, chosen_name, date_in,
    is_index, note_name,
};
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::private::is_secrets_title;
use debrief_notes::vault::{Note, Vault, basename, folder_of};
use debrief_text::language::{Phrase, fold};

use super::most_common;

/// How many of the latest sessions, and of each kind's notes, a habit is judged from.
const RECENT_SESSIONS: usize = 6;
const SAMPLE: usize = 300;

/// Headings for what happened in play. A plain `History` is more often a backstory.
const PLAY_WORDS: [&str; 12] = [
    "session",
    "sessions",
    "appearances",
    "encounters",
    "interactions",
    "meetings",
    "visits",
    "log",
    "events",
    "timeline",
    "rencontres",
    "begegnungen",
];

#[derive(Debug, Default)]
pub struct Habits {
    /// None in a vault without entities.
    pub naming: Option<Naming>,
    pub name_from: NameFrom,
    pub session_file: Option<String>,
    pub history_heading: Option<String>,
    pub events_heading: Option<String>,
    pub players: Vec<Player>,
}

impl Habits {
    pub fn of(vault: &Vault, campaign: &Campaign) -> Self {
        let notes = |kinds: &[EntityKind]| -> Vec<&Note> {
            let entities = campaign.entities.iter().filter(|entity| kinds.contains(&entity.kind));
            entities.filter_map(|entity| vault.note(&entity.path)).collect()
        };
        let entities = notes(&EntityKind::ALL);
        let naming = most_common(entities.iter().map(|note| is_natural(note)))
            .map(|natural| if natural { Naming::Natural } else { Naming::Slug });
        let characters = campaign.layout.notes(vault, Folder::Characters);
        let has_players = characters.iter().any(|note| note.property("player").is_some());
        let is_played = |note: &&Note| !has_players || note.property("player").is_some();
        Self {
            name_from: if naming == Some(Naming::Slug) { name_from(&entities) } else { NameFrom::File },
            naming,
            session_file: session_file(&campaign.sessions),
            history_heading: play_heading(&notes(&[EntityKind::Npc]), Phrase::PartyHistory),
            events_heading: play_heading(&notes(&[EntityKind::Location]), Phrase::EventsHere),
            players: characters.into_iter().filter(is_played).map(player).collect(),
        }
    }
}

fn is_natural(note: &Note) -> bool {
    let name = basename(if is_index(&note.path) { folder_of(&note.path) } else { &note.path });
    name.contains(|c: char| c == ' ' || (c.is_alphabetic() && !c.is_ascii_lowercase()))
}

/// Where most notes have a title, and some of those say more than their file names.
fn name_from(notes: &[&Note]) -> NameFrom {
    let unnamed: Vec<_> = notes.iter().filter(|note| note.property("name").is_none()).collect();
    let fits = |source: &NameFrom| {
        let titled: Vec<_> = unnamed.iter().filter_map(|note| Some((note, chosen_name(note, *source)?))).collect();
        titled.len() * 2 > notes.len() && titled.iter().any(|(note, title)| fold(title) != fold(&note_name(note)))
    };
    [NameFrom::Title, NameFrom::Heading].into_iter().find(fits).unwrap_or_default()
}

/// The pattern of the latest sessions' file names, such as `S{NN} {title}`.
fn session_file(sessions: &[Session]) -> Option<String> {
    let shapes: Vec<Shape> = sessions.iter().filter_map(Shape::of).collect();
    let recent = &shapes[shapes.len().saturating_sub(RECENT_SESSIONS)..];
    let start = most_common(recent.iter().map(|shape| shape.start.as_str()))?;
    // `12` does not show whether a smaller number would be padded.
    let digits =
        shapes.iter().filter(|shape| shape.start == start).filter_map(|shape| shape.padding).next_back().unwrap_or(1);
    let ends: Vec<&str> = recent.iter().filter(|shape| shape.start == start).map(|shape| shape.end.as_str()).collect();
    let end = most_common(ends.iter().copied())?;
    let is_label = matches!(fold(end).as_str(), "" | "recap" | "notes" | "summary" | "log" | "date");
    let is_fixed = is_label || ends.iter().filter(|other| **other == end).count() > 1;
    let separator = &end[..end.find(char::is_alphanumeric).unwrap_or(0)];
    let end =
        if is_fixed { end.to_owned() } else { format!("{}{{title}}", separator.trim_end_matches(['(', '[', '"'])) };
    Some(format!("{start}{end}").replace("{N}", &format!("{{{}}}", "N".repeat(digits.min(3)))))
}

/// A session's file name, cut after its number or else its date.
struct Shape {
    start: String,
    padding: Option<usize>,
    end: String,
}

impl Shape {
    /// None for a log of many sessions, and for a number such as `8-9` that says nothing of the next.
    fn of(session: &Session) -> Option<Self> {
        let name = basename(&session.path);
        let name = date_in(name).map_or_else(|| name.to_owned(), |date| name.replacen(date, "{date}", 1));
        if session.number != SessionNumber::whole(session.number.first) {
            return None;
        }
        let runs = name
            .match_indices(|c: char| c.is_ascii_digit())
            .filter(|(at, _)| !name[..*at].ends_with(|c: char| c.is_ascii_digit()));
        let mut numbers =
            runs.filter_map(|(at, _)| Some((at, name[at..].split(|c: char| !c.is_ascii_digit()).next()?)));
        match numbers.find(|(_, digits)| digits.parse() == Ok(session.number.first)) {
            Some((at, digits)) => Some(Self {
                start: format!("{}{{N}}", &name[..at]),
                padding: (digits.starts_with('0') || digits.len() == 1).then_some(digits.len()),
                end: name[at + digits.len()..].to_owned(),
            }),
            None => name.split_once("{date}").map(|(start, end)| Self {
                start: format!("{start}{{date}}"),
                padding: None,
                end: end.to_owned(),
            }),
        }
    }
}

/// The heading under which most of these notes record play, unless that is the built-in one.
fn play_heading(notes: &[&Note], built_in: Phrase) -> Option<String> {
    let of_note = |note: &&Note| {
        let sections = outline::sections(&note.text);
        let candidates = || sections.iter().filter(|section| is_candidate(note, section));
        let says_so = |section: &&Section| fold(&section.title).split(' ').any(|word| PLAY_WORDS.contains(&word));
        let found = candidates().find(|section| built_in.matches(&section.title));
        let found =
            found.or_else(|| candidates().rfind(|section| mentions_a_session(&note.text[section.body.clone()])));
        found.or_else(|| candidates().find(says_so)).map(|section| section.title.clone())
    };
    most_common(notes.iter().take(SAMPLE).filter_map(of_note)).filter(|title| !built_in.matches(title))
}

fn is_candidate(note: &Note, section: &Section) -> bool {
    let is_query = note.text[section.body.clone()].trim_start().starts_with("```");
    let is_note_title = section.level == 1
        && section.body.end == note.text.len()
        && !note.text[..section.heading.start].contains("\n# ");
    !(is_query
        || is_note_title
        || is_secrets_title(&section.title)
        || SessionNumber::of_heading(&section.title).is_some())
}

/// Whether a line starts with a session, as in `### Session 3` or `- [[S03 The Ferry]]: …`.
fn mentions_a_session(body: &str) -> bool {
    let lines = body.lines().map(|line| line.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let mut starts = lines.map(|line| line.chars().take(16).collect::<String>());
    starts.any(|start| {
        start.starts_with(char::is_alphabetic)
            && (SessionNumber::of_heading(&start).is_some()
                || (start.starts_with('S') && SessionNumber::parse(&start[1..]).is_some()))
    })
}

fn player(note: &Note) -> Player {
    let property = |key| note.property(key).map(str::to_owned);
    Player {
        name: property("player").map(|name| name.trim_matches(['[', ']']).to_owned()).unwrap_or_default(),
        character: note_name(note),
        class: property("class"),
        level: property("level"),
        pronouns: property("pronouns"),
        motive: property("motive"),
        aliases: aliases(note),
    }
}
