//! Segments to turns: joins what a clock or a margin cut, and splits walls of text.

use debrief_text::ends_sentence;

use super::manner::{is_punctuated, stops_short};
use super::segment::{Reading, Segment};

/// A turn that is made by joining or splitting ends at the first sentence's end after this many bytes.
const FEW_SENTENCES: usize = 220;
/// Or, with no sentence's end in sight, at the first space after this many.
const NO_SENTENCES: usize = 600;
/// The longest that a file's own turn may be.
const MONOLOGUE: usize = 12_000;
const ABBREVIATIONS: [&str; 9] = ["Mr.", "Mrs.", "Ms.", "Dr.", "St.", "Mt.", "vs.", "Prof.", "Capt."];

#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    Never,
    /// Only a sentence that was cut.
    Sentences,
    /// Also the sentences that one speaker says in a row.
    Speeches,
}

impl Joining {
    pub fn suiting(reading: &Reading) -> Self {
        if reading.is_chat() {
            Self::Never
        } else if reading.is_cues {
            Self::Speeches
        } else if is_cut_mid_sentence(&reading.segments) {
            Self::Sentences
        } else {
            Self::Never
        }
    }
}

/// Judged for the whole file, so that a person who trails off now and then keeps their line.
pub fn is_cut_mid_sentence(segments: &[Segment]) -> bool {
    let is_cut = |pair: &&[Segment]| {
        pair[0].speaker == pair[1].speaker
            && !pair[1].stands_apart
            && stops_short(pair[0].text())
            && pair[1].text().starts_with(char::is_lowercase)
    };
    segments.windows(2).filter(is_cut).count() * 100 > segments.len()
        && is_punctuated(segments.iter().map(Segment::text))
}

pub fn turns(segments: Vec<Segment>, joining: Joining) -> Vec<Segment> {
    let mean = segments.iter().map(|segment| segment.text().len()).sum::<usize>() / segments.len().max(1);
    let punctuated = is_punctuated(segments.iter().map(Segment::text));
    let mut joined: Vec<Segment> = Vec::with_capacity(segments.len());
    for next in segments {
        match joined.last_mut().filter(|turn| continues(turn, &next, joining, punctuated)) {
            Some(turn) => turn.extend(&next, false),
            None => joined.push(next),
        }
    }

    let mut turns = Vec::with_capacity(joined.len());
    for turn in joined {
        let longest = match turn.speaker {
            None if mean > FEW_SENTENCES || joining != Joining::Never => FEW_SENTENCES * 3 / 2,
            Some(_) if mean > NO_SENTENCES * 3 || joining == Joining::Speeches => NO_SENTENCES * 2,
            _ => MONOLOGUE,
        };
        if turn.text().len() > longest { split(&turn, &mut turns) } else { turns.push(turn) }
    }
    turns
}

fn continues(turn: &Segment, next: &Segment, joining: Joining, punctuated: bool) -> bool {
    if joining == Joining::Never || next.stands_apart || next.opens_session {
        return false;
    }
    if turn.file != next.file || turn.speaker != next.speaker || turn.is_whisper != next.is_whisper {
        return false;
    }
    let has_end = turn.stamp.is_some_and(|stamp| stamp.end.is_some());
    let pause = turn.pause_before(next).unwrap_or_default();
    if pause > if has_end { 15 } else { 60 } {
        return false;
    }
    let (text, is_short) = (turn.text(), turn.text().len() < FEW_SENTENCES);
    if !punctuated {
        return is_short && (pause < 2 || !has_end);
    }
    let is_cut = stops_short(text) || (!ends_sentence(text) && next.text().starts_with(char::is_lowercase));
    is_cut || (joining == Joining::Speeches && turn.speaker.is_some() && text.len() < NO_SENTENCES && pause < 5)
}

fn split(wall: &Segment, turns: &mut Vec<Segment>) {
    let mut start = 0;
    while start < wall.text().len() {
        let end = start + first_part(&wall.text()[start..]);
        turns.push(wall.part(start..end));
        start = end;
    }
}

/// Its length in bytes, with the space after it. A quotation stays in one piece where it can.
fn first_part(text: &str) -> usize {
    let mut in_quotation = false;
    let mut last_sentence = None;
    for (at, letter) in text.char_indices() {
        in_quotation ^= matches!(letter, '"' | '“' | '”' | '«' | '»');
        let end = at + letter.len_utf8();
        // Scripts that put no spaces between words have a full stop of their own.
        if letter == '。' || (letter == ' ' && is_sentence_end(&text[..at])) {
            if at >= FEW_SENTENCES && !in_quotation {
                return end;
            }
            last_sentence = Some(end);
        }
        if at >= NO_SENTENCES && (letter == ' ' || at >= MONOLOGUE) {
            return last_sentence.unwrap_or(end);
        }
    }
    text.len()
}

/// Version 1 stored what was off the record by turn, so turns are not cut by `text::sentences`, which may improve.
fn is_sentence_end(before: &str) -> bool {
    ends_sentence(before) && !before.ends_with("..") && !ABBREVIATIONS.iter().any(|short| before.ends_with(short))
}
