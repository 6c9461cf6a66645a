//! Reads a line of Rewards as changes to what someone holds.

use debrief_campaign::recaps::Part;
use debrief_text::language::{Phrase, fold};
use debrief_text::verbs::{Form, verb};

use super::amounts::{Amount, amounts, is_coin, level, number};
use crate::between::names::short_forms;
use crate::between::wiki::Wiki;

const FATES: [Phrase; 9] = [
    Phrase::Gained,
    Phrase::Lost,
    Phrase::Used,
    Phrase::Destroyed,
    Phrase::Traded,
    Phrase::Spent,
    Phrase::Given,
    Phrase::Due,
    Phrase::Owing,
];
/// What people write by hand, ahead of a thing or in brackets after it.
const VERBS: [(Phrase, &str); 8] = [
    (Phrase::Due, "is owed, are owed, due"),
    (Phrase::Owing, "owes, owe, owing"),
    (
        Phrase::Gained,
        "found, finds, got, gets, received, receives, gains, looted, loots, earned, took, takes, kept, keeps, pocketed, pockets, \
         bought, won, picked up, stole",
    ),
    (Phrase::Lost, "stolen, dropped, left behind, loses"),
    (Phrase::Spent, "paid, spends"),
    (Phrase::Given, "gave away, gave, given"),
    (Phrase::Used, "consumed, drank, ate, fired, used up, broke, broken"),
    (Phrase::Traded, "sold, swapped"),
];

const PARTY: [&str; 8] = ["party", "the party", "we", "they", "group", "party fund", "party funds", "party stash"];
/// Between a thing and its holder.
const TO_HOLDER: [&str; 9] = [" (", " - ", " — ", " – ", " -> ", " → ", ", given to ", ", to ", " to "];

pub enum Reading {
    Changes(Vec<Change>),
    /// The holder's new level.
    Level(Option<String>, i64),
    /// It need not be countable, as a favour is not.
    Debt(Vec<Change>),
}

#[derive(Clone)]
pub struct Change {
    /// None for the party.
    pub holder: Option<String>,
    pub item: String,
    /// Negative for a loss.
    pub amount: i64,
    pub fate: Phrase,
    /// What the line says after the fate, such as from whom it came.
    pub detail: String,
}

