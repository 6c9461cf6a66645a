//! File names, without `.md`, that work on every system and in a wikilink. They are never empty.

use unicode_normalization::UnicodeNormalization;

use super::escape::one_line;

/// In bytes. It leaves room for a suffix and for folders within the path limit of Windows.
const LONGEST: usize = 80;

/// Lower-case ASCII words joined by hyphens: `Hobb's Rest` gives `hobbs-rest`.
pub fn slug(name: &str) -> String {
    let mut ascii = String::new();
    for c in name.nfc().take(LONGEST * 8) {
        match c {
            '\'' | '’' | 'ʼ' => {}
            _ if c.is_alphanumeric() => ascii.push_str(deunicode::deunicode_char(c).unwrap_or(" ")),
            _ if unicode_normalization::char::is_combining_mark(c) => {}
            _ => ascii.push(' '),
        }
    }
    let ascii = ascii.to_ascii_lowercase().replace('\'', "");
    let words: Vec<&str> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    usable(shortened(&words.join("-"), '-'), "untitled", "-note")
}

/// The name as it is written, less the characters that a system or a link rejects.
pub fn safe(name: &str) -> String {
    let allowed = name.nfc().take(LONGEST * 8).filter_map(|c| match c {
        // Android rejects the straight one.
        '\'' => Some('’'),
        '\\' | '/' | ':' | '|' | '+' => Some(' '),
        '*' | '"' | '<' | '>' | '?' | '#' | '^' | '[' | ']' | '%' | '`' | '$' => None,
        _ => Some(c),
    });
    let name = one_line(&allowed.collect::<String>());
    let name = shortened(name.trim_start_matches(['.', ' ']), ' ').trim_end_matches(['.', ' ']);
    usable(name, "Untitled", " note")
}

/// Cut between words where there are any.
fn shortened(name: &str, separator: char) -> &str {
    if name.len() <= LONGEST {
        return name;
    }
    let start = (0..=LONGEST).rev().find_map(|end| name.get(..end)).unwrap_or_default();
    start.rsplit_once(separator).map_or(start, |(words, _)| words)
}

/// Windows keeps `CON`, `NUL` and the like for devices, whatever follows a dot.
fn usable(name: &str, if_empty: &str, if_reserved: &str) -> String {
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let device = stem.trim_end().to_ascii_lowercase();
    let port = device.strip_prefix("com").or_else(|| device.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric));
    if name.is_empty() {
        if_empty.into()
    } else if is_port || matches!(device.as_str(), "con" | "prn" | "aux" | "nul") {
        format!("{stem}{if_reserved}{rest}")
    } else {
        name.into()
    }
}
