use proptest::prelude::*;

use super::{MARKDOWN, seeded, text_of};
use crate::markdown::link::{Linker, Resolver, Target, links_in};

const OWN: &str = "sessions/recap.md";

fn linker(markdown_links: bool) -> Linker {
    let target = |path: &str, name: &str| Target { path: path.into(), names: vec![name.into()] };
    let targets = vec![target("npcs/orrik.md", "Orrik"), target("places/Old Fen (K).md", "Old Fen")];
    Linker::new(targets, [OWN], markdown_links)
}

#[test]
fn a_link_left_open_in_an_earlier_cell_swallows_no_new_one() {
    let table = "| a | b |\n|---|---|\n| [[mill|Orrik, Orrik |\n";
    assert_eq!(linker(false).link(table, OWN), table);
    assert!(linker(false).link(&format!("{table}| Orrik | b |\n"), OWN).contains("| [[orrik\\|Orrik]] | b |"));
}

#[test]
fn a_name_that_ends_the_name_of_a_thing_is_not_linked() {
    for note in ["We read the Tome of Orrik.", "- Sword of the Old Fen", "The Amulet of Orrik glowed."] {
        assert_eq!(linker(false).link(note, OWN), note);
    }
    for note in ["News of Orrik came.", "We met the Mayor of Old Fen.", "We read a tome of Orrik's."] {
        assert_ne!(linker(false).link(note, OWN), note);
    }
}

#[test]
fn a_bare_title_is_not_linked() {
    let names = ["Baron", "Baron Orrik"].map(str::to_owned).to_vec();
    let linker = Linker::new(vec![Target { path: "orrik.md".into(), names }], [OWN], false);
    assert_eq!(linker.link("Another Baron met Baron Orrik.", OWN), "Another Baron met [[orrik|Baron Orrik]].");
}

#[test]
fn a_link_does_not_turn_a_paragraph_into_a_table() {
    for note in ["Orrik\n-|-\nOrrik", "> Orrik\r\n> :-|-:\r\n", "| Orrik |\n|---|---|\n"] {
        assert_eq!(linker(false).link(note, OWN), note);
    }
}

#[test]
fn links_resolve_as_in_obsidian() {
    let resolver =
        Resolver::new(["fen.md", "a/Fen.md", "a/b/mill.md", "c/mill.md", "a/map.png", ".trash/gone.md", "Zoë.md"]);
    for (target, from, file) in [
        ("FEN", "a/x.md", Some("fen.md")),
        ("./fen.md", "a/x.md", Some("a/Fen.md")),
        ("mill#Wheel|the mill", "a/b/x.md", Some("a/b/mill.md")),
        ("mill", "x.md", Some("c/mill.md")),
        ("b/mill", "x.md", Some("a/b/mill.md")),
        ("../c/mill.md", "a/x.md", Some("c/mill.md")),
        ("map.png", "x.md", Some("a/map.png")),
        ("Zoe\u{308}", "x.md", Some("Zoë.md")),
        ("d/mill", "x.md", None),
        ("gone", "x.md", None),
    ] {
        assert_eq!(resolver.resolve(target, from), file, "{target}");
    }
}

#[test]
fn markdown_links_are_relative_and_encoded() {
    let linked = linker(true).link("Orrik left Old Fen.", OWN);
    assert_eq!(linked, "[Orrik](../npcs/orrik.md) left [Old Fen](../places/Old%20Fen%20%28K%29.md).");
    let targets: Vec<_> = links_in(&linked).into_iter().map(|link| link.target).collect();
    assert_eq!(targets, ["../npcs/orrik.md", "../places/Old Fen (K).md"]);
}

#[test]
fn a_label_cannot_leave_its_link() {
    assert_eq!(linker(false).link_to("npcs/orrik.md", "O]] <% x %>|`y`", OWN), "[[orrik|O)) x / y]]");
    assert_eq!(linker(false).cell_link_to("npcs/orrik.md", "Orrik", OWN), "[[orrik\\|Orrik]]");
}

/// A quadratic search would not finish.
#[test]
fn a_long_line_of_unclosed_marks_is_read() {
    for mark in ["[[", "<% ", "$a ", "{{", "a::", "#", "a@a", "'", "_", "<!-- ", "[^"] {
        let text = format!("x {}\n\nOrrik", mark.repeat(50_000));
        assert!(linker(false).link(&text, OWN).ends_with("[[orrik|Orrik]]"), "{mark}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn linking_only_adds_link_syntax_and_is_idempotent(text in text_of(MARKDOWN, 16), markdown_links: bool) {
        let linker = linker(markdown_links);
        let linked = linker.link(&text, OWN);
        let written = ["[[orrik|Orrik]]", "[[orrik\\|Orrik]]", "[Orrik](../npcs/orrik.md)"];
        prop_assert_eq!(written.iter().fold(linked.clone(), |text, link| text.replace(link, "Orrik")), text);
        prop_assert_eq!(linker.link(&linked, OWN), linked);
    }
}
