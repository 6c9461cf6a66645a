//! What an earlier debrief left of words that have gone off the record since, and that a merge would keep as the user's.

use debrief_campaign::plan::Draft;
use debrief_campaign::record::{quote_blocks, quotes_in};
use debrief_campaign::review::{Choice, Decisions, Question};
use debrief_campaign::{Record, marks};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::{self, citation, splice};
use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;

use super::Session;

pub const QUESTION: &str = "off-record-line:";
const REMOVE: &str = "remove";

/// Removes each edited line that cites or quotes them, unless the user keeps it. `recap` is the recap's path.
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
    for path in earlier.notes.keys().map(String::as_str).chain([recap, &record.path]) {
        let Some(text) = draft.text(path).map(str::to_owned) else { continue };
        let is_left = |line: &str| match path == record.path && line.starts_with('“') {
            true => quotes_in(line).any(is_withdrawn),
            false => citation::marks(line).any(|(id, _)| ids.contains(&id)),
        };
        let removed = lines(&text).filter(|line| is_left(line.text)).filter(|line| {
            let (id, words) = (format!("{QUESTION}{}", fingerprint(line.text, 8)), markdown::plain(line.text));
            let options = vec![Choice::new(REMOVE, "Remove it"), Choice::new("keep", "Keep it")];
            let text = format!("Your line in {path} rests on words that are off the record: “{words}”");
            questions.push(Question::new(&id, text, options, Some(REMOVE), decisions));
            questions.last().is_some_and(|question| question.answer.as_deref() == Some(REMOVE))
        });
        let edits: Vec<_> = removed.map(|line| (line.start..line.next, "")).collect();
        if !edits.is_empty() {
            draft.write(path, splice::replace_all(&text, edits), "off the record");
        }
    }

    let made = vault.notes_under(&reading.campaign.root).filter(|note| !ids.is_empty() && marks::is_generated(note));
    for note in made.filter(|note| input.transcript.is_betrayed_by(&note.text)) {
        draft.warn(format!("{} may tell of what is now off the record. Write it again after this.", note.path));
    }
    questions
}
