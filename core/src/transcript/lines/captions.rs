//! WebVTT, SubRip and their kin, reduced to time marks and the lines spoken at them.

use super::line::Line;
use super::markup::Markup;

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
    lines.iter().position(is_timing).unwrap_or_else(|| lines.iter().take_while(|line| is_file_header(line)).count())
}

fn is_file_header(line: &Line) -> bool {
    ["WEBVTT", "Kind:", "Language:", "NOTE"].iter().any(|word| line.text.starts_with(word))
}

/// Drops cue ids and comments, and the lines that rolling captions show again.
pub fn without_scaffolding(lines: Vec<Line>) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::with_capacity(lines.len());
    let mut in_comment = false;
    for (index, line) in lines.iter().enumerate() {
        if is_timing(line) {
            in_comment = false;
            kept.push(Line { body: &line.body[..0], ..*line });
            continue;
        }
        // What comes straight after the timing is speech, even if it is a number or starts with "NOTE".
        let opens_cue = kept.last().is_some_and(Line::is_time_mark) && index > 0 && is_timing(&lines[index - 1]);
        let next = lines.get(index + 1);
        let is_count = line.text.parse::<u32>().is_ok();
        let is_id = match next.filter(|next| is_timing(next)) {
            Some(timing) if timing.follows_blank => is_count && !opens_cue,
            Some(_) => line.follows_blank || (is_count && !opens_cue),
            None => next.is_none() && line.follows_blank && is_count && !opens_cue,
        };
        let first_word = line.text.split(' ').next().unwrap_or_default();
        in_comment |= line.follows_blank && !opens_cue && matches!(first_word, "NOTE" | "STYLE" | "REGION" | "WEBVTT");
        // A file that was cut off may end inside a timing.
        let is_cut_timing = next.is_none() && line.follows_blank && line.text.contains("-->");
        if !is_id && !in_comment && !is_cut_timing {
            kept.push(*line);
        }
    }
    without_rolling_repeats(kept)
}

fn without_rolling_repeats(lines: Vec<Line>) -> Vec<Line> {
    let mut last = String::new();
    let mut opens_cue = false;
    let mut repeats = Vec::with_capacity(lines.len());
    for line in &lines {
        let shown = if line.is_time_mark() { None } else { Some(Markup::CAPTIONS.plain(line.text)) };
        repeats.push(opens_cue && !last.is_empty() && shown.as_ref() == Some(&last));
        opens_cue = shown.is_none();
        last = shown.unwrap_or(last);
    }
    // In other captions a line that comes twice was said twice.
    let cues = lines.iter().filter(|line| line.is_time_mark()).count();
    let has_two_line_cues = (lines.len() - cues) * 5 > cues * 6;
    if !has_two_line_cues || repeats.iter().filter(|&&repeat| repeat).count() * 2 < cues {
        return lines;
    }
    lines.into_iter().zip(repeats).filter(|(_, repeat)| !repeat).map(|(line, _)| line).collect()
}
