//! Keeps a copy of a transcript that is not in the vault, so that the recap's citations have something to open.

use debrief_campaign::Folder;
use debrief_campaign::plan::Draft;
use debrief_notes::vault::join;

use super::{Session, Writer};

pub struct Source {
    pub path: String,
    /// None when the file is in the vault already.
    copy: Option<String>,
}

impl Source {
    pub fn save(self, draft: &mut Draft) {
        if let Some(text) = self.copy {
            draft.write(&self.path, text, "");
        }
    }
}

/// Where each file of the session is, or will be.
pub fn place(session: Session, writer: &Writer, is_newly_marked: bool, draft: &mut Draft) -> Vec<Source> {
    let Session { input, header, .. } = session;
    let existing = |path: String| Source { path, copy: None };
    if let Some(paths) = input.paths.iter().cloned().collect::<Option<Vec<_>>>() {
        return paths.into_iter().map(existing).collect();
    }
    if let Some(paths) = saved_before(writer, &input.transcript.hash) {
        if is_newly_marked {
            draft.warn(format!("{} was saved earlier and still holds what is now off the record.", paths.join(", ")));
        }
        return paths.into_iter().map(existing).collect();
    }

    let stem = join(writer.campaign.layout.folder(Folder::Transcripts), &format!("session-{}", header.number));
    let mut copy = |extension: &str, text: String| {
        // As a note, a transcript's words could run as another plugin's code.
        let extension = if extension == "md" { "txt" } else { extension };
        Source { path: draft.free_path(&stem, '-', extension), copy: Some(text) }
    };
    if !input.transcript.is_whole() {
        return vec![copy("txt", input.transcript.to_kept_text())];
    }
    let files = input.paths.iter().zip(&input.transcript.copies);
    files
        .map(|(path, saved)| path.clone().map_or_else(|| copy(saved.extension, saved.text.to_string()), existing))
        .collect()
}

/// The copies that an earlier debrief of the same text made, if they are all still there.
fn saved_before(writer: &Writer, hash: &str) -> Option<Vec<String>> {
    let mut sessions = writer.campaign.sessions.iter();
    let earlier = sessions.find(|session| session.source_hash.as_ref().is_some_and(|known| known.starts_with(hash)))?;
    let paths = writer.vault.note(&earlier.path)?.properties().ok()?.list("source");
    (!paths.is_empty() && paths.iter().all(|path| writer.vault.contains(path))).then_some(paths)
}
