//! The fields of `debrief --json`.

use debrief_campaign::findings::Claim;
use debrief_campaign::review::Item;
use serde_json::{Value, json};

use super::Outcome;

pub fn of(Outcome { review, header, accepted }: &Outcome) -> Value {
    let claim = |claim: &Claim| json!({ "text": claim.text, "evidence": claim.evidence });
    let with = |base: &Claim, extra: Value| {
        let mut value = claim(base);
        if let (Some(fields), Value::Object(extra)) = (value.as_object_mut(), extra) {
            fields.extend(extra);
        }
        value
    };
    let entities = review.groups.iter().flat_map(|group| &group.items).filter_map(entity);
    let flags = accepted.flags.iter().map(|flag| {
        let against = flag.against.as_ref();
        with(&flag.claim, json!({ "file": against.map(|note| &note.path), "line": against.map(|note| note.line) }))
    });
    let events = accepted.events.iter().map(|event| with(&event.claim, json!({ "scene": event.scene })));
    let lore = accepted.lore.iter().map(|lore| with(&lore.claim, json!({ "source": lore.source })));
    let moments = accepted.moments.iter().map(|moment| with(&moment.claim, json!({ "character": moment.character })));
    let threads = accepted
        .threads
        .iter()
        .map(|thread| with(&thread.claim, json!({ "name": thread.name, "change": thread.change })));
    let items = accepted.items.iter().map(|item| {
        with(
            &item.claim,
            json!({ "text": item.item, "detail": item.claim.text, "holder": item.holder, "fate": item.fate }),
        )
    });
    let stopped = accepted.stopped.iter().map(|end| with(&end.claim, json!({ "kind": end.kind })));
    let highlights = accepted.highlights.iter().map(|it| with(&it.claim, json!({ "credit": it.credit })));
    let story = accepted.story.iter().map(|paragraph| paragraph.iter().map(claim).collect::<Value>());
    let mut scene = None;
    let offered = review.groups.iter().filter(|group| group.id == "events").flat_map(|group| &group.items);
    let passages = offered.filter_map(|item| {
        scene = item.section.as_ref().or(scene);
        let is_passage = !item.selected && !item.text.is_empty();
        is_passage.then(|| json!({ "text": item.text, "evidence": item.evidence, "scene": scene }))
    });
    json!({
        "session": header.number.as_json(),
        "title": header.title,
        "date": header.date,
        "model": accepted.model,
        "summary": accepted.summary.iter().map(claim).collect::<Value>(),
        "story": story.collect::<Value>(),
        "stopped": stopped.collect::<Value>(),
        "best_moments": highlights.collect::<Value>(),
        "passages": passages.collect::<Value>(),
        "entities": entities.collect::<Value>(),
        "events": events.collect::<Value>(),
        "lore": lore.collect::<Value>(),
        "moments": moments.collect::<Value>(),
        "threads": threads.collect::<Value>(),
        "items": items.collect::<Value>(),
        "reminders": accepted.reminders.iter().map(claim).collect::<Value>(),
        "notes": accepted.notes.iter().map(claim).collect::<Value>(),
        "flags": flags.collect::<Value>(),
    })
}

fn entity(item: &Item) -> Option<Value> {
    let controls = item.entity.as_ref().filter(|controls| controls.merged_into.is_none())?;
    Some(json!({
        "kind": controls.kind,
        "name": item.text,
        "aliases": controls.aliases,
        "known": controls.known,
        "selected": item.selected,
        "doubt": item.doubt,
        "evidence": item.evidence,
    }))
}
