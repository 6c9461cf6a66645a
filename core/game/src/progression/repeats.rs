//! Whether a character's note says something already.

use debrief_campaign::findings::{Claim, Support};
use debrief_campaign::plan::footnotes::Footnotes;
use debrief_notes::markdown::plain;
use debrief_text::language::{Language, Phrase, fold};
use hashbrown::HashSet;

use super::characters::unknown_to;
use super::roster::{Member, is_motive};

/// They make no difference to what a line says.
const SLIGHT: [&str; 27] = [
    "a", "an", "the", "to", "of", "in", "on", "at", "for", "with", "and", "that", "he", "she", "they", "his", "her",
    "their", "him", "them", "is", "was", "has", "had", "then", "finally", "s",
];
const NEGATIONS: [&str; 7] = ["not", "never", "no", "didnt", "doesnt", "cannot", "wont"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeat {
    /// One line has most of its words.
    Nearly,
    /// One line has the same words, or a footnote cites the same passage: the line was reworded or struck out.
    Exactly,
}

pub struct Said {
    own_names: HashSet<String>,
    lines: Vec<Vec<String>>,
    footnotes: Footnotes,
}

impl Said {
    pub fn in_note(note: &str, member: &Member, language: Language) -> Self {
        let own_names = member.names().flat_map(|name| fold(name).split(' ').map(str::to_owned).collect::<Vec<_>>());
        let mut said =
            Self { own_names: own_names.collect(), lines: Vec::new(), footnotes: Footnotes::new(language, note) };
        // A motive is worded much like the moment that fulfils it.
        let is_fact = |line: &&str| !line.split_once(':').is_some_and(|(label, _)| is_motive(label));
        plain(note).lines().filter(is_fact).for_each(|line| said.add(line));
        said
    }

    pub fn add(&mut self, line: &str) {
        self.lines.push(self.words(line));
    }

    pub fn repeat(&self, claim: &Claim) -> Option<Repeat> {
        if claim.support != Support::Typed && self.footnotes.already_cites(claim) {
            return Some(Repeat::Exactly);
        }
        let words = self.words(&claim.text);
        let is_negated = |words: &[String]| words.iter().any(|word| NEGATIONS.contains(&word.as_str()));
        let compare = |line: &Vec<String>| {
            let shared = words.iter().filter(|word| line.contains(word)).count();
            let is_near = shared >= 2 && shared * 5 >= words.len() * 4 && is_negated(line) == is_negated(&words);
            (*line == words && !words.is_empty()).then_some(Repeat::Exactly).or(is_near.then_some(Repeat::Nearly))
        };
        self.lines.iter().filter_map(compare).max()
    }

    /// Without its label, its mark of certainty and the character's own name.
    fn words(&self, line: &str) -> Vec<String> {
        let line = unknown_to(line).map_or(line, |(_, rest)| rest);
        let is_mark =
            |mark: &str| [Phrase::Interpretation, Phrase::Ambiguous].iter().any(|phrase| phrase.matches(mark));
        let line = line.rsplit_once(" (").filter(|(_, mark)| is_mark(mark)).map_or(line, |(line, _)| line);
        let folded = fold(&line.replace(['\'', '’'], "'").replace("'s ", " "));
        let kept = folded.split(' ').filter(|word| !SLIGHT.contains(word) && !self.own_names.contains(*word));
        kept.map(str::to_owned).collect()
    }
}
