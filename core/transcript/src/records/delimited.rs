//! CSV, TSV and Markdown tables.
//!
//! Fields are split here, since speech is often written out unquoted. A CSV parser takes a field that opens with a
//! quotation mark for a quoted one, drops the marks, and runs on over the next rows until it finds one that closes it.

use debrief_text::Order;
use debrief_text::ends_sentence;
use debrief_text::problem::Result;

use super::cell::{Cell, Escaping};
use super::columns::{self, Columns, column_name};
use super::{Row, SAMPLE, markup_of, reading};
use crate::calendar;
use crate::segment::Reading;
use crate::source::{Source, refusal};

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// How far down a title may push the header, in rows.
const TITLE_ROWS: usize = 30;
/// The rest of a longer row is one field.
const MAX_FIELDS: usize = 200;

pub fn read(source: &Source) -> Result<Option<Reading>> {
    let Some(table) = DELIMITERS.into_iter().find_map(|delimiter| Table::find(source, delimiter)) else {
        if DELIMITERS.into_iter().any(|delimiter| starts_as_table(&source.text, delimiter)) {
            return Err(refusal(
                source.name,
                "is a table that holds no speech. It needs a column of text, with rows in it.",
            ));
        }
        return Ok(None);
    };
    let rows = Records { rest: &source.text, delimiter: table.delimiter }.skip(table.skipped);
    let rows = rows
        .filter(|record| names(record) != table.names)
        .map(|record| row(&table.names, table.speech, &record, source));
    let mut titles = source.text.lines().take(table.skipped.saturating_sub(1));
    Ok(Some(Reading {
        stated_date: titles.find_map(calendar::day_in),
        ..reading(rows, &table.columns, markup_of(source), source)?
    }))
}

fn starts_as_table(text: &str, delimiter: char) -> bool {
    let mut records = Records { rest: text, delimiter };
    let header = records.next().filter(|header| header.len() > 1 && columns::is_header(&names(header)));
    header.is_some_and(|header| records.next().is_none_or(|row| row.len() == header.len()))
}

struct Table {
    delimiter: char,
    names: Vec<String>,
    /// The column that takes the fields that a row has too many.
    speech: usize,
    /// The header and what stands above it.
    skipped: usize,
    columns: Columns,
}

impl Table {
    fn find(source: &Source, delimiter: char) -> Option<Self> {
        let text = &source.text;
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
        let whole = || body.iter().filter(|record| record.len() == names.len());
        let words = |&column: &usize| whole().map(|record| record[column].raw.split(' ').count()).sum::<usize>();
        let speech = columns::speech_among(&names).or_else(|| (0..names.len()).max_by_key(words))?;
        let columns =
            Columns::choose(&body.iter().map(|record| row(&names, speech, record, source)).collect::<Vec<_>>())?;
        // Sentences have commas too, so uneven rows with no header must also have a time.
        let is_even = whole().count() * 10 >= body.len() * 9;
        let is_table = header.is_some() || (columns.has_speaker() && (is_even || columns.has_time()));
        is_table.then_some(Self { delimiter, names, speech, skipped, columns })
    }
}

/// A script that does not quote leaves the commas of the speech as further fields.
fn row<'a>(names: &[String], speech: usize, record: &[Cell<'a>], source: &'a Source) -> Row<'a> {
    let filled = record.iter().rposition(|cell| !cell.raw.is_empty()).map_or(0, |last| last + 1);
    let mut cells = record.to_vec();
    if let Some(parts @ [first, .., last]) = record.get(speech..=speech + filled.saturating_sub(names.len()))
        && first.escaping == Escaping::None
    {
        let closing_quote = usize::from(last.escaping == Escaping::DoubledQuotes);
        let whole = source.offset_of(first.raw)..source.offset_of(last.raw) + last.raw.len() + closing_quote;
        cells.drain(speech + 1..speech + parts.len());
        cells[speech].raw = source.text.get(whole).unwrap_or(first.raw);
    }
    names.iter().cloned().zip(cells).collect()
}

fn names(record: &[Cell]) -> Vec<String> {
    let name = |cell: &Cell| {
        if cell.raw.len() > 40 { String::new() } else { column_name(cell.raw.split('(').next().unwrap_or_default()) }
    };
    record.iter().map(name).collect()
}

/// Numbers for the columns of a table with no header that is known, and how many rows to skip.
fn unnamed(records: &[Vec<Cell>], delimiter: char) -> Option<(Vec<String>, usize)> {
    let mut widths: Vec<usize> = records.iter().map(Vec::len).collect();
    widths.order();
    let width = *widths.get(widths.len() / 10)?;
    let regular = || records.iter().filter(|record| record.len() == width || (width > 2 && record.len() > width));
    // Two plain fields are a line layout, whose reader also knows wrapped lines and times.
    let is_quoted = regular().flatten().any(|cell| cell.escaping == Escaping::DoubledQuotes);
    let is_table = width > 2 || (width == 2 && is_quoted && delimiter != '|');
    if !is_table || regular().count() < 3 || regular().count() * 10 < records.len() * 9 {
        return None;
    }
    let first = records.iter().position(|record| record.len() >= width)?;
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
