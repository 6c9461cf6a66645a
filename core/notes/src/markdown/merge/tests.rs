use proptest::prelude::*;

use super::*;
use crate::markdown::frontmatter;

/// The result with every conflict left as the user has it, and the conflicts.
fn merged(base: &str, mine: &str, new: &str) -> (String, Vec<Conflict>) {
    let mut conflicts = Vec::new();
    let text = merge(&Base::of(base), mine, new, |conflict| {
        conflicts.push(conflict.clone());
        Side::Mine
    });
    (text, conflicts)
}

const HEAD: &str = "| Item | Count |\n| --- | --- |\n";

#[test]
fn edits_of_different_lines_are_no_conflict() {
    #[rustfmt::skip]
    let cases = [
        // What was written, the user's version, the new text, and the result.
        ["- a\n- b\n", "- a!\n- b\n", "- a\n- c\n", "- a!\n- c\n"],
        ["- a\n- b\n", "- b\n", "- a\n- b\n- c\n", "- b\n- c\n"],
        ["- a\n", "- a\n  - why\n\nMine.\n", "- a\n- b\n", "- a\n  - why\n- b\n\nMine.\n"],
        ["- a\n", "- a\n- b\n", "- a\n- b\n- c\n", "- a\n- b\n- c\n"],
        ["- **A:** x\n- b\n", "- b\n", "- **A:** y\n- b\n", "- b\n"],
        ["- x [[r#^k1|¶]]\n- b\n", "- b\n", "- b\n- y [[r#^k1|¶]]\n", "- b\n"],
        ["## A\n\n- a\n", "## Mine\n\n- a\n", "## A\n\n- z\n- a\n", "## Mine\n\n- z\n- a\n"],
        ["## A\n\nNone.\n", "## A\n\nNone.\n\nMine.\n", "## A\n\n- a\n", "## A\n\n- a\n\nMine.\n"],
        ["## A\n\n- a\n\n## B\n\n- b\n", "## B\n\n- b\n\n## A\n\n- a\n", "## A\n\n- a\n- c\n\n## B\n\n- b\n", "## B\n\n- b\n\n## A\n\n- a\n- c\n"],
        ["- a\n- b\n- c\n", "- a\n  - why\n- b\n- c\n", "- b\n- c\n- a\n", "- b\n- c\n- a\n  - why\n"],
        ["a\n\n## Secrets\n\n- b\n", "a\n\n## Secrets\n\n- b\n- mine\n", "a\n", "a\n\n## Secrets\n\n- mine\n"],
        ["a\n\n## Secrets\n\n- b\n", "a\n", "a\n\n## Secrets\n\n- b\n- c\n", "a\n\n## Secrets\n\n- c\n"],
        ["a\n\n> [!secret]\n> b\n", "a\n\n> [!secret]\n> b\n> mine\n", "a\n", "a\n\n> [!secret]\n> mine\n"],
        ["- a\n- b\n", "\u{feff}- a  \r\n- b \r\n", "- a\n- c\n- d\n", "\u{feff}- a  \r\n- c\r\n- d\r\n"],
        ["- [[a|Al]] ran\n", "- [[b|Al]] ran\n", "- [[b|Al]] hid\n", "- [[b|Al]] hid\n"],
        ["- [[a|Al]] ran\n", "- [[a|Al]] ran\n", "- [[b|Al]] ran\n", "- [[b|Al]] ran\n"],
        ["---\na: 1\nt: [x]\n---\n", "---\nm: 2\na: 1\nt:\n  - x\n---\n", "---\na: 1\nt: [y]\n---\n", "---\nm: 2\na: 1\nt: [y]\n---\n"],
        ["---\na: 1\n---\nb\n", "b\n", "---\na: 1\nc: 2\n---\nb\n", "---\nc: 2\n---\nb\n"],
        ["", "", "---\na: 1\n---\n\n# T\n", "---\na: 1\n---\n\n# T\n"],
    ];
    for [base, mine, new, expected] in cases {
        assert_eq!(merged(base, mine, new), (expected.to_owned(), vec![]), "{mine:?}");
    }
}

