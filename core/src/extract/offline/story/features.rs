//! The numbers by which a sentence's salience is judged. None of them depends on a particular game or table.

use std::ops::Range;

use super::reading::Reading;
use super::topics::{TOPIC_COUNT, Topic};
use super::vocabulary::Term;
use crate::campaign::EntityKind;
use crate::extract::offline::lexicon::Class;
use crate::extract::offline::names::Who;
use crate::extract::offline::script::{Addressee, Register, Sentence, Voice, Word, phrases};

/// A word that was not used for this many sentences is fresh.
const FRESH_AFTER: usize = 150;
/// A fresh word that is used again within this many sentences was taken up by the table.
const ECHO_WITHIN: usize = 120;

phrases! {
    FIRST_PERSON =  "i, my, me, i'm, i've";
    FIRST_PLURAL = "we, our, us, we're, we've";
    SECOND_PERSON = "you, your, you're, you've";
    PAST_TENSE = "was, were, had, did, been";
}

struct Subject<'s> {
    reading: &'s Reading<'s>,
    index: usize,
    sentence: &'s Sentence<'s>,
    turn_words: usize,
}

type Measure = fn(&Subject) -> f32;

const MEASURES: [(&str, Measure); 38] = [
    ("narration", |it| flag(it.sentence.voice == Voice::Narration)),
    ("npc", |it| flag(it.sentence.voice == Voice::Npc)),
    ("player", |it| flag(matches!(it.sentence.voice, Voice::Player(_)))),
    ("rules", |it| flag(it.sentence.register == Register::Rules)),
    ("announcement", |it| flag(it.sentence.register == Register::Announcement)),
    ("topical", |it| it.content().map(|term| term.topicality).sum::<f32>().ln_1p()),
    ("question", |it| flag(it.sentence.is_question())),
    ("broken-off", |it| flag(it.sentence.is_broken_off() || it.sentence.text.contains("--"))),
    ("words", |it| damped(it.sentence.words.len())),
    ("content-words", |it| damped(it.content().count())),
    ("turn-words", |it| damped(it.turn_words.min(200))),
    ("opens-turn", |it| flag(it.index == 0 || it.is_other_turn(it.index - 1))),
    ("closes-turn", |it| flag(it.is_other_turn(it.index + 1))),
    ("to-party", |it| flag(it.sentence.voice == Voice::Narration && it.sentence.addressee == Addressee::Party)),
    ("first-person", |it| flag(it.sentence.has(&FIRST_PERSON))),
    ("first-plural", |it| flag(it.sentence.has(&FIRST_PLURAL))),
    ("second-person", |it| flag(it.sentence.has(&SECOND_PERSON))),
    ("past-tense", |it| flag(it.sentence.has(&PAST_TENSE))),
    ("number", |it| flag(it.sentence.words.iter().any(|word| word.is_number()))),
    ("npcs", |it| it.entities(EntityKind::Npc)),
    ("locations", |it| it.entities(EntityKind::Location)),
    ("factions", |it| it.entities(EntityKind::Faction)),
    ("characters", |it| {
        damped(it.reading.names.in_sentence(it.index).iter().filter(|one| matches!(one.who, Who::Character(_))).count())
    }),
    ("capitals", |it| {
        damped(it.sentence.words.iter().skip(1).filter(|word| word.is_capitalised() && word.text.len() > 3).count())
    }),
    ("persons", |it| it.class(Some(Class::Person))),
    ("creatures", |it| it.class(Some(Class::Creature))),
    ("places", |it| it.class(Some(Class::Place))),
    ("groups", |it| it.class(Some(Class::Group))),
    ("things", |it| it.class(Some(Class::Thing))),
    ("abstractions", |it| it.class(Some(Class::Noun))),
    ("adjectives", |it| it.class(Some(Class::Adjective))),
    ("verbs", |it| it.class(Some(Class::Verb))),
    ("invented-words", |it| it.class(None)),
    ("rare-words", |it| damped(it.content().filter(|term| term.uses.len() <= 2).count())),
    ("echo", |it| damped(it.content().map(|term| it.echo(term)).sum())),
    ("echo-of-names", |it| damped(it.names().map(|term| it.echo(term)).sum())),
    ("new-names", |it| {
        damped(it.names().filter(|term| term.uses.len() > 2 && term.uses.first() == Some(&it.index)).count())
    }),
    ("ending", |it| flag(it.index * 100 > it.reading.script.sentences.len() * 96)),
];

