//! A session's number: the one that it had, that the user gives or that the file states, else the next.

use debrief_campaign::review::{Choice, Decisions, Field, FieldKind, Question};
use debrief_campaign::{Session, SessionNumber};
use debrief_notes::vault::{Vault, basename};
use debrief_text::language::fold;

use super::Input;
use super::reading::Reading;

pub const NUMBER_QUESTION: &str = "number";
const INTERLUDE_FIELD: &str = "interlude";
const LONGEST_TITLE: usize = 120;

/// `spanned` is how many sessions the recap stands for.
pub fn settle(
    input: &Input,
    reading: &Reading,
    vault: &Vault,
    decisions: &Decisions,
    spanned: usize,
) -> (SessionNumber, Field, Option<Question>) {
    let field = |value: &str, error| Field { error, ..Field::new("session", "Session", FieldKind::Text, value) };
    let is_transcript = |session: &&Session| {
        session.source_hash.is_none()
            && (input.paths.contains(&Some(session.path.clone()))
                || basename(&session.path).to_lowercase().contains("transcript"))
    };
    let recaps = || reading.campaign.sessions.iter().filter(|session| !is_transcript(session));
    let next = recaps().map(|session| session.number.next()).max().unwrap_or(SessionNumber::whole(1)).spanning(spanned);
    let earlier = reading.earlier.as_ref();
    let own = earlier.and_then(|it| it.recap.as_ref().map(|recap| recap.number.clone()).or_else(|| it.record.number()));

    let typed = decisions.typed("session");
    let given =
        typed.as_deref().and_then(|typed| SessionNumber::labelled(typed).or_else(|| SessionNumber::parse(typed)));
    let error = match (&typed, &given, earlier.and_then(|it| it.recap.as_ref())) {
        (Some(typed), None, _) => Some(format!("{typed} is not a session number. Write it like 4, 4.5, 4a or 4-5.")),
        (_, Some(given), Some(recap)) if *given != recap.number => Some(format!(
            "This transcript is session {} already ({}). Undo that debrief to give it another number.",
            recap.number, recap.path
        )),
        _ => None,
    };
    let stated = || stated(input, decisions).map(|number| if spanned > 1 { number.spanning(spanned) } else { number });
    let after = |whole: u32| {
        let mut lettered = ('a'..='z').filter_map(|letter| SessionNumber::parse(&format!("{whole}{letter}")));
        lettered.find(|other| recaps().all(|session| session.number != *other))
    };
    let between = || {
        let named = given.clone().or_else(stated);
        if named.as_ref().is_some_and(|named| *named != SessionNumber::whole(named.first)) {
            return named;
        }
        let is_first = input.transcript.files.iter().any(|name| is_prologue(name));
        let last = named.map_or(if is_first { 0 } else { next.first.saturating_sub(1) }, |named| named.first);
        let zero = Some(SessionNumber::whole(0)).filter(|zero| last == 0 && recaps().all(|it| it.number != *zero));
        zero.or_else(|| after(last))
    };
    let is_between = own.is_none() && wants_interlude(input, decisions);
    let number = is_between.then(between).flatten().or(given.clone()).or(own).or_else(stated);
    let number = number.unwrap_or_else(|| next.clone());
    if error.is_some() || earlier.is_some_and(|it| it.recap.is_some()) {
        return (number.clone(), field(&typed.unwrap_or_else(|| number.padded(1)), error), None);
    }

    let file = format!("{}.md", reading.campaign.layout.recap_stem(&number, "", ""));
    let is_free = input.own.is_some() || !vault.contains(&vault.spelled(&file));
    let holder = recaps().filter(|session| session.number == number).max_by_key(|it| it.source_hash.is_some());
    let fits_beside = is_free && holder.is_some_and(|holder| holder.source_hash.is_none());
    let is_negative = typed.as_deref().is_some_and(|typed| typed.starts_with(['-', '−', '–']));
    let text = match holder {
        _ if is_negative => format!("A session's number cannot be {}.", typed.as_deref().unwrap_or_default()),
        Some(holder) if !(fits_beside && (given.is_some() || input.own.is_some())) => {
            format!("Session {number} has a note already ({}).", holder.path)
        }
        None if !is_free => format!("The recap of session {number} would be {file}, which is another note."),
        _ => return (number.clone(), field(&typed.unwrap_or_else(|| number.padded(1)), None), None),
    };
    let between = after(number.first).filter(|_| !is_negative);
    let choice = |number: &SessionNumber, note: &str| {
        Choice::new(number.padded(1), format!("Session {}{note}", number.padded(1)))
    };
    let options = [
        (fits_beside && !is_negative).then(|| choice(&number, ", beside that note")),
        (next != number || is_negative).then(|| choice(&next, ", the next")),
        between.map(|between| choice(&between, "")),
    ];
    let text = format!("{text} Which session is this?");
    let question = Question::new(NUMBER_QUESTION, text, options.into_iter().flatten().collect(), None, decisions);
    let chosen = question.answer.as_deref().and_then(SessionNumber::parse);
    let shown = typed.unwrap_or_else(|| chosen.as_ref().unwrap_or(&number).padded(1));
    (chosen.unwrap_or(next), field(&shown, None), Some(question))
}

/// What is played between two sessions takes a letter after the earlier one's number, and a prologue takes 0.
pub fn interlude_field(input: &Input, decisions: &Decisions) -> Field {
    Field::new(INTERLUDE_FIELD, "Between sessions", FieldKind::Toggle, wants_interlude(input, decisions))
}

fn wants_interlude(input: &Input, decisions: &Decisions) -> bool {
    // A session may well be called `Session 9 - Downtime`.
    let is_named = || input.transcript.files.iter().any(|it| is_interlude(it)) && stated(input, decisions).is_none();
    decisions.typed(INTERLUDE_FIELD).map_or_else(is_named, |value| value == "true")
}

pub fn is_interlude(path: &str) -> bool {
    is_prologue(path) || fold(basename(path)).split(' ').any(|word| matches!(word, "downtime" | "interlude"))
}

pub fn is_prologue(path: &str) -> bool {
    fold(basename(path)).split(' ').any(|word| word == "prologue")
}

/// By the file's name, else by a title above its speech.
fn stated(input: &Input, decisions: &Decisions) -> Option<SessionNumber> {
    if let Some(own) = input.own_session() {
        return own.number.clone();
    }
    let transcript = Some(&input.transcript).filter(|_| input.split_part(decisions).unwrap_or(0) == 0)?;
    let name = basename(transcript.files.first()?);
    let first_spoken = transcript.turns.first()?.lines[0];
    let lines = (1..).zip(transcript.copies.first()?.text.lines()).take(20);
    let mut titles = lines
        .filter(|(at, line)| line.len() <= LONGEST_TITLE && (*at < first_spoken || *at == 1 && line.starts_with('#')));
    let titled = |(_, title): (u32, &str)| {
        let title = title.trim_start_matches(|c: char| !c.is_alphanumeric());
        SessionNumber::labelled(title.trim_start_matches(|c: char| !c.is_alphabetic()))
    };
    SessionNumber::stated(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).or_else(|| titles.find_map(titled))
}
