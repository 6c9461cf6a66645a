//! A session's share of the note that a person, place or group has already: its block, and a few properties.

use debrief_campaign::findings::{EntityFinding, ProfileField};
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{self, Heading, SessionBlock};
use debrief_campaign::plan::habit::Spot;
use debrief_campaign::plan::scribe::{SECRETS, Scribe};
use debrief_campaign::plan::template::property;
use debrief_campaign::review::{Decisions, Item};
use debrief_campaign::{EntityKind, SessionNumber};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::link::links_in;
use debrief_notes::markdown::{address, outline, splice};
use debrief_text::language::Phrase;
use debrief_text::{DEATH, has_any};

use super::Writer;
use super::profile::{
    details, fact, history, history_heading, in_a_word, labelled, opening, secrets, session_property,
};

/// Gives the review's item for changes to the note's older text, if there are any. They are made only if it is ticked.
pub fn update(
    writer: &Writer,
    entity: &EntityFinding,
    path: &str,
    decisions: &Decisions,
    scribe: &mut Scribe,
    draft: &mut Draft,
) -> Option<Item> {
    let original = draft.text(path)?.to_owned();
    let tidied = Some(writer.tidied(writer.linked(&original, path))).filter(|text| *text != original);
    let id = format!("older:{path}");
    let is_tidied = tidied.is_some() && decisions.on(&id).is_selected(false);
    let item = tidied.as_ref().map(|tidied| {
        let badge = Some(tidying(&original, tidied));
        Item { id, text: entity.name.clone(), badge, selected: is_tidied, fixed: true, ..Item::default() }
    });
    let older = tidied.filter(|_| is_tidied).unwrap_or(original);

    let who = Some(opening(writer, entity, path)).filter(|line| !line.is_empty()).map(|line| format!("- {line}"));
    let traits = details(entity).map(|fact| labelled(writer, entity, fact.field, &fact.claim, path));
    let block = history(writer, entity, who.into_iter().chain(traits).collect(), path);
    let is_section = address::split(path).1.is_some();
    let spot = match is_section {
        true => Spot::in_section(&older, writer.header.label()),
        false => Spot::in_profile(&older, history_heading(writer, entity.kind)),
    };
    let title = spot.label(&block.title, block.number);
    let entry = spot.entry(&writer.link(&writer.recap, &title, path), &block.items);
    // Whoever writes their own recaps may have entered the session here too, in better words than a quotation.
    let is_entered = writer.header.own_recap.is_some()
        && writer.accepted.model.is_none()
        && spot.has(block.number)
        && !scribe.has_written(path);
    let block = SessionBlock { title, ..block };
    let mut text = if is_entered { older.clone() } else { scribe.share(path, &older, &spot, &block, entry) };
    if let Some(block) = secrets(writer, entity, path) {
        let heading = Heading::new(Phrase::DmSecrets, writer.language);
        let ready = || if is_section { with_subsection(&text, heading) } else { text.clone() };
        text = scribe.block(path, SECRETS, &text, &block, &|| block.place_under(&ready(), heading));
    }

    let mut changed = Vec::from_iter((text != older).then(|| writer.added_block()));
    let properties = frontmatter::parse(&text).unwrap_or_default();
    let was_found = scribe.value_before(path, "status").is_some_and(|status| status.eq_ignore_ascii_case("missing"));
    for (key, value, may_set) in
        new_properties(writer, entity, &text, &properties, was_found).into_iter().filter(|_| !is_section)
    {
        let updated = scribe.property(path, text.clone(), (key, &value), may_set);
        let status = value.text().filter(|_| key == "status").map(|status| format!("{key}: {status}"));
        changed.extend((updated != text).then(|| status.unwrap_or_else(|| key.to_owned())));
        text = updated;
    }
    changed.extend(is_tidied.then(|| writer.language.say(Phrase::Tidied).to_owned()));
    draft.write(path, text, &changed.join("; "));
    item
}

