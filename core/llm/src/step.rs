//! What a run and the shell say to each other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

use super::disclosure::Disclosure;
use super::failure::{Failure, shortened};

/// What the shell is to do next.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Step {
    /// Read these cache files, and answer `cached`.
    Recall {
        names: Vec<String>,
    },
    /// Write these cache files, and answer `next`.
    Save {
        files: Vec<CacheFile>,
    },
    /// Show this, and answer `next` only if the user agrees.
    Disclose {
        disclosure: Disclosure,
    },
    /// Start these beside any that are under way, and answer `sent` for the first of them all to end.
    Send {
        requests: Vec<Sending>,
        progress: Option<RunProgress>,
    },
    /// Hand these prompts to the user, and answer `replies` with any that there are.
    Exchange {
        prompts: Vec<OpenPrompt>,
    },
    /// The end of a replay for which the saved replies are not enough.
    Unanswered,
    Done {
        result: RunResult,
    },
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum StepOutcome {
    Next,
    Cached { files: Vec<CacheFile> },
    Sent { id: String, delivery: Delivery },
    Replies { replies: Vec<PastedReply> },
}

#[derive(Debug, Serialize, Tsify)]
pub struct Sending {
    pub id: String,
    pub request: HttpRequest,
}

/// How a request went.
#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Delivery {
    Response { response: HttpResponse },
    Timeout,
    Unreachable { cause: String },
    // No answer came while the system had the app suspended. It is in front again.
    Suspended,
}

impl Delivery {
    pub fn response(&self) -> Result<&HttpResponse, Failure> {
        match self {
            Self::Response { response } => Ok(response),
            Self::Timeout => Err(Failure::Timeout),
            Self::Suspended => Err(Failure::Suspended),
            Self::Unreachable { cause } => Err(Failure::Unreachable(shortened(cause))),
        }
    }
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct CacheFile {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HttpRequest {
    pub url: String,
    pub headers: BTreeMap<&'static str, &'static str>,
    /// The header that takes the key, if there is one, and what goes in front of the key.
    pub key_header: (&'static str, &'static str),
    /// Posted when there is one; otherwise the request is a GET.
    pub body: Option<String>,
    pub wait_ms: u32,
    pub timeout_ms: u32,
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HttpResponse {
    pub status: u16,
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// Milliseconds since 1970, for a `Retry-After` that is a date.
    pub received_at: f64,
}

impl HttpResponse {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunProgress {
    pub message: String,
    pub done: usize,
    pub total: usize,
    /// The time until the next try, to count down.
    #[serde(default)]
    pub wait_ms: u32,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpenPrompt {
    pub hash: String,
    pub label: String,
    pub text: String,
    pub tokens: usize,
    /// It can be answered with `tooLong`.
    pub divisible: bool,
    /// Why the reply that was last given for it cannot be used. It completes "The reply ...".
    pub rejected: Option<String>,
    /// When that reply was cut off: what to tell the chat, whose answer is then one more piece.
    pub ask_for_rest: Option<&'static str>,
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PastedReply {
    pub hash: String,
    /// The reply and its continuations, in any encoding that an editor saves.
    #[tsify(type = "Uint8Array[]")]
    pub pieces: Vec<ByteBuf>,
    /// The chat turned the prompt down, so its halves are wanted.
    #[serde(default)]
    pub too_long: bool,
}

/// A job keeps its own answers, so only the other kinds of run have models or vectors here.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct RunResult {
    pub models: Vec<String>,
    pub vectors: Vec<Vec<f32>>,
    /// A sentence on the tokens that it took.
    pub usage: Option<String>,
}
