//! The engine of Session Debrief. It decides everything and does no I/O: see `docs/architecture.md`.

pub mod audience;
pub mod campaign;
pub mod chat;
pub mod encoding;
pub mod engine;
pub mod evidence;
pub mod extract;
pub mod findings;
pub mod fingerprint;
pub mod language;
pub mod legacy;
pub mod markdown;
pub mod model;
pub mod names;
pub mod pattern;
pub mod phrase_set;
pub mod plan;
pub mod problem;
pub mod review;
pub mod search;
pub mod sorting;
pub mod text;
pub mod transcript;
pub mod vault;
pub mod wasm;
pub mod workflows;
