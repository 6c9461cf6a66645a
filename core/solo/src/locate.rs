//! Finds the campaign's folder, `<game>/campaigns/<name>`.

use std::collections::BTreeSet;

use debrief_campaign::CampaignPlace;
use debrief_notes::markdown::file_name;
use debrief_notes::vault::Vault;
use debrief_notes::vault::join;
use debrief_text::problem::{Problem, ProblemCode, Result};
use serde::Deserialize;
use tsify::Tsify;

use super::log::Log;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FindIronsworn {
    /// The game's folder; empty for the vault's root.
    pub game: String,
    pub campaign: Option<String>,
    /// The campaign may have no folder yet.
    pub is_new: bool,
    /// The command belongs to a session under way, so the only campaign with one needs no naming.
    pub in_play: bool,
}

pub fn find_ironsworn(vault: &Vault, request: FindIronsworn) -> Result<CampaignPlace> {
    let folder = vault.spelled(&join(request.game.trim_matches('/'), "campaigns"));
    let inside = vault.paths().filter_map(|path| path.strip_prefix(&folder)?.strip_prefix('/')?.split_once('/'));
    let names: BTreeSet<_> = inside.map(|(name, _)| name).collect();
    let place = |name: &str| CampaignPlace { root: join(&folder, name) };
    let ask = |cause: String| {
        let choices: Vec<_> = names.iter().map(|name| (*name).to_owned()).collect();
        match choices.is_empty() {
            true => Problem::bad_input(format!("{folder} holds no campaign yet. Start a new one, and give it a name.")),
            false => {
                let message = format!("{cause} The campaigns in {folder} are: {}.", choices.join(", "));
                Problem::new(ProblemCode::SeveralCampaigns, message).with_choices(choices)
            }
        }
    };

    if let Some(wanted) = request.campaign.as_deref() {
        let known =
            names.get(wanted).or_else(|| names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()));
        return match known {
            Some(name) => Ok(place(name)),
            None if request.is_new && file_name::safe(wanted) == wanted => Ok(place(wanted)),
            None if request.is_new => {
                Err(Problem::bad_input(format!("{wanted} cannot be a folder's name. Try {}.", file_name::safe(wanted))))
            }
            None => Err(ask(format!("No campaign is called {wanted}."))),
        };
    }
    let is_open = |name: &&&str| {
        let log = vault.note(&vault.spelled(&join(&place(name).root, "SESSION.md")));
        log.is_some_and(|note| Log::read(note).open_session().is_some())
    };
    let likely: Vec<_> = names.iter().filter(|name| names.len() == 1 || request.in_play && is_open(name)).collect();
    match likely.as_slice() {
        [only] => Ok(place(only)),
        _ => Err(ask("Name a campaign.".to_owned())),
    }
}