#[test]
fn an_edited_line_that_the_new_text_drops_is_a_conflict() {
    let [base, mine, new] = ["- a\n- b\n", "- a, I think\n- b\n", "- b\n"];
    let (kept, conflicts) = merged(base, mine, new);
    assert_eq!((&*kept, &*conflicts[0].mine, &*conflicts[0].new), (mine, "- a, I think", ""));
    assert_eq!(merge(&Base::of(base), mine, new, |_| Side::New), new);
}

#[test]
fn tables_stay_tables() {
    let table = |rows: &str| format!("{HEAD}{rows}");
    let base = table("| Rope | 1 |\n");
    let padded = "| Item | Count |\n| ---- | ----: |\n| Rope | 1     |\n\nMine.\n";
    let grown = table("| Rope | 2 |\n| Oil | 1 |\n");
    assert_eq!(merged(&base, padded, &grown).0, padded.replace("| Rope | 1     |", "| Rope | 2 |\n| Oil | 1 |"));
    assert_eq!(
        merged(&base, &table("| Rope | 1 |\n| Map | 1 |\n"), "None.\n").0,
        format!("None.\n\n{HEAD}| Map | 1 |\n")
    );
    assert_eq!(merged(&base, "", &grown).0, table("| Oil | 1 |\n"));
}

#[test]
fn one_line_changed_by_both_is_a_conflict() {
    for [around, base, mine, new] in [
        [HEAD, "| Gold | 35 |", "| Gold | 35, cursed |", "| Gold | 25 |"],
        ["", "Holds: 35 gold", "Holds: 35 gold (ask Ann)", "Holds: 25 gold"],
        ["", "- ran [[r#^k1|¶]]", "- fled [[r#^k1|¶]]", "- hid [[r#^k1|¶]]"],
        ["- a\n", "- They paid the toll", "- They paid the toll twice", "- They dodged the toll"],
        ["# T\n\n", "## Docks", "## The ambush", "## Harbour"],
        ["", "```text\na\n```", "```text\na, b\n```", "```text\nc\n```"],
        [HEAD, "", "| Gold | 35 |", "| Gold | 25 |"],
    ] {
        let [base, own, other] = [base, mine, new].map(|line| format!("{around}{line}\n"));
        let (text, conflicts) = merged(&base, &own, &other);
        let versions: Vec<_> = conflicts.iter().map(|conflict| (&*conflict.mine, &*conflict.new)).collect();
        assert_eq!((&text, versions), (&own, vec![(mine, new)]));
        assert_eq!(merge(&Base::of(&base), &own, &other, |_| Side::New), other);
    }
}

#[test]
fn a_base_holds_no_words_and_knows_its_lines() {
    let base = Base::of("# Title\n\n- Maud lied\n");
    assert_eq!(base.to_string().len(), 24);
    assert!(base.has("- Maud lied  ") && !base.has("- Maud died") && !base.has(""));
    assert_eq!([Base::parse("Maud"), Base::parse("é")], [None, None]);
    assert_eq!(Base::parse(""), Some(Base::default()));
}

/// A note of the facts with these numbers, each in its version.
fn note(facts: &[(usize, u8)]) -> String {
    let of = |kind: usize, line: fn(usize, u8) -> String| -> String {
        facts.iter().filter(|(fact, _)| fact % 4 == kind).map(|&(fact, version)| line(fact, version)).collect()
    };
    let rows = of(1, |fact, version| format!("| thing{fact} | {version} |\n"));
    format!(
        "---\ntype: note\n{}---\n\n# Title\n\n## Things\n\n{}\n## Events\n\n{}\n## Prose\n{}",
        of(0, |fact, version| format!("key{fact}: v{version}\n")),
        if rows.is_empty() { "None.\n".to_owned() } else { format!("{HEAD}{rows}") },
        of(2, |fact, version| format!("- event{fact} v{version} [[record#^k{fact}|¶]]\n")),
        of(3, |fact, version| format!("\nProse{fact} told{fact} v{version}\n")),
    )
}

fn facts() -> impl Strategy<Value = Vec<(usize, u8)>> {
    let versions =
        prop::collection::vec(0..2_u8, 16).prop_map(|versions| versions.into_iter().enumerate().collect::<Vec<_>>());
    let facts = versions.prop_flat_map(|all| prop::sample::subsequence(all, 0..=16));
    prop_oneof![3 => facts.clone(), 1 => facts.prop_shuffle()]
}

