//! A session's log, whether it is notes, a recap or a transcript.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::audience::{Cleared, Source, unread_notice};
use debrief_campaign::review::Decisions;
use debrief_campaign::{Cast, Role, SessionNumber, date_in};
use debrief_notes::markdown::frontmatter::{self, Properties};
use debrief_notes::markdown::outline;
use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::{SourceFile, Transcript, Turn, sounds_spoken};
use hashbrown::HashSet;

use super::home::Home;
use super::passages::{self, Passage};

pub struct Log {
    /// For notes, a turn is a paragraph or a list item, as plain text.
    pub source: Source,
    /// The lines of speech that are of no play, or of another session.
    unplayed: HashSet<u32>,
    /// One for each turn of notes; none for speech.
    pub passages: Vec<Passage>,
    pub is_spoken: bool,
    /// It is a debrief's recap, or the transcript behind one.
    pub is_debriefed: bool,
    /// The file that stands for the session in links: the recap if there is one, else the log, if it is in the vault.
    pub reference: Option<String>,
    /// Of the reference.
    pub properties: Properties,
    pub number: Option<SessionNumber>,
    /// The file's name without its extension.
    pub name: String,
    heading_date: Option<String>,
}

impl Log {
    pub fn read(source: &SourceFile, wanted: Option<&str>, home: &Home, vault: &Vault) -> Result<Self> {
        let mut transcript = Transcript::read_session(std::slice::from_ref(source))?;
        let copy = transcript.copies.first().filter(|copy| ["md", "txt"].contains(&copy.extension));
        let text = copy.map(|copy| copy.text.clone()).unwrap_or_default();
        let public = vault.preferences.privacy.without_parts(&text);
        let sessions = &home.campaign.sessions;
        let recap = sessions.iter().find(|session| session.source_hash.as_ref() == Some(&transcript.hash));
        let reference = recap.map(|recap| recap.path.clone()).or_else(|| source.path.clone());
        let mut warnings = Vec::new();
        let of_recap = recap.and_then(|recap| vault.note(&recap.path)).map(|note| note.text.as_str());
        let properties = frontmatter::parse(of_recap.unwrap_or(&public)).unwrap_or_else(|error| {
            warnings.push(format!("{}: {error}. Its properties are not used.", source.name));
            Properties::default()
        });
        let is_debriefed = properties.text("source_hash").is_some();

        let name = source.name.rsplit_once('.').map_or(source.name.as_str(), |(stem, _)| stem).to_owned();
        let wanted = wanted.map(session_number).transpose()?;
        let stated = || properties.text("session").into_iter().chain([name.as_str()]).find_map(SessionNumber::labelled);
        let own = recap.map(|recap| recap.number.clone()).or_else(stated);
        let part = Part::of(&public, wanted.as_ref(), own.is_some(), &source.name, &mut warnings)?;
        let listed = || sessions.iter().find(|session| Some(&session.path) == source.path.as_ref());
        let number = wanted.or(own).or(part.number).or_else(|| listed().map(|session| session.number.clone()));

        let is_spoken = text.is_empty() || (!(is_debriefed && recap.is_none()) && is_speech(&transcript, &text, home));
        let (mut passages, mut unplayed) = (Vec::new(), HashSet::new());
        if is_spoken {
            unplayed = passages::unplayed_lines(&public, &part.range);
        } else {
            // A passage does not know where its words stand in a line, so the private ones go before it is read.
            let privacy = &vault.preferences.privacy;
            warnings.extend(privacy.first_private_line(&text).map(|line| unread_notice(&source.name, line)));
            let note = passages::Source { text: &public, part: part.range, is_recap: is_debriefed };
            transcript.copies.iter_mut().for_each(|copy| copy.text = public.as_str().into());
            let turns;
            (turns, passages) = passages::read(&note, &home.members).into_iter().unzip();
            // What the reader of transcripts says of a cut-off recording or a preamble does not hold for notes.
            transcript.warnings.clear();
            transcript = Transcript { turns, from_memory: true, origins: Default::default(), ..transcript };
        }
        transcript.warnings.append(&mut warnings);
        Ok(Self {
            source: Source::new(transcript, vec![source.path.clone()]),
            unplayed,
            passages,
            is_spoken,
            is_debriefed,
            reference,
            properties,
            number,
            name,
            heading_date: part.date,
        })
    }

