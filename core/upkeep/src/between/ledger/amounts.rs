//! Reads a list of things, each with its count: `12 arrows, a dagger and 50gp`.

use debrief_text::language::{capitalised, fold};
use debrief_text::lexicon::{self, Class};
use debrief_text::verbs::{Form, verb};
use debrief_text::{is_grammar, numbers, phrases};

use crate::between::names::folded;

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
/// The most valuable first.
pub const COINS: [(&str, &str); 5] =
    [("pp", "platinum"), ("gp", "gold"), ("ep", "electrum"), ("sp", "silver"), ("cp", "copper")];
pub const XP: &str = "xp";
/// Kept apart from a total, since no recap says how many share it.
pub const XP_EACH: &str = "xp each";
/// What a line that tells of a level may say beside its number.
const LEVEL_WORDS: &str = "level lvl levelled leveled up to reached hit are is now all each everyone advanced milestone character \
    niveau stufe nivel livello poziom";

const DETERMINERS: [&str; 8] = ["a", "an", "the", "his", "her", "their", "our", "my"];
/// With one of these words, the count is not the amount.
const VAGUE: [&str; 12] =
    ["each", "apiece", "per", "some", "several", "few", "half", "all", "most", "about", "or", "and/or"];
/// After one of these, the number is a size.
const MEASURES: [&str; 7] = ["ft", "ft.", "feet", "foot", "lb", "lbs", "metres"];
/// A longer name is more likely a sentence.
const MOST_WORDS: usize = 8;

phrases! {
    KINDS_OF_SUM = "total, balance, remaining, current, bounty, reward, payment, pay, fee, wages, share, bribe, bonus, job, \
        quest, fund, funds, treasury, money, cash, coin, coins, purse, pouch, cost, costs, expenses";
}

pub struct Amount {
    pub count: i64,
    pub item: String,
}

/// None unless every count in it is plain. What follows a thing as its description is dropped.
pub fn amounts(text: &str) -> Option<Vec<Amount>> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (mut things, mut from, mut depth) = (Vec::new(), 0, 0_usize);
    // Until a description starts, a comma parts two things even if neither has a count.
    let mut is_list = true;
    // The last thing of a list may have an `and` of its own.
    let mut is_last = false;
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |at| words[at]);
        let is_joined = matches!(before, "and" | "&" | "+" | "plus");
        let end = at - usize::from(is_joined);
        let last = end.checked_sub(1).map_or("", |at| words[at]);
        is_list &= depth > 0 || !last.ends_with(',') || is_joined || !describes(&words[at..]);
        let is_bare_item = is_list && (last.ends_with([',', ';']) || is_joined && !things.is_empty() && !is_last);
        is_list &= depth > 0 || !(matches!(*word, "—" | "-" | "from" | "with") || word.ends_with(':'));
        let is_listed = is_joined || last.ends_with([',', ';']) || (is_coin(last) && leading_number(word).is_some());
        let ends_a_number = matches!(last, "hundred" | "thousand");
        let ends_a_number = ends_a_number || !is_joined && matches!(*word, "and" | "&" | "+" | "plus");
        if depth == 0 && end > from && is_listed && (is_bare_item || opens_a_thing(word, is_joined)) && !ends_a_number {
            things.push(words[from..end].join(" "));
            (from, is_last) = (at, is_joined);
        }
        depth = (depth + word.matches('(').count()).saturating_sub(word.matches(')').count());
    }
    things.push(words[from..].join(" "));
    things.iter().map(|thing| amount(thing)).collect()
}

/// `from the mill`, `cursed` or `found in the well`, but not `rope` or `old boots`.
fn describes(words: &[&str]) -> bool {
    let class = |word: &str| lexicon::lookup(&fold(word)).map(|entry| entry.class);
    let Some(first) = words.first().filter(|first| **first != "and" && !opens_a_thing(first, false)) else {
        return false;
    };
    let stands_alone = first.ends_with(',') || words.get(1).is_none_or(|next| is_grammar(&fold(next)));
    is_grammar(&fold(first))
        || fold(first) == "worth"
        || class(first) == Some(Class::Adverb)
        || stands_alone
            && (matches!(class(first), Some(Class::Verb | Class::Adjective))
                || verb(&fold(first)).is_some_and(|(_, form)| form == Form::Past))
}

