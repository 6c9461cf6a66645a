//! A search's result, and how a note's passage becomes one.

use debrief_campaign::audience::{Public, Steering};
use debrief_campaign::plan::footnotes::{self, shortened};
use debrief_campaign::{Record, record};
use debrief_notes::markdown::citation;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::link::Resolver;
use debrief_notes::vault::{Note, Vault};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::index::Index;
use super::passages::{self, Passage, Purpose};
use super::query::Query;
use super::vectors;
use crate::units::UnitType;

const STATE_CHARS: usize = 600;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum HitKind {
    Finding,
    Decision,
    OpenThread,
    #[default]
    State,
    Recap,
    Entity,
    Transcript,
}

/// Plain text, but for `footnote`.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Hit {
    #[serde(rename = "type")]
    pub kind: HitKind,
    pub label: String,
    /// For a recap or an entity note, the line that fits the query best. For a transcript, an excerpt.
    pub state: String,
    pub why: Option<String>,
    pub open: Option<String>,
    #[serde(rename = "ref")]
    pub reference: String,
    pub date: Option<String>,
    /// Of the note; for an excerpt, of the transcript.
    pub path: String,
    /// From 1.
    pub line: usize,
    /// The files of the transcript behind it, as far as they are in the vault.
    pub sources: Vec<String>,
    /// A footnote's definition that quotes the transcript for `state`.
    pub footnote: Option<String>,
    /// Its public part as one text, to hand to a person or an assistant. Empty when all of it is private.
    pub context: Public<String>,
}

impl From<UnitType> for HitKind {
    fn from(kind: UnitType) -> Self {
        match kind {
            UnitType::Finding => Self::Finding,
            UnitType::Decision => Self::Decision,
            UnitType::OpenThread => Self::OpenThread,
            UnitType::State => Self::State,
        }
    }
}

impl HitKind {
    pub(super) fn of_unit(self) -> Option<UnitType> {
        UnitType::ALL.into_iter().find(|kind| Self::from(*kind) == self)
    }
}

impl Index {
    pub(super) fn hit(&self, vault: &Vault, path: &str, passage: &Passage, query: &Query) -> Option<Hit> {
        let note = vault.note(path)?;
        let matches = |text: &str| query.matches(text);
        let session = || Some((self.notes.get(path)?.root.clone(), passage.session.clone()?));
        let recap = session().and_then(|session| self.recaps.get(&session)).and_then(|path| vault.note(path));
        let sources = recap.unwrap_or(note).properties().map(|it| it.list("source")).unwrap_or_default();
        let date = passage.date.or_else(|| passages::date_of(recap?)).map(|date| date.to_string());
        let line = vectors::line_counter(&note.text)(passage.range.start);
        let wanted = Wanted { purpose: &self.notes.get(path)?.purpose, line, query, date: date.as_deref() };
        let public = Public::of_note(note, vault, false).map(|note| note.with(wanted).map(public_context));
        Some(Hit {
            path: path.to_owned(),
            line,
            sources: sources.into_iter().filter(|source| vault.contains(source)).collect(),
            footnote: marked(note, passage, vault, matches).or_else(|| footnote(note, passage, matches)),
            context: public.and_then(|context| context.each().next()).unwrap_or_default(),
            date,
            ..worded(passage, query)
        })
    }
}

/// The passage that starts on a line.
struct Wanted<'a> {
    purpose: &'a Purpose,
    line: usize,
    query: &'a Query<'a>,
    date: Option<&'a str>,
}

impl Steering for Wanted<'_> {}

fn public_context((note, Wanted { purpose, line, query, date }): (Note, Wanted)) -> Option<String> {
    let mut line_of = vectors::line_counter(&note.text);
    let passage = passages::passages(&note, purpose).into_iter().find(|it| line_of(it.range.start) == line)?;
    Some(context(&Hit { date: date.map(str::to_owned), ..worded(&passage, query) }))
}

fn worded(passage: &Passage, query: &Query) -> Hit {
    let state = passage.lines.iter().rev().max_by_key(|line| query.matches(line)).map_or("", String::as_str);
    let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    Hit {
        kind: passage.kind,
        label: passage.label.clone(),
        state: shortened(state, STATE_CHARS),
        why: given(&passage.why),
        open: given(&passage.open),
        reference: passage.reference.clone(),
        ..Hit::default()
    }
}

/// The first quote behind the marked line that fits the query best, in the form of a footnote.
fn marked(note: &Note, passage: &Passage, vault: &Vault, matches: impl Fn(&str) -> usize) -> Option<String> {
    let lines = lines_in(&note.text, passage.range.clone());
    let lines = lines.filter_map(|line| Some((citation::marks(line.text).next()?.0, line.text)));
    let (id, line) = lines.min_by_key(|(_, line)| std::cmp::Reverse(matches(line)))?;
    let records = Resolver::new(vault.notes_under("").filter(|it| Record::is_record(it)).map(|it| &it.path));
    let blocks = record::quote_blocks(&record::cited_in(line, note, vault, &records)?.text);
    let quote = blocks.into_iter().find(|(own, _)| *own == id)?.1.lines().next()?;
    Some(format!("[^{id}]: {}", quote.trim_end_matches(&format!(" ^{id}"))))
}

/// That of the cited claim which fits the query best.
fn footnote(note: &Note, passage: &Passage, matches: impl Fn(&str) -> usize) -> Option<String> {
    let lines = lines_in(&note.text, passage.range.clone()).filter(|line| footnotes::definition(line.text).is_none());
    let claims = lines.flat_map(|line| {
        let mut start = 0;
        footnotes::references(line.text).map(move |(label, range)| {
            (label, line.text.get(std::mem::replace(&mut start, range.end)..range.start).unwrap_or_default())
        })
    });
    let (label, _) = claims.min_by_key(|(_, claim)| std::cmp::Reverse(matches(claim)))?;
    let start = note.text.find(&format!("[^{label}]:"))?;
    lines_in(&note.text, start..note.text.len()).next().map(|line| line.text.to_owned())
}

pub(super) fn context(hit: &Hit) -> String {
    let fields = [
        ("Type", hit.kind.of_unit().map(UnitType::name)),
        ("Date", hit.date.as_deref()),
        ("State", Some(&hit.state)),
        ("Why", hit.why.as_deref()),
        ("Open", hit.open.as_deref()),
        ("Ref", Some(&hit.reference)),
    ];
    let lines = fields.iter().filter_map(|(name, value)| Some(format!("\n{name}: {}", (*value)?)));
    format!("### Thread: {}{}", hit.label, lines.collect::<String>())
}
