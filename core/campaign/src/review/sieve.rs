//! Applies the user's decisions to claims, giving both the review's items and the claims that were accepted.

use debrief_notes::markdown::link::is_generic;
use debrief_text::holds_word;
use debrief_transcript::evidence::Evidence;
use hashbrown::HashMap;

use super::ids::Ids;
use super::{AddedItem, Decisions, Group, Item, ItemDecision, Renames};
use crate::audience::Cleared;
use crate::findings::{Claim, Support};

pub struct Sieve<'a> {
    pub decisions: &'a Decisions,
    /// Applied to the text of every claim, never to its evidence.
    pub renames: Renames,
    /// The name that each entity ends up with, by the one that it was found under.
    pub subjects: HashMap<String, String>,
    transcript: Option<&'a Cleared>,
    ids: Ids<'a>,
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
    pub fn new(decisions: &'a Decisions, transcript: Option<&'a Cleared>) -> Self {
        let ids = Ids::new(decisions, transcript);
        Self { decisions, renames: Renames::default(), subjects: HashMap::new(), transcript, ids }
    }

    pub fn is_on_record(&self, evidence: &Evidence) -> bool {
        self.transcript.is_none_or(|transcript| !transcript.hides(evidence))
    }

    /// False when the user took it from words that have gone off the record since.
    pub fn keeps(&self, added: &AddedItem) -> bool {
        let quote = one_line(added.quote.as_deref().unwrap_or_default());
        self.transcript.zip(added.turn).is_none_or(|(transcript, turn)| !transcript.hides_selection(turn, &quote))
    }

    /// For the text of an item that is no longer found, perhaps because it has gone off the record.
    pub fn betrays(&self, decision: &ItemDecision) -> bool {
        self.transcript.zip(decision.text.as_ref()).is_some_and(|(transcript, text)| transcript.is_betrayed_by(text))
    }

    /// `kind` keeps the ids of equal claims in different groups apart. None for a claim that is off the record.
    pub fn sift(&mut self, kind: &str, claim: &Claim) -> Option<Sifted> {
        if !claim.evidence.iter().all(|evidence| self.is_on_record(evidence)) {
            return None;
        }
        let id = self.ids.give(kind, claim);
        Some(self.decide(id, claim.clone()))
    }

    /// What the user wrote into items of this kind that are no longer found, and those of `earlier` that they ticked.
    /// Call it once the kind's claims are sifted.
    pub fn left_over<'c>(&mut self, kind: &str, earlier: impl Iterator<Item = &'c Claim>) -> Vec<Sifted> {
        let left: Vec<_> =
            self.decisions.items.iter().filter(|(id, it)| self.ids.is_left(kind, id) && !self.betrays(it)).collect();
        let earlier: HashMap<_, _> =
            earlier.filter(|_| !left.is_empty()).map(|it| (self.ids.by_quote(kind, it), it)).collect();
        let kept = left.into_iter().filter_map(|(id, decision)| {
            let found = earlier.get(Ids::halves(id).0).map(|claim| (*claim).clone());
            let is_wanted = decision.new_text().is_some() || (decision.selected == Some(true) && found.is_some());
            let claim = found.unwrap_or_default();
            (is_wanted && claim.evidence.iter().all(|it| self.is_on_record(it))).then(|| self.decide(id.clone(), claim))
        });
        kept.collect()
    }

    /// The items that the user added to a group, each under its own id.
    pub fn added(&self, group: &str) -> Vec<Sifted> {
        let added = self.decisions.added.iter().filter(|added| added.group == group);
        let on_record = added.filter(|added| self.keeps(added));
        let claim = |added: &AddedItem| Claim {
            text: one_line(&added.text),
            evidence: self.selection(added).into_iter().collect(),
            support: Support::Typed,
            about: Vec::new(),
        };
        on_record.map(|added| self.decide(added.id.clone(), claim(added))).collect()
    }

    /// A group of plain claims with the user's own, and those of them that are ticked.
    pub fn group(&mut self, mut group: Group, claims: &[Claim], earlier: &[Claim]) -> (Group, Vec<Claim>) {
        let mut all: Vec<_> = claims.iter().filter_map(|claim| self.sift(&group.id, claim)).collect();
        all.extend(self.left_over(&group.id, earlier.iter()).into_iter().chain(self.added(&group.id)));
        let accepted = all.into_iter().filter_map(|sifted| sifted.show_in(&mut group.items)).collect();
        (group, accepted)
    }

    /// The selected words nearest to their turn, whose index moves when the transcript is corrected.
    fn selection(&self, added: &AddedItem) -> Option<Evidence> {
        let (transcript, turn) = (self.transcript?, added.turn?);
        let quote = one_line(added.quote.as_deref().unwrap_or_default());
        let turns = transcript.turns.iter().enumerate().filter(|_| !quote.is_empty());
        let found = turns.filter_map(|(at, spoken)| Some((at, spoken.text.find(&quote)?)));
        match found.min_by_key(|(at, _)| at.abs_diff(turn)) {
            Some((at, start)) => transcript.cite(at, start..start + quote.len()),
            None => transcript.cite(turn, 0..transcript.turns.get(turn)?.text.len()),
        }
    }

    fn decide(&self, id: String, mut claim: Claim) -> Sifted {
        let decision = self.decisions.on(&id);
        let doubt = claim.support.doubt().map(str::to_owned);
        claim.text = self.renames.apply(&claim.text);
        claim.about = claim.about.iter().map(|name| self.subjects.get(name).unwrap_or(name).clone()).collect();
        if let Some(text) = decision.new_text().filter(|text| *text != claim.text) {
            let text = self.renames.apply(&text);
            claim.about.retain(|name| !mentions(&claim.text, name) || mentions(&text, name));
            claim = Claim { text, support: Support::Typed, ..claim };
        }
        let selected =
            decision.is_selected(doubt.is_none() || claim.support == Support::Typed) && !claim.text.is_empty();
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

/// By the whole name, or by a word of it that is capitalised and no mere article or title.
pub fn mentions(text: &str, name: &str) -> bool {
    let is_telling = |word: &&str| word.len() > 3 && word.starts_with(char::is_uppercase) && !is_generic(word);
    let mut words = name.split(' ').filter(is_telling);
    text.contains(name) || words.any(|word| holds_word(text, word))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
