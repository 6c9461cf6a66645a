//! Errors, as values that a game master can act on.

use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Problem {
    pub code: ProblemCode,
    /// Names the file and the cause, and says what to do next.
    pub message: String,
    /// What the user may pick from to get past the problem, such as the vault's campaigns.
    pub choices: Vec<String>,
}

/// Only the cases that a shell reacts to differently have a code of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemCode {
    BadInput,
    NoCampaign,
    SeveralCampaigns,
    NoOpenSession,
    /// The shell and the engine disagree, or the engine stopped: not the user's doing.
    Internal,
}

impl Problem {
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), choices: Vec::new() }
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ProblemCode::BadInput, message)
    }

    pub fn with_choices(self, choices: Vec<String>) -> Self {
        Self { choices, ..self }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
