//! One page to read before the next game.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{paragraphs, session_blocks};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::Decisions;
use debrief_campaign::{Entity, EntityKind, Thread};
use debrief_notes::markdown::passages::{Shape, passages};
use debrief_notes::markdown::{self, citation, escape};
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::language::{Phrase, fold};
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::pen::Pen;
use super::presence::{Presence, Role, Sighting};
use super::wiki::{Wiki, is_private};
use debrief_campaign::recaps::{Line, Part, Recap};

const EVENTS_RECALLED: usize = 5;
const MOST_NPCS: usize = 12;
const NEWS_CHARS: usize = 240;
/// The labels of Where We Stopped that have a section of their own.
const PRESSING: [Phrase; 2] = [Phrase::Deadline, Phrase::Promise];

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let (language, next) = (wiki.language, wiki.campaign.next_session());
    let mut draft = Draft::new(vault);
    let stem = format!("prep/session-{next}-prep");
    let mut note = Generated::locate(wiki, vault, &mut draft, "prep sheet", Some(&next), &stem);
    let pen = wiki.pen(&note.path);

    let reminders = open_lines(wiki, |line| line.done == Some(false) && line.part != Part::Flags);
    let flags = open_lines(wiki, |line| {
        line.part == Part::Flags && line.done != Some(true) && (line.done.is_some() || line.shape != Shape::Paragraph)
    });
    let presence = Presence::read(wiki, vault);
    let undead = wiki.public_entities().filter_map(|(index, npc)| {
        let Sighting { recap, words, .. } = presence.deed_after_death(index)?;
        Some((*recap, format!("{} “{}”", language.fill(Phrase::DeadButActs, &npc.name), shortened(words, NEWS_CHARS))))
    });
    let mut flags: Vec<_> = undead.chain(flags).collect();
    flags.retain(|(_, text)| {
        let is_dismissed = |flag: &String| !fold(flag).is_empty() && fold(text).starts_with(&fold(flag));
        !wiki.campaign.glossary.dismissed_flags.iter().any(is_dismissed)
    });
    // Not as tasks: each is ticked in its recap, which the link leads to.
    let list = |title, lines: &[(&Recap, String)]| {
        let items: Vec<_> = lines.iter().map(|(recap, text)| pen.item(text, Some(recap))).collect();
        if items.is_empty() { String::new() } else { pen.section(title, &items.join("\n")) }
    };
    let threads = open_threads(wiki, vault);
    let thread_rows = threads.iter().map(|(thread, idle)| {
        [
            thread.arc.as_ref().map_or_else(|| escape::cell(&thread.name), |arc| pen.cell_link(arc, &thread.name)),
            idle.map(|idle| idle.to_string()).unwrap_or_default(),
            pen.session(thread.last_session.as_ref()),
            escape::cell(&shortened(thread_news(wiki, thread), NEWS_CHARS)),
        ]
    });
    let thread_columns = [Phrase::Thread, Phrase::SessionsIdle, Phrase::LastSession, Phrase::Latest];
    let body = paragraphs([
        format!("# {}: {}", wiki.label(&next), language.say(Phrase::PrepSheet)),
        wiki.recaps.last().map_or_else(|| pen.section(Phrase::Previously, ""), |last| last_session(wiki, &pen, last)),
        pen.section(Phrase::OpenThreads, &pen.table(thread_columns, thread_rows)),
        list(Phrase::Deadlines, &wiki.lately(&PRESSING).collect::<Vec<_>>()),
        pen.section(Phrase::LikelyNpcs, &likely_npcs(wiki, vault, &presence, &threads, &pen)),
        list(Phrase::OpenReminders, &reminders),
        list(Phrase::OpenFlags, &flags),
        format!("## {}", language.say(Phrase::OwnPlans)),
    ]);
    note.write(&mut draft, &body, decisions);

    let texts = |lines: &[(&Recap, String)]| lines.iter().map(|(_, text)| text.clone()).collect::<Vec<_>>();
    let idle: Vec<_> = threads.iter().map(|(thread, idle)| json!({ "name": thread.name, "idle": idle })).collect();
    let data = json!({
        "session": next.as_json(), "path": note.path, "threads": idle,
        "reminders": texts(&reminders), "flags": texts(&flags),
    });
    let mut outcome = Outcome::new(wiki, format!("Prep sheet for session {next}"), draft, data);
    outcome.point_to(note);
    outcome
}

