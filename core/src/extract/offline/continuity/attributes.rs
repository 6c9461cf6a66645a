//! The facts that can have only one value, read in the same way from a transcript's sentence and from a note's.

use std::ops::Range;

use crate::campaign::EntityKind;
use crate::extract::offline::lexicon::{Set, Sets};
use crate::extract::offline::names::{Token, patterns};
use crate::extract::offline::profile::{Description, written};
use crate::language::fold;

/// In each list, the words of one group mean much the same, and two groups rule each other out.
const COLOURS: &str = "black dark raven jet, brown dark chestnut hazel auburn, blond blonde golden gold fair yellow amber, \
    red ginger auburn copper crimson, grey gray silver white, blue azure, green emerald hazel, purple violet";
const PEOPLES: &str = "human, elf elven elvish drow half-elf half-elven, dwarf dwarven, halfling, gnome gnomish, \
    orc half-orc, goblin, tiefling, dragonborn, goliath, kobold, android robot";
const TRADES: &str = "smith blacksmith armorer armourer weaponsmith, baker, butcher, farmer, fisherman fisher, \
    innkeeper barkeep bartender landlord landlady barman, priest priestess cleric vicar, ferryman boatman, miller, tailor, \
    doctor physician healer surgeon medic, lawyer, librarian archivist, mayor, sheriff constable, carpenter, miner, \
    pilot, mechanic engineer, alchemist apothecary herbalist healer, gravedigger, jeweler jeweller, cook chef";
const PLACES: &str = "village hamlet town, city metropolis capital town, tavern inn pub bar saloon hotel, \
    temple church chapel shrine cathedral abbey monastery, castle fortress fort keep citadel stronghold, \
    forest wood woods, swamp marsh bog fen, desert, lake, shop store";
const MATERIALS: &str = "stone granite marble brick, wooden timber wood log";
const RELATIONS: &str = "brother sister twin, father mother dad mom mum, son daughter child, husband wife widow, \
    uncle aunt, nephew niece, cousin, grandfather grandmother, grandson granddaughter";

patterns! {
    HAS_LOOKS = "@ has|have|had|with|,|is|'s|was
        ^ @";
    ORIGIN = "@ [was|is|'s] born [and] [raised] in|at [the]
        @ grew up in [the]
        @ come|comes|hail|hails [originally] from [the]
        @ is|'s|am|'m [originally] from [the]
        @ [is|'s|,] [a] native of [the]";
    IS_KIN_OF = "@ [is|'s|am|'m|was|,] [the|a] {older|younger|elder|eldest|youngest|only|little|big} <kin> of|to";
    IS_THEIR_KIN = "@ [is|'s|am|'m|was|,] <capital> {<capital>} 's {older|younger|elder|eldest|youngest|only|little|big} <kin>";
    HAS_KIN = "@ ['s] {older|younger|elder|eldest|youngest|only|little|big|late} <kin> [,|is|was] [named|called]";
    ONLY_CHILD = "an only child
        has|have|had no siblings";
    HAS_SIBLING = "@ ['s] {older|younger|elder|little|big|twin} brother|sister";
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Slot {
    /// The colour of the eyes, hair or beard.
    Colour(String),
    People,
    Trade,
    Origin,
    /// What the entity is to the person of this name.
    KinTo(String),
    /// Who its father, mother, husband or wife is.
    Relative(String),
    Siblings,
    PlaceType,
    Material,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    pub slot: Slot,
    pub value: String,
}

impl Attribute {
    pub fn contradicts(&self, other: &Self) -> bool {
        let is_same_slot = match (&self.slot, &other.slot) {
            (Slot::KinTo(one), Slot::KinTo(other)) => one.contains(other) || other.contains(one),
            (one, other) => one == other,
        };
        let is_same_value = match self.slot.groups() {
            Some(groups) => groups.split(',').any(|group| holds(group, &self.value) && holds(group, &other.value)),
            None => share_a_word(&self.value, &other.value),
        };
        is_same_slot && !is_same_value
    }

    /// What the attribute is, after "Orla's".
    pub fn label(&self) -> String {
        match &self.slot {
            Slot::Colour(part) => format!("{} colour", part.trim_end_matches('s')),
            Slot::People => "ancestry".into(),
            Slot::Trade => "role".into(),
            Slot::Origin => "origin".into(),
            Slot::KinTo(name) => format!("kinship to {name}"),
            Slot::Relative(relation) => relation.clone(),
            Slot::Siblings => "family".into(),
            Slot::PlaceType => "type".into(),
            Slot::Material => "building material".into(),
        }
    }
}

impl Slot {
    fn groups(&self) -> Option<&'static str> {
        match self {
            Self::Colour(_) => Some(COLOURS),
            Self::People => Some(PEOPLES),
            Self::Trade => Some(TRADES),
            Self::KinTo(_) => Some(RELATIONS),
            Self::PlaceType => Some(PLACES),
            Self::Material => Some(MATERIALS),
            Self::Origin | Self::Relative(_) | Self::Siblings => None,
        }
    }
}

/// A sentence about the entity, which stands at `at` or, when that is empty, is left out.
pub struct Clause<'c> {
    pub text: &'c str,
    pub tokens: &'c [Token],
    pub at: &'c Range<usize>,
    /// The property or label that the sentence is the value of.
    pub key: Option<&'c str>,
}

