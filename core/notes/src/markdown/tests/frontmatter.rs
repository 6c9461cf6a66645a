use proptest::prelude::*;

use super::{seeded, text_of};
use crate::markdown::frontmatter::{Properties, Value, body_start, convert, parse, render, scalar, set};

#[rustfmt::skip]
const YAML: &[&str] = &[
    "\na: ", "\nb: ", "\nc:", "\n  d: ", "\n  - ", "\n- ", "\n", "\r\n", "\r", " ", "\t", "[", "]", ", ", "{", "}", "\"", "'", "\"é x\"", "'no'",
    "\"007\"", "[x, \"y z\"]", "word", "🐉", "1", ":", "#", " # é", "&k ", "*k", "!!str ", "|", ">", "?", "\\", "%", "<<", "...",
];

#[test]
fn values_stay_as_written_and_keys_match_loosely() {
    let note = "\u{feff}---\r\nCampaign Name: 007\r\naliases:\r\nalias: Pell\r\nhome: [[Fen|the fen]]\r\ntags: \"#a, b\"\r\n\
        base: &b {hp: 4}\r\nmore:\r\n  <<: *b\r\n---\r\nBody";
    let properties = parse(note).unwrap();
    assert_eq!(properties.text("campaign_name"), Some("007"));
    assert_eq!((properties.list("aliases"), properties.list("alias")), (vec![], vec!["Pell".into()]));
    assert_eq!(properties.text("home"), Some("[[Fen|the fen]]"));
    assert_eq!(properties.tags(), ["a", "b"]);
    assert_eq!(properties.get("more").and_then(Value::map).and_then(|more| more.text("hp")), Some("4"));
    assert_eq!(&note[body_start(note)..], "Body");
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let aliases: String = (1..12).map(|n| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9))).collect();
    for (yaml, line, cause) in [
        ("a: 1\ntitle: Act: Two\n---\n".into(), 3, "needs quotes"),
        ("a: 1\na: 2\n---\n".into(), 3, "a is there twice"),
        ("a: 1\n\nBody\n".into(), 1, "closing ---"),
        ("just words\n---\n".into(), 2, "a name, a colon"),
        (format!("a: {}{}\n---\n", "[".repeat(200), "]".repeat(200)), 2, "too deeply"),
        (format!("a:\n{}x\n---\n", "- ".repeat(100_000)), 3, "too deeply"),
        (format!("k0: &k0 x\n{aliases}---\n"), 2, "expand too far"),
        ("a: &a [*a]\n---\n".into(), 2, "expand too far"),
        (format!("a: {}\n---\n", "x".repeat(2 << 20)), 2, "larger than"),
    ] {
        let error = parse(&format!("---\n{yaml}")).unwrap_err();
        assert!(error.cause.contains(cause) && (error.line == line || cause == "expand too far"), "{error}");
    }
}

#[test]
fn set_splices_one_key() {
    let list = Value::list(["Pell", "7"]);
    for (before, value, after) in [
        ("Aliases: old  # keep\nz: 1\n", &"new".into(), "Aliases: new  # keep\nz: 1\n"),
        ("aliases:\n\n# about z\nz: 1\n", &list, "aliases:\n  - Pell\n  - \"7\"\n\n# about z\nz: 1\n"),
        ("aliases: # mine\n- a # why\n- 'b #c'\nz: 1\n", &"x".into(), "aliases: x # mine\n# why\nz: 1\n"),
        ("aliases: |\n  one\n  # two\nz: 1\n", &Value::Null, "aliases:\nz: 1\n"),
        ("aliases: [é,\n  b]\n", &"x".into(), "aliases: x\n"),
        ("z: 1\n", &"a: b".into(), "z: 1\naliases: \"a: b\"\n"),
        ("aliases: 'same'\n", &"same".into(), "aliases: 'same'\n"),
        ("", &"x".into(), "aliases: x\n"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let note = |yaml: &str| format!("---\n{yaml}---\nBody\n").replace('\n', ending);
            assert_eq!(set(&note(before), "aliases", value), Ok(note(after)));
        }
    }
    assert_eq!(
        set("\u{feff}Body\r\n", "session", &"4".into()).unwrap(),
        "\u{feff}---\r\nsession: 4\r\n---\r\nBody\r\n"
    );
    assert!(set("---\na: &k 1\nb: *k\n---\n", "a", &"2".into()).is_err());
}

#[test]
fn render_gives_types_and_nests() {
    let player = Value::Map(Properties::from_iter([("name", "Ben".into()), ("aliases", Value::list(["no"]))]));
    let properties = [("date", "2024-01-05".into()), ("id", "007".into()), ("players", Value::List(vec![player]))];
    assert_eq!(
        render(&Properties::from_iter(properties)),
        "---\ndate: 2024-01-05\nid: \"007\"\nplayers:\n  - name: Ben\n    aliases:\n      - \"no\"\n---\n"
    );
    assert_eq!(scalar("<%+ run() %>"), "< %+ run() %>");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_scalar_reads_back_as_the_same_text(text in text_of(YAML, 6)) {
        let properties = parse(&format!("---\nkey: {0}\nlist:\n  - {0}\n---\n", scalar(&text))).unwrap();
        let text = Value::from(text.replace('\r', "").replace("<%", "< %"));
        prop_assert_eq!(properties, Properties::from_iter([("key", text.clone()), ("list", Value::List(vec![text]))]));
    }

    #[test]
    fn converting_keeps_the_values_and_the_body(yaml in text_of(YAML, 10)) {
        let note = format!("---\nfirst: \"one\"\nkey: {yaml}\n---\nb: \"x\"\n");
        match convert(&note) {
            Ok(converted) => {
                prop_assert_eq!(parse(&converted), parse(&note));
                prop_assert!(converted.starts_with("---\nfirst: one\n") && converted.ends_with("\n---\nb: \"x\"\n"), "{}", converted);
                prop_assert_eq!(convert(&converted), Ok(converted));
            }
            Err(error) => prop_assert_eq!(parse(&note), Err(error)),
        }
    }

    #[test]
    fn set_keeps_the_bytes_around_its_key(old in text_of(YAML, 5), new in text_of(YAML, 4)) {
        let (above, below) = ("---\n# é\nfirst:  'one'\nkey:", "\nlast: [1,2] # end\n---\nBody");
        let value = Value::list([new.replace('\r', "").replace("<%", "< %")]);
        if let Ok(changed) = set(&format!("{above} {old}{below}"), "key", &value) {
            prop_assert!(changed.starts_with(above) && changed.ends_with(below), "{}", changed);
            let properties = parse(&changed).unwrap();
            prop_assert_eq!(properties.get("key"), Some(&value));
        }
    }
}
