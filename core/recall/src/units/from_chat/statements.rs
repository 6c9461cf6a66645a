//! The sentences of a chat that are a thread by themselves.

use debrief_campaign::findings::Claim;
use debrief_transcript::chat::BlockKind;

use super::cues::{CORRECTED, REASON, REFUSED};
use super::{LOOK_BACK, Reader, likeness};
use crate::units::unit::{Threads, Unit, UnitType};

impl Reader<'_> {
    /// A unit for each decision, finding, correction and pending matter. One that is said again stays one.
    pub(super) fn statements(&self, threads: &mut Threads) {
        let mut made: Vec<usize> = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let Some(kind) = line.stated else { continue };
            // "Found it." and "I was wrong." only announce what the next sentence says.
            let next = self.lines.get(at + 1).filter(|next| next.sentence.turn == line.sentence.turn);
            let is_herald = line.terms.len() < 3 && kind == UnitType::Finding;
            let subject = match next {
                Some(next) if is_herald && next.stated.is_none() => at + 1,
                _ if is_herald || line.terms.is_empty() => continue,
                _ => at,
            };
            let state = match &line.done {
                Some(report) => self.quoted(report, "").into_iter().collect(),
                None => (at..=subject).filter_map(|at| self.claim(at, "")).collect(),
            };
            let unit = Unit { why: self.why(subject, kind), ..Unit::new(self.label(subject), kind, state) };
            let is_like =
                |earlier: usize, least| likeness(&self.lines[earlier].terms, &self.lines[subject].terms) >= least;
            let mut recent = made.iter().enumerate().rev().take(LOOK_BACK);
            let echoed =
                recent.clone().find(|&(index, &earlier)| threads.units[index].kind == kind && is_like(earlier, 0.75));
            let is_correction = CORRECTED.is_in(line.sentence.text) || line.sentence.text.contains("instead");
            let revised = recent.find(|&(index, &earlier)| threads.units[index].kind == kind && is_like(earlier, 0.3));
            match echoed.or(revised.filter(|_| is_correction)) {
                Some((index, _)) => {
                    let earlier = &mut threads.units[index];
                    let before = std::mem::replace(&mut earlier.state, unit.state);
                    // The later words stand, since a repetition cannot be told from a change of mind.
                    let as_earlier = |claim: Claim| Claim { text: format!("Earlier: {}", claim.text), ..claim };
                    earlier.why.extend(before.into_iter().map(as_earlier).chain(unit.why));
                    earlier.why.drain(..earlier.why.len().saturating_sub(3));
                    earlier.label = unit.label;
                    if let Some(item) = self.item(subject).filter(|_| is_correction) {
                        earlier.covers.push(threads.inventory.len());
                        threads.inventory.push(item);
                    }
                    made[index] = subject;
                }
                None => {
                    threads.add(self.item(subject), unit);
                    made.push(subject);
                }
            }
        }
    }

    /// The nearest sentence that gives a reason and speaks of the same things.
    fn why(&self, at: usize, kind: UnitType) -> Vec<Claim> {
        let own = &self.lines[at];
        // What was said earlier argues for the option that is turned down, or for another than the one with a reason.
        let may_look_back =
            kind == UnitType::Decision && !own.sentence.text.contains(" because ") && !REFUSED.is_in(own.sentence.text);
        let gives_reason = |other: &usize| {
            self.lines.get(*other).is_some_and(|line| {
                let follows = *other == at + 1 && line.sentence.turn == own.sentence.turn;
                let is_related = follows || (may_look_back && !line.terms.is_disjoint(&own.terms));
                let is_free = line.stated.is_none() && line.sentence.kind != BlockKind::Code;
                is_related && is_free && !line.sentence.is_question() && REASON.is_in(line.sentence.text)
            })
        };
        let nearby = std::iter::once(at + 1).chain((at.saturating_sub(8)..at).rev());
        nearby.filter(gives_reason).take(1).filter_map(|other| self.claim(other, "")).collect()
    }
}
