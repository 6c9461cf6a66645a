//! What stands above the speech: properties, a title, a meeting's summary.

use debrief_text::ends_sentence;
use debrief_text::language::fold;

use super::header::Header;
use super::line::Line;
use super::{captions, furniture};
use crate::manner::{is_punctuated, sounds_spoken};
use crate::{calendar, labels, sessions};

/// In lines.
const LONGEST_PREAMBLE: usize = 1500;
pub const TRANSCRIPT_WORDS: &str =
    "transcript transcription transkript transkription transcripcion transcricao trascrizione transkrypcja";
pub const SUMMARY_WORDS: &str =
    "summary overview resume resumen resumo zusammenfassung riepilogo riassunto podsumowanie";

/// Removes and returns the preamble as far as the file itself marks its end.
pub fn take_marked<'a>(lines: &mut Vec<Line<'a>>, is_cues: bool) -> Vec<Line<'a>> {
    if is_cues {
        return lines.drain(..captions::first_cue(lines)).collect();
    }
    let properties = frontmatter(lines);
    let mut end = properties;
    for index in properties..lines.len().min(LONGEST_PREAMBLE) {
        // The same heading may come again at the top of each page, or stand at the end of a GM's notes.
        if is_titled(&lines[index], TRANSCRIPT_WORDS) {
            if is_speech(&lines[end..index]) || size(&lines[index + 1..]) * 50 <= size(&lines[..index]) {
                break;
            }
            end = index + 1;
        }
    }
    lines.drain(..end).collect()
}

/// How many more lines come before the speech, going by where the labels or times start.
pub fn length(lines: &[Line], headers: &[Option<Header>]) -> usize {
    let Some(first) = first_turn(lines, headers) else { return unlabelled_length(lines) };
    let first = if first > 0 && lines[first - 1].is_time_mark() { first - 1 } else { first };
    let title = title_length(&lines[..first]);
    // A few quoted lines at the end of an account do not make the account a preamble.
    let is_account = headers.iter().flatten().count() < 8 && size(&lines[..first]) > size(&lines[first..]).max(300);
    if is_speech(&lines[title..first]) || is_account { title } else { first }
}

fn first_turn(lines: &[Line], headers: &[Option<Header>]) -> Option<usize> {
    let labels = || headers.iter().take(LONGEST_PREAMBLE * 2).flatten().map(|header| header.label);
    let recurs = |header: &Header| labels().filter(|label| *label == header.label).nth(1).is_some();
    // `GM: Mara` and `Players: Jon, Ada` list the table.
    let lists_people = |header: &Header| {
        !header.text.is_empty()
            && !ends_sentence(header.text)
            && labels().any(|label| header.text.split(',').next() == Some(label))
    };
    let is_turn = |header: &Option<Header>| header.is_some_and(|header| !lists_people(&header));
    let mut opening = headers.iter().take(LONGEST_PREAMBLE);
    let regular = opening.position(|header| is_turn(header) && header.as_ref().is_some_and(recurs));
    let mut first = regular.or_else(|| headers.iter().position(is_turn))?;
    let rules = lines.iter().take(LONGEST_PREAMBLE * 2).filter(|line| furniture::is_rule(line.text)).count();
    let parts_messages = |line: &Line| furniture::is_rule(line.text) && rules > 2 && rules * 2 > labels().count();
    // Those who speak only once may speak first, unless a title or a field follows them.
    for index in (0..first).rev() {
        if headers[index].is_some_and(|header| lists_people(&header))
            || (headers[index].is_none() && is_title(&lines[index]) && !parts_messages(&lines[index]))
        {
            break;
        }
        let says_something = |header: &Header| {
            header.text.is_empty()
                || !lines[first].follows_blank
                || !labels::is_name_like(header.text)
                || ends_sentence(header.text)
        };
        first = if headers[index].as_ref().is_some_and(says_something) { index } else { first };
    }
    Some(first)
}

