//! A note as the passages that a search can find: the units of a recall note, or the sections of any other.

use std::ops::Range;

use debrief_campaign::SessionNumber;
use debrief_campaign::plan::footnotes;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::{self, frontmatter, outline};
use debrief_notes::vault::{Note, basename};

use super::HitKind;
use crate::units::{UnitType, written_units};

/// A word of the label counts as this many of the body.
const LABEL_WEIGHT: f32 = 2.0;

/// What a note is to the search. Its campaign decides that, so it can change while the note does not.
#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    Recall,
    Recap { number: SessionNumber },
    Entity { name: String },
}

impl debrief_campaign::audience::Steering for &Purpose {}

#[derive(Debug, Default)]
pub struct Passage {
    pub kind: HitKind,
    pub label: String,
    /// In the note's text.
    pub range: Range<usize>,
    /// A unit's State, or a section's lines; all as plain text.
    pub lines: Vec<String>,
    pub why: String,
    pub open: String,
    /// Searched, but not shown.
    pub remarks: String,
    pub reference: String,
    pub date: Option<jiff::civil::Date>,
    /// For a block of an entity's history, the session whose recap has its date.
    pub session: Option<SessionNumber>,
    /// None for what does not age.
    pub half_life_days: Option<f32>,
}

impl Passage {
    /// What it is found by, each with its weight.
    pub fn texts(&self) -> impl Iterator<Item = (&str, f32)> {
        self.body().map(|text| (text, 1.0)).chain([(self.label.as_str(), LABEL_WEIGHT)])
    }

    pub fn body(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().chain([&self.why, &self.open, &self.remarks]).map(String::as_str).filter(|it| !it.is_empty())
    }
}

pub fn passages(note: &Note, purpose: &Purpose) -> Vec<Passage> {
    let text = note.text.as_str();
    match purpose {
        Purpose::Recall => units(note, text),
        Purpose::Recap { number } => {
            let reference = format!("Session {}", number.padded(1));
            sections(text, None, || Passage {
                kind: HitKind::Recap,
                reference: reference.clone(),
                date: date_of(note),
                ..Passage::default()
            })
        }
        Purpose::Entity { name } => sections(text, Some(name), || Passage {
            kind: HitKind::Entity,
            reference: basename(&note.path).to_owned(),
            ..Passage::default()
        }),
    }
}

pub fn date_of(note: &Note) -> Option<jiff::civil::Date> {
    note.property("date")?.get(..10)?.parse().ok()
}

fn units(note: &Note, text: &str) -> Vec<Passage> {
    // A campaign runs on its own time: what the party learnt is no less true for a summer's break.
    let ages = note.property("source_kind") != Some("game");
    let passages = written_units(text).into_iter().map(|unit| {
        let kind = UnitType::named(unit.field("Type")).unwrap_or_default();
        Passage {
            kind: kind.into(),
            lines: vec![plain(unit.field("State"))],
            why: plain(unit.field("Why")),
            open: plain(unit.field("Open")),
            remarks: plain(unit.remarks()),
            reference: Some(plain(unit.field("Ref")))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| basename(&note.path).into()),
            date: plain(unit.field("Date")).get(..10).and_then(|date| date.parse().ok()).or_else(|| date_of(note)),
            session: None,
            half_life_days: ages.then(|| kind.half_life_days()),
            label: unit.label,
            range: unit.range,
        }
    });
    passages.collect()
}

/// Each heading's own text, without that of the headings below it.
fn sections(text: &str, name: Option<&str>, blank: impl Fn() -> Passage) -> Vec<Passage> {
    let sections = outline::sections(text);
    let title = sections.first().filter(|first| first.level == 1).map(|first| first.title.as_str());
    let ends = sections.iter().map(|section| section.heading.start).chain([text.len()]);
    let top = frontmatter::body_start(text);
    let starts = sections.iter().map(|section| (Some(section), section.heading.clone()));
    let mut passages = Vec::new();
    for ((section, heading), end) in std::iter::once((None, top..top)).chain(starts).zip(ends) {
        let mut passage = Passage { range: heading.start..end, ..blank() };
        let whole = name.or(title).unwrap_or(&passage.reference).to_owned();
        let own = section.filter(|section| section.level > 1).map(|section| section.title.as_str());
        passage.session = own.filter(|_| name.is_some()).and_then(SessionNumber::of_heading);
        passage.label =
            own.filter(|_| passage.session.is_none()).map_or(whole.clone(), |own| format!("{whole} › {own}"));
        if let Some(number) = &passage.session {
            passage.reference = format!("Session {}", number.padded(1));
        }
        let prose = lines_in(text, heading.end..end).filter(|line| footnotes::definition(line.text).is_none());
        let prose = markdown::plain(&prose.map(|line| line.text).collect::<Vec<_>>().join("\n"));
        passage.lines = prose.lines().map(str::to_owned).collect();
        if !passage.lines.is_empty() {
            passages.push(passage);
        }
    }
    // A note that is only a name is still the answer to that name.
    if let Some(name) = name.filter(|_| passages.is_empty() && !text.trim().is_empty()) {
        passages.push(Passage { label: name.to_owned(), ..blank() });
    }
    passages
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
