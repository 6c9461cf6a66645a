//! Deaths, disappearances and ruin. A wrong one is costly, so only the narrator's plain word is ticked.

use std::ops::Range;

use super::subject::{By, Reference, Subject};
use crate::campaign::EntityKind;
use crate::extract::offline::names::{Cue, Token, patterns};
use crate::extract::offline::script::Voice;
use crate::findings::{Claim, Support};

patterns! {
    DIES = "@ is|'s|was|lies|lay|falls|fell|drops|dropped|slumps|collapses {<adverb>|now|over|down|there|stone|,} dead $|on|at|in|before|and|now
        @ [<adverb>|then] dies|died|perishes|perished $|in|on|at|from|of|before|with|there|and|when|during
        @ is|was|gets|got [<adverb>] killed|slain|murdered|executed|beheaded|assassinated $|by|in|on|at|and|last|when|during
        @ has|'s|had been killed|slain|murdered|executed|beheaded|assassinated
        @ breathes|breathed his|her|their last
        ^|and|then|so you|we|they|<capital> {'ve|have|has|<adverb>|just} kill|kills|killed|slay|slays|slew|behead|beheads|beheaded|executed|murdered [the] @ $|with|and|in|on|at
        fought|ambushed|cornered|chased|attacked {<word>} and killed|slew [the] @ $|with|in|on|at
        party killed|slew [the] @ $|with|and|in|on|at
        that|which|blow kills|killed [the] @ $
        @ 's corpse
        @ 's dead|lifeless body
        corpse of [the] @ $|lies|is|on|in
        dead|lifeless body of [the] @ $|lies|is|on|in";
    VANISHES = "@ is|'s|was [still|now] missing $|since|for
        @ has|'s|had gone|been missing $|since|for
        @ went missing
        @ was|got kidnapped|abducted
        @ has|'s|had been kidnapped|abducted";
    TRANSFORMS = "@ is|was|been [permanently] turned|transformed to|into stone|a|an
        @ has|'s been [permanently] turned|transformed to|into stone|a|an";
    RUINED = "@ is|'s|was|lies [<adverb>|now] destroyed|razed $|by|in|and|last
        @ has|'s|had been [<adverb>] destroyed|razed
        @ [is|was|has] burns|burned|burnt down
        @ [is|was|has] burns|burned|burnt to the ground
        @ is|lies in ruins
        ^|and|then you|we|they burn|burned|burnt down [the] @ $|and";
    DISBANDS = "@ is|are|was|were disbanded|dissolved
        @ has|have [been] disbanded|dissolved";
    /// The sentence passes on what somebody says, or is about a game within the game.
    REPORTED = "say|says|said|tell|tells|told|heard|hear|claims|claimed|reads|according|apparently|lie|lied|lying|fake|faked|when|once|until";
}

/// The status that these tokens give to the name among them.
pub fn stated(kind: EntityKind, tokens: &[Token], name: &Range<usize>) -> Option<&'static str> {
    let rules = match kind {
        EntityKind::Npc => vec![("dead", &DIES), ("missing", &VANISHES), ("transformed", &TRANSFORMS)],
        EntityKind::Location => vec![("destroyed", &RUINED)],
        EntityKind::Faction => vec![("disbanded", &DISBANDS), ("destroyed", &RUINED)],
    };
    // In `the brother of Orla is dead`, Orla is not.
    let before = tokens.get(..name.start)?.iter().rev().find(|token| token.text != "the");
    let is_object =
        before.is_some_and(|it| ["of", "in", "at", "from", "with", "for", "to", "near"].contains(&&*it.text));
    let fits = |found: Range<usize>| !is_object || found.start < name.start;
    rules.into_iter().find(|(_, patterns)| patterns.around(tokens, name).is_some_and(fits)).map(|(status, _)| status)
}

pub fn of_person(subject: &Subject) -> Option<Claim> {
    let last_seen = subject.references.iter().rfind(|reference| subject.is_present_in(reference));
    let ended = ending(subject, last_seen.map_or(0, |reference| reference.index));
    let introduced = || {
        subject
            .references
            .iter()
            .find(|it| it.cues.has(Cue::Introduced) && subject.names.speaker(it.index) == Some(subject.entity))
    };
    ended.or_else(|| subject.value("alive", last_seen.or_else(introduced)?.index))
}

/// The surest word of an end, from sentence `from` on.
pub fn ending(subject: &Subject, from: usize) -> Option<Claim> {
    let is_candidate = |it: &&Reference| it.index >= from && it.by != By::Itself && !it.at.is_empty();
    let claims = subject.asserted().filter(is_candidate).filter_map(|reference| {
        let claim = subject.value(stated(subject.kind, reference.tokens, &reference.at)?, reference.index)?;
        Some(Claim { support: doubt(reference).map_or(Support::Stated, |why| Support::Doubtful(why.into())), ..claim })
    });
    claims.max_by_key(|claim| claim.support == Support::Stated)
}

fn doubt(reference: &Reference) -> Option<&'static str> {
    let leading = reference.tokens.get(..reference.at.start).unwrap_or_default();
    match reference.sentence.voice {
        _ if REPORTED.occur(leading) => Some("This is only hearsay."),
        Voice::Narration if reference.by == By::Name => None,
        Voice::Narration => Some("The sentence names nobody, so check who is meant."),
        Voice::Npc => Some("This is only a character's word."),
        Voice::Player(_) | Voice::Unknown => Some("It is not clear that the GM says this."),
    }
}