fn unlabelled_length(lines: &[Line]) -> usize {
    let is_timed = lines.iter().filter(|line| line.stamp.is_some()).count() >= 3;
    if let Some(first) = lines.iter().position(|line| line.stamp.is_some()).filter(|_| is_timed) {
        return if is_speech(&lines[..first]) { 0 } else { first };
    }
    if lines.iter().take(10).any(|line| is_titled(line, SUMMARY_WORDS)) {
        let starts_speech = |&at: &usize| is_speech(&lines[at..=at]) && is_speech(&lines[at..lines.len().min(at + 20)]);
        let start = (0..lines.len().min(LONGEST_PREAMBLE)).find(starts_speech);
        if let Some(start) = start.filter(|&at| size(&lines[at..]) > 1000 && is_speech(&lines[at..])) {
            return start;
        }
    }
    // Where no line ends a sentence, a title cannot be told from the rest.
    let has_sentences = is_punctuated(lines.iter().map(|line| line.text));
    let title = title_length(lines);
    let runs_on = lines.get(title).is_none_or(|next| next.text.starts_with(char::is_lowercase));
    if has_sentences && !runs_on { title } else { lines.iter().take_while(|line| line.is_heading).count() }
}

fn title_length(lines: &[Line]) -> usize {
    lines.iter().take(12).take_while(|line| is_title(line)).count()
}

fn is_title(line: &Line) -> bool {
    if line.is_heading || line.is_furniture {
        return true;
    }
    if line.text.len() > 80 || line.is_bulleted || ends_sentence(line.text) || line.text.ends_with([',', ']', '-']) {
        return false;
    }
    let is_field = line.text.split_once(':').is_some_and(|(name, _)| labels::is_field(&fold(name)));
    is_field
        || sessions::heading(line.text).is_some()
        || (line.text.split(' ').count() <= 8 && !labels::starts_sentence(line.text) && !is_speech(&[*line]))
}

fn frontmatter(lines: &[Line]) -> usize {
    let is_property = |line: &Line| line.text.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
    match lines {
        [first, second, ..] if first.text == "---" && is_property(second) => {
            let closing = lines.iter().skip(1).take(100).position(|line| furniture::is_rule(line.text));
            closing.map(|at| at + 2).filter(|&end| end < lines.len() || !is_speech(lines)).unwrap_or_default()
        }
        _ => 0,
    }
}

/// A short line that starts or ends with one of the words: `Full transcript:`, `## Summary`.
pub fn is_titled(line: &Line, words: &str) -> bool {
    if line.text.len() > 80
        || line.is_furniture
        || line.is_bulleted
        || ends_sentence(line.text)
        || line.text.contains(": ")
    {
        return false;
    }
    let folded = fold(line.text);
    let (first, last) = (folded.split(' ').next(), folded.split(' ').next_back());
    !line.text.starts_with(char::is_lowercase) && words.split(' ').any(|word| Some(word) == first || Some(word) == last)
}

pub fn is_speech(lines: &[Line]) -> bool {
    sounds_spoken(lines.iter().filter(|line| !line.is_heading).map(|line| line.body))
}

fn size(lines: &[Line]) -> usize {
    lines.iter().take(LONGEST_PREAMBLE).map(|line| line.text.len()).sum()
}

/// A `date` field, else a date in the first lines. The day of an export is not the day of the game.
pub fn date(above: &[Line]) -> Option<String> {
    let field = |line: &&Line| line.text.split_once(':').map(|(name, _)| fold(name));
    let is_date_field = |line: &&Line| field(line).is_some_and(|name| name.ends_with("date") || name == "datum");
    let is_of_file = |line: &&Line| {
        field(line).is_some_and(|name| {
            ["export", "creat", "modif", "updat", "after", "before", "world"].iter().any(|stem| name.contains(stem))
        })
    };
    let lines = above.iter().take(40).filter(|line| line.text.len() < 120 && !is_of_file(line));
    lines.clone().filter(is_date_field).chain(lines.take(8)).find_map(|line| calendar::day_in(line.text))
}

/// Leaving out a title or properties needs no mention; leaving out sentences does.
pub fn has_sentences(above: &[Line]) -> bool {
    let is_field = |line: &Line| {
        line.text.len() < 200 && line.text.split_once(':').is_some_and(|(name, _)| labels::is_field(&fold(name)))
    };
    let prose =
        above[frontmatter(above)..].iter().filter(|line| !line.is_furniture && !line.is_heading && !is_field(line));
    prose.filter(|line| ends_sentence(line.text) || line.text.len() > 80).map(|line| line.text.len()).sum::<usize>()
        > 60
}
