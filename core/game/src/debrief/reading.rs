//! The slow part of a debrief: the campaign, the cast and the findings. Most decisions leave it as it is.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::audience::{Cleared, Public, Span};
use debrief_campaign::findings::Findings;
use debrief_campaign::review::{Decisions, Field, play};
use debrief_campaign::{Campaign, Cast, Session};
use debrief_notes::vault::Vault;
use debrief_outline::{MAY_BE_PLAYED, Stretch};
use debrief_text::problem::Result;

use super::Input;
use super::consulted::Material;
use super::earlier::{ANOTHER_SESSION, Earlier, REDO_QUESTION, START_OVER, UNDONE_QUESTION};
use crate::progression::Home;

pub const SESSIONS_QUESTION: &str = "sessions";

pub struct Reading {
    basis: Basis,
    /// The transcript's hash, with the part's number for a later session of a split file.
    pub source_hash: String,
    /// The recap of a transcript like this one, even if the user says that this is another session.
    pub recognised: Option<Session>,
    /// A debrief of it was undone, even if the user starts over.
    pub was_undone: bool,
    pub earlier: Option<Earlier>,
    pub play_fields: [Field; 2],
    /// The turns that were play.
    played: Range<usize>,
    /// On a redo, as it was before this session.
    pub campaign: Campaign,
    /// The campaign with its player characters and their notes.
    pub home: Home,
    pub cast: Cast,
    pub findings: Findings,
    /// The offline findings, once a model's have taken their place.
    pub replaced: Option<Findings>,
    /// Read only for a session that is added to recall.
    pub play: OnceCell<Vec<Stretch>>,
    /// What a model is given, and whether it was allowed private text.
    pub material: Option<(bool, Public<Material>)>,
    /// The transcript with what was not this session's play emptied, when there is any.
    narrowed: Option<Cleared>,
}

/// Everything that a reading depends on, but for the input.
#[derive(PartialEq)]
struct Basis {
    revision: u64,
    answers: BTreeMap<String, String>,
    play: [Option<String>; 2],
    hidden: Vec<Span>,
    turns: Range<usize>,
}

impl Basis {
    fn of(input: &Input, vault: &Vault, decisions: &Decisions) -> Self {
        let mut answers = decisions.answers.clone();
        answers.retain(|question, answer| {
            question.starts_with("speaker:") || [ANOTHER_SESSION, START_OVER].contains(&&**answer)
        });
        let play = [play::FROM, play::TO].map(|id| decisions.fields.get(id).cloned());
        let (breaks, end) = (&input.transcript.session_breaks, input.transcript.turns.len());
        let turns = input.split_part(decisions).map_or(0..end, |part| {
            let start = part.checked_sub(1).map_or(0, |before| breaks.get(before).copied().unwrap_or(end));
            start..breaks.get(part).copied().unwrap_or(end)
        });
        Self { revision: vault.revision(), answers, play, hidden: input.transcript.hidden().to_vec(), turns }
    }
}

impl Input {
    /// Where the source stays the recap, less is wanted of the findings.
    pub(super) fn fit(&self, findings: &mut Findings, campaign: &Campaign) {
        let Some(own) = self.own_session() else { return };
        let is_later = |session: &Session| own.number.as_ref().is_some_and(|number| session.number > *number);
        own.fit(findings, !campaign.sessions.iter().any(is_later));
    }

    /// Which of the file's sessions this debrief is for, if the user split it.
    pub(super) fn split_part(&self, decisions: &Decisions) -> Option<usize> {
        let is_split = self.own.is_some() || decisions.answers.get(SESSIONS_QUESTION).is_some_and(|it| it == "split");
        self.part.or((is_split && !self.transcript.session_breaks.is_empty()).then_some(0))
    }
}

impl Reading {
    pub(super) fn new(input: &Input, mut campaign: Campaign, vault: &Vault, decisions: &Decisions) -> Result<Self> {
        let basis = Basis::of(input, vault, decisions);
        let source_hash = match input.split_part(decisions) {
            None | Some(0) => input.transcript.hash.clone(),
            Some(part) => format!("{}-{}", input.transcript.hash, part + 1),
        };
        let found = Earlier::find(input, basis.turns.clone(), &source_hash, vault, &campaign)?;
        let recognised = found.as_ref().and_then(|earlier| earlier.recap.clone());
        let was_undone = found.as_ref().is_some_and(|earlier| earlier.is_undone);
        let (question, refusal) =
            if was_undone { (UNDONE_QUESTION, START_OVER) } else { (REDO_QUESTION, ANOTHER_SESSION) };
        let earlier = found.filter(|_| decisions.answers.get(question).is_none_or(|answer| answer != refusal));
        earlier.iter().for_each(|earlier| earlier.record.rewind(&mut campaign));
        let decisions = &earlier.as_ref().map_or_else(|| decisions.clone(), |earlier| earlier.under(decisions));

        let (played, play_fields) = play::narrow(&input.transcript, basis.turns.clone(), decisions);
        let told = input.own_session().map(|own| own.told(&input.transcript, played.clone()));
        let is_told = |turn| told.as_ref().map_or(played.contains(&turn), |told| told.binary_search(&turn).is_ok());
        let is_whole = (0..input.transcript.turns.len()).all(is_told);
        let narrowed = (!is_whole).then(|| input.transcript.retaining(is_told));
        let transcript = narrowed.as_ref().unwrap_or(&input.transcript);
        campaign.keep_to_heard(transcript);
        let cast = Cast::infer(transcript, &campaign, &decisions.answers);
        let mut findings =
            debrief_outline::extract(Table { transcript, cast: &cast, campaign: &campaign, vault }, input.max_events);
        input.fit(&mut findings, &campaign);
        Ok(Self {
            basis,
            source_hash,
            recognised,
            was_undone,
            earlier,
            play_fields,
            played,
            home: Home::of(vault, campaign.clone()),
            campaign,
            cast,
            findings,
            replaced: None,
            play: OnceCell::new(),
            material: None,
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

    /// `now` on top of what an earlier review of the session decided.
    pub(super) fn decisions(&self, now: &Decisions) -> Decisions {
        self.earlier.as_ref().map_or_else(|| now.clone(), |earlier| earlier.under(now))
    }

    /// Those of the session, play or not.
    pub(super) fn session_turns(&self) -> Range<usize> {
        self.basis.turns.clone()
    }

    pub(super) fn turns(&self) -> Range<usize> {
        self.played.clone()
    }

    /// What was said in this session, on the record.
    pub(super) fn transcript<'a>(&'a self, input: &'a Input) -> &'a Cleared {
        self.narrowed.as_ref().unwrap_or(&input.transcript)
    }
}
