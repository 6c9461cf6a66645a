//! A model's findings for a debrief. They cost time or money, so they outlive the reading that they replace.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::audience::{Span, Steering};
use debrief_campaign::findings::{Findings, Flag};
use debrief_campaign::names::Matcher;
use debrief_campaign::review::Decisions;
use debrief_campaign::{Campaign, Cast, Record};
use debrief_llm::{Asked, Gate};
use debrief_notes::vault::Vault;
use debrief_text::name_key;
use debrief_transcript::Transcript;

use super::Input;
use super::header::Header;
use super::reading::Reading;
use crate::write_up::{READ_TOO_MUCH, Request, extract, withhold};

pub struct Consulted {
    findings: Findings,
    /// The turns of the session that it read, and what was hidden in them then.
    turns: Range<usize>,
    hidden: Vec<Span>,
    warnings: Vec<String>,
}

/// The session, read again from only what the model may see.
pub struct Material {
    transcript: Transcript,
    vault: Vault,
    campaign: Campaign,
    cast: Cast,
    offline: Findings,
    matcher: Matcher,
    max_events: usize,
}

struct Setting<'a> {
    root: &'a str,
    answers: &'a BTreeMap<String, String>,
    /// Says only what to take out of the campaign.
    earlier: Option<&'a Record>,
    max_events: usize,
}

impl Steering for Setting<'_> {}

impl Material {
    fn read(((transcript, vault), setting): ((Transcript, Vault), Setting)) -> Self {
        let Setting { root, answers, earlier, max_events } = setting;
        // The context note itself may be private.
        let mut campaign =
            Campaign::load(&vault, root).unwrap_or_else(|_| Campaign { root: root.to_owned(), ..Campaign::default() });
        if let Some(mut record) = earlier.cloned() {
            record.threads.retain(|before| campaign.threads.iter().any(|thread| thread.is_called(&before.name)));
            record.rewind(&mut campaign);
        }
        campaign.keep_to_heard(&transcript);
        let cast = Cast::infer(&transcript, &campaign, answers);
        let table = Table { transcript: &transcript, cast: &cast, campaign: &campaign, vault: &vault };
        let offline = debrief_outline::extract(table, max_events);
        let matcher = crate::write_up::matcher(table, &offline);
        Self { transcript, vault, campaign, cast, offline, matcher, max_events }
    }
}

impl Consulted {
    pub(super) fn ask(
        input: &Input,
        reading: &mut Reading,
        header: &Header,
        decisions: &Decisions,
        vault: &Vault,
        gate: &mut Gate,
    ) -> Asked<Self> {
        let material = match reading.material.take().filter(|(allowed, _)| *allowed == gate.allows_private()) {
            Some((_, material)) => material,
            None => {
                let earlier = reading.earlier.as_ref().map(|earlier| &earlier.record);
                let (root, answers, max_events) = (input.root.as_str(), &decisions.answers, input.max_events);
                let public = gate.transcript(reading.transcript(input))?.and(gate.vault(vault));
                public.with(Setting { root, answers, earlier, max_events }).map(Material::read)
            }
        };
        let (_, material) = reading.material.insert((gate.allows_private(), material));
        let mut findings = gate.open(&material.as_ref().with(&header.number), |(material, session), model| {
            let Material { transcript, vault, campaign, cast, offline, matcher, max_events } = material;
            let table = Table { transcript, cast, campaign, vault };
            extract(Request { table, offline, matcher, session, max_events: *max_events }, model)
        })?;
        let offline = reading.replaced.as_ref().unwrap_or(&reading.findings);
        // The model takes someone for new if it was not shown their note.
        let private = || reading.campaign.entities.iter().filter(|known| reading.campaign.is_private(&known.path));
        for found in findings.entities.iter_mut().filter(|found| found.known.is_none()) {
            let names: Vec<_> = found.aliases.iter().chain([&found.name]).map(|name| name_key(name)).collect();
            if let Some(known) = private().find(|known| known.names().any(|name| names.contains(&name_key(name)))) {
                (found.known, found.kind, found.maybe) = (Some(known.path.clone()), known.kind, None);
            }
        }
        // The offline check also compares the session with private text, which the model may not have seen.
        let page = |flag: &Flag| flag.against.as_ref().map(|line| line.path.clone());
        let turn = |flag: &Flag| flag.claim.place().0;
        let flagged: Vec<_> = findings.flags.iter().filter(|flag| flag.claim.support.doubt().is_none()).collect();
        let is_secret = |flag: &Flag| flag.against.as_ref().is_some_and(|line| line.is_private(vault));
        let is_new =
            |new: &&Flag| flagged.iter().all(|it| page(it) != page(new) && (turn(it) != turn(new) || is_secret(new)));
        let further: Vec<_> = offline.flags.iter().filter(is_new).cloned().collect();
        findings.flags.extend(further);
        Ok(Self {
            findings,
            turns: reading.turns(),
            hidden: input.transcript.hidden().to_vec(),
            warnings: gate.warnings().to_vec(),
        })
    }

    /// Puts the model's findings in place of the offline ones, and gives what the user should know about them.
    pub(super) fn apply(&self, input: &Input, reading: &mut Reading) -> Vec<String> {
        if self.turns != reading.turns() {
            return vec![
                "The model read another part of this file, so this is an outline. Have it read again.".to_owned(),
            ];
        }
        let mut warnings = self.warnings.clone();
        let earlier = std::mem::replace(&mut reading.findings, self.findings.clone());
        reading.replaced.get_or_insert(earlier);
        input.fit(&mut reading.findings, &reading.campaign);
        if input.transcript.hides_more_than(&self.hidden) {
            withhold(&mut reading.findings, &input.transcript);
            warnings.push(READ_TOO_MUCH.to_owned());
        }
        warnings
    }
}
