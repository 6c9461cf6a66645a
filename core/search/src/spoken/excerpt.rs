//! The few sentences of a scene that best answer a query. An answer often has none of the question's words, so the
//! rare words that the scene keeps coming back to count as well.

use std::rc::Rc;

use debrief_outline::{Voice, attributed};
use debrief_text::Order;
use hashbrown::HashMap;

use super::recording::{Step, Utterance};
use crate::postings::rarity;
use crate::query::Query;
use crate::segment::{Segment, Stems};

const EXCERPT_BYTES: usize = 480;
/// What a speaker's name and the quotation marks take.
const ATTRIBUTION_BYTES: usize = 12;
const MOST_SENTENCES: usize = 4;
const SHORTEST_SENTENCE: usize = 16;
/// A word less rare than this is never what a scene is about.
const LEAST_RARITY: f32 = 3.0;
const KEYWORD_WEIGHT: f32 = 0.025;
const KEYWORDS_IN_A_SENTENCE: usize = 3;
/// For a name, when the query asks who or where.
const NAME_FACTOR: f32 = 3.0;
/// The share of a question's match that its reply gets.
const REPLY_SHARE: f32 = 0.5;
const GM_FACTOR: f32 = 1.3;
const QUESTION_FACTOR: f32 = 0.7;
/// What a word is still worth once the excerpt has it.
const REPEAT_FACTOR: f32 = 0.3;
/// For a sentence next to one that the excerpt has, since the two read as one.
const NEIGHBOUR_FACTOR: f32 = 1.4;
/// A player's remark with none of the query's words is mostly banter.
const ASIDE_FACTOR: f32 = 0.6;
const DISTANCE_COST: f32 = 0.1;
/// Keeps a short sentence from winning by its shortness alone.
const LENGTH_OFFSET: usize = 200;

struct Candidate<'a> {
    said: &'a Utterance,
    /// In steps, from the peak.
    distance: usize,
    terms: Vec<Rc<str>>,
}

#[derive(Clone, Copy)]
struct Worth {
    weight: f32,
    is_asked: bool,
}

type Worths = HashMap<Rc<str>, Worth>;

/// The sentences in their order, and the one that they are gathered around. `session` holds the terms of all its steps.
pub fn excerpt<'a>(
    scene: &'a [Step],
    peak: usize,
    query: &Query,
    session: &Segment,
    stems: &Stems,
) -> Option<(Vec<&'a Utterance>, &'a Utterance)> {
    let candidate =
        |said: &'a Utterance, at: usize| Candidate { said, distance: at.abs_diff(peak), terms: stems.of(&said.text) };
    let steps = scene.iter().enumerate();
    let all: Vec<_> = steps.flat_map(|(at, step)| step.iter().map(move |said| candidate(said, at))).collect();
    let mut worths = worths(&all, query, session, stems);
    let is_asked = |at: &usize| all[*at].terms.iter().any(|term| worths.get(term).is_some_and(|it| it.is_asked));
    let asked: Vec<usize> = (0..all.len()).filter(is_asked).collect();
    // The first sentence must show why the scene was found.
    let mut among = asked.clone();

    let (mut chosen, mut room): (Vec<usize>, _) = (Vec::new(), EXCERPT_BYTES);
    while chosen.len() < MOST_SENTENCES {
        let cohesion = |at: usize| match all[at].said.voice {
            _ if chosen.iter().any(|it| it.abs_diff(at) == 1) => NEIGHBOUR_FACTOR,
            Voice::Player if !asked.contains(&at) => ASIDE_FACTOR,
            _ => 1.0,
        };
        let scored = among.iter().map(|&at| (at, score(&all, at, &worths) * cohesion(at)));
        let scored = scored.filter(|(_, score)| *score > 0.0);
        let Some((best, _)) = scored.max_by(|one, other| one.1.total_cmp(&other.1)) else { break };
        chosen.push(best);
        room = room.saturating_sub(all[best].said.text.len() + ATTRIBUTION_BYTES);
        for term in &all[best].terms {
            worths.get_mut(term).into_iter().for_each(|worth| worth.weight *= REPEAT_FACTOR);
        }
        let lengths = SHORTEST_SENTENCE..room.saturating_sub(ATTRIBUTION_BYTES);
        let is_new = |at: &usize| chosen.iter().all(|it| all[*it].said.text != all[*at].said.text);
        among = (0..all.len()).filter(|at| is_new(at) && lengths.contains(&all[*at].said.text.len())).collect();
    }
    let best = all[*chosen.first()?].said;
    chosen.order();
    Some((chosen.iter().map(|&at| all[at].said).collect(), best))
}

