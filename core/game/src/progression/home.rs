//! A campaign in either layout: around `campaign-context.md`, or around `lore/_players.md`.

use debrief_campaign::{CONTEXT_NOTE, Campaign, Entity, Folder, Naming, aliases, marks, note_name};
use debrief_notes::markdown::frontmatter::Properties;
use debrief_notes::markdown::plain;
use debrief_notes::vault::{LoadedFile, Note, Vault, basename, join};
use debrief_text::problem::{Problem, Result};

use super::roster::{self, Member};

pub const PLAYERS_NOTE: &str = "lore/_players.md";

/// What a context note would say of the layout that has none.
const LORE_LAYOUT: &str = "---\nfile_names: natural\nfolders:\n  sessions: [logs, sessions]\n---\n";

pub struct Home {
    pub campaign: Campaign,
    pub members: Vec<Member>,
    /// The path of `_players.md`, if there is one.
    pub(super) players_note: Option<String>,
}

impl Home {
    /// Fails when no character is on the roster.
    pub(super) fn load(vault: &Vault, root: &str) -> Result<Self> {
        let mut home = Self::of(vault, campaign_at(vault, root)?);
        if home.members.is_empty() {
            return Err(Problem::bad_input(format!(
                "This campaign has no roster. List its players with their characters under players in {}, or in a \
                 table with the columns Player, Character and Main Motive in {}.",
                join(root, CONTEXT_NOTE),
                join(root, PLAYERS_NOTE),
            )));
        }
        home.campaign.context.players = home.members.iter().map(|member| member.player.clone()).collect();
        Ok(home)
    }

    pub fn of(vault: &Vault, campaign: Campaign) -> Self {
        let players_note = vault.note(&campaign.path(vault, PLAYERS_NOTE));
        let members = roster::read(vault, &campaign, players_note);
        Self { campaign, members, players_note: players_note.map(|note| note.path.clone()) }
    }

    /// The notes that describe the campaign, the roster first.
    pub(super) fn own_notes<'a>(&self, vault: &'a Vault) -> impl Iterator<Item = &'a Note> + use<'a> {
        let paths = self.players_note.clone().into_iter().chain([join(&self.campaign.root, CONTEXT_NOTE)]);
        paths.filter_map(|path| vault.note(&path))
    }

    /// The campaign's name and the group's: from the log, else the roster or the context, else the folder.
    pub fn names(&self, vault: &Vault, log: &Properties, vault_name: Option<&str>) -> (String, String) {
        let sources: Vec<_> =
            [log].into_iter().chain(self.own_notes(vault).filter_map(|note| note.properties().ok())).collect();
        let folder = Some(basename(&self.campaign.root)).filter(|name| !name.is_empty()).or(vault_name);
        let stated = |key, of_context: Option<&String>| {
            let values = sources.iter().flat_map(|properties| properties.list(key)).map(|value| plain(&value));
            let mut values = values.chain(of_context.cloned()).chain(folder.map(str::to_owned));
            values.find(|value| !value.is_empty()).unwrap_or_default()
        };
        let context = &self.campaign.context;
        (stated("campaign", context.campaign_name.as_ref()), stated("group", context.party.first()))
    }

    /// The notes under `lore/`, which names link to although nothing says of what kind they are.
    pub(super) fn lore(&self, vault: &Vault) -> Vec<Entity> {
        let notes = vault.notes_under(&self.campaign.path(vault, "lore")).filter(|note| {
            !basename(&note.path).starts_with('_')
                && !marks::is_template(note)
                && self.campaign.layout.rule_for(note).is_none()
        });
        let entity = |note: &Note| Entity {
            path: note.path.clone(),
            name: note_name(note),
            aliases: aliases(note),
            ..Entity::default()
        };
        if self.players_note.is_some() { notes.map(entity).collect() } else { Vec::new() }
    }
}

/// With the sessions in `logs/` among its own.
pub(super) fn campaign_at(vault: &Vault, root: &str) -> Result<Campaign> {
    let path = join(root, CONTEXT_NOTE);
    let implied = Note::new(LoadedFile { path: path.clone(), bytes: LORE_LAYOUT.into() });
    let mut lore = Campaign::of_context(vault, &implied)?;
    if vault.note(&path).is_none() {
        let characters = lore.layout.notes(vault, Folder::Characters);
        if !characters.is_empty() && characters.iter().all(|note| !basename(&note.path).contains(char::is_uppercase)) {
            lore.layout.naming = Naming::Slug;
        }
        return Ok(lore);
    }
    let mut campaign = Campaign::load(vault, root)?;
    lore.sessions.retain(|log| campaign.sessions.iter().all(|known| known.path != log.path));
    campaign.sessions.append(&mut lore.sessions);
    Ok(campaign)
}
