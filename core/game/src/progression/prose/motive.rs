//! The words by which a sentence touches a character's motive.

use debrief_text::lexicon::{self, Class};
use debrief_text::{Order, Word, phrases, words};

use super::terms::lemma;
use crate::progression::roster::Member;

phrases! {
    /// Any motive may hold these.
    EMPTY = "the, and, for, from, with, that, who, what, why, how, where, when, his, her, their, its, him, them, own, \
        out, off, back, again, never, ever, before, after, into, about, all, any, one, else, somewhere, someone, \
        something, enough, not, she, they, this, herself, himself, themselves, be, have, do, go, get, make, take, find, \
        keep, want, become, see, know, learn, come, give, put, way, thing, time, day, cross, new, old, good, more, last, \
        buy, sell, still";
}

pub struct Motive {
    /// Each with whether it is a name.
    terms: Vec<(String, bool)>,
}

impl Motive {
    pub fn of(member: &Member) -> Self {
        let text = member.player.motive.as_deref().unwrap_or_default();
        let term = |word: &Word| {
            let term = lemma(word.bare());
            let is_opening = text.get(..word.start).is_some_and(|before| before.is_empty() || before.ends_with(". "));
            let class = lexicon::lookup(word.bare()).map(|entry| entry.class);
            let is_name = word.is_capitalised() && (!is_opening || class.is_none());
            // What a motive opens with is its verb, which says little without its object.
            let says_little = !is_name && (is_opening && text.contains(' ') || class == Some(Class::Adverb));
            (term.len() > 2 && !EMPTY.contains(&term) && !says_little && !member.is_called(word.bare()))
                .then_some((term, is_name))
        };
        let mut terms: Vec<_> = words(text).iter().filter_map(term).collect();
        terms.order();
        terms.dedup();
        Self { terms }
    }

    /// One for each of its words among these, and two for a name.
    pub fn shared_with(&self, words: &[Word]) -> usize {
        if self.terms.is_empty() {
            return 0;
        }
        let lemmas: Vec<_> = words.iter().map(|word| (lemma(word.bare()), word.is_capitalised())).collect();
        let is_there = |(term, is_name): &&(String, bool)| {
            lemmas.iter().any(|(lemma, is_capitalised)| lemma == term && (*is_capitalised || !is_name))
        };
        self.terms.iter().filter(is_there).map(|(_, is_name)| 1 + usize::from(*is_name)).sum()
    }
}