/// `Holder: 3 arrows (lost)`. Without a holder it is the party's, and without a fate it was gained.
/// None for a line that cannot be read for sure. With `has_label`, what precedes a colon is a holder in any case.
pub fn read(wiki: &Wiki, line: &str, has_label: bool, is_prose: bool) -> Option<Reading> {
    let (holder, rest) = with_holder(wiki, line, has_label);
    // A fate alone is what is left of a line that was struck out.
    if line.ends_with(':')
        || self::fate(&rest).is_some()
        || matches!(fold(&rest).split(' ').next(), Some("none" | "nothing")) && rest.split(' ').count() <= 3
    {
        return Some(Reading::Changes(Vec::new()));
    }
    let stated = rest.match_indices('(').find_map(|(at, _)| Some((at, fate(rest[at + 1..].split(')').next()?)?)));
    let detail = stated.and_then(|(at, _)| rest[at..].split_once(')')).map_or("", |(_, detail)| detail);
    let detail = detail.trim_start_matches([' ', '—', '-', ',', ':']);
    if let Some(level) = level(&rest).filter(|_| stated.is_none_or(|(_, fate)| fate == Phrase::Gained)) {
        return Some(Reading::Level(holder, level));
    }
    let (rest, stated) = stated.map_or((&*rest, None), |(at, fate)| (rest[..at].trim_end(), Some(fate)));
    // The debrief states every fate, so a verb at the start of its line is part of a name.
    let opening = opening_fate(rest).filter(|_| stated.is_none() || !rest.starts_with(char::is_alphabetic));
    if is_prose && stated.is_none() && opening.is_none() && rest.split(' ').count() > 5 {
        return None;
    }
    let things = opening.map_or(rest, |(_, things)| things);
    if stated.is_none() && (opening.is_none() && is_sentence(wiki, things) || has_aside_of_fate(things)) {
        return None;
    }
    // How many levels were gained says nothing of the level.
    if matches!(
        fold(things).trim_end_matches(" up").rsplit(' ').next(),
        Some("level" | "levels" | "levelled" | "leveled")
    ) {
        return None;
    }
    let fate = stated.or(opening.map(|(fate, _)| fate)).unwrap_or(Phrase::Gained);
    let changes = |things: &str, holder: &Option<String>, fate: Phrase| {
        let sign = if fate == Phrase::Gained { 1 } else { -1 };
        let change = |Amount { count, item }| Change {
            holder: holder.clone(),
            item,
            amount: sign * count,
            fate,
            detail: detail.to_owned(),
        };
        Some(amounts(things)?.into_iter().map(change).collect::<Vec<_>>())
    };
    if matches!(fate, Phrase::Due | Phrase::Owing) {
        return Some(Reading::Debt(changes(things, &holder, fate).unwrap_or_default()));
    }
    let verb = opening.map(|_| fold(rest.split(' ').next().unwrap_or_default())).unwrap_or_default();
    let (own, other) = match (&*verb, things.split_once(" for "), things.split_once(" to ")) {
        ("bought", Some((things, price)), _) => (things, changes(price, &holder, Phrase::Spent)?),
        ("sold" | "swapped" | "traded", Some((things, price)), _) => (things, changes(price, &holder, Phrase::Gained)?),
        ("gave" | "paid" | "sold", _, Some((things, to))) => match character(wiki, to.trim_end_matches('.')) {
            Some(taker) => (things, changes(things, &Some(taker), Phrase::Gained)?),
            None => (things, Vec::new()),
        },
        // `Gave Maud a ring` has the thing last.
        ("gave" | "paid", ..) if things.starts_with(char::is_uppercase) => return None,
        ("spent" | "paid" | "used", ..) => (
            [" on ", " for ", " to "].iter().fold(things, |things, mark| things.split(mark).next().unwrap_or(things)),
            Vec::new(),
        ),
        _ => (things, Vec::new()),
    };
    // `75 gp (Wick), 30 gp (Bram)`
    if stated.is_none() && own.split([' ', '(', ')', ',']).any(|word| character(wiki, word).is_some()) {
        return None;
    }
    Some(Reading::Changes(changes(own, &holder, fate)?.into_iter().chain(other).collect()))
}

/// With a verb that says something other than a known fate: `Wick's bow broke`, `Rope returned to Maud`.
fn is_sentence(wiki: &Wiki, things: &str) -> bool {
    let words: Vec<_> = things.split([',', '(', '—', ':']).next().unwrap_or_default().split_whitespace().collect();
    let is_past =
        |word: &str| word.starts_with(char::is_lowercase) && verb(&fold(word)).is_some_and(|it| it.1 == Form::Past);
    let ends_clause = |at: usize| words.get(at + 1).is_none_or(|next| matches!(*next, "to" | "back" | "the" | "a"));
    matches!(words[..], [name, next, ..] if character(wiki, name).is_some() && next.starts_with(char::is_lowercase))
        || (1..words.len()).any(|at| is_past(words[at]) && words[at - 1] != "the" && ends_clause(at))
}

/// `2 potions (one used)`, `200 gp (not yet collected)`
fn has_aside_of_fate(things: &str) -> bool {
    const NOT_IN_HAND: &str = "not yet collected,not yet paid,not yet received,not collected,not paid,not received,unpaid,uncollected,promised,pending,owed,\
        upon,on delivery,on completion";
    let mut asides = things.split('(').skip(1).filter_map(|aside| aside.split(')').next());
    asides.any(|aside| {
        NOT_IN_HAND.split(',').any(|words| fold(aside).trim_start_matches("still ").starts_with(words))
            || aside.split(' ').any(|word| fate(word).is_some_and(|fate| fate != Phrase::Gained))
    })
}

