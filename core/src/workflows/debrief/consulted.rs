//! A model's findings for a debrief. They cost time or money, so they outlive the reading that they replace.

use std::ops::Range;

use hashbrown::HashSet;

use super::Input;
use super::header::Header;
use super::reading::Reading;
use crate::extract::Table;
use crate::extract::model::{Request, extract, withhold};
use crate::findings::{Findings, Flag};
use crate::model::{Asked, Model};
use crate::vault::Vault;

pub struct Consulted {
    findings: Findings,
    /// The turns of the session that it read, and those of them that were off the record then.
    turns: Range<usize>,
    off_record: HashSet<usize>,
    warnings: Vec<String>,
}

impl Consulted {
    pub(super) fn ask(
        input: &Input,
        reading: &Reading,
        header: &Header,
        vault: &Vault,
        model: &mut Model,
    ) -> Asked<Self> {
        let transcript = &model.shareable_transcript(reading.transcript(input), &input.paths, vault)?;
        let offline = reading.replaced.as_ref().unwrap_or(&reading.findings);
        let table = Table { transcript, cast: &reading.cast, campaign: &reading.campaign, vault };
        let request = Request { table, offline, session: &header.number, max_events: input.max_events };
        let mut findings = extract(request, model)?;
        // The offline check also compares the session with private text, which the model may not have seen.
        let page = |flag: &Flag| flag.against.as_ref().map(|line| line.path.clone());
        let flagged: Vec<_> =
            findings.flags.iter().filter(|flag| flag.claim.support.doubt().is_none()).map(page).collect();
        findings.flags.extend(offline.flags.iter().filter(|flag| !flagged.contains(&page(flag))).cloned());
        Ok(Self {
            findings,
            turns: reading.turns(),
            off_record: reading.off_record(),
            warnings: model.warnings().to_vec(),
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
        let off_record = reading.off_record();
        if !off_record.is_subset(&self.off_record) {
            withhold(&mut reading.findings, &input.transcript, &off_record);
            warnings.push(
                "The model had already read what you put off the record since. What cites it or uses its words is \
                 gone, but a paraphrase could remain. To be sure, have the model read the session again."
                    .to_owned(),
            );
        }
        warnings
    }
}
