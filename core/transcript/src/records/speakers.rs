//! Finds the speakers of the records that have none in their column.

use hashbrown::HashSet;

use crate::labels;
use crate::segment::Segment;

pub fn complete(segments: &mut Vec<Segment>) {
    if segments.iter().all(|segment| segment.speaker.is_none()) {
        take_labels_from_text(segments);
    }
    let speakers: Vec<Option<&str>> = segments.iter().map(|segment| segment.speaker.as_deref()).collect();
    // Speaker detection skips the odd short segment, which is then most likely more of the one before.
    let lacks_few = speakers.iter().filter(|speaker| speaker.is_none()).count() * 4 <= speakers.len();
    if lacks_few || are_given_on_change(&speakers) {
        for index in 1..segments.len() {
            if segments[index].speaker.is_none() {
                segments[index].speaker = segments[index - 1].speaker.clone();
            }
        }
    }
}

/// For records whose speakers are so far their channels. Those count only where there are several, and no names.
pub fn complete_channels(segments: &mut Vec<Segment>) {
    let channels: Vec<_> = segments.iter_mut().map(|segment| segment.speaker.take()).collect();
    complete(segments);
    if segments.iter().all(|segment| segment.speaker.is_none()) && channels.windows(2).any(|pair| pair[0] != pair[1]) {
        segments.iter_mut().zip(channels).for_each(|(segment, channel)| segment.speaker = channel);
    }
}

/// The first record has a label, and after it hardly any label repeats the last one given.
fn are_given_on_change(speakers: &[Option<&str>]) -> bool {
    let given: Vec<&str> = speakers.iter().flatten().copied().collect();
    let repeats = given.windows(2).filter(|pair| pair[0] == pair[1]).count();
    speakers.first().is_some_and(Option::is_some)
        && repeats * 10 < given.len()
        && (2..given.len()).contains(&given.iter().collect::<HashSet<_>>().len())
}

fn take_labels_from_text(segments: &mut Vec<Segment>) {
    fn labelled(segment: &Segment) -> Option<(&str, usize)> {
        let named = || {
            let (raw, _) = segment.text().split_once(": ")?;
            Some((labels::clean(raw).filter(|label| labels::is_name_like(label))?, raw.len() + 2))
        };
        let numbered = || {
            let (label, _) = segment.text().strip_prefix(['(', '['])?.split_once([')', ']'])?;
            let word = label.strip_suffix(|last: char| last.is_ascii_digit())?.get(.."speaker".len())?;
            word.eq_ignore_ascii_case("speaker").then_some((label, label.len() + 2))
        };
        named().or_else(numbered)
    }
    let found: Vec<Option<&str>> = segments.iter().map(|segment| Some(labelled(segment)?.0)).collect();
    if found.len() < 2 || (found.iter().flatten().count() * 2 <= found.len() && !are_given_on_change(&found)) {
        return;
    }
    for segment in segments.iter_mut() {
        if let Some((label, start)) = labelled(segment).map(|(label, start)| (label.to_owned(), start)) {
            (segment.speaker, segment.words) = (Some(label), segment.words.slice(start..segment.text().len()));
        }
    }
    segments.retain(|segment| !segment.text().is_empty());
}
