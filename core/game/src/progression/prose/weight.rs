//! Whether what a clause tells matters, and to whom. The lists hold base forms.

use debrief_text::{Phrases, Word, phrases};

use super::clauses::{Clause, KIN, Subject, is_kin, kin_of};
use super::terms::{PREPOSITIONS, Term, lemma};

phrases! {
    /// They matter to whoever does them.
    LASTING = "forgive, betray, confess, admit, reveal, swear, vow, pledge, promise, renounce, sacrifice, spare, \
        rescue, resurrect, revive, marry, propose to, adopt, abandon, desert, avenge, apologize, apologise, reconcile, \
        mourn, grieve, weep, cry, die, murder, execute, behead, assassinate, torture, kiss, befriend, defy, disobey, \
        confront, blame, trust, distrust, confide, inherit, overcome, surrender, resign, retire, convert, repent, \
        realize, realise, recognize, recognise, bury, blackmail, threaten, disown, banish, lie to, lie about, \
        break down, break up, break with, fall out, fall in love, fall for, fall unconscious, go unconscious, \
        come clean, open up, make peace, make amends, make a deal, make a pact, make a bargain, strike a deal, \
        strike a bargain, cut a deal, cut ties, side with, stand up to, turn on, turn against, turn down, give up, \
        level up, reach level, hit level, multiclass, bond, find out, take the blame, owe, no longer, be now, \
        be no longer, be dead, be afraid, be terrified, be in love, be in debt, be pregnant, have a vision, \
        have a nightmare, have nightmare, lose control, panic, freeze up, stay behind, walk away, walk out, let _ go, \
        turn _ down, make up, steal from, be furious, be ashamed, be no more, swear revenge, \
        regret, resent, despair, relapse, come out, stop trusting, stop speaking, take command, take responsibility";
    /// They matter unless they are about a meal, a bed or a purchase.
    DECIDING = "decide, choose, agree, refuse, resolve, decline, reject, accept, volunteer, learn, discover, become";
    /// They matter when a name, a relative or something grave follows.
    DEPENDING = "kill, slay, defeat, save, free, release, lose, steal, destroy, burn, break, sign, join, quit, argue, \
        quarrel, duel, challenge, accuse, embrace, hug, comfort, protect, recover, reclaim, earn, gain, win, receive, \
        uncover, remember, recall, dream, pray, attune, sell, expose, insult, suspect, face, reunite, hand over, \
        give away, turn in, let, doubt, question, hate, fear, love, forget, pawn, reaffirm";
    /// They matter when a relative or something grave follows.
    TELLING = "tell, show, hear, read, find, meet, see, write, speak, talk, say, mention, share, keep, hide, give, \
        take, carry, bear, suffer, leave, visit, use, have, get";
    /// They matter to whomever they are done to.
    SUFFERED = "betray, forgive, curse, kill, murder, slay, maim, blind, scar, cripple, poison, infect, possess, \
        capture, kidnap, arrest, imprison, torture, exile, banish, disown, expel, excommunicate, brand, mark, knight, \
        promote, appoint, crown, name, adopt, marry, kiss, save, rescue, spare, revive, resurrect, abandon, blackmail, \
        threaten, accuse, frame, denounce, humiliate, reject, recognize, recognise, bless, choose, haunt, petrify, \
        offer, promise, trust, distrust, blame, confront, recruit, pardon, disinherit, transform, owe, \
        lie to, confess to, propose to, swear to, apologize to, apologise to, confide in, turn on, turn against, \
        break up with, fall out with, fall in love with, reconcile with, argue with, reveal to, admit to, \
        horrify, terrify, devastate, enrage, shame, disgust, traumatize, traumatise, demote";
    FATES = "die, vanish, disappear, return, survive, escape, be alive, be dead, be missing, be still, be behind, \
        go missing, turn out, turn up";
    GRAVE = "secret, truth, past, oath, vow, promise, pact, contract, debt, curse, faith, fear, soul, memory, memories, \
        eye, arm, leg, finger, voice, life, scar, wound, trust, respect, title, rank, heir, heirloom, birthright, \
        vision, nightmare, prophecy, grave, innocent, prisoner, captive, hostage, bounty, love, power, symbol, \
        real name, true name, in cold blood";
    /// They make a moment of the whole sentence.
    TURNING_POINTS = "first time, speaking terms, falling out, bad blood, at odds, a grudge, feelings for, \
        change of heart, crisis of faith, last straw, never again";
    EVERYDAY = "ale, beer, wine, drink, breakfast, lunch, dinner, supper, meal, stew, soup, food, eat, order, sleep, \
        nap, bed, bath, rest, camp, shop, buy, haggle, price, watch, dice, card, roll, initiative, hp, damage, \
        snack, pizza, room, rope, ration, torch, lock, door, trap, late, bored, drunk, tired, hungry, joke, round, gold, gp";
    IDIOMS = "swear at, swear loudly, swear under, cry out, die laughing, kill time, lose track, lose sight, \
        save throw, bury _ face, bury _ axe, bury _ sword, bury _ dagger, bury _ blade, admit defeat, turn on the, \
        keep watch, keep an eye, take watch, spare a, spare some, let out, break into, find out nothing, learn nothing";
}

/// What a clause is to one member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Something ordinary is done to them, or they have a small part in it.
    Receives,
    /// They do something ordinary.
    Acts,
    /// It matters, if the pronoun stands for them.
    Unsure,
    Matters,
}

