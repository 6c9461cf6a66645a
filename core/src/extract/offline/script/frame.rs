//! What surrounds play: the opening, the recap of earlier sessions, breaks, and the close.

use std::ops::Range;

use super::words::phrases;
use super::{Party, Register, Sentence, Style, Voice};

phrases! {
    RECAP_OPENS = "we left off, we last left, last we left, left off last, last session, last time, last week, \
        last game, last episode, previously on, to recap, quick recap, a recap, the story so far, when last we, \
        where were we";
    /// Certain to open a recap, where "last time" may be a character's words.
    RECAP_SURELY_OPENS = "we left off, we last left, last we left, left off last, last session, previously on, \
        to recap, quick recap, the story so far, when last we";
    PLAY_RESUMES = "what do you do, what are you doing, what would you like, what do you want to do, \
        what do you guys, what are you guys, we pick up, we begin, we start, we rejoin, we resume, brings us to, \
        that's where we, that is where we, picking up, and now, so now, right now, now you";
    PAST = "had, was, were, went, came, found, made, took, met, fought, got, told, left, saw, gave, began, did";
    PRESENT = "is, are, you're, it's, there's, he's, she's, they're, see, hear, says, looks, begin, begins";
    BREAK_OPENS = "take a break, take a quick break, take a short break, take our break, taking a break, go to break, \
        take five, take ten, bio break, bathroom break, minute break, back in a few minutes, back in five, back in ten, \
        be right back, after the break";
    BREAK_CLOSES = "welcome back, we're back, we are back, are we back, everyone back, everybody back, where were we, \
        back to the game, back to it, back into it";
    CLOSES = "where we'll stop, where we stop, where we'll end, where we end, where we'll finish, where we'll leave, \
        where we'll pick, where we're going to end, where we're going to stop, where we're going to pick, \
        where we're going to leave, where we're going to finish, where we will, we'll pick up, we'll pick this up, \
        pick up next, pick it up next, pick this up next, call it a night, call it there, call it here, stop there, \
        stop here, end there, end it there, end the session, end tonight's, end of the session, end of session, \
        that's the session, that's it for tonight, that's it for today, see you next week, good game, end the episode";
}

pub(super) fn mark(sentences: &mut [Sentence], _party: &Party, style: Style) {
    if style.prose {
        return;
    }
    let mut start = 0;
    if let Some(recap) = recap(sentences) {
        start = recap.end;
        set(sentences, 0..recap.start, Register::Announcement);
        set(sentences, recap, Register::EarlierRecap);
    }
    for pause in breaks(sentences, start) {
        set(sentences, pause, Register::Announcement);
    }
    if let Some(end) = close(sentences) {
        set(sentences, end..sentences.len(), Register::Announcement);
    }
}

fn set(sentences: &mut [Sentence], range: Range<usize>, register: Register) {
    sentences.get_mut(range).unwrap_or_default().iter_mut().for_each(|sentence| sentence.register = register);
}

fn is_past(sentence: &Sentence) -> bool {
    let regular = sentence.words.iter().filter(|word| word.lower.len() > 4 && word.lower.ends_with("ed")).count();
    PAST.all(&sentence.words).count() * 2 + regular > PRESENT.all(&sentence.words).count() * 2
}

/// From "last time" near the start, for as long as the telling stays in the past.
fn recap(sentences: &[Sentence]) -> Option<Range<usize>> {
    let early = || sentences.iter().enumerate().take((sentences.len() / 6).max(12)).filter(|(_, one)| !one.quoted);
    let retells =
        |at: usize| sentences.iter().skip(at).take(6).filter(|one| one.words.len() > 5 && is_past(one)).count();
    let (start, _) = early().find(|(at, one)| one.has(&RECAP_SURELY_OPENS) && retells(*at) >= 1).or_else(|| {
        early().find(|(at, one)| one.has(&RECAP_OPENS) && one.words.len() > 4 && is_past(one) && retells(*at) >= 2)
    })?;
    let (mut end, mut present_words) = (start + 1, 0);
    for (at, sentence) in sentences.iter().enumerate().skip(start + 1).take(120) {
        if sentence.has(&PLAY_RESUMES) && !is_past(sentence) || present_words > 45 {
            break;
        }
        if is_past(sentence) && !sentence.quoted && sentence.words.len() > 5 {
            (end, present_words) = (at + 1, 0);
        } else {
            present_words += sentence.words.len();
        }
    }
    Some(start..end)
}

/// From the call for a break to the welcome back, when that follows soon.
fn breaks(sentences: &[Sentence], from: usize) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().skip(from) {
        if sentence.quoted || !sentence.has(&BREAK_OPENS) || found.last().is_some_and(|last| last.contains(&at)) {
            continue;
        }
        let back = sentences.iter().skip(at).take(120).position(|one| !one.quoted && one.has(&BREAK_CLOSES));
        found.push(at..at + back.unwrap_or(0) + 1);
    }
    found
}

/// The sentence with which the GM ends the session, near the end.
fn close(sentences: &[Sentence]) -> Option<usize> {
    let from = sentences.len() - (sentences.len() / 12).clamp(4, 200).min(sentences.len());
    let ends = |one: &Sentence| !one.quoted && !matches!(one.voice, Voice::Player(_)) && one.has(&CLOSES);
    sentences.iter().skip(from).position(ends).map(|at| from + at)
}
