//! Words, sentences, the likeness of names, the phrases of each language, and errors.

pub mod artifacts;
pub mod encoding;
pub mod fingerprint;
pub mod keys;
pub mod language;
pub mod lexicon;
mod likeness;
pub mod numbers;
pub mod pattern;
pub mod phrase_set;
pub mod problem;
mod sentences;
mod sorting;
mod sound;
pub mod terms;
pub mod verbs;
mod words;

pub use likeness::{closeness, is_typo, sound_alike};
pub use sentences::{clauses_of_run, ends_sentence, is_quoted, sentences};
pub use sorting::Order;
pub use sound::Sound;
pub use words::{Phrases, Word, holds_word, pieces, words};

phrases! {
    /// Grammar and the noises of speech. They name nothing, whatever their capitals.
    pub SMALL_WORDS = "a, about, absolutely, actually, after, again, ah, aha, all, alright, alrighty, also, am, an, and, \
        any, anybody, anyone, anything, anyway, are, as, at, aw, basically, be, because, been, before, being, both, but, \
        by, bye, can, cannot, cool, could, damn, did, do, does, doing, done, dude, eh, even, every, everybody, everyone, \
        everything, exactly, for, from, fuck, fucking, get, gets, getting, go, goes, going, gonna, gosh, got, gotcha, \
        gotta, guys, ha, had, has, have, he, hello, her, here, hey, hi, him, his, hm, hmm, how, huh, i, if, in, into, is, \
        it, its, just, kinda, know, let, like, may, maybe, me, mean, meanwhile, mhm, might, mm, mm-hmm, mmm, more, much, \
        must, my, nah, no, nobody, nope, not, nothing, now, of, off, oh, ok, okay, on, only, ooc, ooh, oops, or, our, out, \
        please, probably, really, right, said, say, says, see, she, shit, should, so, some, somebody, someone, \
        something, sorry, sorta, still, stuff, sure, than, thank, thanks, that, the, their, them, then, there, these, \
        they, thing, things, think, this, those, to, too, ugh, uh, uh-huh, um, up, us, very, wait, wanna, want, was, we, \
        well, were, what, whatever, when, where, which, while, who, whoa, whose, why, will, with, would, wow, yay, yeah, \
        yep, yes, you, your, yup";
}

/// Whether a word in lower case is small, or a contraction such as `didn't`.
pub fn is_small(word: &str) -> bool {
    let contracts = |(stem, ending)| ending == "t" || SMALL_WORDS.contains(stem) && str::len(ending) <= 2;
    SMALL_WORDS.contains(word) || word.split_once('\'').is_some_and(contracts)
}

/// Whether a word in lower case is English, as most invented names are not.
pub fn is_ordinary(word: &str) -> bool {
    is_small(word) || word.split('-').all(|part| part.chars().nth(1).is_none() || lexicon::lookup(part).is_some())
}

/// Whether capitals mark the names in a text. Some captions have none, and some have nothing else.
pub fn has_capitals<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let sample = texts.flat_map(str::chars).take(40_000);
    let (length, upper) = sample.fold((0, 0), |(length, upper), c| (length + 1, upper + usize::from(c.is_uppercase())));
    upper * 150 > length && upper * 2 < length
}