fn length(phrases: &Phrases, terms: &[Term]) -> Option<usize> {
    phrases.starts_among(terms, |term| &term.lemma).or_else(|| phrases.starts_among(terms, |term| &term.lower))
}

fn holds(phrases: &Phrases, terms: &[Term]) -> bool {
    (0..terms.len()).any(|at| length(phrases, terms.get(at..).unwrap_or_default()).is_some())
}

/// By its words alone, for speech, whose clauses cannot be told apart: it tells of a lasting deed, or of someone's kin.
pub fn may_matter(words: &[Word]) -> bool {
    let lemmas: Vec<_> = words.iter().map(|word| lemma(word.bare())).collect();
    let starts = |phrases: &Phrases, at: usize| phrases.starts_among(&lemmas[at..], String::as_str).is_some();
    (0..lemmas.len()).any(|at| {
        starts(&LASTING, at) && !starts(&IDIOMS, at)
            || ["my", "your"].contains(&lemmas[at].as_str()) && (starts(&KIN, at + 1) || starts(&GRAVE, at + 1))
    })
}

/// `Wren accepted.` says nothing without the sentence before.
pub fn is_bare_answer(terms: &[Term]) -> bool {
    matches!(terms, [_, verb] if DECIDING.contains(&verb.lemma))
}

/// Each member who has a part in the clause. `rest` is the sentence from the clause's verb on.
pub fn parts(clause: &Clause, rest: &[Term]) -> Vec<(usize, Part)> {
    let Some((_, objects)) = clause.predicate.split_first().filter(|_| !clause.is_unreal) else { return Vec::new() };
    let is_idiom = length(&IDIOMS, clause.predicate).is_some();
    let is = |verbs: &Phrases| !is_idiom && length(verbs, clause.predicate).is_some();
    let told = if objects.len() <= 1 || objects.iter().all(|term| term.seat.is_some() || term.is_name) {
        rest
    } else {
        objects
    };
    let is_grave = holds(&GRAVE, told)
        || holds(&TURNING_POINTS, rest)
        || told.windows(2).any(|pair| matches!(pair, [owner, kin] if is_owner(owner) && is_kin(kin)));
    // `at Gull Point` only says where.
    let direct =
        || objects.iter().take_while(|term| !["in", "at", "on", "near", "outside"].contains(&term.lower.as_str()));
    let is_named = direct().any(|term| term.is_name || term.character().is_some());
    let is_everyday = holds(&EVERYDAY, clause.predicate);
    let ordinary = if is_everyday { Part::Receives } else { Part::Acts };
    let matters = match clause.is_passive {
        true => (is(&SUFFERED) && !is_everyday) || is(&LASTING) || is_grave,
        false => {
            is(&LASTING)
                || (is(&DECIDING) && (is_grave || is_named || !holds(&EVERYDAY, objects)))
                || (is(&DEPENDING) && (is_grave || (is_named && !holds(&EVERYDAY, objects))))
                || (is(&TELLING) && is_grave)
                || (!is_everyday && holds(&TURNING_POINTS, rest))
        }
    };

    let mut parts: Vec<_> = match &clause.subject {
        Subject::Characters(seats) => {
            seats.iter().map(|seat| (*seat, if matters { Part::Matters } else { ordinary })).collect()
        }
        Subject::Perhaps(seat) if matters => vec![(*seat, Part::Unsure)],
        Subject::KinOf(seat) if is(&FATES) || is_grave || (clause.is_passive && matters) => {
            vec![(*seat, Part::Matters)]
        }
        Subject::KinOf(seat) | Subject::Perhaps(seat) => vec![(*seat, Part::Receives)],
        Subject::Other => Vec::new(),
    };
    let suffered = length(&SUFFERED, clause.predicate).filter(|_| !is_idiom);
    let after_verb = clause.predicate.get(suffered.unwrap_or(1)..).unwrap_or_default();
    let is_news = is_grave && (is(&TELLING) || is(&LASTING)) && !is_watching(clause);
    let part = if (suffered.is_some() && !is_everyday) || is_news { Part::Matters } else { Part::Receives };
    let listed = after_verb.iter().take_while(|term| term.character().is_some() || term.lower == "and");
    parts.extend(listed.filter_map(Term::character).map(|seat| (seat, part)));
    let owned = kin_of(after_verb)
        .or_else(|| after_verb.first()?.seat.filter(|_| holds(&GRAVE, after_verb.get(1..2).unwrap_or_default())));
    parts.extend(owned.filter(|_| suffered.is_some() || is(&DEPENDING)).map(|seat| (seat, Part::Matters)));
    for pair in objects.windows(2) {
        if let [preposition, name] = pair
            && let Some(seat) = name.character().filter(|_| PREPOSITIONS.contains(&preposition.lower))
        {
            let is_agent =
                clause.is_passive && preposition.lower == "by" && (is(&LASTING) || is(&DEPENDING) && is(&SUFFERED));
            let is_addressed = (preposition.lower == "to" && is_news)
                || (["on", "against"].contains(&preposition.lower.as_str()) && is(&LASTING));
            if is_agent || is_addressed {
                parts.push((seat, Part::Matters));
            } else if preposition.lower == "to" {
                parts.push((seat, Part::Receives));
            }
        }
    }
    parts
}

fn is_owner(term: &Term) -> bool {
    ["his", "her", "their", "own"].contains(&term.lower.as_str())
}

fn is_watching(clause: &Clause) -> bool {
    clause.predicate.first().is_some_and(|verb| ["see", "hear", "meet", "find"].contains(&verb.lemma.as_str()))
}
