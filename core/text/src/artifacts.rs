//! The checkable things in a text: paths, identifiers, versions, errors, addresses, dates and numbers.

use std::ops::Range;

const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "a.m", "p.m", "u.s", "u.k", "p.s"];
/// They are spelt like identifiers.
const PRODUCTS: [&str; 10] =
    ["macOS", "iOS", "iPhone", "iPad", "GitHub", "GitLab", "JavaScript", "TypeScript", "PostgreSQL", "MySQL"];
const BARE_FILES: [&str; 5] = ["Makefile", "Dockerfile", "Gemfile", "Jenkinsfile", "Procfile"];
const EXTENSIONS: &str = "rs ts tsx js jsx mjs cjs py rb go java kt swift c h cc cpp hpp cs php sh ps1 sql md txt json \
    jsonl yaml yml toml ini cfg conf env lock xml html css scss vue svelte csv log proto tf gradle ipynb vtt srt pdf png";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Url,
    Path,
    /// `parse_row`, `parseRow`, `Row::parse`, `run()`, `--force`, `PAY-142`.
    Identifier,
    Version,
    /// `TypeError`, `ECONNRESET`, `E0502`.
    Error,
    Date,
    Number,
    /// Whatever else stands in backticks.
    Code,
    /// What stands in double quotation marks.
    Quote,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Artifact<'a> {
    pub kind: Kind,
    /// Without its backticks or quotation marks.
    pub text: &'a str,
    pub range: Range<usize>,
}

/// In the order of the text. None lies inside another.
pub fn find(text: &str) -> Vec<Artifact<'_>> {
    let (mut found, mut at) = (Vec::new(), 0);
    let mut add = |kind, part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        found.push(Artifact { kind, text: &text[start..start + part.len()], range: start..start + part.len() });
    };
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some((inner, length)) = enclosed(rest, first) {
            let (inner, own) = (inner.trim(), if first == '`' { Kind::Code } else { Kind::Quote });
            add(kind_of(inner).filter(|_| !inner.contains(' ')).unwrap_or(own), inner);
            at += length;
            continue;
        }
        let length = rest.find(|c: char| c.is_whitespace() || "`\"“”—–|".contains(c)).unwrap_or(rest.len());
        for word in rest[..length].split("](").map(bare) {
            kind_of(word).into_iter().for_each(|kind| add(kind, word));
        }
        at += length.max(first.len_utf8());
    }
    found
}

/// Whether `text` names something that a reader could look up. A number or a date alone is not that.
pub fn names_one(text: &str) -> bool {
    find(text).iter().any(|artifact| !matches!(artifact.kind, Kind::Number | Kind::Date))
}

/// The inside of the code span or quotation that `text` starts with, and its whole length.
fn enclosed(text: &str, opener: char) -> Option<(&str, usize)> {
    let closer = match opener {
        '`' | '"' => opener,
        '“' => '”',
        _ => return None,
    };
    let rest = &text[opener.len_utf8()..];
    let (end, last) = rest.char_indices().take(400).find(|&(_, c)| c == closer || c == '\n')?;
    (last == closer && !rest[..end].trim().is_empty())
        .then(|| (&rest[..end], opener.len_utf8() + end + last.len_utf8()))
}

/// A word without the punctuation of the sentence around it.
fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(['(', '[', '{', '<', '*', '\'', '‘', '$', '€', '£', '≈']);
    let core = word.trim_end_matches([')', ']', '}', '>', '*', '\'', '’', '.', ',', ';', ':', '!', '?', '…', '%']);
    let core = core.strip_suffix("'s").or(core.strip_suffix("’s")).unwrap_or(core);
    if core.ends_with('(') && word[core.len()..].starts_with(')') { &word[..=core.len()] } else { core }
}

fn kind_of(word: &str) -> Option<Kind> {
    let has = |test: fn(char) -> bool| word.contains(test);
    let (has_digit, has_letter) = (has(|c| c.is_ascii_digit()), has(|c| c.is_ascii_alphabetic()));
    let starts_number = |text: &str| text.trim_start_matches(['~', '-', '+']).starts_with(|c: char| c.is_ascii_digit());
    if word.contains("://") {
        return Some(Kind::Url);
    }
    if word.len() == 10 && word.parse::<jiff::civil::Date>().is_ok() {
        return Some(Kind::Date);
    }
    let release = word.trim_start_matches(['v', '^', '~', '=']);
    let dots = release.matches('.').count();
    if starts_number(release) && (dots > 1 || (word.starts_with(['v', '^']) && (dots > 0 || release.len() < 3))) {
        return Some(Kind::Version);
    }
    if is_path(word) && has_letter {
        return Some(Kind::Path);
    }
    let is_hash = word.len() >= 7 && has_letter && word.chars().all(|c| c.is_ascii_hexdigit());
    if starts_number(word) && !is_hash {
        return Some(Kind::Number);
    }
    let is_capitals = has_letter && !has(char::is_lowercase);
    let is_errno = word.len() >= 5 && crate::lexicon::lookup(&word.to_lowercase()).is_none();
    let is_class = ["Error", "Exception"].iter().any(|end| word.len() > end.len() && word.ends_with(end));
    if is_class || (is_capitals && word.starts_with('E') && is_errno && word.chars().all(char::is_alphanumeric)) {
        return Some(Kind::Error);
    }
    let pairs = || word.chars().zip(word.chars().skip(1));
    let is_camel = pairs().any(|(a, b)| a.is_ascii_lowercase() && b.is_ascii_uppercase())
        && !word.starts_with("Mc")
        && !PRODUCTS.contains(&word);
    let is_dotted = pairs().any(|(a, b)| a == '.' && b.is_ascii_alphabetic())
        && !word.contains("..")
        && !ABBREVIATIONS.iter().any(|short| short.eq_ignore_ascii_case(word));
    let is_marked = word.trim_matches('_').contains('_') || word.contains("::") || word.ends_with("()");
    let is_named = has_letter && (is_camel || is_dotted || is_marked || has_digit || word.starts_with("--"));
    (is_named || (has_digit && word.starts_with('#'))).then_some(Kind::Identifier)
}

fn is_path(word: &str) -> bool {
    let file = word.split(':').find(|part| part.len() > 1).unwrap_or(word);
    let extension = file.rsplit_once('.').map(|(_, extension)| extension);
    let is_rooted = word.len() > 2 && ["/", "./", "../", "~/"].iter().any(|root| word.starts_with(root));
    // `and/or` and `read/write/delete` are words.
    let is_nested = word.contains(['/', '\\']) && (word.ends_with('/') || word.contains(['_', '.', '\\']));
    is_rooted
        || is_nested
        || word.starts_with("src/")
        || BARE_FILES.contains(&word)
        || extension.is_some_and(|extension| EXTENSIONS.split(' ').any(|known| known == extension))
}
