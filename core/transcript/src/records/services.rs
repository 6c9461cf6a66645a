//! The JSON of speech services that tell the speaker word by word, or in a list of its own that is matched by time.
//!
//! Those that give segments with their speakers need no entry here.

use debrief_text::Order;
use serde_json::value::RawValue;

use super::cell::Cell;
use super::columns::column_name;
use super::json::{Members, is_hearings, items, members, row};
use super::{Row, SAMPLE};
use crate::segment::Segment;
use crate::source::{MAX_PIECES, Source};
use crate::stamp::{Stamp, Time};
use crate::words::Words;

/// Paths and keys are in the form of `column_name`. Of several keys, the first that a record has counts.
struct Service {
    words: &'static str,
    text: &'static [&'static str],
    /// The path of the list of speakers, and the key of their names.
    speakers: Option<(&'static str, &'static str)>,
}

const SERVICES: [Service; 6] = [
    // Deepgram
    Service { words: "results.channels.alternatives.words", text: &["punctuatedword", "word"], speakers: None },
    // Amazon Transcribe
    Service {
        words: "results.items",
        text: &["alternatives.content"],
        speakers: Some(("results.speakerlabels.segments", "speakerlabel")),
    },
    // Google
    Service { words: "results.alternatives.words", text: &["word"], speakers: None },
    // IBM Watson
    Service { words: "results.alternatives.timestamps", text: &["0"], speakers: Some(("speakerlabels", "speaker")) },
    // Speechmatics, in its first format
    Service { words: "words", text: &["name"], speakers: Some(("speakers", "name")) },
    // Speechmatics, in its second
    Service { words: "results", text: &["alternatives.content"], speakers: None },
];
/// Where a service was asked for segments too, those are read.
const SEGMENTS: [&str; 2] = ["utterances", "audiosegments"];
const SPEAKER: [&str; 5] = ["speaker", "speakerlabel", "speakertag", "channellabel", "channel"];
const START: [&str; 7] = ["start", "starttime", "starttime.seconds", "startoffset", "time", "from", "1"];
const END: [&str; 5] = ["end", "endtime", "endtime.seconds", "endoffset", "2"];

/// A segment for each word; none for another producer's document, or one without speakers.
pub fn read(document: &Members, source: &Source) -> Option<Vec<Segment>> {
    // Google and IBM wrap the result of a long job.
    let job = || named(document, "results").first().copied().filter(|first| !at(&[first], "results").is_empty());
    let response = named(document, "response").first().copied().or_else(job).map(members);
    let root = response.as_ref().unwrap_or(document);
    let results = named(root, "results");
    if SEGMENTS.iter().any(|list| !at(&results, list).is_empty()) {
        return None;
    }
    let by_channels =
        [("channels", "alternatives.words", &SERVICES[0]), ("channellabels.channels", "items", &SERVICES[1])];
    for (path, words, service) in by_channels {
        if let channels @ [_, _, ..] = &at(&results, path)[..] {
            return by_channel(channels, words, service, source);
        }
    }
    let find = |path: &str| path.strip_prefix("results.").map_or_else(|| named(root, path), |path| at(&results, path));
    SERVICES.iter().find_map(|service| {
        let words = Some(find(service.words)).filter(|words| (1..=MAX_PIECES).contains(&words.len()))?;
        let spans = service.speakers.map(|(path, name)| spans(&find(path), name)).unwrap_or_default();
        let segments = segments(&words, service, &spans, source);
        segments.iter().any(|segment| segment.speaker.is_some()).then_some(segments)
    })
}

/// The same for the lines of Deepgram's live results.
pub fn read_live(records: &[&RawValue], source: &Source) -> Option<Vec<Segment>> {
    records.iter().take(SAMPLE).find(|record| !at(&[record], "channel.alternatives.words").is_empty())?;
    let segments = segments(&at(records, "channel.alternatives.words"), &SERVICES[0], &[], source);
    segments.iter().any(|segment| segment.speaker.is_some()).then_some(segments)
}

