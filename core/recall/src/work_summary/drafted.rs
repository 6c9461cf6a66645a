//! A comment under the note's title with a fingerprint of each block ever drafted for it, so that none comes twice.

use debrief_notes::markdown::{frontmatter, outline, splice};
use debrief_text::fingerprint::fingerprint;

use super::note::Section;

const OPENING: &str = "<!-- session-debrief drafted:";

/// Leaves out what was drafted before. If the note lacks that by now, the user took it out.
pub fn drop_known(note: &str, sections: &mut [Section]) {
    let known = note.split_once(OPENING).and_then(|(_, rest)| rest.lines().next()).unwrap_or_default();
    for section in sections.iter_mut().filter(|section| !section.is_for_pasting()) {
        section.blocks.retain(|block| !known.contains(&fingerprint(block, 6)));
    }
}

pub fn remember(note: &str, sections: &[Section]) -> String {
    let blocks = sections.iter().filter(|section| !section.is_for_pasting()).flat_map(|section| &section.blocks);
    let prints: String = blocks.map(|block| format!(" {}", fingerprint(block, 6))).collect();
    if let Some(at) = note.find(OPENING) {
        return splice::insert(note, at + OPENING.len(), &prints);
    }
    let title = outline::sections(note).into_iter().next().filter(|first| first.level == 1);
    let at = title.map_or(frontmatter::body_start(note), |title| title.body.start);
    splice::insert_block(note, at, &format!("{OPENING}{prints} -->"))
}
