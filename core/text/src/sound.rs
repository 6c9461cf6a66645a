//! How alike two spellings sound. Soundex and Metaphone drop the vowels, which tell short invented names apart.

/// Hardly a name is longer, and comparing costs the square of the length.
const LONGEST: usize = 32;
/// Sounds that speech-to-text often takes for each other, and those that it sometimes does.
const CLOSE: [&[u8; 2]; 8] = [b"gj", b"bp", b"dt", b"gk", b"fv", b"mn", b"sx", b"xj"];
const AKIN: [&[u8]; 7] = [b"bpfvw", b"lr", b"tx", b"dj", b"ts", b"nl", b"bm"];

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
    /// A bit for each family of consonants that occurs, which rules out most pairs without aligning them.
    families: u32,
}

impl Sound {
    /// Of folded words, said as one. A name with a digit sounds like no other: `Guard 1` is not `Guard 2`.
    pub fn of(folded: &str) -> Self {
        let mut sounds = Vec::new();
        if !folded.contains(|letter: char| letter.is_ascii_digit()) && folded.len() <= LONGEST {
            folded.split(' ').for_each(|word| say(word.as_bytes(), &mut sounds));
        }
        let families = sounds.iter().fold(0, |seen, sound| seen | family(*sound));
        Self { weight: sounds.iter().map(|sound| gap_cost(*sound)).sum(), families, sounds }
    }

    pub fn count(&self) -> usize {
        self.sounds.len()
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.sounds.starts_with(&other.sounds)
    }

    /// The same for spellings that differ only in their vowels.
    pub fn key(&self) -> Vec<u8> {
        self.sounds.iter().map(|sound| if is_vowel(*sound) { b'a' } else { *sound }).collect()
    }

    /// 100 for the same sounds, and 0 for anything under 50.
    pub fn likeness(&self, other: &Self) -> u32 {
        let total = self.weight + other.weight;
        let is_far =
            self.weight.abs_diff(other.weight) * 4 > total || (self.families ^ other.families).count_ones() > 3;
        if is_far || self.count().min(other.count()) < 2 {
            return 0;
        }
        let swaps = &*SWAPS;
        let mut row = [0; 2 * LONGEST + 1];
        other.sounds.iter().enumerate().for_each(|(at, sound)| row[at + 1] = row[at] + gap_cost(*sound));
        for &mine in &self.sounds {
            let (mut diagonal, gap) = (row[0], gap_cost(mine));
            row[0] += gap;
            for (at, &theirs) in other.sounds.iter().enumerate() {
                let swapped = diagonal + u32::from(swaps[usize::from(mine % 32)][usize::from(theirs % 32)]);
                diagonal = row[at + 1];
                row[at + 1] = swapped.min(diagonal + gap).min(row[at] + gap_cost(theirs));
            }
        }
        Some(100_u32.saturating_sub(200 * row[other.count()] / total)).filter(|likeness| *likeness >= 50).unwrap_or(0)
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

fn family(sound: u8) -> u32 {
    let families: [&[u8]; 7] = [b"bpfvw", b"dt", b"gk", b"mn", b"sxj", b"l", b"r"];
    families.iter().position(|family| family.contains(&sound)).map_or(0, |at| 1 << at)
}

fn gap_cost(sound: u8) -> u32 {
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
