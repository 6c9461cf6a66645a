//! Keeps each voice's number through the evening. A server numbers the voices of every upload afresh, so each upload
//! is led by a sample of the voices so far, and whoever the server hears in a sample is that voice.

use std::collections::BTreeMap;

use crate::cut::Cut;
use crate::reply::Utterance;
use crate::{PER_MS, Span, length, overlap};

const MOST_SAMPLES: usize = 8;
const SAMPLE_MS: u32 = 6000;
/// Long enough that no utterance runs from a sample into what follows.
const PAUSE_MS: usize = 1500;

#[derive(Default)]
struct Voice {
    sample: Vec<i16>,
    spoken: u32,
}

#[derive(Default)]
pub struct Voices(BTreeMap<u32, Voice>);

/// The samples ahead of one upload.
#[derive(Default)]
pub struct Lead {
    pub sound: Vec<i16>,
    places: Vec<(u32, Span)>,
}

impl Voices {
    /// `said` is on the file's clock, and `sound` is the cut's.
    pub fn learn(&mut self, said: &[Utterance], cut: &Cut, sound: &[i16]) {
        let runs_on = |one: &Utterance, next: &Utterance| one.voice == next.voice && next.span.start <= one.span.end;
        for run in said.chunk_by(runs_on) {
            let (Some(Utterance { voice: Some(number), span, .. }), Some(last)) = (run.first(), run.last()) else {
                continue;
            };
            let span = cut.in_upload(&(span.start..last.span.end));
            let end = span.end.min(span.start + SAMPLE_MS);
            let sample = sound.get(span.start as usize * PER_MS..end as usize * PER_MS).unwrap_or_default();
            let voice = self.0.entry(*number).or_default();
            voice.spoken = voice.spoken.saturating_add(length(&span));
            if sample.len() > voice.sample.len() {
                voice.sample = sample.to_vec();
            }
        }
    }

    /// Of those who have spoken most.
    pub fn lead(&self) -> Lead {
        let ranked: BTreeMap<_, _> = self.0.iter().map(|(number, voice)| ((voice.spoken, *number), voice)).collect();
        let mut lead = Lead::default();
        for ((_, number), voice) in ranked.into_iter().rev().take(MOST_SAMPLES) {
            let start = lead.length();
            lead.sound.extend(&voice.sample);
            lead.places.push((number, start..lead.length()));
            lead.sound.resize(lead.sound.len() + PAUSE_MS * PER_MS, 0);
        }
        lead
    }
}

impl Lead {
    pub fn length(&self) -> u32 {
        (self.sound.len() / PER_MS) as u32
    }

    /// What was heard after the samples, timed from there, by the evening's numbers. New voices count from `unused`.
    pub fn identify(&self, heard: Vec<Utterance>, unused: u32) -> Vec<Utterance> {
        let lead = self.length();
        let (samples, mut said): (Vec<_>, Vec<_>) =
            heard.into_iter().partition(|utterance| utterance.span.start.midpoint(utterance.span.end) < lead);
        let mut fresh = unused..u32::MAX;
        let mut numbers = BTreeMap::new();
        for Utterance { span, voice, .. } in &mut said {
            *span = span.start.saturating_sub(lead)..span.end.saturating_sub(lead);
            *voice = voice.and_then(|theirs| {
                *numbers.entry(theirs).or_insert_with(|| self.sampled(theirs, &samples).or_else(|| fresh.next()))
            });
        }
        said
    }

    /// The voice whose sample the server mostly gave to its speaker number `theirs`.
    fn sampled(&self, theirs: u32, samples: &[Utterance]) -> Option<u32> {
        let shares = self.places.iter().filter_map(|(number, place)| {
            let time = |is_theirs: bool| {
                let chosen = samples.iter().filter(|sample| (sample.voice == Some(theirs)) == is_theirs);
                chosen.map(|sample| u64::from(overlap(&sample.span, place))).sum::<u64>()
            };
            (time(true) > time(false)).then(|| (time(true), *number))
        });
        shares.max().map(|(_, number)| number)
    }
}
