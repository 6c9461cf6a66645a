//! Which words of the notes stand for the name, and what each becomes.

use std::collections::BTreeMap;

use debrief_campaign::review::{Decisions, Item, Renames, is_misspelling};
use debrief_campaign::{Entity, EntityKind};
use debrief_notes::markdown::plain;
use debrief_text::language::fold;
use debrief_text::lexicon::{self, Class, Ending};
use debrief_text::verbs::{Form, verb};
use debrief_text::{Word, is_ordinary, is_small, sentences, words};

use crate::between::names::{Owner, is_common, key, short_forms};
use crate::between::wiki::Wiki;

const QUOTES: [[char; 2]; 4] = [['"', '"'], ['“', '”'], ['\'', '\''], ['‘', '’']];

pub struct Spellings {
    pub renames: Renames,
    /// The old name, with its nickname in each kind of quotation mark.
    pub whole: Vec<String>,
    /// The phrases in which it may mean something else, such as `Ember Islander`. One that is ticked is corrected too.
    pub others: Vec<Item>,
}

impl Spellings {
    pub fn new<'a>(
        wiki: &Wiki,
        entity: &Entity,
        [old, new]: [&str; 2],
        texts: impl Iterator<Item = &'a str>,
        decisions: &Decisions,
    ) -> Self {
        let whole = with_each_quote(old);
        let mut renames = renames(wiki, entity, &whole, [old, new]);
        let mut others = BTreeMap::new();
        for line in texts.flat_map(str::lines).filter(|line| renames.apply(line) != *line) {
            let line = plain(line);
            for name in [longer_names(wiki, &renames, &line), as_ordinary_word(entity, &renames, &line)].concat() {
                let id = format!("name:{}", key(&name).replace(' ', "-"));
                let selected = decisions.on(&id).is_selected(false);
                others.insert(name.clone(), Item { id, text: name, selected, fixed: true, ..Item::default() });
            }
        }
        others.values().filter(|item| !item.selected).for_each(|item| renames.keep(&item.text));
        Self { renames, whole, others: others.into_values().collect() }
    }
}

/// What stands before a quoted nickname, the nickname, and what follows it.
fn around_nickname(name: &str) -> Option<[&str; 3]> {
    QUOTES.into_iter().find_map(|[open, close]| {
        let (start, _) = name.match_indices(open).find(|(at, _)| *at == 0 || name[..*at].ends_with(' '))?;
        let (nickname, after) = name[start + open.len_utf8()..].rsplit_once(close)?;
        Some([&name[..start], nickname, after])
    })
}

fn with_each_quote(name: &str) -> Vec<String> {
    match around_nickname(name) {
        Some([before, nickname, after]) => {
            QUOTES.map(|[open, close]| format!("{before}{open}{nickname}{close}{after}")).into()
        }
        None => vec![name.to_owned()],
    }
}

fn without_nickname(name: &str) -> String {
    around_nickname(name)
        .map_or(name.to_owned(), |[before, _, after]| format!("{}{after}", before.trim_end()).trim().into())
}

