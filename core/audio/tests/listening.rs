//! What is found in a recording, whatever has happened to it.

use std::sync::Arc;

use debrief_audio::{Heard, Listening, Next, Result, Sending, Service, Source, SpeechProvider, arrange};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SOUNDS: [&[u8]; 8] = [
    include_bytes!("../../../tests/audio/sounds/gate.flac"),
    include_bytes!("../../../tests/audio/sounds/gate.aac"),
    include_bytes!("../../../tests/audio/sounds/gate.m4a"),
    include_bytes!("../../../tests/audio/sounds/gate.mp3"),
    include_bytes!("../../../tests/audio/sounds/gate.mp4"),
    include_bytes!("../../../tests/audio/sounds/gate.ogg"),
    include_bytes!("../../../tests/audio/sounds/gate.opus"),
    include_bytes!("../../../tests/audio/sounds/gate.webm"),
];

fn listen(bytes: Vec<u8>) -> Result<Vec<Heard>> {
    let mut listening = Listening::new(Source::within("game", 0, Arc::new(bytes))?)?;
    loop {
        if let Some(heard) = listening.advance()? {
            return Ok(heard);
        }
    }
}

fn service() -> Service {
    let (base_url, model) = (String::new(), String::new());
    Service { provider: SpeechProvider::Deepgram, base_url, model, language: None, names: Vec::new() }
}

/// Each is a WAV file.
fn uploads(heard: Vec<Heard>) -> Result<Vec<Vec<u8>>> {
    let mut sending = Sending::new(service(), arrange(heard, |_| "", |_| None));
    let mut uploads = Vec::new();
    loop {
        match sending.advance()? {
            Next::Working => continue,
            Next::Upload(upload) => uploads.push(upload.body),
            Next::Finished => return Ok(uploads),
        }
        sending.skip();
    }
}

#[test]
fn a_wav_whose_recorder_wrote_no_lengths_is_read_to_its_end() {
    let mut wav = uploads(listen(SOUNDS[6].to_vec()).unwrap()).unwrap().remove(0);
    let whole = listen(wav.clone()).unwrap().remove(0).spoken();
    wav[4..8].fill(0);
    wav[40..44].fill(0);
    assert_eq!((listen(wav).unwrap().remove(0).spoken(), whole > 0), (whole, true));
}

#[test]
fn a_faint_voice_is_found_in_a_room_that_hisses() {
    let wav = uploads(listen(SOUNDS[6].to_vec()).unwrap()).unwrap().remove(0);
    let voice: Vec<i16> = wav[44..].chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect();
    let mut seed = 1u32;
    let room = (0..30 * 16_000usize).map(|at| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let hiss = (seed >> 25) as i16 - 64;
        hiss + at.checked_sub(20 * 16_000).and_then(|at| voice.get(at)).map_or(0, |sample| sample / 40)
    });
    let heard = listen(service().upload(&room.collect::<Vec<_>>(), false).body).unwrap().remove(0);
    assert!(heard.speech.iter().any(|span| span.start <= 20_300 && span.end >= 21_400), "{:?}", heard.speech);
    assert!(heard.spoken() < 4000, "{:?}", heard.speech);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_all_its_speech_is_sent(
        sound in prop::sample::select(&SOUNDS[..]),
        faults in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..8),
        end in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let mut bytes = sound.to_vec();
        for (place, byte) in faults {
            bytes[place.index(sound.len())] = byte;
        }
        bytes.truncate(end.map_or(sound.len(), |end| end.index(sound.len())));
        match listen(bytes) {
            Err(refusal) => prop_assert!(refusal.0.starts_with("game ")),
            Ok(heard) => {
                let spoken = heard[0].spoken() as usize;
                let sent: usize = uploads(heard).unwrap().iter().map(|wav| wav.len() - 44).sum();
                prop_assert_eq!(sent, spoken * 32);
            }
        }
    }
}
