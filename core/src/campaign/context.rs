//! The properties of `campaign-context.md`.

#[derive(Debug, Clone, Default)]
pub struct Context {
    pub campaign_name: Option<String>,
    pub system: Option<String>,
    pub edition: Option<String>,
    pub setting: Option<String>,
    pub tone: Option<String>,
    pub lang: Option<String>,
    pub obsidian: bool,
    pub house_rules: Vec<String>,
    pub gm: Option<String>,
    /// The names that the group goes by.
    pub party: Vec<String>,
    pub players: Vec<Player>,
}

#[derive(Debug, Clone, Default)]
pub struct Player {
    /// Empty when only the character is known.
    pub name: String,
    /// Empty when only the player is known.
    pub character: String,
    pub class: Option<String>,
    pub level: Option<String>,
    pub pronouns: Option<String>,
    /// Other names of the character.
    pub aliases: Vec<String>,
}