/// The note with lines added to, reworded and deleted, then the user's lines, and the deleted ones.
fn edited(note: &str, edits: &[u8]) -> (String, Vec<String>, Vec<String>) {
    let (mut text, mut own, mut deleted) = (String::new(), Vec::new(), Vec::new());
    for (at, (line, edit)) in note.lines().zip(edits.iter().cycle()).enumerate() {
        let is_fact = line.contains(|c: char| c.is_ascii_digit());
        let (kept, mine) = match (edit, line.chars().next()) {
            (0, _) if is_fact => {
                deleted.push(line.to_owned());
                continue;
            }
            (1, Some('|')) if is_fact => (false, format!("{line} mine{at} |")),
            (1, Some('#' | 'k' | '-' | 'P')) if line != "---" => (false, format!("{line} mine{at}")),
            (2, Some('|')) if is_fact => (true, format!("| mine{at} | own |")),
            (2, Some('k')) => (true, format!("mine{at}: own")),
            (2, Some('#' | '-' | 'P')) if line != "---" => (true, format!("- mine{at}")),
            _ => (true, String::new()),
        };
        text.extend(kept.then(|| format!("{line}\n")));
        if !mine.is_empty() {
            text.push_str(&format!("{mine}\n"));
            own.push(mine);
        }
    }
    (text, own, deleted)
}

fn any_text() -> impl Strategy<Value = String> {
    const PIECES: [&str; 20] = [
        "\n", "\n", "\n\n", "\r\n", "\r", " ", "a", "é", "---\n", "k: v\n", "- ", "## ", "> [!x]", "|", "|-|", "```",
        "[[", "]]", "](", "\u{feff}",
    ];
    prop::collection::vec(prop::sample::select(PIECES.as_slice()), 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_again_keeps_every_edit_or_reports_it(first in facts(), second in facts(), edits in prop::collection::vec(0..7_u8, 40)) {
        let (base, new) = (note(&first), note(&second));
        let (mine, own, deleted) = edited(&base, &edits);
        let (kept, conflicts) = merged(&base, &mine, &new);
        let taken = merge(&Base::of(&base), &mine, &new, |_| Side::New);
        let count = |text: &str, line: &str| text.lines().filter(|other| *other == line).count();
        for line in &own {
            prop_assert_eq!(count(&kept, line), 1, "{} in {}", line, kept);
            prop_assert!(count(&taken, line) == 1 || conflicts.iter().any(|conflict| conflict.mine == *line));
        }
        prop_assert!(deleted.iter().all(|line| count(&kept, line) == 0), "{}", kept);
        let name = |line: &str| line.split([' ', ':']).find(|word| word.contains(char::is_numeric)).map(str::to_owned);
        for line in new.lines().filter(|line| name(line).is_some()) {
            let is_new = !base.lines().any(|old| name(old) == name(line));
            prop_assert!(!is_new || count(&taken, line) == 1, "{} in {}", line, taken);
        }
        for line in kept.lines().filter(|line| name(line).is_some() && !line.contains("mine")) {
            prop_assert!(count(&new, line) == 1 && count(&kept, line) == 1, "{} in {}", line, kept);
        }
        prop_assert!(frontmatter::parse(&kept).is_ok(), "{}", kept);
        prop_assert!(Part::body(&kept).units.iter().all(|unit| unit.shape() != Shape::Text || !unit.text.starts_with('|')), "{}", kept);
        prop_assert_eq!(merged(&new, &kept, &new), (kept, vec![]));
    }

    #[test]
    fn an_untouched_note_becomes_the_new_text(first in facts(), second in facts()) {
        let (base, new) = (note(&first), note(&second));
        let (text, conflicts) = merged(&base, &base, &new);
        prop_assert_eq!((Base::of(&text), conflicts), (Base::of(&new), vec![]), "{}", text);
    }

    #[test]
    fn any_text_merges_and_then_settles(base in any_text(), mine in any_text(), new in any_text()) {
        let (text, _) = merged(&base, &mine, &new);
        prop_assert_eq!(&merged(&new, &text, &new).0, &text);
        prop_assert_eq!(merged(&base, &mine, &base).0, mine);
        prop_assert_eq!(Base::parse(&Base::of(&base).to_string()), Some(Base::of(&base)));
    }
}
