//! The campaign on one page: a timeline, a map of who appeared where, and an index in plain tables.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{self, paragraphs};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::Decisions;
use debrief_campaign::{Entity, EntityKind, SessionNumber};
use debrief_notes::markdown::passages::{Shape, passages};
use debrief_notes::markdown::{self, escape};
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, Phrase};
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::names::{Found, folded};
use super::pen::Pen;
use super::presence::{Presence, Role, Sighting};
use super::wiki::Wiki;
use debrief_campaign::recaps::{Part, Recap};

/// A timeline runs sideways, and a wider one is too small to read in a note.
const SESSIONS_IN_A_ROW: usize = 4;
const EVENTS_A_SESSION: usize = 3;
const LABEL_CHARS: usize = 90;
/// A larger map is unreadable. The table below it has every pair.
const MOST_EDGES: usize = 40;
const SESSIONS_ON_AN_EDGE: usize = 4;

/// The sessions in which a place (first) and an NPC came up together, by their indexes.
type Meetings = BTreeMap<(usize, usize), BTreeSet<SessionNumber>>;

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let mut draft = Draft::new(vault);
    let mut note = Generated::locate(wiki, vault, &mut draft, "campaign overview", None, "campaign-overview");
    let pen = wiki.pen(&note.path);
    let overview = wiki.language.say(Phrase::Overview);
    let title =
        wiki.campaign.context.campaign_name.as_ref().map_or(overview.to_owned(), |name| format!("{name}: {overview}"));
    let presence = Presence::read(wiki, vault);
    let meetings = meetings(wiki, &presence);
    let index = |kind, facts| index(wiki, vault, &presence, &pen, kind, facts);
    let (affiliation, kind) = (("affiliation", Phrase::Affiliation), ("type", Phrase::Type));
    let body = paragraphs([
        format!("# {}", escape::heading(&title)),
        pen.section(Phrase::Timeline, &timeline(wiki, vault, &pen)),
        pen.section(Phrase::WhoWhere, &paragraphs([map(wiki, &meetings), meeting_table(wiki, &pen, &meetings)])),
        pen.section(Phrase::AllNpcs, &index(EntityKind::Npc, affiliation)),
        pen.section(Phrase::AllPlaces, &index(EntityKind::Location, kind)),
        pen.section(Phrase::AllFactions, &index(EntityKind::Faction, kind)),
    ]);
    note.write(&mut draft, &body, decisions);
    let mut outcome = Outcome::new(wiki, "Campaign overview".to_owned(), draft, json!({ "path": note.path }));
    outcome.point_to(note);
    outcome
}

fn timeline(wiki: &Wiki, vault: &Vault, pen: &Pen) -> String {
    let noted = noted_events(wiki, vault);
    let period = |recap: &Recap| {
        let told = recap.part(Part::Summary).chain(recap.part(Part::Events)).filter(|line| !line.is_aside);
        let events = noted.get(&recap.number).cloned().unwrap_or_else(|| told.map(|line| line.text.clone()).collect());
        let labels = recap.title.iter().chain(events.iter().take(EVENTS_A_SESSION)).map(|text| label(text));
        let events: String =
            labels.filter(|label| !label.is_empty()).map(|label| format!("\n        : {label}")).collect();
        format!("\n    {}{events}", label(&wiki.label(&recap.number)))
    };
    paragraphs(wiki.recaps.chunks(SESSIONS_IN_A_ROW).flat_map(|recaps| {
        let links: Vec<_> = recaps.iter().map(|recap| pen.link(&recap.path, &wiki.label(&recap.number))).collect();
        [format!("```mermaid\ntimeline{}\n```", recaps.iter().map(period).collect::<String>()), links.join(" · ")]
    }))
}

/// The events of consequence that `timeline.md` has for each session.
fn noted_events(wiki: &Wiki, vault: &Vault) -> BTreeMap<SessionNumber, Vec<String>> {
    let Some(note) = vault.note(&wiki.campaign.timeline(vault)) else { return BTreeMap::new() };
    let text = vault.veiled(&vault.preferences.privacy.public_text(&note.path, &note.text));
    let items: Vec<_> = passages(&text).into_iter().filter(|passage| passage.shape == Shape::Item).collect();
    let is_introduction = |event: &String| {
        let label = event.split(':').next().unwrap_or_default();
        EntityKind::ALL.iter().any(|kind| kind.introduced().matches(label))
    };
    let sessions = blocks::session_blocks(&text, &blocks::body(&text)).into_iter().map(|(number, section)| {
        let own = items.iter().filter(|item| section.body.contains(&item.range.start));
        let events = own.filter_map(|item| text.get(item.range.clone())).map(markdown::plain);
        (number, events.filter(|event| !is_introduction(event)).collect::<Vec<_>>())
    });
    sessions.filter(|(_, events)| !events.is_empty()).collect()
}

