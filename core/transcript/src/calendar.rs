//! Dates as logs and titles write them. `jiff` checks and counts them, but reads neither a month's name outside English
//! nor a date whose order is unknown.

use jiff::civil::Date;

use super::stamp::number;

const MONTHS: [&str; 12] = [
    "january janvier januar enero gennaio janeiro stycznia",
    "february février februar febrero febbraio fevereiro lutego",
    "march mars märz marzo março marca",
    "april avril abril aprile kwietnia",
    "may mai mayo maggio maio maja",
    "june juin juni junio giugno junho czerwca",
    "july juillet juli julio luglio julho lipca",
    "august août agosto sierpnia",
    "september septembre septiembre settembre setembro września",
    "october octobre oktober octubre ottobre outubro października",
    "november novembre noviembre novembro listopada",
    "december décembre dezember diciembre dicembre dezembro grudnia",
];

/// `3/4/2025` is two days, and the file does not say which.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Day {
    date: Date,
    other_reading: Option<Date>,
}

impl Day {
    /// The date that `text` starts with, and what follows it.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        numeric(text).or_else(|| named(text))
    }

    pub fn from_unix(seconds: i64) -> Option<Self> {
        let since = jiff::SignedDuration::from_secs(seconds);
        Some(Self { date: Date::new(1970, 1, 1).ok()?.checked_add(since).ok()?, other_reading: None })
    }

    /// None when the day is in doubt.
    pub fn iso(self) -> Option<String> {
        self.other_reading.is_none().then(|| self.date.to_string())
    }

    /// A count of days, for putting them in order.
    pub fn number(self, month_first: bool) -> i64 {
        let date = self.other_reading.filter(|_| month_first).unwrap_or(self.date);
        Date::ZERO.duration_until(date).as_hours() / 24
    }

    /// By the readings that bring the two closest.
    pub fn days_until(self, later: Self) -> i64 {
        let readings = |day: Self| std::iter::once(day.date).chain(day.other_reading);
        let spans =
            readings(self).flat_map(|from| readings(later).map(move |to| from.duration_until(to).as_hours() / 24));
        spans.filter(|&days| days >= 0).min().unwrap_or_default()
    }
}

/// The first date in a title.
pub fn day_in(title: &str) -> Option<String> {
    let starts = title.char_indices().take(120).filter(|&(at, _)| !title[..at].ends_with(char::is_alphanumeric));
    starts.into_iter().find_map(|(at, _)| Day::parse(&title[at..]))?.0.iso()
}

/// Only `2025-03-14`: other runs of digits in a name are as often a version or a count.
pub fn day_in_file_name(name: &str) -> Option<String> {
    day_in(name).filter(|day| name.contains(day.as_str()))
}

fn date(year: u32, month: u32, day: u32) -> Option<Date> {
    let year = if year < 100 { year + 2000 } else { year };
    // A year of the game's own calendar is not the day of play.
    (1970..2100).contains(&year).then(|| Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok())?
}

fn numeric(text: &str) -> Option<(Day, &str)> {
    let (first, rest) = number(text, 4)?;
    let separator = rest.chars().next().filter(|mark| matches!(mark, '-' | '/' | '.'))?;
    let (second, rest) = number(&rest[1..], 2)?;
    let (third, after) = number(rest.strip_prefix(separator)?, 4)?;
    if first > 31 {
        return Some((Day { date: date(first, second, third).filter(|_| first > 99)?, other_reading: None }, after));
    }
    if rest.len() - after.len() < 3 {
        return None;
    }
    let (day_first, month_first) =
        (date(third, second, first), date(third, first, second).filter(|_| separator != '.'));
    let date = day_first.or(month_first)?;
    Some((Day { date, other_reading: month_first.filter(|&other| other != date) }, after))
}

/// `Mar 14, 2025`, `14th March 2025`, `14-Mar-25`, `14 de março de 2025`.
fn named(text: &str) -> Option<(Day, &str)> {
    let (day, month, rest) = match number(text, 2) {
        Some((day, rest)) => {
            let (month, rest) = month(skip_filler(rest))?;
            (day, month, rest)
        }
        None => {
            let (month, rest) = month(text)?;
            let (day, rest) = number(skip_filler(rest), 2)?;
            (day, month, rest)
        }
    };
    let (year, rest) = number(skip_filler(rest), 4).filter(|(_, rest)| !rest.starts_with(':'))?;
    Some((Day { date: date(year, month, day)?, other_reading: None }, rest))
}

fn month(text: &str) -> Option<(u32, &str)> {
    let length: usize = text.chars().take(13).take_while(|letter| letter.is_alphabetic()).map(char::len_utf8).sum();
    // Most lines start with a word, so the cheap test comes first: a day or a year must follow.
    if length < 3 || !skip_filler(&text[length..]).starts_with(|digit: char| digit.is_ascii_digit()) {
        return None;
    }
    let word = text[..length].to_lowercase();
    let is_named = |names: &&str| names.split(' ').any(|name| name == word || (length <= 4 && name.starts_with(&word)));
    Some((MONTHS.iter().position(is_named)? as u32 + 1, &text[length..]))
}

fn skip_filler(text: &str) -> &str {
    let text = ["st", "nd", "rd", "th", " de "].iter().find_map(|filler| text.strip_prefix(filler)).unwrap_or(text);
    text.trim_start_matches([' ', ',', '.', '-'])
}
