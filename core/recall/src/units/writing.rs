//! From threads to the change of one note, for the recall command and for a debrief alike.

use debrief_campaign::audience::{Cleared, Source};
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Conflicts, Group, Sieve};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::{escape, file_name, private};
use debrief_notes::vault::{Note, Vault, join};
use debrief_search::units::{NOTE_TYPE, is_recall_note, turn_seal, written_units};
use debrief_text::language::counted;
use debrief_text::problem::{Problem, Result};
use serde_json::json;

use super::note::{Standing, Update};
use super::settle::settle;
use super::unit::{Threads, Unit, joined};

const FOLDER: &str = "recall";

/// The transcript that a note is of.
pub struct Origin<'a> {
    pub source: &'a Source,
    pub transcript: &'a Cleared,
    /// Where each of its files is in the vault, if it is.
    pub paths: &'a [Option<String>],
    /// The transcript's hash, or that of one session in it.
    pub hash: &'a str,
    /// The folder of its campaign; empty when it has none.
    pub root: &'a str,
}

/// What the user, or the recap, says of the session.
pub struct Particulars<'a> {
    /// The note's path, where it was chosen.
    pub path: Option<&'a str>,
    /// For the units whose turns have none.
    pub date: &'a str,
    pub reference: &'a str,
}

pub struct Written {
    pub path: String,
    pub groups: Vec<Group>,
    pub units: usize,
    pub data: serde_json::Value,
}

