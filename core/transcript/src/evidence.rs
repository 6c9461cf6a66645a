//! Where a claim comes from.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A verbatim passage of one turn. Make one with [`crate::Transcript::cite`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Evidence {
    /// The first and last line of the source file, from 1.
    pub lines: [u32; 2],
    pub quote: String,
    /// The label as written.
    pub speaker: Option<String>,
    /// As a reader expects it: `12:03` or `1:02:03`.
    pub time: Option<String>,
    /// The index of the turn.
    pub turn: usize,
    /// Where the quote starts in the turn's text, in bytes.
    pub start: usize,
    /// Where it starts in the source, in UTF-16 code units, a line end counting as one.
    #[serde(default)]
    #[tsify(optional)]
    pub offset: Option<u32>,
    /// The source file's name, when the session spans several.
    pub file: Option<String>,
}
