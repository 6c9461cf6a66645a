//! Each failure ends in another try, a smaller part or a message.

use super::address::Address;
use super::config::{ModelConfig, Provider};
use super::conform::NO_FINDINGS;
use super::failure::Failure;
use super::wire::Dialect;

const MOST_BUSY_TRIES: u32 = 5;
const LONGEST_WAIT_MS: u32 = 120_000;

pub enum Remedy {
    Retry { wait_ms: u32, why: String },
    Divide,
    GiveUp,
}

/// The failures of the request in hand.
#[derive(Debug, Default)]
pub struct Tries {
    busy: u32,
    lost: u32,
    /// What was wrong with the last reply, to tell the model.
    pub complaint: Option<&'static str>,
}

impl Tries {
    /// Someone who is waiting for a connection test wants to hear of the first failure, so is not `patient`.
    pub fn remedy(&mut self, failure: &Failure, divisible: bool, patient: bool, dialect: &mut Dialect) -> Remedy {
        let retry = |wait_ms, why: &str| Remedy::Retry { wait_ms, why: why.to_owned() };
        match failure {
            Failure::Unsupported(feature, _) if dialect.avoid(*feature) => {
                retry(0, "the server wants a simpler request")
            }
            _ if !patient => Remedy::GiveUp,
            Failure::Busy { wait_ms, .. } => {
                let wait_ms = wait_ms.unwrap_or(1000 << self.busy);
                self.busy += 1;
                if self.busy >= MOST_BUSY_TRIES || wait_ms > LONGEST_WAIT_MS {
                    return Remedy::GiveUp;
                }
                retry(wait_ms, &format!("the server is busy, so waiting {} s", wait_ms.div_ceil(1000)))
            }
            Failure::Malformed(fault) if self.complaint.is_none() => {
                self.complaint = Some(fault);
                retry(0, &format!("the reply {fault}"))
            }
            Failure::Malformed(NO_FINDINGS) => Remedy::GiveUp,
            Failure::Timeout | Failure::Overflow | Failure::CutOff(_) | Failure::Malformed(_) if divisible => {
                Remedy::Divide
            }
            Failure::Timeout | Failure::Unreachable(_) if self.lost == 0 => {
                self.lost += 1;
                retry(500, "no answer came")
            }
            _ => Remedy::GiveUp,
        }
    }
}

/// What happened and what to do about it.
pub fn explain(failure: &Failure, config: &ModelConfig, address: &Address) -> String {
    let (host, model) = (&address.host, &config.model);
    match failure {
        Failure::Unreachable(cause) => {
            let advice = match config.provider {
                Provider::Ollama => "Start Ollama, or check the address.",
                _ if address.is_this_device() => "Start the server, or check the address.",
                _ => "Check the connection and the address.",
            };
            format!("Could not reach {host} ({cause}). {advice}")
        }
        Failure::Timeout => format!(
            "{host} did not answer within {} s. Allow more time, or choose a faster model or a smaller context size.",
            config.timeout_ms() / 1000
        ),
        Failure::Busy { detail, wait_ms: Some(wait) } if *wait > LONGEST_WAIT_MS => {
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
