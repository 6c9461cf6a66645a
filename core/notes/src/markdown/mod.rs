//! Reading and splicing Markdown notes. Every byte outside a change stays.

pub mod address;
pub mod citation;
pub mod escape;
pub mod file_name;
pub mod frontmatter;
pub mod lines;
pub mod link;
pub mod merge;
pub mod outline;
pub mod passages;
mod plain;
pub mod private;
pub mod splice;
pub mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod veil;

pub use plain::plain;
