//! Links that lead nowhere, and their repair where the name tells which note was meant.

use std::cell::OnceCell;

use debrief_campaign::Entity;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Item};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::splice;
use debrief_notes::vault::{Vault, basename};
use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::duplicates::is_slip;
use crate::between::names::key;
use crate::between::relink::{LinkWriter, all_links, is_in_table, write_edited};
use crate::between::wiki::Wiki;

/// A longer end of a name would tell more names apart, but have many more forms.
const INDEXED_LETTERS: usize = 10;

#[derive(Serialize)]
pub struct DeadLink {
    pub path: String,
    pub line: usize,
    pub target: String,
    /// The path of the note that was probably meant.
    pub suggestion: Option<String>,
}

/// Plans the repairs that are ticked, and gives an item for each target that has one.
pub fn find(wiki: &Wiki, vault: &Vault, decisions: &Decisions, draft: &mut Draft) -> (Vec<DeadLink>, Vec<Item>) {
    let (mut dead, mut items) = (Vec::new(), Vec::new());
    let mut repairs: HashMap<String, Option<(&Entity, bool)>> = HashMap::new();
    let (writer, names) = (OnceCell::new(), OnceCell::new());
    for note in wiki.notes(vault).filter(|note| wiki.is_story(note)) {
        let is_dead = |target: &str| !target.is_empty() && wiki.linker.resolver().resolve(target, &note.path).is_none();
        let starts: Vec<_> = lines(&note.text).map(|line| line.start).collect();
        let mut edits = Vec::new();
        for link in all_links(&note.text).into_iter().filter(|link| is_dead(&link.target)) {
            let name = key(basename(&link.target));
            let repair = *repairs.entry(name.clone()).or_insert_with(|| {
                let (entity, is_sure) = names.get_or_init(|| Names::new(&wiki.campaign.entities)).meant(&name)?;
                let id = format!("link:{}", name.replace(' ', "-"));
                let selected = decisions.on(&id).is_selected(is_sure);
                let (text, badge) =
                    (format!("{} → {}", link.target, entity.path), (!is_sure).then(|| "A guess".to_owned()));
                items.push(Item { id, text, badge, selected, fixed: true, ..Item::default() });
                Some((entity, selected))
            });
            if let (Some((entity, true)), Some(written)) = (repair, note.text.get(link.range.clone())) {
                let writer = writer.get_or_init(|| LinkWriter::new(vault.paths().collect::<Vec<_>>().into_iter()));
                let keep_words = !note.text[..link.range.start].ends_with('!');
                let new = writer.redirected(
                    written,
                    &entity.path,
                    &note.path,
                    keep_words,
                    is_in_table(&note.text, &link.range),
                );
                edits.extend(new.map(|new| (link.range.clone(), new)));
            }
            dead.push(DeadLink {
                path: note.path.clone(),
                line: starts.partition_point(|&start| start <= link.range.start),
                target: link.target,
                suggestion: repair.map(|(entity, _)| entity.path.clone()),
            });
        }
        write_edited(wiki, note, splice::replace_all(&note.text, edits), "links repaired", draft);
    }
    (dead, items)
}

/// The entities' names, indexed so that a link is compared only with those that it may be a slip of.
struct Names<'a> {
    /// Each as its key.
    all: Vec<(String, &'a Entity)>,
    by_form: HashMap<String, Vec<usize>>,
}

impl<'a> Names<'a> {
    fn new(entities: &'a [Entity]) -> Self {
        let keys = |entity: &'a Entity| {
            let keys: HashSet<_> = entity.names().chain([basename(&entity.path)]).map(key).collect();
            keys.into_iter().map(move |key| (key, entity))
        };
        let all: Vec<_> = entities.iter().flat_map(keys).collect();
        let mut by_form = HashMap::<_, Vec<_>>::new();
        for (at, (name, _)) in all.iter().enumerate() {
            forms(name).into_iter().for_each(|form| by_form.entry(form).or_default().push(at));
        }
        Self { all, by_form }
    }

    /// The one entity with this name or alias, which is sure, else the one whose name is a slip away.
    fn meant(&self, name: &str) -> Option<(&'a Entity, bool)> {
        let near: HashSet<_> = forms(name).iter().filter_map(|form| self.by_form.get(form)).flatten().collect();
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut found =
                near.iter().map(|&&at| &self.all[at]).filter(|(own, _)| fits(own)).map(|(_, entity)| *entity);
            found.next().filter(|first| found.all(|other| other.path == first.path))
        };
        let sure = only(&|own| own == name).map(|entity| (entity, true));
        sure.or_else(|| only(&|own| is_slip(own, name)).map(|entity| (entity, false)))
    }
}

/// A name's last letters, less as many as a slip of it may differ by. Two names that are a slip apart share a form.
fn forms(name: &str) -> HashSet<String> {
    let letters: Vec<_> = name.chars().rev().filter(|&c| c != ' ').take(INDEXED_LETTERS).collect();
    let without =
        |one, other| letters.iter().enumerate().filter(|&(at, _)| at != one && at != other).map(|(_, c)| c).collect();
    let (all, is_long) = (0..=letters.len(), name.len() >= INDEXED_LETTERS);
    let pairs = all.clone().flat_map(|one| all.clone().map(move |other| (one, other)));
    pairs
        .filter(|&(one, other)| one == other || is_long && one < other)
        .map(|(one, other)| without(one, other))
        .collect()
}
