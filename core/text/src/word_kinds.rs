//! The words that are no names, or only stand before one.

use crate::{lexicon, phrases};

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
    /// In all seven languages.
    pub ARTICLES = "the, a, an, le, la, les, l, un, une, der, die, das, ein, eine, el, los, las, una, il, lo, gli, o, os, \
        um, uma";
    /// English words and a game's shorthand that may have a capital and are never a name. The lexicon lacks most of them.
    pub GRAMMAR = "i, gm, dm, npc, npcs, pc, pcs, the, a, an, and, but, or, of, in, on, at, to, for, with, from, by, as, he, \
        she, it, we, they, his, her, its, our, their, this, that, these, those, who, what, when, where, which, while, \
        whether, why, how, although, because, unless, until, upon, without, during, despite, among, amid, against, \
        toward, towards, into, onto, since, if, everyone, everybody, everything, someone, somebody, something, anyone, \
        nobody, nothing, neither, has, had, was, were, is, are, does, did, would, could, should";
    /// A few of these are names too, as `Seven` may be.
    MOSTLY_GRAMMAR = "you, my, your, there, so, after, before, though, none, no, not, each, both, all, another, one, two, \
        three, four, five, six, seven, eight, nine, ten, xp, hp, gp, sp, cp";
    pub TITLES = "lord, lady, sir, ser, dame, king, queen, prince, princess, duke, duchess, baron, baroness, count, \
        countess, emperor, empress, captain, commander, general, sergeant, lieutenant, marshal, sheriff, constable, \
        inspector, detective, officer, agent, mayor, governor, chief, elder, master, mistress, madam, madame, mister, \
        miss, mr, mrs, ms, dr, doctor, professor, father, mother, brother, sister, uncle, aunt, auntie, granny, \
        grandma, grandpa, saint, abbot, reverend, magistrate, chancellor, warden, judge, burgomaster, alderman, \
        viscount, marquis, bishop, admiral, commodore, colonel, corporal";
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

/// Whether a folded word of written prose is most likely grammar or a game's shorthand.
pub fn is_grammar(word: &str) -> bool {
    GRAMMAR.contains(word) || MOSTLY_GRAMMAR.contains(word) || ARTICLES.contains(word)
}
