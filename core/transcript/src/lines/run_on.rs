//! Finds the lines again in a transcript that lost its line ends, as pasting into a form field does.

use debrief_text::ends_sentence;
use hashbrown::HashMap;

use crate::labels;
use crate::stamp::Stamp;

/// A shorter line is one turn, whatever it holds.
const RUN_ON_BYTES: usize = 1000;
/// Labels or times that come more rarely than this are part of the speech.
const LONGEST_MEAN_TURN: usize = 600;

/// The line cut before each time or label in it; usually the whole line.
pub fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_regular = |cuts: &Vec<usize>| cuts.len() >= 4 && cuts.len() * LONGEST_MEAN_TURN > line.len();
    let finders: &[fn(&str) -> Vec<usize>] = if line.len() < RUN_ON_BYTES { &[] } else { &[times, speakers] };
    let cuts = finders.iter().map(|find| find(line)).find(is_regular).unwrap_or_default();
    let mut start = 0;
    let pieces =
        cuts.into_iter().chain([line.len()]).map(move |end| line[std::mem::replace(&mut start, end)..end].trim());
    pieces.filter(|piece| !piece.is_empty())
}

fn times(line: &str) -> Vec<usize> {
    // Only a line that starts with a time has them before its labels.
    if Stamp::parse(line).is_none() {
        return Vec::new();
    }
    let brackets = line.match_indices(['[', '(']).map(|(at, _)| at);
    brackets.filter(|&at| line[..at].ends_with(' ') && Stamp::parse(&line[at..]).is_some()).collect()
}

fn speakers(line: &str) -> Vec<usize> {
    let found: Vec<(usize, &str)> =
        line.match_indices(": ").filter_map(|(colon, _)| label_before(&line[..colon])).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    found.iter().for_each(|(_, label)| *counts.entry(label).or_default() += 1);
    found.iter().filter(|(_, label)| counts[label] > 1).map(|&(start, _)| start).collect()
}

/// The capitalised words between the last sentence and the colon.
fn label_before(text: &str) -> Option<(usize, &str)> {
    let from =
        (text.len().saturating_sub(labels::MAX_LABEL_BYTES)..text.len()).find(|&at| text.is_char_boundary(at))?;
    let words = text[from..].rsplit(' ').take(3);
    let words =
        words.take_while(|word| !word.is_empty() && !word.starts_with(char::is_lowercase) && !ends_sentence(word));
    let start = text.len() + 1 - words.map(|word| word.len() + 1).sum::<usize>();
    Some((start, labels::clean(text.get(start..)?)?))
}
