//! The artifacts that a transcript holds.

use std::collections::BTreeSet;

use debrief_text::artifacts::{Artifact, Kind, find};
use debrief_text::numbers;
use hashbrown::HashSet;

use crate::Transcript;

/// What a source holds, to check that a text adds no artifact of its own.
#[derive(Debug, Default)]
pub struct Known {
    /// In lower case, with single spaces.
    text: String,
    numbers: BTreeSet<u64>,
    decimals: HashSet<String>,
}

impl Known {
    /// The turns with their speakers, the files' names, the dates and the tool calls.
    pub fn of(transcript: &Transcript) -> Self {
        let mut known = Self::default();
        transcript.turns.iter().for_each(|turn| known.add(&turn.text));
        let mut names: BTreeSet<&String> = transcript.turns.iter().flat_map(|turn| &turn.speaker).collect();
        names.extend(transcript.files.iter().chain(&transcript.date));
        if let Some(chat) = &transcript.chat {
            names.extend(chat.messages.iter().flat_map(|message| &message.date).chain(&chat.title));
            chat.tools.iter().flat_map(|call| call.texts()).for_each(|text| known.add(text));
        }
        names.into_iter().for_each(|name| known.add_name(name));
        known
    }

    pub fn add(&mut self, text: &str) {
        self.add_name(text);
        self.numbers.extend(numbers::said_in(text));
        self.decimals.extend(figures(text).filter(|figure| figure.contains('.')));
    }

    /// The same for a name or a date, whose digits vouch for no count.
    pub fn add_name(&mut self, name: &str) {
        self.text.push_str(&folded(name));
        self.text.push('\n');
    }

    /// The artifacts of `text` that the source lacks.
    pub fn missing<'a>(&self, text: &'a str) -> Vec<Artifact<'a>> {
        find(text).into_iter().filter(|artifact| !self.has(artifact)).collect()
    }

    pub fn has(&self, artifact: &Artifact) -> bool {
        let is_said = |figure: String| match figure.parse() {
            Ok(number) => self.numbers.contains(&number),
            Err(_) => self.decimals.contains(&figure),
        };
        match artifact.kind {
            Kind::Number => figures(artifact.text).all(is_said),
            Kind::Version => self.holds(artifact.text.trim_start_matches(['v', '^', '~', '='])),
            _ => self.holds(artifact.text.trim_end_matches("()").trim_end_matches(['.', ',', '…'])),
        }
    }

    /// As a whole: `parse_row` is not in `parse_rows`, nor `1.2` in `11.2`.
    fn holds(&self, part: &str) -> bool {
        let part = folded(part);
        let joins = |a: Option<char>, b: Option<char>| {
            a.zip(b)
                .is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric() && a.is_numeric() == b.is_numeric())
        };
        self.text.match_indices(&part).any(|(at, _)| {
            !joins(self.text[..at].chars().next_back(), part.chars().next())
                && !joins(part.chars().next_back(), self.text[at + part.len()..].chars().next())
        })
    }
}

fn folded(text: &str) -> String {
    let plain = text.to_lowercase().replace(['`', '*'], "").replace('’', "'");
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The numbers in digits, without the commas between their thousands.
fn figures(text: &str) -> impl Iterator<Item = String> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    runs.map(|run| run.trim_matches(['.', ','])).filter(|run| !run.is_empty()).flat_map(|run| {
        let is_grouped = run.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|g| g.len() == 3));
        if is_grouped { vec![run.replace(',', "")] } else { run.split(',').map(str::to_owned).collect() }
    })
}
