//! Notes that give each session a line and no heading: an item of a list, a paragraph with a bold label, or a row.

use std::ops::Range;
use std::sync::LazyLock;

use debrief_notes::markdown::lines::{Line, lines_in};
use debrief_notes::markdown::{self, splice};
use debrief_text::has_any;
use debrief_text::language::Phrase;
use debrief_text::pattern::pattern;
use regex::Regex;

use crate::SessionNumber;

/// What stands before the session's label, the label, perhaps a date, and what stands between them and the words.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^((?:[-*+] +|\| *)?[*_]{0,2})",
        r"(\[\[[^\]]+\]\]|\[[^\]]+\]\([^)]+\)|(?:[^ 0-9|*_]+ ?)?[0-9]+(?:[.-][0-9]+|[a-z])?)",
        r"(?: \([^)]*\))?([*_:]{0,3} *[-–—:]?)",
    ))
});

/// Words in the titles of a table's columns.
const FOR_WORDS: &str = "event events happened summary recap";
const FOR_DATES: &str = "date day when datum fecha data";

/// One session's line, with the lines that are indented under it.
pub struct Entry {
    pub number: SessionNumber,
    pub range: Range<usize>,
    pub form: Form,
}

#[derive(Clone)]
pub struct Form {
    /// As it is shown, such as `Session 6` or `S06`.
    pub label: String,
    before: String,
    after: String,
    is_worded: bool,
    /// In a table: how many cells follow the label's, and which of them holds the words.
    cells: Option<(usize, usize)>,
}

impl Form {
    /// `- **Session 004**: …`
    pub fn bold_item(label: String) -> Self {
        Self { label, before: "- **".into(), after: "**:".into(), is_worded: true, cells: None }
    }

    /// The form of the latest entry that has words beside its label.
    pub fn of(entries: Vec<Entry>) -> Option<Self> {
        entries.into_iter().map(|entry| entry.form).max_by_key(|form| form.is_worded)
    }

    fn is_item(&self) -> bool {
        self.before.contains(' ') && self.cells.is_none()
    }

    /// An entry in this form. `label` is Markdown, and each of `items` starts with `- `.
    pub fn write(&self, label: &str, items: &[String]) -> String {
        let Self { before, after, .. } = self;
        let words = items.iter().map(|item| item.trim_start_matches("- ")).collect::<Vec<_>>().join(" ");
        match self.cells {
            Some((count, at)) => {
                let in_cell = |text: &str| text.replace("\\|", "|").replace('|', "\\|");
                let cells: String = (0..count)
                    .map(|cell| if cell == at { format!(" {} |", in_cell(&words)) } else { " |".into() })
                    .collect();
                format!("{before}{}{after} |{cells}\n", in_cell(label))
            }
            None if self.is_item() && items.len() > 1 => {
                let nested: String = items.iter().map(|item| format!("  {item}\n")).collect();
                format!("{before}{label}{}\n{nested}", after.trim_end_matches([' ', '-', '–', '—']))
            }
            None => format!("{before}{label}{after} {words}\n"),
        }
    }
}

pub fn entries(text: &str, region: &Range<usize>) -> Vec<Entry> {
    let (mut entries, mut in_code): (Vec<Entry>, _) = (Vec::new(), false);
    let mut titles = None;
    for line in lines_in(text, region.clone()) {
        titles = line.text.strip_prefix('|').map(|row| titles.unwrap_or(row));
        in_code ^= line.text.starts_with("```");
        match entries.last_mut() {
            Some(last) if last.range.end == line.start && line.text.starts_with([' ', '\t']) && !line.is_blank() => {
                last.range.end = line.next;
            }
            _ => entries.extend(entry(line, titles.unwrap_or_default()).filter(|_| !in_code)),
        }
    }
    let generated = if entries.is_empty() { Vec::new() } else { markdown::link::generated_in(text) };
    entries.retain(|entry| !generated.iter().any(|block| block.contains(&entry.range.start)));
    entries
}

/// `titles` is the first row of the table that the line is in.
fn entry(line: Line, titles: &str) -> Option<Entry> {
    let mut titles = titles.split('|');
    // Under the title Session, a number alone is a label.
    let is_numbered = titles.next().is_some_and(|title| Phrase::Session.matches(title));
    let opening = OPENING.captures(line.text)?;
    let (whole, [before, label, after]) = opening.extract();
    let label = markdown::plain(&label.replace("\\|", "|"));
    let is_worded = label.starts_with(char::is_alphabetic) || label.contains("Session");
    let is_labelled = is_numbered || !before.is_empty() && is_worded;
    let number = SessionNumber::labelled(&label).filter(|_| is_labelled)?;

    // The emphasis may go on past the label, as in `**Session 6: The Ford** …`.
    let emphasis = before.rsplit([' ', '|']).next().unwrap_or_default();
    let after = after.trim_end();
    let after = if after.contains(emphasis) { after.to_owned() } else { format!("{emphasis}{after}") };
    let is_parted = before.starts_with('|') || after.contains([':', '-', '–', '—']);
    let after = if is_parted { after } else { after + ":" };
    let cells = before.starts_with('|').then(|| {
        let rest = line.text.get(whole.len()..).unwrap_or_default().replace("\\|", "/");
        let cells: Vec<_> = rest.trim_end().trim_end_matches('|').split('|').skip(1).collect();
        let ranks = cells.iter().map(|cell| {
            let title = titles.next().unwrap_or_default();
            (has_any(title, FOR_WORDS), !has_any(title, FOR_DATES), cell.matches(char::is_alphabetic).count())
        });
        (cells.len(), ranks.enumerate().max_by_key(|(_, rank)| *rank).map_or(0, |(at, _)| at))
    });
    let form =
        Form { label, before: before.to_owned(), after, is_worded: whole.len() < line.text.trim_end().len(), cells };
    cells.is_none_or(|(count, _)| count > 0).then_some(Entry { number, range: line.start..line.next, form })
}

/// Puts `entry` among `others`, which are those of `region`, by its number.
pub fn place(text: &str, region: Range<usize>, others: &[Entry], number: &SessionNumber, entry: &str) -> String {
    let newest_first = others.first().zip(others.last()).is_some_and(|(first, last)| first.number > last.number);
    let follows = |other: &&Entry| if newest_first { other.number < *number } else { other.number > *number };
    let at = match (others.iter().find(follows), others.last()) {
        (Some(next), _) => next.range.start,
        (None, Some(last)) if last.form.is_item() || last.form.cells.is_some() => last.range.end,
        // What follows a labelled paragraph may belong to it.
        _ => splice::prose_end(text, region),
    };
    splice::insert_block(text, at, entry)
}
