//! Recognises a transcript that was corrected or saved in another format, without holding any of its words.

use std::collections::BTreeSet;

use debrief_text::language::fold;
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

const SAMPLES: usize = 32;
const RUN_WORDS: usize = 4;
const SAMPLE_DIGITS: usize = 8;

/// A sample of a text's runs of words. Records hold these, so the hash is fixed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Sketch(String);

impl Sketch {
    pub fn of<'a>(passages: impl Iterator<Item = &'a str>) -> Self {
        let runs: BTreeSet<u64> = passages.flat_map(runs).collect();
        // The high half picks the sample, which leaves the low half to tell runs apart.
        Self(runs.into_iter().take(SAMPLES).map(|run| format!("{:08x}", run as u32)).collect())
    }

    /// What sketches are looked for in.
    pub fn runs_of<'a>(passages: impl Iterator<Item = &'a str>) -> HashSet<u32> {
        passages.flat_map(runs).map(|run| run as u32).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The percentage of its samples that are among `runs`.
    pub fn share_in(&self, runs: &HashSet<u32>) -> usize {
        let samples = self.0.as_bytes().chunks(SAMPLE_DIGITS);
        let count = samples.len().max(1);
        let samples = samples.filter_map(|digits| u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
        samples.filter(|sample| runs.contains(sample)).count() * 100 / count
    }
}

fn runs(passage: &str) -> Vec<u64> {
    let folded = fold(passage);
    let words: Vec<&str> = folded.split(' ').collect();
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = |run: &[&str]| run.iter().flat_map(|word| word.bytes()).fold(0xcbf2_9ce4_8422_2325, fnv);
    words.windows(RUN_WORDS).map(hash).collect()
}
