//! CSV, TSV and Markdown tables. Fields are split here because the `csv` crate does not tell where one stands.

use super::cell::{Cell, Escaping};
use super::columns::{self, Columns, column_name};
use super::{Row, SAMPLE, reading};
use crate::problem::Result;
use crate::transcript::calendar;
use crate::transcript::manner::ends_sentence;
use crate::transcript::segment::Reading;
use crate::transcript::source::{Source, refusal};

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// How far down a title may push the header, in rows.
const TITLE_ROWS: usize = 30;
/// The rest of a longer row is one field.
const MAX_FIELDS: usize = 200;

pub fn read(source: &Source) -> Result<Option<Reading>> {
    let Some(table) = DELIMITERS.into_iter().find_map(|delimiter| Table::find(&source.text, delimiter)) else {
        if DELIMITERS.into_iter().any(|delimiter| starts_as_table(&source.text, delimiter)) {
            return Err(refusal(
                source.name,
                "is a table that holds no speech. It needs a column of text, with rows in it.",
            ));
        }
        return Ok(None);
    };
    let rows = Records { rest: &source.text, delimiter: table.delimiter }.skip(table.skipped);
    let rows = rows.filter(|record| names(record) != table.names).map(|record| table.row(&record, source));
    let mut titles = source.text.lines().take(table.skipped.saturating_sub(1));
    Ok(Some(Reading { stated_date: titles.find_map(calendar::day_in), ..reading(rows, &table.columns, source)? }))
}

fn starts_as_table(text: &str, delimiter: char) -> bool {
    let mut records = Records { rest: text, delimiter };
    let header = records.next().filter(|header| header.len() > 1 && columns::is_header(&names(header)));
    header.is_some_and(|header| records.next().is_none_or(|row| row.len() == header.len()))
}

struct Table {
    delimiter: char,
    names: Vec<String>,
    /// The header and what stands above it.
    skipped: usize,
    columns: Columns,
}

impl Table {
    fn find(text: &str, delimiter: char) -> Option<Self> {
        let end = (0..=text.len().min(256 * 1024)).rfind(|&at| text.is_char_boundary(at))?;
        let records: Vec<Vec<Cell>> = Records { rest: &text[..end], delimiter }.take(SAMPLE).collect();
        let header =
            records.iter().take(TITLE_ROWS).position(|record| record.len() > 1 && columns::is_header(&names(record)));
        let (names, skipped) = match header {
            Some(index) => (names(&records[index]), index + 1),
            None => unnamed(&records, delimiter)?,
        };
        let body = &records[skipped..];
        // "Name, time" in a sentence is no header, and the lines under it do not have its fields.
        if body.iter().filter(|record| record.len() >= names.len().min(3)).count() * 2 < body.len() {
            return None;
        }
        let sample: Vec<Row> =
            body.iter().map(|record| names.iter().cloned().zip(record.iter().copied()).collect()).collect();
        let columns = Columns::choose(&sample)?;
        (header.is_some() || columns.has_speaker()).then_some(Self { delimiter, names, skipped, columns })
    }

    fn row<'a>(&self, record: &[Cell<'a>], source: &'a Source) -> Row<'a> {
        let mut row: Row = self.names.iter().cloned().zip(record.iter().copied()).collect();
        // A script that does not quote leaves the commas of the speech as further fields.
        if let (Some((name, cell)), Some(last)) = (row.last_mut(), record.iter().rfind(|cell| !cell.raw.is_empty()))
            && record.len() > self.names.len()
            && name == self.columns.speech_column()
            && cell.escaping == Escaping::None
        {
            let closing_quote = usize::from(last.escaping == Escaping::DoubledQuotes);
            let whole = source.offset_of(cell.raw)..source.offset_of(last.raw) + last.raw.len() + closing_quote;
            cell.raw = source.text.get(whole).unwrap_or(cell.raw);
        }
        row
    }
}

fn names(record: &[Cell]) -> Vec<String> {
    let name = |cell: &Cell| {
        if cell.raw.len() > 40 { String::new() } else { column_name(cell.raw.split('(').next().unwrap_or_default()) }
    };
    record.iter().map(name).collect()
}

/// Numbers for the columns of a table with no header that is known, and how many rows to skip.
fn unnamed(records: &[Vec<Cell>], delimiter: char) -> Option<(Vec<String>, usize)> {
    let width = records.get(records.len() / 2)?.len();
    let regular = || records.iter().filter(|record| record.len() == width);
    // Two plain fields are a line layout, whose reader also knows wrapped lines and times.
    let is_quoted = regular().flatten().any(|cell| cell.escaping == Escaping::DoubledQuotes);
    let is_table = width > 2 || (width == 2 && is_quoted && delimiter != '|');
    if !is_table || regular().count() < 3 || regular().count() * 10 < records.len() * 9 {
        return None;
    }
    let first = records.iter().position(|record| record.len() == width)?;
    let is_name = |cell: &Cell| {
        cell.raw.split(' ').count() <= 3
            && !ends_sentence(cell.raw)
            && !cell.raw.contains(|digit: char| digit.is_ascii_digit())
    };
    let comes_again =
        |cell: &Cell| !cell.raw.is_empty() && records[first + 1..].iter().flatten().any(|other| other.raw == cell.raw);
    let is_header = records[first].iter().all(|cell| is_name(cell) && !comes_again(cell));
    Some(((0..width).map(|index| index.to_string()).collect(), first + usize::from(is_header)))
}

/// The rows that hold anything.
struct Records<'a> {
    rest: &'a str,
    delimiter: char,
}

impl<'a> Iterator for Records<'a> {
    type Item = Vec<Cell<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let mut record = Vec::new();
            loop {
                let delimiter = if record.len() < MAX_FIELDS { self.delimiter } else { '\n' };
                let (cell, after) = field(self.rest, delimiter);
                record.push(cell);
                self.rest = after.get(1..).unwrap_or(after);
                if after.is_empty() || after.starts_with('\n') {
                    break;
                }
            }
            // The rule under a Markdown table's header counts as empty.
            if record.iter().any(|cell| cell.raw.contains(|mark| !matches!(mark, '-' | ':'))) {
                return Some(record);
            }
        }
        None
    }
}

/// The field that `text` starts with, and the rest from the delimiter or line end after it.
fn field(text: &str, delimiter: char) -> (Cell<'_>, &str) {
    let quoted = || {
        let inner = text.trim_start_matches(' ').strip_prefix('"')?;
        let mut end = inner.find('"')?;
        while inner[end + 1..].starts_with('"') {
            end += 2 + inner[end + 2..].find('"')?;
        }
        let after = inner[end + 1..].trim_start_matches(' ');
        let is_closed = after.is_empty() || after.starts_with([delimiter, '\n']);
        is_closed.then_some((Cell { raw: &inner[..end], escaping: Escaping::DoubledQuotes }, after))
    };
    quoted().unwrap_or_else(|| {
        let (raw, after) = text.split_at(text.find([delimiter, '\n']).unwrap_or(text.len()));
        (Cell { raw: raw.trim(), escaping: Escaping::None }, after)
    })
}
