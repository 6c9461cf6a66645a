//! The transcripts behind a game's recaps and recall notes. Notes hold a small part of what was said, so the rest is
//! searched too.

mod excerpt;
mod hits;
mod played;
pub(super) mod recording;
mod scenes;

use std::collections::BTreeMap;

use debrief_campaign::Campaign;
use debrief_campaign::audience::Standing;
use debrief_notes::vault::Vault;
use debrief_transcript::SourceFile;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(crate) use self::hits::Scenes;
pub use self::played::Played;
use super::guesses::Vocabulary;
use super::index::Index;
use super::saved::{IndexFile, Shelf, checksum};
use super::segment::{Builder, Segment};

#[derive(Default)]
pub struct Spoken {
    sessions: Vec<Session>,
    marks: Standing,
}

struct Session {
    played: Played,
    read: Option<ReadSession>,
    /// A line with the checksum of `read`, then one of JSON for each step. None until an excerpt is wanted.
    sentences: Option<String>,
    is_unsaved: bool,
}

/// What is saved of a session, but for its sentences.
#[derive(Serialize, Deserialize)]
pub struct ReadSession {
    /// Of the basis and of the marks that may be this transcript's.
    checksum: u32,
    stamp: String,
    /// Tells which marks those are, without the transcript.
    sample: Vec<u64>,
    /// One of its files is private as a whole.
    is_private: bool,
    segment: Segment,
}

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
    pub key: String,
    pub paths: Vec<String>,
    /// Tells this state of its files from another.
    pub stamp: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct IndexTranscript {
    pub key: String,
    pub stamp: String,
    pub sources: Vec<SourceFile>,
}

impl Index {
    pub fn unsearched(&mut self, vault: &Vault, ListUnsearched { modified }: ListUnsearched) -> Unsearched {
        self.catch_up(vault);
        let unsearched = self.spoken.sessions.iter().filter_map(|Session { played, read, .. }| {
            let stamp = format!("{:?}", played.paths.iter().map(|path| modified.get(path)).collect::<Vec<_>>());
            let is_current = read.as_ref().is_some_and(|read| read.stamp == stamp);
            (!is_current).then(|| UnsearchedTranscript { key: played.key.clone(), paths: played.paths.clone(), stamp })
        });
        Unsearched(unsearched.collect())
    }

    /// A file that cannot be read must not stop a search, and is not asked for again until it changes.
    pub fn add_transcript(&mut self, vault: &Vault, IndexTranscript { key, stamp, sources }: IndexTranscript) {
        self.catch_up(vault);
        let Spoken { sessions, marks } = &mut self.spoken;
        let Some(session) = sessions.iter_mut().find(|session| session.played.key == key) else { return };
        let (played, none) = (&session.played, Campaign::default());
        let campaign = played.campaign.map_or(&none, |at| &self.survey.campaigns[at]);
        let source = recording::source(&sources);
        let cleared = source.as_ref().map(|source| source.cleared(vault, &Default::default()));
        let is_private = cleared.as_ref().is_some_and(|cleared| cleared.is_private);
        let steps = cleared.and_then(|it| recording::steps(&it, played, campaign, vault)).unwrap_or_default();

        let mut builder = Builder::default();
        steps.iter().for_each(|step| builder.add(recording::texts(step), &self.stems));
        let sample = source.map(|source| source.sample()).unwrap_or_default();
        let read = ReadSession {
            checksum: checksum_of(played, &sample, marks),
            stamp,
            sample,
            is_private,
            segment: builder.finish(),
        };
        let lines = steps.iter().map(|step| serde_json::to_string(step).unwrap_or_default());
        session.sentences = Some(std::iter::once(read.heading()).chain(lines).collect::<Vec<_>>().join("\n"));
        (session.read, session.is_unsaved) = (Some(read), true);
        self.shelf.touch(&key);
        self.vocabulary = Vocabulary::default();
    }
}

impl Spoken {
    /// Drops what was read of a session that has gone, or whose record or marks have changed.
    pub(super) fn catch_up(&mut self, played: Vec<Played>, vault: &Vault, shelf: &mut Shelf) {
        self.marks = Standing::of(vault);
        let mut earlier: BTreeMap<_, _> = self.sessions.drain(..).map(|it| (it.played.key.clone(), it)).collect();
        for played in played {
            let saved = shelf.sessions.remove(&played.key);
            let mut session = match earlier.remove(&played.key) {
                Some(session) => Session { played, ..session },
                None => Session { played, read: saved, sentences: None, is_unsaved: false },
            };
            let is_outdated =
                |read: &ReadSession| read.checksum != checksum_of(&session.played, &read.sample, &self.marks);
            if session.read.as_ref().is_some_and(is_outdated) {
                session.forget(shelf);
            }
            self.sessions.push(session);
        }
        let gone: Vec<_> = earlier.into_keys().chain(std::mem::take(&mut shelf.sessions).into_keys()).collect();
        gone.iter().for_each(|key| shelf.touch(key));
    }

    /// A session whose sentences are missing, cut short or from another reading is listed as unsearched again.
    pub(super) fn restore(&mut self, file: IndexFile, shelf: &mut Shelf) {
        let Some(session) = self.sessions.iter_mut().find(|session| session.played.key == file.name) else { return };
        let fits = |read: &ReadSession| {
            file.text.starts_with(&read.heading()) && file.text.matches('\n').count() == read.segment.lengths.len()
        };
        if session.read.as_ref().is_some_and(fits) {
            session.sentences = Some(file.text)
        } else {
            session.forget(shelf)
        }
    }

    pub(super) fn unsaved(&mut self) -> Vec<IndexFile> {
        let unsaved = self.sessions.iter_mut().filter_map(|session| {
            let text = std::mem::take(&mut session.is_unsaved).then(|| session.sentences.clone())??;
            Some(IndexFile { name: session.played.key.clone(), text })
        });
        unsaved.collect()
    }

    pub(super) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// By key.
    pub(super) fn read(&self) -> impl Iterator<Item = (&str, &ReadSession)> {
        self.sessions.iter().filter_map(|session| Some((session.played.key.as_str(), session.read.as_ref()?)))
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.read().map(|(_, read)| &read.segment)
    }
}

impl Session {
    fn forget(&mut self, shelf: &mut Shelf) {
        (self.read, self.sentences) = (None, None);
        shelf.touch(&self.played.key);
    }
}

impl ReadSession {
    fn heading(&self) -> String {
        format!("{} {};", self.checksum, self.stamp)
    }
}

fn checksum_of(played: &Played, sample: &[u64], marks: &Standing) -> u32 {
    checksum(marks.bearing_on(sample, &played.paths)) ^ played.basis
}
