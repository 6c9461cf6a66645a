//! How alike two names are: by sound for what was heard, and by spelling for what was typed.

use super::sound::Sound;
use crate::language::fold;

/// Out of 100.
const ALIKE: u32 = 60;

/// The form in which two names are the same: folded, and without an opening `the`.
pub fn name_key(name: &str) -> String {
    let folded = fold(name);
    folded.strip_prefix("the ").map(str::to_owned).unwrap_or(folded)
}

/// Whether one spelling may be a mishearing of the other, given some other reason to think so.
pub fn sound_alike(one: &str, other: &str) -> bool {
    Sound::of(&fold(one)).likeness(&Sound::of(&fold(other))) >= ALIKE
}

/// Whether one may be the other mistyped: by a letter, or by two in a long word. Short words must be the same.
pub fn is_typo(one: &str, other: &str) -> bool {
    let allowed = match one.len().min(other.len()) {
        0..=4 => 0,
        5..=9 => 1,
        _ => 2,
    };
    one.len().abs_diff(other.len()) <= allowed && strsim::osa_distance(one, other) <= allowed
}

/// From 0 to 1, for ranking names by how close they come to one that was typed.
pub fn closeness(one: &str, other: &str) -> f64 {
    strsim::jaro_winkler(&fold(one), &fold(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_sound_are_alike() {
        for (one, other) in [("Corwynne", "Korwin"), ("Phaedra", "Faydra"), ("Saltmere", "salt mere")] {
            assert!(sound_alike(one, other), "{one}");
        }
        for (one, other) in [("Corwynne", "Maud"), ("Guard 1", "Guard 2"), ("", "")] {
            assert!(!sound_alike(one, other), "{one}");
        }
    }

    #[test]
    fn a_longer_word_may_hold_more_slips() {
        assert!(is_typo("hester", "hetser") && is_typo("quorvathine", "qorvathyne"));
        assert!(!is_typo("tam", "tom") && !is_typo("hester", "lister"));
    }
}
