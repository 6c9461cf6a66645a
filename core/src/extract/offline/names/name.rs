//! The parts of a name, and whether one name is a form of another.

use std::rc::Rc;

use super::sound::{Likeness, Sound};
use super::tokens::{Term, Token};
use crate::extract::offline::lexicon::Set;

#[derive(Debug, Clone)]
pub struct Name {
    pub titles: Vec<Rc<Term>>,
    /// The words after the titles, without articles and clitics. Empty only for a text with no word.
    pub core: Vec<Part>,
    /// It holds `'s` or `of`, as in `Orla's Forge`: somebody's something, and not that somebody.
    pub is_phrase: bool,
    /// The core as one word, for `Ash Ford` against `Ashford`.
    pub joined: Sound,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub term: Rc<Term>,
    pub sound: Sound,
}

impl Part {
    pub fn likeness(&self, other: &Self) -> Option<Likeness> {
        let (mine, theirs) = (&self.term.text, &other.term.text);
        if mine == theirs {
            return Some(Likeness::Exact);
        }
        if mine.strip_suffix('s') == Some(theirs) || theirs.strip_suffix('s') == Some(mine) {
            return Some(Likeness::Same);
        }
        let likeness = self.sound.likeness(&other.sound)?;
        Some(if self.term.is_invented() || other.term.is_invented() { likeness } else { Likeness::Close })
    }
}

impl Name {
    pub fn new(tokens: &[Token]) -> Self {
        let is_joint = |token: &Token| ["'s", "of"].contains(&&*token.text);
        let words: Vec<_> = tokens.iter().filter(|token| !is_joint(token) && token.text != "the").collect();
        let is_phrase = tokens.iter().any(is_joint);
        let ends_in_place = words.last().is_some_and(|last| last.sets.is_place() && words.len() > 2);
        let is_title = |token: &&&Token| token.is(Set::Title) && !is_phrase && !ends_in_place;
        let count = words.iter().take_while(is_title).count().min(words.len().saturating_sub(1));
        let part = |token: &&Token| Part { term: Rc::clone(&token.term), sound: Sound::of(&token.text) };
        let core: Vec<_> = words.iter().skip(count).map(part).collect();
        Self {
            titles: words.iter().take(count).map(|token| Rc::clone(&token.term)).collect(),
            joined: Sound::of(&core.iter().map(|part| &*part.term.text).collect::<String>()),
            core,
            is_phrase,
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.core.iter().map(|part| &*part.term)
    }

    /// The word that says what sort of thing it is: `Tower` in `Black Tower` and in `Tower of Glass`.
    pub fn head(&self) -> Option<&Term> {
        let is_head =
            |term: &&Term| term.sets.is_place() || [Set::Group, Set::Polity, Set::Item].iter().any(|set| term.is(*set));
        let leads = |term: &&Term| {
            self.is_phrase
                || ["castle", "clan", "fort", "house", "lake", "mount", "port", "cape"].contains(&&*term.text)
        };
        let first = self.terms().next().filter(|term| is_head(term) || term.text == "house").filter(leads);
        let last = self.terms().last().filter(|term| is_head(term) || term.text == "house");
        if self.is_phrase { first.or(last) } else { last.or(first) }
    }

    pub fn is_invented(&self) -> bool {
        self.terms().any(Term::is_invented)
    }

    pub fn is_plural(&self) -> bool {
        let last = self.terms().last().map_or("", |term| &term.text);
        last.ends_with('s') && !["ss", "us", "is"].iter().any(|end| last.ends_with(end))
    }

    /// `Lord X` is not `Lady X`, and `Captain X` is not `Doctor X`.
    pub fn titles_clash(&self, other: &Self) -> bool {
        let has = |name: &Self, set| name.titles.iter().any(|title| title.is(set));
        let opposed =
            has(self, Set::Male) && has(other, Set::Female) || has(self, Set::Female) && has(other, Set::Male);
        let ranks = |name: &Self| {
            let ranks = name.titles.iter().filter(|title| !title.is(Set::Courtesy));
            ranks.map(|title| rank(&title.text).to_owned()).collect::<Vec<_>>()
        };
        let (mine, theirs) = (ranks(self), ranks(other));
        let only_surnames = self.core.len() == 1 && other.core.len() == 1;
        opposed || only_surnames && !mine.is_empty() && !theirs.is_empty() && !mine.iter().any(|it| theirs.contains(it))
    }

    /// How well this name's words are found, in order, among those of a name that is no shorter.
    pub fn within(&self, longer: &Self) -> Option<Likeness> {
        if self.core.len() != longer.core.len() && self.joined.letters.len() > 5 {
            let joined = self.joined.likeness(&longer.joined).filter(|likeness| *likeness > Likeness::Close);
            if joined.is_some() {
                return joined;
            }
        }
        let mut rest = longer.core.iter();
        let (mut worst, mut best) = (Likeness::Exact, Likeness::Close);
        for part in &self.core {
            let likeness = rest.find_map(|other| part.likeness(other))?;
            (worst, best) = (worst.min(likeness), best.max(likeness));
        }
        let is_all_ordinary = !self.is_invented() && !longer.is_invented();
        (!(self.core.is_empty() || is_all_ordinary && best == Likeness::Close)).then_some(worst)
    }

    /// Whether the other name starts with this one's first word, more or less.
    pub fn starts(&self, other: &Self) -> bool {
        self.core.first().zip(other.core.first()).is_some_and(|(mine, theirs)| mine.likeness(theirs).is_some())
    }
}

fn rank(title: &str) -> &str {
    match title {
        "dr" | "doc" | "prof" | "professor" => "doctor",
        "auntie" => "aunt",
        "grandma" | "granny" => "grandmother",
        "baron" | "count" | "duke" | "earl" | "marquis" | "viscount" => "lord",
        "baroness" | "countess" | "duchess" => "lady",
        other => other,
    }
}
