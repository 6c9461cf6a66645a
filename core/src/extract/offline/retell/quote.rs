//! A sentence in the speaker's own words, without the noise of speech.

use super::tokens::{self, Token};
use crate::extract::offline::script::{Script, Voice, phrases};

const MAX_WORDS: usize = 38;

phrases! {
    /// Speech that stops at one of these, with no full stop, was interrupted.
    CUT_OFF = "and, but, or, so, the, a, an, to, of, if, that, i, you, he, she, we, they, they're, he's, she's, it's, is, are";
}

/// The trimmed sentence in quotation marks, after who said it. `npc` names the speaker of an NPC's words.
pub fn quote(script: &Script, index: usize, npc: Option<&str>) -> Option<String> {
    let sentence = script.sentences.get(index)?;
    let said = Some(trimmed(sentence.text)).filter(|said| !said.is_empty())?;
    Some(attributed(speaker(script, sentence.voice, npc), &said))
}

/// The name to put before a quotation in this voice.
pub fn speaker<'s>(script: &'s Script, voice: Voice, npc: Option<&'s str>) -> Option<&'s str> {
    match voice {
        Voice::Npc => npc,
        Voice::Player(character) => character.and_then(|character| script.party.short_name(character)),
        Voice::Narration | Voice::Unknown => None,
    }
}

pub fn attributed(speaker: Option<&str>, said: &str) -> String {
    let said = said.replace('“', "‘").replace('”', "’");
    speaker
        .map_or_else(|| format!("“{said}”"), |speaker| format!("{}: “{said}”", crate::language::capitalised(speaker)))
}

/// Spoken text without stage directions, fillers and stutters, cut to a readable length.
pub fn trimmed(text: &str) -> String {
    let mut tokens = tokens::spoken(text);
    let Some(last) = tokens.last() else { return String::new() };
    let mut end = match last.gap.chars().find(|mark| matches!(mark, '?' | '!' | '.')) {
        _ if last.before_dash() => "…".to_owned(),
        None if CUT_OFF.contains(&last.lower) => "…".to_owned(),
        mark => mark.unwrap_or('.').to_string(),
    };
    if tokens.len() > MAX_WORDS {
        let pause = tokens.iter().take(MAX_WORDS).rposition(Token::before_pause).filter(|at| *at >= MAX_WORDS / 2);
        tokens.truncate(pause.map_or(MAX_WORDS, |at| at + 1));
        end = "…".to_owned();
    }
    tokens::join(&tokens, &end)
}
