//! What a server heard, sentence by sentence.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::provider::Service;
use crate::{Span, length};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Utterance {
    pub span: Span,
    /// Where the server tells voices apart.
    pub voice: Option<u32>,
    pub text: String,
}

impl Service {
    /// On the clock of the upload, which lasts `duration`. None when the reply is no transcript.
    pub fn read(&self, reply: &Value, duration: u32) -> Option<Vec<Utterance>> {
        let whole =
            reply["text"].as_str().or(reply["results"]["channels"][0]["alternatives"][0]["transcript"].as_str());
        let timed = reply["segments"].as_array().or(reply["results"]["utterances"].as_array());
        let heard = match timed.filter(|timed| !timed.is_empty() || whole.is_none()) {
            Some(timed) => {
                let spoken = timed.iter().filter(|segment| !is_guess_at_silence(segment));
                spoken.map(|segment| utterance(segment, duration)).collect::<Option<_>>()?
            }
            None => vec![Utterance { span: 0..duration, voice: None, text: whole?.to_owned() }],
        };
        let prompt = self.vocabulary().join(", ");
        Some(heard.iter().flat_map(sentences).filter(|sentence| is_speech(&sentence.text, &prompt)).collect())
    }
}

fn utterance(segment: &Value, duration: u32) -> Option<Utterance> {
    // The cast saturates.
    let time = |key: &str| segment[key].as_f64().map(|seconds| ((seconds * 1000.0) as u32).min(duration));
    let start = time("start").unwrap_or(0);
    Some(Utterance {
        span: start..time("end").unwrap_or(duration).max(start),
        voice: segment["speaker"].as_u64().map(|number| number as u32),
        text: segment["text"].as_str().or(segment["transcript"].as_str())?.to_owned(),
    })
}

/// Whisper's own test, which not every server applies.
fn is_guess_at_silence(segment: &Value) -> bool {
    segment["no_speech_prob"].as_f64().is_some_and(|chance| chance > 0.6)
        && segment["avg_logprob"].as_f64().is_some_and(|confidence| confidence < -1.0)
}

/// Given noise, Whisper names it in brackets, or recites its prompt.
fn is_speech(text: &str, prompt: &str) -> bool {
    let is_label = text.starts_with('[') && text.find(']') == Some(text.len() - 1);
    let is_recital = text.matches(", ").count() >= 4 && prompt.contains(text.trim_end_matches(['.', ',']));
    text.contains(char::is_alphanumeric) && !is_label && !is_recital
}

/// Sentences that follow each other in an upload may be minutes apart in the file, so each needs a time of its own.
/// It gets the share of the time that it has of the text.
fn sentences(Utterance { span, voice, text }: &Utterance) -> Vec<Utterance> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let time = |at: usize| span.start + (u64::from(length(span)) * at as u64 / text.len().max(1) as u64) as u32;
    let sentence = |at: std::ops::Range<usize>| Utterance {
        span: time(at.start)..time(at.end),
        voice: *voice,
        text: text[at].to_owned(),
    };
    // Chinese and Japanese put no space after a full stop.
    let cut = |whole: std::ops::Range<usize>| {
        text[whole.clone()]
            .split_inclusive('。')
            .scan(whole.start, |at, piece| Some(std::mem::replace(at, *at + piece.len())..*at))
    };
    debrief_text::sentences(&text).into_iter().flat_map(cut).map(sentence).collect()
}