/// An NPC who acts or is met counts as being at the place that heads the scene, else at one that the same event names.
fn meetings(wiki: &Wiki, presence: &Presence) -> Meetings {
    let is_place =
        |index: &usize| wiki.is_public(*index) && wiki.campaign.entities[*index].kind == EntityKind::Location;
    let mut meetings = Meetings::new();
    for (npc, _) in wiki.public_entities().filter(|(_, entity)| entity.kind == EntityKind::Npc) {
        for Sighting { recap, line, .. } in presence.of(npc).iter().filter(|it| it.role > Role::Listed) {
            let of_scene = line.scene.iter().flat_map(|scene| wiki.names.in_text(scene)).find(is_place);
            // A place that someone speaks of, or sets out for, is not where they are.
            let is_here = |name: &Found| {
                let before = folded(&line.text[..name.range.start]);
                let before = before.trim_end_matches(" the").rsplit(' ').next().unwrap_or_default().to_owned();
                wiki.language != Language::English || matches!(&*before, "at" | "in" | "inside" | "reached" | "entered")
            };
            let named = wiki.names.find(&line.text).into_iter().filter(is_here).filter_map(|name| name.entity());
            if let Some(place) = of_scene.into_iter().chain(named).find(is_place) {
                meetings.entry((place, npc)).or_default().insert(recap.number.clone());
            }
        }
    }
    meetings
}

fn map(wiki: &Wiki, meetings: &Meetings) -> String {
    let mut edges: Vec<_> = meetings.iter().collect();
    edges.order_by_key(|(_, sessions)| Reverse((sessions.last(), sessions.len())));
    edges.truncate(MOST_EDGES);
    edges.order_by_key(|(pair, _)| **pair);
    // Named by the note, so that a line stays the same when other notes come and go.
    let node = |index: usize, [open, close]: [&str; 2]| {
        let Entity { path, name, .. } = &wiki.campaign.entities[index];
        let text = Some(label(name)).filter(|text| !text.is_empty()).unwrap_or_else(|| "?".to_owned());
        format!("n{}{open}\"{text}\"{close}", fingerprint(path, 6))
    };
    let edge = |(&(place, npc), sessions): (&(usize, usize), &BTreeSet<SessionNumber>)| {
        let latest = sessions.iter().skip(sessions.len().saturating_sub(SESSIONS_ON_AN_EDGE));
        let numbers: Vec<_> = latest.map(|number| number.padded(1)).collect();
        format!("\n    {} ---|\"{}\"| {}", node(npc, ["([", "])"]), numbers.join(", "), node(place, ["[", "]"]))
    };
    let lines: String = edges.into_iter().map(edge).collect();
    if lines.is_empty() { lines } else { format!("```mermaid\nflowchart LR{lines}\n```") }
}

fn meeting_table(wiki: &Wiki, pen: &Pen, meetings: &Meetings) -> String {
    let link = |index: usize| pen.cell_link(&wiki.campaign.entities[index].path, &wiki.campaign.entities[index].name);
    let pairs: Vec<_> = meetings.keys().collect();
    let rows = pairs.chunk_by(|one, next| one.0 == next.0).filter_map(|at_place| {
        let npcs: Vec<_> = at_place.iter().map(|(_, npc)| link(*npc)).collect();
        Some([link(at_place.first()?.0), npcs.join(", ")])
    });
    pen.table([Phrase::AllPlaces, Phrase::AllNpcs], rows)
}

/// `fact` is a property and its column's title.
fn index(
    wiki: &Wiki,
    vault: &Vault,
    presence: &Presence,
    pen: &Pen,
    kind: EntityKind,
    (key, title): (&str, Phrase),
) -> String {
    let mut entities: Vec<_> = wiki.public_entities().filter(|(_, entity)| entity.kind == kind).collect();
    entities.order_by_cached_key(|(_, entity)| super::names::key(&entity.name));
    let rows = entities.into_iter().map(|(index, entity)| {
        let facts = vault.note(&entity.path).and_then(|note| note.properties().ok()).map(|all| all.list(key));
        [
            pen.cell_link(&entity.path, &entity.name),
            escape::cell(&markdown::plain(&vault.veiled(&facts.unwrap_or_default().join(", ")))),
            escape::cell(&presence.status(index)),
            pen.session(wiki.appearances.get(index).and_then(BTreeSet::first)),
            pen.session(presence.last_seen(index).as_ref()),
        ]
    });
    pen.table([Phrase::EntityName, title, Phrase::Status, Phrase::FirstSession, Phrase::LastSession], rows)
}

/// Mermaid has no escape that works in every diagram, so a label keeps only what can never be syntax or HTML.
fn label(text: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || ",.!?’“”…—–-".contains(c);
    let inert = shortened(text, LABEL_CHARS).replace('\'', "’").replace(|c| !is_kept(c), " ");
    escape::one_line(&inert)
}
