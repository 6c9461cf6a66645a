//! Refuses a file that holds far more speech than a session, before the time and memory to read it all are spent.

use debrief_text::problem::{Problem, Result};

use super::segment::Reading;
use super::source::{Source, refusal};
use super::{read_layout, records};

/// The extractors need many times the memory of the speech itself.
pub const MAX_SPEECH_BYTES: usize = 10 * 1024 * 1024;
const SAMPLE: usize = 128 * 1024;

pub fn too_much_speech(name: &str) -> Problem {
    refusal(name, "holds over 10 MB of speech, or about 200 hours of play. Split it by session.")
}

pub fn speech_in(reading: &Reading) -> usize {
    reading.segments.iter().map(|segment| segment.text().len()).sum()
}

/// Judges by the share of speech in the text's start. A part of JSON cannot be read, so its reader counts as it goes.
pub fn check_estimate(name: &str, text: &str) -> Result<()> {
    if text.len() <= MAX_SPEECH_BYTES || records::is_json(text) {
        return Ok(());
    }
    let start = (0..=SAMPLE).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    let speech = read_layout(&Source::of(name, start)).map_or(0, |reading| speech_in(&reading));
    // The margin is for a start that is unlike the rest.
    let is_too_much = speech.saturating_mul(text.len() / SAMPLE) > MAX_SPEECH_BYTES / 5 * 6;
    if is_too_much { Err(too_much_speech(name)) } else { Ok(()) }
}
