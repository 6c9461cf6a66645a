//! The one place that compiles the regular expressions written in this crate.

use regex::Regex;

/// For patterns in the source only; escape any user's text that goes into one.
#[expect(clippy::expect_used, reason = "a pattern in the source fails on every input or on none")]
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid built-in pattern")
}
