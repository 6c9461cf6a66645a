//! Times as transcripts write them: `58:20`, `[00:58:20.000 --> 00:58:22.400]`, `(12.5s)`, `3/14/2025 7:58 PM`.

use super::calendar::Day;

const SPACES: [char; 4] = [' ', '\t', '\u{a0}', '\u{202f}'];
/// In bytes: the brackets, padding and words before a stamp's first digit.
const LONGEST_LEAD: usize = 64;
const MERIDIEMS: [&str; 10] = ["AM", "am", "a.m.", "a. m.", "a.\u{a0}m.", "PM", "pm", "p.m.", "p. m.", "p.\u{a0}m."];
const DAY_WORDS: &str = "today yesterday monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri \
    sat sun heute gestern hier aujourd'hui hoy ayer hoje ontem oggi ieri dziś wczoraj";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Time {
    /// Into the recording, or since midnight.
    pub millis: u32,
    /// A time of day that was given without seconds.
    pub to_the_minute: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stamp {
    pub time: Time,
    /// In milliseconds, for a range.
    pub end: Option<u32>,
    pub day: Option<Day>,
}

impl Time {
    pub fn from_seconds(seconds: f64) -> Self {
        Self { millis: (seconds * 1000.0).round() as u32, to_the_minute: false }
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (hours, minutes, seconds) = (self.millis / 3_600_000, self.millis / 60_000 % 60, self.millis / 1000 % 60);
        match (self.to_the_minute, hours) {
            (true, _) => write!(f, "{hours}:{minutes:02}"),
            (false, 0) => write!(f, "{minutes}:{seconds:02}"),
            (false, _) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

impl Stamp {
    /// The stamp that `text` starts with, brackets and emphasis included, and what follows it.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        // Most lines are speech, and this is the quickest way to tell.
        text.bytes().take(LONGEST_LEAD).find(u8::is_ascii_digit)?;
        let inner = text.trim_start_matches(['[', '(', '<', '{', '*', '_', '`', '\\', '@']);
        let opener = &text[..text.len() - inner.len()];
        let is_bracketed = opener.contains(['[', '(', '<', '{']);
        let inner = if is_bracketed { inner.trim_start_matches(SPACES) } else { inner };
        let (day, inner) = day(inner);
        let (time, mut rest, is_plain_number) = time(inner, day.is_some())?;
        let end = range_end(rest).map(|(end, after)| {
            rest = after;
            end.millis
        });
        // `(13)` is a roll, and `12.5 gold` is money.
        if is_plain_number && (!inner[..inner.len() - rest.len()].contains('.') || !(is_bracketed || end.is_some())) {
            return None;
        }

        for mark in opener.chars().rev() {
            let closer = match mark {
                '[' => ']',
                '(' => ')',
                '<' => '>',
                '{' => '}',
                other => other,
            };
            // It stays open in `[00:12 Mara]` and `**00:12 Mara:**`, for the label to close.
            rest = rest.trim_start_matches('\\').strip_prefix(closer).unwrap_or(rest);
        }
        let runs_on = day.is_some() && inner[..inner.len() - rest.len()].ends_with('M');
        let ends_cleanly =
            is_bracketed || runs_on || !rest.starts_with(|next: char| next.is_alphanumeric() || ".?!'".contains(next));
        ends_cleanly.then_some((Self { time, end, day }, rest))
    }
}

/// The number of at most `digits` digits that `text` starts with.
pub fn number(text: &str, digits: usize) -> Option<(u32, &str)> {
    let length = text.bytes().take(digits + 1).take_while(u8::is_ascii_digit).count();
    if length > digits {
        return None;
    }
    Some((text[..length].parse().ok()?, &text[length..]))
}

/// Skips `Today at` and `Last Friday,` too.
fn day(text: &str) -> (Option<Day>, &str) {
    let text = text.strip_prefix("Last ").filter(|day| day.starts_with(char::is_uppercase)).unwrap_or(text);
    let length = text.bytes().take(12).position(|byte| matches!(byte, b' ' | b',')).unwrap_or_default();
    let is_day_word = length > 2 && DAY_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(&text[..length]));
    let text = if is_day_word { after_day(&text[length..]) } else { text };
    match Day::parse(text) {
        Some((day, rest)) if after_day(rest).starts_with(|digit: char| digit.is_ascii_digit()) => {
            (Some(day), after_day(rest))
        }
        _ => (None, text),
    }
}

fn after_day(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t', ',', 'T', '_', '-', '\u{a0}']);
    ["at ", "um ", "à ", "às ", "a las ", "alle ", "o "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text)
}

/// The time, what follows it, and whether it was no more than a number.
fn time(text: &str, is_dated: bool) -> Option<(Time, &str, bool)> {
    let (first, rest) = number(text, 6)?;
    let field = |text, mark| number(str::strip_prefix(text, mark)?, 2).filter(|&(value, _)| value < 60);
    let dotted = || field(rest, '.').filter(|(_, after)| is_dated || field(after, '.').is_some()).map(|f| (f, '.'));
    let Some(((second, rest), mark)) = field(rest, ':').map(|field| (field, ':')).or_else(dotted) else {
        return with_units(text);
    };
    let (third, rest) = field(rest, mark).map_or((None, rest), |(third, rest)| (Some(third), rest));
    let (fraction, rest) = fraction(rest, if third.is_some() { &['.', ',', ':'] } else { &['.'] });
    let (afternoon, rest) = meridiem(rest);
    let hour = afternoon.map_or(first, |afternoon| first % 12 + if afternoon { 12 } else { 0 });
    let to_the_minute = third.is_none() && (is_dated || afternoon.is_some());
    let seconds = if third.is_some() || to_the_minute {
        f64::from(hour) * 3600.0 + f64::from(second * 60 + third.unwrap_or_default())
    } else {
        f64::from(first * 60 + second)
    };
    let time = Time { to_the_minute, ..Time::from_seconds(seconds + fraction) };
    Some((time, if is_dated { skip_zone(rest) } else { rest }, false))
}

/// `12.5`, `12.5s` or `1h02m03s`.
fn with_units(mut text: &str) -> Option<(Time, &str, bool)> {
    let mut seconds = 0.0;
    for (unit, size) in [('h', 3600.0), ('m', 60.0)] {
        if let Some((value, rest)) = number(text, 3).and_then(|(value, rest)| Some((value, rest.strip_prefix(unit)?))) {
            (seconds, text) = (seconds + f64::from(value) * size, rest.trim_start_matches(' '));
        }
    }
    let (whole, rest) = number(text, 6)?;
    let (fraction, rest) = fraction(rest, &['.']);
    let time = Time::from_seconds(seconds + f64::from(whole) + fraction);
    Some(rest.strip_prefix('s').map_or((time, rest, true), |rest| (time, rest, false)))
}

fn fraction<'a>(text: &'a str, marks: &[char]) -> (f64, &'a str) {
    let parsed = text.strip_prefix(marks).and_then(|digits| {
        let (value, rest) = number(digits, 9)?;
        Some((f64::from(value) / 10f64.powi((digits.len() - rest.len()) as i32), rest))
    });
    parsed.unwrap_or((0.0, text))
}

/// Whether `PM` follows, or `AM`.
fn meridiem(text: &str) -> (Option<bool>, &str) {
    let word = text.trim_start_matches(SPACES);
    let found = MERIDIEMS.iter().find_map(|mark| {
        // Roll20 runs the name on: `8:15PMMara:`.
        let may_run_on = word.len() == text.len() && mark.ends_with('M');
        let rest = word.strip_prefix(mark).filter(|rest| may_run_on || !rest.starts_with(char::is_alphanumeric))?;
        Some((Some(mark.starts_with(['P', 'p'])), rest))
    });
    found.unwrap_or((None, text))
}

fn skip_zone(text: &str) -> &str {
    let offset = text.strip_prefix(['+', '-']).and_then(|zone| number(zone, 4));
    match offset {
        Some((_, rest)) => rest.strip_prefix(':').and_then(|rest| number(rest, 2)).map_or(rest, |(_, rest)| rest),
        None => ["Z", " UTC", " GMT"].iter().find_map(|zone| text.strip_prefix(zone)).unwrap_or(text),
    }
}

fn range_end(text: &str) -> Option<(Time, &str)> {
    let joiner = text.trim_start_matches([' ', '\t', '-', '–', '—', '>', '→', ',', '/', '~']);
    let joiner = joiner.strip_prefix("to ").unwrap_or(joiner);
    let (end, rest, is_plain_number) = time(joiner, false)?;
    // In `00:12 - 17.` the number is speech.
    let is_whole_number = is_plain_number && !joiner[..joiner.len() - rest.len()].contains('.');
    (!is_whole_number).then_some((end, rest))
}
