//! The debrief that a transcript has had before, even under another name or with other words here and there.

use std::ops::Range;

use debrief_campaign::legacy::footnoted;
use debrief_campaign::record::Sketch;
use debrief_campaign::review::Decisions;
use debrief_campaign::{Campaign, Record, Session};
use debrief_notes::vault::Vault;
use debrief_text::problem::Result;

use super::Input;

pub const REDO_QUESTION: &str = "redo";
pub const ANOTHER_SESSION: &str = "another";
pub const UNDONE_QUESTION: &str = "undone";
pub const START_OVER: &str = "start-over";
/// The percentage of an earlier transcript that must be in this one. Two games share a few stock phrases at most.
const SAME_CONTENT: usize = 50;
const SAME_AT_ITS_PATH: usize = 20;

#[derive(Clone)]
pub struct Earlier {
    pub record: Record,
    /// None when the user has deleted it.
    pub recap: Option<Session>,
    /// It was undone, and only its decisions are left.
    pub is_undone: bool,
}

impl Earlier {
    /// For the session that `turns` are, whose hash is `hash`.
    pub(super) fn find(
        input: &Input,
        turns: Range<usize>,
        hash: &str,
        vault: &Vault,
        campaign: &Campaign,
    ) -> Result<Option<Self>> {
        let recaps = || campaign.sessions.iter().filter(|session| session.source_hash.is_some());
        let mut all = Vec::new();
        for note in Record::notes(vault, &campaign.root) {
            let record = Record::read(note)?;
            let own = || recaps().filter(|recap| recap.source_hash.as_ref() == Some(&record.source_hash));
            let recap = own().find(|recap| Some(&recap.number) == record.number().as_ref()).or_else(|| own().next());
            all.push(Self { recap: recap.cloned(), record, is_undone: false });
        }
        let has_record =
            |recap: &Session| all.iter().any(|it| it.recap.as_ref().is_some_and(|own| own.path == recap.path));
        let footnoted = recaps().filter(|recap| !has_record(recap)).filter_map(|recap| {
            Some(Self {
                record: footnoted::identity(recap, vault.note(&recap.path)?),
                recap: Some(recap.clone()),
                is_undone: false,
            })
        });
        let footnoted: Vec<_> = footnoted.collect();
        all.extend(footnoted);

        // The game master's own note is the same recap, whatever it says by now.
        let own = input.own.as_ref().zip(input.own_session());
        let is_filed = |earlier: &Self| {
            earlier.recap.as_ref().zip(own).is_some_and(|(recap, (own, session))| {
                recap.path == own.path && session.number.as_ref().is_none_or(|number| *number == recap.number)
            })
        };
        let is_same = |earlier: &Self| earlier.record.source_hash == hash;
        let found = all.iter().position(is_filed).or_else(|| all.iter().position(is_same)).or_else(|| {
            let said = input.transcript.turns.get(turns.clone()).filter(|_| !all.is_empty())?;
            let runs = Sketch::runs_of(said.iter().map(|turn| turn.text.as_str()));
            // Another session of the same file may open with the same words, and people's own recaps share a form.
            let is_sibling = |earlier: &Self| {
                earlier.record.source_hash.starts_with(&input.transcript.hash)
                    || earlier.recap.is_some() && own.is_some()
            };
            let others = all.iter().enumerate().filter(|(_, it)| !is_sibling(it));
            let shares = others.filter_map(|(at, it)| {
                let share = it.record.sketch.share_in(&runs);
                let is_at_path = it.has_source(input, vault) && input.transcript.session_breaks.is_empty();
                let is_same = is_at_path && (share >= SAME_AT_ITS_PATH || it.record.sketch.is_empty());
                (is_same || share >= SAME_CONTENT).then_some((share, at))
            });
            shares.max().map(|(_, at)| at)
        });
        let found = found.map(|at| all.swap_remove(at).completed(vault, campaign));
        Ok(found.or_else(|| Self::undone(input, turns, hash, vault)))
    }

    /// The last one, if anything was decided in it.
    fn undone(input: &Input, turns: Range<usize>, hash: &str, vault: &Vault) -> Option<Self> {
        let said = input.transcript.turns.get(turns).filter(|_| !vault.preferences.kept.undone.is_empty())?;
        let runs = Sketch::runs_of(said.iter().map(|turn| turn.text.as_str()));
        let mut records = vault.preferences.kept.undone.iter().filter_map(|comment| Record::parse(comment));
        let Record { decisions, .. } =
            records.find(|record| record.source_hash == hash || record.sketch.share_in(&runs) >= SAME_CONTENT)?;
        let Decisions { items, added, fields, answers, .. } = &decisions;
        let is_decided = items.len() + added.len() + answers.len() > 0 || fields.keys().any(|id| id != "date");
        is_decided.then(|| Self { record: Record { decisions, ..Record::default() }, recap: None, is_undone: true })
    }

    fn has_source(&self, input: &Input, vault: &Vault) -> bool {
        let recap = self.recap.as_ref().and_then(|recap| vault.note(&recap.path)?.properties().ok());
        let sources = recap.map(|properties| properties.list("source")).unwrap_or_default();
        input.paths.iter().flatten().any(|path| sources.contains(path))
    }

    fn completed(mut self, vault: &Vault, campaign: &Campaign) -> Self {
        match self.recap.as_ref().and_then(|recap| vault.note(&recap.path)) {
            Some(recap) if self.record.path.is_none() => {
                footnoted::complete(&mut self.record, recap, vault, campaign);
                self.record.recover_created(recap, vault, campaign);
            }
            _ => self.record.follow_moves(vault, campaign),
        }
        self
    }

    /// What the user decided then, but for what they decide now.
    pub fn under(&self, now: &Decisions) -> Decisions {
        let (then, mut all) = (self.record.decisions.clone(), now.clone());
        for (id, earlier) in then.items {
            let decision = all.items.entry(id).or_default();
            decision.ignore |= earlier.ignore && decision.selected != Some(true);
            decision.selected = decision.selected.or(earlier.selected);
            decision.text = decision.text.take().or(earlier.text);
            decision.kind = decision.kind.or(earlier.kind);
            decision.merge_into = decision.merge_into.take().or(earlier.merge_into);
        }
        all.added.splice(0..0, then.added.into_iter().filter(|added| now.added.iter().all(|new| new.id != added.id)));
        all.fields = then.fields.into_iter().chain(all.fields).collect();
        all.answers = then.answers.into_iter().chain(all.answers).collect();
        all
    }
}
