//! The review's question about a label.

use debrief_text::language::fold;
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;

use super::behaviour::SAMPLE_BYTES;
use super::label::{Label, LabelKind};
use super::roster::{Roster, given_name};
use super::{Identity, Speaker};
use crate::review::{Choice, Question, Topic};

pub fn id(label: &Label) -> String {
    format!("speaker:{}", label.written)
}

pub fn about(speaker: &Speaker, answer: Option<&String>, transcript: &Transcript, roster: &Roster) -> Question {
    let choice = |value: &str, label: &str| Choice { value: value.to_owned(), label: label.to_owned() };
    let guess = match &speaker.identity {
        Some(Identity::Gm) => "GM",
        Some(Identity::Npc(_)) => "npc",
        Some(Identity::Seat(seat)) => seat_value(*seat, roster),
        Some(Identity::Guest(Some(character))) => character,
        Some(Identity::Nobody) => "nobody",
        _ => "player",
    };
    let answer = answer.map_or(guess, String::as_str);

    let mut options = vec![choice("GM", "The game master")];
    for (seat, player) in roster.players.iter().enumerate() {
        let both = roster.character(seat).filter(|_| !player.name.is_empty());
        let label =
            both.map_or_else(|| roster.name(seat).to_owned(), |name| format!("{}, playing {name}", player.name));
        options.push(choice(seat_value(seat, roster), &label));
    }
    options.push(choice("player", if roster.players.is_empty() { "A player" } else { "Another player" }));
    if speaker.label.kind == LabelKind::Name {
        options.push(choice("npc", "An NPC, voiced by the game master"));
    }
    options.push(choice("nobody", "Nobody in the game, such as a dice bot"));
    if !options.iter().any(|option| option.value == answer) {
        options.insert(1, choice(answer, &format!("The player of {answer}")));
    }

    Question {
        id: id(&speaker.label),
        text: format!("Who is “{}”?", speaker.label.written),
        options,
        answer: Some(answer.to_owned()),
        evidence: evidence(speaker, transcript, roster),
        topic: Topic::Speaker,
    }
}

/// The player's name, unless they have several characters.
fn seat_value<'a>(seat: usize, roster: &'a Roster) -> &'a str {
    let name = roster.name(seat);
    let shared = roster.players.iter().filter(|player| player.name == name).count() > 1;
    roster.character(seat).filter(|_| shared).unwrap_or(name)
}

/// Where the speaker names the character that was guessed, and a typical turn.
pub fn evidence(speaker: &Speaker, transcript: &Transcript, roster: &Roster) -> Vec<Evidence> {
    let character = match &speaker.identity {
        Some(Identity::Seat(seat)) => roster.character(*seat),
        Some(Identity::Guest(character)) => character.as_deref(),
        _ => None,
    };
    let naming = character.and_then(given_name).and_then(|name| speaker.behaviour.names.get(&fold(name))?.turn);
    let mut turns: Vec<usize> = naming.into_iter().chain(speaker.behaviour.sample).collect();
    turns.dedup();
    let opening = |turn: usize| {
        let text = &transcript.turns.get(turn)?.text;
        let cut = text.bytes().skip(SAMPLE_BYTES).position(|byte| byte == b' ');
        transcript.cite(turn, 0..cut.map_or(text.len(), |at| SAMPLE_BYTES + at))
    };
    turns.into_iter().filter_map(opening).collect()
}
