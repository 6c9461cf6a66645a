//! Carries a corrected name into every claim.

use std::collections::BTreeMap;

use debrief_text::{Order, is_ordinary, sound_alike};

#[derive(Debug, Clone, Default)]
pub struct Renames {
    by_first_word: BTreeMap<String, Vec<(String, String)>>,
}

impl Renames {
    /// `wrong` becomes `right`. Where both have as many words, a misspelt word is corrected when it stands alone too.
    pub fn correct(&mut self, wrong: &str, right: &str) {
        if !is_everyday(wrong) {
            self.add(wrong, right);
        }
        self.keep(right);
        if wrong.split(' ').count() == right.split(' ').count() {
            let words = wrong.split(' ').zip(right.split(' '));
            for (wrong, right) in words.filter(|(wrong, right)| is_misspelling(wrong, right) && !is_everyday(wrong)) {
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
            rules.order_by_key(|(from, _)| std::cmp::Reverse(from.len()));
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

/// A name that was once heard as `summer` must not take that word's place everywhere.
fn is_everyday(word: &str) -> bool {
    word.chars().all(char::is_lowercase) && is_ordinary(word)
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_everyday_word_stays_although_a_name_was_heard_as_it() {
        let mut renames = Renames::default();
        renames.correct("salt mine hole", "Salt Mine Hall");
        renames.correct("summer", "Sommar");
        renames.correct("Hester Quail", "Hester Quill");
        let text = "Last summer Quail ate salt and quail in the salt mine hole.";
        assert_eq!(renames.apply(text), "Last summer Quill ate salt and quail in the Salt Mine Hall.");
    }
}
