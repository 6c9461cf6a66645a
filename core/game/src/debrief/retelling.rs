//! The summary and the story in the review. They retell facts, so a decision on a fact reaches them too.

use debrief_campaign::findings::{Claim, Findings, Support};
use debrief_campaign::review::{Group, Sieve};
use debrief_text::language::fold;
use debrief_transcript::evidence::Evidence;

const SHORTEST_TELLING_WORD: usize = 4;

/// Each fact that the user left out or reworded, by its first evidence.
pub struct Changed(Vec<(Evidence, Option<Vec<String>>)>);

impl Changed {
    pub fn between(sieve: &Sieve, found: &Findings, accepted: &Findings) -> Self {
        let facts = |findings: &Findings| -> Vec<Claim> {
            let named =
                |it: &debrief_campaign::findings::ItemChange| Claim { text: it.item.clone(), ..it.claim.clone() };
            findings.facts().cloned().chain(findings.items.iter().map(named)).collect()
        };
        let kept = facts(accepted);
        let changed = facts(found).into_iter().filter(Claim::is_sound).filter_map(|fact| {
            let (text, evidence) = (fold(&sieve.renames.apply(&fact.text)), fact.evidence.first()?);
            let twins: Vec<_> = kept.iter().filter(|claim| claim.evidence.first() == Some(evidence)).collect();
            if twins.iter().any(|claim| fold(&claim.text) == text) {
                return None;
            }
            let reworded = twins.iter().find(|claim| claim.support == Support::Typed).map(|claim| fold(&claim.text));
            let is_telling = |word: &&str| word.len() >= SHORTEST_TELLING_WORD || word.contains(char::is_numeric);
            let dropped = |new: String| {
                let words = text.split(' ').filter(is_telling);
                words.filter(|word| !has_word(&new, word)).map(str::to_owned).collect()
            };
            Some((evidence.clone(), reworded.map(dropped)))
        });
        Self(changed.collect())
    }

    fn doubt(&self, sentence: &Claim) -> Option<&'static str> {
        let text = fold(&sentence.text);
        self.0.iter().filter(|(evidence, _)| sentence.evidence.contains(evidence)).find_map(
            |(_, dropped)| match dropped {
                None => Some("It retells a line that you left out."),
                Some(words) => {
                    words.iter().any(|word| has_word(&text, word)).then_some("It has words that you changed below.")
                }
            },
        )
    }
}

fn has_word(folded: &str, word: &str) -> bool {
    folded.split(' ').any(|own| own == word)
}

/// The group with an item for each sentence, and the paragraphs that are left.
pub fn settle(
    sieve: &mut Sieve,
    group: Group,
    paragraphs: &[Vec<Claim>],
    changed: &Changed,
) -> (Group, Vec<Vec<Claim>>) {
    let mut group = Group { prose: true, ..group };
    let mut accepted = Vec::new();
    for paragraph in paragraphs {
        let (first, mut kept) = (group.items.len(), Vec::new());
        for mut sentence in paragraph.iter().cloned() {
            if let Some(doubt) = changed.doubt(&sentence) {
                sentence.support = Support::Doubtful(doubt.to_owned());
            }
            kept.extend(sieve.sift(&group.id, &sentence).and_then(|sifted| sifted.show_in(&mut group.items)));
        }
        group.items.iter_mut().skip(first).take(usize::from(first > 0)).for_each(|it| it.section = Some(String::new()));
        accepted.push(kept);
    }
    let (group, own) = sieve.group(group, &[], &[]);
    accepted.push(own);
    accepted.retain(|paragraph| !paragraph.is_empty());
    (group, accepted)
}
