//! A sentence in the speaker's own words, without the noise of speech.

use crate::extract::offline::script::{Script, Voice, stage_directions};

const MAX_WORDS: usize = 36;

/// The trimmed sentence in quotation marks, after who said it. `npc` names the speaker of an NPC's words.
pub fn quote(script: &Script, index: usize, npc: Option<&str>) -> Option<String> {
    let sentence = script.sentences.get(index)?;
    let speaker = match sentence.voice {
        Voice::Npc => npc,
        Voice::Player(character) => character.and_then(|character| script.party.short_name(character)),
        Voice::Narration | Voice::Unknown => None,
    };
    let said = trimmed(sentence.text);
    Some(speaker.map_or_else(|| format!("“{said}”"), |speaker| format!("{speaker}: “{said}”")))
}

/// Spoken text without stage directions and fillers, cut to a readable length.
pub fn trimmed(text: &str) -> String {
    let mut text = text.to_owned();
    for direction in stage_directions(&text).into_iter().rev() {
        text.replace_range(direction, "");
    }
    let kept: Vec<_> = text.split_whitespace().filter(|word| !["um,", "uh,"].contains(word)).take(MAX_WORDS).collect();
    kept.join(" ")
}
