//! `glossary.md`: the corrections that the user made in earlier reviews.

#[derive(Debug, Clone, Default)]
pub struct Glossary {
    /// A speaker label, and who it stands for: `GM`, a player's or character's name, or `nobody`.
    pub speakers: Vec<(String, String)>,
    /// A misheard spelling, and the right name.
    pub spellings: Vec<(String, String)>,
    pub ignored_names: Vec<String>,
    pub dismissed_flags: Vec<String>,
}