/// A section of a shared note, with `heading` below its own, where it cannot hide the sections that follow.
fn with_subsection(section: &str, heading: Heading) -> String {
    let own = outline::sections(section).into_iter().next().filter(|_| heading.find(section).is_none());
    own.map_or_else(
        || section.to_owned(),
        |own| {
            let line = format!("{} {}", "#".repeat(own.level + 1), heading.language.say(heading.phrase));
            splice::append_to_section(section, &own, &line)
        },
    )
}

/// What tidying a note comes to, such as `2 links, properties`.
fn tidying(original: &str, tidied: &str) -> String {
    let links = match links_in(tidied).len().saturating_sub(links_in(original).len()) {
        0 => None,
        count => Some(debrief_text::language::counted(count, "link")),
    };
    let [before, after] = [original, tidied].map(|text| text.get(..frontmatter::body_start(text)));
    links.into_iter().chain((before != after).then(|| "properties".to_owned())).collect::<Vec<_>>().join(", ")
}

/// What the session says of each, and whether the note may be changed to that. `was_found` is for a redo: its first run
/// changed the status from `missing`.
fn new_properties(
    writer: &Writer,
    entity: &EntityFinding,
    text: &str,
    properties: &Properties,
    was_found: bool,
) -> Vec<(&'static str, Value, bool)> {
    let number = &writer.header.number;
    let session_at = |key| properties.text(key).and_then(SessionNumber::labelled);
    let mut news = Vec::new();
    if entity.kind == EntityKind::Npc && entity.is_present {
        // A `last_seen` that names a place or a date is the user's own convention.
        let moves = session_at("last_seen").map_or(properties.text("last_seen").is_none(), |last| last < *number);
        news.push(("last_seen", session_property(writer), moves));
    }
    for key in ["first_appeared", "first_visited"] {
        let first = session_at(key).filter(|first| first >= number && entity.is_present);
        news.extend(first.map(|first| (key, session_property(writer), first > *number)));
    }
    // Only a model can tell that someone is there in person, and they may be there as a corpse.
    let is_unharmed = || {
        let told = history(writer, entity, vec![opening(writer, entity, "")], "");
        !told.items.iter().any(|line| has_any(line, DEATH))
    };
    let is_found = entity.kind == EntityKind::Npc && entity.is_present && writer.accepted.model.is_some();
    let was_missing = || properties.text("status").is_some_and(|status| status.eq_ignore_ascii_case("missing"));
    let status = fact(entity, ProfileField::Status).map(|it| in_a_word(&it.text));
    let status = status.or((is_found && (was_missing() || was_found) && is_unharmed()).then_some("alive"));
    let in_blocks = blocks::session_blocks(text, &blocks::body(text)).into_iter().map(|(number, _)| number);
    let is_latest = in_blocks.chain(session_at("last_seen")).all(|other| other <= *number);
    if let Some(status) = status.filter(|it| !it.is_empty()) {
        let is_change = !properties.text("status").unwrap_or("alive").eq_ignore_ascii_case(status);
        news.push(("status", property(Some(&status.to_lowercase())), is_latest && is_change));
    }
    let attitude = fact(entity, ProfileField::Attitude).map(|it| in_a_word(&it.text).to_lowercase());
    if let Some((attitude, old)) = attitude.filter(|it| !it.is_empty()).zip(properties.text("disposition")) {
        // One that no earlier session's line accounts for is the GM's own.
        let label = writer.language.say(ProfileField::Attitude.phrase(entity.kind));
        let is_drafted = text.to_lowercase().contains(&format!("**{label}:** {old}").to_lowercase());
        let moves = is_latest && (is_drafted || old == "unknown") && old != attitude;
        news.push(("disposition", property(Some(&attitude)), moves));
    }

    let known = entity.known.as_ref().and_then(|path| writer.campaign.entity_at(path));
    let noted = known.map(|known| known.aliases.as_slice()).unwrap_or_default();
    let further: Vec<_> = entity.aliases.iter().filter(|alias| !noted.contains(alias)).collect();
    if !further.is_empty() {
        let written = noted.iter().map(|alias| Value::Text(alias.clone()));
        let all = written.chain(further.into_iter().map(|alias| property(Some(alias))));
        news.push(("aliases", Value::List(all.collect()), true));
    }
    news
}
