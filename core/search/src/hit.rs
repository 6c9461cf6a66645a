//! A search's result, and how a note's passage becomes one.

use debrief_campaign::audience::{Public, Steering};
use debrief_campaign::plan::footnotes::{self, shortened};
use debrief_campaign::{SessionNumber, record};
use debrief_notes::markdown::citation;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::link::Resolver;
use debrief_notes::vault::{Note, Vault, basename};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::index::Index;
use super::passages::{self, Body, Passage};
use super::public::{line_counter, public_passage};
use super::query::Query;
use super::segment::Stems;
use super::spoken::recording::Utterance;
use super::survey::sources;
use crate::units::UnitType;

const STATE_CHARS: usize = 600;
const PASSAGE_CHARS: usize = 1500;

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
    /// Any other note of a campaign.
    Note,
    Transcript,
}

/// Plain text, but for `footnote`.
#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    #[serde(rename = "type")]
    pub kind: HitKind,
    pub label: String,
    /// For a note, the line that fits the query best; for a question, the whole passage. For a transcript, an excerpt.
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
    /// Some of it is.
    pub is_private: bool,
    /// Among the best passages for a question, which tell of several sessions, it tells of the last.
    pub is_latest: bool,
    #[serde(skip)]
    pub(super) origin: Origin,
}

#[derive(Debug)]
pub(super) enum Origin {
    /// The passage's slot.
    Note(usize),
    /// The excerpt's sentences, with those around them.
    Speech(Vec<Utterance>),
}

impl Default for Origin {
    fn default() -> Self {
        Self::Speech(Vec::new())
    }
}

impl Hit {
    pub fn session(&self) -> Option<SessionNumber> {
        SessionNumber::of_heading(&self.reference)
    }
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
    /// A `whole` one has all of its passage as its state.
    pub(super) fn hit(&self, vault: &Vault, slot: usize, query: &Query, whole: bool) -> Option<Hit> {
        let (indexed, passage) = self.at(slot)?;
        let note = vault.note(&indexed.path)?;
        let matches = |text: &str| query.held_by(&self.stems.of(text)).count();
        let session = || Some((indexed.campaign?, SessionNumber::parse(passage.session.as_deref()?)?));
        let recap = session().and_then(|session| self.survey.recaps.get(&session)).and_then(|path| vault.note(path));
        let recap = recap.filter(|_| passage.kind.of_unit().is_none());
        let date = passage.date().or_else(|| passages::date_of(recap?)).map(|date| date.to_string());
        let body = passage.body(&note.text);
        let wording = Wording { path: &note.path, date: date.as_deref(), query, stems: &self.stems, whole };

        let public = public_passage(note, &indexed.purpose, passage, vault);
        let said = public.as_ref().map(|it| it.1.texts().collect::<Vec<_>>().join(" ")).unwrap_or_default();
        let context = public.map(|it| it.with(wording).map(|((passage, body), it)| context(&it.hit(&passage, &body))));
        Some(Hit {
            line: line_counter(&note.text)(passage.range.start),
            sources: sources(recap.unwrap_or(note)).into_iter().filter(|source| vault.contains(source)).collect(),
            footnote: marked(note, passage, vault, self.records.as_ref()?, matches)
                .or_else(|| footnote(note, passage, matches)),
            is_private: body.texts().any(|line| !said.contains(line)),
            context: context.unwrap_or_default(),
            origin: Origin::Note(slot),
            ..wording.hit(passage, &body)
        })
    }
}

#[derive(Clone, Copy)]
struct Wording<'a> {
    path: &'a str,
    date: Option<&'a str>,
    query: &'a Query,
    stems: &'a Stems,
    whole: bool,
}

impl Steering for Wording<'_> {}

impl Wording<'_> {
    fn hit(self, passage: &Passage, body: &Body) -> Hit {
        let best = || body.lines.iter().rev().max_by_key(|line| self.query.held_by(&self.stems.of(line)).count());
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let session = passage.session.as_ref().map(|number| format!("Session {number}"));
        Hit {
            kind: passage.kind,
            label: passage.label.clone(),
            state: match self.whole {
                true => shortened(&body.lines.join("\n"), PASSAGE_CHARS),
                false => shortened(best().map_or("", String::as_str), STATE_CHARS),
            },
            why: given(&body.why),
            open: given(&body.open),
            reference: given(&body.reference).or(session).unwrap_or_else(|| basename(self.path).to_owned()),
            date: self.date.map(str::to_owned),
            path: self.path.to_owned(),
            ..Hit::default()
        }
    }
}

/// The first quote behind the marked line that fits the query best, in the form of a footnote.
fn marked(
    note: &Note,
    passage: &Passage,
    vault: &Vault,
    records: &Resolver,
    matches: impl Fn(&str) -> usize,
) -> Option<String> {
    let lines = lines_in(&note.text, passage.range.clone());
    let lines = lines.filter_map(|line| Some((citation::marks(line.text).next()?.0, line.text)));
    let (id, line) = lines.min_by_key(|(_, line)| std::cmp::Reverse(matches(line)))?;
    let blocks = record::quote_blocks(&record::cited_in(line, note, vault, records)?.text);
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
