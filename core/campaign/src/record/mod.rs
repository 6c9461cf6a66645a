//! A session's record: the note that holds its quotes, and in a closing comment all that a redo starts from.

mod sketch;

use std::collections::BTreeMap;

use debrief_notes::markdown::citation;
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::link::{Resolver, links_in};
use debrief_notes::vault::{Note, Vault};
use debrief_text::problem::{Problem, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use sketch::Sketch;

use super::{Campaign, SessionNumber, Thread};
use crate::review::Decisions;

pub const RECORD_TYPE: &str = "session record";
/// The property that links a record to a recap in the game master's own words.
pub const OWN_RECAP: &str = "recap";
const OPENING: &str = "%% session-debrief 2";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Where its note is, if it has one.
    #[serde(skip)]
    pub path: Option<String>,
    pub session: String,
    /// The transcript's hash, with the part's number for a later session of a split file.
    pub source_hash: String,
    pub sketch: Sketch,
    /// The passages that are off the record.
    pub marks: Vec<String>,
    /// What the user decided in the review, the part that was play included.
    pub decisions: Decisions,
    /// What the debrief wrote, by path. The recap and the record go by their roles, since they are found by content.
    pub notes: BTreeMap<String, Written>,
    /// Each thread that moved, and whether it was open before; none for one that the session started.
    pub threads: Vec<ThreadBefore>,
    /// What the debrief added to the glossary.
    pub learnt: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Written {
    /// Of the entity or thread that the note is about, by which it is found once it has been moved.
    pub name: String,
    /// The merge's base for each part: the whole note, a block, a row or a property.
    pub parts: BTreeMap<String, String>,
    /// What stood in a row or a property before.
    pub before: BTreeMap<String, String>,
}

impl Written {
    pub const WHOLE: &str = "note";
    /// The name of a property's part starts so.
    pub const PROPERTY: &str = "property:";

    pub fn value_before(&self, property: &str) -> Option<&String> {
        self.before.get(&format!("{}{property}", Self::PROPERTY))
    }

    pub fn is_created(&self) -> bool {
        self.parts.contains_key(Self::WHOLE)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ThreadBefore {
    pub name: String,
    pub was_open: Option<bool>,
}

impl Record {
    pub const RECAP: &str = "recap";
    pub const QUOTES: &str = "quotes";

    pub fn is_record(note: &Note) -> bool {
        note.property("type") == Some(RECORD_TYPE)
    }

    /// Those of one campaign.
    pub fn notes<'a>(vault: &'a Vault, root: &'a str) -> impl Iterator<Item = &'a Note> {
        let inner: Vec<_> = super::campaigns_inside(vault, root).collect();
        let is_own =
            move |note: &&Note| !inner.iter().any(|folder| debrief_notes::vault::is_inside(&note.path, folder));
        vault.notes_under(root).filter(|note| note.text.contains(OPENING) || Self::is_record(note)).filter(is_own)
    }

    pub fn read(note: &Note) -> Result<Self> {
        let record = Self::parse(&note.text).ok_or_else(|| {
            Problem::bad_input(format!(
                "The comment that closes {} is damaged or gone. It holds that session's off-record marks and \
                 decisions. Restore the note from a backup or its history, or delete it.",
                note.path
            ))
        })?;
        Ok(Self { path: Some(note.path.clone()), ..record })
    }

    /// From any text that holds its closing comment.
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text.rsplit_once(OPENING)?.1.split_once("%%")?.0).ok()
    }

    /// A record's text up to its closing comment, and what follows that.
    pub fn around_comment(text: &str) -> (&str, &str) {
        let Some((before, comment)) = text.rsplit_once(OPENING) else { return (text, "") };
        (before, comment.split_once("%%").map_or("", |(_, after)| after.trim_start()))
    }

    /// Nothing that a user typed can end the comment, or act as a link, a tag or another plugin's code.
    pub fn comment(&self) -> String {
        let json = without_blanks(serde_json::to_value(self).unwrap_or_default()).to_string();
        let escape = |json: String, mark: char| json.replace(mark, &format!("\\u{:04x}", u32::from(mark)));
        let inert = ['%', '<', '`', '#', '$'].into_iter().fold(json, escape).replace("[[", "\\u005b\\u005b");
        format!("{OPENING}\n{}\n%%\n", inert.replace("](", "\\u005d("))
    }

    pub fn number(&self) -> Option<SessionNumber> {
        SessionNumber::parse(&self.session)
    }

    /// Follows the notes that the user has moved or renamed since. One that was merged into another of them is gone.
    pub fn follow_moves(&mut self, vault: &Vault, campaign: &Campaign) {
        for (path, mut written) in self.notes.clone() {
            let corrected = campaign.glossary.spellings.iter().rfind(|(wrong, _)| *wrong == written.name);
            let names = [Some(&written.name), corrected.map(|(_, right)| right)];
            let is_called = |name: &str| names.iter().flatten().any(|own| *own == name);
            let entities = campaign.entities.iter().filter(|entity| entity.names().any(is_called));
            let arcs = campaign.threads.iter().filter(|thread| thread.name == written.name);
            let mut namesakes =
                entities.map(|entity| &entity.path).chain(arcs.filter_map(|thread| thread.arc.as_ref()));
            let moved = namesakes.next().filter(|to| !vault.contains(&path) && !self.notes.contains_key(*to));
            let to = moved.unwrap_or(&path);
            if let Some((_, right)) =
                corrected.filter(|(_, right)| campaign.entity_at(to).is_some_and(|it| it.name == *right))
            {
                written.name.clone_from(right);
            }
            self.notes.remove(&path);
            self.notes.insert(to.clone(), written);
        }
    }

    /// For a record that was deleted: the notes that the session started, by their first appearance and their citations.
    pub fn recover_created(&mut self, recap: &Note, vault: &Vault, campaign: &Campaign) {
        let is_cited = |note: &Note| citation::marks(&note.text).next().is_some();
        for (entity, note) in campaign.entities.iter().filter_map(|it| Some((it, vault.note(&it.path)?))) {
            let first = ["first_appeared", "first_visited"].iter().find_map(|key| note.property(key));
            let is_new = first.and_then(SessionNumber::labelled).is_some_and(|first| Some(first) == self.number());
            if is_new && is_cited(recap) && is_cited(note) {
                let parts = [(Written::WHOLE.to_owned(), String::new())].into();
                self.notes
                    .insert(note.path.clone(), Written { name: entity.name.clone(), parts, ..Written::default() });
            }
        }
    }

    /// The note that the debrief made or added to for `name`.
    pub fn note_of(&self, name: &str) -> Option<(&String, &Written)> {
        self.notes.iter().find(|(_, written)| written.name == name)
    }

    /// The campaign without what this session brought into it, so that a redo finds the same things new.
    pub fn rewind(&self, campaign: &mut Campaign) {
        let is_created = |path: &String| self.notes.get(path).is_some_and(Written::is_created);
        campaign.entities.retain(|entity| !is_created(&entity.path));
        campaign.glossary.forget(&self.learnt);
        for ThreadBefore { name, was_open } in &self.threads {
            let now = campaign.threads.iter().position(|thread| thread.is_called(name));
            let now = now.map(|at| campaign.threads.remove(at));
            let now = now.unwrap_or_else(|| Thread { name: name.clone(), ..Thread::default() });
            let arc = now.arc.clone().filter(|arc| !is_created(arc));
            campaign.threads.extend(was_open.map(|open| Thread { open, summary: String::new(), arc, ..now }));
        }
    }
}

/// The record that the first citation in `text`, a part of `note`, leads to.
pub fn cited_in<'a>(text: &str, note: &Note, vault: &'a Vault, resolver: &Resolver) -> Option<&'a Note> {
    let (_, mark) = citation::marks(text).next()?;
    let link = links_in(text.get(mark)?.replace("\\|", "|").trim()).pop()?;
    vault.note(resolver.resolve(&link.target, &note.path)?)
}

/// The id and the lines of each block of quotes in a record's text.
pub fn quote_blocks(text: &str) -> Vec<(&str, &str)> {
    let mut start = 0;
    let blocks = lines(text).filter_map(|line| {
        if line.is_blank() || line.text.starts_with('#') {
            start = line.next;
        }
        let (_, id) = line.text.trim_end().rsplit_once(" ^")?;
        let block = text.get(std::mem::replace(&mut start, line.next)..line.end())?;
        id.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((id, block))
    });
    blocks.collect()
}

/// The words of each quote in a block, as plain text.
pub fn quotes_in(block: &str) -> impl Iterator<Item = String> {
    block.lines().filter_map(|line| Some(debrief_notes::markdown::plain(line.strip_prefix('“')?.rsplit_once('”')?.0)))
}

fn without_blanks(value: Value) -> Value {
    let is_blank = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        other => other.is_null(),
    };
    match value {
        Value::Object(fields) => {
            let fields = fields.into_iter().map(|(key, value)| (key, without_blanks(value)));
            Value::Object(fields.filter(|(_, value)| !is_blank(value)).collect())
        }
        Value::Array(items) => items.into_iter().map(without_blanks).collect(),
        other => other,
    }
}
