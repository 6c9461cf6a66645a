use debrief_text::artifacts::{Kind, find};
use proptest::prelude::*;

use super::Known;
use super::{BlockKind, Role, mask};
use crate::{SourceFile, Transcript};

fn read(text: &str) -> debrief_text::problem::Result<Transcript> {
    Transcript::read_conversation(&[SourceFile { name: "log".into(), path: None, bytes: text.into() }], false)
}

#[test]
fn keeps_roles_dates_blocks_and_folded_calls() {
    let log = "# Retries\n## User — 2025-03-14 10:02 CET\nWhy?\n## Claude — 2025-03-15 00:01 CET\n> [reasoning] Hm.\n\
        > Maybe.\n\n→ Edit(src/a.rs)\n## User stories\n- One\n```\n## User — 2020-01-01 10:00 CET\n  x\n```\n";
    let transcript = read(log).unwrap();
    let chat = transcript.chat.as_ref().unwrap();
    assert_eq!(
        chat.messages.iter().map(|m| m.role).collect::<Vec<_>>(),
        [Role::User, Role::Reasoning, Role::Assistant]
    );
    assert_eq!((chat.title.as_deref(), chat.last_date()), (Some("Retries"), Some("2025-03-15")));
    let blocks = &chat.messages[2].blocks;
    assert_eq!(
        blocks.iter().map(|b| b.kind).collect::<Vec<_>>(),
        [BlockKind::Heading, BlockKind::Item, BlockKind::Code]
    );
    let item = transcript.cite(2, blocks[1].range.clone()).unwrap();
    assert_eq!((item.quote.as_str(), item.lines), ("One", [10, 10]));
    assert_eq!((chat.tools[0].path.as_deref(), chat.tools[0].edits), (Some("src/a.rs"), true));
}

#[test]
fn pairs_a_tool_call_with_its_result() {
    let log = r#"{"type":"assistant","message":{"content":[{"type":"text","text":"On it."},{"type":"tool_use","id":"t","name":"Bash","input":{"command":"make"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","is_error":true,"content":"no rule"}]}}"#;
    let transcript = read(log).unwrap();
    let call = &transcript.chat.as_ref().unwrap().tools[0];
    assert_eq!(transcript.turns.len(), 1);
    assert_eq!((call.command.as_deref(), call.output.as_deref(), call.failed), (Some("make"), Some("no rule"), true));
}

#[test]
fn masks_credentials_and_leaves_code_and_prose() {
    let key = format!("ghp_{}", "a1".repeat(18));
    for (text, masked) in [
        (format!("use {key}."), "use [masked]."),
        ("postgres://app:p@ss@db/x".into(), "postgres://app:[masked]@db/x"),
        ("DB_PASSWORD=swordfish make".into(), "DB_PASSWORD=[masked] make"),
        ("\"api_key\": \"abcd-efgh\"".into(), "\"api_key\": \"[masked]\""),
        ("the password is hunter22.".into(), "the password is [masked]."),
        ("I set `DB_PASS` in `.env` to `k29fjs8q`".into(), "I set `DB_PASS` in `.env` to `[masked]`"),
        ("mysqldump -u root -pswordfish shop".into(), "mysqldump -u root -p[masked] shop"),
        ("pass --password hunter22 or a --password flag".into(), "pass --password [masked] or a --password flag"),
        ("DB_PASSWORD=Zx8&kLm2 make".into(), "DB_PASSWORD=[masked] make"),
        ("/?password=abc123&page=2".into(), "/?password=[masked]&page=2"),
        ("Authorization: Bearer abcdefghij".into(), "Authorization: Bearer [masked]"),
        (
            "-----BEGIN PRIVATE KEY-----\nAAAA\nBBBB\n-----END".into(),
            "-----BEGIN PRIVATE KEY-----\n[masked]\n\n-----END",
        ),
    ] {
        assert_eq!(mask(&text), masked);
    }
    for text in ["token = lexer.next()", "password: string", "the token is expired", "API_KEY=$KEY", "http://a:80/x@y"]
    {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn finds_artifacts_and_those_that_the_source_lacks() {
    let text = "See src/a.rs, `npm ci` and/or run(), e.g. v1.2 (TypeError) 3 times on 2025-03-14 at https://a.test/x.";
    let kinds: Vec<Kind> = find(text).iter().map(|artifact| artifact.kind).collect();
    use Kind::*;
    assert_eq!(kinds, [Path, Code, Identifier, Version, Error, Number, Date, Url]);
    let mut known = Known::default();
    known.add("parse_rows failed thirteen times on 11.2.0, after 1,500 rows and 2.5s");
    let missing = known.missing("parse_row, parse_rows(), 13, 3, v11.2.0, 1.2.0, 1500 rows, 2.5 s, 2.6 s");
    assert_eq!(missing.iter().map(|artifact| artifact.text).collect::<Vec<_>>(), ["parse_row", "3", "1.2.0", "2.6"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_log_is_read_and_every_block_can_be_cited(body in "(## User — 2025-01-02 10:00\n|> \\[reasoning\\]|```|token=|[→>#é\"`(“\n -]|[a-z0-9./]{1,9}){0,40}") {
        find(&body);
        prop_assert_eq!(mask(&body).matches('\n').count(), body.matches('\n').count());
        let transcript = read(&format!("## Claude — 2025-01-01 09:00 UTC\nHello\n{body}")).unwrap();
        for (turn, message) in transcript.chat.as_ref().unwrap().messages.iter().enumerate() {
            prop_assert!(message.blocks.iter().all(|block| transcript.cite(turn, block.range.clone()).is_some()));
        }
    }
}
