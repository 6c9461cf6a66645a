//! Works out which of a vault's notes are of which kind, as rules for the context.

use std::collections::{BTreeMap, BTreeSet};

use debrief_campaign::{
    EntityKind, Folder, Layout, Rule, SessionNumber, Setting, campaigns_inside, headed, marks, note_name, relative,
    undecorated,
};
use debrief_notes::markdown::outline;
use debrief_notes::vault::{Note, Vault, basename, folder_of, is_inside, join};
use debrief_text::Order;
use debrief_text::language::fold;

use super::most_common;
use super::rule_items::with_examples;
use super::words::{Meaning, is_paperwork, meaning};

/// More characters than this in one folder are no party.
const LARGEST_PARTY: usize = 8;
/// Below a folder of such a name, `NPCs` and `Places` are stat blocks and pictures.
const MATERIAL: [&str; 8] =
    ["handouts", "images", "assets", "attachments", "reference", "compendium", "bestiary", "srd"];

/// The campaign's notes, by their paths from its folder.
type Notes<'a> = BTreeMap<&'a str, &'a Note>;

pub struct Found {
    pub rule: Rule,
    /// Why it is not ticked.
    pub doubt: Option<String>,
}

/// Within each kind, the rule that new notes should follow comes first.
pub fn rules(vault: &Vault, root: &str) -> Vec<Found> {
    let inner: Vec<&str> = campaigns_inside(vault, root).collect();
    let own = vault.notes_under(root).filter(|note| !inner.iter().any(|folder| is_inside(&note.path, folder)));
    let notes = own.map(|note| (relative(&note.path, root), note));
    let notes: Notes = notes.filter(|(path, _)| !path.starts_with('.') && !path.contains("/.")).collect();

    let mut rules = by_folder(&notes);
    let layout = Layout::with_rules(vault, root, rules.clone());
    rules.extend(by_mark(&notes, &layout));
    let layout = Layout::with_rules(vault, root, rules.clone());
    rules.extend(unfiled_sessions(&notes, &layout));
    rules.extend(players_among_npcs(&notes, &layout));
    rules.extend(templates(&notes, &layout));
    let layout = Layout::with_rules(vault, root, rules.clone());
    let mut doubtful = Vec::new();
    let shared = by_heading(&notes, vault, &layout);
    let judged = rules.into_iter().map(|rule| Found { doubt: doubt(&rule, vault, &layout), rule });
    let mut rules = Vec::new();
    for found in judged.chain(shared) {
        if found.doubt.is_some() { doubtful.push(found) } else { rules.push(found.rule) }
    }
    let layout = Layout::with_rules(vault, root, rules.clone());
    rules.extend(homes(&notes, &layout, &rules));
    // Ignoring a folder is worth a line only if some of its notes would otherwise count.
    let unguarded =
        Layout::with_rules(vault, root, rules.iter().filter(|rule| rule.kind != Folder::Ignored).cloned().collect());
    rules.retain(|rule| {
        rule.kind != Folder::Ignored || under(&notes, &rule.value).any(|(_, note)| unguarded.rule_for(note).is_some())
    });
    rules.into_iter().map(|rule| Found { rule, doubt: None }).chain(doubtful).collect()
}

fn doubt(rule: &Rule, vault: &Vault, layout: &Layout) -> Option<String> {
    let is_material = fold(folder_of(&rule.value)).split(' ').any(|word| MATERIAL.contains(&word));
    let own = || layout.notes(vault, rule.kind).into_iter().filter(|note| layout.rule_for(note) == Some(rule));
    match (rule.kind, rule.setting) {
        (kind, Setting::Folder) if kind.is_content() && is_material => Some("It may hold handouts or rules".to_owned()),
        (Folder::Arcs, Setting::Folder)
            if own().any(|note| SessionNumber::of_heading(basename(&note.path)).is_some()) =>
        {
            Some("It may hold whole adventures, not a note for each thread".to_owned())
        }
        (Folder::Sessions, Setting::Template) => Some("It may be meant for prep, not for recaps".to_owned()),
        (Folder::Npcs | Folder::Locations | Folder::Factions | Folder::Characters, Setting::Folder) => {
            let (odd, named): (Vec<_>, Vec<_>) = own().map(note_name).partition(|name| is_paperwork(name));
            (odd.len() > named.len())
                .then(|| format!("Most seem to be about other things: {}", with_examples(odd, "note")))
        }
        _ => None,
    }
}

