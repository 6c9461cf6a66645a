//! Reads a list of things, each with its count: `12 arrows, a dagger and 50gp`.

use debrief_text::language::{capitalised, fold};

use crate::between::names::folded;

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const COINS: [(&str, &str); 4] = [("gp", "gold"), ("sp", "silver"), ("cp", "copper"), ("pp", "platinum")];

const DETERMINERS: [&str; 8] = ["a", "an", "the", "his", "her", "their", "our", "my"];
/// With one of these words, the count is not the amount.
const VAGUE: [&str; 12] =
    ["each", "apiece", "per", "some", "several", "few", "half", "all", "most", "about", "or", "and/or"];
/// A longer name is more likely a sentence.
const MOST_WORDS: usize = 8;

pub struct Amount {
    pub count: i64,
    pub item: String,
}

/// None unless every count in it is plain. What follows a thing as its description is dropped.
pub fn amounts(text: &str) -> Option<Vec<Amount>> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (mut things, mut from, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |at| words[at]);
        let is_joined = matches!(before, "and" | "&" | "+" | "plus");
        let end = at - usize::from(is_joined);
        let last = end.checked_sub(1).map_or("", |at| words[at]);
        let is_listed = is_joined || last.ends_with([',', ';']) || (is_coin(last) && leading_number(word).is_some());
        let ends_a_number = matches!(last, "hundred" | "thousand");
        if depth == 0 && end > from && is_listed && opens_a_thing(word, is_joined) && !ends_a_number {
            things.push(words[from..end].join(" "));
            from = at;
        }
        depth = (depth + word.matches('(').count()).saturating_sub(word.matches(')').count());
    }
    things.push(words[from..].join(" "));
    things.iter().map(|thing| amount(thing)).collect()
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
    let (count, item) = with_count(name.trim().trim_end_matches(['.', ',', ';']));
    let words: Vec<_> = item.split(' ').map(str::to_lowercase).collect();
    let is_vague = |word: &String| VAGUE.contains(&&**word) && (count > 1 || words.first() == Some(word));
    let has_other_count =
        item.starts_with(|c: char| c.is_ascii_digit()) && count > 1 || count > 1 && words.contains(&"and".into());
    let is_plain = !(item.is_empty() || words.len() > MOST_WORDS || words.iter().any(is_vague) || has_other_count);
    is_plain.then(|| Amount { count: count.saturating_mul(times.unwrap_or(1)), item: capitalised(item) })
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
    let mut all = (1..).zip(NUMBERS.split(' ')).chain((20..).step_by(10).zip(TENS));
    all.find(|(_, name)| *name == word).map(|(value, _)| value)
}

/// `3 arrows`, `3x arrow`, `arrow x3`, `50gp`, `two hundred and fifty gold`, `a rope`.
fn with_count(thing: &str) -> (i64, &str) {
    let (first, rest) = thing.split_once(' ').unwrap_or((thing, ""));
    let digits = first.trim_end_matches(char::is_alphabetic);
    let coins = number(digits).filter(|_| is_coin(&first[digits.len()..])).map(|count| (count, &thing[digits.len()..]));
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
        [metal, "piec" | "coin"] => (*metal).to_owned(),
        all => all.join(" "),
    }
}
