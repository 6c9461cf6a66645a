//! Cites claims by a small mark, and collects the quotes that the marks lead to for the session's record.

use std::cell::RefCell;

use debrief_notes::markdown::escape;
use debrief_text::Order;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, Phrase};
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;

use crate::findings::{Claim, Support};
use crate::plan::footnotes::shortened;
use crate::{Cast, Role};

const ID_CHARS: usize = 5;
const MOST_QUOTES: usize = 12;
const QUOTE_CHARS: usize = 320;

/// Its place in the session, its id and its text.
type Block = ((usize, usize), String, String);

pub struct Citations<'a> {
    transcript: &'a Transcript,
    cast: &'a Cast,
    language: Language,
    blocks: RefCell<Vec<Block>>,
}

impl<'a> Citations<'a> {
    pub fn new(transcript: &'a Transcript, cast: &'a Cast, language: Language) -> Self {
        Self { transcript, cast, language, blocks: RefCell::default() }
    }

    /// The id of the block that holds these quotes; none when there are none. The same quotes always get the same id.
    pub fn block(&self, evidence: &[Evidence]) -> Option<String> {
        let first = evidence.first()?;
        let mut lines = Vec::new();
        for line in evidence.iter().map(|evidence| self.quote(evidence)) {
            lines.extend((!lines.contains(&line) && lines.len() < MOST_QUOTES).then_some(line));
        }
        let text = lines.join("\n");
        // A line's number moves when the file is corrected, so it has no part in the id unless nothing else differs.
        let words: String = evidence.iter().map(|evidence| evidence.quote.as_str()).collect();
        let mut blocks = self.blocks.borrow_mut();
        let mut id = fingerprint(&words, ID_CHARS);
        if blocks.iter().any(|(_, taken, other)| *taken == id && *other != text) {
            id = fingerprint(&text, ID_CHARS + 2);
        }
        if blocks.iter().all(|(_, taken, _)| *taken != id) {
            blocks.push(((first.turn, first.start), id.clone(), text));
        }
        Some(id)
    }

    /// In the order of play, each with its id.
    pub fn into_blocks(self) -> Vec<(String, String)> {
        let mut blocks = self.blocks.into_inner();
        blocks.order();
        blocks.into_iter().map(|(_, id, text)| (id.clone(), format!("{text} ^{id}"))).collect()
    }

    fn quote(&self, evidence: &Evidence) -> String {
        let speaker = match self.transcript.turns.get(evidence.turn).map(|turn| self.cast.role(turn)) {
            Some(Role::Gm) => Some(self.language.say(Phrase::Gm)),
            Some(Role::Npc(name) | Role::Player(Some(name))) => Some(name.as_str()),
            Some(Role::Player(None)) => Some(self.language.say(Phrase::Player)),
            Some(Role::Nobody | Role::Unknown) | None => None,
        };
        let place = locator(self.transcript, evidence, self.language);
        let details: Vec<_> = speaker.into_iter().chain(evidence.file.as_deref()).chain([place.as_str()]).collect();
        let quote = shortened(evidence.quote.trim(), QUOTE_CHARS);
        format!("“{}” — {}", escape::inline(&quote), escape::inline(&details.join(", ")))
    }
}

/// Its time, else its line, else how far into a file of one line it is.
pub fn locator(transcript: &Transcript, evidence: &Evidence, language: Language) -> String {
    let ends = transcript.turns.first().zip(transcript.turns.last());
    match (&evidence.time, ends, transcript.copies.as_slice()) {
        (Some(time), ..) => time.clone(),
        (None, Some((first, last)), [only]) if first.lines[0] == last.lines[1] => {
            let offset = u64::from(evidence.offset.unwrap_or(0));
            format!("{}%", offset * 100 / only.length().max(1) as u64)
        }
        _ => format!("{} {}", language.say(Phrase::Line), evidence.lines[0]),
    }
}

/// `markdown` with what a reader must know of how sure the claim is.
pub fn hedged(markdown: &str, claim: &Claim, language: Language) -> String {
    let hedge = match claim.support {
        Support::Interpretation => Phrase::Interpretation,
        Support::Ambiguous => Phrase::Ambiguous,
        Support::Unsupported(_) => Phrase::Unverified,
        Support::Stated | Support::Typed | Support::Doubtful(_) => return markdown.to_owned(),
    };
    format!("{markdown} ({})", language.say(hedge))
}
