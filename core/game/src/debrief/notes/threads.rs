//! Moves the plot threads on: a block in each arc note, and a row for each in `threads.md`.

use std::ops::Range;

use debrief_campaign::findings::{ThreadChange, ThreadUpdate};
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{self, Heading, SessionBlock};
use debrief_campaign::plan::scribe::{BLOCK, Scribe};
use debrief_campaign::plan::template::property;
use debrief_campaign::record::Written;
use debrief_campaign::{Record, THREADS_NOTE, Thread, ThreadTable};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::lines::{line_start, next_line_start};
use debrief_notes::markdown::{escape, splice};
use debrief_text::language::{Phrase, capitalised};

use super::Writer;

const ROW: &str = "row:";
const OWN_COLUMNS: usize = 4;

pub fn write(writer: &Writer, earlier: &Record, scribe: &mut Scribe, draft: &mut Draft) {
    for (update, arc) in writer.accepted.threads.iter().zip(&writer.arcs) {
        if let Some(path) = arc {
            write_arc(writer, update, path, scribe, draft);
        }
    }
    write_list(writer, earlier, scribe, draft);
}

fn write_arc(writer: &Writer, update: &ThreadUpdate, path: &str, scribe: &mut Scribe, draft: &mut Draft) {
    let language = writer.language;
    let item =
        format!("- **{}:** {}", capitalised(language.say(update.change.phrase())), writer.cite(&update.claim, path));
    let block = SessionBlock {
        number: &writer.header.number,
        title: writer.header.label(),
        lead: Some(writer.recap_line(path)),
        items: vec![writer.linked(&item, path)],
        footnotes: Vec::new(),
    };
    let place = |text: &str| match blocks::session_blocks(text, &blocks::body(text)).is_empty() {
        true => block.place_under(text, Heading::new(Phrase::Developments, language)),
        false => block.place(text, blocks::body(text), 3),
    };
    let existing = draft.text(path);
    let summary = if existing.is_some() { writer.added_block() } else { String::new() };
    scribe.note(path).name.clone_from(&update.name);
    let text = match existing.filter(|_| !update.major) {
        Some(text) => scribe.block(path, BLOCK, text, &block, &|| place(text)),
        None => scribe.merge((path, Written::WHOLE), path, existing, &place(&new_arc(writer, update))),
    };
    draft.write(path, text, &summary);
}

fn new_arc(writer: &Writer, update: &ThreadUpdate) -> String {
    let properties: Properties = [
        ("name", property(Some(&update.name))),
        ("first_appeared", Value::Text(format!("Session {}", writer.header.number))),
        ("tags", Value::list(["campaign/arc"])),
    ]
    .into_iter()
    .collect();
    format!("{}\n# {}\n", frontmatter::render(&properties), escape::heading(&update.name))
}

fn write_list(writer: &Writer, earlier: &Record, scribe: &mut Scribe, draft: &mut Draft) {
    let path = writer.campaign.path(writer.vault, THREADS_NOTE);
    if scribe.keeps_deleted(&path, draft) {
        return;
    }
    let existing = draft.text(&path);
    let original = existing.map_or_else(|| format!("# {}\n", writer.language.say(Phrase::Threads)), str::to_owned);
    let mut list = List { writer, scribe, path: &path, text: original.clone() };
    for (update, arc) in writer.accepted.threads.iter().zip(&writer.arcs) {
        let thread = Thread {
            name: update.name.clone(),
            open: update.change != ThreadChange::Resolved,
            last_session: Some(writer.header.number.clone()),
            summary: update.claim.text.clone(),
            arc: arc.clone(),
        };
        list.write(&thread, true);
    }
    let has_moved = |name: &str| writer.accepted.threads.iter().any(|update| update.name == name);
    earlier.threads.iter().filter(|thread| !has_moved(&thread.name)).for_each(|thread| list.take_back(&thread.name));
    // An arc that lies dormant is listed too, so that it is not forgotten; one that is private is not.
    let arcs = writer.campaign.threads.iter().filter(|thread| thread.arc.is_some() && !thread.summary.is_empty());
    for arc in arcs.filter(|arc| !has_moved(&arc.name)) {
        list.write(&Thread { summary: String::new(), ..arc.clone() }, false);
    }
    if list.text != original {
        let summary = if existing.is_some() { writer.added_block() } else { String::new() };
        draft.write(&path, list.text, &summary);
    }
}

