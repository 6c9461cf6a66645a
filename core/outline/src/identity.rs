//! Whom each spelling stands for. The matcher goes by sound; how the session uses a spelling can show that it is
//! somebody's own name, and no mishearing.

use std::cmp::Reverse;

use debrief_campaign::names::{Match, Matcher, SURE, Who};
use debrief_text::Order;
use debrief_text::phrases;
use hashbrown::HashMap;

use super::script::{Sentence, Voice};
use super::spotting::{Mention, Name, gap};

/// Only so many spellings, the commonest, are matched by sound. A long session has about half as many.
pub const MOST_SPELLINGS: usize = 1000;
/// Speech-to-text seldom makes the same mistake this often, and if it does, a question is worth its click.
const OFTEN: usize = 4;
/// The likeness of two spellings that differ in one vowel of a longish name.
const BUT_A_VOWEL: u32 = 94;
/// In one sentence, for the pairs that it can show to be two.
const MOST_MENTIONS: usize = 12;

phrases! {
    pub NAMING = "name is, name's, named, call me, herself as, himself as";
    LINKS = "and, or, nor, and then, but not";
}

#[derive(PartialEq)]
pub enum Verdict {
    Same,
    Unsure,
    Another,
}

pub fn settle(names: &mut [Name], sentences: &[Sentence], mut matcher: Matcher, is_written: bool) {
    note_uses(names, sentences, is_written);
    for name in names.iter_mut() {
        name.found = matcher.as_spelled(&name.parts);
        name.who().into_iter().for_each(|who| matcher.meet(who.clone()));
    }
    let spelled: Vec<usize> = (0..names.len()).filter(|&at| names[at].who().is_some()).collect();
    let mut open: Vec<usize> = (0..names.len()).filter(|&at| names[at].who().is_none()).collect();
    open.order_by_key(|&at| Reverse(names[at].uses));
    open.truncate(MOST_SPELLINGS);
    let hear = |names: &mut [Name], matcher: &Matcher, at: usize| {
        names[at].found = matcher.who_is(&names[at].parts).and_then(|found| {
            let own: Vec<_> = spelled.iter().copied().filter(|&it| names[it].who() == Some(&found.who)).collect();
            match verdict(names, at, &found, &own, is_written) {
                Verdict::Same => Some(found),
                Verdict::Unsure => Some(Match { is_sure: false, ..found }),
                Verdict::Another => None,
            }
        });
    };
    open.iter().for_each(|&at| hear(names, &matcher, at));

    // Whoever has been found is around, and so is known by a worse spelling too.
    let is_evidence = |name: &Name| name.heard.starts_with(char::is_uppercase) && !name.parts.is_ordinary;
    let mut has_met = false;
    for &at in &open {
        let Some(who @ Who::Note(_)) = names[at].who().filter(|who| !matcher.is_around(who)).cloned() else { continue };
        // One slip towards a known name says little when a name much like it is heard all evening.
        let points_there = |name: &&Name| name.found.as_ref().is_some_and(|found| found.who == who);
        let rivals = open.iter().map(|&it| &names[it]).filter(points_there).filter(|name| name.who().is_none());
        if rivals.map(|name| name.uses).max().is_some_and(|uses| uses >= OFTEN.max(3 * names[at].uses)) {
            names[at].found.iter_mut().for_each(|found| found.is_sure = false);
        } else if is_evidence(&names[at]) {
            matcher.meet(who);
            has_met = true;
        }
    }
    for at in open.into_iter().filter(|_| has_met) {
        let is_settled = names[at].found.as_ref().is_some_and(|found| found.is_sure || found.likeness >= SURE);
        let is_met = names[at].found.as_ref().is_some_and(|found| !found.is_sure && matcher.is_around(&found.who));
        if !is_settled || is_met {
            hear(names, &matcher, at);
        }
    }
    follow_titles(names);
}

/// `Baptista` is whoever `Governor Baptista` is, however much it sounds like somebody known.
fn follow_titles(names: &mut [Name]) {
    let in_doubt = names.iter().filter(|name| name.parts.title.is_some() && name.who().is_none());
    let in_doubt: HashMap<_, _> = in_doubt.map(|name| (name.parts.folded.clone(), name.found.clone())).collect();
    for name in names.iter_mut().filter(|name| name.found.as_ref().is_some_and(|found| found.spelling.is_some())) {
        if let Some(found) = in_doubt.get(&name.parts.folded).filter(|_| name.parts.title.is_none()) {
            name.found.clone_from(found);
        }
    }
}

/// On a spelling that sounds like somebody, whose undoubted spellings in this session are `own`.
pub fn verdict(names: &[Name], at: usize, found: &Match, own: &[usize], is_written: bool) -> Verdict {
    let name = &names[at];
    let is_introduced = name.is_introduced && name.parts.words.len() == 1;
    let is_misheard = found.spelling.is_some();
    let is_beside = |other: &usize| name.beside.contains(other) && names[*other].parts.key() != name.parts.key();
    if is_misheard && own.iter().any(is_beside) {
        return if found.likeness < 100 || is_written { Verdict::Another } else { Verdict::Unsure };
    }
    if found.likeness == 100 || !is_misheard && !is_introduced {
        return Verdict::Same;
    }
    if is_introduced && own.iter().any(|&other| names[other].is_introduced) {
        return if is_written || found.likeness < SURE { Verdict::Another } else { Verdict::Unsure };
    }
    let is_heard_rightly = own.iter().map(|&other| names[other].uses).sum::<usize>() >= OFTEN;
    let is_steady = name.uses >= OFTEN && (found.likeness < SURE || is_heard_rightly && found.likeness < BUT_A_VOWEL);
    if is_written || is_introduced || is_steady { Verdict::Unsure } else { Verdict::Same }
}

fn note_uses(names: &mut [Name], sentences: &[Sentence], is_written: bool) {
    for sentence in sentences {
        let mentions = &sentence.mentions[..sentence.mentions.len().min(MOST_MENTIONS)];
        for (at, mention) in mentions.iter().enumerate() {
            let is_named = NAMING.ends(&sentence.words[..mention.words.start]);
            names[mention.name].is_introduced |= is_named && sentence.voice != Voice::Player;
            // A speaker who tries a name twice sounds like two names, but says no `and` between them.
            let is_two = |other: &&Mention| {
                let between = &sentence.words[other.words.end..mention.words.start];
                is_written || LINKS.starts(between) == Some(between.len()) && gap(sentence, other.words.end) == " "
            };
            for other in mentions[..at].iter().filter(is_two) {
                names[mention.name].beside.insert(other.name);
                names[other.name].beside.insert(mention.name);
            }
        }
    }
}