/// Notes such as `npcs.md`, with a heading for each. Beside a folder of the same kind, one is more often its index.
fn by_heading(notes: &Notes, vault: &Vault, layout: &Layout) -> Vec<Found> {
    let found = |(path, note): (&&str, &&Note)| {
        let said = meaning(basename(path)).filter(|said| !matches!(said, Meaning::Subkind(_)))?;
        let kind = EntityKind::ALL.into_iter().find(|kind| kind.folder() == said.kind())?;
        let is_aside =
            layout.rule_for(note).is_some_and(|rule| !rule.kind.is_content()) || marks::is_stand_in(note, path);
        let names: Vec<_> =
            headed::entities(note, kind, &vault.preferences.privacy).into_iter().map(|it| it.name).collect();
        let rule = rule(said.kind(), Setting::Headings, path).filter(|_| names.len() > 1 && !is_aside)?;
        let cause = match said {
            _ if layout.notes(vault, rule.kind).iter().any(|other| other.path != note.path) => {
                Some("It may be an index of your notes")
            }
            Meaning::People => Some("They may be the players' characters"),
            _ => None,
        };
        Some(Found { rule, doubt: cause.map(|cause| format!("{cause}: {}", with_examples(names, "heading"))) })
    };
    notes.iter().filter_map(found).collect()
}

fn rule(kind: Folder, setting: Setting, value: &str) -> Option<Rule> {
    Rule::new(kind, setting, value).ok()
}

fn under<'a>(notes: &'a Notes, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a Note)> {
    let from = notes.range(folder..).take_while(move |(path, _)| path.starts_with(folder));
    from.filter(move |(path, _)| is_inside(path, folder)).map(|(path, note)| (*path, *note))
}

fn by_folder(notes: &Notes) -> Vec<Rule> {
    let ancestors = notes.keys().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]));
    let named: Vec<(&str, Meaning)> = BTreeSet::from_iter(ancestors)
        .into_iter()
        .filter_map(|folder| Some((folder, meaning(basename(folder))?)))
        .collect();
    // Parents come first, so each folder is judged by the innermost one around it that has a kind.
    let mut kinds: Vec<(&str, Folder)> = Vec::new();
    for &(folder, said) in &named {
        let outer = kinds.iter().rfind(|(outer, _)| is_inside(folder, outer)).map(|(_, kind)| *kind);
        let kind = match (said, outer) {
            (Meaning::People, None) => people_kind(notes, folder, &named),
            (Meaning::Subkind(Folder::Locations | Folder::Factions), Some(_)) => None,
            (said, Some(outer)) => Some(said.kind()).filter(|&kind| can_nest(kind, outer)),
            // A `Journal` may be a diary, and hold no sessions at all.
            (Meaning::Kind(Folder::Sessions), None) if !holds_sessions(notes, folder) => None,
            (said, None) => Some(said.kind()),
        };
        kinds.extend(kind.map(|kind| (folder, kind)));
    }
    kinds.order_by_cached_key(|(folder, _)| {
        (folder.matches('/').count(), std::cmp::Reverse(under(notes, folder).count()))
    });
    kinds.into_iter().filter_map(|(folder, kind)| rule(kind, Setting::Folder, folder)).collect()
}

/// `NPCs/Locations/…` sorts people by place, but `Places/Town/NPCs` holds people.
fn can_nest(inner: Folder, outer: Folder) -> bool {
    match outer {
        _ if inner == outer || !outer.is_content() => false,
        _ if !inner.is_content() => true,
        Folder::Npcs => inner == Folder::Characters,
        Folder::Characters => inner == Folder::Npcs,
        _ => inner != Folder::Sessions || outer == Folder::Arcs,
    }
}

/// What a folder called `Characters` or `People` holds. None when it only groups other folders.
fn people_kind(notes: &Notes, folder: &str, named: &[(&str, Meaning)]) -> Option<Folder> {
    let called = |kind| named.iter().filter(move |(_, said)| *said == Meaning::Kind(kind)).map(|(other, _)| *other);
    if called(Folder::Npcs).any(|npcs| is_inside(npcs, folder)) {
        return None;
    }
    let count = under(notes, folder).count();
    let played = under(notes, folder).filter(|(_, note)| note.property("player").is_some()).count();
    let is_characters = !matches!(fold(basename(folder)).rsplit(' ').next(), Some("people" | "personnes" | "personen"));
    let has_other_npcs = called(Folder::Npcs).next().is_some()
        || named.iter().any(|(other, said)| *said == Meaning::People && *other != folder);
    let may_be_party = is_characters && count <= LARGEST_PARTY && called(Folder::Characters).next().is_none();
    let is_party = played == count
        || folder == Folder::Characters.key() && has_other_npcs
        || may_be_party && (has_other_npcs || folder == Folder::Characters.key());
    Some(if is_party { Folder::Characters } else { Folder::Npcs })
}

