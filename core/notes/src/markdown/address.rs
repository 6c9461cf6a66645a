//! Where something is written: a note's path, or one section of a note, as in `npcs.md#Oren Pike`.

use super::outline::{self, Section};

/// Obsidian ignores these when it matches a link with a heading, and a link could not hold most of them.
const IGNORED: [char; 15] = ['#', '|', '^', ':', '[', ']', '\\', '/', '%', '<', '>', '`', '*', '$', '"'];

pub fn of_section(path: &str, title: &str) -> String {
    format!("{path}#{}", title.replace(IGNORED, " ").split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The note's path, and the heading if there is one.
pub fn split(address: &str) -> (&str, Option<&str>) {
    // A file's name may hold the mark too.
    let is_heading =
        |(path, heading): &(&str, &str)| path.ends_with(".md") && !heading.contains('/') && !heading.ends_with(".md");
    address.rsplit_once('#').filter(is_heading).map_or((address, None), |(path, heading)| (path, Some(heading)))
}

pub fn section(text: &str, heading: &str) -> Option<Section> {
    outline::sections(text).into_iter().find(|section| section.is_titled(heading))
}
