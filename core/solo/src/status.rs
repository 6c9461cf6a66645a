//! What the shell shows or hands on without changing anything: the roll dialog's values, and a session's story.

use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::IronswornCampaign;
use super::dice::Rules;
use super::state::{Meter, STATS, State};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IronswornStatus {
    campaign: String,
    character: Option<String>,
    has_sheet: bool,
    has_log: bool,
    rules: Rules,
    /// The number of the session under way.
    open_session: Option<u32>,
    /// Only those that are known.
    stats: Vec<NamedValue>,
    meters: Vec<NamedValue>,
    /// The active ones, with their ticks.
    tracks: Vec<NamedValue>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct NamedValue {
    name: String,
    value: i32,
}

pub fn ironsworn_status(vault: &Vault, campaign: IronswornCampaign) -> Result<IronswornStatus> {
    let has_log = vault.contains(&campaign.log_path(vault));
    let game = has_log.then(|| campaign.open(vault)).transpose()?;
    let open_session = game.as_ref().and_then(|game| game.log.open_session()).map(|session| session.number);
    let rules = game.as_ref().map(|game| game.rules);
    let state = game.map_or_else(|| State::read(vault, &campaign.root), |game| game.state);
    let known = |name: &str| Some(NamedValue { name: name.to_owned(), value: state.character.value(name)? });
    let active = state.tracks.iter().filter(|track| track.is_active);
    Ok(IronswornStatus {
        campaign: campaign.name().to_owned(),
        has_sheet: state.has_sheet,
        has_log,
        rules: rules.unwrap_or_else(|| campaign.likely_rules(&state)),
        open_session,
        stats: STATS.into_iter().filter_map(known).collect(),
        meters: Meter::ALL.map(Meter::word).into_iter().filter_map(known).collect(),
        tracks: active
            .filter_map(|track| Some(NamedValue { name: track.name.clone(), value: track.ticks.as_ref()?.value }))
            .collect(),
        character: state.character.name,
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct StoryRequest {
    campaign: IronswornCampaign,
    /// The latest that ended, unless given.
    session: Option<u32>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct IronswornStory {
    name: String,
    /// The narrative entries, a paragraph each, under the session's date: an account that a debrief can read.
    text: String,
}

pub fn ironsworn_story(vault: &Vault, StoryRequest { campaign, session }: StoryRequest) -> Result<IronswornStory> {
    let log = campaign.open(vault)?.log;
    let last = log.sessions.last().map(|last| last.number);
    let over: Vec<_> = log.sessions.iter().filter(|played| played.is_ended || Some(played.number) != last).collect();
    let played = over.iter().rfind(|played| session.is_none_or(|number| played.number == number)).ok_or_else(|| {
        let numbers: Vec<_> = over.iter().map(|played| played.number.to_string()).collect();
        Problem::bad_input(match numbers.is_empty() {
            true => format!("No session of {} has ended yet.", campaign.name()),
            false => format!("The sessions of {} that have ended are: {}.", campaign.name(), numbers.join(", ")),
        })
    })?;
    let (name, told) = (format!("Session {} of {}", played.number, campaign.name()), played.narrative());
    if told.is_empty() {
        return Err(Problem::bad_input(format!("{name} has no narrative entries to debrief.")));
    }
    let properties = played.date.map(|date| format!("---\ndate: {date}\n---\n\n")).unwrap_or_default();
    Ok(IronswornStory { name, text: format!("{properties}{}\n", told.join("\n\n")) })
}
