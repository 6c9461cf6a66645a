//! Play, cut where its subject changes: coarsely into an outline's scenes, and finely into recall's stretches.

use std::cmp::Reverse;
use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::findings::{Claim, Scene};
use debrief_campaign::names::Who;
use debrief_text::{Order, is_small, lexicon, phrases};
use hashbrown::HashMap;

use super::entities::{self, Names};
use super::passages::{attributed, best, worths};
use super::play::{NARRATION, Register};
use super::script::{Script, Sentence, Voice};

/// A part's usual length is the root of the game's length in words, times this. Four hours make about nine scenes.
const SCENE_FACTOR: f32 = 17.0;
const STRETCH_FACTOR: f32 = 2.6;
/// How many sentences on each side of a cut are compared, at most.
const WINDOW: usize = 40;
const MOST_SCENE_NAMES: usize = 6;
const MOST_NAMES: usize = 3;
const MOST_KEYWORDS: usize = 5;
const MOST_CLAIMS: usize = 2;

phrases! {
    MOVES = "roll initiative, roll for initiative, you arrive, you reach, you enter, you head, you make your way, \
        you walk into, you get to, you return, you come to, next morning, next day, hours later, days later, meanwhile";
}

#[derive(Clone)]
pub struct Stretch {
    /// Its first turn, and the byte in that turn's text.
    pub start: (usize, usize),
    /// Who and where, the most named first.
    pub names: Vec<String>,
    /// The words that set it apart from the rest of the session, as they were said.
    pub keywords: Vec<String>,
    /// Its most telling passages, in order.
    pub claims: Vec<Claim>,
}

/// Ranges of sentences.
pub fn scene_parts(script: &Script) -> Vec<Range<usize>> {
    parts(script, &Terms::of(script), SCENE_FACTOR)
}

/// Its first words reach a note with no tick, so they are taken from where the story is plainly being told.
pub fn scene(script: &Script, names: &Names, part: &Range<usize>) -> Option<Scene> {
    let is_safe = |sentence: &Sentence| !sentence.is_personal && !sentence.is_first_person() && !sentence.is_question();
    let opening = part.clone().find(|&at| tells_story(script, &script.sentences[at]) && is_safe(&script.sentences[at]));
    let first = &script.sentences[part.start];
    let first_word =
        || script.table.transcript.cite(first.turn, first.range.start..first.range.start + first.words[0].end());
    Some(Scene {
        start: opening.map_or_else(first_word, |at| script.cite(at))?,
        names: most_named(script, names, part, MOST_SCENE_NAMES),
    })
}

fn tells_story(script: &Script, sentence: &Sentence) -> bool {
    let is_named = || script.named(sentence).any(|who| matches!(who, Who::Note(_) | Who::Character(_)));
    sentence.register == Register::Play
        && sentence.voice != Voice::Player
        && sentence.words.len() > 4
        && (sentence.has(&NARRATION) || sentence.has(&MOVES) || is_named())
}

pub fn stretches(table: Table) -> Vec<Stretch> {
    let script = Script::read(table);
    let found = entities::find(&script);
    let (terms, worths) = (Terms::of(&script), worths(&script, &found));
    let claim = |passage: &Range<usize>| {
        let evidence = script.cite_all(passage.clone())?;
        let quoted = || attributed(script.speaker(passage.start).as_deref(), &evidence.quote);
        Some(Claim::stated(if script.is_written { evidence.quote.clone() } else { quoted() }, evidence))
    };
    let stretch = |part: Range<usize>| {
        let mut passages = best(&script, &worths, part.clone(), MOST_CLAIMS);
        passages.order_by_key(|(passage, _)| passage.start);
        let (first, names) = (&script.sentences[part.start], most_named(&script, &found, &part, MOST_NAMES));
        Stretch {
            start: (first.turn, first.range.start),
            keywords: terms.keywords(part.filter(|&at| worths[at] > 0.0), &names),
            claims: passages.iter().filter_map(|(passage, _)| claim(passage)).collect(),
            names,
        }
    };
    parts(&script, &terms, STRETCH_FACTOR).into_iter().map(stretch).filter(|it| !it.claims.is_empty()).collect()
}

fn is_in_game(sentence: &Sentence) -> bool {
    matches!(sentence.register, Register::Play | Register::Rules)
}

/// The known and the surely new, the most named first.
fn most_named(script: &Script, names: &Names, part: &Range<usize>, most: usize) -> Vec<String> {
    let mentions = script.sentences[part.clone()].iter().filter(|it| is_in_game(it)).flat_map(|it| &it.mentions);
    let mut counts: Vec<(&String, usize)> = Vec::new();
    for (_, entity) in mentions.filter_map(|it| names.of(it)).filter(|(_, it)| it.support.doubt().is_none()) {
        match counts.iter_mut().find(|(name, _)| **name == entity.name) {
            Some((_, count)) => *count += 1,
            None => counts.push((&entity.name, 1)),
        }
    }
    counts.order_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().take(most).map(|(name, _)| name.clone()).collect()
}

