//! The passages of a transcript that may be a character's moments. They are quoted, and none is ticked.

use debrief_campaign::Table;
use debrief_campaign::findings::{Claim, Moment, Support};
use debrief_campaign::names::Who;
use debrief_outline::{OFFERED, Script, Voice, attributed};
use debrief_text::Order;

use super::prose::{Motive, may_matter};
use super::roster::Member;

const MOST_EACH: usize = 5;
const SHORTEST: usize = 5;

pub fn moments(table: Table, members: &[Member]) -> Vec<Moment> {
    let script = Script::read(table);
    let mut moments = Vec::new();
    for member in members {
        let motive = Motive::of(member);
        let statements = script.play().filter(|(_, one)| one.words.len() >= SHORTEST && !one.is_question());
        let weighed = statements.filter_map(|(index, sentence)| {
            let is_named = script.named(sentence).any(|who| matches!(who, Who::Character(it) if member.is_called(it)));
            let is_own = script.character(index).is_some_and(|character| member.is_called(character));
            let weight = || motive.shared_with(&sentence.words) + 2 * usize::from(may_matter(&sentence.words));
            let weight = (is_own || is_named && sentence.voice != Voice::Player).then(weight)?;
            (weight > 0).then_some((index, weight + usize::from(script.named(sentence).next().is_some())))
        });
        let mut weighed: Vec<_> = weighed.collect();
        weighed.order_by_key(|(_, weight)| std::cmp::Reverse(*weight));
        moments.extend(weighed.into_iter().take(MOST_EACH).filter_map(|(index, _)| {
            let evidence = script.cite(index)?;
            let text = attributed(script.speaker(index).as_deref(), &evidence.quote);
            let claim = Claim { support: Support::Doubtful(OFFERED.to_owned()), ..Claim::stated(text, evidence) };
            Some(Moment { character: member.character().to_owned(), claim, unknown_to_character: false })
        }));
    }
    moments.order_by_key(|moment| moment.claim.evidence.first().map(|evidence| (evidence.turn, evidence.start)));
    moments
}
