//! Pairs of notes that seem to be about the same person, place or group.

use std::collections::{BTreeMap, BTreeSet};

use debrief_campaign::{Entity, EntityKind};
use debrief_text::is_typo;
use serde::Serialize;

use crate::between::names::{is_common, key, short_forms};

/// A word that more notes share than this is a family's name or a title.
const MOST_SHARING: usize = 12;

#[derive(Serialize)]
pub struct Duplicate<'a> {
    pub paths: [&'a str; 2],
    pub reason: String,
}

pub fn find(entities: &[Entity]) -> Vec<Duplicate<'_>> {
    // Only names with a word in common, give or take a letter, are compared: a campaign may have thousands.
    let mut alike: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (index, entity) in entities.iter().enumerate() {
        for name in entity.names().map(key).filter(|name| name.len() < 100) {
            let joined = name.replace(' ', "");
            let slips =
                joined.char_indices().map(|(at, c)| format!("{}{}", &joined[..at], &joined[at + c.len_utf8()..]));
            for form in slips.chain(name.split(' ').map(str::to_owned)).chain([joined.clone()]) {
                alike.entry(form).or_default().insert(index);
            }
        }
    }
    let groups = alike.values().filter(|group| group.len() <= MOST_SHARING);
    let pairs: BTreeSet<_> = groups
        .flat_map(|group| group.iter().flat_map(move |&one| group.range(one + 1..).map(move |&other| (one, other))))
        .collect();
    let duplicate = |(one, other): (usize, usize)| {
        let (one, other) = (entities.get(one)?, entities.get(other)?);
        Some(Duplicate { paths: [&one.path, &other.path], reason: reason(one, other)? })
    };
    pairs.into_iter().filter_map(duplicate).collect()
}

fn reason(one: &Entity, other: &Entity) -> Option<String> {
    if let Some(shared) = one.names().find(|name| other.names().any(|own| key(own) == key(name))) {
        return Some(format!("both are called {shared}"));
    }
    if one.kind != other.kind {
        return None;
    }
    let is_part = |short: &Entity, long: &Entity| {
        let [short, long] = [short, long].map(|entity| short_forms(&entity.name).map(key).collect::<BTreeSet<_>>());
        !short.is_empty() && short.len() < long.len() && short.is_subset(&long)
    };
    if is_slip(&key(&one.name), &key(&other.name)) {
        Some(format!("{} and {} are spelled almost alike", one.name, other.name))
    } else {
        (one.kind == EntityKind::Npc && (is_part(one, other) || is_part(other, one)))
            .then(|| format!("{} and {} may be a short and a full name", one.name, other.name))
    }
}

/// One letter apart, or two in a long name. `Guard 1` and `Guard 2` are not, nor are `East Gate` and `West Gate`.
pub fn is_slip(one: &str, other: &str) -> bool {
    let is_own_word = |word: &str, rest: &str| !rest.split(' ').any(|own| own == word);
    let differs_in_plain_words =
        |name: &str, rest: &str| name.split(' ').filter(|word| is_own_word(word, rest)).all(is_common);
    let [one_joined, other_joined] = [one, other].map(|name| name.replace(' ', ""));
    one_joined == other_joined
        || (is_typo(&one_joined, &other_joined)
            && !(differs_in_plain_words(one, other) && differs_in_plain_words(other, one)))
}
