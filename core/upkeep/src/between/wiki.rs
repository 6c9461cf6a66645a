//! The campaign as every task between sessions reads it.

use std::collections::BTreeSet;

use debrief_campaign::plan::blocks;
use debrief_campaign::{Campaign, Entity, Folder, GLOSSARY_NOTE, Naming, SessionNumber, campaigns_inside, marks};
use debrief_notes::markdown::file_name;
use debrief_notes::markdown::link::Linker;
use debrief_notes::vault::{Note, Vault, basename, is_inside, join};
use debrief_text::Order;
use debrief_text::closeness;
use debrief_text::language::{Language, Phrase, fold};
use debrief_text::problem::{Problem, Result};
use hashbrown::HashSet;

use super::names::NameIndex;
use debrief_campaign::recaps::{self, Recap};

const MOST_CHOICES: usize = 30;
/// No recap says when a promise was kept or a deadline passed, so they are shown for this many sessions.
const SESSIONS_REMEMBERED: usize = 3;

pub struct Wiki {
    pub revision: u64,
    pub campaign: Campaign,
    pub language: Language,
    pub linker: Linker,
    /// One for each session, in order of play.
    pub recaps: Vec<Recap>,
    pub names: NameIndex,
    /// For each entity, the sessions whose recap names it or that have a block in its note.
    pub appearances: Vec<BTreeSet<SessionNumber>>,
    /// For each entity, whether all of its note is private.
    is_private: Vec<bool>,
    inner_campaigns: Vec<String>,
    /// The files that the recaps were made from.
    sources: HashSet<String>,
}

impl Wiki {
    pub fn read(vault: &Vault, root: &str) -> Result<Self> {
        let campaign = Campaign::load(vault, root)?;
        let linker = campaign.linker(vault, &[], &[]);
        let recaps = recaps::read(vault, &campaign, linker.resolver());
        let language = campaign.language(recaps.iter().rev().flat_map(|recap| &recap.lines).map(|line| &*line.text));
        let mut wiki = Self {
            revision: vault.revision(),
            names: NameIndex::new(&campaign),
            appearances: campaign.entities.iter().map(|entity| noted_sessions(vault, entity)).collect(),
            is_private: campaign.entities.iter().map(|entity| is_private(vault, &entity.path)).collect(),
            inner_campaigns: campaigns_inside(vault, root).map(str::to_owned).collect(),
            sources: recaps.iter().flat_map(|recap| recap.sources.clone()).collect(),
            campaign,
            language,
            linker,
            recaps,
        };
        for recap in &wiki.recaps {
            for entity in
                recap.lines.iter().filter(|line| line.part.is_play()).flat_map(|line| wiki.names.in_line(line))
            {
                wiki.appearances[entity].insert(recap.number.clone());
            }
        }
        Ok(wiki)
    }

    /// The entities whose notes are not private, each with its index.
    pub fn public_entities(&self) -> impl Iterator<Item = (usize, &Entity)> {
        self.campaign.entities.iter().enumerate().filter(|(index, _)| self.is_public(*index))
    }

    pub fn is_public(&self, entity: usize) -> bool {
        self.is_private.get(entity) == Some(&false)
    }

    /// The campaign's notes, without those of a campaign inside it.
    pub fn notes<'a>(&'a self, vault: &'a Vault) -> impl Iterator<Item = &'a Note> {
        vault.notes_under(&self.campaign.root).filter(|note| self.owns(&note.path))
    }

    pub fn owns(&self, path: &str) -> bool {
        is_inside(path, &self.campaign.root) && !self.inner_campaigns.iter().any(|inner| is_inside(path, inner))
    }

    pub fn is_transcript(&self, note: &Note) -> bool {
        let says_so = |text: &str| fold(text).split(' ').any(|word| matches!(word, "transcript" | "transcripts"));
        let kind = self.owns(&note.path).then(|| self.campaign.layout.rule_for(note)).flatten().map(|rule| rule.kind);
        let is_recap = self.recaps.iter().any(|recap| recap.path == note.path && !recap.sources.is_empty());
        kind == Some(Folder::Transcripts)
            || self.sources.contains(&note.path)
            || (!is_recap
                && kind.is_none_or(|kind| kind == Folder::Sessions)
                && (says_so(debrief_campaign::relative(&note.path, &self.campaign.root))
                    || marks::types(note).iter().any(|kind| says_so(kind))))
    }

    /// A note of the campaign in the game master's own words: no transcript, template, drawing or ignored note.
    pub fn is_story(&self, note: &Note) -> bool {
        self.owns(&note.path)
            && self.campaign.layout.rule_for(note).is_none_or(|rule| rule.kind.is_content())
            && !note.path.eq_ignore_ascii_case(&join(&self.campaign.root, GLOSSARY_NOTE))
            && !(self.is_transcript(note) || marks::is_template(note) || note.path.ends_with(".excalidraw.md"))
    }

