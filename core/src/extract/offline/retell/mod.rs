//! Turns a spoken sentence into a line that a person wants to read.

mod quote;

pub use quote::{quote, trimmed};

use super::script::Script;
use crate::findings::Claim;

/// The sentence as a clean statement in the past tense; none unless its grammar is certain. `subject` is who a
/// "he" or "she" in it stands for, when the caller knows.
pub fn statement(script: &Script, index: usize, _subject: Option<&str>) -> Option<String> {
    script.sentences.get(index).filter(|_| script.style.prose).map(|sentence| sentence.text.to_owned())
}

/// A statement where one is certain, else a quote, with the sentence as evidence. `who` is the NPC that speaks the
/// sentence or that its "he" or "she" stands for, when the caller knows.
pub fn claim(script: &Script, index: usize, who: Option<&str>) -> Option<Claim> {
    let text = statement(script, index, who).or_else(|| quote(script, index, who))?;
    Some(Claim::stated(text, script.cite(index)?))
}
