//! Writes what a player starts with: the state files of a new character, and a new vow.

use debrief_campaign::plan::{Draft, blocks};
use debrief_notes::markdown::link::links_in;
use debrief_notes::markdown::{escape, outline, splice};
use debrief_notes::vault::Vault;
use debrief_text::language::{capitalised, fold};
use debrief_text::problem::{Problem, Result};

use super::IronswornCampaign;
use super::dice::{FULL_TRACK, Rank};
use super::state::{STATS, State, track_group};

pub const CREATE_A_SHEET: &str =
    "Start the campaign again with a name and five stats: that adds a sheet and keeps the log.";
const HIGHEST_STAT: i32 = 5;
const NO_VOWS: &str = "# Vows\n\n## Active\n\n## Completed\n\n## Forsaken\n";

/// The sheet, and the other state files that are missing.
pub fn create_character(
    campaign: &IronswornCampaign,
    vault: &Vault,
    draft: &mut Draft,
    name: &str,
    stats: &[i32],
) -> Result<()> {
    if State::read(vault, &campaign.root).has_sheet {
        return Err(Problem::bad_input(format!(
            "{} has a character sheet already, which is left as it is.",
            campaign.name()
        )));
    }
    if fold(name).is_empty() {
        return Err(Problem::bad_input("The character needs a name."));
    }
    let stats =
        <[i32; 5]>::try_from(stats).ok().filter(|stats| stats.iter().all(|stat| (0..=HIGHEST_STAT).contains(stat)));
    let stats = stats.ok_or_else(|| {
        Problem::bad_input(format!("Give five stats from 0 to {HIGHEST_STAT}, in this order: {}.", STATS.join(", ")))
    })?;
    let titles = STATS.map(capitalised);
    // Without a maximum and a reset of its own, momentum follows the debilities.
    let sheet = format!(
        "# {}\n\n## Stats\n\n{}\n\n## Meters\n\n- Health: 5 / 5\n- Spirit: 5 / 5\n- Supply: 5 / 5\n- Momentum: +2\n\n\
         ## Debilities\n\n## Assets\n\n## Experience\n",
        escape::heading(name),
        blocks::table(titles.each_ref().map(String::as_str), [stats.map(|stat| stat.to_string())]),
    );
    let bonds = format!("# Bonds\n\nTrack: 0/{FULL_TRACK} ticks\n\n## Connections\n");
    for (file, text) in
        [("CHARACTER.md", &*sheet), ("VOWS.md", NO_VOWS), ("BONDS.md", &bonds), ("TRUTHS.md", "# Truths\n")]
    {
        let path = campaign.path(vault, file);
        if !vault.contains(&path) {
            draft.write(&path, text.to_owned(), "");
        }
    }
    Ok(())
}

pub fn swear_vow(campaign: &IronswornCampaign, vault: &Vault, draft: &mut Draft, name: &str, rank: Rank) -> Result<()> {
    if fold(name).is_empty() {
        return Err(Problem::bad_input("A vow needs some words."));
    }
    // The log knows a track by its name alone, so a namesake would inherit its progress.
    if let Some(twin) = State::read(vault, &campaign.root).tracks.iter().find(|track| fold(&track.name) == fold(name)) {
        return Err(Problem::bad_input(format!(
            "There is a track called “{}” already. Word the vow differently.",
            twin.name
        )));
    }
    let path = campaign.path(vault, "VOWS.md");
    let text = vault.note(&path).map(|note| note.writable()).transpose()?.map_or(NO_VOWS, |note| &note.text);
    let vow = format!("{} ({}, 0/{FULL_TRACK} ticks)", with_links(name), rank.word());
    let group = |active| {
        outline::sections(text)
            .into_iter()
            .find(|section| section.level > 1 && track_group(&fold(&section.title)) == Some(active))
    };
    let sworn = match (group(true), group(false)) {
        (Some(active), _) => {
            splice::insert_block(text, active.body.end, &format!("{} {vow}", "#".repeat((active.level + 1).min(6))))
        }
        (None, Some(ended)) => splice::insert_block(text, ended.heading.start, &format!("### {vow}")),
        (None, None) => splice::append(text, &format!("### {vow}")),
    };
    draft.write(&path, sworn, &format!("{} ({})", escape::one_line(name), rank.word()));
    Ok(())
}

/// For a heading: inert, but for the wikilinks that the player typed.
fn with_links(name: &str) -> String {
    let name = escape::one_line(name);
    let links = links_in(&name).into_iter().filter_map(|link| name.get(link.range));
    let links = links.filter(|link| link.starts_with("[[") && !name.contains('!'));
    links.fold(escape::heading(&name), |heading, link| heading.replace(&escape::heading(link), link))
}
