//! What the words around a name say about it: a person, a place, a group, or nothing that gets a note.

use debrief_text::lexicon::{self, Class, Ending};
use debrief_text::{Word, is_small, phrases};

use super::script::{Sentence, Voice};
use super::spotting::{Mention, gap};

phrases! {
    INTRODUCES = "name is, name's, i'm, i am, call me, meet, you to";
    ADDRESSES = "talk to, talked to, talking to, talk with, speak to, speak with, spoke to, spoke with, speaking to, \
        says to, said to, turns to, looks at, ask, asks, asked, tell, tells, told, met, interview, kill, killed, hired, \
        to see, to visit, it to, accuse, suspect";
    ACTS = "says, said, goes, asks, asked, tells, told, replies, explains, whispers, shouts, nods, smiles, laughs, \
        looks, turns, thinks, wants, wanted, knows, knew, gave, took, came, went, saw, left, himself, herself, who";
    /// In the present tense, since the past may tell of someone long gone.
    pub APPEARS = "says, asks, tells, replies, whispers, shouts, nods, smiles, grins, laughs, waves, walks, greets, \
        enters, arrives, steps, hands, shrugs, sighs, attacks";
    MEETS = "you meet, met, you reach, reached, you enter, entered, you arrive at, you arrive in, arrived at, arrived in";
    FROM_AFAR = "letter, message, diary, journal, the note, a note, dream, vision, flashback, sending, rumor, rumour";
    NAMES = "called, named, known as";
    GOES_TO = "in, into, near, outside, inside, toward, towards, around, reach, reached, enter, entered, leave, \
        go to, goes to, going to, went to, get to, got to, back to, head to, heading to, headed to, way to, road to, \
        travel to, travelled to, traveled to, rode to, trip to, arrive at, arrived at, return to, returned to, north of, \
        south of, east of, west of, town of, city of, village of, streets of, people of";
    /// One goes to a person too.
    APPROACHES = "go to, goes to, going to, went to, back to, get to, got to, leave, around";
    IS_A = "is a, is an, is the, was a, was an, was the";
    BESIDE = "with, by";
    PRONOUNS = "he, she, his, her, him, he's, she's, himself, herself";
    BELONGS_TO = "member of, members of, agent of, agents of, leader of, join, joined, work for, works for";
    WORSHIPS = "god, goddess, deity, temple of, shrine of, shrine to, priest of, priestess of, cleric of, church of, \
        followers of, symbol of, statue of, worship, worships, pray to, prays to, prayer to";
    DETERMINERS = "a, an, my, your, his, her, their, our, some, any, another, these, those, two, three, #, cast, casts, \
        casting, use, uses, using, used";
    /// What the GM says to a player after calling the character's name.
    PROMPTS = "you, your, you're, roll, what, give me, make a, go ahead, it's your, is up, do you, are you, \
        can you, did you, of course";
}

/// Each is a number of mentions.
#[derive(Debug, Default)]
pub struct Signs {
    pub all: usize,
    /// By the GM, or by whoever has no label.
    pub told: usize,
    pub marked: usize,
    pub person: usize,
    pub introduced: usize,
    /// With `'s`.
    pub owner: usize,
    pub place: usize,
    /// Those of `place` that would fit a person as well.
    pub approached: usize,
    pub group: usize,
    pub god: usize,
    /// After `the`, and after `a`, `my` or `cast`.
    pub definite: usize,
    pub counted: usize,
    pub played: usize,
    /// With a weak sign of a person: after `with` or `by`, or ahead of `he` or `she`.
    pub hinted: usize,
    /// After `called`.
    pub named: usize,
    /// The party is with them, or there.
    pub met: usize,
}

