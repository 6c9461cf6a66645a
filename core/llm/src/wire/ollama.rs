//! Ollama's native API, the only one of its two that can set the context size.

use serde_json::{Value, json};

use super::{Chat, NOT_THE_PROTOCOL};
use crate::failure::Failure;

pub fn body(chat: &Chat) -> Value {
    // Thinking would use up the reply's room, and GPT-OSS takes only a level.
    let think = if chat.config.model.contains("gpt-oss") { json!("low") } else { json!(false) };
    let mut body = json!({
        "model": chat.config.model,
        "messages": chat.messages(),
        "stream": false,
        "think": think,
        // Without these two, a prompt that is too long silently loses its instructions.
        "truncate": false,
        "shift": false,
        "options": { "num_ctx": chat.config.context(), "num_predict": chat.reply_tokens, "temperature": 0.2 },
    });
    if let Some(schema) = &chat.schema {
        body["format"] = schema.clone();
    }
    body
}

pub fn text(body: &Value) -> Result<String, Failure> {
    let text = body["message"]["content"].as_str().ok_or(NOT_THE_PROTOCOL)?.to_owned();
    // Ollama gives up on a model that repeats itself, and then reports the reply as not done.
    if body["done_reason"] == "length" || body["done"] == false { Err(Failure::CutOff(text)) } else { Ok(text) }
}
