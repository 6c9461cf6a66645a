//! A conversation as the statements that a summary is drafted from.

use debrief_campaign::findings::Claim;
use debrief_text::language::fold;
use debrief_transcript::Transcript;
use debrief_transcript::chat::wording::{finished, substance};
use debrief_transcript::chat::{self, BlockKind, Role, Sentence};
use debrief_transcript::evidence::Evidence;

use super::cues::{self, has};
use super::tools;

const LONGEST_SENTENCE: usize = 500;

pub struct Said {
    pub role: Role,
    /// A sentence without its lead-in, or the telling lines of a block of code.
    pub text: String,
    pub is_code: bool,
    pub opens_block: bool,
    /// It is an item in a list of what was changed.
    pub is_listed_change: bool,
    pub is_task: bool,
    /// It is a task that the conversation leaves undone.
    pub is_pending: bool,
    pub evidence: Evidence,
    /// The whole sentence, folded, with a space at each end.
    words: String,
}

impl Said {
    pub fn has(&self, cues: &str) -> bool {
        has(&self.words, cues)
    }

    pub fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }

    /// Neither asked, nor guessed, nor planned. What a later clause says would happen casts no doubt on the first.
    pub fn is_certain(&self) -> bool {
        let links = [" that ", " because ", " which ", " so "];
        let end = links.iter().filter_map(|link| self.words.find(link)).filter(|at| *at > 0).min();
        let main_clause = end.and_then(|end| self.words.get(..=end)).unwrap_or(&self.words);
        !self.is_question() && !self.is_task && !self.has(cues::GUESSES) && !has(main_clause, cues::PLANS)
    }

    /// It is about what the speaker did, where "it broke after I moved it" is not.
    pub fn is_deed(&self) -> bool {
        let opening: Vec<_> = self.text.split(' ').take(4).collect();
        has(&format!(" {} ", fold(&opening.join(" "))), cues::DEEDS) && self.is_certain()
    }

    /// It tells of a change that was made or is the remedy.
    pub fn is_change(&self) -> bool {
        let is_labelled = self.text.starts_with("Fix:") || self.text.starts_with("Solution:");
        (self.has(cues::FIXES) || self.is_listed_change || is_labelled)
            && (self.is_deed() || !self.has(cues::DEEDS))
            && self.is_certain()
            && !self.has(cues::FAILURES)
            && !self.has(cues::LESSONS)
    }

    pub fn claim(&self) -> Claim {
        self.worded(if self.is_code { self.text.clone() } else { finished(&self.text) })
    }

    pub fn worded(&self, text: String) -> Claim {
        Claim::stated(text, self.evidence.clone())
    }
}

/// The sentences and code blocks of the user and the assistant. Reasoning decides nothing, so it is left out.
pub fn read(transcript: &Transcript) -> Vec<Said> {
    let sentences = chat::sentences(transcript);
    let mut tasks = chat::tasks(&sentences).into_iter().peekable();
    let (mut all, mut lists_changes, mut in_error) = (Vec::new(), false, false);
    for (at, sentence) in sentences.iter().enumerate() {
        let task = tasks.next_if(|task| task.at == at);
        let (is_task, is_pending) = (task.is_some(), task.is_some_and(|task| task.done_at.is_none()));
        let text = sentence.text.replace("**", "");
        let words = format!(" {} ", fold(&text));
        if sentence.kind != BlockKind::Item {
            let is_lead_in = sentence.kind == BlockKind::Heading || text.ends_with(':');
            lists_changes = is_lead_in && has(&words, cues::CHANGE_LISTS) && !has(&words, cues::PLANS);
        }
        let raw = raw_block(transcript, sentence);
        in_error = raw.map_or(in_error, cues::is_error_line);
        let is_code = sentence.kind == BlockKind::Code || in_error;
        let text = match raw {
            _ if sentence.role == Role::Reasoning || sentence.kind == BlockKind::Heading => continue,
            Some(raw) if is_code => tools::excerpt(raw),
            _ if is_code || text.len() > LONGEST_SENTENCE || words.split_whitespace().nth(2).is_none() => continue,
            _ => substance(text.trim_start_matches("[ ] ").trim_start_matches("[x] ")).to_owned(),
        };
        let Sentence { role, opens_block, kind, .. } = *sentence;
        let is_listed_change = lists_changes && kind == BlockKind::Item && opens_block;
        let said = |evidence| Said {
            role,
            text,
            is_code,
            opens_block,
            is_listed_change,
            is_task,
            is_pending,
            evidence,
            words,
        };
        all.extend(sentence.cite(transcript).map(said));
    }
    all
}

/// The block that the sentence opens, with its line breaks.
fn raw_block<'a>(transcript: &'a Transcript, sentence: &Sentence) -> Option<&'a str> {
    let blocks = &transcript.chat.as_ref()?.messages.get(sentence.turn)?.blocks;
    let at = blocks.binary_search_by_key(&sentence.range.start, |block| block.range.start).ok()?;
    Some(&blocks.get(at)?.raw)
}
