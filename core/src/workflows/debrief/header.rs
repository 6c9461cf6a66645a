//! What a debrief says about the session as a whole: its number, title and date, and whether it was done before.

use super::Input;
use super::reading::{Reading, SESSIONS_QUESTION};
use crate::campaign::{Session, SessionNumber};
use crate::language::{Language, Phrase};
use crate::markdown::outline;
use crate::plan::footnotes::shortened;
use crate::review::{Choice, Field, FieldKind, Question, Review, Sieve};
use crate::vault::{Note, Vault};

const TITLE_CHARS: usize = 60;

pub struct Header {
    pub number: SessionNumber,
    pub title: String,
    pub date: String,
    pub from_memory: bool,
    pub language: Language,
    /// The transcript's hash, with the part's number for a later session of a split file.
    pub source_hash: String,
    /// The recap that this transcript has already.
    pub earlier_recap: Option<String>,
    redo: bool,
}

impl Header {
    /// Also gives the review its heading, its fields and the questions about the file.
    pub(super) fn settle(input: &Input, reading: &Reading, vault: &Vault, sieve: &Sieve, review: &mut Review) -> Self {
        let (decisions, campaign, transcript) = (sieve.decisions, &reading.campaign, reading.transcript(input));
        let sessions = transcript.session_breaks.len() + 1;
        let part = input.split_part(decisions);
        let source_hash = match part {
            None | Some(0) => transcript.hash.clone(),
            Some(part) => format!("{}-{}", transcript.hash, part + 1),
        };
        let earlier = campaign.sessions.iter().find(|session| session.source_hash.as_ref() == Some(&source_hash));
        let earlier_note = earlier.and_then(|session| vault.note(&session.path));

        let spanned = if part.is_some() { 1 } else { sessions };
        let usual = earlier.map_or_else(|| campaign.next_session().spanning(spanned), |session| session.number.clone());
        let (number, number_field) = number(usual, decisions.typed("session"), earlier, &campaign.sessions);
        let title = decisions.typed("title").or_else(|| earlier_note.and_then(title_of));
        let title = title.unwrap_or_else(|| sieve.renames.apply(&drafted_title(input, reading)));
        let date = decisions.typed("date").or_else(|| Some(earlier_note?.property("date")?.get(..10)?.to_owned()));
        let date = date.or_else(|| transcript.date.clone()).unwrap_or_else(|| input.today.clone());
        let from_memory = decisions.typed("from-memory").map_or(transcript.from_memory, |value| value == "true");

        review.heading = format!("Debrief of session {number}");
        review.key = format!("debrief:{}:{}:{}", input.root, transcript.hash, input.part.unwrap_or(0));
        review.next_part = part.map(|part| part + 1).filter(|&next| next < sessions);
        review.warnings.extend(transcript.warnings.iter().cloned());
        review.fields = vec![
            Field::new("title", "Title", FieldKind::Text, &title),
            number_field,
            Field::date("date", "Date", &date),
            Field::new("from-memory", "Written from memory", FieldKind::Toggle, from_memory),
        ];
        if sessions > 1 && input.part.is_none() {
            review.questions.push(sessions_question(input, sieve));
        }
        let redo = earlier.map(|session| redo_question(session, sieve));
        let header = Self {
            language: campaign.language(transcript.turns.iter().map(|turn| turn.text.as_str())),
            earlier_recap: earlier.map(|session| session.path.clone()),
            redo: redo.as_ref().is_some_and(|question| question.answer.as_deref() == Some("redo")),
            number,
            title,
            date,
            from_memory,
            source_hash,
        };
        review.questions.extend(redo);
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

fn number(
    usual: SessionNumber,
    typed: Option<String>,
    earlier: Option<&Session>,
    sessions: &[Session],
) -> (SessionNumber, Field) {
    let field = |value: &str, error| Field { error, ..Field::new("session", "Session", FieldKind::Text, value) };
    let Some(typed) = typed else { return (usual.clone(), field(&usual.padded(1), None)) };
    let Some(number) = SessionNumber::labelled(&typed).or_else(|| SessionNumber::parse(&typed)) else {
        let error = format!("{typed} is not a session number. Write it like 4, 4.5, 4a or 4-5.");
        return (usual, field(&typed, Some(error)));
    };
    let taken = sessions.iter().find(|session| session.number == number && session.source_hash.is_some());
    let error = match (earlier, taken) {
        (Some(earlier), _) if earlier.number != number => Some(format!(
            "This transcript is session {} already ({}). Undo that debrief to give it another number.",
            earlier.number, earlier.path
        )),
        (None, Some(taken)) => Some(format!(
            "Session {number} has a recap of another transcript ({}). Choose another number, such as {}a.",
            taken.path, number.first
        )),
        _ => None,
    };
    (number, field(&typed, error))
}

/// A recap's title, without the `Session 004 —` ahead of it.
fn title_of(recap: &Note) -> Option<String> {
    let heading = outline::sections(&recap.text).into_iter().find(|section| section.level == 1)?.title;
    let numbered = [" — ", ": ", " - "].iter().find_map(|mark| heading.split_once(mark));
    let numbered = numbered.filter(|(label, _)| SessionNumber::of_heading(label).is_some());
    Some(numbered.map_or(heading.as_str(), |(_, title)| title).to_owned())
}

/// With no key moment, a name or the opening words still say more than a number.
fn drafted_title(input: &Input, reading: &Reading) -> String {
    let findings = &reading.findings;
    let entity = findings.entities.iter().find(|entity| entity.support.doubt().is_none()).map(|entity| &entity.name);
    let event =
        findings.events.iter().find(|event| event.claim.support.doubt().is_none()).map(|event| &event.claim.text);
    let opening = reading.transcript(input).turns.iter().map(|turn| &turn.text).find(|text| !text.is_empty());
    let fallback =
        || shortened(entity.or(event).or(opening).map_or("…", |text| text.trim_end_matches('.')), TITLE_CHARS);
    findings.title.clone().unwrap_or_else(fallback)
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

fn redo_question(earlier: &Session, sieve: &Sieve) -> Question {
    let text = format!("This transcript was debriefed before, as session {}. Redo it?", earlier.number);
    let options = vec![Choice::new("skip", "Leave it as it is"), Choice::new("redo", "Redo it, keeping my edits")];
    Question::new("redo", text, options, Some("skip"), sieve.decisions)
}