struct List<'a, 's> {
    writer: &'a Writer<'a>,
    scribe: &'a mut Scribe<'s>,
    path: &'a str,
    text: String,
}

impl List<'_, '_> {
    /// The thread as its row has it, and where the cells are that a debrief writes.
    fn find(&self, name: &str) -> Option<(Thread, Range<usize>)> {
        let table = ThreadTable::find(&self.text)?;
        let (listed, cells) =
            table.rows.iter().map(|cells| (table.thread(cells), cells)).find(|(it, _)| it.is_called(name))?;
        // A cell that the row leaves out has an empty range at its end.
        let last = cells.iter().take(OWN_COLUMNS).rfind(|cell| !cell.is_empty())?;
        Some((listed, cells.first()?.start..last.end))
    }

    /// Adds the thread's row. One that is there is brought up to date if it `moved`, unless it has later news.
    fn write(&mut self, thread: &Thread, moved: bool) {
        let (writer, path, language) = (self.writer, self.path, self.writer.language);
        let status = language.say(if thread.open { Phrase::Open } else { Phrase::Resolved });
        let session = thread.last_session.as_ref().map_or_else(String::new, |number| {
            let label = format!("{} {number}", language.say(Phrase::Session));
            if moved { writer.link_in_table(&writer.recap, &label, path) } else { label }
        });
        let name = thread
            .arc
            .as_ref()
            .map_or_else(|| escape::cell(&thread.name), |it| writer.link_in_table(it, &thread.name, path));
        let cells = format!(" {name} | {status} | {session} | {} ", escape::cell(&thread.summary));
        let (part, row) = (format!("{ROW}{}", thread.name), format!("|{cells}|"));
        let is_redo = self.scribe.base(path, &part).is_some();
        let mut before = self.scribe.before(path, &part).cloned();

        match self.find(&thread.name) {
            Some((listed, range)) if moved && is_redo && listed.last_session <= thread.last_session => {
                let mine = format!("|{}|", self.text.get(range.clone()).unwrap_or_default());
                let merged = self.scribe.merge((path, &part), path, Some(&mine), &row);
                let merged = merged.lines().next().and_then(|row| row.strip_prefix('|')?.strip_suffix('|'));
                self.text = merged.map_or_else(|| self.text.clone(), |cells| splice::replace(&self.text, range, cells));
            }
            Some((listed, range)) if moved && listed.last_session < thread.last_session => {
                before = self.text.get(range.clone()).map(str::to_owned);
                self.text = splice::replace(&self.text, range, &cells);
            }
            Some(_) if !is_redo => return,
            // A row that the user deleted stays away.
            None if !is_redo => self.add(&row),
            _ => {}
        }
        self.scribe.merge((path, &part), path, None, &row);
        self.scribe.note(path).before.extend(before.map(|before| (part, before)));
    }

    fn add(&mut self, row: &str) {
        self.text = match ThreadTable::find(&self.text) {
            Some(table) => splice::insert(&self.text, table.end, &format!("\n{row}")),
            None => {
                let columns = [Phrase::Thread, Phrase::Status, Phrase::LastSession, Phrase::Latest];
                let columns = columns.map(|phrase| self.writer.language.say(phrase));
                let table = format!("| {} |\n| --- | --- | --- | --- |\n{row}", columns.join(" | "));
                splice::insert_block(&self.text, ThreadTable::place_in(&self.text), &table)
            }
        };
    }

    /// Puts a row that the user has not changed back as it was before the session.
    fn take_back(&mut self, name: &str) {
        let part = format!("{ROW}{name}");
        let Some(((_, cells), base)) = self.find(name).zip(self.scribe.base(self.path, &part)) else { return };
        if base.has(&format!("|{}|", self.text.get(cells.clone()).unwrap_or_default())) {
            self.text = match self.scribe.before(self.path, &part) {
                Some(before) => splice::replace(&self.text, cells, before),
                None => splice::replace(
                    &self.text,
                    line_start(&self.text, cells.start)..next_line_start(&self.text, cells.end),
                    "",
                ),
            };
        }
    }
}