/// Where play stopped and the story to read aloud. A recap without a story gives its summary and how it ended.
fn last_session(wiki: &Wiki, pen: &Pen, last: &Recap) -> String {
    let told = |part| last.part(part).filter(|line| !line.is_aside).collect::<Vec<_>>();
    let section = |title, body: String| if body.is_empty() { body } else { pen.section(title, &body) };
    let story = as_written(pen, &told(Part::Story));
    let previously = if story.is_empty() {
        let summary = told(Part::Summary).iter().map(|line| &*line.text).collect::<Vec<_>>().join(" ");
        let mut events = told(Part::Events);
        events.retain(|event| !summary.contains(&event.text));
        let ending = if events.is_empty() { told(Part::Named) } else { events };
        let item = |line: &&Line| match line.scene.as_ref().filter(|_| line.part == Part::Named) {
            Some(scene) => format!("- {}", pen.prose(&format!("{scene}. {}", line.text))),
            None => format!("- {}", pen.prose(&line.text)),
        };
        let ending: Vec<_> = ending.iter().skip(ending.len().saturating_sub(EVENTS_RECALLED)).map(item).collect();
        paragraphs([pen.prose(&summary), ending.join("\n")])
    } else {
        String::new()
    };
    let stopped = last.loose_ends().filter(|(labels, _)| !PRESSING.iter().any(|label| labels.contains(label)));
    paragraphs([
        wiki.language.fill(Phrase::SeeRecap, pen.link(&last.path, &wiki.heading(last))),
        section(Phrase::Stopped, as_written(pen, &stopped.map(|(_, line)| line).collect::<Vec<_>>())),
        section(Phrase::Story, story),
        section(Phrase::Previously, previously),
    ])
}

/// In their paragraphs and lists, with their labels in bold.
fn as_written(pen: &Pen, lines: &[&Line]) -> String {
    let text = |line: &Line| match line.text.split_once(':').filter(|_| line.has_label) {
        Some((label, rest)) => format!("**{}:** {}", escape::inline(label), pen.prose(rest)).trim_end().to_owned(),
        None => pen.prose(&line.text),
    };
    let is_item = |line: &Line| line.shape != Shape::Paragraph;
    let blocks = lines.chunk_by(|one, next| one.start == next.start || is_item(one) && is_item(next));
    paragraphs(blocks.map(|block| {
        let written = block.iter().map(|line| match (is_item(line), line.is_nested) {
            (false, _) => format!(" {}", text(line)),
            (true, false) => format!("\n- {}", text(line)),
            (true, true) => format!("\n  - {}", text(line)),
        });
        written.collect::<String>().trim_start().to_owned()
    }))
}

/// Each with the number of sessions since it last moved. First come those that a deadline, the cliffhanger or the
/// players' plans touch, in that order, and then those that moved most lately.
fn open_threads<'a>(wiki: &'a Wiki, vault: &Vault) -> Vec<(&'a Thread, Option<u32>)> {
    let next = wiki.campaign.next_session().first;
    let is_listed = |thread: &&Thread| thread.open && !thread.arc.as_ref().is_some_and(|arc| is_private(vault, arc));
    let idle = |thread: &Thread| thread.last_session.as_ref().map(|last| next.saturating_sub(last.next().first));
    let mut threads: Vec<_> =
        wiki.campaign.threads.iter().filter(is_listed).map(|thread| (thread, idle(thread))).collect();
    let ends: Vec<_> = wiki.recaps.last().into_iter().flat_map(Recap::loose_ends).collect();
    let pull = |thread: &Thread| {
        let own = wiki.names.of_the_world(&format!("{}. {}", thread.name, thread_news(wiki, thread)));
        [Phrase::Deadline, Phrase::Cliffhanger, Phrase::Plan, Phrase::Promise].map(|label| {
            let mut lines = ends.iter().filter(|(labels, _)| labels.contains(&label));
            lines.any(|(_, line)| !wiki.names.of_the_world(&line.text).is_disjoint(&own))
        })
    };
    threads.order_by_cached_key(|(thread, idle)| (Reverse(pull(thread)), idle.unwrap_or(u32::MAX)));
    threads
}

/// What the latest recap that lists the thread says of it.
fn thread_news<'a>(wiki: &'a Wiki, thread: &'a Thread) -> &'a str {
    let rows = wiki.recaps.iter().rev().flat_map(|recap| recap.part(Part::Threads));
    let mut own = rows.filter(|row| row.text.split_once(" | ").is_some_and(|(name, _)| thread.is_called(name)));
    own.next().and_then(|row| row.text.rsplit(" | ").next()).unwrap_or(&thread.summary)
}