/// The whole name, and each changed word that stands for this entity alone.
fn renames(wiki: &Wiki, entity: &Entity, whole: &[String], [old_name, new_name]: [&str; 2]) -> Renames {
    let mut renames = Renames::default();
    let (old, new) = (&*without_nickname(old_name), &*without_nickname(new_name));
    let is_own = |word: &str| match (wiki.names.owner(word), entity.kind) {
        (Some(Owner::Entity(index)), _) => wiki.campaign.entities.get(index).is_some_and(|it| it.path == entity.path),
        (None, EntityKind::Location | EntityKind::Faction) => !is_common(&fold(word)),
        _ => false,
    };
    let is_paired = old.split(' ').count() == new.split(' ').count();
    let pairs = old.split(' ').zip(new.split(' ')).filter(|(word, _)| is_paired && *word != old);
    for (word, new_word) in pairs {
        let is_short_form = entity.kind == EntityKind::Npc && short_forms(new).any(|short| short == new_word);
        match is_own(word) && (is_short_form || is_misspelling(word, new_word)) {
            true => renames.correct(word, new_word),
            false => renames.keep(word),
        }
    }
    whole.iter().for_each(|form| renames.correct(form, new_name));
    renames.correct(old, new);
    // `The Crooked Nail` is also written `the Crooked Nail`.
    if let (Some(old), Some(new)) = (old.strip_prefix("The "), new.strip_prefix("The ")) {
        old.split(' ').filter(|word| *word != old).for_each(|word| renames.keep(word));
        renames.correct(old, new);
    }
    let context = &wiki.campaign.context;
    let others = wiki.campaign.entities.iter().filter(|other| other.path != entity.path).flat_map(Entity::names);
    let people = context.players.iter().flat_map(|player| [&*player.name, &*player.character]);
    others.chain(people).filter(|name| key(name) != key(old_name)).for_each(|name| renames.keep(name));
    renames
}

/// A name that would be corrected, joined to the unknown name on either side of it. A title is no such name.
fn longer_names(wiki: &Wiki, renames: &Renames, line: &str) -> Vec<String> {
    let found = wiki.names.find(line);
    let is_title = |word: &str| lexicon::lookup(&fold(word)).is_some_and(|entry| entry.class == Class::Person);
    let joined = found.iter().zip(found.iter().skip(1)).filter_map(|(first, second)| {
        let (left, right) = (&line[first.range.clone()], &line[second.range.clone()]);
        let own = match (first.owner, second.owner) {
            (Some(_), None) => left,
            (None, Some(_)) if !left.rsplit(' ').next().is_some_and(is_title) => right,
            _ => return None,
        };
        let is_joined = matches!(&line[first.range.end..second.range.start], " " | "-");
        (is_joined && renames.apply(own) != own).then(|| line[first.range.start..second.range.end].to_owned())
    });
    joined.collect()
}

/// Where a name that is also a word is used as that word, with the neighbour that shows it: `a Will`, `Rose petals`.
fn as_ordinary_word(entity: &Entity, renames: &Renames, line: &str) -> Vec<String> {
    let class = |word: &Word| lexicon::lookup(&word.lower).map(|entry| entry.class);
    let is_article = |word: &Word| matches!(&*word.lower, "a" | "an" | "the");
    let is_changed = |text: &str| renames.apply(text) != text;
    let is_both = |word: &Word| is_ordinary(&word.lower) && is_changed(word.text);
    // What a name is not followed by: `Stone walls`, `Will the`.
    let is_no_predicate = |word: &Word| {
        let is_noun = |it: lexicon::Entry| it.is_noun() && it.ending != Ending::Ed && !is_small(&word.lower);
        let is_pronoun = matches!(&*word.lower, "he" | "she" | "it" | "we" | "they" | "you");
        is_article(word) || is_pronoun || lexicon::lookup(&word.lower).is_some_and(is_noun) && !is_deed(word)
    };
    let mut phrases = Vec::new();
    for sentence in sentences(line).into_iter().map(|range| &line[range]) {
        let words = words(sentence);
        for (at, (first, second)) in words.iter().zip(words.iter().skip(1)).enumerate() {
            let is_counted = entity.kind == EntityKind::Npc
                && !entity.name.starts_with("The ")
                && is_article(first)
                && is_both(second)
                && class(second) != Some(Class::Person)
                && words.get(at + 2).is_none_or(|next| !next.is_capitalised());
            let opens = at == 0 && is_both(first) && !second.is_capitalised() && is_no_predicate(second);
            if (is_counted || opens) && &sentence[first.end()..second.start] == " " {
                phrases.push(sentence[first.start..second.end()].to_owned());
            }
        }
    }
    phrases
}

fn is_deed(word: &Word) -> bool {
    verb(&word.lower).is_some_and(|(_, form)| form == Form::Past)
}
