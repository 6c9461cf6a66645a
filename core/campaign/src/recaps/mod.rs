//! Reads recaps back, as the debrief wrote them, as they were edited since, or as they were written by hand.
//! Private text never gets past this reader.

mod asides;
mod loot;
mod parts;
mod reader;

use crate::plan::{blocks, footnotes};
use crate::{Campaign, Session, SessionNumber, record};
pub use asides::{has_aside, is_marked, labelled};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::link::Resolver;
use debrief_notes::markdown::outline;
use debrief_notes::markdown::passages::Shape;
use debrief_notes::vault::{Note, Vault, basename};
use debrief_text::language::Phrase;
use hashbrown::HashMap;
pub use parts::Part;
use reader::Reader;

pub struct Recap {
    pub path: String,
    pub number: SessionNumber,
    pub title: Option<String>,
    pub lines: Vec<Line>,
    /// For a recap in the game master's own words, the lines of its record: what a model found in it.
    pub found: Vec<Line>,
    /// The paths of the transcripts that it was made from.
    pub sources: Vec<String>,
    /// Its source is the game master's account, not what was said.
    pub from_memory: bool,
    /// It was made without a model, so its events are only what the game master added.
    pub is_outline: bool,
    /// A debrief wrote it.
    pub is_debriefed: bool,
}

/// An item, a table row or a paragraph. A paragraph with citations gives one for each claim.
#[derive(Debug, Clone)]
pub struct Line {
    pub part: Part,
    /// The heading that it is under, unless that only names a part of the play.
    pub scene: Option<String>,
    pub shape: Shape,
    /// Where its passage starts in the note, which the claims of one paragraph share.
    pub start: usize,
    /// It is an item under another.
    pub is_nested: bool,
    /// Plain text. A row's cells are ` | ` apart.
    pub text: String,
    /// For a row, the titles of its columns, in the same form.
    pub columns: String,
    /// It opens in bold, as `**Holder:**` does.
    pub has_label: bool,
    /// For a task, whether it is done.
    pub done: Option<bool>,
    /// Not for players: an aside, a task, or something that a character does not know.
    pub is_aside: bool,
    /// An interpretation, or marked as unclear or not verified.
    pub is_unsure: bool,
    /// The paths that its links lead to.
    pub links: Vec<String>,
    /// The names of notes that stand in `text` because a link has no label.
    pub note_names: Vec<String>,
    /// What its citations quote, even those that are defined in private text.
    pub quotes: Vec<String>,
}

impl Recap {
    pub fn part(&self, part: Part) -> impl Iterator<Item = &Line> {
        let is_own = self.lines.iter().any(|line| line.part == part);
        (if is_own { &self.lines } else { &self.found }).iter().filter(move |line| line.part == part)
    }

    /// The lines of Where We Stopped, each with its label or that of the item which it is under.
    pub fn loose_ends(&self) -> impl Iterator<Item = (&'static [Phrase], &Line)> {
        self.part(Part::Stopped).scan(&[][..], |label, line| {
            if !line.is_nested {
                *label = line.text.split_once(':').map_or(&[], |(label, _)| Phrase::meanings(label));
            }
            Some((*label, line))
        })
    }
}

/// Where a session has several notes, the debrief's own stands for it.
pub fn read(vault: &Vault, campaign: &Campaign, resolver: &Resolver) -> Vec<Recap> {
    let is_source = |session: &Session| basename(&session.path).to_lowercase().contains("transcript");
    let chosen = campaign
        .sessions
        .chunk_by(|one, next| one.number == next.number)
        .filter_map(|same| same.iter().max_by_key(|session| (session.source_hash.is_some(), !is_source(session))));
    // A log that holds every session is read once.
    let mut notes: HashMap<&str, WholeNote> = HashMap::new();
    let mut recaps = Vec::new();
    for session in chosen {
        let Some(note) = vault.note(&session.path) else { continue };
        let whole = notes.entry(&session.path).or_insert_with(|| WholeNote::read(vault, note, campaign, resolver));
        let record = session.record.as_ref().and_then(|path| vault.note(path));
        let mut found = record.map(|it| Reader::new(vault, it, campaign, resolver).lines()).unwrap_or_default();
        found.retain(|line| matches!(line.part, Part::Stopped | Part::Rewards | Part::Threads | Part::Flags));
        recaps.push(Recap { found, ..whole.recap(note, &session.number, resolver) });
    }
    recaps
}