/// A character, or `Some(None)` for the party.
pub fn holder(wiki: &Wiki, label: &str) -> Option<Option<String>> {
    let is_party = Phrase::Party.matches(label) || PARTY.contains(&&*fold(label));
    character(wiki, label).map(Some).or(is_party.then_some(None))
}

fn with_holder(wiki: &Wiki, text: &str, has_label: bool) -> (Option<String>, String) {
    if let Some((label, rest)) = text.split_once(':').map(|(label, rest)| (label.trim(), rest.trim())) {
        let (count, each) = rest.trim_end_matches('.').split_once(' ').unwrap_or((rest.trim_end_matches('.'), ""));
        match holder(wiki, label) {
            None if level(text).is_some() => return (None, text.to_owned()),
            None if number(count.trim_start_matches(['+', '-', '−'])).is_some() && matches!(each, "" | "each") => {
                return (None, format!("{count} {label} {each}").trim_end().to_owned());
            }
            None if Part::of_title(label) == Some(Part::Rewards) => return with_holder_in_words(wiki, rest),
            Some(holder) => return (holder, rest.to_owned()),
            None if fate(label).is_some() => return (None, format!("{label} {rest}")),
            None if has_label => return (Some(label.to_owned()), rest.to_owned()),
            None => {}
        }
    }
    with_holder_in_words(wiki, text)
}

fn with_holder_in_words(wiki: &Wiki, text: &str) -> (Option<String>, String) {
    let known = |label: &str| holder(wiki, label);
    let mut splits = text.match_indices(' ').take(3).map(|(at, _)| (&text[..at], &text[at + 1..]));
    let subject = splits.find_map(|(name, rest)| {
        Some((known(name)?, rest)).filter(|_| opening_fate(rest).is_some() || level(rest).is_some())
    });
    let trailing = || {
        // In `Gave the key to Bram`, he is not the one who gave it.
        let marks = TO_HOLDER.iter().filter(|mark| !mark.ends_with("to ") || opening_fate(text).is_none());
        marks.filter_map(|mark| text.rsplit_once(mark)).find_map(|(thing, name)| Some((known(name)?, thing)))
    };
    let (holder, rest) = subject.or_else(trailing).unwrap_or((None, text));
    (holder, rest.to_owned())
}

/// What a sign or a verb at the start says, and the rest.
fn opening_fate(text: &str) -> Option<(Phrase, &str)> {
    let signed =
        |signs: &[char]| text.strip_prefix(signs).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_bonus = |rest: &&str| {
        rest.split(' ').next().and_then(number).is_some_and(|size| size <= 3)
            && !rest.ends_with('s')
            && !rest.split(' ').any(is_coin)
    };
    let by_verb = || {
        let splits: Vec<_> = text.match_indices(' ').take(2).map(|(at, _)| (&text[..at], &text[at + 1..])).collect();
        let is_adjective = |verb: &str| matches!(&*fold(verb), "broken" | "stolen");
        splits.into_iter().rev().find_map(|(verb, rest)| Some((fate(verb).filter(|_| !is_adjective(verb))?, rest)))
    };
    let gained = || signed(&['+']).filter(|rest| !is_bonus(rest)).map(|rest| (Phrase::Gained, rest));
    signed(&['-', '−', '–']).map(|rest| (Phrase::Lost, rest)).or_else(gained).or_else(by_verb)
}

pub fn fate(words: &str) -> Option<Phrase> {
    let folded = fold(words);
    let by_hand = VERBS.into_iter().find(|(_, verbs)| verbs.split(", ").any(|verb| verb == folded));
    FATES.into_iter().find(|fate| fate.matches(words)).or(by_hand.map(|(fate, _)| fate))
}

/// The roster's name for a character, from any of theirs.
pub fn character(wiki: &Wiki, name: &str) -> Option<String> {
    let mut players = wiki.campaign.context.players.iter().filter(|player| !player.character.is_empty());
    let found = players.find(|player| {
        let whole = [&player.character, &player.name].into_iter().chain(&player.aliases).map(String::as_str);
        whole.chain(short_forms(&player.character)).any(|own| fold(own) == fold(name))
    });
    found.map(|player| player.character.clone())
}
