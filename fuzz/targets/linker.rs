//! Linking only adds link syntax, leaves the properties alone, and has nothing to add the second time.
#![no_main]

use debrief_fuzz::only_adds;
use debrief_notes::markdown::frontmatter::body_start;
use debrief_notes::markdown::link::{Linker, Target, links_in};

const OWN: &str = "sessions/recap.md";
const NOTES: [(&str, &[&str]); 5] = [
    ("npcs/Sella Dunmarrow.md", &["Sella Dunmarrow", "Sella"]),
    ("npcs/orrik.md", &["Orrik"]),
    ("npcs/tobin-ashgrove.md", &["Tobin Ashgrove", "Tobin"]),
    ("npcs/zoë.md", &["Zoë d’Arc", "語部"]),
    ("places/Tarnwick (K).md", &["Tarnwick"]),
];

thread_local! {
    static LINKERS: [Linker; 2] = [false, true].map(|markdown_links| {
        let target = |(path, names): (&str, &[&str])| Target { path: path.into(), names: names.iter().map(|&name| name.into()).collect() };
        Linker::new(NOTES.map(target).into(), [OWN], markdown_links)
    });
}

libfuzzer_sys::fuzz_target!(|note: &str| {
    LINKERS.with(|linkers| linkers.iter().for_each(|linker| check(linker, note)));
});

fn check(linker: &Linker, note: &str) {
    let linked = linker.link(note, OWN);
    assert!(only_adds(note, &linked) && linked.starts_with(&note[..body_start(note)]));
    assert!(links_in(&linked).iter().all(|link| linked.get(link.range.clone()).is_some()));
    assert_eq!(linker.link(&linked, OWN), linked);
}
