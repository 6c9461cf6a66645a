//! The plot threads, from `threads.md` and the arc notes.

use std::ops::Range;

use debrief_notes::markdown::{self, frontmatter, outline, splice};
use debrief_notes::vault::{Note, Vault, join};
use debrief_text::language::{Phrase, fold};
use debrief_text::name_key;

use super::{Folder, Layout, SessionNumber, note_name};

pub const THREADS_NOTE: &str = "threads.md";
const SUMMARY_CHARS: usize = 600;

#[derive(Debug, Clone, Default)]
pub struct Thread {
    pub name: String,
    pub open: bool,
    pub last_session: Option<SessionNumber>,
    /// What the thread is about, as plain text without anything private.
    pub summary: String,
    /// The path of its arc note, if it has one.
    pub arc: Option<String>,
}

/// The first table of `threads.md`, whose first four columns are thread, status, last session and latest news.
pub struct ThreadTable<'a> {
    /// For each row below the header, where each of its cells is in the note.
    pub rows: Vec<Vec<Range<usize>>>,
    /// Where the table's last line ends, before its line break.
    pub end: usize,
    text: &'a str,
}

impl<'a> ThreadTable<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
        use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
            match (event, rows.last_mut()) {
                (Event::Start(Tag::TableRow), _) => rows.push(Vec::new()),
                (Event::Start(Tag::TableCell), Some(row)) => row.push(range),
                (Event::End(TagEnd::Table), _) => {
                    return Some(Self { rows, end: text.get(..range.end)?.trim_end().len(), text });
                }
                _ => {}
            }
        }
        None
    }

    /// Where a note without one gets it: ahead of a list of closed threads.
    pub fn place_in(text: &str) -> usize {
        let closed = outline::sections(text).into_iter().find(|section| section.level > 1 && is_closed(&section.title));
        splice::prose_end(text, frontmatter::body_start(text)..closed.map_or(text.len(), |it| it.heading.start))
    }

    pub fn thread(&self, row: &[Range<usize>]) -> Thread {
        let cell = |column: usize| {
            let written = row.get(column).and_then(|range| self.text.get(range.clone())).unwrap_or_default();
            markdown::plain(&written.trim().replace("\\|", "|")).trim().to_owned()
        };
        Thread {
            name: cell(0),
            open: !is_closed(&cell(1)),
            last_session: SessionNumber::labelled(&cell(2)),
            summary: cell(3),
            arc: None,
        }
    }
}

pub(super) fn read(vault: &Vault, root: &str, layout: &Layout) -> Vec<Thread> {
    let listed = vault.note(&vault.spelled(&join(root, THREADS_NOTE))).map(|note| listed(&public_text(vault, note)));
    let mut threads = listed.unwrap_or_default();
    for arc in layout.notes(vault, Folder::Arcs).into_iter().map(|note| arc(vault, note)) {
        match threads.iter_mut().find(|thread| thread.is_called(&arc.name)) {
            Some(thread) => {
                thread.summary = format!("{} {}", arc.summary, thread.summary).trim().to_owned();
                thread.last_session = thread.last_session.take().max(arc.last_session);
                thread.open &= arc.open;
                thread.arc = arc.arc;
            }
            None => threads.push(arc),
        }
    }
    threads
}

impl Thread {
    pub fn is_called(&self, name: &str) -> bool {
        name_key(&self.name) == name_key(name)
    }
}

fn public_text(vault: &Vault, note: &Note) -> String {
    vault.preferences.privacy.public_text(&note.path, &note.text)
}

/// The table's rows, and the items of a list that was kept by hand.
fn listed(text: &str) -> Vec<Thread> {
    let body = text.get(frontmatter::body_start(text)..).unwrap_or_default();
    let table = ThreadTable::find(body);
    let mut threads: Vec<_> = table.iter().flat_map(|table| table.rows.iter().map(|row| table.thread(row))).collect();
    let mut under_closed_heading = false;
    for line in body.lines() {
        if line.starts_with('#') {
            under_closed_heading = is_closed(line);
        } else if let Some(item) = line.strip_prefix("- ").or_else(|| line.strip_prefix("* ")) {
            let ticked = item.starts_with("[x]") || item.starts_with("[X]");
            let plain = markdown::plain(line);
            let (name, summary) =
                [": ", " — ", " - "].iter().find_map(|mark| plain.split_once(mark)).unwrap_or((&plain, ""));
            if !threads.iter().any(|thread| thread.is_called(name)) {
                let open = !ticked && !under_closed_heading;
                threads.push(Thread {
                    name: name.trim().into(),
                    open,
                    summary: summary.trim().into(),
                    ..Thread::default()
                });
            }
        }
    }
    threads.retain(|thread| !thread.name.is_empty());
    threads
}

fn arc(vault: &Vault, note: &Note) -> Thread {
    let public = public_text(vault, note);
    let body = public.get(frontmatter::body_start(&public)..).unwrap_or_default();
    let prose =
        body.lines().filter(|line| !line.starts_with('#') && !line.starts_with("[^")).collect::<Vec<_>>().join("\n");
    let words = markdown::plain(&prose).split_whitespace().collect::<Vec<_>>().join(" ");
    Thread {
        name: note_name(note),
        open: !note.property("status").is_some_and(is_closed),
        last_session: outline::sections(body)
            .iter()
            .filter_map(|section| SessionNumber::of_heading(&section.title))
            .max(),
        summary: words.chars().take(SUMMARY_CHARS).collect(),
        arc: Some(note.path.clone()),
    }
}

pub(crate) fn is_closed(status: &str) -> bool {
    const CLOSED: [&str; 7] = ["resolved", "closed", "done", "complete", "completed", "finished", "abandoned"];
    fold(status).split(' ').any(|word| CLOSED.contains(&word) || Phrase::Resolved.matches(word))
}
