//! The second pass: hands out the uploads that have no answer yet, and collects the answers.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::arrange::Track;
use crate::cut::{self, Cut, Cutter};
use crate::provider::Service;
use crate::reply::Utterance;
use crate::request::Upload;
use crate::voices::{Lead, Voices};
use crate::{Result, Span};

/// Without times in the reply, a speaker's words could not be placed on either side of a longer pause.
const UNTIMED_PAUSE_MS: u32 = 3000;

pub enum Next {
    /// It has decoded for a moment, and needs another call.
    Working,
    /// Answer with [`Sending::accept`] or [`Sending::skip`]. Until then, every call gives the same.
    Upload(Upload),
    Finished,
}

pub struct Sending {
    pub service: Service,
    pub tracks: Vec<Track>,
    /// For each track, by the start of the cut; on its file's clock.
    pub answers: Vec<BTreeMap<u32, Vec<Utterance>>>,
    /// Each with its track.
    cuts: Vec<(usize, Cut)>,
    at: usize,
    cutter: Option<(usize, Cutter)>,
    in_hand: Option<(Lead, Vec<i16>)>,
    voices: Voices,
}

impl Sending {
    pub fn new(service: Service, tracks: Vec<Track>) -> Self {
        let cuts = tracks.iter().enumerate().flat_map(|(index, track)| {
            let longest_pause =
                if service.gives_times() || track.speaker.is_none() { u32::MAX } else { UNTIMED_PAUSE_MS };
            cut::plan(&track.heard, service.longest_upload(), longest_pause).into_iter().map(move |cut| (index, cut))
        });
        let (cuts, answers) = (cuts.collect(), vec![BTreeMap::new(); tracks.len()]);
        Self { service, tracks, answers, cuts, at: 0, cutter: None, in_hand: None, voices: Voices::default() }
    }

    /// Tells a track's sound and cuts from any other's, so that its answers can be kept under it.
    pub fn identity(&self, track: usize) -> String {
        let cuts = self.cuts.iter().filter(|(index, _)| *index == track).flat_map(|(_, cut)| {
            cut.0.iter().map(|span| format!(" {}-{}", span.start, span.end)).chain([";".to_owned()])
        });
        format!("{} {}{}", self.tracks[track].heard.checksum, self.diarizes(track), cuts.collect::<String>())
    }

    /// The uploads without an answer: each one's track, its extent in that file, and the length of its sound.
    pub fn unanswered(&self) -> impl Iterator<Item = (usize, Span, u32)> {
        let open = self.cuts.iter().filter(|(track, cut)| !self.is_answered(*track, cut));
        open.map(|(track, cut)| (*track, cut.extent(), cut.length()))
    }

    /// The length of the sound that is still to be sent.
    pub fn left(&self) -> u64 {
        self.ahead().map(|(_, cut)| u64::from(cut.length())).sum()
    }

    pub fn diarizes(&self, track: usize) -> bool {
        self.service.tells_voices_apart() && self.tracks[track].speaker.is_none()
    }

    pub fn advance(&mut self) -> Result<Next> {
        while let Some((track, cut)) = self.cuts.get(self.at).filter(|_| self.ahead().next().is_some()) {
            let (track, diarizes) = (*track, self.diarizes(*track));
            if let Some((lead, sound)) = &self.in_hand {
                return Ok(Next::Upload(self.service.upload(&[lead.sound.as_slice(), sound].concat(), diarizes)));
            }
            // After a restart, the samples of the voices are cut again from what was answered.
            if self.is_answered(track, cut) && !diarizes {
                self.at += 1;
                continue;
            }
            let (_, cutter) = match &mut self.cutter {
                Some(open) if open.0 == track => open,
                other => other.insert((track, Cutter::new(&self.tracks[track].heard.source)?)),
            };
            let Some(sound) = cutter.take(cut)? else { return Ok(Next::Working) };
            if let Some(said) = self.answers[track].get(&cut.extent().start) {
                self.voices.learn(said, cut, &sound);
                self.at += 1;
                return Ok(Next::Working);
            }
            self.in_hand = Some((if diarizes { self.voices.lead() } else { Lead::default() }, sound));
        }
        Ok(Next::Finished)
    }

    /// Takes the reply to the upload in hand, and gives its track. None when the reply is no transcript.
    pub fn accept(&mut self, reply: &Value) -> Option<usize> {
        let (&(track, ref cut), (lead, sound)) = self.cuts.get(self.at).zip(self.in_hand.as_ref())?;
        let heard = self.service.read(reply, lead.length() + cut.length())?;
        let numbers = self.answers.iter().flat_map(BTreeMap::values).flatten().filter_map(|said| said.voice);
        let mut said = lead.identify(heard, numbers.max().map_or(0, |highest| highest.saturating_add(1)));
        for utterance in &mut said {
            utterance.span = cut.in_file(&utterance.span);
            utterance.voice = utterance.voice.filter(|_| self.diarizes(track));
        }
        self.voices.learn(&said, cut, sound);
        self.answers[track].insert(cut.extent().start, said);
        self.skip();
        Some(track)
    }

    /// Leaves the upload in hand without an answer.
    pub fn skip(&mut self) {
        self.in_hand = None;
        self.at += 1;
    }

    fn ahead(&self) -> impl Iterator<Item = &(usize, Cut)> {
        self.cuts.iter().skip(self.at).filter(|(track, cut)| !self.is_answered(*track, cut))
    }

    fn is_answered(&self, track: usize, cut: &Cut) -> bool {
        self.answers[track].contains_key(&cut.extent().start)
    }
}
