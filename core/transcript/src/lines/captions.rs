//! WebVTT, SubRip and their kin, reduced to time marks and the lines spoken at them.

use super::line::Line;
use crate::markup::Markup;

struct Cue<'a> {
    timing: Line<'a>,
    lines: Vec<Line<'a>>,
}

pub fn are_captions(lines: &[Line]) -> bool {
    lines.first().is_some_and(|line| line.text.starts_with("WEBVTT"))
        || lines.iter().filter(|line| is_timing(line)).count() * 10 > lines.len().min(500)
}

/// A range of time, with nothing after it but a cue's settings.
fn is_timing(line: &Line) -> bool {
    const SETTINGS: [&str; 10] = ["align", "position", "line", "size", "vertical", "region", "X1", "X2", "Y1", "Y2"];
    let is_setting = |word: &str| word.split_once(':').is_some_and(|(name, _)| SETTINGS.contains(&name));
    line.stamp.is_some_and(|stamp| stamp.end.is_some()) && line.body.split_whitespace().all(is_setting)
}

pub fn first_cue(lines: &[Line]) -> usize {
    // Where the speech follows its time on the same line, only an empty row looks like a timing.
    let is_timed = |line: &Line| line.stamp.is_some_and(|stamp| stamp.end.is_some());
    lines.iter().position(is_timed).unwrap_or_else(|| lines.iter().take_while(|line| is_file_header(line)).count())
}

fn is_file_header(line: &Line) -> bool {
    ["WEBVTT", "Kind:", "Language:", "NOTE"].iter().any(|word| line.text.starts_with(word))
}

/// Drops cue ids and comments, and whatever is shown again though it was said once.
pub fn without_scaffolding<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut cues = without_highlight_repeats(cues(lines));
    drop_drafts(&mut cues);
    drop_rolling_repeats(&mut cues);
    let lines_of = |cue: Cue<'a>| std::iter::once(cue.timing).chain(cue.lines.into_iter().map(without_opening_styles));
    cues.into_iter().flat_map(lines_of).filter(|line| !line.text.is_empty()).collect()
}

fn cues<'a>(lines: &[Line<'a>]) -> Vec<Cue<'a>> {
    let is_numbered = is_numbered(lines);
    let mut cues = vec![Cue { timing: Line::default(), lines: Vec::new() }];
    let mut in_comment = false;
    for (index, line) in lines.iter().enumerate() {
        if is_timing(line) {
            in_comment = false;
            cues.push(Cue { timing: Line { body: &line.body[..0], ..*line }, lines: Vec::new() });
            continue;
        }
        // What comes straight after the timing is speech, even if it is a number or starts with "NOTE".
        let opens_cue = index > 0 && is_timing(&lines[index - 1]);
        let next = lines.get(index + 1);
        let is_count = is_numbered && !opens_cue && line.text.parse::<u32>().is_ok();
        let is_id = match next.filter(|next| is_timing(next)) {
            Some(timing) => is_count || (line.follows_blank && !timing.follows_blank),
            None => next.is_none() && line.follows_blank && is_count,
        };
        let first_word = line.text.split(' ').next().unwrap_or_default();
        in_comment |= line.follows_blank && !opens_cue && matches!(first_word, "NOTE" | "STYLE" | "REGION" | "WEBVTT");
        // A file that was cut off may end inside a timing.
        let is_cut_timing = next.is_none() && line.follows_blank && line.text.contains("-->");
        if let Some(cue) = cues.last_mut().filter(|_| !is_id && !in_comment && !is_cut_timing) {
            cue.lines.push(*line);
        }
    }
    cues
}

/// Whether rising numbers stand before the timings. A die's result may stand there too.
fn is_numbered(lines: &[Line]) -> bool {
    let before = lines.windows(2).filter(|pair| is_timing(&pair[1]));
    let numbers: Vec<Option<u32>> = before.map(|pair| pair[0].text.parse().ok()).collect();
    let rising = numbers.windows(2).filter(|pair| pair[0].is_some() && pair[0] < pair[1]).count();
    numbers.iter().flatten().count() * 2 >= numbers.len() && (rising + 1) * 2 >= numbers.len()
}

