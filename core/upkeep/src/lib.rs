//! Setting a campaign up, and the tools for the time between sessions.

pub mod between;
pub mod setup;
pub mod tidy;
