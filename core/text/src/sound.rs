//! How alike two spellings sound. Soundex and Metaphone drop the vowels, which tell short invented names apart.

/// Hardly a name is longer, and comparing costs the square of the length.
const LONGEST: usize = 32;
/// Sounds that speech-to-text often takes for each other, and those that it sometimes does.
const CLOSE: [&[u8; 2]; 8] = [b"gj", b"bp", b"dt", b"gk", b"fv", b"mn", b"sx", b"xj"];
const AKIN: [&[u8]; 7] = [b"bpfvw", b"lr", b"tx", b"dj", b"ts", b"nl", b"bm"];
/// What a consonant costs that has none of its family to match: `g` heard as `j`.
const LEAST_STRANGER_COST: u32 = 4;
const FIRST_OF_FAMILIES: u64 = 0x0101_0101_0101_0101;

/// What it costs to hear one sound for another, by their places in the alphabet.
static SWAPS: std::sync::LazyLock<[[u8; 32]; 32]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|one| std::array::from_fn(|other| swap_cost(b'`' + one as u8, b'`' + other as u8)))
});

#[derive(Debug, Clone, Default)]
pub struct Sound {
    /// A letter for each sound; `x` is the sound of `sh` and `ch`.
    sounds: Vec<u8>,
    /// What it would cost to miss them all.
    weight: u32,
    /// A byte for each family of consonants, with a bit for each that occurs. It rules out most pairs without aligning them.
    families: u64,
}

impl Sound {
    /// Of folded words, said as one. A name with a digit sounds like no other: `Guard 1` is not `Guard 2`.
    pub fn of(folded: &str) -> Self {
        let mut sounds = Vec::new();
        if !folded.contains(|letter: char| letter.is_ascii_digit()) && folded.len() <= LONGEST {
            folded.split(' ').for_each(|word| say(word.as_bytes(), &mut sounds));
        }
        let with = |seen: u64, family: u64| seen | family | ((seen & (family * 0x7f)) << 1);
        let families = sounds.iter().map(|sound| family(*sound)).fold(0, with);
        Self { weight: sounds.iter().map(|sound| u32::from(gap_cost(*sound))).sum(), families, sounds }
    }

    pub fn count(&self) -> usize {
        self.sounds.len()
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.sounds.starts_with(&other.sounds)
    }

    /// But for the vowels.
    pub fn ends_like(&self, other: &Self) -> bool {
        other.count() > 2 && self.key().ends_with(&other.key())
    }

    /// The same for spellings that differ only in their vowels.
    pub fn key(&self) -> Vec<u8> {
        self.sounds.iter().map(|sound| if is_vowel(*sound) { b'a' } else { *sound }).collect()
    }

    /// 100 for the same sounds, and 0 for anything under 50.
    pub fn likeness(&self, other: &Self) -> u32 {
        self.likeness_from(50, other)
    }

    /// 0 for anything under `least`. The higher that is, the sooner most pairs are given up.
    #[inline]
    pub fn likeness_from(&self, least: u32, other: &Self) -> u32 {
        let total = self.weight + other.weight;
        let too_costly = (101_u32.saturating_sub(least) * total).div_ceil(200);
        let unmatched =
            (self.families & !other.families).count_ones().max((other.families & !self.families).count_ones());
        let is_far = self.weight.abs_diff(other.weight) >= too_costly.min(total / 4 + 1)
            || ((self.families ^ other.families) & FIRST_OF_FAMILIES).count_ones() > 3
            || unmatched * LEAST_STRANGER_COST >= too_costly;
        let cost = if is_far || self.count().min(other.count()) < 2 { None } else { self.cost(other, too_costly) };
        cost.map_or(0, |cost| 100_u32.saturating_sub(200 * cost / total))
    }

