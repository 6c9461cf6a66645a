//! Removes the tags that stand for no words: `[Music]`, `(silence)`, `[BLANK_AUDIO]`. `[inaudible]` stands for some.

use debrief_text::ends_sentence;

use super::left_out::{LeftOutReason, Omission};
use super::segment::{Reading, Segment};
use super::{labels, notices};

const NEW_VOICE: &str = "[SPEAKER_TURN]";
/// Only a program writes these, whatever the file.
const PLACEHOLDERS: &str = "blank_audio,blank audio,no text,no speech,no speech detected,nospeech,no_speech,no audio,\
    no transcription,empty,speaker ?";
const NOTES: [char; 4] = ['♪', '♫', '♬', '🎵'];
const LONGEST_TAG: usize = 60;

/// The likelier a program wrote the file, the more of what stands in brackets is a sound.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Author {
    /// What a person types in brackets is part of the game.
    Person,
    Either,
    Program,
}

pub fn remove(reading: &mut Reading) {
    let is_labelled = |segment: &Segment| segment.speaker.is_some() && segment.stamp.is_none();
    let author = match reading.is_by_program() {
        true => Author::Program,
        false if reading.is_chat() || reading.segments.iter().any(is_labelled) => Author::Person,
        false => Author::Either,
    };
    let (mut stands_apart, mut opens_session) = (false, false);
    for whole in std::mem::take(&mut reading.segments) {
        for mut segment in by_voice(whole) {
            let untouched = segment.text().contains(is_opener).then(|| segment.words.clone());
            if untouched.is_some() {
                let length = segment.text().len();
                segment.words.rewrite(&OPENERS, |text| Some((tag(text, text.len() == length, author)?, None)));
            }
            stands_apart |= segment.stands_apart;
            opens_session |= segment.opens_session;
            if segment.text().is_empty() {
                stands_apart = true;
                reading.left_out.extend(untouched.map(|words| Omission { reason: LeftOutReason::Sound, words }));
            } else {
                segment.stands_apart = std::mem::take(&mut stands_apart);
                segment.opens_session = std::mem::take(&mut opens_session);
                reading.segments.push(segment);
            }
        }
    }
}

const OPENERS: [char; 11] = ['[', '(', '（', '*', '_', '<', '%', '♪', '♫', '♬', '🎵'];

fn is_opener(letter: char) -> bool {
    OPENERS.contains(&letter)
}

/// The segment cut at each mark of a new voice. A mark at its end leaves an empty part.
fn by_voice(segment: Segment) -> Vec<Segment> {
    if !segment.text().contains(NEW_VOICE) {
        return vec![segment];
    }
    let mut start = 0;
    let part = |text: &str| {
        let range = start..start + text.len();
        start = range.end + NEW_VOICE.len();
        segment.part(range)
    };
    segment.text().split(NEW_VOICE).map(part).collect()
}

/// The length of the tag that `text` starts with. `opens_segment` says that nothing stands before it.
fn tag(text: &str, opens_segment: bool, author: Author) -> Option<usize> {
    let opener = text.chars().next()?;
    let closer = match opener {
        '[' => ']',
        '(' => ')',
        '（' => '）',
        '<' => '>',
        '%' => return text.starts_with("%HESITATION").then_some("%HESITATION".len()),
        note if NOTES.contains(&note) => return (author > Author::Person).then_some(note.len_utf8()),
        same => same,
    };
    let rest = text.trim_start_matches(opener);
    let (end, _) = rest.char_indices().take(LONGEST_TAG).find(|&(_, letter)| letter == closer)?;
    let length = text.len() - rest[end..].trim_start_matches(closer).len();
    let (inner, is_whole) =
        (rest[..end].trim_matches([' ', '|', '.', '*', '_']), opens_segment && length == text.len());
    let lower = inner.to_lowercase();
    let is_placeholder = PLACEHOLDERS.split(',').any(|known| known == lower);
    let is_sound = match author {
        _ if notices::is_remark(inner) => false,
        // `(empty)` may describe a chest.
        _ if is_placeholder => is_whole || opener == '[' || author == Author::Program,
        Author::Person => false,
        Author::Either => matches!(opener, '[' | '(') && labels::is_sound(&lower),
        Author::Program => {
            let is_short = lower.split(' ').count() <= 4 && !ends_sentence(&rest[..end]);
            let is_shouted = opener == '[' && inner.len() > 3 && !inner.contains(char::is_lowercase);
            let is_worded =
                inner.contains(char::is_alphabetic) && !inner.contains(|digit: char| digit.is_ascii_digit());
            let names_sound = labels::is_sound(&lower) || lower.split(' ').any(labels::is_sound);
            is_short && is_worded && (is_whole || is_shouted || names_sound)
        }
    };
    is_sound.then_some(length)
}
