//! How a vault names its files and records what happened, judged from the notes that it has.

use debrief_campaign::plan::blocks::Heading;
use debrief_campaign::plan::habit::play_section;
use debrief_campaign::{
    Campaign, EntityKind, Folder, NameFrom, Naming, Player, Session, SessionNumber, aliases, chosen_name, date_in,
    is_index, note_name,
};
use debrief_notes::vault::{Note, Vault, basename, folder_of};
use debrief_text::language::{Language, Phrase, fold};

use super::most_common;

/// How many of the latest sessions, and of each kind's notes, a habit is judged from.
const RECENT_SESSIONS: usize = 6;
const SAMPLE: usize = 300;
const FEW: usize = 5;
const TOP_LINES: usize = 30;

#[derive(Debug)]
pub struct Inferred {
    pub value: String,
    /// The name of a note that does so.
    pub example: String,
}

#[derive(Debug, Default)]
pub struct Habits {
    /// None in a vault without entities.
    pub naming: Option<Naming>,
    pub name_from: NameFrom,
    pub session_file: Option<Inferred>,
    pub history_heading: Option<Inferred>,
    pub events_heading: Option<Inferred>,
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
fn session_file(sessions: &[Session]) -> Option<Inferred> {
    let shapes: Vec<Shape> = sessions.iter().filter_map(Shape::of).collect();
    let recent = &shapes[shapes.len().saturating_sub(RECENT_SESSIONS)..];
    let start = most_common(recent.iter().map(|shape| shape.start.as_str()))?;
    // `12` does not show whether a smaller number would be padded.
    let digits =
        shapes.iter().filter(|shape| shape.start == start).filter_map(|shape| shape.padding).next_back().unwrap_or(1);
    let ends: Vec<&str> = recent.iter().filter(|shape| shape.start == start).map(|shape| shape.end.as_str()).collect();
    let end = most_common(ends.iter().copied())?;
    let is_label = matches!(fold(end).as_str(), "" | "recap" | "notes" | "summary" | "log" | "date");
    let is_fixed =
        is_label || ends.len() > 1 && ends.iter().filter(|other| **other == end).count() * 4 >= ends.len() * 3;
    let separator = &end[..end.find(char::is_alphanumeric).unwrap_or(0)];
    let end =
        if is_fixed { end.to_owned() } else { format!("{}{{title}}", separator.trim_end_matches(['(', '[', '"'])) };
    let value = format!("{start}{end}").replace("{N}", &format!("{{{}}}", "N".repeat(digits.min(3))));
    Some(Inferred { value, example: recent.iter().rfind(|shape| shape.start == start)?.name.clone() })
}

/// A session's file name, cut after its number or else its date.
struct Shape {
    name: String,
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
                name: basename(&session.path).to_owned(),
                start: format!("{}{{N}}", &name[..at]),
                padding: (digits.starts_with('0') || digits.len() == 1).then_some(digits.len()),
                end: name[at + digits.len()..].to_owned(),
            }),
            None => name.split_once("{date}").map(|(start, end)| Self {
                name: basename(&session.path).to_owned(),
                start: format!("{start}{{date}}"),
                padding: None,
                end: end.to_owned(),
            }),
        }
    }
}

/// The heading under which most of these notes record play, unless that is the built-in one.
fn play_heading(notes: &[&Note], built_in: Phrase) -> Option<Inferred> {
    let title = |note: &Note| {
        let own = Heading::new(built_in, Language::English).find(&note.text);
        own.or_else(|| play_section(&note.text)).map(|section| section.title)
    };
    let titles: Vec<_> = notes.iter().take(SAMPLE).filter_map(|note| Some((title(note)?, &note.path))).collect();
    let value = most_common(titles.iter().map(|(title, _)| title)).filter(|title| !built_in.matches(title))?.clone();
    let mut users = titles.iter().filter(|(title, _)| *title == value);
    let example = basename(users.next()?.1).to_owned();
    // One note among many is no habit.
    (users.next().is_some() || notes.len() <= FEW).then_some(Inferred { value, example })
}

fn player(note: &Note) -> Player {
    let property = |key| note.property(key).map(str::to_owned);
    let name = player_of(note).unwrap_or_default();
    // A note may be named after both, as `Wren-Jon` or `Wren (Jon)`.
    let named = note_name(note);
    let alone = named
        .trim_end_matches(')')
        .strip_suffix(&name)
        .filter(|rest| rest.ends_with(['-', '(']) || rest.ends_with("- "));
    Player {
        character: alone.map_or(&*named, |rest| rest.trim_end_matches([' ', '-', '('])).to_owned(),
        name,
        class: property("class"),
        level: property("level"),
        pronouns: property("pronouns"),
        motive: property("motive"),
        aliases: aliases(note),
    }
}

/// From a property, or from a line near the top such as `**Player:** Jon`.
fn player_of(note: &Note) -> Option<String> {
    let stated = || {
        let lines = note.text.lines().take(TOP_LINES).filter_map(|line| line.split_once(':'));
        let mut values = lines.filter(|(label, _)| fold(label) == "player").map(|(_, value)| value);
        values.next().filter(|value| value.split_whitespace().count() <= 4)
    };
    let name =
        note.property("player").or_else(stated)?.trim_matches(|c: char| c.is_whitespace() || "[]*_:\"".contains(c));
    (!name.is_empty()).then(|| name.to_owned())
}