    /// Of the cheapest way to hear one as the other.
    fn cost(&self, other: &Self, too_costly: u32) -> Option<u32> {
        let (mut row, mut gaps) = ([0_u16; 2 * LONGEST + 1], [0_u16; 2 * LONGEST]);
        for (at, sound) in other.sounds.iter().enumerate() {
            gaps[at] = gap_cost(*sound);
            row[at + 1] = row[at] + gaps[at];
        }
        for &mine in &self.sounds {
            let (swaps, gap) = (&SWAPS[usize::from(mine % 32)], gap_cost(mine));
            let (mut diagonal, mut left) = (row[0], row[0] + gap);
            let mut cheapest = left;
            row[0] = left;
            for ((cell, theirs), their_gap) in row[1..].iter_mut().zip(&other.sounds).zip(&gaps) {
                left = (diagonal + u16::from(swaps[usize::from(theirs % 32)])).min(*cell + gap).min(left + their_gap);
                (diagonal, *cell, cheapest) = (*cell, left, cheapest.min(left));
            }
            if u32::from(cheapest) >= too_costly {
                return None;
            }
        }
        Some(u32::from(row[other.count()])).filter(|cost| *cost < too_costly)
    }
}

fn say(word: &[u8], sounds: &mut Vec<u8>) {
    for (at, letter) in word.iter().enumerate() {
        let follows_vowel = word[..at].last().is_some_and(|before| is_vowel(*before));
        let said: &[u8] = match &word[at..] {
            [b'e'] if at > 2 && !follows_vowel => b"",
            [b'p', b'h', ..] => b"f",
            [b'c', b'h', b'r', ..] => b"k",
            [b's' | b'c', b'h', ..] => b"x",
            [b'c', b'e' | b'i' | b'y', ..] | [b'z', ..] => b"s",
            [b'x', ..] if at == 0 => b"s",
            [b'x', ..] => b"ks",
            [b'c' | b'q', ..] => b"k",
            [b'h', ..] if at > 0 => b"",
            [b'k', b'n', ..] | [b'w', b'r', ..] if at == 0 => b"",
            [b'w', b'a' | b'e' | b'i' | b'o' | b'u' | b'y', ..] => b"w",
            [b'w', ..] if follows_vowel => b"u",
            [b'y', ..] => b"i",
            _ if letter.is_ascii_lowercase() => std::slice::from_ref(letter),
            _ => b"",
        };
        for &sound in said {
            if sounds.last().is_none_or(|&last| last != sound && !(is_vowel(last) && is_vowel(sound))) {
                sounds.push(sound);
            }
        }
    }
}

fn is_vowel(sound: u8) -> bool {
    matches!(sound, b'a' | b'e' | b'i' | b'o' | b'u')
}

/// The lowest bit of its family's byte.
fn family(sound: u8) -> u64 {
    match sound {
        b'b' | b'p' | b'f' | b'v' | b'w' => 1,
        b'd' | b't' => 1 << 8,
        b'g' | b'k' => 1 << 16,
        b'm' | b'n' => 1 << 24,
        b's' | b'x' | b'j' => 1 << 32,
        b'l' => 1 << 40,
        b'r' => 1 << 48,
        _ => 0,
    }
}

fn gap_cost(sound: u8) -> u16 {
    match sound {
        b'a' | b'e' | b'i' | b'o' | b'u' => 4,
        b'r' | b'l' | b'h' | b'w' => 6,
        _ => 9,
    }
}

fn swap_cost(one: u8, other: u8) -> u8 {
    let holds_both = |sounds: &[u8]| sounds.contains(&one) && sounds.contains(&other);
    match (is_vowel(one), is_vowel(other)) {
        _ if one == other => 0,
        (true, true) => 3 - u8::from(holds_both(b"ei") || holds_both(b"ou")),
        (false, false) if CLOSE.iter().any(|pair| holds_both(*pair)) => 4,
        (false, false) if AKIN.into_iter().any(holds_both) => 6,
        (false, false) => 10,
        _ => 13,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn giving_up_early_changes_no_result(stem in "[a-z]{2,6}", one in "[a-z]{0,3}", other in "[a-z]{0,3}", least in 50..=100_u32) {
            let [one, other] = [format!("{one}{stem}"), format!("{stem}{other}")].map(|word| Sound::of(&word));
            let whole = one.likeness_from(0, &other);
            prop_assert_eq!(one.likeness_from(least, &other), if whole >= least { whole } else { 0 });
        }
    }
}
