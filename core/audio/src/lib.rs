//! Recordings in, uploads of speech out, and what speech servers make of them. It does no I/O.
//!
//! A recording is decoded twice, and never held whole. [`Listening`] finds where each file has speech, so that the
//! user can be told how much will be sent. [`Sending`] then cuts that speech into uploads, and puts what the server
//! heard back on the recording's clock. Times are in milliseconds.

mod arrange;
mod bytes;
mod cut;
mod decode;
mod listen;
mod provider;
mod reply;
mod request;
mod resample;
mod send;
mod source;
mod speech;
mod voices;

pub use arrange::{Track, arrange};
pub use bytes::ReadAt;
pub use listen::{Heard, Listening};
pub use provider::{Service, SpeechProvider};
pub use reply::Utterance;
pub use request::Upload;
pub use send::{Next, Sending};
pub use source::Source;

/// Samples in a millisecond of the 16 kHz mono sound that speech models take.
const PER_MS: usize = 16;

pub type Span = std::ops::Range<u32>;

/// Names the file and the cause, and says what to do next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unreadable(pub String);

pub type Result<T> = std::result::Result<T, Unreadable>;

fn length(span: &Span) -> u32 {
    span.end.saturating_sub(span.start)
}

fn overlap(one: &Span, other: &Span) -> u32 {
    length(&(one.start.max(other.start)..one.end.min(other.end)))
}

/// `1:02:03`.
pub fn clock(ms: u32) -> String {
    let seconds = ms / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
