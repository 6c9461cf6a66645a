//! The tokens that a run used, as its server counts them.

use debrief_text::language::counted;
use serde_json::Value;

use super::disclosure::grouped;

#[derive(Debug, Default)]
pub struct Usage {
    requests: usize,
    read: u64,
    written: u64,
}

impl Usage {
    /// `body` is a response in any of the three protocols.
    pub fn add(&mut self, body: &Value) {
        let usage = &body["usage"];
        let first = |counts: [&Value; 3]| counts.into_iter().find_map(Value::as_u64);
        let Some(read) = first([&usage["prompt_tokens"], &usage["input_tokens"], &body["prompt_eval_count"]]) else {
            return;
        };
        let written = first([&usage["completion_tokens"], &usage["output_tokens"], &body["eval_count"]]);
        // Gemini counts its thinking only in the total.
        let rest = usage["total_tokens"].as_u64().map(|total| total.saturating_sub(read));
        self.requests += 1;
        self.read = self.read.saturating_add(read);
        self.written = self.written.saturating_add(written.max(rest).unwrap_or(0));
    }

    /// None when nothing was sent, or the server does not count.
    pub fn sentence(&self) -> Option<String> {
        let (read, written, requests) = (grouped(self.read), grouped(self.written), counted(self.requests, "request"));
        (self.requests > 0).then(|| format!("The model read {read} tokens and wrote {written}, in {requests}."))
    }
}
