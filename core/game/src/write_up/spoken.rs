//! The transcript as the model reads it: characters in place of people, and no backchannel.

use debrief_campaign::Role;
use debrief_campaign::Table;
use debrief_text::language::fold;
use debrief_transcript::Transcript;

/// What listeners say to show that they are listening.
const BACKCHANNEL: [&str; 22] = [
    "ah", "alright", "all", "cool", "er", "gotcha", "hm", "hmm", "huh", "mhm", "mm", "oh", "ok", "okay", "right", "so",
    "uh", "um", "wow", "yeah", "yep", "yup",
];

/// Turns keep their indexes and their words, so evidence from it is evidence from the transcript.
pub fn spoken(Table { transcript, cast, .. }: Table) -> Transcript {
    let mut spoken = transcript.clone();
    let mut players: Vec<&Option<String>> = Vec::new();
    let mut follows_question = false;
    for (turn, original) in spoken.turns.iter_mut().zip(&transcript.turns).filter(|(turn, _)| !turn.text.is_empty()) {
        turn.speaker = match cast.role(original) {
            Role::Gm => Some("GM".to_owned()),
            Role::Npc(name) | Role::Player(Some(name)) => Some(name.clone()),
            Role::Player(None) => {
                let seat = players.iter().position(|label| **label == original.speaker).unwrap_or(players.len());
                players.extend((seat == players.len()).then_some(&original.speaker));
                Some(format!("Player {}", seat + 1))
            }
            Role::Nobody | Role::Unknown => original.speaker.clone(),
        };
        // After a question, "yeah" is the answer.
        if !follows_question && is_backchannel(&turn.text) {
            turn.text.clear();
        }
        follows_question = original.text.contains('?');
    }
    if spoken.turns.iter().all(|turn| turn.text.is_empty()) { transcript.clone() } else { spoken }
}

fn is_backchannel(text: &str) -> bool {
    text.len() < 40 && fold(text).split(' ').all(|word| BACKCHANNEL.contains(&word))
}
