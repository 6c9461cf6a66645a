//! Takes back what a model learnt from passages that were put off the record only after it had read them.

use debrief_campaign::audience::Cleared;
use debrief_campaign::findings::{Claim, Findings};

pub const READ_TOO_MUCH: &str = "The model had already read what you put off the record since. What cites it or uses its \
    words is gone, but a paraphrase could remain. To be sure, have the model read the session again.";

/// Drops whatever cites what is hidden, or uses a word that was said nowhere else.
pub fn withhold(findings: &mut Findings, cleared: &Cleared) {
    let is_safe = |text: &str| !cleared.is_betrayed_by(text);
    let stays = |claim: &Claim| is_safe(&claim.text) && !claim.evidence.iter().any(|evidence| cleared.hides(evidence));

    findings.title.take_if(|title| !is_safe(title));
    findings.in_world_date.take_if(|date| !stays(date));
    for claims in [&mut findings.summary, &mut findings.reminders, &mut findings.notes] {
        claims.retain(stays);
    }
    findings.story.iter_mut().for_each(|paragraph| paragraph.retain(stays));
    findings.stopped.retain(|end| stays(&end.claim));
    findings.highlights.retain(|highlight| stays(&highlight.claim) && is_safe(&highlight.credit));
    findings.spellings.retain(|spelling| !cleared.hides(&spelling.evidence));
    findings.events.retain(|event| stays(&event.claim));
    for event in &mut findings.events {
        event.scene.take_if(|scene| !is_safe(scene));
    }
    findings.entities.retain(|entity| entity.known.is_some() || is_safe(&entity.name));
    for entity in &mut findings.entities {
        entity.aliases.retain(|alias| is_safe(alias));
        entity.facts.retain(|fact| stays(&fact.claim));
        // Its own evidence is one mention, and it may well be named on the record too.
        let claims = entity.facts.iter().map(|fact| &fact.claim);
        entity.evidence.extend(claims.flat_map(|claim| claim.evidence.first().cloned()).take(1));
    }
    findings.lore.retain(|lore| stays(&lore.claim) && is_safe(&lore.source));
    findings.moments.retain(|moment| stays(&moment.claim));
    findings.threads.retain(|thread| stays(&thread.claim) && is_safe(&thread.name));
    findings.flags.retain(|flag| stays(&flag.claim));
    findings.items.retain(|change| stays(&change.claim) && is_safe(&change.item));
}
