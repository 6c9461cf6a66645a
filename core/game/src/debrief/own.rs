//! A recap that the game master wrote. Its note is never changed: the wiki follows it, and the record adds what it lacks.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::findings::{Claim, Event, Findings, ThreadChange, ThreadUpdate};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::recaps::{self, Line, Part, Recap};
use debrief_campaign::{Campaign, SessionNumber, marks};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::passages::Shape;
use debrief_notes::vault::{Note, Vault, basename};
use debrief_text::Order;
use debrief_text::language::fold;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::{SourceFile, Transcript};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::claims::THREAD_NAME_CHARS;
use super::number::is_interlude;

/// The review's groups whose lines would only have gone into the recap.
pub const UNWRITTEN_GROUPS: [&str; 5] = ["summary", "story", "highlights", "reminders", "notes"];

pub struct OwnRecap {
    pub path: String,
    /// Never empty. A log has one for each of its sessions.
    sessions: Vec<OwnSession>,
}

pub struct OwnSession {
    /// None when the note does not say.
    pub number: Option<SessionNumber>,
    pub title: String,
    /// What tells of play, by the line that it starts on.
    lines: BTreeMap<u32, Line>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ListOwnRecaps {
    /// The campaign's folder.
    pub campaign: String,
    pub folder: String,
}

/// Their paths, in the order of play.
#[derive(Debug, Serialize, Tsify)]
pub struct OwnRecaps(Vec<String>);

/// Where some notes of a folder have a session's number, an index or the house rules beside them are no recaps.
pub fn list_own_recaps(vault: &Vault, ListOwnRecaps { campaign, folder }: ListOwnRecaps) -> Result<OwnRecaps> {
    let campaign = Campaign::load(vault, &campaign)?;
    let is_written = |note: &&Note| {
        let name = fold(basename(&note.path));
        !(note.property("source_hash").is_some()
            || marks::is_stand_in(note, debrief_campaign::relative(&note.path, &folder))
            || name.split(' ').any(|word| word == "transcript")
            || debrief_campaign::is_index(&note.path))
            && campaign.tells_of_play(note)
    };
    let notes = vault.notes_under(&folder).filter(is_written);
    let mut notes: Vec<_> = notes.map(|note| (campaign.sessions_in(note).into_iter().min(), &note.path)).collect();
    if notes.iter().any(|(number, _)| number.is_some()) {
        notes.retain(|(number, path)| number.is_some() || is_interlude(path));
    }
    // What has no number is filed after the sessions so far, unless it is their prologue.
    notes.order_by_key(|(number, path)| (number.is_none() && !super::number::is_prologue(path), number.clone()));
    Ok(OwnRecaps(notes.into_iter().map(|(_, path)| path.clone()).collect()))
}

impl OwnRecap {
    /// With its text as turns, a break between each two of its sessions.
    pub fn read(files: &[SourceFile], vault: &Vault, campaign: &Campaign) -> Result<(Self, Transcript)> {
        let [file] = files else { return Err(Problem::bad_input("A recap is one note. Give the notes one by one.")) };
        let refusal = |cause: &str| Problem::bad_input(format!("{} {cause}", file.name));
        let note = file.path.as_ref().and_then(|path| vault.note(path));
        let note =
            note.ok_or_else(|| refusal("is not a note of this campaign. Move it into the campaign's folder."))?;
        if note.property("source_hash").is_some() || marks::is_generated(note) {
            return Err(refusal("was written by Session Debrief, so the wiki follows it already."));
        }
        let mut transcript = Transcript::read_note(file)?;
        let sessions = recaps::in_note(vault, note, campaign).into_iter().map(|it| OwnSession::of(it, note));
        let mut sessions: Vec<_> = sessions.filter(|session| !session.lines.is_empty()).collect();
        if sessions.is_empty() {
            return Err(refusal("tells nothing of play: it holds only plans, tasks or private text."));
        }
        sessions.order_by_key(|session| session.lines.keys().next().copied());
        let starts = sessions.iter().skip(1).filter_map(|session| session.lines.keys().next());
        transcript.session_breaks =
            starts.map(|line| transcript.turns.partition_point(|turn| turn.lines[1] < *line)).collect();
        Ok((Self { path: note.path.clone(), sessions }, transcript))
    }

