//! Applies new off-record marks to a session that is not written again.

use debrief_campaign::Record;
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::template::property;
use debrief_campaign::record::Written;
use debrief_campaign::review::{Decisions, Question};
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::{citation, frontmatter, splice};
use debrief_notes::vault::{Vault, basename};
use debrief_text::language::fold;

use super::{Session, withdrawn};

const MAY_REMAIN: &str =
    "A model had read these words, so a paraphrase could remain. To be sure, redo it with the model.";

/// None when nothing new is marked.
pub fn mark_only<'a>(
    session: Session,
    recap: &str,
    vault: &'a Vault,
    decisions: &Decisions,
) -> Option<(Draft<'a>, Vec<Question>)> {
    let (earlier, marks) = (&session.reading.earlier.as_ref()?.record, &session.input.transcript.off_record.marks);
    let record = vault.note(earlier.path.as_ref()?).filter(|_| marks.iter().any(|it| !earlier.marks.contains(it)))?;
    let mut draft = Draft::new(vault);
    let questions = withdrawn::remove(session, earlier, recap, (vault, decisions), &mut draft);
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
