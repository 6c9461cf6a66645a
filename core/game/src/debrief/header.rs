//! What a debrief says about the session as a whole: its number, title and date, and whether it was done before.

use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::{Choice, Field, FieldKind, Question, Review, Sieve};
use debrief_campaign::{Session, SessionNumber};
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, Phrase};

use super::earlier::{ANOTHER_SESSION, REDO_QUESTION, START_OVER, UNDONE_QUESTION};
use super::reading::{Reading, SESSIONS_QUESTION};
use super::{Input, number};

const TITLE_CHARS: usize = 60;

pub struct Header {
    pub number: SessionNumber,
    pub title: String,
    pub date: String,
    pub from_memory: bool,
    pub language: Language,
    /// The recap that this transcript has already.
    pub earlier_recap: Option<String>,
    /// The recap is this note of the game master's, which is never changed.
    pub own_recap: Option<String>,
    redo: bool,
}

impl Header {
    /// Also gives the review its heading, its fields and the questions about the file.
    pub(super) fn settle(input: &Input, reading: &Reading, vault: &Vault, sieve: &Sieve, review: &mut Review) -> Self {
        let (decisions, transcript) = (sieve.decisions, reading.transcript(input));
        let language = reading.campaign.language(transcript.turns.iter().map(|turn| turn.text.as_str()));
        let sessions = transcript.session_breaks.len() + 1;
        let part = input.split_part(decisions);
        let spanned = if part.is_some() { 1 } else { sessions };
        let (number, number_field, number_question) = number::settle(input, reading, vault, decisions, spanned);
        let title = decisions.typed("title").or_else(|| Some(input.own_session()?.title.clone()));
        let title = title.unwrap_or_else(|| sieve.renames.apply(&drafted_title(reading, language)));
        let date = decisions.typed("date").or_else(|| transcript.date.clone()).unwrap_or_else(|| input.today.clone());
        let from_memory = decisions.typed("from-memory").map_or(transcript.from_memory, |value| value == "true");

        review.heading = format!("Debrief of session {number}");
        review.key = format!("debrief:{}:{}:{}", input.root, transcript.hash, input.part.unwrap_or(0));
        review.next_part = part.map(|part| part + 1).filter(|&next| next < sessions);
        review.warnings.extend(transcript.warnings.iter().cloned());
        review.fields = vec![
            Field::new("title", "Title", FieldKind::Text, &title),
            number_field,
            number::interlude_field(input, decisions),
            Field::date("date", "Date", &date),
        ];
        let memory_field = Field::new("from-memory", "Written from memory", FieldKind::Toggle, from_memory);
        review.fields.extend(input.own.is_none().then_some(memory_field));
        review.fields.extend(reading.play_fields.iter().cloned());
        review.play = Some([reading.turns().start, reading.turns().end]);
        review.settled_speakers = reading.cast.settled();
        review.questions.extend(
            (sessions > 1 && input.part.is_none() && input.own.is_none()).then(|| sessions_question(input, sieve)),
        );
        let redo = reading.recognised.as_ref().map(|recap| redo_question(recap, reading, sieve));
        let earlier = reading.earlier.as_ref().and_then(|earlier| earlier.recap.as_ref());
        let header = Self {
            earlier_recap: earlier.map(|recap| recap.path.clone()),
            // A session keeps the kind of recap that it has.
            own_recap: match earlier {
                Some(recap) => recap.record.as_ref().map(|_| recap.path.clone()),
                None => input.own.as_ref().map(|own| own.path.clone()),
            },
            redo: redo.as_ref().is_some_and(|question| question.answer.as_deref() == Some("redo")),
            number,
            title,
            date,
            from_memory,
            language,
        };
        let undone = reading.was_undone.then(|| undone_question(sieve));
        review.questions.extend([redo, undone, number_question].into_iter().flatten());
        header
    }

    /// The recap that makes this debrief needless, unless the user asked to redo it.
    pub fn skipped(&self) -> Option<&str> {
        self.earlier_recap.as_deref().filter(|_| !self.redo)
    }

    /// `Session 004`
    pub fn label(&self) -> String {
        format!("{} {}", self.language.say(Phrase::Session), self.number)
    }

    /// `Session 004 — The Bell Under the Water`
    pub fn heading(&self) -> String {
        format!("{} — {}", self.label(), self.title)
    }
}

/// With no key moment, a name or the opening of the story still says more than a number.
fn drafted_title(reading: &Reading, language: Language) -> String {
    let findings = &reading.findings;
    let entity = findings.entities.iter().find(|entity| entity.support.doubt().is_none()).map(|entity| &entity.name);
    let event = findings.facts().find(|claim| claim.is_sound()).map(|claim| &claim.text);
    let words = entity.or(event).map_or(language.say(Phrase::Outline), |text| text.trim_end_matches('.'));
    findings.title.clone().unwrap_or_else(|| shortened(words, TITLE_CHARS))
}

fn sessions_question(input: &Input, sieve: &Sieve) -> Question {
    let transcript = &input.transcript;
    let count = transcript.session_breaks.len() + 1;
    let text = format!("{} seems to hold {count} sessions. How should it be debriefed?", transcript.files.join(", "));
    let options =
        vec![Choice::new("split", "Split it, a recap for each"), Choice::new("double", "As one long session")];
    let opening = |&turn: &usize| transcript.cite(turn, 0..transcript.turns.get(turn)?.text.len());
    let evidence = transcript.session_breaks.iter().filter_map(opening).collect();
    Question { evidence, ..Question::new(SESSIONS_QUESTION, text, options, None, sieve.decisions) }
}

fn undone_question(sieve: &Sieve) -> Question {
    let text = "You undid a debrief of this session. Start from what you decided in it?".to_owned();
    let options = vec![Choice::new("keep", "Keep my decisions"), Choice::new(START_OVER, "Start over")];
    Question::new(UNDONE_QUESTION, text, options, Some("keep"), sieve.decisions)
}

fn redo_question(recap: &Session, reading: &Reading, sieve: &Sieve) -> Question {
    let is_same = recap.source_hash.as_ref() == Some(&reading.source_hash);
    let kind = if recap.record.is_some() { "note" } else { "transcript" };
    let what = if is_same { "This" } else { "Another version of this" };
    let text = format!("{what} {kind} was debriefed before, as session {}. Redo it?", recap.number);
    let options = vec![
        Choice::new("skip", "Leave it as it is"),
        Choice::new("redo", "Redo it, keeping my edits"),
        Choice::new(ANOTHER_SESSION, "This is another session"),
    ];
    Question::new(REDO_QUESTION, text, options, Some("skip"), sieve.decisions)
}
