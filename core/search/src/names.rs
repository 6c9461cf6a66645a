//! The names that mean the same: a note's name and its aliases, a character's, and the glossary's corrections.

use std::collections::BTreeSet;

use debrief_text::lexicon;
use debrief_text::terms::{each_word, stem, terms};
use hashbrown::{HashMap, HashSet};

const LONGEST_NAME: usize = 6;

/// A name as its terms.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Names {
    groups: Vec<BTreeSet<Name>>,
    /// The groups that a name is in.
    by_name: HashMap<Name, Vec<usize>>,
    /// The terms of every name that are no ordinary word.
    invented: HashSet<String>,
}

impl Names {
    /// Each of `groups` holds the names of one thing.
    pub fn new(groups: Vec<Vec<String>>) -> Self {
        // A word of a name stands for the whole only if it is no common word, and no other name has it.
        let mut owners: HashMap<String, Option<usize>> = HashMap::new();
        for (group, names) in groups.iter().enumerate() {
            each_word(&names.join(" "), |word| {
                if word.len() > 2 && lexicon::lookup(word).is_none() {
                    owners
                        .entry(stem(word))
                        .and_modify(|owner| *owner = owner.filter(|it| *it == group))
                        .or_insert(Some(group));
                }
            });
        }
        let mut own = Self::default();
        for (group, names) in groups.iter().enumerate() {
            let whole: Vec<Name> =
                names.iter().map(|name| terms(name).collect()).filter(|it: &Name| !it.is_empty()).collect();
            let parts = whole.iter().flatten().filter(|term| owners.get(*term) == Some(&Some(group)));
            let all: BTreeSet<Name> = parts.map(|term| vec![term.clone()]).chain(whole.iter().cloned()).collect();
            if all.len() < 2 {
                continue;
            }
            all.iter().for_each(|name| own.by_name.entry(name.clone()).or_default().push(own.groups.len()));
            own.groups.push(all);
        }
        Self { invented: owners.into_keys().collect(), ..own }
    }

    pub fn has(&self, term: &str) -> bool {
        self.invented.contains(term)
    }

    /// How many of `terms` the longest name at their start takes, and the other names of what it names.
    pub fn at_start(&self, terms: &[String]) -> Option<(usize, Vec<&Name>)> {
        (1..=terms.len().min(LONGEST_NAME)).rev().find_map(|length| {
            let groups = self.by_name.get(&terms[..length])?.iter().map(|&group| &self.groups[group]);
            Some((length, groups.flatten().filter(|name| **name != terms[..length]).collect()))
        })
    }
}
