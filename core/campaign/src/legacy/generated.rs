//! The first seal of generated notes: six letters for each line that is not blank, and nothing on what names the line.

use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::merge::Base;
use debrief_text::fingerprint::fingerprint;
use hashbrown::HashMap;

pub const VERSION: &str = "1";
const PRINT_CHARS: usize = 6;

/// Of the sealed lines that the note or its new body still has. A line that both have changed then counts as added by both.
pub fn base(code: &str, note: &str, body: &str) -> Base {
    let known: HashMap<_, _> = lines(body).chain(lines(note)).map(|line| (print(line.text), line.text)).collect();
    let written: Vec<_> = prints(code).filter_map(|print| known.get(print).copied()).collect();
    Base::of(&written.join("\n"))
}

/// It stays in this form, since only a new body can tell which lines the user deleted.
pub fn reworded(code: &str, before: &str, after: &str) -> String {
    let renewed: HashMap<_, _> =
        lines(before).zip(lines(after)).map(|(old, new)| (print(old.text), print(new.text))).collect();
    prints(code).map(|old| renewed.get(old).map_or(old, String::as_str)).collect()
}

fn prints(code: &str) -> impl Iterator<Item = &str> {
    code.as_bytes().chunks(PRINT_CHARS).filter_map(|print| str::from_utf8(print).ok())
}

/// Blind to what Obsidian changes by itself: the padding of tables, and the targets of links to a note that moved.
fn print(line: &str) -> String {
    let without_targets = line.split("[[").enumerate().map(|(at, part)| {
        let label = part.split_once('|').filter(|(target, _)| at > 0 && !target.contains("]]"));
        label.map_or(part, |(_, label)| label)
    });
    let line: String = without_targets.collect();
    let without_addresses = line
        .split("](")
        .enumerate()
        .map(|(at, part)| part.split_once(')').filter(|_| at > 0).map_or(part, |(_, rest)| rest));
    let mut marks: Vec<char> = without_addresses.flat_map(str::chars).filter(|c| !c.is_whitespace()).collect();
    marks.dedup_by(|one, other| *one == '-' && *other == '-');
    fingerprint(&marks.into_iter().collect::<String>(), PRINT_CHARS)
}
