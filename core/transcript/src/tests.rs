use proptest::prelude::*;

use super::*;

fn read(text: &str) -> Result<Transcript> {
    Transcript::read(&[SourceFile { name: "game.txt".into(), path: None, bytes: text.into() }])
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Pieces of every format, to be thrown together.
fn debris() -> impl Strategy<Value = String> {
    const PIECES: &str = "\n¦\n¦\n\n¦\r\n¦ ¦  ¦\t¦Dana¦Dana: ¦Ben: ¦BEN ¦é¦語。¦🎲¦:¦,¦;¦|¦\"¦\"\"¦[¦]¦(¦)¦<¦>¦{¦}¦**¦_¦\\¦\\u00e9¦\\ud83c¦ - ¦—¦# ¦---¦\
        00:12¦1:02:03.500¦ --> ¦999999:59¦12.5s¦3/4/2025 ¦14 März 2025 ¦ PM¦WEBVTT¦NOTE¦<v ¦</v>¦&amp;¦&#x0;¦>>¦17¦text¦speaker,text¦\
        {\"text\":\"¦\"}¦\",\"start\":1e308}¦Session 2¦Transcript¦Thank you.¦rolling 1d20¦=¦{Embed}¦\u{1b}[¦\u{feff}¦you see it.";
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    let line = prop::collection::vec(prop::sample::select(pieces), 0..14).prop_map(|pieces| pieces.concat());
    // Repeats make labels recur, loops form and lines run on.
    prop::collection::vec((line, prop::sample::select(vec![1, 1, 2, 5, 60])), 0..6)
        .prop_map(|lines| lines.iter().map(|(line, times)| line.repeat(*times)).collect())
}

/// Typed or dictated text, with or without labels, wrapped lines and loops.
fn plain_text() -> impl Strategy<Value = String> {
    let words =
        vec!["you", "see", "Señor", "🎲", "door.", "Why?", "said:", "\"Go,\"", "<grin>", "a&b", "\t", "\n", "\n\n"];
    let word = (prop::sample::select(words), prop::sample::select(vec![1, 1, 1, 1, 1, 1, 1, 1, 1, 40]));
    let speech = prop::collection::vec(word, 1..40)
        .prop_map(|words| words.iter().map(|(word, times)| format!("{word} ").repeat(*times)).collect::<String>());
    (any::<bool>(), prop::collection::vec(speech, 1..10)).prop_map(|(labelled, speeches)| {
        let label = |index: usize| if labelled { ["Dana: ", "Zoë: "][index % 2] } else { "" };
        speeches.iter().enumerate().map(|(index, speech)| format!("{}Okay. {speech}\n", label(index))).collect()
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_text_is_read_or_refused_by_name(text in debris()) {
        match read(&text) {
            Err(problem) => prop_assert!(problem.message.starts_with("game.txt ")),
            Ok(transcript) => {
                let lines = transcript.copies[0].text.lines().count() as u32;
                for (index, turn) in transcript.turns.iter().enumerate() {
                    prop_assert!(!turn.text.is_empty() && turn.text == collapsed(&turn.text));
                    let [first, last] = transcript.cite(index, 0..turn.text.len()).unwrap().lines;
                    prop_assert!(1 <= first && first <= last && last <= lines);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_bytes_are_read_or_refused_by_name(start in prop::sample::select(vec![&b""[..], b"PK\x03\x04", b"\xFF\xFE"]), rest: Vec<u8>) {
        let file = SourceFile { name: "game.txt".into(), path: None, bytes: [start, &rest].concat() };
        prop_assert!(Transcript::read(&[file]).err().is_none_or(|problem| problem.message.starts_with("game.txt ")));
    }

    #[test]
    fn a_quote_stands_in_exactly_the_cited_lines(text in plain_text(), from: prop::sample::Index, length in 1..12usize) {
        let transcript = read(&text).unwrap();
        let (lines, units): (Vec<&str>, Vec<u16>) = (text.lines().collect(), text.encode_utf16().collect());
        for (index, turn) in transcript.turns.iter().enumerate() {
            let words: Vec<&str> = turn.text.split(' ').collect();
            let (before, rest) = words.split_at(from.index(words.len()));
            let quoted = &rest[..length.min(rest.len())];
            let start = before.iter().map(|word| word.len() + 1).sum::<usize>();
            let evidence = transcript.cite(index, start..start + quoted.join(" ").len()).unwrap();

            let cited = &lines[evidence.lines[0] as usize - 1..evidence.lines[1] as usize];
            prop_assert!(collapsed(&cited.join(" ")).contains(&evidence.quote));
            prop_assert!(cited[0].contains(quoted[0]) && cited[cited.len() - 1].contains(quoted[quoted.len() - 1]));
            let at_offset = String::from_utf16(&units[evidence.offset.unwrap() as usize..]).unwrap();
            prop_assert!(collapsed(&at_offset).starts_with(&evidence.quote));
        }
    }

    #[test]
    fn links_change_no_turn_and_a_quote_starts_at_its_offset(text in plain_text()) {
        let linked = text.replace("Señor", "[[npcs/é|Señor]]").replace("door", "[door](a%20b.md)").replace("Dana", "[[Dana]]");
        let (transcript, units): (_, Vec<u16>) = (read(&linked).unwrap(), linked.encode_utf16().collect());
        prop_assert_eq!(&transcript.turns, &read(&text).unwrap().turns);
        for (index, turn) in transcript.turns.iter().enumerate() {
            for (at, word) in turn.text.match_indices("door").chain(turn.text.match_indices("Why")) {
                let offset = transcript.cite(index, at..at + word.len()).unwrap().offset.unwrap();
                prop_assert!(String::from_utf16(&units[offset as usize..]).unwrap().starts_with(word));
            }
        }
    }

    #[test]
    fn a_quote_from_json_starts_at_its_offset(texts in prop::collection::vec("[a-zé🎲\"\\\\\n ]{0,20}", 1..6)) {
        let records: Vec<_> = texts.iter().map(|text| serde_json::json!({ "speaker": "Dana", "text": format!("{text} bell.") })).collect();
        let json = serde_json::to_string(&records).unwrap().replace('é', "\\u00e9");
        let (transcript, units): (_, Vec<u16>) = (read(&json).unwrap(), json.encode_utf16().collect());
        prop_assert_eq!(transcript.turns.len(), texts.len());
        for (index, (turn, text)) in transcript.turns.iter().zip(&texts).enumerate() {
            prop_assert_eq!(&turn.text, &collapsed(&format!("{text} bell.")));
            let evidence = transcript.cite(index, turn.text.len() - 5..turn.text.len()).unwrap();
            prop_assert!(String::from_utf16(&units[evidence.offset.unwrap() as usize..]).unwrap().starts_with("bell.\""));
        }
    }
}
