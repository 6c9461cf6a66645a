//! Session numbers as people write them: `4`, `0.5`, `8-9`, `23a`.

use debrief_text::language::{Phrase, fold};
use debrief_text::{keys, numbers};

/// Ordered as the sessions were played.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SessionNumber {
    pub first: u32,
    /// `.5` or `a`.
    part: String,
    /// The second number of a double session.
    last: Option<u32>,
}

impl crate::audience::Steering for &SessionNumber {}

impl SessionNumber {
    pub fn whole(first: u32) -> Self {
        Self { first, ..Self::default() }
    }

    /// Reads the number that `text` starts with.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, rest) = leading_digits(text.trim(), 6)?;
        let first: u32 = first.parse().ok()?;
        let ends_word = |rest: &str| !rest.starts_with(|c: char| c.is_alphabetic() || c.is_ascii_digit());
        let after_decimal = rest.strip_prefix('.').and_then(|rest| leading_digits(rest, 2)).map(|(_, after)| after);
        let after_part = after_decimal.or(rest.strip_prefix(|c: char| c.is_ascii_lowercase()));
        if let Some(after) = after_part.filter(|after| ends_word(after)) {
            return Some(Self { first, part: rest.strip_suffix(after)?.to_owned(), last: None });
        }
        let joined = rest.trim_start().strip_prefix(['-', '–', '&', '+']);
        let second = joined.and_then(|rest| leading_digits(rest.trim_start(), 6)).filter(|(_, after)| ends_word(after));
        // What follows a dash is a date or a title, unless it counts on from the first number.
        let last = second.and_then(|(n, _)| n.parse::<u32>().ok()).filter(|&n| n > first && n <= first + 9);
        ends_word(rest).then_some(Self { first, part: String::new(), last })
    }

    /// The number of a block's heading, such as `Session 004 — Midwinter`.
    pub fn of_heading(title: &str) -> Option<Self> {
        let (label, rest) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
        Phrase::Session.matches(label).then(|| Self::parse(rest))?
    }

    /// The number in a file name or property: `session-004-recap`, `S06 Title`, `C2E14`, `2024-05-01 Session 3`, `12 - Title`.
    pub fn labelled(text: &str) -> Option<Self> {
        Self::in_digits(text).or_else(|| Self::in_words(text))
    }

    /// `Session Zero`, `Session Twenty-One: The Ford`, but not `Session One-Shot`.
    fn in_words(text: &str) -> Option<Self> {
        let words: Vec<_> = keys::words(text).map(|word| word.key).take(12).collect();
        let words: Vec<_> = words.iter().map(String::as_str).skip_while(|word| *word != "session").skip(1).collect();
        let is_spelled = words.first()?.starts_with(char::is_alphabetic) && !words.starts_with(&["one", "shot"]);
        numbers::leading(&words).filter(|_| is_spelled)?.try_into().ok().map(Self::whole)
    }

    fn in_digits(text: &str) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let starts = text.match_indices(is_digit).map(|(at, _)| text.split_at(at));
        starts.filter(|(before, _)| !before.ends_with(is_digit)).take(8).find_map(|(before, rest)| {
            let before = fold(before);
            let label = before.rsplit(' ').next().unwrap_or_default();
            let label = label
                .trim_start_matches(['c', 's'])
                .strip_prefix(is_digit)
                .map_or(label, |it| it.trim_start_matches(is_digit));
            let is_label = matches!(label, "s" | "e" | "ep" | "episode" | "game" | "log" | "recap" | "sess");
            let (digits, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
            let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| after.strip_prefix(end)).map(fold);
            if ordinal.is_some_and(|words| {
                !words.contains(is_digit) && words.split(' ').next().is_some_and(|it| Phrase::Session.matches(it))
            }) {
                return Self::parse(digits);
            }
            let is_session = Phrase::Session.matches(label);
            let is_named = is_session || digits.len() <= 3 && (is_label || before.is_empty());
            (is_named && !opens_with_date(rest)).then(|| Self::parse(rest))?
        })
    }

    /// The number that a transcript's name or title states. A bare number may as well be a date or a track's.
    pub fn stated(text: &str) -> Option<Self> {
        let is_bare = text.starts_with(|c: char| c.is_ascii_digit());
        let words = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let is_ordinal = ["st ", "nd ", "rd ", "th "]
            .iter()
            .any(|end| text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(end));
        let is_bare = is_bare && !is_ordinal;
        let is_titled = text.split_once(" - ").map_or(text, |(number, _)| number).bytes().all(|it| it.is_ascii_digit());
        Self::labelled(if is_bare && !is_titled { words } else { text })
    }

    pub fn spanning(&self, sessions: usize) -> Self {
        let further = u32::try_from(sessions).unwrap_or(u32::MAX).saturating_sub(1);
        Self { last: (further > 0).then(|| self.first.saturating_add(further)), ..Self::whole(self.first) }
    }

    pub fn next(&self) -> Self {
        Self::whole(self.last.unwrap_or(self.first).saturating_add(1))
    }

    /// A number when it is one, else text such as `8-9`.
    pub fn as_json(&self) -> serde_json::Value {
        let text = self.padded(1);
        text.parse().map_or(serde_json::Value::String(text), serde_json::Value::Number)
    }

    pub fn padded(&self, digits: usize) -> String {
        let last = self.last.map(|last| format!("-{last:0digits$}")).unwrap_or_default();
        format!("{:0digits$}{}{last}", self.first, self.part)
    }
}

impl std::fmt::Display for SessionNumber {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.padded(3))
    }
}

/// `2026-03-06`, `20260306` or `6.3.2026`, but not `4-2026-03-06`.
fn opens_with_date(text: &str) -> bool {
    let groups = text.split(['-', '.', '_', '/']).map(|group| group.bytes().take_while(u8::is_ascii_digit).count());
    matches!(groups.take(3).collect::<Vec<_>>()[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [8, ..])
}

/// The digits that `text` starts with and what follows them, unless there are none or more than `most`.
fn leading_digits(text: &str, most: usize) -> Option<(&str, &str)> {
    let count = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at_checked(count).filter(|_| (1..=most).contains(&count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_states_a_number_but_a_date_is_none() {
        let stated = |name| SessionNumber::stated(name).map(|number| number.first);
        let numbered = [
            "C2E14",
            "S02E14",
            "sess14",
            "the 14th session",
            "session-14-2026-03-06",
            "14th session",
            "March 6th Session 14",
            "12 Mar session 14",
            "Session Fourteen - Two Doors",
        ];
        assert_eq!(numbered.map(stated), [Some(14); 9]);
        assert_eq!(["session-zero", "Session Twenty-One", "Session One-Shot"].map(stated), [Some(0), Some(21), None]);
        assert_eq!(
            ["session 2026-03-06", "session-6-3-2026", "Session 20260306", "06-03-26 our session"].map(stated),
            [None; 4]
        );
    }
}
