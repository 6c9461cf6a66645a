//! Who the GM means by "you".

use super::words::phrases;
use super::{Party, Sentence, Voice};

/// The GM's answer to one player lasts at most this many sentences.
const ATTENTION: usize = 5;

phrases! {
    EVERYONE = "you all, you guys, all of you, y'all, you folks, you lot, everybody, everyone, the party, the group, \
        each of you, rest of you, yourselves, you both, both of you, you two, two of you, three of you, four of you, \
        five of you, six of you, you each, next morning, next day";
    YOU = "you, your, you're, you've, you'll, yourself";
    ACTS_ALONE = "i'm going to, i'm gonna, i am going to, i want to, i'd like to, i would like to, i try, i'll take, \
        i'll go, can i, do i, am i, i cast, i attack, i swing, i shoot, i search, i take, i'm taking, i grab, i climb, \
        i check, i look, i go, i walk, i run, i open, i pull, i put, i use, i sneak, i jump, i reach, i drink, i read, \
        i pick, i touch, i throw, i step, i move, i push, i stab, i head, i listen, i roll, i rolled, i hide, i follow";
    ACTS_TOGETHER = "we go, we head, we're going, we walk, we leave, we follow, we'll go, let's go, let's head, we all, \
        do we, can we, are we, we take, we rest, we sleep, we enter, we wait, we keep, we continue";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Addressee {
    Party,
    /// With the index into [`Party::characters`].
    Character(usize),
    /// One character, but the words do not tell which.
    Someone,
}

pub(super) fn assign(sentences: &mut [Sentence], party: &Party) {
    let (mut current, mut age) = (Addressee::Party, 0);
    for sentence in sentences {
        let turned_to = match sentence.voice {
            Voice::Npc => None,
            Voice::Narration => addressed(sentence, party),
            Voice::Player(character) => acting(sentence, character, party),
            Voice::Unknown => addressed(sentence, party).or_else(|| acting(sentence, None, party)),
        };
        age += 1;
        match turned_to {
            Some(addressee) => (current, age) = (addressee, 0),
            None if age > ATTENTION => current = Addressee::Party,
            None => {}
        }
        sentence.addressee = current;
    }
}

/// The character whose name, or whose player's name, the sentence calls out: "Mira, you see it".
fn called(sentence: &Sentence, party: &Party) -> Option<Addressee> {
    let mut names = sentence.words.iter().enumerate().filter_map(|(at, word)| {
        let character = party.named(word).or_else(|| party.played_by(word)).filter(|_| !word.lower.ends_with("'s"))?;
        let (before, after) = (sentence.text.get(..word.start)?, sentence.text.get(word.end()..)?);
        let opens = at <= 2 || before.ends_with(", ");
        let before_you = sentence.words.get(at + 1).is_some_and(|next| YOU.contains(&next.lower));
        (opens && (after.starts_with([',', '.', '?', '!']) || after.is_empty() || before_you)).then_some(character)
    });
    let first = names.next()?;
    Some(if names.any(|other| other != first) { Addressee::Party } else { Addressee::Character(first) })
}

fn addressed(sentence: &Sentence, party: &Party) -> Option<Addressee> {
    if sentence.has(&EVERYONE) {
        return Some(Addressee::Party);
    }
    called(sentence, party).filter(|_| sentence.has(&YOU) || sentence.words.len() <= 5)
}

fn acting(sentence: &Sentence, character: Option<usize>, party: &Party) -> Option<Addressee> {
    if sentence.has(&ACTS_TOGETHER) {
        return Some(Addressee::Party);
    }
    let is_roll = sentence.words.len() <= 2 && sentence.words.iter().any(|word| word.is_number());
    let names_self = character.is_some() && sentence.words.iter().take(2).any(|word| party.named(word) == character);
    match character {
        Some(character) if is_roll || names_self || sentence.has(&ACTS_ALONE) => Some(Addressee::Character(character)),
        None if sentence.has(&ACTS_ALONE) => Some(Addressee::Someone),
        _ => None,
    }
}
