//! A whole note for a new person, place or group, with only the sections that play gave something for.

use debrief_campaign::EntityKind;
use debrief_campaign::findings::{Claim, EntityFinding, Fact, ProfileField};
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{Heading, SessionBlock};
use debrief_campaign::plan::citations::locator;
use debrief_campaign::plan::scribe::Scribe;
use debrief_campaign::plan::template::{Template, property, property_list};
use debrief_campaign::record::Written;
use debrief_notes::markdown::escape;
use debrief_notes::markdown::frontmatter::Value;
use debrief_text::language::{Phrase, capitalised, fold};
use debrief_text::{Order, ends_sentence};

use super::Writer;

const PLACES_NAMED: usize = 3;

pub fn create(writer: &Writer, entity: &EntityFinding, path: &str, scribe: &mut Scribe, draft: &mut Draft) {
    let template = match entity.kind {
        EntityKind::Npc => Template::NPC,
        EntityKind::Location => Template::LOCATION,
        EntityKind::Faction => Template::FACTION,
    };
    let number = writer.header.number.to_string();
    let values =
        [("name", entity.name.as_str()), ("title", &entity.name), ("session", &number), ("date", &writer.header.date)];
    let mut text = template.start(&writer.templates(), draft, &values, &properties(writer, entity));

    let mut append = |section: Phrase, block: &str| {
        text = Heading::new(section, writer.language).append(&text, &writer.linked(block, path));
    };
    append(ProfileField::Identity.section(entity.kind), &opening(writer, entity, path));
    for Fact { field, claim } in details(entity) {
        let section = field.section(entity.kind);
        let is_labelled = field.phrase(entity.kind) != section;
        append(
            section,
            &if is_labelled {
                labelled(writer, entity, *field, claim, path)
            } else {
                format!("- {}", writer.cite(claim, path))
            },
        );
    }
    let history = Some(history(writer, entity, Vec::new(), path)).filter(|block| !block.items.is_empty());
    let text = history.map_or(text.clone(), |block| block.place_under(&text, history_heading(writer, entity.kind)));
    let heading = Heading::new(Phrase::DmSecrets, writer.language);
    let text = secrets(writer, entity, path).map_or(text.clone(), |block| block.place_under(&text, heading));

    let earlier = draft.text(path);
    let summary = if earlier.is_some() { writer.added_block() } else { String::new() };
    let text = scribe.merge((path, Written::WHOLE), path, earlier, &writer.tidied(text));
    draft.write(path, text, &summary);
}

fn properties(writer: &Writer, entity: &EntityFinding) -> Vec<(&'static str, Value)> {
    // A model may give a sentence where a name is wanted. That stands in the body alone.
    let is_name = |text: &&str| !ends_sentence(text) || text.split(' ').count() <= 3;
    let value = |field| property(fact(entity, field).map(|claim| claim.text.as_str()).filter(is_name));
    let word = |field| property(fact(entity, field).map(|claim| in_a_word(&claim.text).to_lowercase()).as_deref());
    let if_present = if entity.is_present { session_property(writer) } else { Value::Null };
    let mut properties = vec![
        ("name", property(Some(&entity.name))),
        ("aliases", property_list(&entity.aliases)),
        ("status", word(ProfileField::Status)),
    ];
    if entity.kind == EntityKind::Npc {
        properties.extend([
            ("affiliation", value(ProfileField::Affiliation)),
            ("first_appeared", session_property(writer)),
            ("last_seen", if_present),
            ("disposition", word(ProfileField::Attitude)),
            ("pronouns", value(ProfileField::Pronouns)),
            ("ancestry", value(ProfileField::Ancestry)),
        ]);
    } else {
        let is_place = entity.kind == EntityKind::Location;
        let first = if is_place { ("first_visited", if_present) } else { ("first_appeared", session_property(writer)) };
        properties.extend([("type", value(ProfileField::Type)), ("region", value(ProfileField::Region)), first]);
    }
    properties
}

/// `**Dwarf ferryman**. He runs the only crossing. (he/him)`
pub fn opening(writer: &Writer, entity: &EntityFinding, path: &str) -> String {
    let text = |field| fact(entity, field).map(|claim| claim.text.as_str());
    let said = fold(&format!("{} {}", entity.name, text(ProfileField::Identity).unwrap_or_default()));
    let role = text(ProfileField::Role).or(text(ProfileField::Type)).filter(|role| !repeats(role, &said));
    let is_unsaid = |ancestry: &&str| !repeats(ancestry, &said) && !repeats(ancestry, &fold(role.unwrap_or("")));
    let mut ancestry = text(ProfileField::Ancestry).filter(is_unsaid);
    let label = role.map(|role| {
        let words = ancestry.take().into_iter().chain([role]).collect::<Vec<_>>();
        format!("**{}**.", escape::inline(&capitalised(&words.join(" "))))
    });
    let aside = ancestry.into_iter().chain(text(ProfileField::Pronouns)).collect::<Vec<_>>().join(", ");
    let aside = (!aside.is_empty()).then(|| format!("({})", escape::inline(&aside)));
    let source =
        entity.facts.iter().rfind(|fact| fact.field == ProfileField::Identity || fact.field <= ProfileField::Type);
    let line: Vec<_> = label.into_iter().chain(text(ProfileField::Identity).map(escape::inline)).chain(aside).collect();
    source.map(|fact| writer.cite_as(&line.join(" "), &fact.claim, path)).unwrap_or_default()
}

