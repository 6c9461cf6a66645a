//! Reads a row of a table of loot by the titles of its columns.

use debrief_campaign::recaps::Line;
use debrief_text::language::fold;

use super::amounts::number;
use super::entries::{fate, holder};
use crate::between::wiki::Wiki;

/// A number under any other title may be a price or a weight.
const COUNT_TITLES: [&str; 8] = ["qty", "quantity", "count", "amount", "number", "no", "x", ""];
const GIVER_TITLES: [&str; 3] = ["from", "source", "given by"];

/// As `Wick: 3 arrows (lost)`. None when its count is no number, or it names nothing.
pub fn row_as_line(wiki: &Wiki, row: &Line) -> Option<String> {
    let (mut owner, mut count, mut thing, mut state) = (String::new(), String::new(), None, String::new());
    let titles = row.columns.split('|').chain(std::iter::repeat(""));
    for (cell, title) in row.text.split('|').map(str::trim).zip(titles) {
        let is_count = COUNT_TITLES.contains(&&*fold(title)) && !title.trim().is_empty();
        match cell {
            _ if !cell.contains(char::is_alphanumeric) || GIVER_TITLES.contains(&&*fold(title)) => {}
            "1" if is_count => {}
            _ if is_count => count = format!("{} ", number(cell.trim_matches(['x', '×']))?),
            _ if holder(wiki, cell).is_some() => owner = format!("{cell}: "),
            _ if fate(cell).is_some() => state = format!(" ({cell})"),
            _ => thing = thing.or(number(cell).is_none().then_some(cell)),
        }
    }
    Some(format!("{owner}{count}{}{state}", thing?))
}
