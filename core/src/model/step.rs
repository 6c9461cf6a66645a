//! What a run and the shell say to each other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::disclosure::Disclosure;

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
    /// Wait, send, and answer `response`, `timeout` or `unreachable`.
    Send {
        request: HttpRequest,
        progress: RunProgress,
    },
    /// Hand these prompts to the user, and answer `replies` with any that there are.
    Exchange {
        prompts: Vec<OpenPrompt>,
    },
    Done {
        result: RunResult,
    },
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum StepOutcome {
    Next,
    Cached { files: Vec<CacheFile> },
    Response { response: HttpResponse },
    Timeout,
    Unreachable { cause: String },
    Replies { replies: Vec<PastedReply> },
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
pub struct RunProgress {
    pub message: String,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OpenPrompt {
    pub hash: String,
    pub label: String,
    pub text: String,
    pub tokens: usize,
    /// Why the reply that was last given for it cannot be used. It completes "The reply ...".
    pub rejected: Option<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct PastedReply {
    pub hash: String,
    /// In any encoding that an editor saves.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

/// A job keeps its own answers, so only the other kinds of run have anything here.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct RunResult {
    pub models: Vec<String>,
    pub vectors: Vec<Vec<f32>>,
}