/// After a mere comma, `the` and the like more often start a description.
fn opens_a_thing(word: &str, is_joined: bool) -> bool {
    let lower = word.to_lowercase();
    let determiners = if is_joined { &DETERMINERS[..] } else { &DETERMINERS[..2] };
    leading_number(word).is_some()
        || determiners.contains(&&*lower)
        || lower.split('-').all(|part| spelled(part).is_some())
}

fn amount(thing: &str) -> Option<Amount> {
    let mut asides = thing.split('(').skip(1).filter_map(|aside| aside.split(')').next());
    let times = asides.find_map(|aside| number(aside.trim_matches(['x', '×', ' '])));
    let name = [" (", ", ", ": ", " — ", " - ", " from "]
        .iter()
        .fold(thing, |name, mark| name.split(mark).next().unwrap_or(name));
    let name = name.trim().trim_end_matches(['.', ',', ';']);
    let (count, item) = with_count(name);
    let (unit, rest) = item.split_once(' ').unwrap_or_default();
    let is_sum = COINS.iter().any(|(coin, _)| *coin == unit);
    // `lost 2 gp gambling` says what a sum was for, and `500 gp diamond` what a thing is worth.
    let item = if is_sum && rest.ends_with("ing") && !rest.ends_with("ring") { unit } else { item };
    let is_thing = lexicon::lookup(rest).is_some_and(|word| word.class == Class::Thing);
    let is_valued = is_sum && item != unit && (is_thing || rest.starts_with("worth of "));
    if is_valued || MEASURES.contains(&unit) {
        return Some(Amount { count: 1, item: capitalised(name) });
    }
    let mut purposes =
        [" for ", " in ", " as ", " to ", " on ", " reward"].iter().filter_map(|mark| item.split_once(mark));
    let item = purposes.find(|(sum, _)| is_tally(&same_item(sum))).map_or(item, |(sum, _)| sum);
    // `20 gp bribe` is no count of bribes, and `Bounty: 200 gp` is no thing with a price.
    let is_priced = thing.get(name.len()..).is_some_and(ends_in_sum)
        && fold(name).split(' ').any(|word| KINDS_OF_SUM.contains(word));
    if !is_tally(&same_item(item)) && (is_sum || is_priced || ends_in_sum(item)) {
        return None;
    }
    let is_each = ["(each)", "(apiece)", ", each"].iter().any(|mark| thing.contains(mark));
    match same_item(item).as_str() {
        XP_EACH | XP if count > 1 && (is_each || same_item(item) == XP_EACH) => {
            return Some(Amount { count, item: "XP each".to_owned() });
        }
        // Money without a sum, or whose sum is each one's.
        key if is_tally(key) && (name.trim_end_matches('.') == item && times.is_none() || is_each) => return None,
        _ => {}
    }
    let words: Vec<_> = item.split(" worth ").next()?.split(' ').map(str::to_lowercase).collect();
    let is_vague = |word: &String| VAGUE.contains(&&**word) && (count > 1 || words.first() == Some(word));
    let has_other_count = item.starts_with(|c: char| c.is_ascii_digit() || c == '~')
        && (count > 1 || words.iter().any(|word| is_coin(word)))
        || words.first().is_some_and(|first| {
            first.ends_with('%') || matches!(&**first, "around" | "roughly" | "over" | "no" | "unknown")
        })
        || count > 1 && words.contains(&"and".into());
    let is_plain = !(item.is_empty() || words.len() > MOST_WORDS || words.iter().any(is_vague) || has_other_count);
    is_plain.then(|| Amount { count: count.saturating_mul(times.unwrap_or(1)), item: capitalised(item) })
}

/// It ends in `25 gp` or `25gp`, and that is not said to be a worth.
fn ends_in_sum(text: &str) -> bool {
    let words: Vec<_> = text.split('(').next().unwrap_or_default().split_whitespace().collect();
    let is_counted = words.iter().rev().take(2).any(|word| leading_number(word).is_some());
    !words.contains(&"worth") && is_counted && words.last().is_some_and(|word| is_coin(word))
}

/// Money or experience, by its [`same_item`].
pub fn is_tally(key: &str) -> bool {
    is_coin(key) || key == XP || key == XP_EACH
}

