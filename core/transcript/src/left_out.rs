//! The words of a file that are in no turn, kept so that the user can check them.

use serde::Serialize;
use tsify::Tsify;

use super::words::Words;

/// How many lines a warning names.
const MOST_LINES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum LeftOutReason {
    /// A title, a heading or properties.
    Heading,
    /// A program's own lines: a footer, a button, a reaction, the preview of a reply, a roll's arithmetic.
    Furniture,
    Summary,
    /// Speech-to-text made it up.
    Invented,
    Sound,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct LeftOut {
    pub reason: LeftOutReason,
    pub file: String,
    pub lines: [u32; 2],
    pub text: String,
}

/// As a reader sets it aside, before its lines are known.
#[derive(Debug)]
pub struct Omission {
    pub reason: LeftOutReason,
    pub words: Words,
}

/// They quote nothing, since warnings reach the recap and a summary may hold secrets.
pub fn warnings(left_out: &[LeftOut]) -> Vec<String> {
    let mut warnings = Vec::new();
    for of_file in left_out.chunk_by(|one, next| one.file == next.file) {
        for (reason, cause) in [
            (LeftOutReason::Summary, "taken for a summary"),
            (LeftOutReason::Invented, "taken for what speech-to-text makes up"),
        ] {
            let parts: Vec<&LeftOut> = of_file.iter().filter(|part| part.reason == reason).collect();
            let Some(first) = parts.first() else { continue };
            let count = match parts.iter().map(|part| part.text.split(' ').count()).sum::<usize>() {
                1 => "1 word was".to_owned(),
                words => format!("{words} words were"),
            };
            warnings.push(format!("In {}, {count} {cause} and left out: {}.", first.file, places(&parts)));
        }
    }
    warnings
}

fn places(parts: &[&LeftOut]) -> String {
    let mut lines: Vec<[u32; 2]> = parts.iter().map(|part| part.lines).collect();
    lines.dedup();
    let span = |&[first, last]: &[u32; 2]| if first == last { first.to_string() } else { format!("{first} to {last}") };
    let named = lines.iter().take(MOST_LINES).map(span).collect::<Vec<_>>().join(", ");
    match lines[..] {
        [[first, last]] if first == last => format!("line {named}"),
        _ if lines.len() > MOST_LINES => format!("lines {named} and {} more", lines.len() - MOST_LINES),
        _ => format!("lines {named}"),
    }
}