/// Whether the noun of a label such as `old ferryman` is in a folded text already.
fn repeats(label: &str, said: &str) -> bool {
    fold(label).rsplit(' ').next().is_some_and(|noun| said.split(' ').any(|word| word == noun))
}

/// The facts that get a line of their own. That someone is alive shows in the properties.
pub fn details(entity: &EntityFinding) -> impl Iterator<Item = &Fact> {
    entity.facts.iter().filter(|Fact { field, claim }| match field {
        ProfileField::Status => !claim.text.eq_ignore_ascii_case("alive"),
        ProfileField::Identity | ProfileField::Secret => false,
        field => *field > ProfileField::Type,
    })
}

pub fn labelled(writer: &Writer, entity: &EntityFinding, field: ProfileField, claim: &Claim, path: &str) -> String {
    let text = writer.cite_as(&escape::inline(&capitalised(&claim.text)), claim, path);
    format!("- **{}:** {text}", writer.language.say(field.phrase(entity.kind)))
}

/// The session's block: `first`, then the facts that concern the entity, or else where it came up.
pub fn history<'a>(writer: &Writer<'a>, entity: &EntityFinding, first: Vec<String>, path: &str) -> SessionBlock<'a> {
    let mut items = first;
    items.extend(writer.history(entity).into_iter().map(|claim| format!("- {}", writer.cite(claim, path))));
    // A new note's opening says where it came up.
    if items.is_empty() && (entity.known.is_some() || fact(entity, ProfileField::Identity).is_none()) {
        items.push(format!("- {}", writer.cite(&came_up(writer, entity), path)));
    }
    block(writer, writer.linked_lines(items, path), Some(writer.recap_line(path)))
}

pub fn history_heading<'a>(writer: &Writer<'a>, kind: EntityKind) -> Heading<'a> {
    let layout = &writer.campaign.layout;
    let (phrase, custom) = match kind {
        EntityKind::Location => (Phrase::EventsHere, &layout.events_heading),
        EntityKind::Npc | EntityKind::Faction => (Phrase::PartyHistory, &layout.history_heading),
    };
    Heading { phrase, custom: custom.as_deref(), language: writer.language }
}

/// Without links to other notes, where a backlink would give the secret away.
pub fn secrets<'a>(writer: &Writer<'a>, entity: &EntityFinding, path: &str) -> Option<SessionBlock<'a>> {
    let secrets = entity.facts.iter().filter(|fact| fact.field == ProfileField::Secret);
    let items: Vec<_> = secrets.map(|fact| format!("- {}", writer.cite(&fact.claim, path))).collect();
    (!items.is_empty()).then(|| block(writer, items, None))
}

fn block<'a>(writer: &Writer<'a>, items: Vec<String>, lead: Option<String>) -> SessionBlock<'a> {
    SessionBlock { number: &writer.header.number, title: writer.header.label(), lead, items, footnotes: Vec::new() }
}

/// `Came up in play (12:03, 45:10).`
pub fn came_up(writer: &Writer, entity: &EntityFinding) -> Claim {
    let mut evidence: Vec<_> = entity.evidence.iter().take(PLACES_NAMED).cloned().collect();
    evidence.order_by_key(|it| (it.turn, it.start));
    let mut places: Vec<_> = evidence.iter().map(|it| locator(writer.transcript, it, writer.language)).collect();
    places.dedup();
    let text = match places.is_empty() {
        true => writer.language.say(Phrase::Mentioned).to_owned(),
        false => writer.language.fill(Phrase::CameUp, places.join(", ")),
    };
    Claim { text, evidence, ..Claim::default() }
}

pub fn fact(entity: &EntityFinding, field: ProfileField) -> Option<&Claim> {
    entity.facts.iter().rfind(|fact| fact.field == field).map(|fact| &fact.claim)
}

/// `wary` of `wary: thinks them thieves`, and nothing of a whole sentence.
pub fn in_a_word(text: &str) -> &str {
    let opening = text.split([':', ';', ',', '.', '(']).next().unwrap_or_default().trim();
    if opening.split(' ').count() <= 3 { opening } else { "" }
}

/// In English whatever the language, as queries over properties expect one form.
pub fn session_property(writer: &Writer) -> Value {
    Value::Text(format!("Session {}", writer.header.number))
}
