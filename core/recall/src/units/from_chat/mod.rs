//! A chat's threads without a model. Every line of a unit is a sentence of the chat: nothing is reworded or inferred.

mod cues;
mod statements;
mod topics;

use debrief_campaign::findings::Claim;
use debrief_campaign::plan::footnotes::shortened;
use debrief_text::terms::terms;
use debrief_transcript::Transcript;
use debrief_transcript::chat::wording::{gist, opened, without_lead_in};
use debrief_transcript::chat::{Sentence, sentences, tasks};
use hashbrown::HashSet;

use super::checks::LABEL_CHARS;
use super::unit::{Threads, UnitType};

const SENTENCE_CHARS: usize = 400;
/// How many earlier topics, or earlier statements, one may go back to.
const LOOK_BACK: usize = 30;

struct Line<'a> {
    sentence: Sentence<'a>,
    terms: HashSet<String>,
    stated: Option<UnitType>,
    /// For a task, the sentence that reports it done.
    done: Option<Sentence<'a>>,
    is_report: bool,
}

struct Reader<'a> {
    transcript: &'a Transcript,
    lines: Vec<Line<'a>>,
}

pub fn threads(transcript: &Transcript) -> Threads {
    let sentences = sentences(transcript);
    let mut tasks = tasks(&sentences).into_iter().peekable();
    let (mut lines, mut reports) = (Vec::new(), HashSet::new());
    for (at, sentence) in sentences.iter().enumerate() {
        let task = tasks.next_if(|task| task.at == at);
        reports.extend(task.as_ref().and_then(|task| task.done_at));
        let stated = cues::stated(sentence).filter(|_| !sentence.plain().ends_with(':'));
        let done = task.as_ref().and_then(|task| sentences.get(task.done_at?)).filter(|_| stated.is_none()).cloned();
        let stated = stated.or(task.map(|_| if done.is_some() { UnitType::State } else { UnitType::OpenThread }));
        if stated.is_some() || !cues::is_empty_talk(sentence) {
            let (terms, is_report) = (terms(sentence.text).collect(), reports.contains(&at));
            lines.push(Line { terms, stated, done, is_report, sentence: sentence.clone() });
        }
    }

    let reader = Reader { transcript, lines };
    let mut threads = Threads::default();
    reader.statements(&mut threads);
    reader.add_topics(&mut threads);
    threads
}

/// The share of the smaller set that the other holds too. One word in common means little.
fn likeness(one: &HashSet<String>, other: &HashSet<String>) -> f32 {
    let (small, large) = if one.len() < other.len() { (one, other) } else { (other, one) };
    small.iter().filter(|term| large.contains(*term)).count() as f32 / small.len().max(3) as f32
}

impl Reader<'_> {
    fn claim(&self, at: usize, lead: &str) -> Option<Claim> {
        self.quoted(&self.lines.get(at)?.sentence, lead)
    }

    fn quoted(&self, sentence: &Sentence, lead: &str) -> Option<Claim> {
        let text = format!("{lead}{}", shortened(&opened(without_lead_in(&sentence.plain())), SENTENCE_CHARS));
        let stop = if text.ends_with(char::is_alphanumeric) { "." } else { "" };
        Some(Claim::stated(text + stop, sentence.cite(self.transcript)?))
    }

    fn item(&self, at: usize) -> Option<Claim> {
        let claim = self.claim(at, "")?;
        Some(Claim { text: shortened(&opened(gist(&claim.text)), LABEL_CHARS * 2), ..claim })
    }

    fn label(&self, at: usize) -> String {
        let text = opened(gist(&self.lines[at].sentence.plain()));
        let main =
            [" because ", ", since ", "; "].iter().fold(&*text, |text, at| text.split(at).next().unwrap_or(text));
        shortened(main.trim_end_matches(','), LABEL_CHARS)
    }
}
