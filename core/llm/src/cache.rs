//! Finished answers, kept so that a cancelled or failed run resumes without paying twice.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::address::Address;
use super::config::ModelConfig;

const VERSION: u32 = 1;

/// How a question ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Outcome {
    Answered {
        value: Value,
        /// What was lost in reading it.
        warning: Option<String>,
    },
    /// It was too much at once, so its halves are asked instead.
    Divided,
    /// It took too long, so its halves are asked instead, but only in that run.
    TimedOut,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    outcome: Outcome,
}

/// An answer belongs to one prompt and one model.
pub fn name(config: &ModelConfig, address: &Address, hash: &str) -> String {
    format!("{}.json", digest(&[hash, &address.base, &config.model, &config.context().to_string()]))
}

pub fn write(outcome: Outcome) -> String {
    serde_json::to_string(&Entry { version: VERSION, outcome }).unwrap_or_default()
}

/// None for an entry that is damaged or of another version: the question is then asked again.
pub fn read(text: &str) -> Option<Outcome> {
    serde_json::from_str::<Entry>(text).ok().filter(|entry| entry.version == VERSION).map(|entry| entry.outcome)
}

pub fn digest(parts: &[&str]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part.as_bytes());
        hasher.update([0]);
    }
    hasher.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
