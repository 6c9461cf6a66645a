//! Each failure ends in another try, a smaller part or a message.

use super::address::Address;
use super::config::{ModelConfig, Provider};
use super::conform::NO_FINDINGS;
use super::failure::Failure;

/// How long an overloaded service is waited for, in all.
const PATIENCE_MS: u32 = 300_000;
const PATIENCE_WITH_FAULT_MS: u32 = 15_000;
const LONGEST_BACKOFF_MS: u32 = 60_000;
const MOST_BUSY_TRIES: u32 = 12;

pub struct Retry {
    pub wait_ms: u32,
    /// Completes "Again: ...".
    pub why: String,
}

/// The failures of one request, of any kind.
#[derive(Debug, Default)]
pub struct Tries {
    busy: u32,
    waited_ms: u32,
    lost: u32,
    /// What was wrong with the last reply, to tell the model.
    pub complaint: Option<&'static str>,
}

impl Tries {
    /// The next try, unless it is time to give up.
    pub fn after(&mut self, failure: &Failure) -> Option<Retry> {
        let retry = |wait_ms, why: &str| Some(Retry { wait_ms, why: why.to_owned() });
        match failure {
            Failure::Busy { wait_ms, broken, .. } => {
                let patience = if *broken && wait_ms.is_none() { PATIENCE_WITH_FAULT_MS } else { PATIENCE_MS };
                let wait_ms = wait_ms.unwrap_or((1000 << self.busy.min(6)).min(LONGEST_BACKOFF_MS));
                self.busy += 1;
                self.waited_ms = self.waited_ms.saturating_add(wait_ms);
                retry(wait_ms, "the server is busy")
                    .filter(|_| self.busy < MOST_BUSY_TRIES && self.waited_ms <= patience)
            }
            Failure::Malformed(fault) if self.complaint.is_none() => {
                self.complaint = Some(fault);
                retry(0, &format!("the reply {fault}"))
            }
            Failure::Suspended => retry(0, "the app was in the background"),
            Failure::Timeout | Failure::Unreachable(_) if self.lost == 0 => {
                self.lost += 1;
                retry(500, "no answer came")
            }
            _ => None,
        }
    }

    /// Whether asking for half as much is the better next try.
    pub(super) fn calls_for_less(&self, failure: &Failure) -> bool {
        match failure {
            Failure::Malformed(fault) => self.complaint.is_some() && *fault != NO_FINDINGS,
            _ => matches!(failure, Failure::Timeout | Failure::Overflow | Failure::CutOff(_)),
        }
    }
}

/// What happened and what to do about it.
pub fn explain(failure: &Failure, config: &ModelConfig, address: &Address) -> String {
    let (host, model) = (&address.host, &config.model);
    match failure {
        Failure::Exited(code, words) if words.is_empty() => format!("The model command ended with exit code {code}."),
        Failure::Exited(code, words) => format!("The model command ended with exit code {code} ({words})."),
        _ if config.is_command() => explain_command(failure, config),
        Failure::Unreachable(cause) => {
            let advice = match config.provider {
                Provider::Ollama => "Start Ollama, or check the address.",
                _ if address.is_this_device() => "Start the server, or check the address.",
                _ => "Check the connection and the address.",
            };
            format!("Could not reach {host} ({cause}). {advice}")
        }
        Failure::Suspended => "The request was lost while the app was in the background. Try again.".to_owned(),
        Failure::Timeout => format!(
            "{host} did not answer within {} s. Allow more time, or choose a faster model or a smaller context size.",
            config.timeout_ms() / 1000
        ),
        Failure::Busy { detail, wait_ms: Some(wait), .. } if *wait > PATIENCE_MS => {
            format!("{host} asks to wait {} minutes ({detail}). Try again then.", wait.div_ceil(60_000))
        }
        Failure::Busy { detail, .. } => format!("{host} is busy or failing ({detail}). Try again later."),
        Failure::WrongKey => format!("{host} did not accept the API key, or got none. Check the key."),
        Failure::NoCredit(detail) => format!("The account at {host} is out of credit ({detail}). Check its billing."),
        Failure::NotFound(detail) if model.is_empty() => {
            format!("{host} has no such API ({detail}). Check the address.")
        }
        Failure::NotFound(detail) if config.provider == Provider::Ollama => {
            format!("{host} does not have {model} ({detail}). Run \"ollama pull {model}\", or choose another model.")
        }
        Failure::NotFound(detail) => format!("{host} does not know {model} ({detail}). Check the model and address."),
        Failure::Redirected => format!("{host} redirects to another address. Give that address instead."),
        Failure::Overflow => format!(
            "The text does not fit in the context of {model}, which seems smaller than the {} tokens that are set. \
             Set the size that the server really uses, or load the model with a larger one.",
            config.context()
        ),
        Failure::CutOff(_) => {
            format!(
                "{model} ran into its length limit before it gave an answer. Set a larger context size, or choose another model."
            )
        }
        Failure::Refused(detail) => format!(
            "{model} declined to answer ({detail}). Mark the passage at fault off the record, or choose another model."
        ),
        Failure::Malformed(NO_FINDINGS) => format!("{model} reported nothing, twice. Choose a more capable model."),
        Failure::Malformed(fault) => {
            format!("The reply from {host} {fault}. Check the address, or choose a more capable model.")
        }
        Failure::Unsupported(_, detail) | Failure::Rejected(detail) => {
            format!("{host} rejected the request ({detail}).")
        }
    }
}

fn explain_command(failure: &Failure, config: &ModelConfig) -> String {
    match failure {
        Failure::Unreachable(cause) => format!("The model command could not be run ({cause})."),
        Failure::Timeout => format!("The model command did not end within {} s.", config.timeout_ms() / 1000),
        Failure::Malformed(fault) => format!("The model command's output {fault}."),
        _ => "The text is too much for the model command. Set a smaller context size.".to_owned(),
    }
}
