//! The index: a cache of the vault's notes, of which only those that changed are read again.

use std::collections::BTreeMap;

use debrief_campaign::{CONTEXT_NOTE, Campaign, SessionNumber};
use debrief_notes::vault::{Vault, folder_of, join};
use hashbrown::HashMap;

use super::names::Names;
use super::passages::{Passage, Purpose, passages};
use super::postings::Postings;
use super::spoken::Spoken;
use super::vectors::Vectors;
use crate::units::is_recall_note;

#[derive(Default)]
pub struct Index {
    /// The vault's, when it was last caught up with.
    revision: Option<u64>,
    pub(super) notes: HashMap<String, Indexed>,
    /// Each passage with the path of its note. An empty slot is in `free`.
    pub(super) slots: Vec<Option<(String, Passage)>>,
    free: Vec<usize>,
    pub(super) postings: Postings,
    pub(super) names: Names,
    /// Their paths, by a campaign's folder and a session's number.
    pub(super) recaps: BTreeMap<(String, SessionNumber), String>,
    pub(super) campaigns: Vec<Campaign>,
    pub(super) vectors: Vectors,
    pub(super) spoken: Spoken,
}

pub(super) struct Indexed {
    pub revision: u64,
    pub purpose: Purpose,
    /// The folder of its campaign.
    pub root: String,
    pub slots: Vec<usize>,
}

impl Index {
    /// Gives the number of notes that it read.
    pub(super) fn catch_up(&mut self, vault: &Vault) -> usize {
        if self.revision.replace(vault.revision()) == Some(vault.revision()) {
            return 0;
        }
        let wanted = self.survey(vault);
        let (mut gone, mut read) = (Vec::new(), 0);
        self.notes.retain(|path, indexed| {
            let is_same =
                wanted.get(path).is_some_and(|(purpose, root)| (purpose, root) == (&indexed.purpose, &indexed.root));
            let stays = is_same && vault.note(path).is_some_and(|note| note.revision == indexed.revision);
            let slots = indexed.slots.iter().filter(|_| !stays);
            gone.extend(slots.copied().filter(|&slot| self.slots[slot].take().is_some()));
            stays
        });
        self.postings.remove(gone.iter().copied());
        self.free.extend(gone);
        for (path, (purpose, root)) in wanted {
            let Some(note) = vault.note(&path).filter(|_| !self.notes.contains_key(&path)) else { continue };
            let slots = passages(note, &purpose).into_iter().map(|it| self.add(&path, it)).collect();
            self.notes.insert(path, Indexed { revision: note.revision, purpose, root, slots });
            read += 1;
        }
        self.vectors.unassign();
        self.spoken.catch_up(vault);
        read
    }

    fn add(&mut self, path: &str, passage: Passage) -> usize {
        let slot = self.free.pop().unwrap_or(self.slots.len());
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.postings.add(slot, passage.texts());
        self.slots[slot] = Some((path.to_owned(), passage));
        slot
    }

    /// The notes to search, each with its campaign's folder. Also takes in the campaigns, the names and the recaps.
    fn survey(&mut self, vault: &Vault) -> BTreeMap<String, (Purpose, String)> {
        let (mut wanted, mut names) = (BTreeMap::new(), Vec::new());
        self.recaps.clear();
        let contexts =
            vault.paths().filter(|path| path.ends_with(CONTEXT_NOTE) && *path == join(folder_of(path), CONTEXT_NOTE));
        // A campaign whose context cannot be read is reported by its own commands, and must not stop a search.
        self.campaigns = contexts.filter_map(|path| Campaign::load(vault, folder_of(path)).ok()).collect();
        for campaign in &self.campaigns {
            for session in &campaign.sessions {
                self.recaps.insert((campaign.root.clone(), session.number.clone()), session.path.clone());
                wanted.insert(
                    session.path.clone(),
                    (Purpose::Recap { number: session.number.clone() }, campaign.root.clone()),
                );
            }
            for entity in &campaign.entities {
                names.push(entity.names().map(str::to_owned).collect());
                wanted.insert(
                    entity.path.clone(),
                    (Purpose::Entity { name: entity.name.clone() }, campaign.root.clone()),
                );
            }
            let players = campaign.context.players.iter();
            names.extend(players.map(|player| player.aliases.iter().chain([&player.character]).cloned().collect()));
        }
        for note in vault.notes_under("") {
            if is_recall_note(note) {
                wanted.insert(note.path.clone(), (Purpose::Recall, String::new()));
            } else if !wanted.contains_key(&note.path) {
                let mut aliases = debrief_campaign::aliases(note);
                aliases.extend((!aliases.is_empty()).then(|| debrief_campaign::note_name(note)));
                names.extend(Some(aliases).filter(|aliases| !aliases.is_empty()));
            }
        }
        self.names = Names::new(names);
        wanted
    }
}