/// The sessions that one note tells of, each with its number if that is known.
pub fn in_note(vault: &Vault, note: &Note, campaign: &Campaign) -> Vec<(Option<SessionNumber>, Recap)> {
    let resolver = Resolver::new(vault.paths());
    let whole = WholeNote::read(vault, note, campaign, &resolver);
    let numbered = |number: SessionNumber| (Some(number.clone()), whole.recap(note, &number, &resolver));
    let recaps: Vec<_> = campaign.sessions_in(note).into_iter().map(numbered).collect();
    if recaps.is_empty() { vec![(None, whole.recap(note, &SessionNumber::default(), &resolver))] } else { recaps }
}

struct WholeNote {
    lines: Vec<Line>,
    sessions: Vec<(SessionNumber, outline::Section)>,
    public: String,
}

impl WholeNote {
    fn read(vault: &Vault, note: &Note, campaign: &Campaign, resolver: &Resolver) -> Self {
        Self {
            lines: Reader::new(vault, note, campaign, resolver).lines(),
            sessions: blocks::session_blocks(&note.text, &blocks::body(&note.text)),
            public: vault.preferences.privacy.public_text(&note.path, &note.text),
        }
    }

    fn recap(&self, note: &Note, number: &SessionNumber, resolver: &Resolver) -> Recap {
        // Another session's block, as in a log or in plans for the next game, is not part of this one.
        let holder = |start: usize| self.sessions.iter().rfind(|(_, section)| section.range().contains(&start));
        let is_log = self.sessions.iter().any(|(other, _)| other != number)
            && self.sessions.iter().any(|(own, section)| own == number && section.level > 1);
        let title_start = self.sessions.first().filter(|(_, section)| section.level == 1 && !is_log);
        let is_renumbered = self.sessions.iter().all(|(other, _)| other != number);
        let belongs = |line: &&Line| match holder(line.start) {
            Some(block) => block.0 == *number || (is_renumbered && Some(block) == title_start),
            None => !is_log,
        };
        let mut lines: Vec<_> = self.lines.iter().filter(belongs).cloned().collect();
        if !lines.iter().any(|line| line.part == Part::Events) {
            lines
                .iter_mut()
                .filter(|line| matches!(line.part, Part::Opening | Part::Story))
                .for_each(|line| line.part = Part::Events);
        }
        let properties = note.properties().ok();
        let sources = properties.map(|properties| properties.list("source")).unwrap_or_default();
        let source =
            |written: &String| resolver.resolve(written.trim_matches(['[', ']']), &note.path).map(str::to_owned);
        let is = |flag| properties.and_then(|properties| properties.flag(flag)) == Some(true);
        Recap {
            path: note.path.clone(),
            number: number.clone(),
            title: self.title(note, number),
            lines,
            found: Vec::new(),
            sources: sources.iter().filter_map(source).collect(),
            from_memory: is("reconstructed_from_memory"),
            is_outline: is("outline"),
            is_debriefed: note.property("source_hash").is_some(),
        }
    }

    /// What follows the number in its heading, else its first heading, else its `title`.
    fn title(&self, note: &Note, number: &SessionNumber) -> Option<String> {
        let sections = outline::sections(&self.public);
        let own = sections.iter().find(|section| SessionNumber::of_heading(&section.title).as_ref() == Some(number));
        let heading = own.or(sections.first().filter(|section| section.level == 1)).map(|section| &*section.title);
        let title = heading.or(note.property("title").filter(|_| !self.public.trim().is_empty()))?;
        let title = match SessionNumber::of_heading(title) {
            Some(_) => title.split_once(|c: char| c.is_ascii_digit())?.1.split_once([' ', ':'])?.1,
            None => title,
        };
        let title = title.trim_start_matches([' ', ':', '-', '–', '—']).trim();
        (title.contains(char::is_alphabetic) && Part::of_title(title) != Some(Part::Events)).then(|| title.to_owned())
    }
}

/// What each of a note's citations quotes, by a footnote's label or a mark's id.
fn quotes_in(note: &Note, vault: &Vault, resolver: &Resolver) -> HashMap<String, Vec<String>> {
    let footnotes = lines(&note.text).filter_map(|line| footnotes::definition(line.text));
    let record = record::cited_in(&note.text, note, vault, resolver).map(|record| record::quote_blocks(&record.text));
    let sources = footnotes.chain(record.unwrap_or_default());
    sources.map(|(id, source)| (id.to_owned(), record::quotes_in(source).collect())).collect()
}
