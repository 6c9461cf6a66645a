//! Keeps a copy of a transcript that is not in the vault, so that the recap's citations have something to open.

use debrief_campaign::Folder;
use debrief_campaign::plan::Draft;
use debrief_notes::vault::join;
use debrief_transcript::saved;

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
    let kept = || saved::as_note(&input.transcript.to_kept_text(), "txt");
    if let Some(paths) = saved_before(writer, &input.transcript.hash) {
        if let [path] = &paths[..]
            && !input.transcript.is_whole()
            && draft.text(path).is_some_and(|text| input.source.is_saved_as(text))
        {
            return vec![Source { path: path.clone(), copy: Some(kept()) }];
        }
        if is_newly_marked {
            let advice = "Delete it and redo the session, to save it without those words.";
            draft.warn(format!("{} still holds what is now off the record. {advice}", paths.join(", ")));
        }
        return paths.into_iter().map(existing).collect();
    }

    // A recap may be called `session-004`, and links to it must stay its own.
    let name = format!("session-{}-transcript", header.number);
    let stem = join(writer.campaign.layout.folder(Folder::Transcripts), &name);
    let mut copy = |text: String| Source { path: draft.free_path(&stem, '-', "md"), copy: Some(text) };
    if !input.transcript.is_whole() {
        return vec![copy(kept())];
    }
    let files = input.paths.iter().zip(&input.transcript.copies);
    files
        .map(|(path, file)| path.clone().map_or_else(|| copy(saved::as_note(&file.text, file.extension)), existing))
        .collect()
}

/// The copies that an earlier debrief of the same text made, if they are all still there.
fn saved_before(writer: &Writer, hash: &str) -> Option<Vec<String>> {
    let mut sessions = writer.campaign.sessions.iter();
    let earlier = sessions.find(|session| session.source_hash.as_ref().is_some_and(|known| known.starts_with(hash)))?;
    let paths = writer.vault.note(&earlier.path)?.properties().ok()?.list("source");
    (!paths.is_empty() && paths.iter().all(|path| writer.vault.contains(path))).then_some(paths)
}
