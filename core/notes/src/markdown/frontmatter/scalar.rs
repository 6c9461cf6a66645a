//! When a YAML string needs its quotes.

use std::sync::LazyLock;

use debrief_text::pattern::pattern;
use regex::Regex;

use crate::markdown::escape::is_invisible;

/// Numbers and timestamps of YAML 1.1 and 1.2, as their specifications and the common parsers read them.
static NUMBER_OR_DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?:
            [-+]? (?: 0b[01_]+ | 0o[0-7_]+ | 0x[0-9a-fA-F_]+ | \.(?:inf|Inf|INF|nan|NaN|NAN) )
          | [-+]? [0-9][0-9_]* (?::[0-5]?[0-9])* (?:\.[0-9_]*)? (?:[eE][-+]?[0-9]+)?
          | [-+]? (?: \.[0-9_]* (?:[eE][-+]?[0-9]+)? | [eE][-+]?[0-9]+ )
          | [0-9]{4}-[0-9]{1,2}-[0-9]{1,2}
            (?: (?:[Tt]|\x20+) [0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2} (?:\.[0-9]*)? (?:\x20*(?:Z|[-+][0-9]{1,2}(?::[0-9]{2})?))? )?
        )$",
    )
});

const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];

/// `text` as a YAML string on one line, for a key, a value or an item of a block list. It has quotes only where it
/// needs them, and holds no Templater tag.
pub fn scalar(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| matches!(c, '\n' | '\t') || !is_invisible(c)).collect();
    let text = visible.replace("<%", "< %");
    if can_be_plain(&text) {
        return text;
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            '\u{2028}' => quoted.push_str("\\L"),
            '\u{2029}' => quoted.push_str("\\P"),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// Whether, outside a flow collection, it reads as the same string without quotes under both YAML 1.1 and 1.2.
pub(super) fn can_be_plain(text: &str) -> bool {
    let mut chars = text.chars();
    let starts_well = match chars.next() {
        None => false,
        Some('-' | '?' | ':') => chars.next().is_some_and(|next| next != ' ') && !text.starts_with("---"),
        Some(first) => !",[]{}#&*!|>'\"%@`".contains(first),
    };
    let is_unprintable =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    starts_well
        && text.trim() == text
        && !(text.ends_with(':') || text.contains(": ") || text.contains(" #") || text.contains(is_unprintable))
        && !has_another_type(text)
}

fn has_another_type(text: &str) -> bool {
    let is_keyword = KEYWORDS.iter().any(|word| {
        let tail = text.get(1..).unwrap_or_default();
        text.eq_ignore_ascii_case(word) && (tail == &word[1..] || text == word.to_ascii_uppercase())
    });
    // Compiling the pattern takes longer than most calls, so plain words do not reach it.
    let may_be_number =
        text.trim_start_matches(['e', 'E']).starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.'));
    is_keyword || matches!(text, "~" | "<<" | "=") || (may_be_number && NUMBER_OR_DATE.is_match(text))
}
