//! The slow part of a debrief: the campaign, the cast and the findings. Most decisions leave it as it is.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hashbrown::HashSet;

use super::Input;
use crate::campaign::{Campaign, Cast};
use crate::extract::Table;
use crate::extract::outline::{self, MAY_BE_PLAYED, Stretch};
use crate::findings::Findings;
use crate::problem::Result;
use crate::review::Decisions;
use crate::transcript::Transcript;
use crate::vault::Vault;
use crate::workflows::progression::Home;

pub const SESSIONS_QUESTION: &str = "sessions";

pub struct Reading {
    basis: Basis,
    pub campaign: Campaign,
    /// The campaign with its player characters and their notes.
    pub home: Home,
    pub cast: Cast,
    pub findings: Findings,
    /// The offline findings, once a model's have taken their place.
    pub replaced: Option<Findings>,
    /// Read only for a session that is added to recall.
    pub play: OnceCell<Vec<Stretch>>,
    /// The transcript with other sessions and off-the-record turns emptied, when there are any.
    narrowed: Option<Transcript>,
}

/// Everything that a reading depends on, but for the input.
#[derive(PartialEq)]
struct Basis {
    revision: u64,
    speakers: BTreeMap<String, String>,
    off_record: BTreeSet<usize>,
    turns: Range<usize>,
}

impl Basis {
    fn of(input: &Input, vault: &Vault, decisions: &Decisions) -> Self {
        let mut speakers = decisions.answers.clone();
        speakers.retain(|question, _| question.starts_with("speaker:"));
        let (breaks, end) = (&input.transcript.session_breaks, input.transcript.turns.len());
        let turns = input.split_part(decisions).map_or(0..end, |part| {
            let start = part.checked_sub(1).map_or(0, |before| breaks.get(before).copied().unwrap_or(end));
            start..breaks.get(part).copied().unwrap_or(end)
        });
        Self { revision: vault.revision(), speakers, off_record: decisions.off_record.iter().copied().collect(), turns }
    }
}

impl Input {
    /// Which of the file's sessions this debrief is for, if the user split it.
    pub(super) fn split_part(&self, decisions: &Decisions) -> Option<usize> {
        let is_split = decisions.answers.get(SESSIONS_QUESTION).is_some_and(|answer| answer == "split");
        self.part.or((is_split && !self.transcript.session_breaks.is_empty()).then_some(0))
    }
}

impl Reading {
    pub(super) fn new(input: &Input, vault: &Vault, decisions: &Decisions) -> Result<Self> {
        let basis = Basis::of(input, vault, decisions);
        let campaign = Campaign::load(vault, &input.root)?;
        let is_whole = basis.off_record.is_empty() && basis.turns.len() == input.transcript.turns.len();
        let is_kept = |turn| basis.turns.contains(&turn) && !basis.off_record.contains(&turn);
        let narrowed = (!is_whole).then(|| input.transcript.retaining(is_kept));
        let transcript = narrowed.as_ref().unwrap_or(&input.transcript);
        let cast = Cast::infer(transcript, &campaign, &basis.speakers);
        let findings =
            outline::extract(Table { transcript, cast: &cast, campaign: &campaign, vault }, input.max_events);
        Ok(Self {
            basis,
            home: Home::of(vault, campaign.clone()),
            campaign,
            cast,
            findings,
            replaced: None,
            play: OnceCell::new(),
            narrowed,
        })
    }

    pub(super) fn is_current(&self, input: &Input, vault: &Vault, decisions: &Decisions) -> bool {
        self.basis == Basis::of(input, vault, decisions)
    }

    /// The characters, known or suspected, of players whom the context does not list with them.
    pub(super) fn unlisted_characters(&self) -> Vec<&String> {
        let entities = &self.replaced.as_ref().unwrap_or(&self.findings).entities;
        let suspected = entities.iter().filter(|entity| entity.support.doubt() == Some(MAY_BE_PLAYED));
        self.cast.unlisted_characters().iter().chain(suspected.map(|entity| &entity.name)).collect()
    }

    pub(super) fn turns(&self) -> Range<usize> {
        self.basis.turns.clone()
    }

    pub(super) fn off_record(&self) -> HashSet<usize> {
        self.basis.off_record.iter().copied().collect()
    }

    /// What was said in this session, on the record.
    pub(super) fn transcript<'a>(&'a self, input: &'a Input) -> &'a Transcript {
        self.narrowed.as_ref().unwrap_or(&input.transcript)
    }
}
