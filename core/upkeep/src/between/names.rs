//! Finds names in plain text: those that the campaign knows, and whatever else is capitalised like one.

use std::collections::BTreeSet;
use std::ops::Range;

use debrief_campaign::{Campaign, EntityKind};
use debrief_text::language::fold;
use debrief_text::lexicon::{self, Class};
use debrief_text::{ARTICLES, Order, is_grammar, pieces};
use hashbrown::HashMap;

use debrief_campaign::recaps::Line;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Entity(usize),
    /// A player, a character, the party or the campaign itself, which everyone at the table knows.
    Table,
    /// A character's alias, or a name that several have.
    Unsure,
}

struct Known {
    words: Vec<String>,
    owner: Owner,
}

pub struct NameIndex {
    /// By first word, the longest first.
    known: HashMap<String, Vec<Known>>,
    by_path: HashMap<String, usize>,
}

pub struct Found {
    /// Without a leading article.
    pub range: Range<usize>,
    /// None for a name that the campaign does not know.
    pub owner: Option<Owner>,
    /// A lone word that opens a sentence, where a capital proves little.
    pub opens_sentence: bool,
}

impl Found {
    pub fn entity(&self) -> Option<usize> {
        if let Some(Owner::Entity(index)) = self.owner { Some(index) } else { None }
    }
}

impl NameIndex {
    pub fn new(campaign: &Campaign) -> Self {
        let by_path = campaign.entities.iter().enumerate().map(|(at, entity)| (entity.path.clone(), at)).collect();
        let (mut whole, mut short) = (HashMap::new(), HashMap::new());
        let add = |names: &mut HashMap<String, Owner>, name: &str, owner: Owner| {
            let known = names.entry(key(name)).or_insert(owner);
            *known = if [owner, Owner::Table].contains(known) { *known } else { Owner::Unsure };
        };
        let context = &campaign.context;
        let people = context.players.iter().flat_map(|player| [&player.name, &player.character]);
        for name in people.clone().chain(&context.gm).chain(&context.party).chain(&context.campaign_name) {
            add(&mut whole, name, Owner::Table);
        }
        people.flat_map(|name| short_forms(name)).for_each(|word| add(&mut short, word, Owner::Table));
        for alias in context.players.iter().flat_map(|player| &player.aliases) {
            add(&mut short, alias, Owner::Unsure);
        }
        for (index, entity) in campaign.entities.iter().enumerate() {
            entity.names().for_each(|name| add(&mut whole, name, Owner::Entity(index)));
            if entity.kind == EntityKind::Npc {
                short_forms(&entity.name).for_each(|word| add(&mut short, word, Owner::Entity(index)));
            }
        }
        short.extend(whole);
        let mut known: HashMap<String, Vec<Known>> = HashMap::new();
        for (name, owner) in short {
            let words: Vec<_> = name.split(' ').map(str::to_owned).collect();
            known.entry(words.first().cloned().unwrap_or_default()).or_default().push(Known { words, owner });
        }
        known.values_mut().for_each(|names| names.order_by_key(|name| std::cmp::Reverse(name.words.len())));
        Self { known, by_path }
    }

    /// Whose name, or part of a name, this is.
    pub fn owner(&self, name: &str) -> Option<Owner> {
        let key = key(name);
        let candidates = self.known.get(key.split(' ').next()?)?;
        candidates.iter().find(|known| known.words.join(" ") == key).map(|known| known.owner)
    }

    /// The entities that a line names or links to.
    pub fn in_line(&self, line: &Line) -> BTreeSet<usize> {
        let linked = line.links.iter().filter_map(|path| self.by_path.get(path).copied());
        self.in_text(&line.text).chain(linked).collect()
    }

    pub fn in_text(&self, text: &str) -> impl Iterator<Item = usize> + use<> {
        self.find(text).into_iter().filter_map(|found| found.entity())
    }

    /// The names that are not the table's own, each in one form for all its spellings.
    pub fn of_the_world(&self, text: &str) -> BTreeSet<String> {
        let name = |Found { range, owner, .. }| match owner {
            Some(Owner::Entity(index)) => Some(index.to_string()),
            Some(Owner::Table) => None,
            Some(Owner::Unsure) | None => Some(key(&text[range])),
        };
        self.find(text).into_iter().filter_map(name).collect()
    }

    pub fn find(&self, text: &str) -> Vec<Found> {
        let ranges: Vec<_> = pieces(text).collect();
        let folded: Vec<_> = ranges.iter().map(|range| fold(&text[range.clone()])).collect();
        let is_capitalised = |at: usize| text[ranges[at].clone()].starts_with(char::is_uppercase);
        let gap = |at: usize| &text[at.checked_sub(1).map_or(0, |before| ranges[before].end)..ranges[at].start];
        let known_at = |at: usize| {
            let name = self.known.get(&folded[at])?.iter().find(|name| folded[at..].starts_with(&name.words))?;
            let is_name = is_capitalised(at) || name.words.len() > 1 || !is_common(&folded[at]);
            is_name.then_some((name.words.len(), name.owner))
        };
        let mut found = Vec::new();
        let mut at = 0;
        while at < ranges.len() {
            let opens = at == 0 || gap(at).contains(['.', '!', '?', ':', '“', '"', '(', '|', '—', '…']);
            let (length, owner) = match known_at(at) {
                Some((length, owner)) => (length, Some(owner)),
                None if !is_capitalised(at) || is_grammar(&folded[at]) || (opens && is_common(&folded[at])) => {
                    (0, None)
                }
                None => {
                    let goes_on = |&next: &usize| gap(next) == " " && is_capitalised(next) && known_at(next).is_none();
                    (1 + (at + 1..ranges.len()).take_while(goes_on).count(), None)
                }
            };
            if length > 0 {
                let range = ranges[at].start..ranges[at + length - 1].end;
                found.push(Found { range, owner, opens_sentence: opens && length == 1 });
            }
            at += length.max(1);
        }
        found
    }
}

/// The words of `text`, folded and one space apart.
pub fn folded(text: &str) -> String {
    pieces(text).map(|range| fold(&text[range])).collect::<Vec<_>>().join(" ")
}

/// The form in which names are compared: folded, and without a leading article.
pub fn key(name: &str) -> String {
    let name = folded(name);
    match name.split_once(' ') {
        Some((first, rest)) if ARTICLES.contains(first) => rest.to_owned(),
        _ => name,
    }
}

/// The words of a person's name that can stand for it: `Maud` and `Ferrow`, but not `Captain` or `Old`.
pub fn short_forms(name: &str) -> impl Iterator<Item = &str> {
    let is_label = |word: &str| {
        let class = lexicon::lookup(&fold(word)).map(|entry| entry.class);
        is_grammar(&fold(word)) || matches!(class, Some(Class::Person | Class::Adjective | Class::Place | Class::Group))
    };
    let is_plain = !name.split(' ').any(|word| is_grammar(&fold(word)));
    name.split(' ').filter(move |word| {
        word.chars().count() > 2
            && word.starts_with(char::is_uppercase)
            && !is_label(word)
            && (is_plain || !is_common(&fold(word)))
    })
}

/// An ordinary English word, given in folded form.
pub fn is_common(word: &str) -> bool {
    is_grammar(word)
        || !word.contains(char::is_alphabetic)
        || lexicon::lookup(word).is_some_and(|entry| entry.class != Class::RealWorld)
}
