//! Adds the session's events of consequence to `timeline.md`.

use super::Writer;
use crate::campaign::TIMELINE_NOTE;
use crate::language::Phrase;
use crate::markdown::escape;
use crate::plan::Draft;
use crate::plan::blocks::{self, SessionBlock};
use crate::plan::footnotes::Footnotes;

pub fn write(writer: &Writer, draft: &mut Draft) {
    let (language, header) = (writer.language, writer.header);
    let path = writer.campaign.path(writer.vault, TIMELINE_NOTE);
    let existing = draft.text(&path);
    let text = existing.map_or_else(|| format!("# {}\n", language.say(Phrase::Timeline)), str::to_owned);

    // On a redo, an event that the earlier recap had was put here then, and may have been reworded or removed since.
    let earlier_recap = writer.vault.note(&writer.recap).map_or("", |note| note.text.as_str());
    let has_block =
        blocks::session_blocks(&text, &blocks::body(&text)).iter().any(|(number, _)| *number == header.number);
    let earlier = Footnotes::new(language, if has_block { earlier_recap } else { "" });
    let events =
        writer.accepted.events.iter().filter(|event| event.consequential && !earlier.already_cites(&event.claim));
    let mut items =
        writer.linked_lines(events.map(|event| format!("- {}", escape::inline(&event.claim.text))).collect(), &path);
    for (entity, note) in writer.entities.iter().filter(|(entity, _)| entity.known.is_none()) {
        items.push(format!("- {}", language.fill(entity.kind.introduced(), writer.link(note, &entity.name, &path))));
    }
    if items.is_empty() {
        return;
    }

    let title = match &writer.accepted.in_world_date {
        Some(date) => format!("{} — {}", header.label(), escape::heading(&date.text)),
        None => header.label(),
    };
    let summary = if existing.is_some() { writer.added_block() } else { String::new() };
    let block = SessionBlock {
        number: &header.number,
        title,
        lead: Some(writer.recap_line(&path)),
        items,
        footnotes: Vec::new(),
    };
    draft.write(&path, block.place(&text, blocks::body(&text), 2), &summary);
}
