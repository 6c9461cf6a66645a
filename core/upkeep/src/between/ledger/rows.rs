//! Reads a row of a table of loot by the titles of its columns.

use debrief_campaign::recaps::Line;
use debrief_text::language::fold;
use debrief_text::phrases;

use super::amounts::number;
use super::entries::{fate, holder};
use crate::between::wiki::Wiki;

phrases! {
    COUNTS = "qty, quantity, count, amount, number";
    COINS = "gp, sp, cp, pp, gold, silver, copper, platinum";
    /// Such a column says nothing of who holds how many.
    ASIDES = "value, price, cost, worth, gp, xp, ac, dc, hp, weight, lb, lbs, charges, level, session, day, page, from, source";
}

/// As `Wick: 3 arrows (lost)`. None when its count is no number, or it names nothing.
pub fn row_as_line(wiki: &Wiki, row: &Line) -> Option<String> {
    let (mut owner, mut count, mut thing, mut state) = (String::new(), String::new(), None, String::new());
    let mut coins = Vec::new();
    let titles = row.columns.split('|').chain(std::iter::repeat(""));
    for (cell, title) in row.text.split('|').map(str::trim).zip(titles.map(fold)) {
        let is_aside = title.split(' ').any(|word| ASIDES.contains(word));
        match number(cell.trim_matches(['x', '×'])) {
            _ if !cell.contains(char::is_alphanumeric) => {}
            // Beside a thing it is that thing's price.
            amount if COINS.contains(&title) => {
                coins.push(amount.map_or(cell.to_owned(), |amount| format!("{amount} {title}")));
            }
            _ if is_aside => {}
            Some(1) => {}
            Some(_) if thing.is_none() && !COUNTS.contains(&title) => {}
            Some(number) if count.is_empty() => count = format!("{number} "),
            Some(_) => return None,
            None if thing.is_some() && COUNTS.contains(&title) => return None,
            None if holder(wiki, cell).is_some() => owner = format!("{cell}: "),
            None if fate(cell).is_some() => state = format!(" ({cell})"),
            None => thing = thing.or(Some(cell)),
        }
    }
    let coins = Some(coins.join(", ")).filter(|coins| !coins.is_empty());
    Some(format!("{owner}{count}{}{state}", thing.or(coins.as_deref())?))
}