impl Cue<'_> {
    fn shown(&self) -> String {
        self.lines.iter().map(|line| Markup::CAPTIONS.plain(line.text)).collect::<Vec<_>>().join(" ")
    }

    /// How much text stands before the word that is set off.
    fn highlight(&self) -> Option<usize> {
        let text = self.lines.iter().map(|line| line.text).collect::<Vec<_>>().join(" ");
        ["<u>", "<b>", "<font", "<c.", "{\\c", "{\\u"].iter().filter_map(|tag| text.rfind(tag)).max()
    }
}

/// A sentence may be shown once for each of its words, with that word set off.
fn without_highlight_repeats(cues: Vec<Cue>) -> Vec<Cue> {
    if cues.iter().all(|cue| cue.lines.iter().all(|line| !line.text.contains(['<', '{']))) {
        return cues;
    }
    let mut kept: Vec<Cue> = Vec::with_capacity(cues.len());
    let (mut last_shown, mut last_highlight) = (String::new(), None);
    for cue in cues {
        let (shown, highlight) = (cue.shown(), cue.highlight());
        // When the highlight starts over, the sentence is being said again.
        let goes_on = if highlight.is_some() { highlight > last_highlight } else { last_highlight.is_some() };
        match kept.last_mut().and_then(|last| last.timing.stamp.as_mut()).filter(|_| goes_on && shown == last_shown) {
            Some(stamp) => {
                stamp.end = cue.timing.stamp.and_then(|own| own.end);
                last_highlight = highlight.or(last_highlight);
            }
            None => {
                (last_shown, last_highlight) = (shown, highlight);
                kept.push(cue);
            }
        }
    }
    kept
}

/// Live captions show a sentence again each time that it grows by a word.
fn drop_drafts(cues: &mut Vec<Cue>) {
    let is_draft = |pair: &[Cue]| match (&pair[0].lines[..], &pair[1].lines[..]) {
        ([own], [next]) => next.text.len() > own.text.len() && next.text.starts_with(own.text),
        _ => false,
    };
    let drafts: Vec<bool> = cues.windows(2).map(is_draft).collect();
    if drafts.len() > 4 && drafts.iter().filter(|&&draft| draft).count() * 2 > drafts.len() {
        let mut drafts = drafts.into_iter();
        cues.retain(|_| drafts.next() != Some(true));
    }
}

/// Rolling captions open each cue with the line that ended the last.
fn drop_rolling_repeats(cues: &mut [Cue]) {
    let (count, lines) = (cues.len().saturating_sub(1), cues.iter().map(|cue| cue.lines.len()).sum::<usize>());
    if lines * 5 <= count * 6 {
        return;
    }
    let plain = |line: &Line| Markup::CAPTIONS.plain(line.text);
    let mut last = String::new();
    let mut repeats = Vec::with_capacity(cues.len());
    for cue in cues.iter() {
        repeats.push(!last.is_empty() && cue.lines.first().is_some_and(|line| plain(line) == last));
        last = cue.lines.last().map_or(last, plain);
    }
    // In other captions a line that comes twice was said twice.
    if repeats.iter().filter(|&&repeat| repeat).count() * 2 >= count {
        for (cue, _) in cues.iter_mut().zip(repeats).filter(|(_, repeat)| *repeat) {
            cue.lines.remove(0);
        }
    }
}

/// A style may open before the label: `<i>Mara: Hello.</i>`.
fn without_opening_styles(line: Line) -> Line {
    let mut text = line.text;
    while let Some((length, None)) = Markup::CAPTIONS.construct(text).filter(|_| !text.starts_with(['*', '&'])) {
        if text.starts_with("<v") {
            break;
        }
        text = text[length..].trim_start();
    }
    if text.len() == line.text.len() { line } else { Line { follows_blank: line.follows_blank, ..Line::read(text) } }
}
