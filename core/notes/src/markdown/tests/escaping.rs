use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{MARKDOWN, seeded, text_of};
use crate::markdown::link::links_in;
use crate::markdown::syntax::tags_in;
use crate::markdown::{escape, file_name, plain};

#[test]
fn ordinary_speech_stays_as_it_is() {
    for speech in [
        "We play D&D, don't we?",
        "That's 5 * 3, or 50% of it: 15.",
        "She said [inaudible] and left (quickly)!",
        "$5 for room #4, +2 to hit, x < 3 and y > 2",
        "-2 to the roll of snake_case \"well-made\" dice, e.g. a d20...",
        "Ka’zrith 🐉 说",
    ] {
        assert_eq!(escape::inline(speech), speech);
    }
}

#[test]
fn syntax_of_obsidian_and_its_plugins_is_broken_up() {
    for (text, escaped) in [
        ("<%+ tp.date.now() %>", "< %+ tp.date.now() %>"),
        ("<\u{200b}%* run() %>", "< %\\* run() %>"),
        ("`= this.file`", "\\`= this.file\\`"),
        ("hp:: 4", "hp:\\: 4"),
        ("![[map]] #cursed", "!\\[\\[map\\]\\] \\#cursed"),
        ("a %%b%% ^id", "a %\\%b%\\% \\^id"),
        ("see obsidian://new", "see obsidian\\://new"),
        ("[x] done", "\\[x\\] done"),
        ("one\n# two\u{1b}[2J", "one \\# two\\[2J"),
    ] {
        assert_eq!(escape::inline(text), escaped);
    }
    assert_eq!(escape::property("[[x]] <% y %> `=z`"), "((x)) ‹ % y %› '=z'");
}

#[test]
fn file_names_are_safe_everywhere() {
    for (name, slug, safe) in [
        ("Orrik's Rest", "orriks-rest", "Orrik’s Rest"),
        ("Mae\u{308}rwen of Łódź 🐉", "maerwen-of-lodz", "Maërwen of Łódź 🐉"),
        ("../../etc/passwd", "etc-passwd", "etc passwd"),
        ("Act 2: [Ashes] #3?.", "act-2-ashes-3", "Act 2 Ashes 3"),
        ("Велмира", "velmira", "Велмира"),
        ("CON", "con-note", "CON note"),
        ("nul.txt", "nul-txt", "nul note.txt"),
        ("???", "untitled", "Untitled"),
    ] {
        assert_eq!((file_name::slug(name), file_name::safe(name)), (slug.into(), safe.into()));
    }
}

#[test]
fn plain_gives_what_a_reader_sees() {
    let note = "---\na: b\n---\n# **Orrik**\n\n- [ ] Met [[pell|Pell]] in [[places/Fen#Docks]].[^1] %%lie%% ^a1b2\n\n\
        ![[map.png]]\n\n| Who | Debt |\n|-|-|\n| [[pell\\|He]] | ==4 gp== |\n\n```statblock\nhp: 4\n```\n\n[^1]: A quote\n";
    assert_eq!(plain(note), "Orrik\nMet Pell in Fen.\nWho | Debt\nHe | 4 gp");
}

/// The tags that a page holds, and its text.
fn rendered(markdown: &str) -> (Vec<String>, String) {
    let mut page = (Vec::new(), String::new());
    for event in Parser::new_ext(
        markdown,
        Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_HEADING_ATTRIBUTES,
    ) {
        match event {
            Event::Text(text) => page.1.push_str(&text),
            Event::End(_) | Event::Start(Tag::Paragraph) => {}
            other => page.0.push(format!("{other:?}")),
        }
    }
    page
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn escaped_text_is_inert(text in text_of(MARKDOWN, 12).prop_filter("blank", |text| !escape::one_line(text).is_empty())) {
        let (line, escaped) = (escape::one_line(&text), escape::inline(&text));
        for frame in ["X", "- X", "> X", "## X", "| X |\n|---|"] {
            prop_assert_eq!(rendered(&frame.replace('X', &escaped)), (rendered(frame).0, line.clone()), "{}", escaped);
        }
        prop_assert!(!line.contains("<%") && !line.contains(|c: char| c.is_control() || c == '\u{202e}'), "{:?}", line);
        prop_assert!(["%%", "::", "[[", "==", "https://"].iter().all(|mark| !escaped.contains(mark)), "{}", escaped);
        prop_assert!(tags_in(&escaped, 0..escaped.len()).all(|tag| tag.bytes().all(|byte| byte.is_ascii_digit())));
        prop_assert_eq!(links_in(&escaped), []);
    }

    #[test]
    fn plain_reads_escaped_text_back(text in text_of(MARKDOWN, 12)) {
        prop_assert_eq!(plain(&escape::inline(&text)), escape::one_line(&text));
    }

    #[test]
    fn file_names_are_never_empty_long_or_unsafe(name in prop_oneof![text_of(MARKDOWN, 80), ".{0,100}"]) {
        let (slug, safe) = (file_name::slug(&name), file_name::safe(&name));
        prop_assert!(slug.split('-').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric())));
        prop_assert!(!safe.is_empty() && !safe.starts_with(['.', ' ']) && !safe.ends_with(['.', ' ']));
        prop_assert!(!safe.contains(|c: char| c.is_control() || "*\"\\/<>:|?#^[]%+'".contains(c)));
        prop_assert!(slug.len() <= 85 && safe.len() <= 85);
    }
}
