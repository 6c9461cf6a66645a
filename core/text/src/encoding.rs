//! Bytes to text.

use std::borrow::Cow;

use crate::problem::{Problem, Result};

/// Reads UTF-8, or what a byte order mark names. Line ends stay as saved. `name` is for the message.
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, _, true) => Err(Problem::bad_input(format!(
            "{name} is not UTF-8 text. Open it in a text editor, choose Save As, and pick the encoding UTF-8."
        ))),
    }
}
