//! A note that is private as a whole has a secret name too. The table may still meet whoever it is about.

use debrief_notes::vault::{Note, Vault};
use debrief_text::language::fold;
use debrief_transcript::Transcript;
use hashbrown::HashSet;

use super::{Campaign, Entity, Thread};

/// The paths of such entity and arc notes. None for a campaign in a private folder, where all that is written is private.
pub(super) fn private_notes(vault: &Vault, context: &Note, entities: &[Entity], threads: &[Thread]) -> HashSet<String> {
    let privacy = &vault.preferences.privacy;
    let paths = entities.iter().map(|entity| &entity.path).chain(threads.iter().flat_map(|thread| &thread.arc));
    let is_private = |path: &&String| vault.note(path).is_some_and(|note| privacy.hides_note(path, &note.text));
    if privacy.hides_path(&context.path) { HashSet::new() } else { paths.filter(is_private).cloned().collect() }
}

impl Campaign {
    /// Nothing links to such a note, since a link holds the name of its file.
    pub fn is_private(&self, path: &str) -> bool {
        self.private.contains(path)
    }

    /// Leaves each private note only those of its names that are said in the transcript. One that has none left is not
    /// in this session, so whatever is written of the session cannot name it.
    pub fn keep_to_heard(&mut self, transcript: &Transcript) {
        if self.private.is_empty() {
            return;
        }
        let spaced = |text: &str| format!(" {} ", fold(&text.replace(['\'', '’'], " ")));
        let said: String = transcript.turns.iter().map(|turn| spaced(&turn.text)).collect();
        let is_said = |name: &&str| {
            let name = spaced(name);
            !name.trim().is_empty()
                && said.contains(name.strip_prefix(" the").filter(|it| it.starts_with(' ')).unwrap_or(&name))
        };
        self.entities.retain_mut(|entity| {
            if !self.private.contains(&entity.path) {
                return true;
            }
            let mut heard = entity.names().filter(is_said).map(str::to_owned).collect::<Vec<_>>().into_iter();
            heard.next().map(|name| (entity.name, entity.aliases) = (name, heard.collect())).is_some()
        });
        // A private arc note gives no summary, so one that has it is in the public list of threads.
        let is_secret =
            |it: &Thread| it.summary.is_empty() && it.arc.as_ref().is_some_and(|arc| self.private.contains(arc));
        self.threads.retain(|thread| !is_secret(thread) || is_said(&thread.name.as_str()));
    }
}
