//! OpenAI's Chat Completions, which most other servers speak too.

use serde_json::{Value, json};

use super::{Chat, NOT_THE_PROTOCOL};
use crate::config::Provider;
use crate::failure::{Failure, shortened};
use crate::question::Prompt;
use crate::schema::list;

/// With no temperature, which reasoning models reject, and no field that a strict server would not know.
pub fn body(chat: &Chat) -> Value {
    let provider = chat.config.provider;
    let mut body = json!({ "model": chat.config.model, "messages": chat.messages() });
    let newer_field = (provider == Provider::Openai) != chat.dialect.swapped_limit_field;
    body[if newer_field { "max_completion_tokens" } else { "max_tokens" }] = json!(chat.reply_tokens);
    if let Some(schema) = &chat.schema {
        let format = json!({ "name": "answer", "strict": true, "schema": schema });
        body["response_format"] = json!({ "type": "json_schema", "json_schema": format });
    }
    if provider == Provider::Openrouter {
        // Otherwise it may ignore the schema, and cut the middle out of a long prompt.
        body["provider"] = json!({ "require_parameters": true });
        body["plugins"] = json!([{ "id": "context-compression", "enabled": false }]);
    }
    match provider {
        _ if chat.dialect.no_effort => {}
        Provider::Openai | Provider::Gemini => body["reasoning_effort"] = json!("low"),
        Provider::Openrouter => body["reasoning"] = json!({ "effort": "low" }),
        Provider::LlamaCpp => body["reasoning_effort"] = json!("none"),
        _ => {}
    }
    body
}

pub fn text(body: &Value, prompt: &Prompt) -> Result<String, Failure> {
    let choice = body["choices"].get(0).ok_or(NOT_THE_PROTOCOL)?;
    let message = &choice["message"];
    if let Some(refusal) = message["refusal"].as_str().filter(|refusal| !refusal.is_empty()) {
        return Err(Failure::Refused(shortened(refusal)));
    }
    if was_truncated(body, prompt) {
        return Err(Failure::Overflow);
    }
    let parts = list(&message["content"]).iter().map(|part| &part["text"]);
    let content: String = parts.chain([&message["content"]]).filter_map(Value::as_str).collect();
    match choice["finish_reason"].as_str() {
        // Gemini adds its reason: `content_filter: PROHIBITED_CONTENT`.
        Some(reason) if reason.starts_with("content_filter") => {
            Err(Failure::Refused("a content filter stopped it".to_owned()))
        }
        Some("length") => Err(Failure::CutOff(content)),
        // LM Studio can file a thinking model's whole answer under its reasoning.
        _ if content.trim().is_empty() => Ok(message["reasoning_content"].as_str().unwrap_or_default().to_owned()),
        _ => Ok(content),
    }
}

/// Some servers cut a prompt to their context without a word. No tokenizer gets seven characters into each token.
fn was_truncated(body: &Value, prompt: &Prompt) -> bool {
    let characters = (prompt.system.chars().count() + prompt.user.chars().count()) as u64;
    body["usage"]["prompt_tokens"].as_u64().is_some_and(|read| read >= 1000 && read < characters / 7)
}
