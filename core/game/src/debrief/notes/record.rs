//! The session's record: the quotes that its marks lead to, and what a redo starts from.

use debrief_campaign::Record;
use debrief_campaign::findings::ThreadUpdate;
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::paragraphs;
use debrief_campaign::plan::scribe::Scribe;
use debrief_campaign::record::{OWN_RECAP, RECORD_TYPE, Sketch, ThreadBefore, Written, quote_blocks, quotes_in};
use debrief_campaign::review::{Decisions, Group, Sieve};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::{citation, escape, splice};
use debrief_text::language::Phrase;

use super::super::earlier::{REDO_QUESTION, UNDONE_QUESTION};
use super::super::number::NUMBER_QUESTION;
use super::super::reading::SESSIONS_QUESTION;
use super::sections::Sections;
use super::{DOWNGRADE_QUESTION, Session, Writer};

/// These are answered for one run.
const PASSING_QUESTIONS: [&str; 6] =
    [REDO_QUESTION, UNDONE_QUESTION, NUMBER_QUESTION, SESSIONS_QUESTION, DOWNGRADE_QUESTION, "conflict:"];

/// All of it but what was written.
pub fn of(session: Session, earlier: &Record, decisions: &Decisions, shown: &[Group]) -> Record {
    let Session { input, reading, header, accepted } = session;
    let sieve = Sieve::new(decisions, Some(&input.transcript));
    let items = || shown.iter().flat_map(|group| &group.items).flat_map(|item| item.children.iter().chain([item]));
    let mut kept = Decisions {
        items: decisions.items.clone(),
        added: decisions.added.clone(),
        fields: decisions.fields.clone(),
        answers: decisions.answers.clone(),
        ..Decisions::default()
    };
    kept.items.retain(|id, it| *it != Default::default() && (!sieve.betrays(it) || items().any(|item| item.id == *id)));
    kept.added.retain(|added| sieve.keeps(added));
    kept.answers.retain(|id, _| !PASSING_QUESTIONS.iter().any(|passing| id.starts_with(passing)));
    kept.fields.retain(|id, value| id != "session" && !value.is_empty());
    kept.fields.insert("date".to_owned(), header.date.clone());

    let turns = input.transcript.turns.get(reading.session_turns()).unwrap_or_default();
    let is_same_source = earlier.source_hash == reading.source_hash && earlier.path.is_some();
    let before = |update: &ThreadUpdate| ThreadBefore {
        name: update.name.clone(),
        was_open: reading.campaign.threads.iter().find(|it| it.is_called(&update.name)).map(|thread| thread.open),
    };
    Record {
        session: header.number.padded(1),
        source_hash: reading.source_hash.clone(),
        sketch: if is_same_source {
            earlier.sketch.clone()
        } else {
            Sketch::of(turns.iter().map(|it| it.text.as_str()))
        },
        marks: input.transcript.off_record.marks.clone(),
        decisions: kept,
        threads: accepted.threads.iter().map(before).collect(),
        ..Record::default()
    }
}

/// Comes last, once every claim is cited.
pub fn write(
    writer: Writer,
    session: Session,
    mut record: Record,
    sources: &[String],
    scribe: &mut Scribe,
    draft: &mut Draft,
) {
    let (language, path) = (writer.language, writer.record.clone());
    let existing = draft.text(&path).map(str::to_owned);
    let (mine, after) = existing.as_deref().map(Record::around_comment).unzip();
    let mut properties = vec![("type", Value::from(RECORD_TYPE)), ("source", source_property(sources))];
    let own = writer.header.own_recap.as_ref();
    properties.extend(own.map(|path| (OWN_RECAP, Value::Text(format!("[[{}]]", path.trim_end_matches(".md"))))));
    properties.extend(own.and(writer.accepted.model.as_deref()).map(|model| ("model", Value::from(model))));
    let opening = [
        format!(
            "{}\n# {}",
            frontmatter::render(&Properties::from_iter(properties)),
            escape::heading(&language.fill(Phrase::RecordOf, writer.header.label()))
        ),
        language.fill(Phrase::RecordIntro, writer.link(&writer.recap, &writer.header.title, &path)),
        own.map(|_| Sections(&writer).beside_own()).unwrap_or_default(),
    ];

    // A line that the user made theirs keeps its quote, unless those words have gone off the record.
    let notes = scribe.written.keys().chain([&writer.recap]).filter_map(|path| draft.text(path));
    let cited: Vec<&str> = notes.flat_map(citation::marks).map(|(id, _)| id).collect();
    let mut blocks = writer.citations.into_blocks();
    let is_withdrawn = |quote: String| session.input.source.withdraws(&quote, &session.input.transcript);
    for (id, block) in quote_blocks(mine.unwrap_or_default()) {
        if cited.contains(&id) && blocks.iter().all(|(new, _)| new != id) && !quotes_in(block).any(is_withdrawn) {
            blocks.push((id.to_owned(), block.replace('\r', "")));
        }
    }
    let quotes = paragraphs(opening.into_iter().chain(blocks.into_iter().map(|(_, block)| block))) + "\n\n";
    let quotes = scribe.merge((Record::QUOTES, Written::WHOLE), &path, mine, &quotes);

    record.notes = std::mem::take(&mut scribe.written);
    let text = splice::insert(&quotes, quotes.len(), &record.comment()) + after.unwrap_or_default();
    draft.write(&path, text, if existing.is_some() { language.say(Phrase::Redone) } else { "" });
}

pub fn source_property(sources: &[String]) -> Value {
    if let [only] = sources { only.as_str().into() } else { Value::list(sources.to_vec()) }
}
