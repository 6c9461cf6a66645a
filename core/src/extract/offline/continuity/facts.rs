//! A stated fact that differs from a note or from an earlier recap.

use super::attributes::{Attribute, Clause, share_a_word};
use super::record::{self, Noted};
use crate::campaign::{Entity, EntityKind};
use crate::extract::Table;
use crate::extract::offline::profile::{self, Subject};
use crate::findings::Flag;

/// What the session says that could contradict anything, with the sentence that says it.
pub fn stated(subject: &Subject) -> Vec<(Attribute, usize)> {
    let references = subject.asserted().filter(|reference| !reference.at.is_empty());
    let attributes = references.flat_map(|reference| {
        let clause = Clause { text: reference.sentence.text, tokens: reference.tokens, at: &reference.at, key: None };
        clause.attributes(subject.kind).into_iter().map(|attribute| (attribute, reference.index))
    });
    attributes.collect()
}

pub fn flags(subject: &Subject, stated: &[(Attribute, usize)], record: &[Noted]) -> Vec<Flag> {
    let noted: Vec<_> = record
        .iter()
        .flat_map(|noted| {
            let clause = Clause { text: &noted.text, tokens: &noted.tokens, at: &noted.at, key: noted.key.as_deref() };
            clause.attributes(subject.kind).into_iter().map(move |attribute| (attribute, noted))
        })
        .collect();
    let mut flagged = Vec::new();
    let mut flags = Vec::new();
    for (said, index) in stated {
        // A note that holds both values has been through this before.
        let is_noted = noted.iter().any(|(old, _)| old.slot == said.slot && !old.contradicts(said));
        let differing = noted.iter().find(|(old, _)| old.contradicts(said));
        let Some((old, line)) = differing.filter(|_| !is_noted && !flagged.contains(&&said.slot)) else { continue };
        flagged.push(&said.slot);
        let text = format!("{}'s {} differs: {} here, {} before.", subject.name, said.label(), said.value, old.value);
        flags.extend(subject.value(text, *index).map(|claim| Flag { claim, against: Some(line.source.clone()) }));
    }
    flags
}

/// The person is said to belong to a group that the note nowhere names, and the note gives another.
pub fn other_faction(table: Table, subject: &Subject, entity: &Entity) -> Option<Flag> {
    let note = table.vault.note(&entity.path).filter(|_| entity.kind == EntityKind::Npc)?;
    let (key, old) = ["affiliation", "faction"].into_iter().find_map(|key| Some((key, note.property(key)?)))?;
    let old = crate::markdown::plain(old);

    let (group, index) = subject.asserted().find_map(|reference| {
        let group = subject.names.entities.get(profile::group(subject, reference)?)?;
        let is_noted = [&group.name]
            .into_iter()
            .chain(&group.aliases)
            .any(|name| note.text.contains(name) || share_a_word(name, &old));
        (!is_noted).then_some((&group.name, reference.index))
    })?;
    let is_blank = ["none", "unknown", "independent", "unaffiliated"].contains(&&*old.trim().to_lowercase());
    let text = format!("{}'s faction differs: {group} here, {} before.", subject.name, old.trim());
    let claim = subject.value(text, index).filter(|_| !is_blank)?;
    Some(Flag { claim, against: record::property_line(note, key) })
}
