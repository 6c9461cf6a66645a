//! Takes the uploads through the server one by one. Each ends in an answer that is saved, a gap, or a stop.

use debrief_audio::{Next, Sending};
use debrief_llm::failure::{self, Failure};
use debrief_llm::retry::{Retry, Tries};
use debrief_llm::step::{CacheFile, Delivery, HttpRequest, RunProgress};
use debrief_text::fingerprint::fingerprint;
use debrief_text::problem::Result;
use serde_json::Value;

use super::calls::SpeechStep;
use super::config::Server;
use super::disclosure::duration;

/// Part of every saved answer's name, so that another format is never read as this one.
const VERSION: u32 = 1;
/// With more gaps than this in a row, the fault is the server's and not one upload's.
const MOST_GAPS_IN_A_ROW: u32 = 5;

pub struct Uploads {
    pub sending: Sending,
    /// For each track, the file that keeps its answers.
    pub names: Vec<String>,
    /// Why there are gaps.
    pub causes: Vec<String>,
    /// The length of the sound that this run has to send.
    total: u64,
    tries: Tries,
    retry: Option<Retry>,
    gaps_in_a_row: u32,
}

impl Uploads {
    pub fn new(sending: Sending) -> Self {
        // The campaign's names are no part of it: they change with every debrief.
        let service = &sending.service;
        let heard_by = format!("{VERSION} {:?} {} {:?}", service.provider, service.model, service.language);
        let name = |track| format!("{}.json", fingerprint(&format!("{heard_by} {}", sending.identity(track)), 20));
        let (names, total) = ((0..sending.tracks.len()).map(name).collect(), sending.left());
        Self { sending, names, causes: Vec::new(), total, tries: Tries::default(), retry: None, gaps_in_a_row: 0 }
    }

    pub fn recall(&mut self, files: &[CacheFile]) {
        for (name, answers) in self.names.iter().zip(&mut self.sending.answers) {
            let saved = files.iter().find(|file| file.name == *name);
            *answers = saved.and_then(|file| serde_json::from_str(&file.text).ok()).unwrap_or_default();
        }
        self.total = self.sending.left();
    }

    /// None when every upload has had its turn.
    pub fn next(&mut self, server: &Server) -> Result<Option<SpeechStep>> {
        let done = self.total.saturating_sub(self.sending.left());
        let Retry { wait_ms, why } = self.retry.take().unwrap_or(Retry { wait_ms: 0, why: String::new() });
        let again = if why.is_empty() { why } else { format!(", again: {why}") };
        let message = format!("Transcribing {} of speech{again}", duration(self.total));
        let progress =
            RunProgress { message, done: (done / 1000) as usize, total: (self.total / 1000) as usize, wait_ms };
        Ok(match self.sending.advance().map_err(super::unreadable)? {
            Next::Finished => None,
            Next::Working => Some(SpeechStep::Working { progress, file: None }),
            Next::Upload(upload) => {
                let request = HttpRequest {
                    url: upload.url,
                    headers: [("content-type", upload.content_type)].into(),
                    key_header: ("authorization", upload.key_prefix),
                    body: None,
                    wait_ms,
                    timeout_ms: server.config.timeout_ms(),
                };
                Some(SpeechStep::Send { request, upload: upload.body, progress })
            }
        })
    }

    /// None when there is nothing to do but carry on.
    pub fn delivered(&mut self, delivery: &Delivery, server: &Server) -> Option<SpeechStep> {
        let outcome = self.accept(delivery);
        self.retry = outcome.as_ref().err().and_then(|failure| self.tries.after(failure));
        if self.retry.is_some() {
            return None;
        }
        self.tries = Tries::default();
        match outcome {
            Ok(track) => {
                self.gaps_in_a_row = 0;
                let text = serde_json::to_string(self.sending.answers.get(track)?).ok()?;
                Some(SpeechStep::Save { file: CacheFile { name: self.names.get(track)?.clone(), text } })
            }
            Err(failure) if self.calls_for_stop(&failure) => {
                self.gaps_in_a_row = 0;
                Some(SpeechStep::Stopped { cause: server.explain(&failure), is_partly_done: self.is_partly_done() })
            }
            Err(failure) => {
                self.gaps_in_a_row += 1;
                self.causes.push(server.explain(&failure));
                self.sending.skip();
                None
            }
        }
    }

    pub fn is_partly_done(&self) -> bool {
        self.sending.answers.iter().any(|answers| !answers.is_empty())
    }

    fn accept(&mut self, delivery: &Delivery) -> std::result::Result<usize, Failure> {
        let response = delivery.response()?;
        let mut body: Value = response.body.parse().unwrap_or_default();
        // Deepgram's word for it.
        if let Some(message) = body.get_mut("err_msg").map(Value::take) {
            body["message"] = message;
        }
        match failure::in_response(response, &body) {
            // whisper.cpp says so what it will never take.
            Some(Failure::Busy { .. }) if response.status == 200 && body["error"].is_string() => {
                Err(Failure::Rejected(failure::shortened(body["error"].as_str().unwrap_or_default())))
            }
            Some(failure) => Err(failure),
            None => self.sending.accept(&body).ok_or(Failure::Malformed("is not a transcript")),
        }
    }

    /// Whether the other uploads would fail in the same way.
    fn calls_for_stop(&self, failure: &Failure) -> bool {
        match failure {
            Failure::WrongKey | Failure::NoCredit(_) | Failure::NotFound(_) | Failure::Redirected => true,
            Failure::Busy { broken: false, wait_ms: Some(1..), .. } => true,
            Failure::Unreachable(_) if !self.is_partly_done() => true,
            _ if !self.is_partly_done() => self.gaps_in_a_row >= 2,
            _ => self.gaps_in_a_row >= MOST_GAPS_IN_A_ROW,
        }
    }
}
