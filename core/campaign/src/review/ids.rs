//! The ids of a review's items, by which a decision finds its item again after the transcript was corrected.
//!
//! An id has two halves, of the words that the item quotes and of the words around them. Either is enough.

use debrief_text::fingerprint::fingerprint;
use debrief_text::language::fold;
use debrief_transcript::evidence::Evidence;
use hashbrown::{HashMap, HashSet};

use super::Decisions;
use crate::audience::Cleared;
use crate::findings::Claim;
use crate::legacy::item_ids;

const QUOTED_WORDS: usize = 8;
const WORDS_ON_EACH_SIDE: usize = 6;

pub struct Ids<'a> {
    decisions: &'a Decisions,
    transcript: Option<&'a Cleared>,
    /// The id of a decision by each of its halves.
    decided: HashMap<&'a str, &'a String>,
    /// How often each quote came, to tell equal claims apart.
    counts: HashMap<String, usize>,
    given: HashSet<String>,
}

impl<'a> Ids<'a> {
    pub fn new(decisions: &'a Decisions, transcript: Option<&'a Cleared>) -> Self {
        let by_half = |id: &'a String| <[_; 2]>::from(Self::halves(id)).map(|half| (half, id));
        let decided = decisions.items.keys().flat_map(by_half).collect();
        Self { decisions, transcript, decided, counts: HashMap::new(), given: HashSet::new() }
    }

    pub fn halves(id: &str) -> (&str, &str) {
        id.rsplit_once('~').unwrap_or((id, id))
    }

    pub fn give(&mut self, kind: &str, claim: &Claim) -> String {
        let quoted = self.by_quote(kind, claim);
        let count = *self.counts.entry(quoted.clone()).and_modify(|count| *count += 1).or_insert(1);
        let quoted = if count == 1 { quoted } else { format!("{quoted}:{count}") };
        let around = claim.evidence.first().and_then(|evidence| self.words_around(evidence));
        let halves = [Some(quoted), around.map(|words| fingerprint(&format!("{kind} {count} {words}"), 5))];
        let halves: Vec<_> = halves.into_iter().flatten().collect();
        let mut decided = halves.iter().filter_map(|half| self.decided.get(half.as_str()));
        let id = decided.find(|id| !self.given.contains(**id)).map_or_else(|| halves.join("~"), |id| (*id).clone());
        self.given.insert(id.clone());
        id
    }

    /// The first half of a claim's id.
    pub fn by_quote(&self, kind: &str, claim: &Claim) -> String {
        let Some(evidence) = claim.evidence.first() else { return item_id(kind, &claim.text) };
        let stored = Some(item_ids::by_place(kind, evidence)).filter(|id| self.decisions.items.contains_key(id));
        stored.unwrap_or_else(|| item_id(kind, &evidence.quote))
    }

    /// Whether `id` is of this kind, and no item has taken it.
    pub fn is_left(&self, kind: &str, id: &str) -> bool {
        !self.given.contains(id) && item_ids::renamed(id).strip_prefix(kind).is_some_and(|rest| rest.starts_with(':'))
    }

    fn words_around(&self, evidence: &Evidence) -> Option<String> {
        let (earlier, rest) = self.transcript?.turns.split_at_checked(evidence.turn)?;
        let (own, later) = rest.split_first()?;
        let (before, after) = (own.text.get(..evidence.start)?, own.text.get(evidence.start + evidence.quote.len()..)?);
        let before = earlier.iter().map(|turn| turn.text.as_str()).chain([before]).flat_map(str::split_whitespace);
        let after =
            [after].into_iter().chain(later.iter().map(|turn| turn.text.as_str())).flat_map(str::split_whitespace);
        let words = before.rev().take(WORDS_ON_EACH_SIDE).chain(after.take(WORDS_ON_EACH_SIDE));
        Some(fold(&words.collect::<Vec<_>>().join(" ")))
    }
}

/// By the words that an item quotes, which neither another wording of it nor an edit elsewhere in the transcript changes.
pub fn item_id(kind: &str, quote: &str) -> String {
    let opening = fold(quote).split(' ').take(QUOTED_WORDS).collect::<Vec<_>>().join(" ");
    format!("{kind}:{}", fingerprint(&opening, 6))
}
