//! An edit to a note's properties or sections changes only what it was asked to.
#![no_main]

use debrief_fuzz::only_adds;
use debrief_notes::markdown::frontmatter::{Value, body_start, convert, parse, set};
use debrief_notes::markdown::outline::sections;
use debrief_notes::markdown::private::Privacy;
use debrief_notes::markdown::splice;

libfuzzer_sys::fuzz_target!(|note: &str| {
    check_properties(note);
    check_sections(note);
});

fn body(note: &str) -> &str {
    note[body_start(note)..].trim_start_matches('\u{feff}')
}

fn check_properties(note: &str) {
    let Ok(before) = parse(note) else {
        assert!(convert(note).is_err() && set(note, "status", &"dead".into()).is_err());
        return;
    };
    let converted = convert(note).expect("valid properties convert");
    assert_eq!(body(&converted), body(note));
    assert_eq!(parse(&converted).map(|after| after.iter().count()), Ok(before.iter().count()));
    assert_eq!(convert(&converted).as_ref(), Ok(&converted));

    for (key, value) in [("status", Value::from("gone: for now")), ("aliases", Value::list(["Pell", "no"]))] {
        if let Ok(changed) = set(note, key, &value) {
            assert_eq!(parse(&changed).expect("still valid").get(key), Some(&value));
            assert_eq!(body(&changed), body(note));
        }
    }
}

fn check_sections(note: &str) {
    let found = sections(note);
    assert!(found.is_sorted_by(|one, next| one.heading.end <= next.heading.start));
    let in_sections = found.iter().rev().take(3).map(|section| splice::append_to_section(note, section, "Added"));
    for changed in in_sections.chain([splice::append(note, "Added")]) {
        assert!(only_adds(note, &changed) && changed.matches("Added").count() > note.matches("Added").count());
    }
    let public = Privacy::default().public_text("note.md", note);
    assert!(public.matches('\n').count() >= note.matches('\n').count(), "line numbers hold");
}
