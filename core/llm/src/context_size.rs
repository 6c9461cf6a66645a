//! Asks a server how large the model's context is, where the user set no size and the server tells.

use debrief_text::problem::{Problem, Result};
use serde_json::Value;

use super::address::Address;
use super::cache;
use super::config::{ModelConfig, Provider, SMALLEST_CONTEXT};
use super::schema::list;
use super::step::{CacheFile, Delivery, HttpRequest};
use super::wire;

/// Far beyond any model's, and within what the arithmetic of a 32-bit target holds.
const LARGEST_CONTEXT: u64 = 10_000_000;

pub struct ContextSize {
    /// None once it has been handed out, and where there is nothing to ask.
    request: Option<HttpRequest>,
    /// The size decides the prompts, so saved replies are found only with the size that was told last.
    file: String,
    unread: bool,
}

impl ContextSize {
    pub fn new(config: &ModelConfig, address: &Address) -> Self {
        let root = address.base.strip_suffix("/v1").unwrap_or(&address.base);
        let url = match config.provider {
            _ if config.context_tokens > 0 => None,
            Provider::LmStudio => Some(format!("{root}/api/v1/models")),
            Provider::LlamaCpp => Some(format!("{root}/props")),
            Provider::Openrouter | Provider::Compatible => Some(format!("{}/models", address.base)),
            _ => None,
        };
        Self {
            unread: url.is_some(),
            request: url.map(|url| wire::http(config, url, None)),
            file: format!("{}.json", cache::digest(&["context size", &address.base, &config.model])),
        }
    }

    pub fn file_to_recall(&mut self) -> Option<String> {
        std::mem::take(&mut self.unread).then(|| self.file.clone())
    }

    pub fn recalled(&self, files: &[CacheFile]) -> Option<usize> {
        let tokens = size(&files.iter().find(|file| file.name == self.file)?.text.parse().ok()?)?;
        (tokens >= SMALLEST_CONTEXT).then_some(tokens)
    }

    pub fn request_once(&mut self) -> Option<HttpRequest> {
        self.request.take()
    }

    /// The size, and the file to keep it in. None when the question failed: the real request will say why.
    pub fn told(&self, config: &ModelConfig, delivery: &Delivery) -> Result<Option<(usize, CacheFile)>> {
        let Ok(body) = delivery.response().and_then(wire::body) else { return Ok(None) };
        let tokens = size_in(&body, &config.model).unwrap_or(config.provider.facts().context_tokens);
        if tokens < SMALLEST_CONTEXT {
            return Err(Problem::bad_input(format!(
                "{} has a context of {tokens} tokens on this server. Load it with {SMALLEST_CONTEXT} or more.",
                config.model
            )));
        }
        Ok(Some((tokens, CacheFile { name: self.file.clone(), text: tokens.to_string() })))
    }
}

fn size_in(body: &Value, model: &str) -> Option<usize> {
    // LM Studio also gives the most that a model could take, but only the loaded size holds.
    let loaded = list(&body["models"]).iter().find_map(|entry| {
        let instance = list(&entry["loaded_instances"]).iter().find(|one| one["id"] == model || entry["key"] == model);
        size(&instance?["config"]["context_length"])
    });
    let listed = list(&body["data"]).iter().find(|entry| entry["id"] == model).and_then(|entry| {
        let usual = ["context_length", "max_model_len", "context_window"].map(|field| &entry[field]);
        [&entry["top_provider"]["context_length"]].into_iter().chain(usual).find_map(size)
    });
    loaded.or(listed).or_else(|| size(&body["default_generation_settings"]["n_ctx"]))
}

fn size(value: &Value) -> Option<usize> {
    usize::try_from(value.as_u64().filter(|&tokens| tokens > 0)?.min(LARGEST_CONTEXT)).ok()
}
