//! The review's ticks and edits of the player recap. They are made to the finished note, like edits by hand, so
//! that a later run keeps them: a line that was unticked as a spoiler must not come back.

use debrief_campaign::review::{Decisions, Item};
use debrief_notes::markdown::lines::{line_start, lines_in, next_line_start};
use debrief_notes::markdown::passages::{Shape, passages};
use debrief_notes::markdown::{self, escape, outline, splice};
use debrief_text::fingerprint::fingerprint;
use hashbrown::HashMap;

/// The note as decided, and an item for each of its passages.
pub fn proofread(text: &str, decisions: &Decisions) -> (String, Vec<Item>) {
    let (mut items, mut edits) = (Vec::new(), Vec::new());
    let mut counts: HashMap<String, usize> = HashMap::new();
    for passage in passages(text) {
        let source = text.get(passage.range.clone()).unwrap_or_default().trim_end();
        let (range, words) = (passage.range.start..passage.range.start + source.len(), markdown::plain(source));
        if passage.shape == Shape::Heading(2) || words.is_empty() {
            continue;
        }
        let count = counts.entry(words.clone()).and_modify(|count| *count += 1).or_insert(1);
        let id = format!("line:{}", fingerprint(&format!("{count} {words}"), 8));
        let decision = decisions.on(&id);
        let (selected, typed) = (decision.is_selected(true), decision.new_text().filter(|typed| *typed != words));
        let level = if let Shape::Heading(level) = passage.shape { Some(level) } else { None };
        match (&typed, level) {
            _ if !selected => {
                let (start, end) = (line_start(text, range.start), next_line_start(text, range.end));
                let blank_after = lines_in(text, end..text.len()).next().filter(|line| line.is_blank());
                let end = blank_after.filter(|_| passage.shape != Shape::Item).map_or(end, |line| line.next);
                edits.push((start..end, String::new()));
            }
            (Some(typed), Some(level)) => {
                edits.push((range, format!("{} {}", "#".repeat(level), escape::heading(typed))))
            }
            (Some(typed), None) => edits.push((range, escape::inline(typed))),
            (None, _) => {}
        }
        let badge = level.map(|_| "Heading".to_owned());
        items.push(Item { id, text: typed.unwrap_or(words), badge, selected, ..Item::default() });
    }
    let edited = splice::replace_all(text, edits);
    (if edited == text { edited } else { without_empty_sections(&edited) }, items)
}

fn without_empty_sections(text: &str) -> String {
    let said: Vec<_> =
        passages(text).into_iter().filter(|passage| !matches!(passage.shape, Shape::Heading(_))).collect();
    let is_empty = |section: &outline::Section| !said.iter().any(|passage| section.body.contains(&passage.range.start));
    let cuts =
        outline::sections(text).into_iter().filter(|section| section.level > 1 && is_empty(section)).map(|section| {
            let next = lines_in(text, section.body.clone()).find(|line| !line.is_blank());
            (section.heading.start..next.map_or(section.body.end, |line| line.start), "")
        });
    splice::replace_all(text, cuts)
}