impl Signs {
    /// `previous` is the sentence before, in the same turn.
    pub fn add(&mut self, sentence: &Sentence, mention: &Mention, previous: Option<&Sentence>) {
        let (before, after) = (&sentence.words[..mention.words.start], &sentence.words[mention.words.end..]);
        let before = if gap(sentence, mention.words.start) == " " { before } else { &[] };
        let next_gap = gap(sentence, mention.words.end);
        let is_definite = before.last().is_some_and(|word| word.lower == "the");
        let leading = &before[..before.len() - usize::from(is_definite)];
        let last = &sentence.words[mention.words.end - 1];
        let is_owner = last.bare() != last.lower;

        let is_person = |word: &Word| !is_small(&word.lower) && class(word) == Some(Class::Person);
        let acts = next_gap == " " && !is_owner && after.first().is_some_and(is_deed);
        // `Orlun, the old smith` and `the smith Orlun`.
        let is_described = next_gap == ", "
            && after.first().is_some_and(|word| ["the", "a", "an"].contains(&&*word.lower))
            && after.iter().skip(1).take(3).any(is_person)
            || before.last().is_some_and(is_person) && !is_owner
            || next_gap == " " && !is_owner && said_to_be(after).any(is_person);
        // `an inn called the Wheel` says what it is.
        let is_named = NAMES.ends(leading);
        let noun = leading.iter().rev().nth(1).filter(|word| is_named && !is_small(&word.lower)).and_then(class);
        let is_introduced = !is_owner && (INTRODUCES.ends(before) || is_described || noun == Some(Class::Person));
        let is_met = !is_owner && (MEETS.ends(leading) || next_gap == " " && APPEARS.starts(after).is_some());
        let is_called = next_gap == ", " && before.is_empty() && PROMPTS.starts(after).is_some();
        let has_turn = is_owner && after.first().is_some_and(|word| word.lower == "turn");

        let count = |total: &mut usize, holds: bool| *total += usize::from(holds);
        self.all += 1;
        count(&mut self.told, sentence.voice != Voice::Player);
        count(&mut self.marked, mention.is_marked);
        count(&mut self.person, is_introduced || acts || ADDRESSES.ends(before));
        count(&mut self.owner, is_owner);
        count(&mut self.introduced, is_introduced);
        let is_hinted = BESIDE.ends(before) || after.iter().take(6).any(|word| PRONOUNS.contains(&word.lower));
        count(&mut self.hinted, is_hinted && !is_definite);
        count(&mut self.approached, !is_owner && APPROACHES.ends(before));
        count(&mut self.place, !is_owner && GOES_TO.ends(leading) || noun == Some(Class::Place));
        count(&mut self.group, BELONGS_TO.ends(leading) && is_definite || noun == Some(Class::Group));
        count(&mut self.god, WORSHIPS.ends(before) || after.iter().take(4).any(|word| WORSHIPS.contains(&word.lower)));
        count(&mut self.definite, is_definite);
        count(&mut self.named, is_named);
        let is_from_afar = || previous.into_iter().chain([sentence]).any(|it| it.has(&FROM_AFAR));
        count(&mut self.met, is_met && sentence.voice != Voice::Player && !is_from_afar());
        count(&mut self.counted, DETERMINERS.ends(before));
        count(&mut self.played, sentence.voice == Voice::Gm && is_called || has_turn);
    }
}

/// The words after `is a` or `was the`, up to the next small one.
fn said_to_be<'w>(after: &'w [Word<'w>]) -> impl Iterator<Item = &'w Word<'w>> {
    let rest = IS_A.starts(after).map_or(&[][..], |length| &after[length..]);
    rest.iter().take(4).take_while(|word| !is_small(&word.lower))
}

fn class(word: &Word) -> Option<Class> {
    lexicon::lookup(&word.lower).map(|entry| entry.class)
}

/// `waves` or `says`, but not `is`.
fn is_deed(word: &Word) -> bool {
    let is_verb = |entry: lexicon::Entry| entry.class == Class::Verb && matches!(entry.ending, Ending::S | Ending::Ed);
    ACTS.contains(&word.lower)
        || APPEARS.contains(&word.lower)
        || !is_small(&word.lower) && lexicon::lookup(&word.lower).is_some_and(is_verb)
}
