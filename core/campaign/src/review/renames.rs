//! Carries a corrected name into every claim.

use std::collections::BTreeMap;

use debrief_text::sound_alike;

#[derive(Debug, Clone, Default)]
pub struct Renames {
    by_first_word: BTreeMap<String, Vec<(String, String)>>,
}

impl Renames {
    /// `wrong` becomes `right`. Where both have as many words, a misspelt word is corrected when it stands alone too.
    pub fn correct(&mut self, wrong: &str, right: &str) {
        self.add(wrong, right);
        self.keep(right);
        if wrong.split(' ').count() == right.split(' ').count() {
            let words = wrong.split(' ').zip(right.split(' '));
            for (wrong, right) in words.filter(|(wrong, right)| is_misspelling(wrong, right)) {
                self.add(wrong, right);
            }
        }
    }

    /// Shields a name that holds a corrected one, as `Old Tam` holds `Tam`.
    pub fn keep(&mut self, name: &str) {
        self.add(name, name);
    }

    /// The first rule for a name stands.
    fn add(&mut self, from: &str, to: &str) {
        let rules = self.by_first_word.entry(first_word(from).to_owned()).or_default();
        if !from.is_empty() && rules.iter().all(|(known, _)| known != from) {
            rules.push((from.to_owned(), to.to_owned()));
            rules.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        }
    }

    /// Whole words only, the longest name first.
    pub fn apply(&self, text: &str) -> String {
        let mut corrected = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            let word = first_word(rest);
            let rule = self.by_first_word.get(word).into_iter().flatten().find_map(|(from, to)| {
                let after = rest.strip_prefix(from.as_str())?;
                (!after.starts_with(char::is_alphanumeric)).then_some((to.as_str(), after))
            });
            let (taken, after) = rule.unwrap_or_else(|| rest.split_at(word.len().max(next.len_utf8())));
            corrected.push_str(taken);
            rest = after;
        }
        corrected
    }
}

pub fn is_misspelling(one: &str, other: &str) -> bool {
    one != other && sound_alike(one, other)
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}
