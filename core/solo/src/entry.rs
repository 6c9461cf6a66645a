//! One line of the roll log: `- [HH:MM:SS] <kind> <key=value ...> → <result>`, read leniently.

use debrief_notes::markdown::escape;
use jiff::civil::DateTime;

use super::state::{integer_at, signless};

pub struct Entry<'a> {
    /// Seconds since midnight.
    pub time: Option<i64>,
    pub kind: &'a str,
    fields: &'a str,
    pub result: &'a str,
}

/// A field's number, and the one that it came from when the field reads `from→to`.
#[derive(Clone, Copy)]
pub struct Reading {
    pub from: Option<i32>,
    pub to: i32,
}

impl<'a> Entry<'a> {
    /// None for a line that is no roll. Such lines stay in the log.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(['-', '*', '+', ' ', '\t', '`']).trim_end_matches([' ', '`']);
        let timed = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (time, rest) = timed.map_or((None, line), |(time, rest)| (seconds(time), rest.trim_start()));
        let (kind, rest) = rest.split_once(' ')?;
        // The last arrow with spaces around it leads to the result, unless it stands between two numbers of a field.
        let arrows = [" → ", " -> ", " => "].into_iter().flat_map(|arrow| rest.match_indices(arrow));
        let is_delta = |at: usize, arrow: &str| {
            let (before, after) = rest.split_at(at);
            let follows_number = before
                .rsplit(' ')
                .next()
                .and_then(|field| field.split_once('='))
                .is_some_and(|(_, value)| signless(value).parse::<u32>().is_ok());
            follows_number && after.get(arrow.len()..).and_then(integer_at).is_some()
        };
        let split = arrows.filter(|(at, arrow)| !is_delta(*at, arrow)).max();
        let (fields, result) = split.map_or((rest, ""), |(at, arrow)| (&rest[..at], &rest[at + arrow.len()..]));
        (time.is_some() || fields.contains('=')).then_some(Self { time, kind, fields, result })
    }

    /// It records a change of a state file, and is no roll.
    pub fn is_of_sheet(&self) -> bool {
        self.kind == "sheet"
    }

    /// Everything after `key=`.
    fn after(&self, key: &str) -> Option<&'a str> {
        self.fields.match_indices('=').find_map(|(at, _)| {
            let (before, value) = self.fields.split_at(at);
            let (lead, name) = before.split_at_checked(before.len().checked_sub(key.len())?)?;
            (name.eq_ignore_ascii_case(key) && (lead.is_empty() || lead.ends_with([' ', ',']))).then(|| &value[1..])
        })
    }

    /// A field's text: in quotes, or up to the next field.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        let value = self.after(key)?;
        let quoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.split_once(quote));
        let unquoted =
            || value.split_once('=').and_then(|(words, _)| words.rsplit_once(' ')).map_or(value, |(words, _)| words);
        Some(quoted.map_or_else(unquoted, |(text, _)| text))
    }

    pub fn reading(&self, key: &str) -> Option<Reading> {
        let value = self.after(key)?;
        let (first, length) = integer_at(value)?;
        let rest = value.get(length..)?.trim_start();
        let second = ["→", "->", "=>"].into_iter().find_map(|arrow| integer_at(rest.strip_prefix(arrow)?.trim_start()));
        Some(second.map_or(Reading { from: None, to: first }, |(to, _)| Reading { from: Some(first), to }))
    }

    /// The score and the challenge dice, from a result such as `weak hit (score 7 vs 3,9)`.
    pub fn dice(&self) -> Option<(i32, [i32; 2])> {
        let (score, challenge) = self.result.split_once("score ")?.1.split_once(" vs ")?;
        let (one, other) = challenge.split_once(',')?;
        let number = |text: &str| integer_at(text.trim()).map(|(number, _)| number);
        Some((number(score)?, [number(one)?, number(other)?]))
    }
}

/// Of `HH:MM` or `HH:MM:SS`, also at the end of a date.
pub fn seconds(time: &str) -> Option<i64> {
    let mut parts =
        time.trim().rsplit([' ', 'T']).next()?.split(':').map(|part| part.get(..2).unwrap_or(part).parse::<u8>().ok());
    let (hours, minutes) = (parts.next()??, parts.next()??);
    Some(i64::from(hours) * 3600 + i64::from(minutes) * 60 + i64::from(parts.next().flatten().unwrap_or(0)))
}

pub fn line(now: DateTime, entry: &str) -> String {
    format!("- [{}] {entry}", now.strftime("%H:%M:%S"))
}

/// Without the marks that divide a line of the log. Names are compared by their words alone.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", escape::inline(&name.replace(['"', '=', '→', '>', '<', '%', '&'], " ")))
}
