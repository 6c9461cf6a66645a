//! Spots the names in a claim that come from nowhere.

use debrief_text::keys::words;
use debrief_text::language::Language;
use debrief_text::{GRAMMAR, lexicon};

/// In a heading, any word may have a capital.
pub fn first_unknown(text: &str, is_heading: bool, language: Language, knows: impl Fn(&str) -> bool) -> Option<&str> {
    // German gives every noun a capital, so a capital shows nothing there.
    if language == Language::German {
        return None;
    }
    let mut previous_end = None;
    let unknown = words(text).find(|word| {
        let gap = previous_end.replace(word.range.end).and_then(|end| text.get(end..word.range.start));
        if !is_capitalised(text.get(word.range.clone())) || is_known(&word.key, language, &knows) {
            return false;
        }
        let needs_capital = is_heading || gap.is_none_or(|gap| gap.contains(['.', '!', '?', ':', '"', '“', '«']));
        // Only for English is there a dictionary to tell a sentence's first word from a name.
        !needs_capital || (language == Language::English && lexicon::lookup(&word.key).is_none())
    });
    text.get(unknown?.range)
}

fn is_capitalised(word: Option<&str>) -> bool {
    word.is_some_and(|word| word.starts_with(char::is_uppercase))
}

/// A name may take a plural, and outside English a case ending.
pub fn is_known(key: &str, language: Language, knows: impl Fn(&str) -> bool) -> bool {
    let endings: &[&str] = match language {
        Language::English => &["", "s", "es"],
        _ => &["", "s", "es", "a", "e", "i", "o", "u", "y", "n", "en", "em", "ie", "ow", "om", "owi", "ami", "ach"],
    };
    let mut stems = endings.iter().filter_map(|ending| key.strip_suffix(ending)).filter(|stem| stem.len() > 2);
    knows(key)
        || GRAMMAR.contains(key)
        || matches!(key, "session" | "mr" | "mrs" | "ms" | "dr" | "st")
        || stems.any(|stem| endings.iter().any(|ending| knows(&format!("{stem}{ending}"))))
}
