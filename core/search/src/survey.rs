//! What a vault has to search: its campaigns' notes, its recall notes, and the transcripts behind them.

use std::collections::BTreeMap;

use debrief_campaign::{CONTEXT_NOTE, Campaign, Folder, Identity, Record, SessionNumber, marks};
use debrief_notes::markdown::address;
use debrief_notes::vault::{Note, Vault, folder_of, is_inside, join};

use super::passages::Purpose;
use super::spoken::Played;
use crate::units::is_recall_note;

#[derive(Default)]
pub struct Survey {
    pub campaigns: Vec<Campaign>,
    /// By path, each with the index of its campaign.
    pub notes: BTreeMap<String, (Purpose, Option<usize>)>,
    /// Their paths, by a campaign's index and a session's number.
    pub recaps: BTreeMap<(usize, SessionNumber), String>,
    pub records: Vec<String>,
    pub played: Vec<Played>,
    /// Each holds the names of one thing.
    pub names: Vec<Vec<String>>,
}

impl Survey {
    pub fn of(vault: &Vault) -> Self {
        let contexts =
            vault.paths().filter(|path| path.ends_with(CONTEXT_NOTE) && *path == join(folder_of(path), CONTEXT_NOTE));
        // A campaign whose context cannot be read is reported by its own commands, and must not stop a search.
        let campaigns: Vec<_> = contexts.filter_map(|path| Campaign::load(vault, folder_of(path)).ok()).collect();
        let mut survey = Self::default();
        campaigns.iter().enumerate().for_each(|(at, campaign)| survey.add_campaign(at, campaign));
        survey.campaigns = campaigns;

        let mut transcripts = Vec::new();
        for note in vault.notes_under("") {
            let is_record = note.property("type") == Some(debrief_campaign::record::RECORD_TYPE);
            survey.records.extend(is_record.then(|| note.path.clone()));
            transcripts.extend(note.property("source_hash").map(|_| sources(note)).unwrap_or_default());
            survey.add_note(note);
        }
        // A transcript is searched only by what its session has on the record.
        for path in transcripts {
            if matches!(survey.notes.get(&path), Some((Purpose::Other { .. }, _))) {
                survey.notes.remove(&path);
            }
        }
        survey.played = Played::all(&survey, vault);
        survey
    }

    fn add_campaign(&mut self, at: usize, campaign: &Campaign) {
        for session in &campaign.sessions {
            self.recaps.insert((at, session.number.clone()), session.path.clone());
            self.notes.insert(session.path.clone(), (Purpose::Recap { number: session.number.clone() }, Some(at)));
        }
        for entity in &campaign.entities {
            self.names.push(entity.names().map(str::to_owned).collect());
            // A section of a note of many is found with that note, under its heading.
            if address::split(&entity.path).1.is_none() {
                self.notes.insert(entity.path.clone(), (Purpose::Entity { name: entity.name.clone() }, Some(at)));
            }
        }
        let players = campaign.context.players.iter();
        self.names.extend(players.map(|player| player.aliases.iter().chain([&player.character]).cloned().collect()));
        self.names.extend(campaign.glossary.spellings.iter().map(|(heard, right)| vec![heard.clone(), right.clone()]));
    }

    fn add_note(&mut self, note: &Note) {
        let home = self.campaign_around(&note.path);
        if is_recall_note(note) {
            let home = home.or_else(|| self.campaign_around(sources(note).first()?));
            self.notes.insert(note.path.clone(), (Purpose::Recall, home));
        } else if !self.notes.contains_key(&note.path) {
            let identity = Identity::of(note);
            let names = identity.aliases.iter().chain([&identity.name]).cloned();
            self.names.extend((!identity.aliases.is_empty()).then(|| names.collect()));
            if home.is_some_and(|at| tells_of_the_game(note, &self.campaigns[at])) {
                self.notes.insert(note.path.clone(), (Purpose::Other { name: identity.name.clone() }, home));
            }
        }
    }

    fn campaign_around(&self, path: &str) -> Option<usize> {
        let around = self.campaigns.iter().enumerate().filter(|(_, campaign)| is_inside(path, &campaign.root));
        around.max_by_key(|(_, campaign)| campaign.root.len()).map(|(at, _)| at)
    }
}

pub fn sources(note: &Note) -> Vec<String> {
    let listed = note.properties().map(|properties| properties.list("source")).unwrap_or_default();
    listed.iter().map(|source| source.trim_matches(['[', ']']).to_owned()).collect()
}

/// Not a blank form, a drawing, a list of corrections, a transcript, or a note that only repeats the others.
fn tells_of_the_game(note: &Note, campaign: &Campaign) -> bool {
    let transcripts = campaign.layout.folder(Folder::Transcripts);
    !(note.path.ends_with(".excalidraw.md")
        || note.path == join(&campaign.root, debrief_campaign::GLOSSARY_NOTE)
        || (transcripts != campaign.root && is_inside(&note.path, transcripts))
        || folder_of(&note.path).split('/').any(|folder| folder.eq_ignore_ascii_case("templates"))
        || marks::is_template(note)
        || marks::is_generated(note)
        || Record::is_record(note))
}
