mod escaping;
mod frontmatter;
mod linking;
mod privacy;
mod splicing;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Text made of the given pieces, which meets syntax far more often than random characters do.
fn text_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const MARKDOWN: &[&str] = &[
    " ", " ", " ", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "    ", "word", "é", "墨", "🐉", "1", "1.", "x", "Orrik", "Orrik",
    "#", "## ", "## DM Secrets", "-", "- ", "---", "+", ">", "> ", "*", "**", "_", "~", "~~", "=", "==", "`", "```", "|", "\\",
    "[", "]", "[[", "]]", "(", ")", "!", "^", "[^", "[!", ":", "::", "$", "$$", "%", "%%", "<", "<%", "%>", "<!--", "-->",
    "<b>", "&", "&lt;", "amp;", "'", "\"", "{{", "}}", "https://", "www.", "@", "\u{feff}", "\u{202e}", "\u{1b}", "\u{301}",
];
