//! Session numbers as people write them: `4`, `0.5`, `8-9`, `23a`.

use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([0-9]{1,6})(?:(\.[0-9]{1,2}|[a-z])|\s*[-–&+]\s*([0-9]{1,6}))?(?:$|[^\p{L}0-9])"));

/// Ordered as the sessions were played.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SessionNumber {
    pub first: u32,
    /// `.5` or `a`.
    part: String,
    /// The second number of a double session.
    last: Option<u32>,
}

impl SessionNumber {
    pub fn whole(first: u32) -> Self {
        Self { first, ..Self::default() }
    }

    /// Reads the number that `text` starts with.
    pub fn parse(text: &str) -> Option<Self> {
        let found = NUMBER.captures(text.trim())?;
        let first: u32 = found.get(1)?.as_str().parse().ok()?;
        // What follows a dash is a date or a title, unless it counts on from the first number.
        let last = found.get(3).and_then(|n| n.as_str().parse().ok()).filter(|&n| n > first && n <= first + 5);
        Some(Self { first, part: found.get(2).map_or("", |part| part.as_str()).to_owned(), last })
    }

    pub fn spanning(&self, sessions: u32) -> Self {
        Self { last: (sessions > 1).then(|| self.first + sessions - 1), ..Self::whole(self.first) }
    }

    pub fn next(&self) -> Self {
        Self::whole(self.last.unwrap_or(self.first) + 1)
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
