//! Adds the session's events of consequence to `timeline.md`.

use debrief_campaign::EntityKind;
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::SessionBlock;
use debrief_campaign::plan::habit::Spot;
use debrief_campaign::plan::scribe::Scribe;
use debrief_notes::markdown::escape;
use debrief_text::language::Phrase;

use super::Writer;

pub fn write(writer: &Writer, scribe: &mut Scribe, draft: &mut Draft) {
    let (language, header) = (writer.language, writer.header);
    let path = writer.campaign.timeline(writer.vault);
    let events = writer.accepted.events.iter().filter(|event| event.consequential);
    let mut items =
        writer.linked_lines(events.map(|event| format!("- {}", writer.cite(&event.claim, &path))).collect(), &path);
    for kind in EntityKind::ALL {
        // Hearing of a place is not discovering it.
        let new = writer.entities.iter().filter(|(it, _)| it.kind == kind && it.known.is_none());
        let met = new.filter(|(it, _)| it.is_present || kind == EntityKind::Faction);
        let names: Vec<_> = met.map(|(entity, note)| writer.link(note, &entity.name, &path)).collect();
        items.extend((!names.is_empty()).then(|| format!("- {}", language.fill(kind.introduced(), names.join(", ")))));
    }
    if items.is_empty() || scribe.keeps_deleted(&path, draft) {
        return;
    }

    let existing = draft.text(&path);
    let summary = if existing.is_some() { writer.added_block() } else { String::new() };
    let text = existing.map_or_else(|| format!("# {}\n", language.say(Phrase::Timeline)), str::to_owned);
    let spot = Spot::in_timeline(&text);
    let label = spot.label(&header.label(), &header.number);
    let date = writer.accepted.in_world_date.as_ref().map(|date| format!(" — {}", escape::heading(&date.text)));
    let entry = spot.entry(&writer.link(&writer.recap, &label, &path), &items);
    let (title, lead) = (label + &date.unwrap_or_default(), Some(writer.recap_line(&path)));
    let block = SessionBlock { number: &header.number, title, lead, items, footnotes: Vec::new() };
    let text = scribe.share(&path, &text, &spot, &block, entry);
    draft.write(&path, text, &summary);
}
