//! Patterns of the words around a name.
//!
//! `@` is the name. A step is one token: `a|b` lists words, `<title>` is a set or class of words, `[a]` may be left
//! out, and `{a}` stands up to five times. `^` is the start of a sentence or clause, and `$` its end.

use std::ops::Range;

use super::tokens::Token;
use crate::extract::offline::lexicon::{Class, Ending, Set};

#[derive(Debug)]
pub struct Pattern {
    /// From the name outwards.
    before: Vec<Step>,
    after: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    tests: Vec<Test>,
    least: usize,
    most: usize,
}

#[derive(Debug)]
enum Test {
    Word(&'static str),
    Set(Set),
    Class(fn(&Token) -> bool),
    Edge,
}

impl Pattern {
    pub fn new(source: &'static str) -> Self {
        let source = source.trim();
        let opening = source.split_once(' ').filter(|(first, _)| first.starts_with('^'));
        let (before, after) = source.split_once('@').or(opening).unwrap_or(("", source));
        Self {
            before: before.split_whitespace().rev().map(Step::new).collect(),
            after: after.split_whitespace().map(Step::new).collect(),
        }
    }

    /// The tokens that the whole pattern covers, when it fits around `name`.
    pub fn around(&self, tokens: &[Token], name: &Range<usize>) -> Option<Range<usize>> {
        let back = |distance: usize| tokens.get(name.start.checked_sub(distance + 1)?);
        let ahead = |distance: usize| tokens.get(name.end + distance);
        let before = reach(&self.before, &back, 0)?;
        let after = reach(&self.after, &ahead, 0)?;
        Some(name.start - before..name.end + after)
    }

    /// The first place where a pattern without a name fits.
    pub fn find(&self, tokens: &[Token]) -> Option<Range<usize>> {
        (0..tokens.len()).find_map(|at| self.around(tokens, &(at..at)))
    }
}

/// How far the steps get, taking as many tokens as they can.
fn reach<'t>(steps: &[Step], token: &impl Fn(usize) -> Option<&'t Token>, from: usize) -> Option<usize> {
    let Some((step, rest)) = steps.split_first() else { return Some(from) };
    let fitting = (0..step.most).take_while(|count| token(from + count).is_some_and(|token| step.fits(token))).count();
    let at_edge = || {
        let is_edge = token(from).is_none_or(|token| matches!(&*token.text, "," | "." | "?" | ":" | "-"));
        is_edge && step.tests.iter().any(|test| matches!(test, Test::Edge))
    };
    let taken = (step.least..=fitting).rev().find_map(|count| reach(rest, token, from + count));
    taken.or_else(|| at_edge().then(|| reach(rest, token, from))?)
}

impl Step {
    fn new(source: &'static str) -> Self {
        let (least, most) = match source.chars().next() {
            Some('[') => (0, 1),
            Some('{') => (0, 5),
            _ => (1, 1),
        };
        Self { tests: source.trim_matches(['[', ']', '{', '}']).split('|').map(Test::new).collect(), least, most }
    }

    fn fits(&self, token: &Token) -> bool {
        self.tests.iter().any(|test| match test {
            Test::Word(word) => token.text == *word,
            Test::Set(set) => token.is(*set),
            Test::Class(fits) => fits(token),
            Test::Edge => false,
        })
    }
}

impl Test {
    fn new(source: &'static str) -> Self {
        let Some(name) = source.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return if matches!(source, "^" | "$") { Self::Edge } else { Self::Word(source) };
        };
        Self::Class(match name {
            "person" => is_person,
            "place" => |token| token.sets.is_place() || !token.is(Set::Function) && token.is_a(Class::Place),

            "creature" => |token| token.is_a(Class::Creature),
            "noun" => |token| !token.is(Set::Function) && token.entry.is_some_and(|entry| entry.is_noun()),
            "object" => |token| {
                !token.is(Set::Function)
                    && token.entry.is_some_and(|it| it.is_noun() && (!it.verb || it.ending == Ending::None))
            },
            "modifier" => is_modifier,
            "adverb" => |token| token.is_a(Class::Adverb) && token.text.ends_with("ly"),
            "does" => |token| token.is_verb_ending(Ending::S),
            "did" => |token| token.is_verb_ending(Ending::Ed),
            "doing" => |token| token.is_verb_ending(Ending::Ing),
            "capital" => |token| token.capital && !token.is(Set::Function),
            "word" => |token| token.text.starts_with(char::is_alphanumeric),
            _ => {
                let set = Set::named(name);
                debug_assert!(set.is_some(), "no set of words is called {name}");
                return set.map_or(Self::Word(source), Self::Set);
            }
        })
    }
}

pub fn is_person(token: &Token) -> bool {
    let is_listed = [Set::Species, Set::Kin, Set::Title, Set::Male, Set::Female].iter().any(|set| token.is(*set));
    let is_trade = ["keeper", "keep", "master", "smith", "man"].iter().any(|end| token.text.ends_with(end));
    let is_other = ["individual", "figure", "folk", "contact", "owner"].contains(&&*token.text);
    !token.is(Set::Function)
        && (is_listed || is_other || token.is_a(Class::Person) || is_trade && token.is_invented() && !token.capital)
}

/// It can stand between an article and its noun.
fn is_modifier(token: &Token) -> bool {
    let describes = token.entry.is_none_or(|entry| entry.class != Class::Verb || entry.ending != Ending::S);
    token.is_word() && (!token.is(Set::Function) && describes || ["very", "rather"].contains(&&*token.text))
}

/// Declares lists of [`Pattern`]s, one a line, that are built on first use.
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $lines:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<$crate::extract::offline::names::Patterns> =
            std::sync::LazyLock::new(|| $crate::extract::offline::names::Patterns::new($lines));
    )+};
}
pub(crate) use patterns;

pub struct Patterns(Vec<Pattern>);

impl Patterns {
    pub fn new(lines: &'static str) -> Self {
        Self(lines.lines().filter(|line| !line.trim().is_empty()).map(Pattern::new).collect())
    }

    pub fn around(&self, tokens: &[Token], name: &Range<usize>) -> Option<Range<usize>> {
        self.0.iter().find_map(|pattern| pattern.around(tokens, name))
    }

    pub fn fit(&self, tokens: &[Token], name: &Range<usize>) -> bool {
        self.around(tokens, name).is_some()
    }

    pub fn find(&self, tokens: &[Token]) -> Option<Range<usize>> {
        self.0.iter().find_map(|pattern| pattern.find(tokens))
    }

    pub fn occur(&self, tokens: &[Token]) -> bool {
        self.find(tokens).is_some()
    }
}
