//! Tells a text's language by its most common words.

use hashbrown::HashMap;

use super::Language;
use crate::pieces;

const SAMPLE_WORDS: usize = 4000;

/// In the order of [`Language::ALL`]. Words that are common in two of the languages are left out.
const COMMON_WORDS: [&str; 7] = [
    "the and you that is it with this what they have of are going",
    "les et vous est une je pas dans qui des pour avec sur elle ils",
    "der und ich das ist nicht ihr ein eine mit sie den auf wir zu",
    "el los y pero muy las hay es sí ella qué cuando tiene ahora del",
    "che è di non sono per gli della questo ho anche cosa più nel ci",
    "não você uma é vocês ele ela com então muito isso tem um em vai",
    "nie się jest że jak tak ale co czy jego już z w przez tylko",
];

impl Language {
    /// English unless another language is clearly more likely.
    pub fn detect<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let lists = COMMON_WORDS.iter().enumerate();
        let languages: HashMap<_, _> =
            lists.flat_map(|(at, list)| list.split(' ').map(move |word| (word, at))).collect();
        let mut hits = [0; 7];
        let words = texts.flat_map(|text| pieces(text).map(|piece| &text[piece]));
        for word in words.take(SAMPLE_WORDS).map(str::to_lowercase) {
            if let Some(count) = languages.get(word.as_str()).and_then(|&language| hits.get_mut(language)) {
                *count += 1;
            }
        }
        let best = Self::ALL.into_iter().zip(hits).max_by_key(|&(_, count)| count);
        best.filter(|&(_, count)| count >= hits[0] + 3).map_or(Self::English, |(language, _)| language)
    }
}
