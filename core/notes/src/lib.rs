//! The vault's copy, and reading, splicing and merging its Markdown. Every byte outside a change stays.

pub mod markdown;
pub mod vault;