/// The words of the game that carry meaning, each as a number.
struct Terms<'s> {
    by_sentence: Vec<Vec<usize>>,
    /// The word as it was first said, and how rare it is in this game.
    all: Vec<(&'s str, f32)>,
}

impl<'s> Terms<'s> {
    fn of(script: &'s Script) -> Self {
        let (mut numbers, mut all): (HashMap<&str, usize>, Vec<(&str, f32)>) = Default::default();
        let mut by_sentence = Vec::with_capacity(script.sentences.len());
        for sentence in &script.sentences {
            // The people at the table and their characters are named all the time.
            let is_at_table = |at: usize| {
                let mention = sentence.mentions.iter().find(|mention| mention.words.contains(&at));
                mention.and_then(|it| script.names[it.name].who()).is_some_and(|who| !matches!(who, Who::Note(_)))
            };
            let words = sentence.words.iter().enumerate().filter(|(at, word)| {
                is_in_game(sentence) && word.lower.len() > 3 && !is_small(&word.lower) && !is_at_table(*at)
            });
            let term = |(at, word): (usize, &'s debrief_text::Word)| {
                let number = *numbers.entry(word.bare()).or_insert_with(|| {
                    let is_name = sentence.mentions.iter().any(|mention| mention.words.contains(&at));
                    all.push((if is_name { word.text.trim_end_matches("'s") } else { word.bare() }, 0.0));
                    all.len() - 1
                });
                all[number].1 += 1.0;
                number
            };
            by_sentence.push(words.map(term).collect());
        }
        all.iter_mut().for_each(|(_, count)| *count = (script.sentences.len() as f32 / *count).ln_1p());
        Self { by_sentence, all }
    }

    fn keywords(&self, sentences: impl Iterator<Item = usize>, names: &[String]) -> Vec<String> {
        let mut terms: Vec<usize> = sentences.flat_map(|at| self.by_sentence[at].iter().copied()).collect();
        terms.order();
        let names = names.join(" ");
        let weighed = terms.chunk_by(|one, next| one == next).filter_map(|uses| {
            let (word, rarity) = self.all[uses[0]];
            let is_noun = lexicon::lookup(&word.to_lowercase()).is_none_or(lexicon::Entry::is_noun);
            (is_noun && !names.contains(word)).then(|| (word, rarity * (uses.len() as f32).ln_1p()))
        });
        let mut weighed: Vec<_> = weighed.collect();
        weighed.order_by(|one, other| other.1.total_cmp(&one.1));
        weighed.into_iter().take(MOST_KEYWORDS).map(|(word, _)| word.to_owned()).collect()
    }

    /// How much of what is said in `after` was said in `before` too, from 0 to 1.
    /// `marks` has a place for each term, in which this call leaves a number that no other call does.
    fn cohesion(&self, before: &[usize], after: &[usize], marks: &mut [usize]) -> f32 {
        let mark = after.first().map_or(0, |first| first + 1);
        before.iter().flat_map(|&at| &self.by_sentence[at]).for_each(|term| marks[*term] = mark);
        let later = after.iter().flat_map(|&at| &self.by_sentence[at]);
        let add = |(shared, all), term: &usize| {
            let weight = self.all[*term].1;
            (shared + weight * f32::from(marks[*term] == mark), all + weight)
        };
        let (shared, all) = later.fold((0.0, 1.0), add);
        shared / all
    }
}

/// Each part ends where the words before and after have least in common, and sooner where the GM moves the story on.
fn parts(script: &Script, terms: &Terms, factor: f32) -> Vec<Range<usize>> {
    let game: Vec<usize> = (0..script.sentences.len()).filter(|&at| is_in_game(&script.sentences[at])).collect();
    let mut words_before = vec![0];
    game.iter()
        .for_each(|&at| words_before.push(words_before[words_before.len() - 1] + script.sentences[at].words.len()));
    let usual = ((words_before[game.len()] as f32).sqrt() * factor) as usize;
    let window = (usual / 20).clamp(4, WINDOW);
    let opens_turn = |at: &usize| script.sentences[game[*at - 1]].turn != script.sentences[game[*at]].turn;
    let mut marks = vec![0; terms.all.len()];
    let mut cost = |at: usize| {
        let (before, after) = (&game[at.saturating_sub(window)..at], &game[at..game.len().min(at + window)]);
        let first = &script.sentences[game[at]];
        let signs = 0.06 * f32::from(first.has(&MOVES)) + 0.15 * f32::from(tells_story(script, first));
        terms.cohesion(before, after, &mut marks) - signs - 0.03 * f32::from(opens_turn(&at))
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    while start < game.len() {
        let after = |words: usize| words_before.partition_point(|&count| count <= words_before[start] + words);
        let (earliest, latest) = (after(usual * 3 / 5), after(usual * 3 / 2));
        let cuts = (earliest..=latest)
            .filter(|&at| latest < game.len() && (script.sentences[game[at]].words.len() > 4 || at == latest));
        let end = cuts
            .map(|at| (at, cost(at)))
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map_or(game.len(), |(at, _)| at);
        parts.push(game[start]..game[end - 1] + 1);
        start = end;
    }
    parts
}