/// Each channel is heard by itself, and its speakers are numbered afresh.
fn by_channel(channels: &[&RawValue], words: &str, service: &Service, source: &Source) -> Option<Vec<Segment>> {
    let mut all = Vec::new();
    for (number, channel) in (1..).zip(channels) {
        let mut heard = segments(&at(&[channel], words), service, &[], source);
        for Segment { speaker, .. } in &mut heard {
            let voice = speaker
                .take()
                .filter(|voice| !voice.ends_with('0') && !voice.starts_with("ch_"))
                .map(|voice| format!(" voice {voice}"));
            *speaker = Some(format!("Channel {number}{}", voice.unwrap_or_default()));
        }
        // A punctuation mark has no time, and stays with its word.
        let mut last = 0;
        all.extend(heard.into_iter().map(|segment| {
            last = segment.stamp.map_or(last, |stamp| stamp.time.millis);
            (last, segment)
        }));
    }
    all.order_by_key(|(start, _)| *start);
    (!all.is_empty()).then(|| all.into_iter().map(|(_, segment)| segment).collect())
}

/// The values at the path, with those of every item where it passes a list.
fn at<'a>(values: &[&'a RawValue], path: &str) -> Vec<&'a RawValue> {
    let below = |values: Vec<_>, key| values.into_iter().flat_map(|value| named(&members(value), key)).collect();
    path.split('.').fold(values.to_vec(), below)
}

fn named<'a>(members: &Members<'a>, key: &str) -> Vec<&'a RawValue> {
    let wanted = if is_hearings(key) { 1 } else { usize::MAX };
    let spread = |value: &'a RawValue| if value.get().starts_with('[') { items(value) } else { vec![value] };
    let own = members.iter().filter(|(name, _)| column_name(name) == key);
    own.flat_map(|(_, value)| spread(value).into_iter().take(wanted)).collect()
}

/// When each speaker starts, in order.
fn spans(records: &[&RawValue], name: &str) -> Vec<(u32, String)> {
    let span = |record: &&RawValue| {
        let row = row(record, &|path| !path.starts_with("items"));
        Some((time(&row, &START)?.millis, cell(&row, &[name])?.text()))
    };
    let mut spans: Vec<_> = records.iter().filter_map(span).collect();
    spans.order_by_key(|&(start, _)| start);
    spans
}

fn segments(words: &[&RawValue], service: &Service, spans: &[(u32, String)], source: &Source) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::with_capacity(words.len());
    for record in words {
        let row = row(record, &|_| true);
        let Some(text) = cell(&row, service.text) else { continue };
        let end = time(&row, &END).map(|end| end.millis);
        let stamp = time(&row, &START).map(|time| Stamp { time, end, day: None });
        let mut words = Words::at(stamp.map(|stamp| stamp.time));
        text.push_to(&mut words, source.offset_of(text.raw));
        // Google's last result gives every word once more, now with its speaker.
        if segments.first().is_some_and(|first| first.stamp == stamp && first.text() == words.text && stamp.is_some()) {
            segments.clear();
        }
        let spanned = || {
            let start = stamp?.time.millis;
            Some(spans.get(spans.partition_point(|span| span.0 <= start).saturating_sub(1))?.1.clone())
        };
        // Speechmatics calls every voice `UU` where it tells only the channels apart.
        let voice = cell(&row, &["alternatives.speaker"]).filter(|voice| voice.raw != "UU");
        let speaker = voice.or_else(|| cell(&row, &SPEAKER)).map(|cell| cell.text()).or_else(spanned);
        let speaker = speaker.or_else(|| segments.last()?.speaker.clone());
        if !words.text.is_empty() {
            segments.push(Segment { speaker, words, stamp, ..Segment::default() });
        }
    }
    segments
}

fn cell<'a>(row: &Row<'a>, keys: &[&str]) -> Option<Cell<'a>> {
    keys.iter().find_map(|key| row.iter().find(|(name, _)| name == key)).map(|&(_, cell)| cell)
}

fn time(row: &Row, keys: &[&str]) -> Option<Time> {
    cell(row, keys)?.raw.trim_end_matches('s').parse().ok().map(Time::from_seconds)
}
