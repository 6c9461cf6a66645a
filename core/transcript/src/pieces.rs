//! Makes words whole again where a program gave their pieces, or their punctuation, a cue each.

use super::segment::Segment;

pub fn join(segments: Vec<Segment>) -> Vec<Segment> {
    let single = segments.iter().filter(|segment| !segment.text().contains(' ')).count();
    let are_words = (segments.len() >= 8 || segments.iter().any(|it| !it.text().is_empty() && is_mark(it)))
        && single * 10 >= segments.len() * 9;
    // A whole word starts with a space, and a piece does not.
    let share =
        |indent| segments.iter().filter(|segment| segment.indent == Some(indent)).count() * 100 / segments.len();
    let of_words = (1..=4).rev().find(|&indent| !segments.is_empty() && share(indent) >= 30);
    if of_words.is_none() && !are_words {
        return segments;
    }

    let mut joined: Vec<Segment> = Vec::with_capacity(segments.len());
    for next in segments {
        let lacks_space = next.indent.is_some_and(|indent| Some(indent + 1) == of_words);
        let continues = |last: &&mut Segment| {
            let cuts_word =
                last.text().ends_with(char::is_alphanumeric) && !next.text().starts_with(char::is_uppercase);
            let is_close = last.speaker == next.speaker && last.pause_before(&next).is_none_or(|pause| pause < 3);
            (are_words && is_mark(&next)) || (lacks_space && is_close && (are_words || cuts_word))
        };
        match joined.last_mut().filter(continues) {
            Some(last) => last.extend(&next, true),
            None => joined.push(next),
        }
    }
    joined
}

fn is_mark(segment: &Segment) -> bool {
    segment.text().chars().all(|mark| ",.?!;:…。、，？！".contains(mark))
}
