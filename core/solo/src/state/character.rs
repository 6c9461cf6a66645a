//! The character's name, stats and meters, from `CHARACTER.md` or an Iron Vault note.

use std::ops::{Range, RangeInclusive};

use debrief_notes::markdown::lines::{Line, lines_in};
use debrief_notes::markdown::{frontmatter, outline};
use debrief_notes::vault::Note;
use debrief_text::language::fold;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::super::dice::LOWEST_MOMENTUM;
use super::super::listed;
use super::{Figure, Place, debilities, file_name, integer_at, property_figure, row_below};

pub const STATS: [&str; 5] = ["edge", "heart", "iron", "shadow", "wits"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Meter {
    Health,
    Spirit,
    Supply,
    Momentum,
}

impl Meter {
    pub const ALL: [Self; 4] = [Self::Health, Self::Spirit, Self::Supply, Self::Momentum];

    pub fn word(self) -> &'static str {
        ["health", "spirit", "supply", "momentum"][self as usize]
    }

    pub fn range(self) -> RangeInclusive<i32> {
        if self == Self::Momentum { LOWEST_MOMENTUM..=10 } else { 0..=5 }
    }

    /// Momentum is written with its sign.
    pub fn written(self, value: i32) -> String {
        if self == Self::Momentum && value > 0 { format!("+{value}") } else { value.to_string() }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Character {
    pub name: Option<String>,
    /// In the order of [`STATS`].
    pub stats: [Option<i32>; 5],
    /// In the order of [`Meter::ALL`].
    pub meters: [Option<Figure>; 4],
    pub max_momentum: i32,
    pub momentum_reset: i32,
}

impl Character {
    pub(super) fn read(note: &Note, gaps: &mut Vec<String>) -> Self {
        let sections = outline::sections(&note.text);
        let titled = |word: &'static str| {
            sections.iter().filter(move |section| section.level > 1 && fold(&section.title).starts_with(word))
        };
        // A companion has health too.
        let assets: Vec<_> = titled("asset").chain(titled("companion")).map(|section| section.range()).collect();
        let body = lines_in(&note.text, frontmatter::body_start(&note.text)..note.text.len());
        // What stands under its own heading outweighs a number in the backstory.
        let own: Vec<_> = ["stat", "meter"].into_iter().flat_map(titled).map(|section| section.range()).collect();
        let is_in = |ranges: &[Range<usize>], line: &Line| ranges.iter().any(|range| range.contains(&line.start));
        let (first, rest): (Vec<_>, Vec<_>) =
            body.filter(|line| !is_in(&assets, line)).partition(|line| is_in(&own, line));
        let written = labelled_numbers(&[first, rest].concat());
        let figure = |key: &'static str, range: RangeInclusive<i32>| {
            let in_text = written.get(key).map(|(value, at)| Figure {
                value: *value,
                path: note.path.clone(),
                place: Place::Number(at.clone()),
            });
            property_figure(note, key).or(in_text).filter(|figure| range.contains(&figure.value))
        };

        // Unless the sheet says otherwise, each marked debility lowers both by one.
        let lists = titled("debilit").chain(titled("impact")).filter_map(|section| note.text.get(section.body.clone()));
        let marked = i32::try_from(debilities::marked(note, lists)).unwrap_or(i32::MAX);
        let heading = sections.iter().find(|section| section.level == 1).map(|section| section.title.as_str());
        let name =
            note.property("name").or(heading).map(|name| name.trim_start_matches("Character:").trim().to_owned());
        let character = Self {
            name: name.filter(|name| !name.is_empty()),
            stats: STATS.map(|stat| figure(stat, 0..=9).map(|figure| figure.value)),
            meters: Meter::ALL.map(|meter| figure(meter.word(), meter.range())),
            max_momentum: figure("max", 0..=10).map_or((10 - marked).max(0), |figure| figure.value),
            momentum_reset: figure("reset", 0..=10).map_or((2 - marked).max(0), |figure| figure.value),
        };

        let stats = STATS.into_iter().zip(character.stats.map(|stat| stat.is_some()));
        let meters = Meter::ALL.map(|meter| (meter.word(), character.meter(meter).is_some()));
        let all = [("name", character.name.is_some())].into_iter().chain(stats).chain(meters);
        let unread: Vec<_> = all.filter(|(_, is_read)| !is_read).map(|(word, _)| word.to_owned()).collect();
        if !unread.is_empty() {
            gaps.push(format!("{} could not be read from {}", listed(&unread), file_name(note)));
        }
        character
    }

    pub fn meter(&self, meter: Meter) -> Option<i32> {
        self.meters[meter as usize].as_ref().map(|figure| figure.value)
    }

    /// A stat or a meter, by its name in lower case.
    pub fn value(&self, name: &str) -> Option<i32> {
        let stat = STATS.into_iter().zip(self.stats).find(|(stat, _)| *stat == name).and_then(|(_, value)| value);
        stat.or_else(|| self.meter(Meter::ALL.into_iter().find(|meter| meter.word() == name)?))
    }
}

/// The first number that each label has: after it on its line, or below it in a table.
fn labelled_numbers(lines: &[Line]) -> HashMap<String, (i32, Range<usize>)> {
    let mut found = HashMap::new();
    let mut note = |label: &str, text: &str, start: usize| {
        let rest = text.trim_start_matches(['*', '_', ':', '=', '|', '`', ' ', '\t']);
        let rest = ["- ", "– ", "— "].iter().find_map(|dash| rest.strip_prefix(dash)).unwrap_or(rest);
        let (Some((value, length)), at) = (integer_at(rest), start + text.len() - rest.len()) else { return };
        let label = fold(label);
        let words: Vec<_> = label.split(' ').collect();
        let limit = words.iter().find_map(|word| ["max", "reset"].into_iter().find(|limit| word.starts_with(limit)));
        let key = match limit {
            Some(limit) if words.len() == 1 || words.contains(&"momentum") => limit,
            Some(_) => return,
            None => words.last().copied().unwrap_or_default(),
        };
        found.entry(key.to_owned()).or_insert((value, at..at + length));
    };
    for (index, line) in lines.iter().enumerate() {
        if let Some(row) = row_below(lines, index) {
            pieces(line.text, '|')
                .zip(pieces(row.text, '|'))
                .for_each(|((_, label), (at, cell))| note(label, cell, row.start + at));
        }
        // `max` on a line about health is not momentum's.
        let is_other_meter = Meter::ALL[..3].iter().any(|meter| fold(line.text).contains(meter.word()))
            && !fold(line.text).contains("momentum");
        let mut rest = line.text;
        while let Some(start) = rest.find(char::is_alphabetic) {
            let from_label = &rest[start..];
            let length = from_label.find(|c: char| !c.is_alphabetic() && c != ' ').unwrap_or(from_label.len());
            let (label, after) = from_label.split_at(from_label[..length].trim_end().len());
            let is_prose = label.split(' ').count() > 2 && after.trim_start().starts_with(|c: char| c.is_ascii_digit());
            if !(is_prose || is_other_meter && fold(label).starts_with("max")) {
                note(label, after, line.end() - after.len());
            }
            rest = after;
        }
    }
    found
}

/// The parts between separators, each with its offset.
fn pieces(text: &str, separator: char) -> impl Iterator<Item = (usize, &str)> {
    text.split(separator).scan(0, |at, piece| Some((std::mem::replace(at, *at + piece.len() + 1), piece)))
}
