//! Removes what speech-to-text makes up during silence: subtitle credits, thanks, and loops.

use std::ops::Range;

use hashbrown::HashMap;

use super::assemble::is_cut_mid_sentence;
use super::credits::{Credit, credit, is_outro};
use super::left_out::{LeftOutReason, Omission};
use super::segment::{Reading, Segment};

/// In words.
const LONGEST_LOOPED_PHRASE: usize = 16;
/// In seconds.
const SILENCE: u32 = 15;

const THANKS: [&str; 11] = [
    "thank you",
    "thanks",
    "thank you very much",
    "you",
    "bye",
    "merci",
    "vielen dank",
    "gracias",
    "obrigado",
    "grazie",
    "dziękuję",
];

pub fn remove(reading: &mut Reading) {
    if reading.is_chat() {
        return;
    }
    let by_program = reading.is_by_program() || is_cut_mid_sentence(&reading.segments);
    let segments = std::mem::take(&mut reading.segments);
    let omission = |words| Omission { reason: LeftOutReason::Invented, words };
    let invented = find_invented(&segments, by_program);
    let (mut after_gap, mut opens_session) = (false, false);
    for (mut segment, invented) in segments.into_iter().zip(invented) {
        opens_session |= segment.opens_session;
        if invented {
            after_gap = true;
            reading.left_out.push(omission(segment.words));
            continue;
        }
        // A turn never spans a removal, so that every quote of it stands in the source.
        segment.stands_apart |= std::mem::take(&mut after_gap);
        segment.opens_session = std::mem::take(&mut opens_session);
        let mut start = 0;
        for repeats in loops(segment.text(), segment.speaker.is_none()) {
            reading.segments.push(segment.part(start..repeats.start));
            start = repeats.end;
            reading.left_out.push(omission(segment.words.slice(repeats)));
        }
        after_gap = start > 0 && start == segment.text().len();
        reading.segments.push(if start == 0 { segment } else { segment.part(start..segment.text().len()) });
    }
    reading.segments.retain(|segment| !segment.text().is_empty());
}

fn find_invented(segments: &[Segment], by_program: bool) -> Vec<bool> {
    let mut invented = Vec::with_capacity(segments.len());
    let mut suspects: HashMap<&str, usize> = HashMap::new();
    for text in segments.iter().map(Segment::text).filter(|text| credit(text).is_some() || is_outro(text)) {
        *suspects.entry(text).or_default() += 1;
    }
    for run in segments.chunk_by(|one, next| one.speaker == next.speaker && one.text() == next.text()) {
        let (index, text) = (invented.len(), run[0].text());
        let is_thanks = THANKS.iter().any(|thanks| thanks.eq_ignore_ascii_case(bare(text)));
        let is_silent = |from: Option<&Segment>, to: Option<&Segment>| match from.zip(to) {
            Some((from, to)) => from.pause_before(to).is_some_and(|pause| pause >= SILENCE),
            None => true,
        };
        let is_lone = segments.len() > 1
            && is_silent(segments[..index].last(), run.first())
            && is_silent(run.last(), segments.get(index + run.len()));
        // People repeat a short answer, but not a whole sentence, and not without end.
        let most_repeats = match (by_program, text.split(' ').count() >= 4) {
            (true, true) => 2,
            (true, false) | (false, true) => 4,
            (false, false) => 9,
        };
        let is_heard = by_program || run[0].speaker.is_none() || run[0].stamp.is_some();
        let is_credit = suspects.get(text).is_some_and(|&times| match credit(text) {
            Some(Credit::Sure) => is_heard || times > 1,
            Some(Credit::Likely) => is_heard && (is_lone || times > 2),
            // A streamer says an outro too, so it goes only from a file that a program wrote.
            None => by_program || (is_heard && times > 2),
        });
        let is_loop = run.len() > most_repeats;
        let all = is_credit || (is_thanks && (is_loop || (by_program && (run.len() > 2 || is_lone))));
        invented.extend((0..run.len()).map(|repeat| all || (is_loop && repeat > 0)));
    }
    invented
}

fn bare(text: &str) -> &str {
    text.trim_matches(|mark: char| mark.is_ascii_punctuation())
}

/// Whether so many words in a row may each repeat a recent one, to judge by their first letters.
fn may_loop(text: &str, fewest_words: usize) -> bool {
    let mut last_seen = [0; 256];
    let mut run = 0;
    (1..).zip(text.as_bytes().split(|&byte| byte == b' ')).any(|(number, word): (usize, _)| {
        let first = word.iter().find(|byte| !byte.is_ascii_punctuation()).map_or(0, u8::to_ascii_lowercase);
        let last = std::mem::replace(&mut last_seen[usize::from(first)], number);
        run = if last > 0 && number - last <= LONGEST_LOOPED_PHRASE { run + 1 } else { 0 };
        run >= fewest_words
    })
}

/// The repeats of each looped word or phrase, after its first saying.
fn loops(text: &str, is_unlabelled: bool) -> Vec<Range<usize>> {
    let fewest_words = if is_unlabelled { 20 } else { 30 };
    let mut found = Vec::new();
    if text.len() < fewest_words * 2 || !may_loop(text, fewest_words) {
        return found;
    }
    let mut recent = [""; LONGEST_LOOPED_PHRASE];
    // For each length of phrase: how many words in a row repeat the one that far back, and where they start.
    let mut runs = [(0, 0); LONGEST_LOOPED_PHRASE];
    let (mut at, mut looped_to) = (0, 0);
    for (index, word) in text.split(' ').chain([""]).enumerate() {
        let spoken = bare(word);
        for (period, (length, start)) in (1..).zip(&mut runs) {
            let earlier = recent[(index + LONGEST_LOOPED_PHRASE - period) % LONGEST_LOOPED_PHRASE];
            if !earlier.is_empty() && earlier.eq_ignore_ascii_case(spoken) {
                *start = if *length == 0 { at } else { *start };
                *length += 1;
            } else if std::mem::take(length) >= fewest_words.max(period * 3) && *start > looped_to {
                looped_to = at - 1;
                found.push(*start..looped_to);
            }
        }
        recent[index % LONGEST_LOOPED_PHRASE] = spoken;
        at += word.len() + 1;
    }
    found
}
