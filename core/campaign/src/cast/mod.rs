//! Who is behind each speaker label.

mod behaviour;
mod guess;
mod identify;
mod label;
mod questions;
mod roster;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use debrief_text::Order;
use debrief_text::language::fold;
use debrief_transcript::evidence::Evidence;
use debrief_transcript::{Transcript, Turn};
use hashbrown::{HashMap, HashSet};

use self::behaviour::{Behaviour, Spellings};
use self::label::{Label, LabelKind};
use self::roster::Roster;
pub use self::roster::given_name;
use super::Campaign;
use crate::review::Question;

/// Labels beyond this many, the rarest, stay unknown. No table is that large.
const MAX_LABELS: usize = 300;

/// The property in which a recap keeps [`Cast::unlisted_characters`], so that later sessions do not take them for NPCs.
pub const UNLISTED_CHARACTERS: &str = "unlisted_characters";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    Gm,
    /// The GM, posting under the name of this NPC.
    Npc(String),
    /// A player, with the character's name when it is known.
    Player(Option<String>),
    /// A dice bot or the like.
    Nobody,
    /// A turn with no label.
    Unknown,
}

#[derive(Debug, Clone, Default)]
pub struct Cast {
    roles: BTreeMap<String, Role>,
    questions: Vec<Question>,
    settled: Vec<Question>,
    people: Vec<String>,
    players_present: Vec<String>,
    unlisted_characters: Vec<String>,
    to_remember: Vec<(String, String)>,
}

/// A label that takes part, with the guess at who is behind it.
pub struct Voice {
    pub question_id: String,
    pub label: String,
    /// The name that the campaign has for them, else the one in the label.
    pub person: Option<String>,
    pub role: Role,
    pub sample: Option<Evidence>,
}

/// One label of the transcript, and what is known of it so far.
struct Speaker<'a> {
    label: Label<'a>,
    behaviour: Behaviour,
    identity: Option<Identity>,
    /// The identity is a guess, which the review asks about.
    unsure: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Identity {
    Gm,
    Npc(String),
    /// The player at this index of the context's players.
    Seat(usize),
    /// A player who is not in the context, with the character's name when it is known.
    Guest(Option<String>),
    /// Several people at once.
    Several,
    Nobody,
    Unknown,
}

impl Cast {
    /// `answers` are the review's, by question id.
    pub fn infer(transcript: &Transcript, campaign: &Campaign, answers: &BTreeMap<String, String>) -> Self {
        let roster = Roster::new(campaign);
        let (mut speakers, names) = speakers_of(transcript, &roster);

        // What would be asked with no answers stays listed, so that an answer can be changed.
        let open: Vec<Option<Identity>> = speakers.iter().map(|speaker| speaker.identity.clone()).collect();
        let unsure: Vec<bool> = speakers.iter().map(|speaker| speaker.unsure).collect();
        guess::from_behaviour(&mut speakers, &names, &roster);
        let mut asked: Vec<bool> = speakers.iter().map(|speaker| speaker.unsure).collect();

        let mut to_remember = Vec::new();
        let answer = |speaker: &Speaker| answers.get(&questions::id(&speaker.label)).filter(|value| !value.is_empty());
        if speakers.iter().any(|speaker| answer(speaker).is_some()) {
            for (index, (speaker, identity)) in speakers.iter_mut().zip(open).enumerate() {
                (speaker.identity, speaker.unsure) = (identity, unsure[index]);
                let Some(value) = answer(speaker) else { continue };
                (speaker.identity, speaker.unsure) =
                    (Some(identify::from_value(value, &speaker.label, &roster)), false);
                asked[index] = true;
                if speaker.label.kind != LabelKind::Numbered {
                    to_remember.push((speaker.label.written.to_owned(), value.clone()));
                }
            }
            guess::from_behaviour(&mut speakers, &names, &roster);
        }

        let (mut questions, mut settled) = (Vec::new(), Vec::new());
        for (speaker, asked) in speakers.iter().zip(asked) {
            let question = || questions::about(speaker, answer(speaker), transcript, &roster);
            if asked || speaker.unsure {
                questions.push(question());
            } else if matches!(speaker.identity, Some(Identity::Gm | Identity::Seat(_) | Identity::Guest(_))) {
                settled.push(question());
            }
        }
        Self {
            roles: speakers.iter().map(|speaker| (speaker.label.written.to_owned(), speaker.role(&roster))).collect(),
            questions,
            settled,
            people: people(&speakers, &roster),
            players_present: players_present(&speakers, &roster),
            unlisted_characters: distinct(speakers.iter().filter_map(Speaker::unlisted_character)),
            to_remember,
        }
    }

