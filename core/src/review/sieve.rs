//! Applies the user's decisions to claims, giving both the review's items and the claims that were accepted.

use hashbrown::{HashMap, HashSet};

use super::{AddedItem, Decisions, Group, Item, ItemDecision, Renames};
use crate::evidence::Evidence;
use crate::findings::{Claim, Support};
use crate::fingerprint::fingerprint;
use crate::transcript::Transcript;

pub struct Sieve<'a> {
    pub decisions: &'a Decisions,
    /// Applied to the text of every claim, never to its evidence.
    pub renames: Renames,
    transcript: Option<&'a Transcript>,
    off_record: HashSet<usize>,
    /// How often each id was given out, to tell equal claims apart.
    ids: HashMap<String, usize>,
}

/// A claim as the user left it, and its item.
pub struct Sifted {
    pub item: Item,
    pub claim: Claim,
}

impl Sifted {
    pub fn badged(mut self, badge: impl Into<String>) -> Self {
        self.item.badge = Some(badge.into());
        self
    }

    /// Shows the item, and gives the claim if it is ticked.
    pub fn show_in(self, items: &mut Vec<Item>) -> Option<Claim> {
        let accepted = self.item.selected.then_some(self.claim);
        items.push(self.item);
        accepted
    }
}

impl<'a> Sieve<'a> {
    pub fn new(decisions: &'a Decisions, transcript: Option<&'a Transcript>) -> Self {
        let off_record = decisions.off_record.iter().copied().collect();
        Self { decisions, renames: Renames::default(), transcript, off_record, ids: HashMap::new() }
    }

    pub fn is_on_record(&self, evidence: &Evidence) -> bool {
        !self.off_record.contains(&evidence.turn)
    }

    /// `kind` keeps the ids of equal claims in different groups apart. None for a claim that is off the record.
    pub fn sift(&mut self, kind: &str, claim: &Claim) -> Option<Sifted> {
        if !claim.evidence.iter().all(|evidence| self.is_on_record(evidence)) {
            return None;
        }
        // By position where there is one, since the wording may change with an answer about who is speaking.
        let place = claim.evidence.first().map(|evidence| format!("{}.{}", evidence.turn, evidence.start));
        let id = format!("{kind}:{}", place.unwrap_or_else(|| fingerprint(&claim.text, 8)));
        let seen = self.ids.entry(id.clone()).or_default();
        *seen += 1;
        let id = if *seen == 1 { id } else { format!("{id}:{seen}") };
        Some(self.decide(id, claim.clone()))
    }

    /// The items that the user added to a group, each under its own id.
    pub fn added(&self, group: &str) -> Vec<Sifted> {
        let added = self.decisions.added.iter().filter(|added| added.group == group);
        let on_record = added.filter(|added| added.turn.is_none_or(|turn| !self.off_record.contains(&turn)));
        let claim = |added: &AddedItem| Claim {
            text: one_line(&added.text),
            evidence: self.selection(added).into_iter().collect(),
            support: Support::Typed,
            about: Vec::new(),
        };
        on_record.map(|added| self.decide(added.id.clone(), claim(added))).collect()
    }

    /// A group of plain claims with the user's additions, and those of them that are ticked.
    pub fn group(&mut self, mut group: Group, claims: &[Claim]) -> (Group, Vec<Claim>) {
        let found: Vec<_> = claims.iter().filter_map(|claim| self.sift(&group.id, claim)).collect();
        let all = found.into_iter().chain(self.added(&group.id));
        let accepted = all.filter_map(|sifted| sifted.show_in(&mut group.items)).collect();
        (group, accepted)
    }

    fn selection(&self, added: &AddedItem) -> Option<Evidence> {
        let (transcript, turn) = (self.transcript?, added.turn?);
        let text = &transcript.turns.get(turn)?.text;
        let quote = one_line(added.quote.as_deref().unwrap_or_default());
        let found = text.find(&quote).filter(|_| !quote.is_empty());
        transcript.cite(turn, found.map_or(0..text.len(), |start| start..start + quote.len()))
    }

    fn decide(&self, id: String, mut claim: Claim) -> Sifted {
        let decision = self.decisions.on(&id);
        let doubt = claim.support.doubt().map(str::to_owned);
        claim.text = self.renames.apply(&claim.text);
        if let Some(text) = decision.new_text().filter(|text| *text != claim.text) {
            claim = Claim { text: self.renames.apply(&text), support: Support::Typed, ..claim };
        }
        let selected = decision.is_selected(doubt.is_none()) && !claim.text.is_empty();
        let item =
            Item { id, text: claim.text.clone(), selected, doubt, evidence: claim.evidence.clone(), ..Item::default() };
        Sifted { item, claim }
    }
}

impl Decisions {
    pub fn on(&self, id: &str) -> &ItemDecision {
        static UNDECIDED: ItemDecision =
            ItemDecision { selected: None, text: None, kind: None, merge_into: None, ignore: false };
        self.items.get(id).unwrap_or(&UNDECIDED)
    }

    /// What the user typed into a field; none when they left it alone or emptied it.
    pub fn typed(&self, field: &str) -> Option<String> {
        self.fields.get(field).map(|text| one_line(text)).filter(|text| !text.is_empty())
    }
}

impl ItemDecision {
    pub fn is_selected(&self, by_default: bool) -> bool {
        !self.ignore && self.selected.unwrap_or(by_default)
    }

    pub fn new_text(&self) -> Option<String> {
        self.text.as_deref().map(one_line).filter(|text| !text.is_empty())
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
