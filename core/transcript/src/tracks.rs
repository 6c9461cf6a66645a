//! One session from several files: parts that follow each other, or a track for each speaker.

use std::collections::BTreeSet;

use super::assemble::{self, Joining};
use super::segment::{Reading, Segment};
use super::source::Source;
use debrief_text::Order;

/// Words that tell the parts of a recording apart, and no people.
const PART_WORDS: &str = "part pt half first second third last before after break pre post start end intro rest continued \
    cont session game recording audio transcript track file chunk disc tape final one two three four i ii iii iv \
    teil partie parte część flac wav mp3 m4a ogg aac";
/// More words a second than this, and the files cannot be the same stretch of time.
const FASTEST_TALK: usize = 5;

pub fn combine(mut readings: Vec<Reading>, sources: &[Source]) -> Vec<Segment> {
    let Some(speakers) = track_speakers(&readings, sources) else {
        let assembled = |reading: Reading| {
            let joining = Joining::suiting(&reading);
            assemble::turns(reading.segments, joining)
        };
        return readings.into_iter().flat_map(assembled).collect();
    };
    let mut merged = Vec::new();
    for (reading, speaker) in readings.iter_mut().zip(speakers) {
        reading.segments.iter_mut().for_each(|segment| segment.speaker = Some(speaker.clone()));
        // Sentences are made whole first, so that another's "mm-hm" does not cut one in two.
        merged.extend(assemble::turns(std::mem::take(&mut reading.segments), Joining::Sentences));
    }
    merged.order_by_key(|segment| segment.words.anchors.first().and_then(|anchor| anchor.time).map(|time| time.millis));
    assemble::turns(merged, Joining::Speeches)
}

/// Who speaks in each file, if the files are tracks.
fn track_speakers(readings: &[Reading], sources: &[Source]) -> Option<Vec<String>> {
    if readings.len() < 2 || readings.iter().any(Reading::is_chat) || !run_side_by_side(readings)? {
        return None;
    }
    let mut own_labels = Vec::new();
    for reading in readings {
        let labels: BTreeSet<&String> =
            reading.segments.iter().filter_map(|segment| segment.speaker.as_ref()).collect();
        if labels.len() > 1 {
            return None;
        }
        own_labels.extend(labels.into_iter().cloned());
    }
    if own_labels.iter().collect::<BTreeSet<_>>().len() == readings.len() {
        return Some(own_labels);
    }
    let name = |reading: &Reading| Some(sources.get(reading.segments.first()?.file)?.name);
    speakers_in_names(&readings.iter().map(name).collect::<Option<Vec<_>>>()?)
}

/// None when a file has no times.
fn run_side_by_side(readings: &[Reading]) -> Option<bool> {
    let span = |reading: &Reading| {
        Some((reading.segments.first()?.stamp?.time.millis / 1000, reading.segments.last()?.stamp?.time.millis / 1000))
    };
    let mut spans = readings.iter().map(span).collect::<Option<Vec<_>>>()?;
    spans.order();
    let overlap = spans.windows(2).any(|pair| pair[1].0 < pair[0].1);
    let seconds = spans.iter().map(|span| span.1).max()?.saturating_sub(spans.first()?.0) as usize;
    let segments = readings.iter().flat_map(|reading| &reading.segments);
    let words: usize = segments.map(|segment| segment.text().split(' ').count()).sum();
    Some(overlap && words <= seconds.max(120) * FASTEST_TALK)
}

/// What is left of each name without numbers and without the words that all share: `dana_runs` of `1-dana_runs_0.srt`.
pub fn speakers_in_names(names: &[&str]) -> Option<Vec<String>> {
    const JOINERS: [char; 6] = ['-', '_', ' ', '.', '(', ')'];
    let stems: Vec<&str> = names.iter().map(|name| stem(name)).collect();
    let is_shared = |word: &str| stems.iter().all(|stem| stem.split(JOINERS).any(|other| other == word));
    let tells_who = |word: &&str| {
        let letters = word.trim_matches(|digit: char| digit.is_ascii_digit());
        letters.chars().count() > 1
            && !is_shared(word)
            && !PART_WORDS.split(' ').any(|part| part.eq_ignore_ascii_case(letters))
    };
    let speaker = |stem: &&str| {
        let (first, last) = (stem.split(JOINERS).find(tells_who)?, stem.rsplit(JOINERS).find(tells_who)?);
        let offset = |word: &str| word.as_ptr().addr() - stem.as_ptr().addr();
        Some(stem[offset(first)..offset(last) + last.len()].to_owned())
    };
    let speakers: Vec<String> = stems.iter().map(speaker).collect::<Option<_>>()?;
    let unnumbered = speakers.iter().map(|name| name.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    let are_people = unnumbered.collect::<BTreeSet<_>>().len() > 1
        || speakers
            .iter()
            .all(|name| ["speaker", "player", "mic"].iter().any(|word| name.to_lowercase().starts_with(word)));
    are_people.then_some(speakers)
}

fn stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    // Zoom names a participant's track `audioDanaWhitlock11234567890`.
    let zoom = stem.strip_prefix("audio").filter(|rest| rest.starts_with(char::is_uppercase));
    zoom.map_or(stem, |rest| rest.trim_end_matches(|digit: char| digit.is_ascii_digit()))
}
