//! A note as the passages that a search can find: the units of a recall note, or a paragraph's worth of any other.

use std::ops::Range;

use debrief_campaign::SessionNumber;
use debrief_campaign::plan::footnotes;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::{self, frontmatter, outline};
use debrief_notes::vault::Note;
use debrief_text::sentences;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::HitKind;
use crate::units::{UnitType, written_units};

/// A word of a unit's label or of a note's name counts as this many of the body. A recap's title says less.
const LABEL_WEIGHT: f32 = 2.0;
const TITLE_WEIGHT: f32 = 0.5;
/// Enough to hold a matter and its outcome. Only a single sentence or a block of code is longer.
const PASSAGE_BYTES: usize = 1200;
const LONGEST_PROPERTY: usize = 200;
/// These say nothing of the game.
const BOOKKEEPING: [&str; 9] = ["name", "title", "type", "alias", "tag", "source", "css", "date", "created"];

/// What a note is to the search. Its campaign decides that, so it can change while the note does not.
#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    Recall,
    Recap { number: SessionNumber },
    Entity { name: String },
    Other { name: String },
}

impl debrief_campaign::audience::Steering for &Purpose {}

/// What a ranking needs. The words stay in the note.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Passage {
    pub kind: HitKind,
    pub label: String,
    /// In the note's text.
    pub range: Range<usize>,
    /// Since 1970.
    pub day: Option<i32>,
    pub ages: bool,
    /// The session that it tells of.
    pub session: Option<String>,
}

/// A passage's words, as plain text.
#[derive(Default)]
pub struct Body {
    /// A unit's State, or the lines of any other passage.
    pub lines: Vec<String>,
    pub why: String,
    pub open: String,
    /// Searched, but not shown.
    pub remarks: String,
    /// A unit's Ref.
    pub reference: String,
}

impl Passage {
    /// `text` is the one that it was cut from.
    pub fn body(&self, text: &str) -> Body {
        let own = text.get(self.range.clone()).unwrap_or_default();
        if self.kind.of_unit().is_none() {
            let lines = if self.is_properties(text) { properties(text) } else { prose(own) };
            return Body { lines, ..Body::default() };
        }
        let Some(unit) = written_units(own).into_iter().next() else { return Body::default() };
        let [state, why, open, reference] = ["State", "Why", "Open", "Ref"].map(|name| plain(unit.field(name)));
        Body { lines: vec![state], why, open, remarks: plain(unit.remarks()), reference }
    }

    pub fn is_properties(&self, text: &str) -> bool {
        self.range.start == 0 && self.range.end == frontmatter::body_start(text)
    }

    /// What it is found by, each with its weight.
    pub fn texts<'a>(&'a self, body: &'a Body) -> impl Iterator<Item = (&'a str, f32)> {
        let weight = if self.kind == HitKind::Recap { TITLE_WEIGHT } else { LABEL_WEIGHT };
        body.texts().map(|text| (text, 1.0)).chain([(self.label.as_str(), weight)])
    }

    pub fn date(&self) -> Option<Date> {
        EPOCH.checked_add(jiff::SignedDuration::from_hours(i64::from(self.day?) * 24)).ok()
    }
}

impl Body {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().chain([&self.why, &self.open, &self.remarks]).map(String::as_str).filter(|it| !it.is_empty())
    }
}

const EPOCH: Date = jiff::civil::date(1970, 1, 1);

pub fn day_of(date: Date) -> i32 {
    (date.duration_since(EPOCH).as_hours() / 24) as i32
}

pub fn date_of(note: &Note) -> Option<Date> {
    note.property("date")?.get(..10)?.parse().ok()
}

/// Some may hold no words.
pub fn outline_of(note: &Note, purpose: &Purpose) -> Vec<Passage> {
    let text = note.text.as_str();
    match purpose {
        Purpose::Recall => units(note, text),
        Purpose::Recap { number } => {
            let (day, session) = (date_of(note).map(day_of), Some(number.padded(1)));
            pieces(text, None, &Passage { kind: HitKind::Recap, day, session, ..Passage::default() })
        }
        Purpose::Entity { name } => pieces(text, Some(name), &Passage { kind: HitKind::Entity, ..Passage::default() }),
        Purpose::Other { name } => pieces(text, Some(name), &Passage { kind: HitKind::Note, ..Passage::default() }),
    }
}

pub fn passages(note: &Note, purpose: &Purpose) -> Vec<(Passage, Body)> {
    let text = note.text.as_str();
    let bodies = outline_of(note, purpose)
        .into_iter()
        .map(|passage| (passage.body(text), passage))
        .map(|(body, passage)| (passage, body));
    let mut passages: Vec<_> = bodies.filter(|(_, body)| !body.lines.is_empty()).collect();
    // A note that is only a name is still the answer to that name.
    if let Purpose::Entity { name } = purpose
        && passages.is_empty()
        && !text.trim().is_empty()
    {
        passages.push((Passage { kind: HitKind::Entity, label: name.clone(), ..Passage::default() }, Body::default()));
    }
    passages
}