fn holds_sessions(notes: &Notes, folder: &str) -> bool {
    let is_diary = ["journal", "diary", "log"].iter().any(|word| fold(basename(folder)).contains(word));
    let is_numbered = |(path, note): (&str, &Note)| SessionNumber::labelled(basename(path)).is_some() || is_log(note);
    !is_diary || fold(folder).contains("session") || under(notes, folder).any(is_numbered)
}

/// One note that keeps the sessions under a heading each.
fn is_log(note: &Note) -> bool {
    let is_named_so = meaning(basename(&note.path)) == Some(Meaning::Kind(Folder::Sessions));
    is_named_so
        && !marks::is_solo_log(note)
        && outline::sections(&note.text).iter().any(|section| SessionNumber::of_heading(&section.title).is_some())
}

/// The tags and types of notes whose folder does not say what they are.
fn by_mark(notes: &Notes, layout: &Layout) -> Vec<Rule> {
    let mut counts: BTreeMap<Rule, usize> = BTreeMap::new();
    let mut meanings: BTreeMap<String, Option<Meaning>> = BTreeMap::new();
    for (_, note) in notes.iter().filter(|(path, note)| !marks::is_stand_in(note, path)) {
        let filed = layout.rule_for(note).map(|rule| rule.kind);
        let types = marks::types(note).into_iter().map(|kind| (Setting::Type, kind));
        let all = types.chain(marks::tags(note).into_iter().map(|tag| (Setting::Tag, tag)));
        let mut said: Vec<(Setting, String, Meaning)> = Vec::new();
        for (setting, mark) in all {
            let mut look_up = |name: &str| *meanings.entry(name.into()).or_insert_with(|| meaning(name));
            // `npc/ally` is a kind of NPC, and `world/npc` an NPC.
            let (first, last) = (mark.split('/').next().unwrap_or_default(), basename(&mark));
            let nested = look_up(first)
                .filter(|_| filed.is_none() && !mark.starts_with("campaign/"))
                .map(|found| (first.to_owned(), found));
            let found = nested.or_else(|| look_up(last).map(|found| (mark.clone(), found)));
            said.extend(
                found.filter(|(_, found)| found.kind().is_content()).map(|(mark, found)| (setting, mark, found)),
            );
        }
        let agrees = |found: Meaning| Some(found.kind()) == filed;
        said.order_by_key(|&(setting, _, found)| {
            (
                found.kind() != Folder::Characters,
                setting != Setting::Type,
                !agrees(found),
                matches!(found, Meaning::Subkind(_)),
            )
        });
        let is_news = |(setting, _, found): &(Setting, String, Meaning)| match filed {
            None => true,
            Some(Folder::Npcs | Folder::Locations | Folder::Factions) => {
                matches!(found, Meaning::Kind(_))
                    && !agrees(*found)
                    && (*setting == Setting::Type || matches!(found.kind(), Folder::Npcs | Folder::Characters))
            }
            Some(kind) => {
                kind.is_content() && *setting == Setting::Type && matches!(found, Meaning::Kind(_)) && !agrees(*found)
            }
        };
        if let Some(found) = said
            .into_iter()
            .next()
            .filter(is_news)
            .and_then(|(setting, mark, found)| rule(found.kind(), setting, &mark))
        {
            *counts.entry(found).or_default() += 1;
        }
    }
    let mut rules: Vec<_> = counts.into_iter().collect();
    rules.order_by_key(|(_, count)| std::cmp::Reverse(*count));
    rules.into_iter().map(|(rule, _)| rule).collect()
}