    /// The latest, unless a number is given.
    pub fn recap(&self, number: Option<&str>) -> Result<&Recap> {
        let Some(latest) = self.recaps.last() else {
            return Err(Problem::bad_input("This campaign has no recap yet. Debrief a session first."));
        };
        let Some(number) = number else { return Ok(latest) };
        let wanted = SessionNumber::labelled(number);
        self.recaps.iter().find(|recap| Some(&recap.number) == wanted.as_ref()).ok_or_else(|| {
            let numbers: Vec<_> = self.recaps.iter().map(|recap| recap.number.padded(1)).collect();
            let message = format!("There is no recap of session {number}. The sessions are: {}.", numbers.join(", "));
            Problem::bad_input(message).with_choices(numbers)
        })
    }

    /// By its path, else its name, else its file's name, else an alias.
    pub fn entity(&self, name: &str) -> Result<&Entity> {
        let (entities, folded) = (&self.campaign.entities, fold(name));
        let ways: [&dyn Fn(&Entity) -> bool; 4] = [
            &|entity| entity.path == name || entity.path == join(&self.campaign.root, name),
            &|entity| fold(&entity.name) == folded,
            &|entity| fold(basename(&entity.path)) == folded,
            &|entity| entity.aliases.iter().any(|alias| fold(alias) == folded),
        ];
        let mut matches = ways.iter().map(|fits| entities.iter().filter(|entity| fits(entity)).collect::<Vec<_>>());
        match matches.find(|found| !found.is_empty()).unwrap_or_default().as_slice() {
            [only] => Ok(only),
            [] => Err(self.unknown_entity(name)),
            several => {
                let paths: Vec<_> = several.iter().map(|entity| entity.path.clone()).collect();
                let message =
                    format!("Several notes are called {name}. Give one of these paths: {}.", paths.join(", "));
                Err(Problem::bad_input(message).with_choices(paths))
            }
        }
    }

    fn unknown_entity(&self, name: &str) -> Problem {
        let likeness = |entity: &Entity| closeness(&entity.name, name);
        let mut ranked: Vec<_> = self.campaign.entities.iter().map(|entity| (likeness(entity), &entity.name)).collect();
        ranked.order_by(|one, other| other.0.total_cmp(&one.0));
        let names: Vec<_> = ranked.iter().take(MOST_CHOICES).map(|(_, name)| (*name).clone()).collect();
        let choices = match ranked.len() {
            0 => "The campaign has none yet.".to_owned(),
            1..=MOST_CHOICES => format!("The choices are: {}.", names.join(", ")),
            all => format!("The closest of {all} are: {}.", names.join(", ")),
        };
        Problem::bad_input(format!("No NPC, place or faction is called {name}. {choices}")).with_choices(names)
    }

    /// What the latest recaps have under these labels of Where We Stopped, as `Label: words`, the newest first.
    pub fn lately(&self, labels: &[Phrase]) -> impl Iterator<Item = (&Recap, String)> {
        let mut seen = HashSet::new();
        let recaps = self.recaps.iter().rev().take(SESSIONS_REMEMBERED);
        let ends = recaps.flat_map(|recap| recap.loose_ends().map(move |(own, line)| (recap, own, line)));
        ends.filter_map(move |(recap, own, line)| {
            let label = labels.iter().find(|label| own.contains(label))?;
            let words = if line.is_nested { &*line.text } else { line.text.split_once(':')?.1.trim() };
            (!words.is_empty() && seen.insert(fold(words)))
                .then(|| (recap, format!("{}: {words}", self.language.say(*label))))
        })
    }

    /// Where a new note of this name goes in one of the campaign's folders, without its extension.
    pub fn stem(&self, vault: &Vault, folder: &str, name: &str) -> String {
        let file =
            if self.campaign.layout.naming == Naming::Slug { file_name::slug(name) } else { file_name::safe(name) };
        join(&self.campaign.path(vault, folder), &file)
    }

    /// `Session 004`.
    pub fn label(&self, number: &SessionNumber) -> String {
        format!("{} {number}", self.language.say(Phrase::Session))
    }

    /// `Session 004: Its title`.
    pub fn heading(&self, recap: &Recap) -> String {
        let label = self.label(&recap.number);
        recap.title.as_ref().map_or(label.clone(), |title| format!("{label}: {title}"))
    }
}

pub fn is_private(vault: &Vault, path: &str) -> bool {
    let privacy = &vault.preferences.privacy;
    // Only a tag can hide all of a note in a folder that is not private.
    let is_tagged = |note: &Note| privacy.private_ranges(path, &note.text).first() == Some(&(0..note.text.len()));
    privacy.hides_path(path) || (!privacy.tags.is_empty() && vault.note(path).is_some_and(is_tagged))
}

fn noted_sessions(vault: &Vault, entity: &Entity) -> BTreeSet<SessionNumber> {
    let Some(note) = vault.note(&entity.path) else { return BTreeSet::new() };
    let blocks = blocks::session_blocks(&note.text, &blocks::body(&note.text)).into_iter().map(|(number, _)| number);
    let properties = ["first_appeared", "first_visited", "last_seen"].into_iter().filter_map(|key| note.property(key));
    blocks.chain(properties.filter_map(SessionNumber::labelled)).collect()
}

/// The entity's note, if all of it can be rewritten.
pub fn editable<'a>(vault: &'a Vault, Entity { path, .. }: &Entity) -> Result<&'a Note> {
    let note = vault.writable_note(path)?;
    note.properties().map_err(|error| Problem::bad_input(format!("{path}: {error}. Fix them and try again.")))?;
    Ok(note)
}
