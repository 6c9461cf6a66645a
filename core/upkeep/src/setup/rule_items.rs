//! The layout's rules as items of the review, and the accepted ones as properties of the context.

use std::collections::BTreeMap;

use debrief_campaign::review::{Decisions, Group, Item};
use debrief_campaign::{Campaign, Folder, Rule, Setting, note_name};
use debrief_notes::markdown::address;
use debrief_notes::markdown::frontmatter::{Properties, Value};
use debrief_notes::vault::{Note, Vault, join};
use debrief_text::language::counted;

use super::survey::Found;

/// How each setting but a folder is written in an item.
const PREFIXES: [(Setting, &str); 5] = [
    (Setting::Headings, "headings: "),
    (Setting::Tag, "#"),
    (Setting::Type, "type: "),
    (Setting::NewNotes, "new notes: "),
    (Setting::Template, "template: "),
];

pub struct RuleItems {
    /// Each item with its kind, and with its rule if its text gives one.
    items: Vec<(Folder, Item, Option<Rule>)>,
    pub warnings: Vec<String>,
}

impl RuleItems {
    /// What the context says stands. What was found beyond it is ticked only for a kind that it says nothing of.
    pub fn new(saved: &[Rule], found: &[Found], decisions: &Decisions) -> Self {
        let mut all = Self { items: Vec::new(), warnings: Vec::new() };
        let is_saved = |rule: &Rule| {
            saved
                .iter()
                .any(|other| other.kind == rule.kind && text_of(other).to_lowercase() == text_of(rule).to_lowercase())
        };
        for rule in saved {
            all.push(rule.kind, id_of(rule), text_of(rule), None, decisions);
        }
        for Found { rule, doubt } in found.iter().filter(|found| !is_saved(&found.rule)) {
            let is_described = saved.iter().any(|other| other.kind == rule.kind);
            let doubt = doubt.as_deref().or(is_described.then_some("Not in the context so far"));
            all.push(rule.kind, id_of(rule), text_of(rule), doubt, decisions);
        }
        for added in &decisions.added {
            if let Some(kind) = Folder::of_key(&added.group) {
                all.push(kind, added.id.clone(), added.text.clone(), None, decisions);
            }
        }
        all
    }

    fn push(&mut self, kind: Folder, id: String, text: String, doubt: Option<&str>, decisions: &Decisions) {
        if self.items.iter().any(|(_, item, _)| item.id == id) {
            return;
        }
        let decision = decisions.on(&id);
        let text = decision.new_text().unwrap_or(text);
        let selected = decision.is_selected(doubt.is_none());
        let rule = parse(kind, &text)
            .filter(|_| selected)
            .and_then(|rule| rule.map_err(|cause| self.warnings.push(format!("{text} is left out: {cause}"))).ok());
        self.items.push((kind, Item { id, text, selected, doubt: doubt.map(str::to_owned), ..Item::default() }, rule));
    }

    pub fn accepted(&self) -> Vec<Rule> {
        self.items.iter().filter_map(|(_, _, rule)| rule.clone()).collect()
    }

    /// A group for each kind, whose items say what they take in.
    pub fn groups(&self, vault: &Vault, root: &str, campaign: &Campaign) -> Vec<Group> {
        let layout = &campaign.layout;
        let mut taken: BTreeMap<&Rule, Vec<&Note>> = BTreeMap::new();
        for note in Folder::ALL.into_iter().flat_map(|kind| layout.notes(vault, kind)) {
            layout.rule_for(note).into_iter().for_each(|rule| taken.entry(rule).or_default().push(note));
        }
        let badge = |rule: &Rule| match rule.setting {
            Setting::NewNotes | Setting::Template => None,
            Setting::Headings => {
                let path = vault.spelled(&join(root, &rule.value));
                let own = campaign.entities.iter().filter(|entity| address::split(&entity.path).0 == path);
                Some(with_examples(own.map(|entity| entity.name.clone()).collect(), "heading"))
            }
            _ => Some(with_examples(taken.get(rule).into_iter().flatten().map(|it| note_name(it)).collect(), "note")),
        };
        let group = |kind: Folder| {
            let items = self.items.iter().filter(|(of, ..)| *of == kind);
            let items = items.map(|(_, item, rule)| Item { badge: rule.as_ref().and_then(badge), ..item.clone() });
            let adds = if kind.is_content() { "folder or #tag" } else { "folder" };
            Group { items: items.collect(), ..Group::new(kind.key(), title(kind), Some(adds)) }
        };
        Folder::ALL.into_iter().map(group).collect()
    }
}

