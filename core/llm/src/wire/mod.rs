//! The three protocols: how a task is sent, and how its reply is unwrapped.

mod anthropic;
pub mod command;
mod ollama;
mod openai;

use debrief_text::Order;
use serde_json::{Value, json};

use super::address::Address;
use super::config::{ModelConfig, Provider};
use super::consult::Work;
use super::failure::{self, Failure, Feature};
use super::question::Prompt;
use super::schema::{self, list};
use super::step::{HttpRequest, HttpResponse};

const NOT_THE_PROTOCOL: Failure = Failure::Malformed("is not what a model server sends");

const SHORTEST_REPLY_LIMIT: usize = 1000;

/// What a run has learnt about its server.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dialect {
    no_schema: bool,
    no_effort: bool,
    swapped_limit_field: bool,
    reply_halvings: u32,
}

impl Dialect {
    /// Does without `feature` from now on. False when that has been tried already.
    pub fn avoid(&mut self, feature: Feature, config: &ModelConfig) -> bool {
        let drop = |dropped: &mut bool| !std::mem::replace(dropped, true);
        match feature {
            Feature::Schema => drop(&mut self.no_schema),
            Feature::Effort => drop(&mut self.no_effort),
            Feature::EffortOrSchema => drop(&mut self.no_effort) || drop(&mut self.no_schema),
            Feature::LimitField => drop(&mut self.swapped_limit_field),
            Feature::LongReply => {
                self.reply_halvings += 1;
                self.reply_limit(config) >= SHORTEST_REPLY_LIMIT
            }
        }
    }

    /// Thinking counts towards the limit, so it gets as much again, but for the two servers that can do without it.
    fn reply_limit(&self, config: &ModelConfig) -> usize {
        let shares = if matches!(config.provider, Provider::Ollama | Provider::LlamaCpp) { 1 } else { 2 };
        (config.reply_tokens() * shares).checked_shr(self.reply_halvings).unwrap_or(0)
    }
}

struct Chat<'a> {
    config: &'a ModelConfig,
    dialect: &'a Dialect,
    system: &'a str,
    user: String,
    schema: Option<Value>,
    reply_tokens: usize,
}

impl Chat<'_> {
    fn messages(&self) -> Value {
        json!([{ "role": "system", "content": self.system }, { "role": "user", "content": self.user }])
    }
}

pub fn request(
    config: &ModelConfig,
    address: &Address,
    dialect: &Dialect,
    work: &Work,
    complaint: Option<&str>,
) -> HttpRequest {
    let (path, body) = match (work, config.provider) {
        (Work::Chat(prompt), provider) => {
            let reminder = complaint.map(|fault| format!(" Take care: your last reply {fault}.")).unwrap_or_default();
            if config.is_command() {
                return http(config, String::new(), Some(prompt.as_message() + &reminder));
            }
            let schema = (!dialect.no_schema).then(|| schema::for_wire(&prompt.schema));
            let reply_tokens = dialect.reply_limit(config).min(config.context().saturating_sub(prompt.tokens()));
            let user = prompt.user.clone() + &reminder;
            let chat = Chat { config, dialect, system: &prompt.system, user, schema, reply_tokens };
            match provider {
                Provider::Ollama => ("/api/chat", Some(ollama::body(&chat))),
                Provider::Anthropic => ("/messages", Some(anthropic::body(&chat))),
                _ => ("/chat/completions", Some(openai::body(&chat))),
            }
        }
        (Work::Embed(texts), provider) => {
            let path = if provider == Provider::Ollama { "/api/embed" } else { "/embeddings" };
            (path, Some(json!({ "model": config.model, "input": texts })))
        }
        (Work::ListModels, Provider::Ollama) => ("/api/tags", None),
        (Work::ListModels, Provider::Anthropic) => ("/models?limit=1000", None),
        (Work::ListModels, _) => ("/models", None),
    };
    http(config, format!("{}{path}", address.base), body.map(|body| body.to_string()))
}

pub fn http(config: &ModelConfig, url: String, body: Option<String>) -> HttpRequest {
    let (headers, key_header) = match config.provider {
        Provider::Anthropic => (anthropic::HEADERS.as_slice(), ("x-api-key", "")),
        _ => ([].as_slice(), ("authorization", "Bearer ")),
    };
    HttpRequest {
        url,
        headers: headers
            .iter()
            .copied()
            .chain(body.is_some().then_some(("content-type", "application/json")))
            .collect(),
        key_header,
        timeout_ms: if body.is_some() { config.timeout_ms() } else { config.timeout_ms().min(20_000) },
        body,
        wait_ms: 0,
    }
}

/// The JSON of a response that reports no error.
pub fn body(response: &HttpResponse) -> Result<Value, Failure> {
    let body: Value = serde_json::from_str(response.body.trim_start_matches('\u{feff}')).unwrap_or_default();
    match failure::in_response(response, &body) {
        Some(failure) => Err(failure),
        None if body.is_null() => Err(NOT_THE_PROTOCOL),
        None => Ok(body),
    }
}

/// What the model wrote.
pub fn text(provider: Provider, body: &Value, prompt: &Prompt) -> Result<String, Failure> {
    match provider {
        Provider::Ollama => ollama::text(body),
        Provider::Anthropic => anthropic::text(body),
        _ => openai::text(body, prompt),
    }
}

pub fn vectors(body: &Value, count: usize) -> Result<Value, Failure> {
    let mut numbered: Vec<&Value> = list(&body["data"]).iter().collect();
    numbered.order_by_key(|entry| entry["index"].as_u64());
    let vectors: Vec<&Value> =
        numbered.iter().map(|entry| &entry["embedding"]).chain(list(&body["embeddings"])).collect();
    let width = vectors.first().map_or(0, |first| list(first).len());
    let is_whole = |vector: &&Value| list(vector).len() == width && list(vector).iter().all(Value::is_number);
    if vectors.len() != count || width == 0 || !vectors.iter().all(is_whole) {
        return Err(Failure::Malformed("does not hold one vector for each text"));
    }
    Ok(json!(vectors))
}

pub fn models(body: &Value) -> Result<Value, Failure> {
    let entries = [&body["data"], &body["models"], body].into_iter().find_map(Value::as_array);
    let names =
        entries.ok_or(NOT_THE_PROTOCOL)?.iter().filter_map(|entry| entry["id"].as_str().or(entry["name"].as_str()));
    let mut names: Vec<&str> = names.collect();
    names.order();
    names.dedup();
    Ok(json!(names))
}
