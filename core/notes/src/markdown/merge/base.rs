//! What was last written, as a fingerprint of each line. Notes hold these, so the format is fixed.

use std::fmt;

use debrief_text::fingerprint::fingerprint;
use hashbrown::HashMap;

use super::units::{Part, Shape};

/// Twelve letters and digits: the shape, then the other fields in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Print {
    pub shape: Shape,
    /// Of the text without the targets of its links.
    pub words: [u8; 5],
    pub targets: [u8; 2],
    /// Of what makes it the same line whatever else it says.
    pub key: Option<[u8; 4]>,
}

const PRINT_CHARS: usize = 12;
/// No fingerprint holds a zero.
const NO_KEY: [u8; 4] = *b"0000";

impl Print {
    pub fn new(shape: Shape, words: &str, targets: &[&str], key: Option<&str>) -> Self {
        Self { shape, words: short(words), targets: short(&targets.join("\n")), key: key.map(short) }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.words, self.targets) == (other.words, other.targets)
    }

    fn parse(code: &[u8]) -> Option<Self> {
        let (shape, rest) = code.split_first()?;
        let (words, rest) = rest.split_first_chunk()?;
        let (targets, key) = rest.split_first_chunk()?;
        let key = Some(key.try_into().ok()?).filter(|key| *key != NO_KEY);
        Some(Self { shape: Shape::from_code(*shape)?, words: *words, targets: *targets, key })
    }
}

fn short<const N: usize>(text: &str) -> [u8; N] {
    fingerprint(text, N).into_bytes().try_into().unwrap_or([b'0'; N])
}

/// It holds no words, and displays as one line of letters and digits.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Base {
    pub(super) prints: Vec<Print>,
}

impl Base {
    pub fn of(text: &str) -> Self {
        let units = Part::properties(text).units.into_iter().chain(Part::body(text).units);
        Self { prints: units.map(|unit| unit.print).collect() }
    }

    /// None for anything but what `Display` wrote.
    pub fn parse(code: &str) -> Option<Self> {
        let code = Some(code.trim().as_bytes()).filter(|code| code.iter().all(u8::is_ascii_alphanumeric))?;
        Some(Self { prints: code.chunks(PRINT_CHARS).map(Print::parse).collect::<Option<_>>()? })
    }

    /// Whether this line of a note's body is as it was written, wherever its links now lead.
    pub fn has(&self, line: &str) -> bool {
        let units = Part::body(line).units;
        units.first().is_some_and(|unit| self.prints.iter().any(|print| print.words == unit.print.words))
    }

    /// After the product itself changed words within the lines of `before`. Those that it had written still count as its own.
    pub fn reworded(&self, before: &str, after: &str) -> Self {
        let changes = Self::of(before).prints.into_iter().zip(Self::of(after).prints);
        let (mut lines, mut keys) = (HashMap::new(), HashMap::new());
        for (old, new) in changes {
            lines.insert(old.words, new);
            keys.extend(old.key.map(|key| (key, new.key)));
        }
        let rekeyed = |print: &Print| print.key.map(|key| keys.get(&key).copied().flatten().unwrap_or(key));
        let renewed =
            |print: &Print| lines.get(&print.words).copied().unwrap_or(Print { key: rekeyed(print), ..*print });
        Self { prints: self.prints.iter().map(renewed).collect() }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prints.iter().try_for_each(|Print { shape, words, targets, key }| {
            let code = [&[shape.code()][..], words, targets, &key.unwrap_or(NO_KEY)].concat();
            f.write_str(&String::from_utf8_lossy(&code))
        })
    }
}
