//! A fixed list of phrases, found in text as whole words.

use aho_corasick::{AhoCorasick, MatchKind};

/// Ignores the case of ASCII letters, and the shape of apostrophes.
pub struct PhraseSet(AhoCorasick);

impl PhraseSet {
    /// `list` holds the phrases, separated by commas.
    #[expect(clippy::expect_used, reason = "a list in the source fails on every input or on none")]
    pub fn new(list: &str) -> Self {
        let curly = list.split(',').filter(|phrase| phrase.contains('\'')).map(|phrase| phrase.replace('\'', "’"));
        let phrases = list.split(',').map(str::to_owned).chain(curly);
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        Self(builder.kind(Some(aho_corasick::AhoCorasickKind::ContiguousNFA)).build(phrases).expect("a short list"))
    }

    pub fn count(&self, text: &str) -> usize {
        self.find(text).count()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    pub fn starts(&self, text: &str) -> bool {
        self.find(text).next().is_some_and(|found| found.start() == 0)
    }

    fn find(&self, text: &str) -> impl Iterator<Item = aho_corasick::Match> {
        self.0.find_iter(text).filter(|found| {
            !text[..found.start()].ends_with(char::is_alphanumeric)
                && !text[found.end()..].starts_with(char::is_alphanumeric)
        })
    }
}
