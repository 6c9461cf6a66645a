//! The dice rules.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const BEST_SCORE: i32 = 10;
pub const FULL_TRACK: i32 = 40;
pub const TICKS_IN_A_BOX: i32 = 4;
pub const LOWEST_MOMENTUM: i32 = -6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Miss,
    WeakHit,
    StrongHit,
}

impl Outcome {
    /// A tie goes to the challenge die.
    pub fn of(score: i32, challenge: [i32; 2]) -> Self {
        match challenge.map(|die| score > die) {
            [true, true] => Self::StrongHit,
            [false, false] => Self::Miss,
            _ => Self::WeakHit,
        }
    }

    /// Burning cancels the dice below the momentum, while the score still stands against the others.
    /// None when that would not better the outcome.
    pub fn by_burning(momentum: i32, score: i32, challenge: [i32; 2]) -> Option<Self> {
        Some(Self::of(score.max(momentum), challenge)).filter(|burned| *burned > Self::of(score, challenge))
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::WeakHit => "weak hit",
            Self::StrongHit => "strong hit",
        }
    }
}

pub struct ActionRoll {
    pub die: i32,
    /// The stat and the adds.
    pub bonus: i32,
    pub momentum: i32,
}

impl ActionRoll {
    /// Negative momentum of the same size cancels the action die.
    pub fn is_cancelled(&self) -> bool {
        self.momentum == -self.die
    }

    pub fn score(&self) -> i32 {
        (if self.is_cancelled() { 0 } else { self.die } + self.bonus).min(BEST_SCORE)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Troublesome,
    Dangerous,
    Formidable,
    Extreme,
    Epic,
}

impl Rank {
    const ALL: [(Self, &str, i32); 5] = [
        (Self::Troublesome, "troublesome", 12),
        (Self::Dangerous, "dangerous", 8),
        (Self::Formidable, "formidable", 4),
        (Self::Extreme, "extreme", 2),
        (Self::Epic, "epic", 1),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word)).map(|(rank, ..)| rank)
    }

    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The ticks of one mark of progress.
    pub fn ticks(self) -> i32 {
        Self::ALL[self as usize].2
    }
}

/// The two games differ in the oracle's direction and in enduring harm and stress.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    Ironsworn,
    Starforged,
}

impl Rules {
    /// From folded words, such as a folder's name. Sundered Isles plays by Starforged's rules.
    pub fn named(words: &str) -> Option<Self> {
        let names =
            [("starforged", Self::Starforged), ("sundered isles", Self::Starforged), ("ironsworn", Self::Ironsworn)];
        names.into_iter().find(|(name, _)| words.contains(name)).map(|(_, rules)| rules)
    }

    pub fn name(self) -> &'static str {
        ["Ironsworn", "Starforged"][self as usize]
    }

    /// Whether a roll from 1 to 100 says yes, at a chance in percent.
    pub fn says_yes(self, roll: i32, chance: i32) -> bool {
        match self {
            Self::Ironsworn => roll > 100 - chance,
            Self::Starforged => roll <= chance,
        }
    }
}

/// Each of the oracle's odds, and its chance of a yes in percent.
pub const ODDS: [(&str, i32); 5] =
    [("almost_certain", 90), ("likely", 75), ("50/50", 50), ("unlikely", 25), ("small_chance", 10)];

/// Both dice of a roll from 1 to 100 show the same face; 100 is two zeros.
pub fn is_oracle_match(roll: i32) -> bool {
    roll % 11 == 0 || roll == 100
}
