//! Takes out the lines that an earlier debrief wrote of words that have gone off the record since: all when the
//! session is not written again, and else what the merge kept as the user's.

use std::ops::Range;

use debrief_campaign::plan::Draft;
use debrief_campaign::record::{quote_blocks, quotes_in};
use debrief_campaign::review::{Choice, Decisions, Question};
use debrief_campaign::{Record, THREADS_NOTE, marks};
use debrief_notes::markdown::lines::{Line, lines};
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::{self, citation, splice};
use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;

use super::Session;

pub const QUESTION: &str = "off-record-line:";
const REMOVE: &str = "remove";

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

/// The line with those that it continues, and those that are indented below it.
fn passage(all: &[Line], at: usize) -> Range<usize> {
    let opens = |line: &Line| line.text.trim_start().starts_with(['-', '*', '|', '#', '“']);
    let first = (0..=at).rev().find(|&at| opens(&all[at]) || at == 0 || all[at - 1].is_blank()).unwrap_or(at);
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let below = all[at + 1..].iter().take_while(|line| !line.is_blank() && indent(line) > indent(&all[first]));
    all[first].start..below.last().unwrap_or(&all[at]).next
}
