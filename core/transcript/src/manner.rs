//! Whether text was spoken at the table or written about it.

use debrief_text::ends_sentence;

use super::segment::Segment;

/// Enough words to judge by.
const SAMPLE: usize = 3000;
const SPOKEN_WORDS: [&str; 27] = [
    "you", "your", "you're", "you’re", "yeah", "okay", "um", "uh", "oh", "i'm", "i’m", "i'll", "gonna", "vous", "tu",
    "ouais", "du", "ihr", "äh", "vale", "você", "vocês", "né", "allora", "voi", "dobra", "okej",
];

/// Talk is full of questions, fillers and "you". An account of it has them only inside quotation marks.
pub fn sounds_spoken<'a>(passages: impl Iterator<Item = &'a str>) -> bool {
    let (mut words, mut spoken) = (0, 0);
    let unquoted = passages.flat_map(|passage| passage.split(['"', '“', '”', '«', '»']).step_by(2));
    for word in unquoted.flat_map(str::split_whitespace).take(SAMPLE) {
        let bare = word.trim_matches(|mark: char| !mark.is_alphanumeric());
        words += 1;
        spoken += usize::from(word.ends_with('?') || SPOKEN_WORDS.iter().any(|known| known.eq_ignore_ascii_case(bare)));
    }
    spoken * 40 > words
}

pub fn is_from_memory(turns: &[Segment]) -> bool {
    let unmarked = turns.iter().filter(|turn| turn.speaker.is_none() && turn.stamp.is_none());
    unmarked.count() * 2 > turns.len() && !sounds_spoken(turns.iter().map(Segment::text))
}

/// It stops on a word or a comma, where no speaker would.
pub fn stops_short(text: &str) -> bool {
    text.trim_end_matches(['"', '”'])
        .ends_with(|last: char| last.is_alphanumeric() || matches!(last, ',' | ';' | '，' | '、'))
}

/// Some captions, and some people in a chat, use no full stops at all.
pub fn is_punctuated<'a>(passages: impl Iterator<Item = &'a str>) -> bool {
    let (mut words, mut ends) = (0, 0);
    for word in passages.flat_map(|passage| passage.split(' ')).take(SAMPLE) {
        words += 1;
        ends += usize::from(ends_sentence(word));
    }
    ends * 50 > words
}