fn units(note: &Note, text: &str) -> Vec<Passage> {
    // A campaign runs on its own time: what the party learnt is no less true for a summer's break.
    let ages = note.property("source_kind") != Some("game");
    let passages = written_units(text).into_iter().map(|unit| {
        let date = plain(unit.field("Date")).get(..10).and_then(|date| date.parse().ok()).or_else(|| date_of(note));
        Passage {
            kind: UnitType::named(unit.field("Type")).unwrap_or_default().into(),
            day: date.map(day_of),
            ages,
            session: SessionNumber::of_heading(&plain(unit.field("Ref"))).map(|number| number.padded(1)),
            label: unit.label,
            range: unit.range,
        }
    });
    passages.collect()
}

/// The properties of a note with a `name`, and each heading's own text in pieces.
fn pieces(text: &str, name: Option<&str>, whole: &Passage) -> Vec<Passage> {
    let (sections, top) = (outline::sections(text), frontmatter::body_start(text));
    let title = sections.first().filter(|first| first.level == 1).map(|first| first.title.as_str());
    let title =
        name.or(title).map_or_else(|| format!("Session {}", whole.session.as_deref().unwrap_or("")), str::to_owned);
    let piece = |range, label: &str, session: &Option<String>| Passage {
        range,
        label: label.to_owned(),
        session: session.clone(),
        ..*whole
    };
    let mut passages: Vec<_> = name.filter(|_| top > 0).map(|name| piece(0..top, name, &None)).into_iter().collect();
    let ends = sections.iter().map(|section| section.heading.start).chain([text.len()]);
    // A heading such as `Session 4` holds for the headings below it.
    let mut under: Option<(usize, String)> = None;
    for (section, end) in std::iter::once(None).chain(sections.iter().map(Some)).zip(ends) {
        let number = section.and_then(|it| Some((it.body.end, SessionNumber::of_heading(&it.title)?.padded(1))));
        let own = section.filter(|section| section.level > 1 && number.is_none());
        let label = own.map_or(title.clone(), |own| format!("{title} › {}", own.title));
        let start = section.map_or(top, |section| section.heading.end);
        under = number.or(under.filter(|(until, _)| end <= *until));
        let session = under.as_ref().map(|(_, number)| number.clone()).or_else(|| whole.session.clone());
        passages.extend(cut(text, start..end).into_iter().map(|range| piece(range, &label, &session)));
    }
    passages
}

/// Between lines, and within a long one between sentences.
fn cut(text: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let (mut pieces, mut in_fence) = (Vec::<Range<usize>>::new(), false);
    for line in lines_in(text, within).filter(|line| !line.is_blank()) {
        let was_in_fence = in_fence;
        in_fence ^= ["```", "~~~"].iter().any(|fence| line.text.trim_start().starts_with(fence));
        let is_long = line.text.len() > PASSAGE_BYTES && footnotes::definition(line.text).is_none();
        for part in if is_long { sentences(line.text) } else { std::iter::once(0..line.text.len()).collect() } {
            let part = line.start + part.start..line.start + part.end;
            match pieces.last_mut() {
                Some(last) if was_in_fence || part.end - last.start <= PASSAGE_BYTES => last.end = part.end,
                _ => pieces.push(part),
            }
        }
    }
    pieces
}

/// The GM's comments are read too. A piece may start anywhere, where an indent or a rule would mean something else.
fn prose(piece: &str) -> Vec<String> {
    let lines = lines_in(piece, 0..piece.len()).map(|line| line.text.trim());
    let lines: Vec<_> = lines.filter(|line| *line != "---" && footnotes::definition(line).is_none()).collect();
    markdown::plain(&lines.join("\n").replace("%%", "")).lines().map(str::to_owned).collect()
}

fn properties(text: &str) -> Vec<String> {
    let Ok(properties) = frontmatter::parse(text) else { return Vec::new() };
    let telling =
        properties.iter().filter(|(key, _)| !BOOKKEEPING.iter().any(|own| key.to_lowercase().starts_with(own)));
    let lines = telling.filter_map(|(key, value)| {
        let values: Vec<_> = value.items().iter().filter_map(|item| item.text()).map(plain).collect();
        let line = format!("{}: {}", key.replace('_', " "), values.join(", "));
        (!values.is_empty() && line.len() <= LONGEST_PROPERTY).then_some(line)
    });
    lines.collect()
}

/// Most lines hold no Markdown but their footnote marks, and parsing each would be most of the time of indexing.
fn plain(line: &str) -> String {
    let line = markdown::splice::replace_all(line, footnotes::references(line).map(|(_, range)| (range, "")));
    if line.contains(['[', '*', '_', '`', '\\', '<', '&', '%', '=', '~']) {
        markdown::plain(&line).replace('\n', " ")
    } else {
        line
    }
}
