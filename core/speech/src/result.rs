//! Where the transcript goes, and what the user should know about it.

use debrief_audio::{Span, Track, clock};
use debrief_campaign::plan::{Draft, Plan};
use debrief_notes::markdown::file_name;
use debrief_notes::vault::{self, Note, Vault};
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::Language;
use debrief_text::problem::{Problem, Result};
use serde::Serialize;
use tsify::Tsify;

use super::calls::RecordingFile;
use super::note;
use super::uploads::Uploads;

const MOST_LISTED: usize = 5;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Transcribed {
    /// Where the note is, or will be.
    path: String,
    text: String,
    /// It has no change when the note is there already.
    plan: Plan,
    warnings: Vec<String>,
    /// How many uploads failed. Another run sends only those.
    gaps: usize,
    /// The cache files that are of no more use once the note is saved.
    spent: Vec<String>,
}

pub struct Destination {
    hash: String,
    /// A recording lies in a private folder.
    is_private: bool,
    /// The note as the last run would have left it, gaps and all.
    earlier: String,
    warnings: Vec<String>,
}

impl Destination {
    pub fn new(uploads: &Uploads, is_private: bool, warnings: Vec<String>) -> Self {
        let tracks = uploads.names.iter().zip(&uploads.sending.tracks);
        let identity: String = tracks.map(|(name, track)| format!("{name} {} ", track.start)).collect();
        Self { hash: fingerprint(&identity, 12), is_private, earlier: String::new(), warnings }
    }

    /// The note of an earlier run that left no gaps, with whatever the user has made of it since.
    pub fn saved_whole(&self, vault: &Vault) -> Option<Transcribed> {
        let saved = self.saved(vault).find(|saved| saved.property(note::GAPS).is_none())?;
        Some(Transcribed { path: saved.path.clone(), text: saved.text.clone(), ..Transcribed::default() })
    }

    pub fn remember(&mut self, uploads: &Uploads, files: &[RecordingFile]) {
        self.earlier = note::render(&uploads.sending, files, &self.hash, self.is_private);
    }

    pub fn result(
        &self,
        uploads: &Uploads,
        files: &[RecordingFile],
        folder: &str,
        vault: &Vault,
    ) -> Result<Transcribed> {
        let sending = &uploads.sending;
        if sending.answers.iter().flat_map(|answers| answers.values()).all(Vec::is_empty) {
            let wordless = "The speech server heard no words in the recording.";
            return Err(Problem::bad_input(uploads.causes.last().map_or(wordless, String::as_str)));
        }
        let text = note::render(sending, files, &self.hash, self.is_private);
        let mut draft = Draft::new(vault);
        // Gaps are filled in place only in a note that nobody has edited.
        let path = match self.saved(vault).find(|saved| saved.text == self.earlier || saved.text == text) {
            Some(untouched) => untouched.path.clone(),
            None => draft.free_path(&vault::join(folder, &title(files, &sending.tracks)), '-', "md"),
        };
        draft.write(&path, text.clone(), "");
        let label = format!("Transcript {}", vault::basename(&path));
        let gaps = sending.unanswered().count();
        Ok(Transcribed {
            plan: draft.into_plan(label.clone(), label, Language::default()),
            warnings: self.warnings(uploads),
            spent: if gaps == 0 { uploads.names.clone() } else { Vec::new() },
            path,
            text,
            gaps,
        })
    }

    fn saved<'a>(&self, vault: &'a Vault) -> impl Iterator<Item = &'a Note> {
        vault.notes_under("").filter(|saved| saved.property(note::HASH) == Some(&self.hash))
    }

    fn warnings(&self, uploads: &Uploads) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        for (index, Track { heard, .. }) in uploads.sending.tracks.iter().enumerate() {
            let name = &heard.source.name;
            warnings.extend(heard.warnings.iter().cloned());
            let failed: Vec<_> = uploads.sending.unanswered().filter(|gap| gap.0 == index).map(|gap| gap.1).collect();
            for (spans, fault) in [(&heard.lost, "is damaged or cut short"), (&failed, "could not be transcribed")] {
                if !spans.is_empty() {
                    warnings.push(format!("{name} {fault} {}. The transcript marks each gap.", listed(spans)));
                }
            }
        }
        for cause in &uploads.causes {
            if !warnings.contains(cause) {
                warnings.push(cause.clone());
            }
        }
        warnings
    }
}

fn listed(spans: &[Span]) -> String {
    let shown = spans.iter().take(MOST_LISTED).map(|span| format!("from {} to {}", clock(span.start), clock(span.end)));
    let shown = shown.collect::<Vec<_>>().join(", ");
    if spans.len() > MOST_LISTED { format!("{shown} and in {} more places", spans.len() - MOST_LISTED) } else { shown }
}

/// The first file's name, which often holds the day of the game. A track has a person's, so its folder's is taken.
fn title(files: &[RecordingFile], tracks: &[Track]) -> String {
    let is_track = tracks.first().is_some_and(|track| track.speaker.is_some() && !track.heard.source.is_zipped);
    let name = files.first().map_or("", |file| match is_track {
        true => file.folder.rsplit(['/', '\\']).next().unwrap_or_default(),
        false => file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem),
    });
    file_name::safe(if name.is_empty() { "Recording" } else { name })
}
