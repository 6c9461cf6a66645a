//! The best moments, as words that were really said.

use debrief_campaign::findings::{Claim, Highlight, Support};
use debrief_llm::ground::{Citation, Ground, tidy};
use debrief_text::Order;

use super::reply::ReadHighlight;

const MOST: usize = 6;

pub fn gather<'a>(read: impl Iterator<Item = &'a ReadHighlight>, ground: &Ground) -> Vec<Highlight> {
    let mut highlights: Vec<_> = read.filter_map(|read| checked(read, ground)).collect();
    highlights.order_by_key(|highlight| highlight.claim.place());
    highlights.dedup_by(|one, other| one.claim.text == other.claim.text);
    let mut sound: Vec<_> = highlights.iter_mut().filter(|highlight| highlight.claim.is_sound()).enumerate().collect();
    sound.order_by_key(|(at, _)| at.reverse_bits());
    for (_, spare) in sound.into_iter().skip(MOST) {
        spare.claim.support = Support::Doubtful("Left out to keep the recap short.".to_owned());
    }
    highlights
}

fn checked(read: &ReadHighlight, ground: &Ground) -> Option<Highlight> {
    let quote = tidy(&read.quote).trim_matches(['"', '“', '”']).replace("...", "…");
    let mut evidence = ground.locate(&Citation { turn: read.line, quote: quote.clone() });
    let longest = evidence.first()?.quote.trim_matches(['"', '“', '”']).to_owned();
    evidence.order_by_key(|evidence| (evidence.turn, evidence.start));
    evidence.dedup();
    // The model may cut a stumble and mend the punctuation. If it changed a word, the transcript's own words stand.
    let mut pieces = quote.split('…').filter(|piece| piece.contains(char::is_alphanumeric));
    let is_faithful = pieces.all(|piece| ground.is_quotation(piece)) && !ground.cuts_a_negation(&quote);
    let text = if is_faithful { quote } else { longest };

    let (speaker, when) = (tidy(&read.speaker), tidy(&read.when));
    let when = when.trim_end_matches('.');
    let has_setting = !when.is_empty() && ground.fault(when, &evidence).is_none();
    let support = ground
        .fault(&speaker, &[])
        .or_else(|| ground.heading_fault(&speaker))
        .map_or(Support::Stated, Support::Unsupported);
    let parts = [Some(speaker), has_setting.then(|| when.to_owned())];
    let credit = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
    Some(Highlight { claim: Claim { text, evidence, support, about: Vec::new() }, credit })
}
