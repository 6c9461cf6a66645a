//! Takes out what an earlier debrief left of words that have gone off the record since: all of it when the session is not
//! written again, and else what the merge kept as the user's.

use std::ops::Range;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::template::property;
use debrief_campaign::record::{Written, quote_blocks, quotes_in};
use debrief_campaign::review::{Choice, Decisions, Question};
use debrief_campaign::{Record, THREADS_NOTE, marks};
use debrief_notes::markdown::lines::{Line, lines};
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::{self, citation, frontmatter, splice};
use debrief_notes::vault::{Vault, basename};
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::fold;

use super::Session;

pub const QUESTION: &str = "off-record-line:";
const MAY_REMAIN: &str =
    "A model had read these words, so a paraphrase could remain. To be sure, redo it with the model.";
const REMOVE: &str = "remove";

/// For a session that stays as it is otherwise. None when nothing new is marked.
pub fn mark_only<'a>(
    session: Session,
    recap: &str,
    vault: &'a Vault,
    decisions: &Decisions,
) -> Option<(Draft<'a>, Vec<Question>)> {
    let (earlier, marks) = (&session.reading.earlier.as_ref()?.record, &session.input.transcript.off_record.marks);
    let record = vault.note(earlier.path.as_ref()?).filter(|_| marks.iter().any(|it| !earlier.marks.contains(it)))?;
    let mut draft = Draft::new(vault);
    let questions = remove(session, earlier, recap, (vault, decisions), &mut draft);
    if session.header.own_recap.is_none() {
        drop_title(session, earlier, recap, &mut draft);
    }
    for (path, written) in &earlier.notes {
        take_back_properties(path, written, vault, &mut draft);
    }
    if vault.note(recap).is_some_and(|note| note.property("model").is_some()) {
        draft.warn(MAY_REMAIN.to_owned());
    }
    let mut kept = Record { marks: marks.clone(), ..earlier.clone() };
    // A new note that is left with no claim would still give its name away.
    kept.notes.retain(|path, written| {
        let base = written.parts.get(Written::WHOLE).and_then(|code| Base::parse(code));
        let is_unedited = vault.note(path).is_some_and(|note| base == Some(Base::of(&note.text)));
        let is_emptied = draft.text(path).is_some_and(|text| citation::marks(text).next().is_none());
        let goes = is_unedited && is_emptied && session.input.transcript.is_named_by(basename(path));
        if goes {
            draft.trash(path, "off the record");
        }
        !goes
    });
    let (quotes, after) = Record::around_comment(draft.text(&record.path)?);
    draft.write(&record.path, splice::insert(quotes, quotes.len(), &kept.comment()) + after, "");
    Some((draft, questions))
}

/// Asks about each edited passage that cites or quotes them. `recap` is the recap's path.
pub fn remove(
    Session { input, reading, .. }: Session,
    earlier: &Record,
    recap: &str,
    (vault, decisions): (&Vault, &Decisions),
    draft: &mut Draft,
) -> Vec<Question> {
    let record = earlier.path.as_ref().filter(|_| !input.transcript.hidden().is_empty());
    let Some(record) = record.and_then(|path| vault.note(path)) else { return Vec::new() };
    let is_withdrawn = |quote: String| input.source.withdraws(&quote, &input.transcript);
    let blocks = quote_blocks(&record.text).into_iter();
    let ids: Vec<_> = blocks.filter(|(_, block)| quotes_in(block).any(is_withdrawn)).map(|(id, _)| id).collect();

    let mut questions = Vec::new();
    for (key, written) in &earlier.notes {
        let path = match key.as_str() {
            Record::RECAP => recap,
            Record::QUOTES => &record.path,
            path => path,
        };
        let Some(text) = draft.text(path).map(str::to_owned) else { continue };
        let bases: Vec<_> = written.parts.values().filter_map(|code| Base::parse(code)).collect();
        let is_drafted = |line: &str| bases.iter().any(|base| base.has(line));
        let is_left = |line: &str| match path == record.path && line.starts_with('“') {
            true => quotes_in(line).any(is_withdrawn),
            // A thread's row cites nothing.
            false if path.ends_with(THREADS_NOTE) => {
                let news = line.trim_end_matches(['|', ' ']).rsplit(" | ").next().unwrap_or_default();
                !ids.is_empty() && is_drafted(line) && input.transcript.is_betrayed_by(news)
            }
            false => {
                let is_telling = || is_drafted(line) && input.transcript.is_named_by(&found_words(line, path == recap));
                citation::marks(line).any(|(id, _)| ids.contains(&id)) || is_telling()
            }
        };
        let all: Vec<_> = lines(&text).collect();
        let mut left: Vec<_> = (0..all.len()).filter(|&at| is_left(all[at].text)).map(|at| passage(&all, at)).collect();
        left.dedup_by(|next, kept| next.start < kept.end);
        // Neither losing the user's words nor keeping these is safe to assume.
        left.retain(|range| {
            if text[range.clone()].lines().all(is_drafted) {
                return true;
            }
            let id = format!("{QUESTION}{}", fingerprint(&text[range.clone()], 8));
            let options = vec![Choice::new(REMOVE, "Remove it"), Choice::new("keep", "Keep it")];
            let words = markdown::plain(&text[range.clone()]);
            let asked = format!("You edited this in {path}, and it rests on words that are off the record: “{words}”");
            questions.push(Question::new(&id, asked, options, None, decisions));
            questions.last().is_some_and(|question| question.answer.as_deref() == Some(REMOVE))
        });
        let edits: Vec<_> = left.into_iter().map(|range| (range, "")).collect();
        if !edits.is_empty() {
            draft.write(path, splice::replace_all(&text, edits), "off the record");
        }
    }

    let made = vault.notes_under(&reading.campaign.root).filter(|note| !ids.is_empty() && marks::is_generated(note));
    for note in made.filter(|note| input.transcript.is_betrayed_by(&note.text)) {
        let advice = "Write it again after this, and check the lines that you edited.";
        draft.warn(format!("{} may tell of what is now off the record. {advice}", note.path));
    }
    questions
}

