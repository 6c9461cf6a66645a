//! What the user is told before the first request: where the text goes, and how much of it.

use debrief_text::language::counted;
use serde::Serialize;
use tsify::Tsify;

use super::address::Address;
use super::config::{ModelConfig, Provider};
use super::consult::Announcement;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Disclosure {
    /// Where, what, how much, and what is held back: each a label and a sentence.
    pub facts: Vec<(&'static str, String)>,
    pub leaves_device: bool,
    /// Sent in all, roughly. Replies come on top.
    pub tokens: usize,
}

/// `sizes` are the tokens of each request that is known so far.
pub(super) fn disclose(config: &ModelConfig, address: &Address, told: &Announcement, sizes: &[usize]) -> Disclosure {
    let (destination, leaves_device) = destination(config, address);
    let tokens = rounded(sizes.iter().sum::<usize>() + told.later_tokens);
    let noun = if config.provider == Provider::Exchange { "prompt" } else { "request" };
    let count = sizes.len() + usize::from(told.later_tokens > 0);
    let requests = counted(count, noun);
    let or_more = if told.later_tokens > 0 { " or more" } else { "" };
    let private = if config.allow_private {
        "Included, as you allowed. Passages that are off the record are left out."
    } else {
        "Left out, as are passages that are off the record."
    };
    let what = if told.what.is_empty() { "the text of this review" } else { &told.what };
    let mut facts = vec![
        ("Goes to", destination),
        ("What", format!("{}.", debrief_text::language::capitalised(what))),
        ("How much", format!("About {} tokens in {requests}{or_more}, plus the replies.", grouped(tokens as u64))),
        ("Private text", private.to_owned()),
    ];
    facts.extend(training(config).map(|terms| ("Training", terms.to_owned())));
    Disclosure { facts, leaves_device, tokens }
}

/// Said where a provider's usual terms let it learn from what it is sent.
fn training(config: &ModelConfig) -> Option<&'static str> {
    match config.provider {
        Provider::Gemini => Some(
            "On Gemini's free tier, Google trains on what it is sent, and its reviewers may read it. On a paid tier \
             it does not.",
        ),
        Provider::Openrouter if config.model.ends_with(":free") => {
            Some("The provider of a free model may train on what it is sent. OpenRouter's privacy settings decide.")
        }
        _ => None,
    }
}

fn destination(config: &ModelConfig, address: &Address) -> (String, bool) {
    let (model, host, label) = (&config.model, &address.host, config.provider.facts().label);
    let in_ollamas_cloud = model.ends_with(":cloud") || model.ends_with("-cloud");
    match config.provider {
        _ if config.is_command() => ("The model command, and wherever that sends it.".to_owned(), true),
        Provider::Exchange => ("Whichever chat you paste the prompts into. Nothing is sent for you.".to_owned(), true),
        Provider::Ollama if in_ollamas_cloud => (format!("{model} in Ollama's cloud, by way of {host}."), true),
        _ if address.is_this_device() => (format!("{model} at {host} ({label}), on this device."), false),
        _ if address.encrypted => (format!("{model} at {host} ({label}). The text leaves this device."), true),
        _ => (format!("{model} at {host} ({label}). The text leaves this device, unencrypted."), true),
    }
}

/// Up to two significant digits: more would claim a precision that the estimate lacks.
fn rounded(count: usize) -> usize {
    let unit = 10usize.pow(count.checked_ilog10().unwrap_or(0).saturating_sub(1));
    count.div_ceil(unit).saturating_mul(unit)
}

pub(super) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
