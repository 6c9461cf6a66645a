//! Takes back what a model learnt from passages that were put off the record only after it had read them.

use hashbrown::HashSet;

use crate::findings::{Claim, Findings};
use crate::language::fold;
use crate::transcript::Transcript;

/// Drops whatever cites the `withheld` turns, or uses a word that was said nowhere else.
pub fn withhold(findings: &mut Findings, whole: &Transcript, withheld: &HashSet<usize>) {
    let vocabulary = |off_record: bool| -> HashSet<String> {
        let turns = whole.turns.iter().enumerate().filter(|(index, _)| withheld.contains(index) == off_record);
        turns.flat_map(|(_, turn)| words(&turn.text)).collect()
    };
    let telling: HashSet<String> = &vocabulary(true) - &vocabulary(false);
    let is_safe = |text: &str| words(text).iter().all(|word| !telling.contains(word));
    let stays = |claim: &Claim| {
        is_safe(&claim.text) && claim.evidence.iter().all(|evidence| !withheld.contains(&evidence.turn))
    };

    findings.title.take_if(|title| !is_safe(title));
    findings.in_world_date.take_if(|date| !stays(date));
    for claims in [&mut findings.summary, &mut findings.reminders, &mut findings.notes] {
        claims.retain(stays);
    }
    findings.story.iter_mut().for_each(|paragraph| paragraph.retain(stays));
    findings.stopped.retain(|end| stays(&end.claim));
    findings.highlights.retain(|highlight| stays(&highlight.claim) && is_safe(&highlight.credit));
    findings.spellings.retain(|spelling| !withheld.contains(&spelling.evidence.turn));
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

/// Short words are grammar, which a small transcript may happen to use only once.
fn words(text: &str) -> Vec<String> {
    let spaced = text.replace(['\'', '’'], " ");
    let is_telling = |word: &&str| word.chars().count() > 4 || word.starts_with(|c: char| !c.is_lowercase());
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(is_telling).map(fold);
    words.filter(|word| word.len() > 1).collect()
}
