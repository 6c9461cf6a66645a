//! What a speech server is told about the campaign.

use debrief_campaign::Campaign;
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::language::{Language, fold};
use hashbrown::HashSet;

const RECENT_SESSIONS: usize = 5;
const LONGEST_NAME: usize = 60;

/// The party, then whatever the recaps named most lately. `vault` is the public one. Other names of NPCs stay out, since
/// one may be a secret that is not marked as such.
pub fn names(vault: &Vault, root: &str) -> Vec<String> {
    let Ok(campaign) = Campaign::load(vault, root) else { return Vec::new() };
    let recent = campaign.sessions.iter().rev().take(RECENT_SESSIONS);
    let recaps: Vec<String> = recent.filter_map(|session| Some(fold(&vault.note(&session.path)?.text))).collect();
    let age = |name: &String| {
        let name = fold(name);
        recaps.iter().position(|recap| recap.contains(&name))
    };

    // A corrected spelling may be of a private note's name, unless a recap has it in the open.
    let corrected = campaign.glossary.spellings.iter().map(|(_, name)| name).filter(|name| age(name).is_some());
    let mut others: Vec<_> = campaign.entities.iter().map(|entity| &entity.name).chain(corrected).collect();
    others.order_by_cached_key(|name| age(name).unwrap_or(RECENT_SESSIONS));

    let characters = campaign.context.players.iter().map(|player| &player.character);
    let mut seen = HashSet::new();
    let names = characters.chain(&campaign.context.party).chain(others);
    let names = names.filter(|name| (2..=LONGEST_NAME).contains(&name.len()) && seen.insert(fold(name)));
    names.cloned().collect()
}

/// Of two letters. Servers know many more languages than there are headings for.
pub fn language_code(lang: &str) -> Option<String> {
    let code = match Language::named(lang) {
        Some(Language::English) => "en",
        Some(Language::French) => "fr",
        Some(Language::German) => "de",
        Some(Language::Spanish) => "es",
        Some(Language::Italian) => "it",
        Some(Language::Portuguese) => "pt",
        Some(Language::Polish) => "pl",
        None => lang.split(['-', '_']).next()?,
    };
    (code.len() == 2 && code.bytes().all(|letter| letter.is_ascii_alphabetic())).then(|| code.to_ascii_lowercase())
}
