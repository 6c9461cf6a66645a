//! A line, and what stands at its start whatever the layout: a bullet, a heading's marks, a time.

use debrief_text::problem::Result;

use super::{furniture, run_on};
use crate::source::{MAX_PIECES, Source};
use crate::stamp::{Stamp, number};
use crate::words::is_space;

/// Never blank. Its strings are slices of the source.
#[derive(Debug, Clone, Copy, Default)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Without the marks and the time at its start.
    pub body: &'a str,
    pub stamp: Option<Stamp>,
    pub follows_blank: bool,
    pub is_heading: bool,
    pub is_bulleted: bool,
    /// It starts with the captioner's `>>`.
    pub is_new_voice: bool,
    /// A program put it there: a rule, a footer, a roll's arithmetic.
    pub is_furniture: bool,
}

pub fn split<'a>(source: &'a Source) -> Result<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    let mut follows_blank = true;
    for whole in source.text.lines().map(|line| line.trim_matches(is_space)) {
        if !whole.is_empty() {
            for text in run_on::pieces(whole) {
                if lines.len() >= MAX_PIECES {
                    return Err(source.too_many_pieces());
                }
                lines.push(Line { follows_blank, ..Line::read(text) });
            }
        }
        follows_blank = whole.is_empty();
    }

    // Where hardly any line starts with a time, "10:30 works for me" is speech.
    if lines.iter().filter(|line| line.stamp.is_some()).count() * 20 < lines.len() {
        let is_doubtful = |line: &&mut Line| {
            line.stamp.is_some() && !line.body.is_empty() && line.text.starts_with(char::is_alphanumeric)
        };
        lines.iter_mut().filter(is_doubtful).for_each(|line| (line.stamp, line.body) = (None, line.text));
    }
    Ok(lines)
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut line = Self { text, body: text, is_furniture: furniture::is_furniture(text), ..Self::default() };
        line.is_heading = text.starts_with('#') && text.trim_start_matches('#').starts_with(' ');
        if line.is_heading {
            line.body = text.trim_start_matches('#').trim_start();
        }
        line.is_new_voice = line.strip(&[">>>", ">>", "&gt;&gt;"]);
        line.strip(&["> "]);
        line.is_bulleted = line.strip(&["- ", "* ", "• ", "+ ", "– ", "— "]);
        if let Some((stamp, rest)) = Stamp::parse(line.body).or_else(|| Stamp::parse(without_count(line.body))) {
            (line.stamp, line.body) = (Some(stamp), after_separator(rest));
            line.is_new_voice |= line.strip(&["[SPEAKER_TURN]"]);
        }
        line
    }

    fn strip(&mut self, marks: &[&str]) -> bool {
        let rest = marks.iter().find_map(|mark| self.body.strip_prefix(mark));
        self.body = rest.map_or(self.body, str::trim_start);
        rest.is_some()
    }

    /// A time on a line of its own, which holds for what follows.
    pub fn is_time_mark(&self) -> bool {
        self.stamp.is_some() && self.body.is_empty()
    }
}

/// Without the number of a numbered line: `12. `, `12) `, `#12 `, `[12] `.
pub fn without_count(text: &str) -> &str {
    let rest =
        number(text.trim_start_matches(['#', '[', '(']), 6).map(|(_, rest)| rest.trim_start_matches(['.', ')', ']']));
    rest.filter(|rest| rest.starts_with([' ', '\t', '|'])).map_or(text, after_separator)
}

pub fn after_separator(text: &str) -> &str {
    text.trim_start_matches(|mark: char| is_space(mark) || "-–—|:;,>·•»".contains(mark))
}
