//! The speech servers, and what each can do.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpeechProvider {
    WhisperCpp,
    /// Any other server that speaks OpenAI's protocol.
    Compatible,
    Groq,
    Openai,
    Deepgram,
}

impl SpeechProvider {
    pub const ALL: [Self; 5] = [Self::WhisperCpp, Self::Compatible, Self::Groq, Self::Openai, Self::Deepgram];
}

/// A server, and what it is told about the game.
#[derive(Debug, Clone)]
pub struct Service {
    pub provider: SpeechProvider,
    /// With no slash at the end.
    pub base_url: String,
    pub model: String,
    /// A two-letter code; none to have the server tell.
    pub language: Option<String>,
    /// The likeliest first. Those that do not fit are left out.
    pub names: Vec<String>,
}

impl Service {
    /// Whether its replies say when each sentence was spoken.
    pub(crate) fn gives_times(&self) -> bool {
        !self.model.starts_with("gpt-")
    }

    pub fn tells_voices_apart(&self) -> bool {
        self.provider == SpeechProvider::Deepgram
    }

    /// Whisper hears half a minute at a time, and heeds the names only in the first. Voices are told apart better in
    /// more: four minutes and the samples that lead them come to 9.6 MB.
    pub(crate) fn longest_upload(&self) -> u32 {
        if self.tells_voices_apart() { 240_000 } else { 29_000 }
    }

    /// The names that are sent. Whisper takes 224 tokens and Deepgram 500, and an invented name has one for every two
    /// or three bytes.
    pub fn vocabulary(&self) -> Vec<&str> {
        let mut room: usize = if self.tells_voices_apart() { 1000 } else { 500 };
        // OpenAI refuses a whole request for one such character.
        let is_plain = |name: &&str| !name.contains(|c: char| c.is_control() || c == '<' || c == '>');
        let fits = |name: &&str| room.checked_sub(name.len() + 2).inspect(|left| room = *left).is_some();
        self.names.iter().map(String::as_str).filter(is_plain).filter(fits).collect()
    }
}
