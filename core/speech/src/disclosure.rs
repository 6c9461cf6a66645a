//! What the user is told before the first upload: where the sound goes, and how much of it.

use debrief_audio::{Sending, SpeechProvider, Track};
use debrief_llm::disclosure::Disclosure;
use debrief_text::language::counted;

use super::config::{Server, facts};

pub fn disclose(server: &Server, sending: &Sending) -> Disclosure {
    let Server { address, config, provider } = server;
    let leaves_device = !address.is_this_device();
    let fate = match (leaves_device, address.encrypted) {
        (false, _) => ", on this device.",
        (true, true) => ". Your voices leave this device.",
        (true, false) => ". Your voices leave this device, unencrypted.",
    };
    let ends = sending.tracks.iter().map(|track| u64::from(track.start) + u64::from(track.heard.length));
    let mut amount = format!(
        "{} of speech in {}, from a recording of {}. Silence is left out.",
        duration(sending.left()),
        counted(sending.unanswered().count(), "upload"),
        duration(ends.max().unwrap_or(0)),
    );
    if sending.answers.iter().any(|answers| !answers.is_empty()) {
        amount.push_str(" So is what was transcribed before.");
    }
    if (0..sending.tracks.len()).any(|track| sending.diarizes(track)) {
        amount.push_str(" Each upload repeats a few seconds of every voice, to keep the speakers apart.");
    }
    let names = match sending.service.vocabulary().len() {
        0 => "None.".to_owned(),
        count => format!("{} of the campaign, to get their spelling right. None is private.", counted(count, "name")),
    };
    let mut facts = vec![
        ("Goes to", format!("{} at {} ({}){fate}", config.model, address.host, facts(*provider).label)),
        ("What", what(&sending.tracks)),
        ("How much", amount),
        ("Names", names),
    ];
    if *provider == SpeechProvider::Deepgram {
        facts.push(("Training", "Each upload opts out of Deepgram's training, which may raise its price.".to_owned()));
    }
    Disclosure { facts, leaves_device, tokens: 0 }
}

/// Shows how the files were understood.
fn what(tracks: &[Track]) -> String {
    let parts = tracks.chunk_by(|one, next| one.start == next.start).map(|part| {
        let speakers: Vec<_> = part.iter().filter_map(|track| track.speaker.as_deref()).collect();
        match part {
            [Track { speaker: None, heard, .. }] => heard.source.name.clone(),
            _ => format!("{} ({})", counted(part.len(), "track"), speakers.join(", ")),
        }
    });
    format!("What is said in {}.", parts.collect::<Vec<_>>().join(", then "))
}

pub fn duration(ms: u64) -> String {
    match ms.div_ceil(1000) as usize {
        seconds @ ..60 => counted(seconds, "second"),
        seconds => counted((seconds + 30) / 60, "minute"),
    }
}