/// A log of all sessions, and notes such as `Session 3` that lie outside any folder for them.
fn unfiled_sessions(notes: &Notes, layout: &Layout) -> Vec<Rule> {
    let unfiled =
        || notes.iter().filter(|(path, note)| layout.rule_for(note).is_none() && !marks::is_stand_in(note, path));
    let numbered: BTreeSet<&str> = unfiled()
        .map(|(path, _)| *path)
        .filter(|path| SessionNumber::of_heading(basename(path)).is_some())
        .map(folder_of)
        .collect();
    let logs =
        unfiled().filter(|(path, note)| !numbered.contains(folder_of(path)) && is_log(note)).map(|(path, _)| *path);
    numbered.iter().copied().chain(logs).filter_map(|place| rule(Folder::Sessions, Setting::Folder, place)).collect()
}

fn players_among_npcs(notes: &Notes, layout: &Layout) -> Vec<Rule> {
    let is_npc = |note: &Note| layout.rule_for(note).is_some_and(|rule| rule.kind == Folder::Npcs);
    let played = notes.iter().filter(|(_, note)| note.property("player").is_some() && is_npc(note));
    played.filter_map(|(path, _)| rule(Folder::Characters, Setting::Folder, path)).collect()
}

/// For each kind, the template whose name is plainest: `NPC Template` rather than `Minor NPC`.
fn templates(notes: &Notes, layout: &Layout) -> Vec<Rule> {
    let is_template = |note: &Note| {
        layout.rule_for(note).map_or_else(|| marks::is_template(note), |rule| rule.kind == Folder::Templates)
    };
    let for_kind = |path: &str| {
        let name = fold(undecorated(basename(path)));
        let words = name.split(' ').filter(|word| {
            !matches!(*word, "new" | "add" | "tpl") && meaning(word) != Some(Meaning::Kind(Folder::Templates))
        });
        meaning(&words.collect::<Vec<_>>().join(" ")).filter(|said| !matches!(said, Meaning::Subkind(_)))
    };
    let found: Vec<_> = notes
        .iter()
        .filter(|(_, note)| is_template(note))
        .filter_map(|(path, _)| Some((for_kind(path)?, *path)))
        .collect();
    let kinds = [
        (Folder::Npcs, "npc-profile"),
        (Folder::Locations, "location-profile"),
        (Folder::Factions, "faction-profile"),
        (Folder::Sessions, "session-recap"),
    ];
    let without_own = kinds.into_iter().filter(|(_, own)| !notes.keys().any(|path| basename(path) == *own));
    let plainest = |kind| {
        found
            .iter()
            .filter(|(said, _)| said.kind() == kind)
            .min_by_key(|(said, path)| (*said == Meaning::People, basename(path).len()))
    };
    without_own.filter_map(|(kind, _)| rule(kind, Setting::Template, plainest(kind)?.1)).collect()
}

/// Where new notes go for the kinds that have no folder: among their like, else in a new folder beside the others.
fn homes(notes: &Notes, layout: &Layout, rules: &[Rule]) -> Vec<Rule> {
    let folder_for = |kind| {
        rules.iter().find(|rule| rule.kind == kind && rule.setting == Setting::Folder && !rule.value.ends_with(".md"))
    };
    let beside = folder_for(Folder::Locations).or_else(|| folder_for(Folder::Npcs)).map(|rule| rule.value.as_str());
    let is_capitalised = beside.is_some_and(|folder| basename(folder).contains(char::is_uppercase));
    let new_folders = [
        (Folder::Npcs, "NPCs"),
        (Folder::Locations, "Locations"),
        (Folder::Factions, "Factions"),
        (Folder::Characters, "Player Characters"),
        (Folder::Sessions, "Sessions"),
    ];
    let home = |(kind, name): (Folder, &str)| {
        let is_marked = |note: &Note| {
            layout.rule_for(note).is_some_and(|rule| rule.kind == kind && rule.setting != Setting::Folder)
        };
        if let Some(folder) =
            most_common(notes.iter().filter(|(_, note)| is_marked(note)).map(|(path, _)| folder_of(path)))
        {
            return rule(kind, Setting::NewNotes, folder);
        }
        let parent = beside.map(folder_of).filter(|_| kind != Folder::Sessions).unwrap_or_default();
        let is_taken =
            rules.iter().any(|rule| rule.setting == Setting::Folder && rule.value.eq_ignore_ascii_case(kind.key()));
        let name = if is_capitalised || is_taken { name } else { kind.key() };
        rule(kind, Setting::Folder, &join(parent, name)).filter(|rule| rule.value != kind.key())
    };
    new_folders.into_iter().filter(|(kind, _)| folder_for(*kind).is_none()).filter_map(home).collect()
}
