//! Checks what a model claims against the transcript. The model only points; the evidence is always found here.

mod index;
mod names;
mod quotes;

use std::collections::BTreeSet;

use debrief_campaign::findings::{Claim, Support};
use debrief_text::keys::words;
use debrief_text::language::Language;
use debrief_text::numbers;
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;
use hashbrown::HashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use index::Index;

/// A number counts as said when it stands within this many words of the evidence.
const NUMBER_REACH: usize = 400;
/// A shorter quote, such as "Yes", shows nothing.
const SHORTEST_QUOTE: usize = 3;
const MOST_QUOTES: usize = 4;
const LONGEST_CLAIM: usize = 1200;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Citation {
    // The number that the model saw, from 1. It only decides between passages that match equally well.
    pub turn: usize,
    pub quote: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    #[default]
    Stated,
    Interpretation,
    Ambiguous,
}

impl Certainty {
    pub fn of(support: &Support) -> Self {
        match support {
            Support::Interpretation => Self::Interpretation,
            Support::Ambiguous => Self::Ambiguous,
            _ => Self::Stated,
        }
    }
}

impl From<Certainty> for Support {
    fn from(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Stated => Self::Stated,
            Certainty::Interpretation => Self::Interpretation,
            Certainty::Ambiguous => Self::Ambiguous,
        }
    }
}

/// A claim as a model gives it. Put it in an answer's type, with `#[serde(flatten)]` beside other fields.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Said {
    pub evidence: Vec<Citation>,
    pub text: String,
    #[serde(default)]
    pub certainty: Certainty,
}

/// What the instructions should say about a [`Said`].
pub const HOW_TO_CITE: &str = "A program checks every entry against the transcript. Give as evidence one or two quotes \
    of 5 to 25 words, each copied letter for letter from a single turn, with that turn's [number] and without the \
    speaker's label. Use only names and numbers that were said, written as they were said; never count or add up. \
    Certainty is \"stated\" unless you are reading someone's motives (\"interpretation\") or the words allow more than \
    one reading (\"ambiguous\"). Never guess what [inaudible] hides.";

pub struct Ground<'a> {
    transcript: &'a Transcript,
    index: Index,
    language: Language,
    /// Words and numbers from outside the transcript.
    known_words: HashSet<String>,
    known_numbers: BTreeSet<u64>,
    /// The right spellings of names that were misheard.
    respelt: Vec<String>,
}

impl<'a> Ground<'a> {
    pub fn new(transcript: &'a Transcript) -> Self {
        let mut ground = Self {
            transcript,
            index: Index::new(transcript),
            language: Language::detect(transcript.turns.iter().map(|turn| turn.text.as_str())),
            known_words: HashSet::new(),
            known_numbers: BTreeSet::new(),
            respelt: Vec::new(),
        };
        let labels: HashSet<&str> = transcript.turns.iter().filter_map(|turn| turn.speaker.as_deref()).collect();
        labels.into_iter().for_each(|label| ground.know_name(label));
        ground
    }

    /// The language that claims are written in, when it is not the transcript's.
    pub fn write_in(&mut self, language: Language) {
        self.language = language;
    }

    /// Lets claims use the names and numbers of `text`, such as the roster or a note that the model was shown.
    pub fn know(&mut self, text: &str) {
        let words: Vec<String> = words(text).map(|word| word.key).collect();
        self.known_numbers.extend(numbers::said(words.iter().map(String::as_str)));
        self.known_words.extend(words);
    }

    /// The same for a name, whose numbers vouch for nothing: a note called `Pier 9` does not make nine of anything.
    pub fn know_name(&mut self, name: &str) {
        self.known_words.extend(words(name).map(|word| word.key));
    }

    /// The same for the right spelling of a misheard name, which may then stand in a quotation.
    pub fn know_spelling(&mut self, name: &str) {
        self.know_name(name);
        self.respelt.extend(name.split(' ').filter(|part| part.starts_with(char::is_uppercase)).map(str::to_owned));
    }

    /// The claim with its evidence, `Unsupported` when a quote, a name or a number in it fails.
    pub fn claim(&self, said: &Said) -> Claim {
        let quoted = said.evidence.iter().filter(|citation| words(&citation.quote).next().is_some());
        let found: Vec<Vec<Evidence>> = quoted.take(MOST_QUOTES).map(|citation| self.locate(citation)).collect();
        let invented = found.iter().any(Vec::is_empty);
        let mut evidence = found.concat();
        evidence.retain(|evidence| words(&evidence.quote).count() >= SHORTEST_QUOTE);
        evidence.dedup();
        let mut claim = self.checked(&said.text, evidence, said.certainty);
        if invented {
            claim.support = Support::Unsupported("The model's quote is not in the transcript.".to_owned());
        }
        claim
    }

    /// The same for words whose evidence has been found already, as when a second pass rewords the first.
    pub fn checked(&self, text: &str, evidence: Vec<Evidence>, certainty: Certainty) -> Claim {
        let text = tidy(text);
        let fault = match evidence.is_empty() {
            true => Some("The model gave no usable quote for it.".to_owned()),
            false => self.fault(&text, &evidence),
        };
        Claim { support: fault.map_or(certainty.into(), Support::Unsupported), text, evidence, about: Vec::new() }
    }

