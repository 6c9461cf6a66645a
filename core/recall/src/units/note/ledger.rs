//! A comment at the end of a recall note that says what was drafted, and so what the user has changed since.
//!
//! `<!-- recall 1 turns=40 MARK key:unit/base:item,item key:: -->` holds the format's version, how many turns were read,
//! the marks of what is off the record, and for each unit its key, the seal of its block, the base of its next merge
//! and the seals of its inventory lines.
//! A unit with no seal was reworded in the review, or declined: then the seals after it are of the turns that it cited.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::plan::blocks::wording;
use debrief_notes::markdown::merge::Base;
use debrief_search::units::LEDGER_OPENING as OPENING;
use debrief_text::fingerprint::fingerprint;

const VERSION: &str = "1";

#[derive(Debug, Default, PartialEq)]
pub struct Ledger {
    pub turns: usize,
    /// Only written: `audience` finds a transcript's marks in any note.
    pub marks: Vec<String>,
    pub drafted: BTreeMap<String, Seals>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Seals {
    pub unit: String,
    /// Without it, a unit that the user has edited is theirs for good.
    pub base: Option<Base>,
    pub inventory: Vec<String>,
}

/// Of the words alone, so that other line ends, new links and a formatter's blank lines are no edit.
pub fn seal(markdown: &str) -> String {
    let lines = markdown.lines().map(wording).collect::<Vec<_>>().join(" ");
    fingerprint(&lines.split_whitespace().collect::<Vec<_>>().join(" "), 5)
}

pub fn place(text: &str) -> Option<Range<usize>> {
    let start = text.rfind(OPENING)?;
    Some(start..start + text[start..].find("-->")? + "-->".len())
}

impl Ledger {
    /// Empty for a note without one, all of whose units then count as the user's. None for a later version.
    pub fn read(text: &str) -> Option<Self> {
        let mut ledger = Self::default();
        let Some(range) = place(text) else { return Some(ledger) };
        let mut words = text.get(range.start + OPENING.len()..range.end)?.split_whitespace();
        words.next().filter(|version| *version == VERSION)?;
        for word in words {
            if let Some(count) = word.strip_prefix("turns=") {
                ledger.turns = count.parse().unwrap_or_default();
            } else if let [key, unit, inventory] = word.split(':').collect::<Vec<_>>()[..] {
                let inventory = inventory.split_terminator(',').map(str::to_owned).collect();
                let (unit, base) = unit.split_once('/').map_or((unit, None), |(unit, base)| (unit, Base::parse(base)));
                ledger.drafted.insert(key.to_owned(), Seals { unit: unit.to_owned(), base, inventory });
            }
        }
        Some(ledger)
    }
}

impl std::fmt::Display for Ledger {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{OPENING}{VERSION} turns={}", self.turns)?;
        self.marks.iter().try_for_each(|mark| write!(f, " {mark}"))?;
        for (key, seals) in &self.drafted {
            let base = seals.base.as_ref().map(|base| format!("/{base}")).unwrap_or_default();
            write!(f, " {key}:{}{base}:{}", seals.unit, seals.inventory.join(","))?;
        }
        f.write_str(" -->")
    }
}
