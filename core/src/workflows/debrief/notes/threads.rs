//! Moves the plot threads on: a block in each arc note, and a row for each in `threads.md`.

use super::Writer;
use crate::campaign::{THREADS_NOTE, Thread, ThreadTable};
use crate::findings::{ThreadChange, ThreadUpdate};
use crate::language::{Phrase, capitalised};
use crate::markdown::frontmatter::{self, Properties, Value};
use crate::markdown::{escape, splice};
use crate::plan::Draft;
use crate::plan::blocks::{self, Heading, SessionBlock};
use crate::plan::footnotes::Footnotes;
use crate::plan::template::property;

pub fn write(writer: &Writer, draft: &mut Draft) {
    for (update, arc) in writer.accepted.threads.iter().zip(&writer.arcs) {
        if let Some(path) = arc {
            write_arc(writer, update, path, draft);
        }
    }
    write_list(writer, draft);
}

fn write_arc(writer: &Writer, update: &ThreadUpdate, path: &str, draft: &mut Draft) {
    let language = writer.language;
    let summary = if draft.text(path).is_some() { writer.added_block() } else { String::new() };
    let text = draft.text(path).map_or_else(|| new_arc(writer, update), str::to_owned);
    let mut footnotes = Footnotes::new(language, &text);
    if footnotes.already_cites(&update.claim) {
        return;
    }
    let item =
        format!("- **{}:** {}", capitalised(language.say(update.change.phrase())), footnotes.cite(&update.claim));
    let block = SessionBlock {
        number: &writer.header.number,
        title: writer.header.label(),
        lead: Some(writer.recap_line(path)),
        items: vec![writer.linked(&item, path)],
        footnotes: footnotes.take_definitions(),
    };
    let developments = Heading::new(Phrase::Developments, language);
    let has_blocks = !blocks::session_blocks(&text, &blocks::body(&text)).is_empty();
    let text =
        if has_blocks { block.place(&text, blocks::body(&text), 3) } else { block.place_under(&text, developments) };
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

fn write_list(writer: &Writer, draft: &mut Draft) {
    let language = writer.language;
    let path = writer.campaign.path(writer.vault, THREADS_NOTE);
    let existing = draft.text(&path);
    let original = existing.map_or_else(|| format!("# {}\n", language.say(Phrase::Threads)), str::to_owned);

    let mut text = original.clone();
    for (update, arc) in writer.accepted.threads.iter().zip(&writer.arcs) {
        let thread = Thread {
            name: update.name.clone(),
            open: update.change != ThreadChange::Resolved,
            last_session: Some(writer.header.number.clone()),
            summary: update.claim.text.clone(),
            arc: arc.clone(),
        };
        text = with_row(writer, &text, &path, &thread, true);
    }
    // An arc that lies dormant is listed too, so that it is not forgotten; one that is private is not.
    for arc in writer.campaign.threads.iter().filter(|thread| thread.arc.is_some() && !thread.summary.is_empty()) {
        text = with_row(writer, &text, &path, &Thread { summary: String::new(), ..arc.clone() }, false);
    }
    if text != original {
        let summary = if existing.is_some() { writer.added_block() } else { String::new() };
        draft.write(&path, text, &summary);
    }
}

/// Adds the thread's row. One that is there is brought up to date if it `moved`, unless it has later news.
fn with_row(writer: &Writer, text: &str, path: &str, thread: &Thread, moved: bool) -> String {
    let language = writer.language;
    let status = language.say(if thread.open { Phrase::Open } else { Phrase::Resolved }).to_owned();
    let session = thread.last_session.as_ref().map_or_else(String::new, |number| {
        let label = format!("{} {number}", language.say(Phrase::Session));
        if moved { writer.link_in_table(&writer.recap, &label, path) } else { label }
    });
    let news = [status, session, escape::cell(&thread.summary)];
    let name = thread
        .arc
        .as_ref()
        .map_or_else(|| escape::cell(&thread.name), |arc| writer.link_in_table(arc, &thread.name, path));
    let row = format!("| {name} | {} |", news.join(" | "));

    let Some(table) = ThreadTable::find(text) else {
        let columns =
            [Phrase::Thread, Phrase::Status, Phrase::LastSession, Phrase::Latest].map(|phrase| language.say(phrase));
        let table = format!("| {} |\n| --- | --- | --- | --- |\n{row}", columns.join(" | "));
        return splice::insert_block(text, splice::prose_end(text, blocks::body(text)), &table);
    };
    match table.rows.iter().map(|cells| (table.thread(cells), cells)).find(|(listed, _)| listed.is_called(&thread.name))
    {
        None => splice::insert(text, table.end, &format!("\n{row}")),
        Some((listed, cells)) if moved && listed.last_session < thread.last_session => {
            // A cell that the row leaves out has an empty range at its end, where nothing can be put.
            let written = cells.iter().skip(1).zip(news).filter(|(cell, _)| !cell.is_empty());
            splice::replace_all(text, written.map(|(cell, value)| (cell.clone(), format!(" {value} "))))
        }
        Some(_) => text.to_owned(),
    }
}