impl Clause<'_> {
    pub fn attributes(&self, kind: EntityKind) -> Vec<Attribute> {
        let mut found = self.described(kind);
        if kind == EntityKind::Npc {
            found.extend(self.colours());
            found.extend(self.origin());
            found.extend(self.kin());
        }
        found.retain(|it| it.slot.groups().is_none_or(|groups| holds(groups, &it.value)));
        found
    }

    fn described(&self, kind: EntityKind) -> Vec<Attribute> {
        let mut descriptions = Description::of(self.tokens, self.at);
        if self.at.is_empty() {
            let has_article = self.tokens.first().is_some_and(|first| ["a", "an", "the"].contains(&&*first.text));
            let is_about_itself = self.key.is_none_or(|key| {
                ["role", "occupation", "job", "profession", "race", "species", "ancestry", "type", "appearance"]
                    .contains(&key)
            });
            let stands_alone = |it: &Description| {
                self.tokens.get(it.words.end).is_none_or(|next| {
                    !next.is_word() || ["of", "in", "at", "with", "who", "on", "from"].contains(&&*next.text)
                })
            };
            descriptions.extend(
                Description::starting(self.tokens, usize::from(has_article))
                    .filter(|it| is_about_itself && stands_alone(it)),
            );
        }
        let (of_head, of_any) = match kind {
            EntityKind::Npc => (Slot::Trade, Slot::People),
            EntityKind::Location => (Slot::PlaceType, Slot::Material),
            EntityKind::Faction => return Vec::new(),
        };
        let mut found = Vec::new();
        for description in descriptions {
            let words = description.tokens(self.tokens);
            if words.iter().any(|word| ["former", "retired"].contains(&&*word.text)) {
                continue;
            }
            found.extend(words.last().map(|head| Attribute { slot: of_head.clone(), value: head.text.clone() }));
            found.extend(words.iter().map(|word| Attribute { slot: of_any.clone(), value: word.text.clone() }));
        }
        found
    }

    /// `green eyes` or `her eyes are green`, up to where the sentence turns to someone else.
    fn colours(&self) -> Vec<Attribute> {
        let rest = self.tokens.get(self.at.end..).unwrap_or_default();
        let is_other = |(at, token): &(usize, &Token)| {
            *at > 0 && token.capital || ["you", "your", "at"].contains(&&*token.text) || token.is(Set::Kin)
        };
        let own: Vec<_> =
            rest.iter().enumerate().take_while(|it| !is_other(it)).map(|(_, token)| &*token.text).collect();
        let is_part = |word: &&str| ["eyes", "hair", "beard"].contains(word);
        let attribute = |part: &str, colour: &str| Attribute { slot: Slot::Colour(part.into()), value: colour.into() };
        let mut found =
            Vec::from_iter(self.key.filter(is_part).zip(own.last()).map(|(part, colour)| attribute(part, colour)));
        if HAS_LOOKS.fit(self.tokens, self.at) {
            for (at, part) in own.iter().enumerate().filter(|(_, word)| is_part(word)) {
                let is_said_after = own.get(at + 1).is_some_and(|verb| ["is", "are", "was", "were"].contains(verb));
                let after =
                    own.iter().skip(at + 2).take(3).filter(|_| is_said_after).rfind(|word| holds(COLOURS, word));
                let before = at.checked_sub(1).and_then(|before| own.get(before));
                found.extend(after.or(before).map(|colour| attribute(part, colour)));
            }
        }
        found
    }

    fn origin(&self) -> Option<Attribute> {
        let is_keyed = self.key.is_some_and(|key| ["origin", "birthplace", "hometown", "born"].contains(&key));
        let start = if is_keyed { 0 } else { ORIGIN.around(self.tokens, self.at)?.end };
        Some(Attribute { slot: Slot::Origin, value: self.name_from(start)? })
    }

    fn kin(&self) -> Vec<Attribute> {
        let relation_in = |found: &Range<usize>| {
            self.tokens.get(self.at.end..found.end)?.iter().rfind(|token| token.is(Set::Kin)).map(|it| it.text.clone())
        };
        let is_kin_of = || {
            let found = IS_KIN_OF.around(self.tokens, self.at)?;
            Some(Attribute { slot: Slot::KinTo(self.name_from(found.end)?), value: relation_in(&found)? })
        };
        let is_their_kin = || {
            let found = IS_THEIR_KIN.around(self.tokens, self.at)?;
            let name = (self.at.end..found.end).find_map(|start| self.name_from(start))?;
            Some(Attribute { slot: Slot::KinTo(name), value: relation_in(&found)? })
        };
        let has_kin = || {
            let (relation, start) = match self.key {
                Some(key) if holds(RELATIONS, key) => (key.to_owned(), 0),
                _ => HAS_KIN.around(self.tokens, self.at).and_then(|found| Some((relation_in(&found)?, found.end)))?,
            };
            let is_unique = ["father", "mother", "husband", "wife"].contains(&&*relation);
            Some(Attribute { value: self.name_from(start).filter(|_| is_unique)?, slot: Slot::Relative(relation) })
        };
        let siblings = match () {
            () if ONLY_CHILD.occur(self.tokens) && self.at.start == 0 => Some("only child"),
            () if HAS_SIBLING.fit(self.tokens, self.at) => Some("has a sibling"),
            () => None,
        };
        let siblings = siblings.map(|value| Attribute { slot: Slot::Siblings, value: value.into() });
        [is_kin_of(), is_their_kin(), has_kin(), siblings].into_iter().flatten().collect()
    }

    fn name_from(&self, start: usize) -> Option<String> {
        let is_name = |token: &&Token| token.capital && !token.is(Set::Function);
        let length = self.tokens.get(start..)?.iter().take_while(is_name).count();
        (length > 0).then(|| written(self.text, self.tokens, &(start..start + length)).to_owned())
    }
}

fn holds(list: &str, word: &str) -> bool {
    list.split([' ', ',']).any(|listed| listed == word)
}

/// Allowing for a mishearing, and not counting titles.
pub fn share_a_word(one: &str, other: &str) -> bool {
    let words = |name: &str| {
        let folded = fold(name);
        let distinct = folded.split(' ').filter(|word| {
            let sets = Sets::of(word);
            !sets.has(Set::Title) && !sets.has(Set::Function) && !sets.has(Set::Group)
        });
        distinct.map(|word| word.chars().take(40).collect::<String>()).collect::<Vec<_>>()
    };
    let (ones, others) = (words(one), words(other));
    ones.is_empty()
        || others.is_empty()
        || ones.iter().any(|a| others.iter().any(|b| strsim::normalized_levenshtein(a, b) >= 0.7))
}
