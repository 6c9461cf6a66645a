//! Takes out the links to private notes, since a link holds the name of its file.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::link::comparable;
use super::splice;
use crate::vault::basename;

/// A link to a note whose name `is_secret` leaves only its label. Properties and code count too.
pub fn without_links(text: &str, is_secret: impl Fn(&str) -> bool) -> String {
    let is_secret = |target: &str| is_secret(&name_of(target.split('#').next().unwrap_or_default()));
    let starts = text.match_indices('[').map(|(at, _)| at);
    let links = starts.filter_map(|at| link_at(text, at)).filter(|(_, target, _)| is_secret(target));
    let edit = |(range, _, label): (Range<usize>, _, _)| {
        (
            range.start - usize::from(text[..range.start].ends_with('!'))..range.end,
            if is_secret(label) { "" } else { label },
        )
    };
    splice::replace_all(text, links.map(edit))
}

pub fn name_of(path: &str) -> String {
    comparable(basename(&percent_decode_str(path.trim_matches([' ', '\\', '<', '>'])).decode_utf8_lossy()))
}

/// Its range, target and label.
fn link_at(text: &str, at: usize) -> Option<(Range<usize>, &str, &str)> {
    let within =
        |rest: &'_ str, close: char| rest.find([close, '[', '\n']).filter(|&end| rest[end..].starts_with(close));
    if let Some(rest) = text[at..].strip_prefix("[[") {
        let end = within(rest, ']').filter(|&end| rest[end..].starts_with("]]"))?;
        let (target, label) = rest[..end].split_once('|').unwrap_or((&rest[..end], ""));
        return Some((at..at + end + 4, target, label));
    }
    let (label, rest) = text[at + 1..].split_at(within(&text[at + 1..], ']')?);
    let rest = rest.strip_prefix("](")?;
    let end = within(rest, ')')?;
    Some((at..at + label.len() + end + 4, &rest[..end], label))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_label_stays() {
        let text = "of: \"[[Pale King]]\"\n[[x/pale king#Rise\\|him]], [he](../Pale%20King.md), [[Pale]] [a](b) ![[Pale King|pale king]][[";
        assert_eq!(without_links(text, |name| name == "pale king"), "of: \"\"\nhim, he, [[Pale]] [a](b) [[");
    }
}