const OWN_COUNT: usize = MEASURES.len() + TOPIC_COUNT;

/// A name, a measure, and the sentences over which it is averaged, counted from the one that is judged.
const SURROUNDINGS: [(&str, &str, Range<isize>); 10] = [
    ("rules-nearby", "rules", -10..11),
    ("rules-before", "rules", -60..0),
    ("rules-after", "rules", 1..61),
    ("npc-nearby", "npc", -10..11),
    ("npc-around", "npc", -40..41),
    ("past-nearby", "past-tense", -10..11),
    ("rare-nearby", "rare-words", -10..11),
    ("topical-nearby", "topical", -10..11),
    ("question-before", "question", -3..0),
    ("pause-after", "announcement", 1..13),
];

/// In the order of [`each`]'s numbers.
pub fn names() -> Vec<String> {
    let topics = Topic::all().map(|topic| format!("{topic:?}").to_lowercase());
    let surroundings = SURROUNDINGS.iter().map(|(name, ..)| (*name).to_owned());
    MEASURES.iter().map(|(name, _)| (*name).to_owned()).chain(topics).chain(surroundings).collect()
}

/// Calls `visit` with each sentence's index and numbers.
pub fn each(reading: &Reading, mut visit: impl FnMut(usize, &[f32])) {
    let mut own: Vec<[f32; OWN_COUNT]> = Vec::new();
    for turn in reading.script.sentences.chunk_by(|one, next| one.turn == next.turn) {
        let turn_words = turn.iter().map(|sentence| sentence.words.len()).sum();
        for sentence in turn {
            own.push(measure(&Subject { reading, index: own.len(), sentence, turn_words }));
        }
    }
    let columns = SURROUNDINGS.map(|(_, measure, span)| (MEASURES.iter().position(|(name, _)| *name == measure), span));
    let mut row = Vec::new();
    for (index, numbers) in own.iter().enumerate() {
        let means = columns.iter().map(|(column, span)| {
            let around =
                own.get(index.saturating_add_signed(span.start)..index.saturating_add_signed(span.end).min(own.len()));
            around.into_iter().flatten().filter_map(|other| other.get((*column)?)).sum::<f32>() / span.len() as f32
        });
        row.clear();
        row.extend(numbers.iter().copied().chain(means));
        visit(index, &row);
    }
}

fn measure(subject: &Subject) -> [f32; OWN_COUNT] {
    let topics = subject.reading.topics(subject.index);
    let mut numbers =
        MEASURES.iter().map(|(_, measure)| measure(subject)).chain(Topic::all().map(|topic| flag(topics.has(topic))));
    std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

fn damped(count: usize) -> f32 {
    if count == 0 { 0.0 } else { (count as f32).ln_1p() }
}

impl Subject<'_> {
    fn content(&self) -> impl Iterator<Item = &Term> {
        self.reading.vocabulary.content(self.index)
    }

    /// The words that are capitalised or invented.
    fn names(&self) -> impl Iterator<Item = &Term> {
        let words = self.sentence.words.iter().zip(self.reading.vocabulary.terms(self.index));
        let is_name = |(word, term): &(&Word, &Term)| {
            term.is_content && (word.start > 0 && word.is_capitalised() || term.class.is_none())
        };
        words.filter(is_name).map(|(_, term)| term)
    }

    fn class(&self, class: Option<Class>) -> f32 {
        damped(self.content().filter(|term| term.class == class).count())
    }

    fn entities(&self, kind: EntityKind) -> f32 {
        damped(self.reading.entities(self.index).filter(|(_, entity, _)| entity.kind == kind).count())
    }

    fn is_other_turn(&self, index: usize) -> bool {
        self.reading.sentence(index).is_none_or(|other| other.turn != self.sentence.turn)
    }

    /// How often a fresh noun is used again soon after.
    fn echo(&self, term: &Term) -> usize {
        let at = term.uses.partition_point(|used| *used < self.index);
        let is_fresh =
            at.checked_sub(1).and_then(|last| term.uses.get(last)).is_none_or(|last| last + FRESH_AFTER < self.index);
        let is_noun = !matches!(term.class, Some(Class::Verb | Class::Adjective | Class::Adverb));
        let soon = term.uses.iter().skip(at + 1).take(5).filter(|used| **used < self.index + ECHO_WITHIN);
        if is_fresh && is_noun { soon.count() } else { 0 }
    }
}
