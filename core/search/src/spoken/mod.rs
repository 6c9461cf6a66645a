//! The transcripts behind a game's recall notes. Units hold a small part of what was said, so the rest is searched too.

mod excerpt;
mod recording;
mod scenes;

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::Campaign;
use debrief_campaign::audience::{Public, Steering, hiding_fingerprint};
use debrief_notes::markdown::escape;
use debrief_notes::vault::{Note, Vault, is_inside};
use debrief_text::problem::Result;
use debrief_transcript::SourceFile;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::recording::{Recording, Step};
use super::names::Names;
use super::passages::Purpose;
use super::postings::Postings;
use super::query::Query;
use super::{Hit, HitKind, hit};
use crate::Index;

#[derive(Default)]
pub struct Spoken {
    /// By the path of the recall note.
    recordings: BTreeMap<String, Recording>,
    /// Each recording's in order, with empty ones between two recordings so that no scene spans both.
    steps: Vec<Step>,
    postings: Postings,
    /// What was private or off the record when the recordings were made.
    marks: String,
}

/// An excerpt of a cleared transcript, which is public if that is.
struct Heard<'a>(&'a Hit);

impl Steering for Heard<'_> {}

#[derive(Debug, Deserialize, Tsify)]
pub struct ListUnsearched {
    /// When each file was last saved, by path.
    pub modified: BTreeMap<String, f64>,
}

/// The transcripts that the index lacks, or has an outdated copy of.
#[derive(Debug, Serialize, Tsify)]
pub struct Unsearched(Vec<UnsearchedTranscript>);

#[derive(Debug, Serialize, Tsify)]
pub struct UnsearchedTranscript {
    /// The path of its recall note.
    pub note: String,
    pub paths: Vec<String>,
    /// Tells this state of its files from another.
    pub stamp: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct IndexTranscript {
    pub note: String,
    pub stamp: String,
    pub sources: Vec<SourceFile>,
}

pub fn list_unsearched(
    vault: &Vault,
    index: &mut Index,
    ListUnsearched { modified }: ListUnsearched,
) -> Result<Unsearched> {
    index.catch_up(vault);
    let notes = index.notes.iter().filter(|(_, indexed)| indexed.purpose == Purpose::Recall);
    let unsearched = notes.filter_map(|(path, _)| {
        let paths = transcript_of(vault.note(path)?, vault)?;
        let stamp = format!("{:?}", paths.iter().map(|path| modified.get(path)).collect::<Vec<_>>());
        let is_current = index.spoken.recordings.get(path).is_some_and(|recording| recording.stamp == stamp);
        (!is_current).then(|| (path, UnsearchedTranscript { note: path.clone(), paths, stamp }))
    });
    Ok(Unsearched(unsearched.collect::<BTreeMap<_, _>>().into_values().collect()))
}

pub fn index_transcript(vault: &Vault, index: &mut Index, request: IndexTranscript) -> Result<()> {
    let Some(note) = vault.note(&request.note) else { return Ok(()) };
    let paths: Vec<String> = request.sources.iter().filter_map(|source| source.path.clone()).collect();
    let holds = |campaign: &&Campaign| paths.iter().chain([&note.path]).any(|path| is_inside(path, &campaign.root));
    let none = Campaign::default();
    let campaign = index.campaigns.iter().filter(holds).max_by_key(|campaign| campaign.root.len()).unwrap_or(&none);
    // A file that can no longer be read must not stop a search, and is not asked for again until it changes.
    let cleared = recording::cleared(&request.sources, note, vault);
    let steps = cleared.as_ref().map(|cleared| recording::steps(cleared, campaign, vault)).unwrap_or_default();
    let is_hidden = vault.preferences.privacy.hides_note(&note.path, &note.text);
    let public = cleared.filter(|_| !is_hidden).and_then(|cleared| cleared.public(false).ok());
    index.spoken.add(note, paths, request.stamp, steps, public.map(|it| it.map(drop)));
    Ok(())
}

/// None unless the note is of a game, and all of its files are in the vault.
fn transcript_of(note: &Note, vault: &Vault) -> Option<Vec<String>> {
    let paths = note.properties().ok()?.list("source");
    let is_there = !paths.is_empty() && paths.iter().all(|path| vault.contains(path));
    (is_there && note.property("source_kind") == Some("game")).then_some(paths)
}

impl Spoken {
    fn add(&mut self, note: &Note, paths: Vec<String>, stamp: String, steps: Vec<Step>, public: Option<Public<()>>) {
        if let Some(outdated) = self.recordings.remove(&note.path) {
            self.clear(outdated.steps);
        }
        let start = self.steps.iter().rposition(|step| !step.is_empty()).map_or(0, |last| last + 1 + scenes::WIDE);
        self.steps.resize_with(start, Step::new);
        for step in steps {
            self.postings.add(self.steps.len(), recording::texts(&step));
            self.steps.push(step);
        }
        self.recordings.insert(note.path.clone(), Recording::new(note, paths, stamp, start..self.steps.len(), public));
    }

    fn clear(&mut self, slots: Range<usize>) {
        self.postings.remove(slots.clone());
        self.steps.get_mut(slots).into_iter().flatten().for_each(|step| *step = Step::new());
    }

    /// Drops the recordings whose note has changed or whose files have gone, and all if what is hidden has changed.
    pub(super) fn catch_up(&mut self, vault: &Vault) {
        let marks = hiding_fingerprint(vault);
        let is_marked_alike = std::mem::replace(&mut self.marks, marks) == self.marks;
        let mut gone = Vec::new();
        self.recordings.retain(|path, recording| {
            let note = vault.note(path).filter(|note| note.revision == recording.revision);
            let stays = is_marked_alike && note.is_some() && recording.paths.iter().all(|path| vault.contains(path));
            gone.extend((!stays).then(|| recording.steps.clone()));
            stays
        });
        gone.into_iter().for_each(|slots| self.clear(slots));
    }

    /// An excerpt of each scene that fits the query, the best first.
    pub(super) fn hits<'a>(&'a self, text: &str, names: &'a Names) -> impl Iterator<Item = Hit> + use<'a> {
        let query = Query::new(text, names, &self.postings);
        let peaks = scenes::peaks(&query, &self.postings, self.steps.len());
        peaks.into_iter().filter_map(move |peak| {
            let recording = self.recordings.values().find(|recording| recording.steps.contains(&peak))?;
            let steps = self.steps.get(recording.steps.clone())?;
            let (state, best) = excerpt::excerpt(steps, peak - recording.steps.start, &query, &self.postings)?;
            let hit = Hit {
                kind: HitKind::Transcript,
                label: format!("{}, {}", recording.reference, best.place()),
                state,
                reference: recording.reference.clone(),
                date: recording.date.clone(),
                path: recording.paths.get(best.file)?.clone(),
                line: best.line,
                sources: recording.paths.clone(),
                footnote: Some(format!("[^said]: “{}” — line {}", escape::inline(&best.text), best.line)),
                ..Hit::default()
            };
            let context = recording.public.clone().map(|it| it.with(Heard(&hit)).map(|(_, it)| hit::context(it.0)));
            Some(Hit { context: context.unwrap_or_default(), ..hit })
        })
    }
}