/// The living who are named where play stopped, then those who were there last time, then those in the liveliest threads.
fn likely_npcs(
    wiki: &Wiki,
    vault: &Vault,
    presence: &Presence,
    threads: &[(&Thread, Option<u32>)],
    pen: &Pen,
) -> String {
    let Some(last) = wiki.recaps.last() else { return String::new() };
    let lively = threads.iter().filter(|(_, idle)| idle.is_none_or(|idle| idle == 0));
    let in_threads: BTreeSet<_> = lively
        .flat_map(|(thread, _)| wiki.names.in_text(&thread.name).chain(wiki.names.in_text(thread_news(wiki, thread))))
        .collect();
    let npcs = wiki.public_entities().filter(|(index, npc)| npc.kind == EntityKind::Npc && !presence.is_dead(*index));
    let ranked = npcs.filter_map(|(index, npc)| {
        let lately = || presence.of(index).iter().filter(|it| it.recap.number == last.number);
        let is_at_the_end = lately().any(|it| it.line.part == Part::Stopped);
        // An outline cannot tell who was there.
        let there = lately().filter(|it| it.role > Role::Mentioned || last.is_outline);
        let rank = (
            is_at_the_end,
            there.map(|it| (it.line.part == Part::Events, it.line.start)).max(),
            in_threads.contains(&index),
        );
        (rank != (false, None, false)).then_some((Reverse(rank), index, npc))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.order_by_key(|(rank, ..)| *rank);
    let line = |(_, index, npc): &(_, usize, &Entity)| {
        let status = Some(presence.status(*index)).filter(|status| !matches!(&**status, "" | "alive" | "unknown"));
        let status = status.map(|status| format!(", {}", escape::inline(&status))).unwrap_or_default();
        let told = || {
            presence
                .of(*index)
                .iter()
                .filter(|it| matches!(it.line.part, Part::Events | Part::Interactions | Part::Other))
        };
        let news =
            told().filter(|it| it.role > Role::Mentioned).max_by_key(|it| (&it.recap.number, it.role > Role::Listed));
        let news = news.map(|Sighting { recap, words, .. }| {
            let words = shortened(words.rsplit(" | ").next().unwrap_or_default(), NEWS_CHARS);
            format!(
                "{}: {words}{}",
                wiki.language.say(Phrase::Latest),
                if recap.number == last.number { String::new() } else { format!(" ({})", wiki.label(&recap.number)) }
            )
        });
        let words: Vec<_> = sketch(wiki, vault, &npc.path).into_iter().chain(news).collect();
        format!("- **{}**{status} — {}", pen.link(&npc.path, &npc.name), escape::inline(&words.join(" ")))
            .trim_end_matches([' ', '—'])
            .to_owned()
    };
    ranked.iter().take(MOST_NPCS).map(line).collect::<Vec<_>>().join("\n")
}

/// Who they are, how they talk and what they want, from the public part of their note.
fn sketch(wiki: &Wiki, vault: &Vault, path: &str) -> Vec<String> {
    let Some(note) = vault.note(path) else { return Vec::new() };
    let text = vault.veiled(&vault.preferences.privacy.public_text(path, &note.text));
    let all = passages(&text)
        .into_iter()
        .filter(|it| it.quote.is_none() && matches!(it.shape, Shape::Paragraph | Shape::Item));
    let words =
        |range| escape::one_line(&markdown::plain(&citation::without_marks(text.get(range).unwrap_or_default())));
    let all: Vec<_> = all.map(|passage| (passage.range.start, words(passage.range))).collect();
    let history = session_blocks(&text, &(0..text.len())).first().map_or(text.len(), |(_, block)| block.heading.start);
    let is_labelled = |words: &str| words.split_once(':').is_some_and(|(label, _)| label.split(' ').count() <= 2);
    let who = all.iter().find(|(start, words)| *start < history && !words.is_empty() && !is_labelled(words));
    let traits = [Phrase::Manner, Phrase::Wants].into_iter().filter_map(|label| {
        let latest =
            all.iter().rev().find_map(|(_, words)| words.split_once(':').filter(|(own, _)| label.matches(own)));
        latest.map(|(_, words)| format!("{}:{words}", wiki.language.say(label)))
    });
    who.map(|(_, words)| words.clone()).into_iter().chain(traits).map(|words| shortened(&words, NEWS_CHARS)).collect()
}

fn open_lines(wiki: &Wiki, is_open: impl Fn(&Line) -> bool) -> Vec<(&Recap, String)> {
    let all = wiki
        .recaps
        .iter()
        .rev()
        .flat_map(|recap| recap.lines.iter().chain(&recap.found).map(move |line| (recap, line)));
    // A list of tasks may be carried from recap to recap, and then its latest state holds.
    let mut seen = BTreeSet::new();
    let latest = all.filter(|(_, line)| line.done.is_none() || seen.insert(fold(&line.text)));
    latest.filter(|(_, line)| is_open(line)).map(|(recap, line)| (recap, line.text.clone())).collect()
}