    /// Those who may be at the table, the most talkative first.
    pub fn voices(transcript: &Transcript, campaign: &Campaign) -> Vec<Voice> {
        let roster = Roster::new(campaign);
        let (mut speakers, names) = speakers_of(transcript, &roster);
        guess::from_behaviour(&mut speakers, &names, &roster);
        let voice = |speaker: &Speaker| {
            let known = match speaker.identity.as_ref()? {
                Identity::Gm => campaign.context.gm.clone(),
                Identity::Seat(seat) => roster.players.get(*seat).map(|player| player.name.clone()),
                Identity::Guest(_) if !speaker.behaviour.is_passing => None,
                Identity::Npc(_) if speaker.unsure && !speaker.behaviour.is_passing => None,
                _ => return None,
            };
            Some(Voice {
                question_id: questions::id(&speaker.label),
                label: speaker.label.written.to_owned(),
                person: known.filter(|name| !name.is_empty()).or_else(|| speaker.label.person()),
                role: speaker.role(&roster),
                sample: questions::evidence(speaker, transcript, &roster).into_iter().next(),
            })
        };
        speakers.iter().filter_map(voice).collect()
    }

    pub fn role(&self, turn: &Turn) -> &Role {
        turn.speaker.as_ref().and_then(|label| self.roles.get(label)).unwrap_or(&Role::Unknown)
    }

    /// One for each label that was guessed or answered, the most talkative first.
    pub fn questions(&self) -> Vec<Question> {
        self.questions.clone()
    }

    /// The same for the game master and the players whose labels leave no doubt.
    pub fn settled(&self) -> Vec<Question> {
        self.settled.clone()
    }

    /// Every name of the table's people and their characters, whole and by given name. None of them is an NPC.
    pub fn people(&self) -> &[String] {
        &self.people
    }

    /// The players who speak, without the GM. Empty when the labels do not tell.
    pub fn players_present(&self) -> &[String] {
        &self.players_present
    }

    /// The characters of players whom the context does not list.
    pub fn unlisted_characters(&self) -> &[String] {
        &self.unlisted_characters
    }

    /// The answers for the glossary, as label and value. `SPEAKER_01` is left out: next time it is someone else.
    pub fn to_remember(&self) -> &[(String, String)] {
        &self.to_remember
    }
}

impl Speaker<'_> {
    fn unlisted_character(&self) -> Option<String> {
        if let Some(Identity::Guest(character)) = &self.identity { character.clone() } else { None }
    }

    fn role(&self, roster: &Roster) -> Role {
        match &self.identity {
            Some(Identity::Gm) => Role::Gm,
            Some(Identity::Npc(name)) => Role::Npc(name.clone()),
            Some(Identity::Seat(seat)) => Role::Player(roster.character(*seat).map(str::to_owned)),
            Some(Identity::Guest(character)) => Role::Player(character.clone()),
            Some(Identity::Several) => Role::Player(None),
            Some(Identity::Nobody) => Role::Nobody,
            Some(Identity::Unknown) | None => Role::Unknown,
        }
    }
}

/// The most talkative first, each with the identity that their label gives.
fn speakers_of<'a>(transcript: &'a Transcript, roster: &Roster) -> (Vec<Speaker<'a>>, Spellings) {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for turn in &transcript.turns {
        if let Some(label) = &turn.speaker {
            *sizes.entry(label).or_default() += turn.text.len();
        }
    }
    let mut labels: Vec<(&str, usize)> = sizes.into_iter().collect();
    labels.order_by_key(|&(label, size)| (std::cmp::Reverse(size), label));
    let speaker = |(written, _)| Speaker {
        label: Label::read(written),
        behaviour: Behaviour::default(),
        identity: None,
        unsure: false,
    };
    let mut speakers: Vec<_> = labels.into_iter().take(MAX_LABELS).map(speaker).collect();
    let names = behaviour::observe(transcript, &mut speakers);
    guess::put_people_first(&mut speakers, roster);
    identify::from_labels(&mut speakers, roster);
    (speakers, names)
}

fn people(speakers: &[Speaker], roster: &Roster) -> Vec<String> {
    let mut names: Vec<String> = roster.names().map(str::to_owned).collect();
    for speaker in speakers {
        if matches!(speaker.identity, Some(Identity::Gm | Identity::Seat(_) | Identity::Guest(_))) {
            names.extend(speaker.label.person());
        }
        names.extend(speaker.unlisted_character());
    }
    let given: Vec<String> = names.iter().filter_map(|name| roster::given_name(name)).map(str::to_owned).collect();
    distinct(names.into_iter().chain(given))
}

fn players_present(speakers: &[Speaker], roster: &Roster) -> Vec<String> {
    let speaks = |seat: &usize| speakers.iter().any(|speaker| speaker.identity == Some(Identity::Seat(*seat)));
    let seated = (0..roster.players.len()).filter(speaks).map(|seat| roster.name(seat).to_owned());
    let mut guests: Vec<String> = speakers
        .iter()
        .filter(|speaker| matches!(speaker.identity, Some(Identity::Guest(_))) && !speaker.behaviour.is_passing)
        .filter_map(|speaker| speaker.label.person())
        .collect();
    guests.order();
    distinct(seated.chain(guests))
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.filter(|name| !name.is_empty() && seen.insert(fold(name))).collect()
}