    /// From the session's heading in a note of several, the log's properties, the roster's or the context's, or the
    /// file's name or first lines.
    pub fn date(&self, transcript: &Transcript, home: &Home, vault: &Vault) -> Option<String> {
        let of_campaign = home.own_notes(vault).filter_map(|note| note.property("date"));
        let stated = self.properties.text("date").into_iter().chain(of_campaign).find_map(date_in);
        self.heading_date.clone().or(stated.map(str::to_owned)).or_else(|| transcript.date.clone())
    }

    /// What was played in this session, and may be read.
    pub fn played(&self, vault: &Vault, decisions: &Decisions) -> Cleared {
        let cleared = self.source.cleared(vault, decisions);
        cleared.retaining(|turn| cleared.turns.get(turn).is_some_and(|turn| !self.unplayed.contains(&turn.lines[0])))
    }
}

fn session_number(text: &str) -> Result<SessionNumber> {
    SessionNumber::labelled(text)
        .ok_or_else(|| Problem::bad_input(format!("{text} is not a session number. Write it like 4, 4.5 or 4a.")))
}

/// The part of a note that tells of the session.
struct Part {
    range: Range<usize>,
    number: Option<SessionNumber>,
    date: Option<String>,
}

impl Part {
    /// All of it, unless it has no number of its own and a heading for each of several sessions.
    fn of(
        text: &str,
        wanted: Option<&SessionNumber>,
        has_number: bool,
        file: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let sections = outline::sections(text).into_iter();
        let sessions: Vec<_> =
            sections.filter_map(|section| Some((SessionNumber::of_heading(&section.title)?, section))).collect();
        if has_number || sessions.len() < 2 {
            return Ok(Self {
                range: 0..text.len(),
                number: sessions.first().map(|(number, _)| number.clone()),
                date: None,
            });
        }
        let fitting = sessions.iter().filter(|(number, _)| wanted.is_none_or(|wanted| wanted == number));
        let Some((number, section)) = fitting.max_by_key(|(number, _)| number) else {
            let numbers: Vec<_> = sessions.iter().map(|(number, _)| number.padded(1)).collect();
            let message = format!("{file} has no such session. Choose one of: {}.", numbers.join(", "));
            return Err(Problem::bad_input(message));
        };
        if wanted.is_none() {
            warnings.push(format!("{file} holds several sessions; the latest is read. Give a number for another."));
        }
        Ok(Self {
            range: section.range(),
            number: Some(number.clone()),
            date: date_in(&section.title).map(str::to_owned),
        })
    }
}

/// Notes have labels too (`Wren: lost an eye`), and questions, but no GM who keeps talking.
fn is_speech(transcript: &Transcript, text: &str, home: &Home) -> bool {
    let turns = &transcript.turns;
    let sounds_so = sounds_spoken(turns.iter().map(|turn| turn.text.as_str()));
    if turns.iter().filter(|turn| turn.speaker.is_some() || turn.time.is_some()).count() * 2 <= turns.len() {
        return sounds_so && !text.contains("[[") && !text.lines().any(|line| line.starts_with(['#', '-', '*']));
    }
    let cast = Cast::infer(transcript, &home.campaign, &BTreeMap::new());
    let says_i = |turn: &&Turn| turn.text.starts_with("I ") || turn.text.contains(" I ");
    let has_gm = turns.iter().any(|turn| *cast.role(turn) == Role::Gm);
    (sounds_so && !text.contains("[[")) || (has_gm && turns.iter().filter(says_i).count() * 8 >= turns.len())
}