fn worths(all: &[Candidate], query: &Query, session: &Segment, stems: &Stems) -> Worths {
    let mut counts: HashMap<&Rc<str>, f32> = HashMap::new();
    all.iter().flat_map(|it| &it.terms).for_each(|term| *counts.entry(term).or_default() += 1.0);
    let inner_words = all.iter().flat_map(|it| it.said.text.split(' ').skip(1)).filter(|_| query.wants_name);
    let names: Vec<_> =
        inner_words.filter(|word| word.starts_with(char::is_uppercase)).flat_map(|word| stems.of(word)).collect();

    let keyword = |(term, count): (&Rc<str>, f32)| {
        let rarity = rarity(session.uses(term).count(), session.lengths.len());
        let factor = if names.contains(term) { NAME_FACTOR } else { 1.0 };
        let weight = KEYWORD_WEIGHT * rarity * rarity * count.ln() * factor;
        (rarity > LEAST_RARITY).then(|| (Rc::clone(term), Worth { weight, is_asked: false }))
    };
    let mut worths: Worths = counts.into_iter().filter(|(_, count)| *count > 1.0).filter_map(keyword).collect();
    for part in &query.parts {
        let worth = Worth { weight: part.rarity * part.weight, is_asked: true };
        worths.extend(part.spellings.iter().map(|term| (term.as_str().into(), worth)));
    }
    worths
}

fn score(all: &[Candidate], at: usize, worths: &Worths) -> f32 {
    let weights = |candidate: &Candidate, is_asked: bool| {
        let found = candidate.terms.iter().filter_map(|term| worths.get(term));
        found.filter(|worth| worth.is_asked == is_asked).map(|worth| worth.weight).collect::<Vec<_>>()
    };
    let Candidate { said, distance, .. } = &all[at];
    let mut keywords = weights(&all[at], false);
    keywords.order_by(|one, other| other.total_cmp(one));
    let mut earlier = all[..at].iter().rev().take(2);
    let question = earlier.find(|before| before.said.is_question && before.said.turn != said.turn);
    let content = weights(&all[at], true).iter().chain(keywords.iter().take(KEYWORDS_IN_A_SENTENCE)).sum::<f32>()
        + question.map_or(0.0, |question| REPLY_SHARE * weights(question, true).iter().sum::<f32>());
    let voice = if said.voice == Voice::Gm { GM_FACTOR } else { 1.0 };
    let mood = if said.is_question { QUESTION_FACTOR } else { 1.0 };
    content * voice * mood
        / (1.0 + DISTANCE_COST * *distance as f32)
        / ((said.text.len() + LENGTH_OFFSET) as f32).sqrt()
}

/// `GM: “The toll is two marks. … Pay or swim.” Wren: “We swim.”`
pub fn written(chosen: &[&Utterance]) -> String {
    let speech = |run: &[&Utterance]| {
        let mut words = String::new();
        for (at, said) in run.iter().enumerate() {
            let before = at.checked_sub(1).and_then(|before| run.get(before));
            words.extend([before.map_or("", |it| if it.index + 1 == said.index { " " } else { " … " }), &said.text]);
        }
        let speaker = run.first().and_then(|first| first.speaker.as_deref());
        attributed(speaker, words.trim_end_matches(','))
    };
    chosen.chunk_by(|one, next| one.speaker == next.speaker).map(speech).collect::<Vec<_>>().join(" … ")
}
