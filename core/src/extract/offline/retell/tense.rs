//! Moves a sentence from the table's here and now into the past.

use super::inflect::{self, Form};
use super::tags::{Part, Tag};
use super::tokens::{self, Token};
use crate::extract::offline::script::phrases;

phrases! {
    THERE_WERE = "there was a few, there was two, there was three, there was four, there was five, there was six, \
        there was several, there was many, there was these, there was lots";
}

const AUXILIARIES: [(&str, &str); 20] = [
    ("am", "was"),
    ("is", "was"),
    ("are", "were"),
    ("isn't", "wasn't"),
    ("aren't", "weren't"),
    ("has", "had"),
    ("have", "had"),
    ("hasn't", "hadn't"),
    ("haven't", "hadn't"),
    ("do", "did"),
    ("does", "did"),
    ("don't", "didn't"),
    ("doesn't", "didn't"),
    ("can", "could"),
    ("can't", "couldn't"),
    ("cannot", "could not"),
    ("will", "would"),
    ("won't", "wouldn't"),
    ("may", "might"),
    ("gonna", "going to"),
];

const HERE_AND_NOW: [(&str, &str); 7] = [
    ("here", "there"),
    ("ago", "earlier"),
    ("today", "that day"),
    ("tonight", "that night"),
    ("tomorrow", "the next day"),
    ("yesterday", "the day before"),
    ("gonna", "going to"),
];

fn swap(token: &mut Token, pairs: &[(&str, &str)]) {
    if let Some((_, other)) = pairs.iter().find(|(word, _)| token.lower == *word) {
        token.set(other);
    }
}

pub fn into_past(tokens: &mut [Token], tags: &[Tag], finite: &[usize]) {
    for (at, (token, tag)) in tokens.iter_mut().zip(tags).enumerate() {
        match &tag.verb {
            Some((base, Form::Base | Form::Third)) if finite.contains(&at) => token.set(&inflect::past(base)),
            None if finite.contains(&at) => swap(token, &AUXILIARIES),
            _ => swap(token, &HERE_AND_NOW),
        }
    }
    for at in 0..tokens.len() {
        if let Some(was) = tokens::phrase_at(tokens, at, &THERE_WERE).and_then(|_| tokens.get_mut(at + 1)) {
            was.set("were");
        }
        if let Some((token, article)) =
            article_for_this(tokens, tags, at).and_then(|article| Some((tokens.get_mut(at)?, article)))
        {
            token.set(article);
        }
    }
}

/// A GM's "there's this old well" means "an old well".
fn article_for_this(tokens: &[Token], tags: &[Tag], at: usize) -> Option<&'static str> {
    let (token, next) = (tokens.get(at).filter(|token| token.is(&["this", "these"]))?, tokens.get(at + 1)?);
    let next_part = tags.get(at + 1)?.part;
    let introduces = at > 0
        && tokens.get(at - 1)?.is(&["into", "was", "were", "saw", "heard", "found", "had", "with", "like", "out"]);
    let next_part = if next.is(&["very"]) { Part::Adjective } else { next_part };
    let introduces = introduces || next.is(&["very"]);
    let is_described = matches!(next_part, Part::Adjective | Part::Number) || next.before_pause();
    match token.lower.as_str() {
        _ if token.before_pause() || !matches!(next_part, Part::Adjective | Part::Noun | Part::Number) => None,
        "these" if introduces => Some("some"),
        "this" if introduces && is_described => {
            Some(if next.lower.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
        }
        _ if next.is(&[
            "much", "big", "far", "high", "close", "long", "wide", "point", "time", "way", "morning", "evening", "one",
        ]) =>
        {
            None
        }
        _ => Some("the"),
    }
}
