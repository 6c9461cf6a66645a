//! A summary or a list of tasks that a meeting's program wrote below the speech.

use std::ops::Range;

use debrief_text::language::fold;

use super::header::Header;
use super::line::Line;
use super::preamble::{SUMMARY_WORDS, TRANSCRIPT_WORDS, is_speech, is_titled};
use crate::sessions;

const TITLES: &str = "action items,action item,next steps,suggested next steps,follow ups,key points,key takeaways,\
    takeaways,key topics,highlights,keywords,decisions,meeting notes,ai notes,quick recap,tl dr,aufgaben,\
    nachste schritte,prochaines etapes,proximos pasos,proximos passos,prossimi passi";
/// These head a part of the game too, but then there are turns under them.
const NOTES_WORDS: &str = "recap notes notizen notas appunti notatki";
/// With fewer lines above it, a summary is the text itself.
const FEWEST_LINES: usize = 3;

/// Each runs from its title to the next session's speech, or to the end.
pub fn summaries(lines: &[Line], headers: &[Option<Header>]) -> Vec<Range<usize>> {
    let opens_speech = |line: &Line| is_titled(line, TRANSCRIPT_WORDS) || sessions::heading(line.text).is_some();
    let is_turn = |index: usize| !lines[index].is_bulleted && headers[index].is_some();
    let is_timed = |index: usize| {
        let has_time = lines[index].stamp.is_some() || headers[index].is_some_and(|header| header.stamp.is_some());
        has_time && !lines[index].is_bulleted
    };
    let (mut found, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let end = (start + 1..lines.len()).find(|&index| opens_speech(&lines[index])).unwrap_or(lines.len());
        // Whatever has a time is speech, so a summary can only start after the last.
        let earliest = (start..end).rfind(|&index| is_timed(index)).map_or(start + FEWEST_LINES, |last| last + 1);
        let has_title = |&index: &usize| headers[index].is_none() && is_title(&lines[index], lines[..index].last());
        let is_summary = |&title: &usize| {
            let turns = |range: Range<usize>| range.filter(|&index| is_turn(index)).count();
            let is_marked = (start..title).filter(|&index| is_turn(index) || is_timed(index)).count() >= FEWEST_LINES;
            // Tasks are listed by name, like turns, but are few and do not sound like talk.
            let is_written = match turns(title..end) {
                0 => is_marked || !is_speech(&lines[title..end]),
                listed => {
                    listed <= 12 && !is_speech(&lines[title..end]) && (title..end).any(|at| is_task_title(&lines[at]))
                }
            };
            is_written
                && title + 1 < end + usize::from(lines[title].text.contains(": "))
                && (is_marked || is_speech(&lines[start..title]))
        };
        found.extend((earliest..end).filter(has_title).take(20).find(is_summary).map(|title| title..end));
        start = end;
    }
    found
}

fn is_title(line: &Line, before: Option<&Line>) -> bool {
    let is_set_off = line.is_heading || line.follows_blank || before.is_some_and(|before| before.is_furniture);
    // It may run into its text: `Summary: The party…`.
    let title = Line { text: line.text.split(": ").next().unwrap_or_default(), ..*line };
    let is_short = title.text.split(' ').count() <= 4;
    (is_set_off || line.text.ends_with([':', '*']))
        && is_short
        && (is_titled(&title, SUMMARY_WORDS) || is_titled(&title, NOTES_WORDS) || is_task_title(&title))
}

fn is_task_title(line: &Line) -> bool {
    let folded = Some(line.text).filter(|text| text.len() < 40 && !text.ends_with(['.', '?'])).map(fold);
    folded.is_some_and(|folded| TITLES.split(',').any(|title| title == folded))
}
