//! One page to read before the next game.

use std::cmp::Reverse;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::paragraphs;
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::Decisions;
use debrief_campaign::{EntityKind, Thread};
use debrief_notes::markdown::escape;
use debrief_notes::markdown::passages::Shape;
use debrief_notes::vault::Vault;
use debrief_text::language::{Phrase, fold};
use debrief_text::sorting::Order;
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::pen::Pen;
use super::recaps::{Line, Part, Recap};
use super::wiki::{Wiki, is_private};

const EVENTS_RECALLED: usize = 5;
const MOST_NPCS: usize = 20;
const NEWS_CHARS: usize = 160;

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let (language, next) = (wiki.language, wiki.campaign.next_session());
    let mut draft = Draft::new(vault);
    let stem = format!("prep/session-{next}-prep");
    let mut note = Generated::locate(wiki, vault, &mut draft, "prep sheet", Some(&next), &stem);
    let pen = wiki.pen(&note.path);

    let reminders = open_lines(wiki, |line| line.done == Some(false) && line.part != Part::Flags);
    let flags = open_lines(wiki, |line| {
        let is_dismissed = |flag: &String| !fold(flag).is_empty() && fold(&line.text).starts_with(&fold(flag));
        line.part == Part::Flags
            && line.done != Some(true)
            && (line.done.is_some() || line.shape != Shape::Paragraph)
            && !wiki.campaign.glossary.dismissed_flags.iter().any(is_dismissed)
    });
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
        pen.section(Phrase::NpcsLastSeen, &npcs(wiki, vault, &pen)),
        pen.section(Phrase::OpenReminders, &with_sessions(wiki, &pen, &reminders)),
        pen.section(Phrase::OpenFlags, &with_sessions(wiki, &pen, &flags)),
        format!("## {}", language.say(Phrase::OwnPlans)),
    ]);
    note.write(&mut draft, &body, decisions);

    let texts = |lines: &[(&Recap, &Line)]| lines.iter().map(|(_, line)| line.text.clone()).collect::<Vec<_>>();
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
    paragraphs([
        wiki.language.fill(Phrase::SeeRecap, pen.link(&last.path, &wiki.heading(last))),
        section(Phrase::Stopped, as_written(pen, &last.part(Part::Stopped).collect::<Vec<_>>())),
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

/// Each with the number of sessions since it last moved, the longest first.
fn open_threads<'a>(wiki: &'a Wiki, vault: &Vault) -> Vec<(&'a Thread, Option<u32>)> {
    let next = wiki.campaign.next_session().first;
    let is_listed = |thread: &&Thread| thread.open && !thread.arc.as_ref().is_some_and(|arc| is_private(vault, arc));
    let idle = |thread: &Thread| thread.last_session.as_ref().map(|last| next.saturating_sub(last.next().first));
    let mut threads: Vec<_> =
        wiki.campaign.threads.iter().filter(is_listed).map(|thread| (thread, idle(thread))).collect();
    threads.order_by_key(|(_, idle)| Reverse(*idle));
    threads
}

/// What the latest recap that lists the thread says of it.
fn thread_news<'a>(wiki: &'a Wiki, thread: &'a Thread) -> &'a str {
    let rows = wiki.recaps.iter().rev().flat_map(|recap| recap.part(Part::Threads));
    let mut own = rows.filter(|row| row.text.split_once(" | ").is_some_and(|(name, _)| thread.is_called(name)));
    own.next().and_then(|row| row.text.rsplit(" | ").next()).unwrap_or(&thread.summary)
}

fn npcs(wiki: &Wiki, vault: &Vault, pen: &Pen) -> String {
    let npcs = wiki.public_entities().filter(|(_, entity)| entity.kind == EntityKind::Npc);
    let mut seen: Vec<_> = npcs.filter_map(|(index, npc)| Some((wiki.last_seen(vault, index)?, index, npc))).collect();
    seen.order_by(|one, other| (&other.0, &one.2.name).cmp(&(&one.0, &other.2.name)));
    let rows = seen.iter().take(MOST_NPCS).map(|(number, index, npc)| {
        let recap = wiki.recaps.iter().find(|recap| recap.number == *number);
        let events = || recap.into_iter().flat_map(|recap| recap.part(Part::Events));
        let acts = events().filter(|line| wiki.names.in_text(&line.text).next() == Some(*index)).last();
        let is_named = events().filter(|line| wiki.names.in_line(line).contains(index)).last();
        let own_row = recap.into_iter().flat_map(|recap| recap.part(Part::Interactions)).find_map(|row| {
            let (name, news) = row.text.split_once(" | ")?;
            (wiki.names.in_text(name).next() == Some(*index)).then_some(news)
        });
        let news = acts.map(|line| &*line.text).or(own_row).or(is_named.map(|line| &*line.text)).unwrap_or_default();
        [
            pen.cell_link(&npc.path, &npc.name),
            escape::cell(npc.status.as_deref().unwrap_or_default()),
            pen.session(Some(number)),
            escape::cell(&shortened(news, NEWS_CHARS)),
        ]
    });
    pen.table([Phrase::Npc, Phrase::Status, Phrase::LastSession, Phrase::Latest], rows)
}

fn open_lines(wiki: &Wiki, is_open: impl Fn(&Line) -> bool) -> Vec<(&Recap, &Line)> {
    let all = wiki.recaps.iter().rev().flat_map(|recap| recap.lines.iter().map(move |line| (recap, line)));
    all.filter(|(_, line)| is_open(line)).collect()
}

/// Not as tasks: each is ticked in its recap, which the link leads to.
fn with_sessions(wiki: &Wiki, pen: &Pen, lines: &[(&Recap, &Line)]) -> String {
    let item = |(recap, line): &(&Recap, &Line)| {
        format!("- {} ({})", pen.prose(&line.text), pen.link(&recap.path, &wiki.label(&recap.number)))
    };
    lines.iter().map(item).collect::<Vec<_>>().join("\n")
}
