//! What recall makes of a transcript: an inventory of its threads, and a unit for each.

use debrief_campaign::findings::Claim;
use debrief_text::fingerprint::fingerprint;
use debrief_transcript::evidence::Evidence;

pub use debrief_search::units::UnitType;

#[derive(Debug, Clone, Default)]
pub struct Threads {
    /// The model's name; none for an offline draft.
    pub model: Option<String>,
    pub inventory: Vec<Claim>,
    pub units: Vec<Unit>,
}

#[derive(Debug, Clone, Default)]
pub struct Unit {
    pub label: String,
    pub kind: UnitType,
    /// Read as one line, as `why` and `open` are.
    pub state: Vec<Claim>,
    pub why: Vec<Claim>,
    pub open: Vec<Claim>,
    /// Indexes into the inventory.
    pub covers: Vec<usize>,
    /// Why it is unticked by default.
    pub doubt: Option<String>,
}

impl Unit {
    pub fn new(label: impl Into<String>, kind: UnitType, state: Vec<Claim>) -> Self {
        Self { label: label.into(), kind, state, ..Self::default() }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.state.iter().chain(&self.why).chain(&self.open)
    }

    pub fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        self.claims().flat_map(|claim| &claim.evidence)
    }

    /// The turn in which it concluded.
    pub fn last_turn(&self) -> Option<usize> {
        self.evidence().map(|evidence| evidence.turn).max()
    }
}

impl Threads {
    /// Adds a unit with the inventory items that it covers.
    pub fn add(&mut self, items: impl IntoIterator<Item = Claim>, unit: Unit) {
        let first = self.inventory.len();
        self.inventory.extend(items);
        self.units.push(Unit { covers: (first..self.inventory.len()).collect(), ..unit });
    }

    /// What a later run knows a unit by, however it words it: its type, and the passage where its thread began.
    pub fn key(&self, unit: &Unit) -> String {
        let items = unit.covers.iter().filter_map(|&item| self.inventory.get(item));
        let start = items.chain(&unit.state).flat_map(|claim| &claim.evidence).next();
        let passage = start.map_or_else(|| unit.label.clone(), |start| format!("{} {}", start.turn, start.start));
        fingerprint(&format!("{passage} {}", unit.kind.name()), 6)
    }
}

/// Where a claim stands in the transcript, to sort by. One without evidence goes last.
pub fn place(claim: &Claim) -> (usize, usize) {
    claim.evidence.first().map_or((usize::MAX, 0), |evidence| (evidence.turn, evidence.start))
}

pub fn joined(claims: &[Claim]) -> String {
    claims.iter().map(|claim| claim.text.as_str()).collect::<Vec<_>>().join(" ")
}
