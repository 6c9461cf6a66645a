//! A transcript as one run of words, which stays much the same when its turns are cut otherwise.

use std::collections::BTreeSet;
use std::ops::Range;

use debrief_transcript::Turn;
use hashbrown::HashSet;

use super::Span;

/// Stands for a passage in a copy of a transcript that was saved without it.
pub const GAP: &str = "[off the record]";
/// Two sessions share few runs of this many words.
const SHINGLE: usize = 6;
const SIGNATURE_SHINGLES: usize = 8;

pub struct Words {
    spans: Vec<Span>,
    /// A hexadecimal digit for each word: enough to align two texts, too little to read one.
    pub symbols: Vec<u8>,
    /// Of all the words, whatever their case and punctuation.
    pub digest: u32,
    shingles: HashSet<u64>,
    /// Ahead of which words a passage was left out of this copy.
    pub gaps: BTreeSet<usize>,
}

impl Words {
    pub fn of(turns: &[Turn]) -> Self {
        let (mut spans, mut hashes, mut gaps) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (turn, Turn { text, .. }) in turns.iter().enumerate() {
            let mut start = 0;
            for (index, stretch) in text.split(GAP).enumerate() {
                gaps.extend((index > 0).then_some(spans.len()));
                for word in ranges(stretch) {
                    hashes.push(hash_of(&stretch[word.clone()]));
                    spans.push(Span { turn, start: start + word.start, end: start + word.end });
                }
                start += stretch.len() + GAP.len();
            }
        }
        let shingles = hashes.windows(SHINGLE.min(hashes.len()).max(1)).map(|run| mixed(run.iter().copied()) >> 36);
        Self {
            symbols: hashes.iter().map(|hash| b"0123456789abcdef"[(hash >> 60) as usize]).collect(),
            digest: (mixed(hashes.iter().copied()) >> 32) as u32,
            shingles: shingles.collect(),
            gaps,
            spans,
        }
    }

    /// A sample of the text's runs of words, most of which any later version of it still holds.
    pub fn signature(&self) -> Vec<u64> {
        self.sample(SIGNATURE_SHINGLES)
    }

    /// A larger one holds the smaller.
    pub fn sample(&self, shingles: usize) -> Vec<u64> {
        let ranked: BTreeSet<_> = self.shingles.iter().map(|&shingle| (mixed([shingle]), shingle)).collect();
        ranked.into_iter().take(shingles).map(|(_, shingle)| shingle).collect()
    }

    pub fn shared_with(&self, signature: &[u64]) -> usize {
        signature.iter().filter(|shingle| self.shingles.contains(*shingle)).count()
    }

    /// The words that lie, in whole or in part, between two places. Each is a turn and a byte in it.
    pub fn between(&self, from: (usize, usize), to: (usize, usize)) -> Range<usize> {
        self.spans.partition_point(|word| (word.turn, word.end) <= from)
            ..self.spans.partition_point(|word| (word.turn, word.start) < to)
    }

    /// One for each turn that the words are in.
    pub fn spans(&self, words: Range<usize>) -> impl Iterator<Item = Span> {
        let turns = self.spans.get(words).unwrap_or_default().chunk_by(|one, next| one.turn == next.turn);
        turns.filter_map(|words| Some(Span { end: words.last()?.end, ..*words.first()? }))
    }
}

/// Each word with its punctuation. In scripts that put no spaces between words, each character is one.
pub fn ranges(text: &str) -> Vec<Range<usize>> {
    let (mut words, mut is_open) = (Vec::<Range<usize>>::new(), false);
    for (at, letter) in text.char_indices() {
        let stands_alone = matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        let end = at + letter.len_utf8();
        match words.last_mut() {
            _ if letter.is_whitespace() => {}
            Some(word) if is_open && !stands_alone => word.end = end,
            _ => words.push(at..end),
        }
        is_open = !letter.is_whitespace() && !stands_alone;
    }
    words
}

fn hash_of(word: &str) -> u64 {
    mixed(word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(u64::from))
}

/// Marks are stored, so this must give the same in every release.
fn mixed(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, value| {
        let hash = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash ^ (hash >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    })
}
