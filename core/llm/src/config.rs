//! Which model the user chose, and how it should write.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Below this, the instructions leave no room for a transcript.
pub const SMALLEST_CONTEXT: usize = 4096;
/// Chats, and many hosted models with a large context, write no more than about this much.
const LONGEST_REPLY: usize = 16_000;
const HOSTED_AT_ONCE: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Ollama,
    LmStudio,
    LlamaCpp,
    Openai,
    Anthropic,
    Gemini,
    Openrouter,
    /// Any other server that speaks OpenAI's protocol.
    Compatible,
    /// The user carries prompts and replies: by copy and paste, or as files.
    Exchange,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProviderFacts {
    pub provider: Provider,
    pub label: &'static str,
    /// The usual address; empty when there is none.
    pub base_url: &'static str,
    pub context_tokens: usize,
    /// The environment variable in which its own tools expect the key; none when it works without a key.
    pub key_variable: Option<&'static str>,
}

impl Provider {
    pub const ALL: [Self; 9] = [
        Self::Ollama,
        Self::LmStudio,
        Self::LlamaCpp,
        Self::Openai,
        Self::Anthropic,
        Self::Gemini,
        Self::Openrouter,
        Self::Compatible,
        Self::Exchange,
    ];

    pub fn facts(self) -> ProviderFacts {
        let (label, base_url, context_tokens, key_variable) = match self {
            Self::Ollama => ("Ollama", "http://127.0.0.1:11434", 16_384, None),
            Self::LmStudio => ("LM Studio", "http://127.0.0.1:1234/v1", 8192, None),
            Self::LlamaCpp => ("llama.cpp", "http://127.0.0.1:8080/v1", 8192, None),
            Self::Openai => ("OpenAI", "https://api.openai.com/v1", 200_000, Some("OPENAI_API_KEY")),
            Self::Anthropic => ("Anthropic", "https://api.anthropic.com/v1", 200_000, Some("ANTHROPIC_API_KEY")),
            Self::Gemini => {
                ("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", 1_000_000, Some("GEMINI_API_KEY"))
            }
            Self::Openrouter => ("OpenRouter", "https://openrouter.ai/api/v1", 128_000, Some("OPENROUTER_API_KEY")),
            Self::Compatible => ("OpenAI-compatible server", "", 8192, None),
            Self::Exchange => ("Copy and paste", "", 200_000, None),
        };
        ProviderFacts { provider: self, label, base_url, context_tokens, key_variable }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    Short,
    #[default]
    Standard,
    Long,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    #[default]
    Archivist,
    Storyteller,
    /// The party's own journal, written as "we".
    Journal,
}

/// The key is no part of it: the shell adds that to each request, so that the core can never repeat it.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelConfig {
    pub provider: Provider,
    #[serde(default)]
    pub model: String,
    /// Empty for the provider's usual address.
    #[serde(default)]
    pub base_url: String,
    /// Zero for the provider's usual size.
    #[serde(default)]
    pub context_tokens: usize,
    /// For one request. Zero for ten minutes.
    #[serde(default)]
    pub timeout_seconds: u32,
    #[serde(default)]
    pub length: Length,
    #[serde(default)]
    pub voice: Voice,
    #[serde(default)]
    pub allow_private: bool,
    /// With `exchange`: the command line that carries the prompts in the user's place. Only the shell runs it.
    #[serde(default)]
    pub command: String,
}

impl ModelConfig {
    pub(super) fn is_command(&self) -> bool {
        self.provider == Provider::Exchange && !self.command.is_empty()
    }

    pub(super) fn is_by_hand(&self) -> bool {
        self.provider == Provider::Exchange && self.command.is_empty()
    }

    /// A server of the user's own would only queue the others, while their time limits run.
    pub(super) fn requests_at_once(&self) -> usize {
        if self.provider.facts().key_variable.is_some() { HOSTED_AT_ONCE } else { 1 }
    }

    pub(super) fn limit_time(&mut self, seconds: u32) {
        self.timeout_seconds = seconds.min(self.timeout_ms() / 1000);
    }

    pub fn context(&self) -> usize {
        if self.context_tokens == 0 { self.provider.facts().context_tokens } else { self.context_tokens }
    }

    /// The share of the context that is kept free for the reply.
    pub fn reply_tokens(&self) -> usize {
        (self.context() / 4 + 256).min(LONGEST_REPLY)
    }

    pub fn timeout_ms(&self) -> u32 {
        if self.timeout_seconds == 0 { 600_000 } else { self.timeout_seconds.min(86_400) * 1000 }
    }
}
