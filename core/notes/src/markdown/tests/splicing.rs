use proptest::prelude::*;

use super::{MARKDOWN, seeded, text_of};
use crate::markdown::outline::sections;
use crate::markdown::{plain, splice};

#[test]
fn sections_nest_and_skip_what_only_looks_like_a_heading() {
    let note =
        "---\n# yaml\n---\n# **One**\n```\n# code\n```\n%%\n# comment\n%%\n> # quote\n## 📜 Two:\nbody\n\nThree\n===\n";
    let found = sections(note);
    let outline: Vec<_> = found.iter().map(|section| (section.level, section.title.as_str())).collect();
    assert_eq!(outline, [(1, "One"), (2, "📜 Two:"), (1, "Three")]);
    assert!(found[1].is_titled("two"));
    assert_eq!((&note[found[1].body.clone()], found[0].body.end), ("body\n\n", found[1].body.end));
}

#[test]
fn rows_join_a_table_but_another_table_does_not() {
    let table = "| a |\n|-|\n| 1 |\n";
    assert_eq!(splice::append(table, "| 2 |\n| 3 |"), format!("{table}| 2 |\n| 3 |\n"));
    assert_eq!(splice::append(table, table), format!("{table}\n{table}"));
}

#[test]
fn a_block_goes_after_the_prose_of_its_section() {
    for (before, after) in [
        ("## A\ntext\n## B\n", "## A\ntext\n\n- new\n\n## B\n"),
        ("## A", "## A\n\n- new\n"),
        ("## A\n\n- old\n\n\n## B\n", "## A\n\n- old\n- new\n\n\n## B\n"),
        ("## A\ntext\n\n---\n\n## B\n", "## A\ntext\n\n- new\n\n---\n\n## B\n"),
        (
            "# A\ntext\n## Stats\n```statblock\nhp: 4\n```\n",
            "# A\ntext\n\n- new\n\n## Stats\n```statblock\nhp: 4\n```\n",
        ),
        ("## A\n```\nletter\n```\n", "## A\n```\nletter\n```\n\n- new\n"),
        ("## A\n```\nnever closed\n", "## A\n\n- new\n\n```\nnever closed\n"),
        ("## A\n%% never closed\n", "## A\n\n- new\n\n%% never closed\n"),
    ] {
        for ending in ["\n", "\r\n", "\r"].into_iter().take(if before.contains('\n') { 3 } else { 1 }) {
            let note = before.replace('\n', ending);
            assert_eq!(splice::append_to_section(&note, &sections(&note)[0], "- new"), after.replace('\n', ending));
        }
    }
}

/// Whether `after` is `before` with one run of bytes put in.
fn only_inserts(before: &str, after: &str) -> bool {
    let shared = before.bytes().zip(after.bytes()).take_while(|(one, other)| one == other).count();
    after.len() > before.len() && after.as_bytes().ends_with(&before.as_bytes()[shared..])
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn splices_keep_every_other_byte(note in text_of(MARKDOWN, 24)) {
        let in_sections = sections(&note).into_iter().map(|section| splice::append_to_section(&note, &section, "Added"));
        for changed in in_sections.chain([splice::append(&note, "Added")]) {
            prop_assert!(only_inserts(&note, &changed) && changed.contains("Added"), "{:?}", changed);
        }
        prop_assert!(!plain(&note).contains("\n\n"));
    }
}