    pub fn session(&self, part: Option<usize>) -> Option<&OwnSession> {
        self.sessions.get(part.unwrap_or(0))
    }
}

impl OwnSession {
    fn of((number, recap): (Option<SessionNumber>, Recap), note: &Note) -> Self {
        let starts: Vec<_> = lines(&note.text).map(|line| line.start).collect();
        let is_told = |line: &Line| match line.done {
            // Quests are often kept as tasks.
            Some(_) => line.part == Part::Threads && !recaps::has_aside(&line.text, false),
            None => line.part.is_play() && !line.is_aside,
        };
        let placed = |line: Line| (starts.partition_point(|start| *start <= line.start) as u32, line);
        let title = recap.title.unwrap_or_else(|| basename(&note.path).to_owned());
        Self { number, title, lines: recap.lines.into_iter().filter(is_told).map(placed).collect() }
    }

    /// Those of `turns` that are not plans or asides.
    pub fn told(&self, transcript: &Transcript, turns: Range<usize>) -> Vec<usize> {
        let mut is_told = false;
        let mut last_line = 0;
        let goes_on = |turn: &usize| {
            let Some([first, last]) = transcript.turns.get(*turn).map(|turn| turn.lines) else { return false };
            // A long paragraph is several turns.
            is_told = self.lines.contains_key(&first) || (is_told && first == last_line);
            last_line = last;
            is_told
        };
        turns.filter(goes_on).collect()
    }

    pub fn has(&self, part: Part) -> bool {
        self.lines.values().any(|line| line.part == part)
    }

    /// Leaves what the wiki needs besides the note itself. The wiki's state says nothing of how things stood before it.
    pub fn fit(&self, found: &mut Findings, is_latest: bool) {
        let line_of = |event: &Event| Some(self.lines.range(..=event.claim.evidence.first()?.lines[0]).next_back()?.1);
        if found.model.is_none() {
            let mut listed: Vec<_> = found.events.iter().filter_map(|it| Some((line_of(it)?, it))).collect();
            listed.retain(|(line, _)| line.part == Part::Threads && line.shape == Shape::Item && !line.is_nested);
            listed.dedup_by_key(|(line, _)| line.start);
            found.threads = listed.into_iter().map(|(line, event)| thread(line, event)).collect();
            let is_listed = |part| matches!(part, Part::Threads | Part::Rewards | Part::Stopped | Part::Highlights);
            found.events.retain(|it| line_of(it).is_some_and(|line| !is_listed(line.part) && line.shape != Shape::Row));
        }
        // The note tells them already, so an event is of use only where another note gets it.
        found.events.retain(|event| event.consequential || !event.claim.about.is_empty());
        found.items.retain(|_| !self.has(Part::Rewards));
        found.stopped.retain(|_| !self.has(Part::Stopped));
        found.flags.retain(|_| is_latest);
        (found.summary, found.story, found.highlights, found.reminders, found.notes) = Default::default();
    }
}

/// `The missing barge: seen at the weir`, `Find the barge (done)`
fn thread(line: &Line, event: &Event) -> ThreadUpdate {
    const ENDED: [&str; 7] = ["done", "resolved", "complete", "completed", "closed", "finished", "solved"];
    let text = line.text.trim_end_matches('.');
    let closing = text.rfind(['(', '[']).filter(|_| text.ends_with([')', ']']));
    let end =
        [":", "—", "–", " - "].iter().filter_map(|mark| text.find(mark)).chain(closing).filter(|at| *at > 0).min();
    let (name, news) = text.split_at(end.unwrap_or(text.len()));
    let status =
        fold(news.trim_start_matches([':', ' ', '-', '–', '—']).split([',', '.', ';']).next().unwrap_or_default());
    let is_ended = line.done == Some(true) || ENDED.contains(&&*status);
    ThreadUpdate {
        name: shortened(name.trim().trim_end_matches('.'), THREAD_NAME_CHARS),
        change: if is_ended { ThreadChange::Resolved } else { ThreadChange::New },
        major: false,
        claim: Claim { text: line.text.clone(), ..event.claim.clone() },
    }
}
