//! Cites claims in notes. A footnote's label is a fingerprint of the claim as drafted, so a note itself tells
//! which lines the user has edited since, and labels from different sessions can share a note.

use std::ops::Range;

use debrief_notes::markdown::{self, escape};
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, Phrase, capitalised};
use debrief_transcript::evidence::Evidence;
use hashbrown::HashMap;

use super::citations::hedged;
use crate::findings::{Claim, Support};

const LABEL_CHARS: usize = 4;
const QUOTE_CHARS: usize = 320;

pub struct Footnotes {
    language: Language,
    /// The plain text of each label that the note already defines.
    existing: HashMap<String, String>,
    /// New labels with their Markdown, in order of use.
    added: Vec<(String, String)>,
}

impl Footnotes {
    /// For lines that will go into `note`.
    pub fn new(language: Language, note: &str) -> Self {
        let existing = definitions(note).map(|(label, text)| (label.to_owned(), markdown::plain(text))).collect();
        Self { language, existing, added: Vec::new() }
    }

    /// The claim's text as inert Markdown, with its footnote.
    pub fn cite(&mut self, claim: &Claim) -> String {
        self.cite_as(&escape::inline(&claim.text), claim, 1)
    }

    /// `markdown` with a footnote for each of the claim's first `most` pieces of evidence.
    pub fn cite_as(&mut self, markdown: &str, claim: &Claim, most: usize) -> String {
        let mut line = hedged(markdown, claim, self.language);
        // Straight before the label, these would make an image or an escape of it.
        line.extend(line.ends_with(['!', '\\', '^']).then_some(' '));
        // What the user wrote must never pass for a draft that may be replaced.
        let stem = if claim.support == Support::Typed { seal(&format!("{line} typed")) } else { seal(&line) };
        let mut sources: Vec<_> = claim.evidence.iter().take(most).map(|evidence| self.source(evidence)).collect();
        if sources.is_empty() {
            let origin =
                if matches!(claim.support, Support::Unsupported(_)) { Phrase::Unverified } else { Phrase::Typed };
            sources.push(capitalised(self.language.say(origin)));
        }
        for source in sources {
            line.push_str(&format!("[^{}]", self.label(&stem, source)));
        }
        line
    }

    fn source(&self, evidence: &Evidence) -> String {
        let line = format!("{} {}", self.language.say(Phrase::Line), evidence.lines[0]);
        let details = [&evidence.speaker, &evidence.time, &evidence.file].into_iter().flatten();
        let details: Vec<_> = details.map(|detail| escape::inline(detail)).chain([line]).collect();
        format!("“{}” — {}", escape::inline(&shortened(&evidence.quote, QUOTE_CHARS)), details.join(", "))
    }

    fn label(&mut self, stem: &str, source: String) -> String {
        let mut label = stem.to_owned();
        for number in 2.. {
            let added = self.added.iter().find(|(taken, _)| *taken == label).map(|(_, text)| *text == source);
            match added.or_else(|| self.existing.get(&label).map(|text| *text == markdown::plain(&source))) {
                Some(true) => return label,
                Some(false) => label = format!("{stem}-{number}"),
                None => break,
            }
        }
        self.added.push((label.clone(), source));
        label
    }

    /// Whether the note cited this claim's passage before: the claim stands there, perhaps reworded, or was struck out.
    pub fn already_cites(&self, claim: &Claim) -> bool {
        let source = claim.evidence.first().map(|evidence| markdown::plain(&self.source(evidence)));
        source.is_some_and(|source| self.existing.values().any(|text| *text == source))
    }

    /// The definitions of the labels given out since the last call, a line each.
    pub fn take_definitions(&mut self) -> Vec<String> {
        let added = std::mem::take(&mut self.added);
        let lines = added.iter().map(|(label, source)| format!("[^{label}]: {source}")).collect();
        self.existing.extend(added.into_iter().map(|(label, source)| (label, markdown::plain(&source))));
        lines
    }
}

/// Cut at a word, with `…`, when it is longer than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let Some((kept, _)) = text.char_indices().nth(most).map(|(end, _)| text.split_at(end)) else {
        return text.to_owned();
    };
    format!("{}…", kept.rsplit_once(' ').map_or(kept, |(words, _)| words))
}

/// The label and text of each footnote that `note` defines.
pub fn definitions(note: &str) -> impl Iterator<Item = (&str, &str)> {
    note.lines().filter_map(definition)
}

pub fn definition(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("[^")?.split_once("]:").map(|(label, text)| (label, text.trim()))
}

/// The labels that a line refers to, each with the range of its whole reference.
pub fn references(line: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    line.match_indices("[^").filter_map(|(start, _)| {
        let rest = line.get(start + 2..)?;
        let length = rest.bytes().take(40).position(|byte| byte == b']')?;
        Some((rest.get(..length)?, start..start + length + 3))
    })
}

/// Whether a line holds cited claims and nothing else, all still as they were drafted.
pub fn is_as_drafted(line: &str) -> bool {
    let mut checked = 0;
    for (label, range) in references(line) {
        let Some(claim) = line.get(checked..range.start) else { return false };
        if (checked == 0 || !claim.is_empty()) && !label.starts_with(&seal(claim)) {
            return false;
        }
        checked = range.end;
    }
    let is_ticked = line.starts_with("- [") && !line.starts_with("- [ ]") && line.get(4..6) == Some("] ");
    checked > 0 && !is_ticked && line.get(checked..).is_some_and(|rest| matches!(rest.trim(), "" | "|"))
}

/// Of the claim alone: not its table row or bold label, nor its links, which come later.
fn seal(claim: &str) -> String {
    let claim = [" | ", ":** "].into_iter().fold(claim, |claim, mark| claim.rsplit(mark).next().unwrap_or(claim));
    let words = markdown::plain(&claim.trim().replace("\\|", "|"));
    let kept: String = words.chars().filter(|&c| c.is_alphanumeric() || ".,;?!".contains(c)).collect();
    fingerprint(&kept, LABEL_CHARS)
}