/// Of `Level 5`, `5th level` or `levelled up to five`, but not of `1 level` or `3rd level scroll`.
pub fn level(text: &str) -> Option<i64> {
    let text = fold(text.split(['(', '—']).next()?);
    let (own, others): (Vec<_>, Vec<_>) =
        text.split(' ').partition(|word| LEVEL_WORDS.split(' ').any(|it| it == *word));
    let is_level = |word: &&str| ["lev", "lvl", "niv", "stufe", "liv", "poz"].iter().any(|stem| word.starts_with(stem));
    let ([word], true) = (others.as_slice(), own.iter().any(is_level)) else { return None };
    let ordinal = (1..).zip(ORDINALS.split(' ')).find(|(_, name)| name == word).map(|(value, _)| value);
    let ordinal = ordinal.or_else(|| ["st", "nd", "rd", "th"].iter().find_map(|end| number(word.strip_suffix(end)?)));
    ordinal.or_else(|| number(word).or(spelled(word)).filter(|_| !text.starts_with(word)))
}

pub fn is_coin(word: &str) -> bool {
    let word = fold(word.trim_start_matches(|c: char| !c.is_alphabetic()));
    COINS.iter().any(|(coin, metal)| word == *coin || word == *metal)
}

/// Of `3`, `3x` or `50gp`.
fn leading_number(word: &str) -> Option<i64> {
    number(word.trim_end_matches(|c: char| c.is_alphabetic() || matches!(c, '×' | ',' | '.')))
}

fn spelled(word: &str) -> Option<i64> {
    numbers::spelled(word).filter(|number| *number > 0)?.try_into().ok()
}

/// `3 arrows`, `3x arrow`, `arrow x3`, `50gp`, `two hundred and fifty gold`, `a rope`.
fn with_count(thing: &str) -> (i64, &str) {
    let (first, rest) = thing.split_once(' ').unwrap_or((thing, ""));
    let digits = first.trim_end_matches(char::is_alphabetic);
    let coins =
        number(digits).filter(|_| is_tally(&fold(&first[digits.len()..]))).map(|count| (count, &thing[digits.len()..]));
    let trailing =
        thing.rsplit_once(' ').and_then(|(item, last)| Some((number(last.strip_prefix(['x', '×'])?)?, item)));
    let leading = number(first.trim_end_matches(['x', '×'])).filter(|_| !rest.is_empty()).map(|count| (count, rest));
    coins.or(trailing).or(leading).unwrap_or_else(|| with_spelled_count(thing))
}

fn with_spelled_count(thing: &str) -> (i64, &str) {
    let (mut thousands, mut count, mut item) = (0_i64, 0_i64, thing);
    while let Some((word, rest)) = item.split_once(' ') {
        match word.to_lowercase().as_str() {
            first if item == thing && DETERMINERS.contains(&first) => {}
            "and" if thousands > 0 || count > 0 => {}
            "dozen" => count = count.max(1).saturating_mul(12),
            "hundred" => count = count.max(1).saturating_mul(100),
            "thousand" => (thousands, count) = (count.max(1).saturating_mul(1000), 0),
            other => match other.split('-').map(spelled).sum::<Option<i64>>() {
                Some(more) => count = count.saturating_add(more),
                None => break,
            },
        }
        item = rest;
    }
    (thousands.saturating_add(count).max(1), item)
}

/// `1200`, `1,200` or `1.200`.
pub fn number(word: &str) -> Option<i64> {
    let is_grouped = !word.starts_with('+') && word.split([',', '.']).skip(1).all(|group| group.len() == 3);
    word.replace([',', '.'], "").parse::<u32>().ok().filter(|_| is_grouped).map(i64::from)
}

/// What `Potions of healing` and `potion of Healing` have in common, as do `gp` and `gold pieces`.
pub fn same_item(item: &str) -> String {
    let words = folded(item);
    let words =
        words.split(' ').map(|word| COINS.iter().find(|(coin, _)| *coin == word).map_or(word, |(_, metal)| metal));
    let stems = words.map(|word| word.trim_end_matches('s').trim_end_matches('e')).filter(|stem| *stem != "th");
    let stems: Vec<_> = stems.collect();
    match stems.as_slice() {
        [metal, "piec" | "coin"] | ["piec", "of", metal] if is_coin(metal) => (*metal).to_owned(),
        ["xp" | "exp" | "experienc"] | ["experienc", "point"] => XP.to_owned(),
        ["xp" | "exp" | "experienc", "each" | "apiec"] | ["experienc", "point", "each" | "apiec"] => XP_EACH.to_owned(),
        all => all.join(" "),
    }
}
