//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Chat, NOT_THE_PROTOCOL};
use crate::failure::Failure;

pub const HEADERS: [(&str, &str); 2] =
    [("anthropic-version", "2023-06-01"), ("anthropic-dangerous-direct-browser-access", "true")];

/// With no temperature, which newer models reject.
pub fn body(chat: &Chat) -> Value {
    let mut body = json!({
        "model": chat.config.model,
        "max_tokens": chat.reply_tokens,
        "system": chat.system,
        "messages": [{ "role": "user", "content": chat.user }],
    });
    if let Some(schema) = &chat.schema {
        body["output_config"]["format"] = json!({ "type": "json_schema", "schema": schema });
    }
    if !chat.dialect.no_effort {
        body["output_config"]["effort"] = json!("low");
    }
    body
}

pub fn text(body: &Value) -> Result<String, Failure> {
    let blocks = body["content"].as_array().ok_or(NOT_THE_PROTOCOL)?;
    let text = blocks.iter().filter_map(|block| block["text"].as_str()).collect();
    match body["stop_reason"].as_str() {
        Some("refusal") => Err(Failure::Refused("a safety filter stopped it".to_owned())),
        Some("max_tokens" | "model_context_window_exceeded") => Err(Failure::CutOff(text)),
        _ => Ok(text),
    }
}
