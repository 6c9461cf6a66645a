//! Sound as a request, in each server's protocol.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::provider::{Service, SpeechProvider};
use crate::resample::RATE;

const BOUNDARY: &str = "session-debrief-7f3a9c1e5b2d48f6a0c4e8b1";
const MULTIPART: &str = "multipart/form-data; boundary=session-debrief-7f3a9c1e5b2d48f6a0c4e8b1";

#[derive(Debug, Clone)]
pub struct Upload {
    pub url: String,
    pub content_type: &'static str,
    /// What goes in front of the key in the `Authorization` header.
    pub key_prefix: &'static str,
    pub body: Vec<u8>,
}

impl Service {
    /// `diarize` asks who speaks.
    pub fn upload(&self, sound: &[i16], diarize: bool) -> Upload {
        if self.provider == SpeechProvider::Deepgram {
            let url = format!("{}/listen?{}", self.base_url, self.query(diarize));
            return Upload { url, content_type: "audio/wav", key_prefix: "Token ", body: wav(sound) };
        }
        // whisper.cpp has a path of its own, unless it was started with OpenAI's.
        let is_own = self.provider == SpeechProvider::WhisperCpp && !self.base_url.ends_with("/v1");
        let url = format!("{}/{}", self.base_url, if is_own { "inference" } else { "audio/transcriptions" });
        let part = |name: &str| format!("--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"{name}\"");
        let mut body = Vec::new();
        for (name, value) in self.fields() {
            body.extend(format!("{}\r\n\r\n{value}\r\n", part(name)).bytes());
        }
        body.extend(format!("{}; filename=\"speech.wav\"\r\nContent-Type: audio/wav\r\n\r\n", part("file")).bytes());
        body.extend(wav(sound));
        body.extend(format!("\r\n--{BOUNDARY}--\r\n").bytes());
        Upload { url, content_type: MULTIPART, key_prefix: "Bearer ", body }
    }

    fn fields(&self) -> Vec<(&'static str, String)> {
        let format = if self.gives_times() { "verbose_json" } else { "json" };
        let mut fields = vec![("model", self.model.clone()), ("response_format", format.to_owned())];
        let (names, language) = (self.vocabulary(), self.language.clone());
        if self.model.starts_with("gpt-transcribe") {
            fields.extend(names.into_iter().map(|name| ("keywords[]", name.to_owned())));
            fields.extend(language.map(|code| ("languages[]", code)));
            return fields;
        }
        if !names.is_empty() {
            fields.push(("prompt", format!("{}.", names.join(", "))));
        }
        if self.provider == SpeechProvider::WhisperCpp {
            // Left to itself it assumes English, and wraps its segments in mid-sentence.
            fields.extend([("language", language.unwrap_or("auto".to_owned())), ("max_len", "1000".to_owned())]);
        } else {
            fields.extend(language.map(|code| ("language", code)));
        }
        fields
    }

    fn query(&self, diarize: bool) -> String {
        let mut fields = vec![("model", self.model.as_str()), ("utterances", "true"), ("smart_format", "true")];
        // Keeps the sound out of Deepgram's training.
        fields.push(("mip_opt_out", "true"));
        fields.extend(diarize.then_some(("diarize_model", "latest")));
        fields.push(self.language.as_deref().map_or(("detect_language", "true"), |code| ("language", code)));
        let term = if self.model.starts_with("nova-2") { "keywords" } else { "keyterm" };
        fields.extend(self.vocabulary().into_iter().map(|name| (term, name)));
        const RESERVED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-');
        let pairs = fields.into_iter().map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, RESERVED)));
        pairs.collect::<Vec<_>>().join("&")
    }
}

/// The one format that every server takes.
fn wav(sound: &[i16]) -> Vec<u8> {
    let size = sound.len() as u32 * 2;
    // Plain samples in one channel, of two bytes and sixteen bits.
    let format = [16, 0x0001_0001, RATE, RATE * 2, 0x0010_0002].map(u32::to_le_bytes).concat();
    let header: [&[u8]; 6] = [b"RIFF", &(size + 36).to_le_bytes(), b"WAVEfmt ", &format, b"data", &size.to_le_bytes()];
    let mut bytes = header.concat();
    bytes.extend(sound.iter().flat_map(|sample| sample.to_le_bytes()));
    bytes
}
