//! The words that are searched by: whatever their case, accents and English endings.

use rust_stemmers::{Algorithm, Stemmer};

use crate::language::fold;
use crate::verbs::irregular_base;

/// Anything longer is a hash or a blob, which its start finds as well.
const LONGEST_WORD: usize = 48;

fn is_stop_word(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "a", "about", "after", "all", "also", "am", "an", "and", "any", "are", "as", "at", "be", "been", "being",
        "but", "by", "can", "could", "did", "do", "does", "dont", "for", "from", "get", "got", "had", "has", "have",
        "he", "her", "here", "him", "his", "how", "i", "if", "im", "in", "into", "is", "it", "its", "just", "know",
        "let", "me", "my", "no", "not", "now", "of", "ok", "on", "or", "our", "out", "please", "s", "said", "say",
        "she", "should", "so", "some", "than", "that", "thats", "the", "their", "them", "then", "there", "these",
        "they", "this", "those", "to", "up", "us", "was", "we", "were", "what", "when", "where", "which", "who", "why",
        "will", "with", "would", "yes", "you", "your",
    ];
    WORDS.binary_search(&word).is_ok()
}

/// Calls `each` with every word of `text` that can tell one text from another, folded but not yet stemmed.
pub fn each_word(text: &str, mut each: impl FnMut(&str)) {
    // Folding drops apostrophes, which would leave the `s` of `Marius's` on the name.
    for word in fold(&text.replace("'s", " ").replace("’s", " "))
        .split(' ')
        .filter(|word| !word.is_empty() && !is_stop_word(word))
    {
        each(word.get(..LONGEST_WORD).unwrap_or(word));
    }
}

pub fn stem(word: &str) -> String {
    const MOSTLY_NOUNS: [&str; 9] = ["bit", "bore", "dove", "ground", "lay", "left", "rent", "rose", "wound"];
    let stemmer = Stemmer::create(Algorithm::English);
    let stem = stemmer.stem(word);
    // The stemmer makes `ad` of `added`.
    if let [_, second, third, ..] = word.as_bytes()
        && stem.len() == 2
        && second == third
    {
        return word.chars().take(3).collect();
    }
    // `shots` must go where `shot` goes.
    let base = irregular_base(word).or_else(|| irregular_base(&stem)).filter(|_| !MOSTLY_NOUNS.contains(&&*stem));
    base.map_or(stem, |base| stemmer.stem(base)).into_owned()
}

pub fn terms(text: &str) -> impl Iterator<Item = String> + use<> {
    let mut terms = Vec::new();
    each_word(text, |word| terms.push(stem(word)));
    terms.into_iter()
}
