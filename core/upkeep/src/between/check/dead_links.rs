//! Links that lead nowhere, and their repair where the name tells which note was meant.

use std::cell::LazyCell;

use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Item};
use debrief_campaign::{Entity, Folder, note_name};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::splice;
use debrief_notes::vault::{Note, Vault, basename};
use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::duplicates::is_slip;
use crate::between::canvas::{self, Card};
use crate::between::names::key;
use crate::between::relink::{LinkWriter, all_links, write_edited};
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
    let character = |note: &Note| Entity { path: note.path.clone(), name: note_name(note), ..Entity::default() };
    let characters = LazyCell::new(|| {
        Vec::from_iter(wiki.campaign.layout.notes(vault, Folder::Characters).into_iter().map(character))
    });
    let names = LazyCell::new(|| Names::new(wiki.campaign.entities.iter().chain(&*characters)));
    let writer = LazyCell::new(|| LinkWriter::new(vault.paths().collect::<Vec<_>>().into_iter()));
    let mut repairs: HashMap<String, Option<(&Entity, bool)>> = HashMap::new();
    // Lists a dead link, and gives the path that it is to lead to.
    let mut report = |path: &str, line: usize, target: &str| {
        let repair = *repairs.entry(key(basename(target))).or_insert_with_key(|name| {
            let (entity, is_sure) = names.meant(name)?;
            let id = format!("link:{}", name.replace(' ', "-"));
            let selected = decisions.on(&id).is_selected(is_sure);
            let (text, badge) = (format!("{target} → {}", entity.path), (!is_sure).then(|| "A guess".to_owned()));
            items.push(Item { id, text, badge, selected, fixed: true, ..Item::default() });
            Some((entity, selected))
        });
        let suggestion = repair.map(|(entity, _)| entity.path.clone());
        dead.push(DeadLink { path: path.to_owned(), line, target: target.to_owned(), suggestion: suggestion.clone() });
        suggestion.filter(|_| repair.is_some_and(|(_, selected)| selected))
    };
    let canvases = vault.canvases_under(&wiki.campaign.root).filter(|canvas| wiki.owns(&canvas.path));
    for note in wiki.notes(vault).filter(|note| wiki.is_story(note)).chain(canvases) {
        let starts = LazyCell::new(|| lines(&note.text).map(|line| line.start).collect::<Vec<_>>());
        let mut report =
            |at: usize, target: &str| report(&note.path, starts.partition_point(|&start| start <= at), target);
        let is_dead = |target: &str| !target.is_empty() && wiki.linker.resolver().resolve(target, &note.path).is_none();
        let repaired = |text: &str, report: &mut dyn FnMut(usize, &str) -> Option<String>| {
            let edits = all_links(text).into_iter().filter(|link| is_dead(&link.target)).filter_map(|link| {
                let to = report(link.range.start, &link.target)?;
                Some((link.range.clone(), writer.redirected_in(text, &link.range, &to, &note.path, true)?))
            });
            splice::replace_all(text, edits)
        };
        let text = match note.is_canvas() {
            true => canvas::edited(&note.text, |card, at| match card {
                Card::File(path) if vault.contains(path) => None,
                Card::File(path) => report(at, path),
                Card::Markdown(text) => Some(repaired(text, &mut |_, target| report(at, target))),
            }),
            false => repaired(&note.text, &mut report),
        };
        write_edited(wiki, note, text, "links repaired", draft);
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
    fn new(entities: impl Iterator<Item = &'a Entity>) -> Self {
        let keys = |entity: &'a Entity| {
            let keys: HashSet<_> = entity.names().chain([basename(&entity.path)]).map(key).collect();
            keys.into_iter().map(move |key| (key, entity))
        };
        let all: Vec<_> = entities.flat_map(keys).collect();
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
