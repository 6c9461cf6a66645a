//! What went wrong with a request, read from any provider's error.

use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;

use super::schema::list;
use super::step::HttpResponse;

const LONGEST_DETAIL: usize = 240;

/// A `String` is the server's own explanation, shortened.
#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Unreachable(String),
    Timeout,
    /// A phone stopped the app, and the request with it. That says nothing of the server or of the request's size.
    Suspended,
    /// Rate-limited, overloaded or broken for now.
    Busy {
        detail: String,
        wait_ms: Option<u32>,
        /// It reports a fault of its own, which waiting seldom mends.
        broken: bool,
    },
    /// The server's words are left out, since they often repeat part of the key.
    WrongKey,
    NoCredit(String),
    NotFound(String),
    Redirected,
    /// The prompt does not fit in the model's context.
    Overflow,
    /// The reply reached its length limit, with this text so far.
    CutOff(String),
    Refused(String),
    /// Completes "The reply ...".
    Malformed(&'static str),
    /// The server does not take this part of the request.
    Unsupported(Feature, String),
    Rejected(String),
    /// The model command ended with this code.
    Exited(u16, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Schema,
    /// The request to think little.
    Effort,
    /// One of the two: OpenRouter does not say which it found no provider for.
    EffortOrSchema,
    /// The name of the field that limits the reply's length.
    LimitField,
    /// A limit that high.
    LongReply,
}

/// The failure that a response reports, if any. Some gateways report one with status 200.
pub fn in_response(response: &HttpResponse, body: &Value) -> Option<Failure> {
    // Gemini wraps its errors in a list.
    let body = body.get(0).unwrap_or(body);
    let error = [&body["error"], &body["choices"][0]["error"]].into_iter().find(|error| !error.is_null());
    let status = match (response.status, error) {
        (200..=299, None) => return None,
        (200..=299, Some(error)) => error["code"].as_u64().unwrap_or(502),
        (status, _) => u64::from(status),
    };
    let error = error.unwrap_or(body);
    let message = [error, &error["message"], &error["detail"]].into_iter().find_map(Value::as_str);
    let plain_body = Some(response.body.as_str()).filter(|text| !text.trim_start().starts_with(['<', '{', '[']));
    let words = [message.or(plain_body).map(str::to_owned), upstream(&error["metadata"])];
    let detail = match shortened(&words.into_iter().flatten().collect::<Vec<_>>().join(": ")) {
        words if words.is_empty() => format!("status {status}"),
        words => format!("status {status}: {words}"),
    };
    let said = format!("{detail} {} {}", error["type"], error["code"]).to_lowercase();
    let wait_ms = retry_after(response).or_else(|| retry_delay(error));
    Some(classify(response, status, &said, detail, wait_ms))
}

/// OpenRouter's own message says only that a provider failed. What the provider said is in `raw`, often as JSON text.
fn upstream(metadata: &Value) -> Option<String> {
    let raw = metadata.get("raw").filter(|raw| !raw.is_null())?;
    let parsed: Option<Value> = raw.as_str().and_then(|text| text.parse().ok());
    let raw = parsed.as_ref().unwrap_or(raw);
    let message = [raw, &raw["error"]["message"], &raw["message"], &raw["error"]].into_iter().find_map(Value::as_str);
    let words = message.map_or_else(|| raw.to_string(), str::to_owned);
    Some(metadata["provider_name"].as_str().map(|name| format!("{name}: {words}")).unwrap_or(words))
}

/// Whether an error, in lower case, says that the prompt is too long.
pub fn overflows(said: &str) -> bool {
    let context =
        ["context length", "context_length", "context size", "context_size", "context window", "context limit"];
    let prompt = ["prompt is too long", "request too large", "input token count", "input tokens exceed", "n_ctx"];
    context.iter().chain(&prompt).any(|phrase| said.contains(phrase))
}

fn classify(response: &HttpResponse, status: u64, said: &str, detail: String, wait_ms: Option<u32>) -> Failure {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    let should_retry = match response.header("x-should-retry") {
        Some("true") => true,
        Some("false") => false,
        _ => matches!(status, 408 | 409 | 429 | 500 | 502..),
    };
    let spent = says(&["insufficient_quota", "credit balance", "billing_", " spend", "usage limit"]);
    match status {
        300..=399 => Failure::Redirected,
        401 => Failure::WrongKey,
        400 | 403 if says(&["api key", "api_key", "api-key"]) => Failure::WrongKey,
        403 if says(&["moderation", "flagged"]) => Failure::Refused(detail),
        _ if status == 402 || (spent && wait_ms.is_none()) => Failure::NoCredit(detail),
        _ if status == 413 || overflows(said) => Failure::Overflow,
        _ if says(&["requested parameters"]) => Failure::Unsupported(Feature::EffortOrSchema, detail),
        404 => Failure::NotFound(detail),
        400 | 422 if says(&["effort", "thinking level", "thinking is not", "support thinking"]) => {
            Failure::Unsupported(Feature::Effort, detail)
        }
        _ if says(&["response_format", "json_schema", "output_config", "output format", "structured output"])
            || says(&["grammar"]) =>
        {
            Failure::Unsupported(Feature::Schema, detail)
        }
        400 | 422 if says(&["schema"]) => Failure::Unsupported(Feature::Schema, detail),
        400 | 422 if says(&["max_tokens", "max_completion_tokens"]) => {
            let unknown = says(&["unsupported", "not supported", "unknown", "unrecognized", "not permitted"]);
            Failure::Unsupported(if unknown { Feature::LimitField } else { Feature::LongReply }, detail)
        }
        _ if should_retry => Failure::Busy { detail, wait_ms, broken: status == 500 },
        _ => Failure::Rejected(detail),
    }
}

fn retry_after(response: &HttpResponse) -> Option<u32> {
    let number = |name| response.header(name)?.parse::<f64>().ok().filter(|number| number.is_finite());
    let until_date = || {
        let date = DateTimeParser::new().parse_timestamp(response.header("retry-after")?).ok()?;
        Some(date.as_millisecond() as f64 - response.received_at)
    };
    let wait = number("retry-after-ms").or_else(|| Some(number("retry-after")? * 1000.0)).or_else(until_date)?;
    // The cast saturates, so a date in the past means no wait.
    Some(wait as u32)
}

/// Gemini sends no header, but a detail such as `"retryDelay": "41s"`.
fn retry_delay(error: &Value) -> Option<u32> {
    let delay = list(&error["details"]).iter().find_map(|detail| detail["retryDelay"].as_str())?;
    let seconds: f64 = delay.strip_suffix('s')?.parse().ok()?;
    // It is rounded down, and asking a moment early would be refused again.
    Some(((seconds + 1.0) * 1000.0) as u32)
}

/// Untrusted text, made fit for a message.
pub fn shortened(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_DETAIL).map(|c| if c.is_control() { ' ' } else { c }).collect();
    start.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').to_owned()
}