    /// Why `text` cannot stand: it holds a quotation, name or number from nowhere. With no `evidence`, a number may
    /// stand anywhere in the transcript.
    pub fn fault(&self, text: &str, evidence: &[Evidence]) -> Option<String> {
        self.fault_in(text, false, evidence)
    }

    /// The same for a title or label that the model made up, in which ordinary words may have capitals.
    pub fn heading_fault(&self, heading: &str) -> Option<String> {
        self.fault_in(heading, true, &[])
    }

    fn fault_in(&self, text: &str, is_heading: bool, evidence: &[Evidence]) -> Option<String> {
        for quotation in quotes::in_marks(text) {
            if quotes::pieces(quotation)
                .any(|piece| words(piece).count() >= SHORTEST_QUOTE && !self.is_quotation(piece))
            {
                return Some("It quotes words that are not in the transcript.".to_owned());
            }
            if self.cuts_a_negation(quotation) {
                return Some("Its quotation leaves out a word such as “not”.".to_owned());
            }
        }
        if let Some(name) = names::first_unknown(text, is_heading, self.language, |key| self.knows(key)) {
            return Some(format!("The name “{name}” is in neither the transcript nor the notes."));
        }
        let claimed = numbers::claimed(text, self.language);
        if claimed.is_empty() {
            return None;
        }
        let nearby = evidence.iter().map(|evidence| self.index.around(evidence, NUMBER_REACH));
        let passages = nearby.chain(evidence.is_empty().then_some(0..self.index.len()));
        let said: BTreeSet<u64> = passages.flat_map(|passage| numbers::said(self.index.keys(passage))).collect();
        let unsaid =
            claimed.into_iter().find(|number| !said.contains(number) && !self.known_numbers.contains(number))?;
        Some(format!("The number {unsaid} is not said near its quote."))
    }

    /// The transcript's own words for a quote: exact, else the closest passage that has three quarters of its words.
    /// One piece for each turn that it spans, the longest first; none when it is not there.
    pub fn locate(&self, citation: &Citation) -> Vec<Evidence> {
        quotes::locate(self.transcript, &self.index, citation)
    }

    /// Where `name` is spoken, nearest to the turn with the index `near`, with the sentence around it.
    pub fn mention(&self, name: &str, near: usize) -> Option<Evidence> {
        quotes::mention(self.transcript, &self.index, name, near)
    }

    /// Whether these words stand in the transcript in this order, whatever their case and punctuation.
    pub fn was_said(&self, phrase: &str) -> bool {
        self.index.occurrences(&self.index.spell(phrase)).next().is_some()
    }

    /// Whether a quotation is the transcript's own words, but for names that are spelt right.
    pub fn is_quotation(&self, quotation: &str) -> bool {
        let gapped = self.respelt.iter().fold(quotation.to_owned(), |text, name| text.replace(name, "…"));
        let mut pieces = gapped.split('…').filter(|piece| words(piece).next().is_some()).peekable();
        self.was_said(quotation) || pieces.peek().is_some() && pieces.all(|piece| self.was_said(piece))
    }

    /// Whether an ellipsis in a quotation stands for words that turn its sense round.
    pub fn cuts_a_negation(&self, quotation: &str) -> bool {
        quotes::cuts_a_negation(&self.index, quotation)
    }

    /// Whether the transcript gives a phrase a capital inside a sentence, as in "ask the Ferryman".
    pub fn is_written_as_name(&self, phrase: &str) -> bool {
        let spelling = self.index.spell(phrase);
        self.index.occurrences(&spelling).any(|start| {
            let end = start + spelling.len();
            let Some([before, last]) = self.index.spoken.get(end.saturating_sub(2)..end) else { return false };
            let text = self.transcript.turns.get(last.turn).filter(|_| before.turn == last.turn);
            let rest = text.and_then(|turn| turn.text.get(before.range.end..)?.strip_prefix(' '));
            rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
        })
    }

    /// Whether a word, in the form that [`words`] gives it, is in the transcript or was made known.
    fn knows(&self, key: &str) -> bool {
        self.index.has(key) || self.known_words.contains(key)
    }

    /// Whether every word of a name is in the transcript, or mends one that is.
    pub fn says_name(&self, name: &str) -> bool {
        let is_said =
            |key: &str| self.index.has(key) || self.respelt.iter().any(|it| words(it).any(|it| it.key == key));
        words(name).all(|word| names::is_known(&word.key, self.language, is_said))
    }

    /// Whether every word of a name is known, whatever its case and its place in a sentence.
    pub fn knows_name(&self, name: &str) -> bool {
        words(name).all(|word| names::is_known(&word.key, self.language, |key| self.knows(key)))
    }
}

/// A model's text as one line of bounded length.
pub fn tidy(text: &str) -> String {
    let kept: String = text.chars().take(LONGEST_CLAIM).map(|c| if c.is_control() { ' ' } else { c }).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}
