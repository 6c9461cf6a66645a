//! Which speech server the user chose.

use debrief_audio::{Service, SpeechProvider};
use debrief_campaign::audience::Public;
use debrief_llm::address::Address;
use debrief_llm::failure::Failure;
use debrief_llm::{ModelConfig, retry};
use debrief_text::problem::{Problem, ProblemCode, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpeechFacts {
    #[tsify(type = r#""whisper-cpp" | "compatible" | "groq" | "openai" | "deepgram""#)]
    provider: SpeechProvider,
    pub label: &'static str,
    /// The usual address; empty when there is none.
    base_url: &'static str,
    /// The usual model.
    model: &'static str,
    key_variable: Option<&'static str>,
}

pub fn facts(provider: SpeechProvider) -> SpeechFacts {
    let (label, base_url, model, key_variable) = match provider {
        SpeechProvider::WhisperCpp => ("whisper.cpp", "http://127.0.0.1:8080", "whisper", None),
        SpeechProvider::Compatible => ("OpenAI-compatible server", "", "whisper-1", None),
        SpeechProvider::Groq => {
            ("Groq", "https://api.groq.com/openai/v1", "whisper-large-v3-turbo", Some("GROQ_API_KEY"))
        }
        SpeechProvider::Openai => ("OpenAI", "https://api.openai.com/v1", "gpt-transcribe", Some("OPENAI_API_KEY")),
        SpeechProvider::Deepgram => ("Deepgram", "https://api.deepgram.com/v1", "nova-3", Some("DEEPGRAM_API_KEY")),
    };
    SpeechFacts { provider, label, base_url, model, key_variable }
}

/// An empty text, or zero, stands for the usual value.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpeechConfig {
    #[tsify(type = r#"SpeechFacts["provider"]"#)]
    provider: SpeechProvider,
    base_url: String,
    model: String,
    timeout_seconds: u32,
}

pub struct Server {
    pub provider: SpeechProvider,
    pub address: Address,
    /// As the model client's addresses and messages take it.
    pub config: ModelConfig,
}

impl Server {
    pub fn new(SpeechConfig { provider, base_url, model, timeout_seconds }: &SpeechConfig) -> Result<Self> {
        let or = |typed: &str, usual: &str| if typed.trim().is_empty() { usual } else { typed.trim() }.to_owned();
        let (url, model) = (or(base_url, facts(*provider).base_url), or(model, facts(*provider).model));
        // People paste a whole endpoint too.
        let url = url.trim_end_matches('/');
        let url = ["/audio/transcriptions", "/inference", "/listen"]
            .iter()
            .find_map(|end| url.strip_suffix(end))
            .unwrap_or(url);
        let config = serde_json::json!({
            "provider": "compatible", "baseUrl": url, "model": model, "timeoutSeconds": timeout_seconds,
        });
        let config =
            serde_json::from_value(config).map_err(|error| Problem::new(ProblemCode::Internal, error.to_string()))?;
        let mut address = Address::of(&config)
            .map_err(|problem| Problem::bad_input(problem.message.replace("model server", "speech server")))?;
        if *provider == SpeechProvider::WhisperCpp && !url.ends_with("/v1") {
            address.base = address.base.trim_end_matches("/v1").to_owned();
        }
        Ok(Self { provider: *provider, address, config })
    }

    pub fn service(&self, names: &Public<Vec<String>>, language: Option<String>) -> Service {
        Service {
            provider: self.provider,
            base_url: self.address.base.clone(),
            model: self.config.model.clone(),
            language,
            names: names.to_vec(),
        }
    }

    /// In the model client's words, but where those advise on text.
    pub fn explain(&self, failure: &Failure) -> String {
        let host = &self.address.host;
        match failure {
            Failure::Timeout => format!("{host} did not answer within {} s.", self.config.timeout_ms() / 1000),
            Failure::Overflow => format!("{host} found the upload too large."),
            Failure::Refused(detail) => format!("{host} declined to answer ({detail})."),
            Failure::Malformed(fault) => format!("The reply from {host} {fault}. Check the address and the provider."),
            _ => retry::explain(failure, &self.config, &self.address),
        }
    }
}
