//! Adds a session to recall as part of its debrief.

use debrief_campaign::Campaign;
use debrief_campaign::findings::Findings;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Conflicts, Decisions, Group, Question, Sieve};
use debrief_notes::vault::Vault;
use debrief_outline::Stretch;
use debrief_text::problem::Result;
use debrief_transcript::chat::mask;

use super::unit::Threads;
use super::writing::{Origin, Particulars};
use super::{checks, from_game, reading};

pub struct Debriefed<'a> {
    /// Its transcript holds only this session's turns that are on the record.
    pub origin: Origin<'a>,
    pub about: Particulars<'a>,
    pub campaign: &'a Campaign,
    pub accepted: &'a Findings,
    pub play: &'a [Stretch],
    /// The debrief's review, whose unticked items must not come back as part of a stretch.
    pub groups: &'a [Group],
}

/// The questions are about the lines that both the user and this debrief changed.
pub fn add_session(session: &Debriefed, sieve: &Sieve, vault: &Vault, draft: &mut Draft) -> Result<Vec<Question>> {
    let Debriefed { origin, about, campaign, accepted, .. } = session;
    // What was only offered is unticked too, but nobody has turned it down.
    let items = session.groups.iter().flat_map(|group| &group.items);
    let unticked = items.filter(|item| !item.selected && item.doubt.is_none() && item.entity.is_none());
    let rejected: Vec<_> = unticked.flat_map(|item| &item.evidence).collect();
    let mut play = session.play.to_vec();
    for stretch in &mut play {
        stretch.claims.retain(|claim| !from_game::overlaps(&claim.evidence, rejected.iter().copied()));
        let texts = stretch.claims.iter_mut().map(|claim| &mut claim.text).chain(&mut stretch.names);
        texts.for_each(|text| *text = sieve.renames.apply(text));
    }
    let mut threads = from_game::threads(accepted, play);
    hide_credentials(&mut threads);
    let mut known = reading::known(origin.transcript, campaign);
    accepted.entities.iter().for_each(|entity| known.add_name(&entity.name));
    checks::enforce(&mut threads, origin.transcript, &known);
    let mut conflicts = Conflicts::new(sieve.decisions);
    // The debrief's review is the only one, so the units stand as they were drafted.
    origin.write(&threads, about, &mut Sieve::new(&Decisions::default(), None), &mut conflicts, vault, draft)?;
    Ok(conflicts.questions)
}

fn hide_credentials(threads: &mut Threads) {
    for claim in threads.units.iter_mut().flat_map(|unit| &mut unit.state).chain(&mut threads.inventory) {
        let quotes = claim.evidence.iter_mut().map(|evidence| &mut evidence.quote);
        quotes.chain([&mut claim.text]).for_each(|text| *text = mask(text).into_owned());
    }
    threads.units.iter_mut().for_each(|unit| unit.label = mask(&unit.label).into_owned());
}
