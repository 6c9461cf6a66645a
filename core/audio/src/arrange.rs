//! One evening from several files: parts that follow each other, and tracks that run side by side.

use crate::listen::Heard;
use crate::overlap;

/// Tracks that were stopped together differ by no more than this.
const SAME_LENGTH_MS: u32 = 2000;

pub struct Track {
    pub heard: Heard,
    /// None when everyone is on it.
    pub speaker: Option<String>,
    /// On the evening's clock.
    pub start: u32,
}

/// Each zip is one part of the evening, and so is each run of other files that `folder_of` finds together.
/// `people_in` gives a person for each file name, if the names tell people apart.
pub fn arrange<'a>(
    files: Vec<Heard>,
    folder_of: impl Fn(usize) -> &'a str,
    people_in: impl Fn(&[&str]) -> Option<Vec<String>>,
) -> Vec<Track> {
    let together = |one: &Heard, next: &Heard| match (one.source.is_zipped, next.source.is_zipped) {
        (false, false) => folder_of(one.source.file) == folder_of(next.source.file),
        _ => one.source.file == next.source.file,
    };
    let mut places = Vec::new();
    let mut start = 0u32;
    for group in files.chunk_by(together) {
        if let Some(speakers) = speakers(group, &people_in) {
            places.extend(speakers.into_iter().map(|speaker| (Some(speaker), start)));
            start = start.saturating_add(group.iter().map(full_length).max().unwrap_or(0));
            continue;
        }
        for part in group {
            places.push((None, start));
            start = start.saturating_add(full_length(part));
        }
    }
    files.into_iter().zip(places).map(|(heard, (speaker, start))| Track { heard, speaker, start }).collect()
}

/// With the end that a file lacks.
fn full_length(heard: &Heard) -> u32 {
    heard.lost.last().map_or(0, |lost| lost.end).max(heard.length)
}

/// Who is on each file, if they are tracks.
fn speakers(group: &[Heard], people_in: impl Fn(&[&str]) -> Option<Vec<String>>) -> Option<Vec<String>> {
    let names: Vec<&str> = group.iter().map(|heard| heard.source.name.as_str()).collect();
    let people = if names.len() > 1 { people_in(&names) } else { None };
    let craig: Option<Vec<String>> = names.iter().map(|name| craig_user(name)).collect();
    let is_zipped = group.iter().all(|heard| heard.source.is_zipped);
    if is_zipped && craig.is_some() && (people.is_some() || names.len() == 1 || side_by_side(group)) {
        return craig;
    }
    people.filter(|_| side_by_side(group)).map(|people| craig.unwrap_or(people))
}

/// `dana_runs` of `1-dana_runs_0.flac`.
fn craig_user(name: &str) -> Option<String> {
    let (number, user) = name.rsplit_once('.')?.0.split_once('-')?;
    let is_user = user.contains(char::is_alphabetic) && user.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_user && number.parse::<u8>().is_ok())
        .then(|| user.strip_suffix("_0").unwrap_or(user).trim_matches('_').to_owned())
}

/// Tracks end together, or seldom speak at once. Parts, laid over each other, speak at once most of the time.
fn side_by_side(group: &[Heard]) -> bool {
    let Some(busiest) = group.iter().max_by_key(|heard| heard.spoken()) else { return false };
    let (mut spoken, mut at_once) = (0, 0);
    for other in group.iter().filter(|other| !std::ptr::eq(*other, busiest)) {
        for span in &other.speech {
            let from = busiest.speech.partition_point(|theirs| theirs.end <= span.start);
            let shared = busiest.speech.iter().skip(from).map(|theirs| overlap(span, theirs));
            at_once += shared.take_while(|shared| *shared > 0).map(u64::from).sum::<u64>();
        }
        spoken += u64::from(other.spoken());
    }
    at_once * 2 < spoken || group.iter().all(|heard| heard.length.abs_diff(busiest.length) <= SAME_LENGTH_MS)
}
