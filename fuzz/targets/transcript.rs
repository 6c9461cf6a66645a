//! Any bytes are refused by name, or read into turns whose citations point into the file.
#![no_main]

use debrief_transcript::{SourceFile, Transcript};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = [SourceFile { name: "game.txt".into(), path: None, bytes: bytes.into() }];
    for read in [Transcript::read(&files), Transcript::read_conversation(&files, false)] {
        match read {
            Ok(transcript) => check(&transcript),
            Err(problem) => assert!(problem.message.contains("game.txt"), "{}", problem.message),
        }
    }
});

fn check(transcript: &Transcript) {
    let copy = &transcript.copies[0].text;
    let (lines, units) = (copy.lines().count() as u32, copy.encode_utf16().count() as u32);
    for (index, turn) in transcript.turns.iter().enumerate() {
        assert!(!turn.text.is_empty() && turn.text.trim() == turn.text && !turn.text.contains('\n'), "{turn:?}");
        let last_word = turn.text.rfind(' ').map_or(0, |space| space + 1);
        for start in [0, last_word] {
            let evidence = transcript.cite(index, start..turn.text.len()).expect("words of the turn");
            let [first, last] = evidence.lines;
            assert!(1 <= first && first <= last && last <= lines, "{evidence:?}");
            assert!(evidence.offset.is_none_or(|offset| offset <= units), "{evidence:?}");
        }
    }
    assert!(transcript.session_breaks.is_sorted());
    assert!(transcript.session_breaks.iter().all(|&turn| turn < transcript.turns.len()));
}
