//! Finds where a transcript tells of each sentence of its synopsis, by the rare words that they share.

use std::collections::{BTreeMap, BTreeSet};

use debrief_core::extract::offline::script::{Register, Script, words};
use rust_stemmers::{Algorithm, Stemmer};

/// A shared word counts for the sentences this near to it too.
const CONTEXT: usize = 8;
/// The synopsis may step back by this many sentences of the transcript.
const SLACK: usize = 15;
/// An event is told within this many turns of the best match.
const EVENT_TURNS: usize = 8;
/// The weight of one key event, against 1 for a sentence that tells of none.
const EVENT_WEIGHT: f32 = 6.0;

/// The sentences under the headings that tell the session's story.
pub fn synopsis_sentences(synopsis: &str) -> Vec<&str> {
    let parts =
        synopsis.split("\n## ").map(|part| part.trim_start_matches("## ")).filter(|part| part.starts_with("Part"));
    let mut sentences = Vec::new();
    for line in parts.flat_map(|part| part.lines().skip(1)) {
        let stops = line
            .match_indices(char::is_whitespace)
            .map(|(at, _)| at)
            .filter(|at| line[..*at].ends_with(['.', '!', '?']));
        let mut start = 0;
        for end in stops.chain([line.len()]) {
            sentences.push(&line[start..end]);
            start = end;
        }
    }
    sentences.retain(|sentence| sentence.split_whitespace().count() > 3);
    sentences
}

/// For each sentence of the script, how much of the `key` sentences of the synopsis it tells.
pub fn shares(script: &Script, synopsis: &[&str], key: &[usize]) -> Vec<f32> {
    let index = Index::of(script);
    let places = in_order(synopsis.iter().map(|told| index.matches(told, CONTEXT)));
    let mut shares = vec![0.0; script.sentences.len()];
    for (told, place) in key.iter().filter_map(|number| synopsis.get(*number).zip(places.get(*number))) {
        let is_near = |at: &usize| script.sentences[*at].turn.abs_diff(script.sentences[*place].turn) <= EVENT_TURNS;
        let own = index.matches(told, 0);
        let near: Vec<_> = (0..own.len()).filter(is_near).map(|at| (at, own[at].powf(1.5))).collect();
        let total: f32 = near.iter().map(|(_, share)| share).sum();
        near.into_iter().for_each(|(at, share)| shares[at] += EVENT_WEIGHT * share / total.max(f32::EPSILON));
    }
    shares
}

/// The place of each row that gives the highest total while keeping their order.
fn in_order(rows: impl Iterator<Item = Vec<f32>>) -> Vec<usize> {
    let (mut totals, mut steps): (Vec<f32>, Vec<Vec<usize>>) = (Vec::new(), Vec::new());
    for row in rows {
        totals.resize(row.len(), 0.0);
        let mut best = 0;
        let best_so_far = (0..row.len()).map(|at| {
            best = if totals[at] >= totals[best] { at } else { best };
            best
        });
        let best_so_far: Vec<_> = best_so_far.collect();
        let from: Vec<_> = (0..row.len()).map(|at| best_so_far[(at + SLACK).min(row.len() - 1)]).collect();
        totals = row.iter().zip(&from).map(|(score, from)| score + totals[*from]).collect();
        steps.push(from);
    }
    let mut place = (0..totals.len()).max_by(|one, other| totals[*one].total_cmp(&totals[*other])).unwrap_or(0);
    let mut places: Vec<_> = steps
        .iter()
        .rev()
        .map(|from| {
            let previous = from[place];
            std::mem::replace(&mut place, previous)
        })
        .collect();
    places.reverse();
    places
}

struct Index {
    sentences_by_stem: BTreeMap<String, Vec<usize>>,
    length: usize,
}

impl Index {
    fn of(script: &Script) -> Self {
        let mut sentences_by_stem: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, sentence) in script.sentences.iter().enumerate() {
            if matches!(sentence.register, Register::Play | Register::Rules) {
                stems(sentence.text).into_iter().for_each(|stem| sentences_by_stem.entry(stem).or_default().push(at));
            }
        }
        Self { sentences_by_stem, length: script.sentences.len() }
    }

    /// For each sentence, the rarity of the words that it shares with `told`, and of those within `context` of it.
    fn matches(&self, told: &str, context: usize) -> Vec<f32> {
        let mut scores = vec![0.0; self.length];
        for uses in stems(told).iter().filter_map(|stem| self.sentences_by_stem.get(stem)) {
            let rarity = ((self.length as f32 / uses.len() as f32).ln() - 3.0).max(0.0);
            let near: BTreeSet<_> =
                uses.iter().filter(|_| rarity > 0.0).flat_map(|at| at.saturating_sub(context)..=at + context).collect();
            uses.iter().chain(near.range(..self.length)).for_each(|at| scores[*at] += rarity);
        }
        scores
    }
}

fn stems(text: &str) -> BTreeSet<String> {
    let stemmer = Stemmer::create(Algorithm::English);
    words(text).iter().filter(|word| word.lower.len() > 3).map(|word| stemmer.stem(word.bare()).into_owned()).collect()
}