impl Origin<'_> {
    /// The note that this transcript has already, wherever the user moved it.
    pub fn note<'v>(&self, vault: &'v Vault) -> Option<&'v Note> {
        let opening = self.source.opening();
        vault.notes_under("").find(|note| self.is_of(note, opening.as_deref()))
    }

    fn is_of(&self, note: &Note, opening: Option<&str>) -> bool {
        is_recall_note(note)
            && (note.property("source_hash") == Some(self.hash)
                || (opening.is_some() && note.property("source_start") == opening))
    }

    pub fn name(&self) -> String {
        self.transcript.files.join(", ")
    }

    pub fn usual_path(&self, vault: &Vault) -> String {
        self.note(vault).map(|note| note.path.clone()).unwrap_or_else(|| {
            let saved = self.paths.first().and_then(|path| path.as_deref()?.rsplit('/').next());
            let name = saved.or(self.transcript.files.first().map(String::as_str)).unwrap_or_default();
            let name = file_name::safe(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
            Draft::new(vault).free_path(&join(&vault.spelled(&join(self.root, FOLDER)), &name), '-', "md")
        })
    }

    /// Why the note cannot go to `path`.
    pub fn path_fault(&self, path: &str, vault: &Vault) -> Option<String> {
        let is_odd =
            |name: &str| name.is_empty() || name.starts_with('.') || name.contains(|c| "\\:*?\"<>|".contains(c));
        if path.split('/').any(is_odd) {
            return Some(format!("{path} is not a path inside the vault. Write it like recall/name.md."));
        }
        let is_own = vault.note(path).is_some_and(|note| self.is_of(note, self.source.opening().as_deref()));
        match self.note(vault) {
            _ if is_own => None,
            _ if vault.contains(path) => Some(format!("{path} holds something else. Choose another path.")),
            Some(note) => Some(format!("This transcript has a recall note already. To move it, rename {}.", note.path)),
            None => None,
        }
    }

    pub fn write(
        &self,
        threads: &Threads,
        about: &Particulars,
        sieve: &mut Sieve,
        conflicts: &mut Conflicts,
        vault: &Vault,
        draft: &mut Draft,
    ) -> Result<Written> {
        let path = about.path.map_or_else(|| self.usual_path(vault), str::to_owned);
        let existing = vault.note(&path).filter(|note| is_recall_note(note));
        let properties = self.properties(threads, about);
        let title = self.transcript.chat.as_ref().and_then(|chat| chat.title.as_deref()).unwrap_or(about.reference);
        let blank = format!("{}\n# Recall: {}\n", frontmatter::render(&properties), escape::heading(title));
        let standing = Standing::read(existing.map_or(&blank, |note| &note.text)).ok_or_else(|| {
            Problem::bad_input(format!(
                "{path} was written by a later version of Session Debrief. Update to change it."
            ))
        })?;

        // An offline draft never takes the place of a model's: it only adds what was said since.
        let outranked = threads.model.is_none() && existing.is_some_and(|note| note.property("model").is_some());
        let mut threads = threads.clone();
        threads
            .units
            .retain(|unit| !outranked || unit.evidence().all(|evidence| evidence.turn >= standing.ledger.turns));
        // Nor does an older, shorter copy of a log take away what a longer one gave.
        let turns = self.transcript.turns.len();
        threads.units.retain(|_| turns >= standing.ledger.turns);
        let settled = settle(&threads, sieve, |key, unit| standing.is_users(key, unit));
        let date_of = |unit: &Unit| {
            let stamped = || self.transcript.chat.as_ref()?.messages.get(unit.last_turn()?)?.date.clone();
            stamped().unwrap_or_else(|| about.date.to_owned())
        };
        let seal_of = |turn: &usize| Some(turn_seal(&self.transcript.turns.get(*turn)?.text));
        let update = Update {
            path: &path,
            entries: &settled.entries,
            declined: settled
                .declined
                .iter()
                .map(|(key, turns)| (key.clone(), turns.iter().filter_map(seal_of).collect()))
                .collect(),
            replaces: !outranked && turns >= standing.ledger.turns,
            date_of: &date_of,
            reference: about.reference,
            turns: turns.max(standing.ledger.turns),
            marks: &self.transcript.off_record.marks,
        };
        let mut text = standing.merged(&update, conflicts);
        if let Some(Ok(before)) = existing.filter(|note| note.text != text).map(Note::properties) {
            for (key, value) in properties.iter().filter(|(key, value)| before.get(key) != Some(value)) {
                text = frontmatter::set(&text, key, value)
                    .map_err(|error| Problem::bad_input(format!("{path}: {error}.")))?;
            }
        }
        let units = written_units(&text).len();
        if units > 0 || existing.is_some() {
            draft.write(&path, text, &counted(units, "unit"));
        }

        let unit_data = |unit: &Unit| {
            let line = |claims| Some(joined(claims)).filter(|line| !line.is_empty());
            json!({"label": unit.label, "type": unit.kind, "date": date_of(unit), "state": line(&unit.state),
                "why": line(&unit.why), "open": line(&unit.open), "ref": about.reference,
                "evidence": unit.evidence().collect::<Vec<_>>()})
        };
        let data = json!({
            "path": path,
            "inventory": settled.entries.iter().flat_map(|entry| &entry.inventory).map(|item| &item.text).collect::<Vec<_>>(),
            "units": settled.entries.iter().map(|entry| unit_data(&entry.unit)).collect::<Vec<_>>(),
        });
        Ok(Written { path, groups: settled.groups, units, data })
    }

    fn properties(&self, threads: &Threads, about: &Particulars) -> Properties {
        let text = |value: &str| Some(Value::Text(value.to_owned()));
        let paths: Option<Vec<Value>> = self.paths.iter().map(|path| text(path.as_deref()?)).collect();
        let all = [
            ("type", text(NOTE_TYPE)),
            ("date", text(about.date)),
            ("source", paths.map(|paths| if let [only] = &paths[..] { only.clone() } else { Value::List(paths) })),
            ("source_kind", text(if self.transcript.chat.is_some() { "chat" } else { "game" })),
            ("source_hash", text(self.hash)),
            ("source_start", self.source.opening().map(Value::Text)),
            ("model", threads.model.as_deref().map(escape::property).map(Value::Text)),
            (private::PROPERTY, text("true").filter(|_| self.transcript.is_private)),
        ];
        all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
