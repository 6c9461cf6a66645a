//! A short cut for the properties of most notes: plain words after a key or in a list below it. The first command
//! reads those of every note, and the YAML parser takes several times as long over them.

use super::value::{Properties, Value};

/// Bounds the search for a repeated key, and keeps far below every limit of the parser.
const MOST_BYTES: usize = 1000;

/// None for anything that is not certain to read the same in the parser, errors included.
pub fn read(yaml: &str) -> Option<Properties> {
    if yaml.len() > MOST_BYTES {
        return None;
    }
    let mut entries: Vec<(&str, Value)> = Vec::with_capacity(12);
    // Whether a list may follow, and its indent once it has begun.
    let mut list: Option<Option<usize>> = None;
    for line in yaml.lines() {
        let indent = line.bytes().take_while(|&byte| byte == b' ').count();
        if let Some(item) = line.get(indent..)?.strip_prefix("- ") {
            list.as_mut().filter(|wanted| wanted.is_none_or(|wanted| wanted == indent))?.replace(indent);
            match &mut entries.last_mut()?.1 {
                Value::List(items) => items.push(scalar(item)?),
                empty => *empty = Value::List(vec![scalar(item)?]),
            }
            continue;
        }
        let length = line.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
        let (key, rest) = line.split_at_checked(length)?;
        let value = match rest.strip_prefix(':')? {
            "" | " " => Value::Null,
            rest => scalar(rest.strip_prefix(' ')?)?,
        };
        if key.is_empty() || entries.iter().any(|(earlier, _)| *earlier == key) {
            return None;
        }
        list = (value == Value::Null).then_some(None);
        entries.push((key, value));
    }
    Some(entries.into_iter().collect())
}

fn scalar(text: &str) -> Option<Value> {
    let is_printable = |c: char| matches!(c, ' '..='~' | '’') || c.is_alphanumeric();
    if let Some(quoted) = text.strip_prefix('"') {
        let inside = quoted.strip_suffix('"')?;
        return inside.chars().all(|c| is_printable(c) && !matches!(c, '"' | '\\')).then(|| inside.into());
    }
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| is_printable(c) && !matches!(c, ':' | '#'))
        && !text.ends_with(' ')
        && !matches!(text, "null" | "Null" | "NULL");
    is_plain.then(|| text.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{tree, value};
    use super::*;

    const STARTS: &[&str] = &["a:", "b: ", "c: ", "d:", "null: ", "1: ", "- ", "- ", "  - ", "  - ", " e: ", ""];
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "word", "word", "Zoë", "007", "\"[[a|b]]\"", "\"", "'", " ", "null", ",", "-", "[", "}", ":", "#", "&k", "*", "\\", "\t", "\r", "\u{85}",
    ];

    fn parsed(yaml: &str) -> Option<Properties> {
        let note = format!("---\n{yaml}---\n");
        value::properties(&note, &tree::read(&note).ok()?.entries).ok()
    }

    #[test]
    fn reads_a_usual_note() {
        let yaml = "name: Hobb's Rest\r\naliases:\r\n  - The Rest\r\n  - Zoë’s\r\nowner:\r\nregion: \"[[Fen]]\"\r\n";
        assert_eq!(read(yaml), Some(parsed(yaml).unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_the_parser(
            lines in prop::collection::vec((prop::sample::select(STARTS), prop::collection::vec(prop::sample::select(PIECES), 0..3)), 0..4)
        ) {
            let yaml: String = lines.iter().map(|(start, pieces)| format!("{start}{}\n", pieces.concat())).collect();
            if let Some(properties) = read(&yaml) {
                prop_assert_eq!(Some(properties), parsed(&yaml));
            }
        }
    }
}