/// `12 notes, such as Oren Pike and Maud`
pub fn with_examples(names: Vec<String>, noun: &str) -> String {
    match names.as_slice() {
        [] => format!("no {noun}s yet"),
        [only] => format!("1 {noun}: {only}"),
        [first, .., last] => format!("{}, such as {first} and {last}", counted(names.len(), noun)),
    }
}

pub fn title(kind: Folder) -> &'static str {
    match kind {
        Folder::Npcs => "NPCs",
        Folder::Locations => "Locations",
        Folder::Factions => "Factions",
        Folder::Characters => "Player characters",
        Folder::Sessions => "Sessions",
        Folder::Arcs => "Arcs and quests",
        Folder::Transcripts => "Transcripts",
        Folder::Templates => "Templates",
        Folder::Ignored => "Ignored",
    }
}

fn id_of(rule: &Rule) -> String {
    format!("{}:{}", rule.kind.key(), text_of(rule))
}

fn text_of(rule: &Rule) -> String {
    let prefix = PREFIXES.iter().find(|(setting, _)| *setting == rule.setting).map_or("", |(_, prefix)| prefix);
    format!("{prefix}{}", rule.value)
}

/// None for a blank text.
fn parse(kind: Folder, text: &str) -> Option<Result<Rule, String>> {
    let prefixed = PREFIXES.iter().find_map(|(setting, prefix)| {
        let (start, value) = text.trim().split_at_checked(prefix.trim_end().len())?;
        start.eq_ignore_ascii_case(prefix.trim_end()).then_some((*setting, value))
    });
    let (setting, value) = prefixed.unwrap_or((Setting::Folder, text));
    (!value.trim().is_empty()).then(|| Rule::new(kind, setting, value))
}

/// The settings whose rules changed, with their new values. Entries that did not change, or are not ours, stay.
pub fn changed_settings(context: &Properties, saved: &[Rule], accepted: &[Rule]) -> Vec<(&'static str, Value)> {
    let changed = |setting: Setting| {
        let values = |rules: &[Rule], kind| -> Vec<String> {
            rules
                .iter()
                .filter(|rule| rule.kind == kind && rule.setting == setting)
                .map(|rule| rule.value.clone())
                .collect()
        };
        let is_default = |kind: Folder| {
            setting == Setting::Folder && values(saved, kind).is_empty() && values(accepted, kind) == [kind.key()]
        };
        let kinds: Vec<_> = Folder::ALL
            .into_iter()
            .filter(|&kind| values(saved, kind) != values(accepted, kind) && !is_default(kind))
            .collect();
        let written = context.get(setting.key()).map(Value::items).unwrap_or_default().iter().filter_map(Value::map);
        let kept = written
            .flat_map(Properties::iter)
            .filter(|(key, _)| Folder::of_key(key).is_none_or(|kind| !kinds.contains(&kind)));
        let new = kinds.iter().filter_map(|&kind| match values(accepted, kind).as_slice() {
            [] => None,
            [one] => Some((kind.key(), one.as_str().into())),
            several => Some((kind.key(), Value::list(several.to_vec()))),
        });
        let entries: Properties = kept.map(|(key, value)| (key, value.clone())).chain(new).collect();
        (!kinds.is_empty()).then(|| (setting.key(), if entries.is_empty() { Value::Null } else { Value::Map(entries) }))
    };
    Setting::ALL.into_iter().filter_map(changed).collect()
}
