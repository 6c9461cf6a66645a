//! What is known of a campaign, and the stages that every workflow shares: who may see a text, findings, review and plan.

pub mod audience;
mod cast;
mod context;
mod entities;
pub mod findings;
mod glossary;
pub mod headed;
mod identity;
mod layout;
pub mod legacy;
mod locate;
pub mod marks;
pub mod names;
pub mod plan;
pub mod recaps;
pub mod record;
pub mod review;
mod rules;
mod session_number;
mod sessions;
mod table;
mod threads;
mod veil;

pub use cast::{Cast, Role, UNLISTED_CHARACTERS, Voice, given_name};
pub use context::{CONTEXT_NOTE, Context, Player, players};
pub use entities::{Entity, EntityKind, aliases, chosen_name, note_name, undecorated};
pub use glossary::{GLOSSARY_NOTE, Glossary};
pub use identity::Identity;
pub use layout::{DEFAULT_SESSION_FILE, Layout, NameFrom, Naming, is_index, relative, session_file_error};
pub use locate::{CampaignPlace, FindCampaign, campaigns_inside, find_campaign};
pub use record::Record;
pub use rules::{Folder, Rule, Setting};
pub use session_number::SessionNumber;
pub use sessions::{Session, date_in};
pub use table::Table;
pub use threads::{THREADS_NOTE, Thread, ThreadTable};

use debrief_notes::markdown::link::{Linker, Target};
use debrief_notes::vault::{self, Note, Vault};
use debrief_text::language::Language;
use debrief_text::problem::{Problem, Result};
use hashbrown::HashSet;

const TIMELINE_NOTE: &str = "timeline.md";

#[derive(Debug, Clone, Default)]
pub struct Campaign {
    /// The folder of the context note; empty for the vault's root.
    pub root: String,
    pub context: Context,
    pub layout: Layout,
    pub entities: Vec<Entity>,
    /// The recaps, in order of play.
    pub sessions: Vec<Session>,
    pub threads: Vec<Thread>,
    pub glossary: Glossary,
    /// Notes that could be read only in part, with the cause.
    pub warnings: Vec<String>,
    /// The paths of the entity and arc notes that are private as a whole.
    pub private: HashSet<String>,
}

impl Campaign {
    /// Reads the campaign whose context note is in `root`.
    pub fn load(vault: &Vault, root: &str) -> Result<Self> {
        Self::of_context(vault, vault.note(&vault::join(root, CONTEXT_NOTE)).ok_or_else(locate::no_campaign)?)
    }

    /// The campaign as it would be with this context note, which need not be saved yet.
    pub fn of_context(vault: &Vault, note: &Note) -> Result<Self> {
        let (path, root) = (&note.path, vault::folder_of(&note.path));
        let properties = note
            .properties()
            .map_err(|error| Problem::bad_input(format!("{path}: {error}. Fix them and try again.")))?;

        let mut warnings = Vec::new();
        let context = Context::read(note, properties, &mut warnings)?;
        let layout = Layout::read(vault, root, properties, &mut warnings)
            .map_err(|cause| Problem::bad_input(format!("{path}: {cause}")))?;
        let (entities, threads) = (entities::read(vault, &layout, &mut warnings), threads::read(vault, root, &layout));
        Ok(Self {
            private: veil::private_notes(vault, note, &entities, &threads),
            entities,
            sessions: sessions::read(vault, root, &layout),
            threads,
            glossary: vault
                .note(&vault.spelled(&vault::join(root, GLOSSARY_NOTE)))
                .map(Glossary::read)
                .unwrap_or_default(),
            root: root.to_owned(),
            context,
            layout,
            warnings,
        })
    }

    /// The path of a file in the campaign's own folder.
    pub fn path(&self, vault: &Vault, name: &str) -> String {
        vault.spelled(&vault::join(&self.root, name))
    }

    /// The one in the campaign's own folder, else the only public `Timeline` below it that goes by sessions. Another may
    /// be the world's history, or what is yet to come.
    pub fn timeline(&self, vault: &Vault) -> String {
        let usual = self.path(vault, TIMELINE_NOTE);
        if vault.contains(&usual) {
            return usual;
        }
        let is_of_play = |note: &&Note| {
            vault::basename(&note.path).eq_ignore_ascii_case("timeline")
                && self.layout.holds_content(note)
                && plan::habit::lists_sessions(&vault.preferences.privacy.public_text(&note.path, &note.text))
        };
        match vault.notes_under(&self.root).filter(is_of_play).collect::<Vec<_>>()[..] {
            [only] => only.path.clone(),
            _ => usual,
        }
    }

    pub fn entity_at(&self, path: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.path == path)
    }

    pub fn next_session(&self) -> SessionNumber {
        self.sessions.iter().map(|session| session.number.next()).max().unwrap_or(SessionNumber::whole(1))
    }

    /// The context's language, else that of `texts`.
    pub fn language<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Language {
        self.context.lang.as_deref().and_then(Language::named).unwrap_or_else(|| Language::detect(texts))
    }

    /// Links the campaign's entities and the `planned` ones, whose notes (and any at `planned_paths`) do not exist yet.
    pub fn linker(&self, vault: &Vault, planned: &[Entity], planned_paths: &[String]) -> Linker {
        self.linker_by(|entity| entity.names().map(str::to_owned).collect(), vault, planned, planned_paths)
    }

    /// The same for a debrief, whose sentences say "the Old Light" of a note named "The Old Light".
    pub fn story_linker(&self, vault: &Vault, planned: &[Entity], planned_paths: &[String]) -> Linker {
        self.linker_by(Entity::names_in_sentences, vault, planned, planned_paths)
    }

    fn linker_by(
        &self,
        names: fn(&Entity) -> Vec<String>,
        vault: &Vault,
        planned: &[Entity],
        planned_paths: &[String],
    ) -> Linker {
        let replaced: HashSet<_> = planned.iter().map(|entity| &entity.path).collect();
        let unchanged = self.entities.iter().filter(|known| !replaced.contains(&known.path));
        let public = unchanged.chain(planned).filter(|entity| !self.is_private(&entity.path));
        let targets = public.map(|entity| Target { path: entity.path.clone(), names: names(entity) });
        let new_paths = planned_paths.iter().map(String::as_str);
        Linker::new(targets.collect(), vault.paths().chain(new_paths), vault.preferences.markdown_links)
    }
}
