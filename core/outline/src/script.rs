//! A transcript as sentences, each with its voice, the names in it, and whether it is part of the game.

use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::names::Who;
use debrief_campaign::{Role, given_name};
use debrief_text::language::Language;
use debrief_text::{Phrases, Word, clauses_of_run, has_capitals, is_quoted, phrases, sentences, words};
use debrief_transcript::evidence::Evidence;

use super::play::{self, Register};
use super::spotting::{self, Mention, Name};

/// Posts are longer than this many words on average, and fewer than one word in the other number is a filler.
const SHORTEST_POST: usize = 12;
const WORDS_PER_FILLER: usize = 200;
/// A player who writes this many words at a time is writing, even in the first person.
const LONG_POST: usize = 40;
const NEIGHBOURS: usize = 2;

phrases! {
    FILLERS = "um, uh, yeah, okay, gonna, alright, yep, hmm, i mean";
    FIRST_PERSON = "i, i'm, i'll, i've, i'd, me, my, we, we're, we'll, we've, our";
}

pub struct Script<'a> {
    pub table: Table<'a>,
    pub sentences: Vec<Sentence<'a>>,
    pub(super) names: Vec<Name>,
    /// An account from memory, or play by post.
    pub(super) is_written: bool,
    pub(super) is_english: bool,
    pub(super) has_capitals: bool,
}

pub struct Sentence<'a> {
    pub turn: usize,
    /// In the turn's text, in bytes.
    pub range: Range<usize>,
    pub text: &'a str,
    /// Never empty.
    pub words: Vec<Word<'a>>,
    pub voice: Voice,
    pub(super) register: Register,
    /// It holds a word of real life, even if it seems to be about the game.
    pub(super) is_personal: bool,
    pub(super) mentions: Vec<Mention>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Gm,
    Player,
    /// There is no label, or nobody knows whose it is.
    Unknown,
}

impl<'a> Script<'a> {
    pub fn read(table: Table<'a>) -> Self {
        let turns = &table.transcript.turns;
        let texts = || turns.iter().map(|turn| turn.text.as_str());
        let mut script = Self {
            table,
            sentences: Vec::new(),
            names: Vec::new(),
            is_written: table.transcript.from_memory,
            is_english: Language::detect(texts()) == Language::English,
            has_capitals: has_capitals(texts()),
        };
        for (turn, spoken) in turns.iter().enumerate() {
            let voice = match table.cast.role(spoken) {
                Role::Gm | Role::Npc(_) => Voice::Gm,
                Role::Player(_) => Voice::Player,
                Role::Unknown => Voice::Unknown,
                Role::Nobody => continue,
            };
            let pieces = |run| if script.is_written { vec![run] } else { clauses_of_run(&spoken.text, run) };
            for range in sentences(&spoken.text).into_iter().flat_map(pieces) {
                let text = &spoken.text[range.clone()];
                let (words, register, mentions) = (words(text), Register::Play, Vec::new());
                if !words.is_empty() {
                    script.sentences.push(Sentence {
                        turn,
                        range,
                        text,
                        words,
                        voice,
                        register,
                        is_personal: false,
                        mentions,
                    });
                }
            }
        }
        spotting::mark(&mut script);
        if !script.is_written && script.is_posted() {
            // What was typed was not misheard, so its names are judged again.
            script.is_written = true;
            spotting::mark(&mut script);
        }
        play::mark(&mut script);
        script
    }

    /// The sentences that tell the story, with their indexes.
    pub fn play(&self) -> impl Iterator<Item = (usize, &Sentence<'a>)> {
        self.sentences.iter().enumerate().filter(|(_, sentence)| sentence.register == Register::Play)
    }

    pub fn cite(&self, index: usize) -> Option<Evidence> {
        self.cite_all(index..index + 1)
    }

    /// Neighbouring sentences of one turn, as one quote.
    pub fn cite_all(&self, indexes: Range<usize>) -> Option<Evidence> {
        let run = self.sentences.get(indexes)?;
        self.table.transcript.cite(run.first()?.turn, run.first()?.range.start..run.last()?.range.end)
    }

    /// For a note that gets it unasked. Whoever says `I` or `my` may be telling of their own life, so of such a
    /// sentence only `words` and their neighbours are quoted.
    pub(super) fn cite_safely(&self, index: usize, words: &Range<usize>) -> Option<Evidence> {
        let sentence = self.sentences.get(index)?;
        if !sentence.is_personal && (self.is_written || !sentence.is_first_person()) {
            return self.cite(index);
        }
        let reach = if sentence.is_personal { 0 } else { NEIGHBOURS };
        let kept =
            sentence.words.get(words.start.saturating_sub(reach)..sentence.words.len().min(words.end + reach))?;
        let start = sentence.range.start;
        self.table.transcript.cite(sentence.turn, start + kept.first()?.start..start + kept.last()?.end())
    }

    /// The character of the player who says a sentence.
    pub fn character(&self, index: usize) -> Option<&'a str> {
        let turn = self.table.transcript.turns.get(self.sentences.get(index)?.turn)?;
        if let Role::Player(character) = self.table.cast.role(turn) { character.as_deref() } else { None }
    }

    /// What to put before a quotation. A player goes by their character's name.
    pub fn speaker(&self, index: usize) -> Option<String> {
        let turn = self.table.transcript.turns.get(self.sentences.get(index)?.turn)?;
        match self.table.cast.role(turn) {
            Role::Gm => Some("GM".to_owned()),
            Role::Player(Some(character)) => Some(given_name(character).unwrap_or(character).to_owned()),
            _ => turn.speaker.clone(),
        }
    }

    /// Those whom a sentence surely names.
    pub fn named<'s>(&'s self, sentence: &'s Sentence) -> impl Iterator<Item = &'s Who> {
        sentence.mentions.iter().filter_map(|mention| self.names[mention.name].who())
    }

    /// Play by post: long turns with no fillers, in which the players tell of their characters by name.
    fn is_posted(&self) -> bool {
        let length = |sentences: &[Sentence]| sentences.iter().map(|sentence| sentence.words.len()).sum::<usize>();
        let turns = self.sentences.chunk_by(|one, next| one.turn == next.turn);
        let posts: Vec<_> = turns.filter(|post| post[0].voice == Voice::Player && !play::is_marked(&post[0])).collect();
        let is_told = |post: &&&[Sentence]| {
            post.iter().any(|sentence| self.named(sentence).any(|who| matches!(who, Who::Character(_))))
                && !post.iter().any(|sentence| sentence.is_first_person())
        };
        let fillers = self.sentences.iter().filter(|one| play::says(one, &FILLERS) && !play::is_marked(one)).count();
        let usual = posts.iter().map(|post| length(post)).sum::<usize>() / posts.len().max(1);
        posts.len() >= 2
            && fillers * WORDS_PER_FILLER <= length(&self.sentences)
            && (usual >= LONG_POST && self.is_english
                || usual >= SHORTEST_POST && posts.iter().filter(is_told).count() * 2 >= posts.len())
    }
}

impl Sentence<'_> {
    pub fn has(&self, phrases: &Phrases) -> bool {
        phrases.is_in(&self.words)
    }

    /// Outside quotation marks.
    pub(super) fn is_first_person(&self) -> bool {
        self.words.iter().any(|word| FIRST_PERSON.contains(&word.lower) && !is_quoted(self.text, word.start))
    }

    pub fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }
}