/// What a drafted line took from the session, without the debrief's own labels and flags.
fn found_words(line: &str, is_recap: bool) -> String {
    let words = match line.split_once(": ") {
        _ if line.starts_with("- [ ]") => "",
        _ if citation::marks(line).next().is_some() || is_recap && line.starts_with("### ") => line,
        Some((label, rest)) if label.starts_with("- ") => rest,
        _ => "",
    };
    markdown::plain(&citation::without_marks(words))
}

/// A value that the session set goes with the last line that told of it.
fn take_back_properties(path: &str, written: &Written, vault: &Vault, draft: &mut Draft) -> Option<()> {
    let note = vault.note(path)?;
    for key in ["status", "disposition"] {
        let (text, Some(value)) = (draft.text(path)?, note.property(key)) else { continue };
        let tells = |text: &str| fold(&text[frontmatter::body_start(text)..]).contains(&fold(value));
        let before = written.value_before(key).map(String::as_str).or(written.is_created().then_some(""));
        if let Some(before) = before.filter(|_| tells(&note.text) && !tells(text)) {
            let restored = frontmatter::set(text, key, &property(Some(before).filter(|it| !it.is_empty()))).ok()?;
            draft.write(path, restored, "off the record");
        }
    }
    Some(())
}

/// A title that tells of them leaves the recap's heading, and the links that show it.
fn drop_title(session: Session, earlier: &Record, recap: &str, draft: &mut Draft) -> Option<()> {
    let heading = draft.text(recap)?.lines().find_map(|line| line.strip_prefix("# "))?.to_owned();
    let (label, title) = heading.split_once(" — ").filter(|(_, it)| session.input.transcript.is_named_by(it))?;
    let forms = [
        (format!("# {heading}"), format!("# {label}")),
        (format!("{}|{title}]]", basename(recap)), format!("{}|{label}]]", basename(recap))),
        (format!("[{title}]("), format!("[{label}](")),
    ];
    for path in earlier.notes.keys().map(String::as_str).chain([recap]).chain(earlier.path.as_deref()) {
        let Some(text) = draft.text(path).map(str::to_owned) else { continue };
        draft.write(path, forms.iter().fold(text, |text, (old, new)| text.replace(old, new)), "off the record");
    }
    Some(())
}

/// The line with those that it continues, and those that are indented below it.
fn passage(all: &[Line], at: usize) -> Range<usize> {
    let opens = |line: &Line| line.text.trim_start().starts_with(['-', '*', '|', '#', '“']);
    let first = (0..=at).rev().find(|&at| opens(&all[at]) || at == 0 || all[at - 1].is_blank()).unwrap_or(at);
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let below = all[at + 1..].iter().take_while(|line| !line.is_blank() && indent(line) > indent(&all[first]));
    all[first].start..below.last().unwrap_or(&all[at]).next
}
