//! The transcriptions under way. The core decides every step, and the shell carries it out.

use std::collections::BTreeMap;
use std::sync::Arc;

use debrief_audio::{Heard, Listening, ReadAt, Sending, Service, Source, SpeechProvider, arrange};
use debrief_campaign::audience::Public;
use debrief_campaign::{Campaign, Folder};
use debrief_llm::disclosure::Disclosure;
use debrief_llm::step::{CacheFile, Delivery, HttpRequest, RunProgress};
use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, ProblemCode, Result};
use debrief_transcript::speakers_in_names;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::config::{self, Server, SpeechConfig, SpeechFacts};
use super::disclosure::disclose;
use super::result::{Destination, Transcribed};
use super::uploads::Uploads;
use super::{unreadable, vocabulary};

#[derive(Default)]
pub struct Transcriptions {
    running: BTreeMap<u32, Transcription>,
    started: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct TranscriptionId(u32);

#[derive(Debug, Deserialize, Tsify)]
pub struct TranscriptionRequest {
    /// One session's, in order.
    pub files: Vec<RecordingFile>,
    /// Its folder; none to do without one.
    campaign: Option<String>,
    config: SpeechConfig,
    /// Send again what has been transcribed before.
    fresh: bool,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct RecordingFile {
    pub name: String,
    /// Its path in the vault, if it has one.
    pub path: Option<String>,
    /// Wherever that is. Only files of one folder can be tracks of one part.
    pub folder: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SpeechStepRequest {
    id: TranscriptionId,
    last: SpeechOutcome,
}

/// What the shell is to do next. It answers `next` unless the step says otherwise.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum SpeechStep {
    /// `file` is the one that the next step decodes for the first time.
    Working {
        progress: RunProgress,
        file: Option<String>,
    },
    /// Read these cache files, and answer `cached`.
    Recall {
        names: Vec<String>,
    },
    /// Go on only if the user agrees.
    Disclose {
        disclosure: Disclosure,
    },
    /// Send the request with `upload` as its body, and answer `sent`.
    Send {
        request: HttpRequest,
        #[serde(with = "serde_bytes")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        upload: Vec<u8>,
        progress: RunProgress,
    },
    Save {
        file: CacheFile,
    },
    /// Go on only if the user wants another try.
    Stopped {
        cause: String,
        is_partly_done: bool,
    },
    Done {
        result: Transcribed,
    },
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SpeechOutcome {
    Next,
    Cached { files: Vec<CacheFile> },
    Sent { delivery: Delivery },
}

#[derive(Debug, Serialize, Tsify)]
pub struct SpeechProviders(Vec<SpeechFacts>);

struct Transcription {
    request: TranscriptionRequest,
    server: Server,
    service: Service,
    /// For the note.
    folder: String,
    listening: Listening,
    /// From the end of the listening on.
    uploads: Option<(Uploads, Destination)>,
}

impl SpeechProviders {
    pub fn all() -> Self {
        Self(SpeechProvider::ALL.map(config::facts).into())
    }
}

impl Transcriptions {
    /// `contents` has one for each of the request's files.
    pub fn start(
        &mut self,
        vault: &Vault,
        request: TranscriptionRequest,
        contents: Vec<Arc<dyn ReadAt>>,
    ) -> Result<TranscriptionId> {
        let server = Server::new(&request.config)?;
        let (service, folder) = match &request.campaign {
            Some(root) => {
                let Campaign { context, layout, .. } = Campaign::load(vault, root)?;
                let names = Public::of_vault(vault, false)
                    .with(root.as_str())
                    .map(|(vault, root)| vocabulary::names(&vault, root));
                let language = context.lang.as_deref().and_then(vocabulary::language_code);
                (server.service(&names, language), layout.folder(Folder::Transcripts).to_owned())
            }
            None => (server.service(&Public::default(), None), "transcripts".to_owned()),
        };
        let mut sources = Vec::new();
        for (index, (file, bytes)) in request.files.iter().zip(contents).enumerate() {
            sources.extend(Source::within(&file.name, index, bytes).map_err(unreadable)?);
        }
        let listening = Listening::new(sources).map_err(unreadable)?;
        self.started = self.started.wrapping_add(1);
        self.running.insert(self.started, Transcription { request, server, service, folder, listening, uploads: None });
        Ok(TranscriptionId(self.started))
    }

    pub fn step(&mut self, vault: &Vault, SpeechStepRequest { id, last }: SpeechStepRequest) -> Result<SpeechStep> {
        let ended = || Problem::new(ProblemCode::Internal, "This transcription has ended. Run the command again.");
        self.running.get_mut(&id.0).ok_or_else(ended)?.step(last, vault)
    }

    pub fn close(&mut self, id: TranscriptionId) {
        self.running.remove(&id.0);
    }
}

impl Transcription {
    fn step(&mut self, last: SpeechOutcome, vault: &Vault) -> Result<SpeechStep> {
        let Some((uploads, destination)) = &mut self.uploads else { return self.listen(vault) };
        let step = match last {
            SpeechOutcome::Next => None,
            SpeechOutcome::Sent { delivery } => uploads.delivered(&delivery, &self.server),
            SpeechOutcome::Cached { files } => {
                uploads.recall(&files);
                destination.remember(uploads, &self.request.files);
                let has_work = uploads.sending.left() > 0;
                has_work.then(|| SpeechStep::Disclose { disclosure: disclose(&self.server, &uploads.sending) })
            }
        };
        if let Some(step) = step {
            return Ok(step);
        }
        Ok(match uploads.next(&self.server)? {
            Some(step) => step,
            None => SpeechStep::Done { result: destination.result(uploads, &self.request.files, &self.folder, vault)? },
        })
    }

    fn listen(&mut self, vault: &Vault) -> Result<SpeechStep> {
        let Some(heard) = self.listening.advance().map_err(unreadable)? else {
            let (done, total) = self.listening.progress();
            let (message, done, total) =
                ("Finding the speech".to_owned(), (done >> 10) as usize, (total >> 10) as usize);
            let file = self.listening.current().map(|source| source.name.clone());
            return Ok(SpeechStep::Working { progress: RunProgress { message, done, total, wait_ms: 0 }, file });
        };
        let (heard, warnings) = without_repeats(heard);
        if heard.iter().all(|file| file.speech.is_empty()) {
            let names: Vec<_> = self.request.files.iter().map(|file| file.name.as_str()).collect();
            let names = names.join(", ");
            return Err(Problem::bad_input(format!("No speech was found in {names}. Was the microphone on?")));
        }
        let folder_of = |file: usize| self.request.files.get(file).map_or("", |file| file.folder.as_str());
        let tracks = arrange(heard, folder_of, speakers_in_names);
        let uploads = Uploads::new(Sending::new(self.service.clone(), tracks));
        let mut paths = self.request.files.iter().filter_map(|file| file.path.as_deref());
        let is_private = paths.any(|path| vault.preferences.privacy.hides_path(path));
        let destination = Destination::new(&uploads, is_private, warnings);
        if let Some(result) = destination.saved_whole(vault).filter(|_| !self.request.fresh) {
            return Ok(SpeechStep::Done { result });
        }
        let names = if self.request.fresh { Vec::new() } else { uploads.names.clone() };
        self.uploads = Some((uploads, destination));
        Ok(SpeechStep::Recall { names })
    }
}

/// With a warning for each file that adds nothing.
fn without_repeats(files: Vec<Heard>) -> (Vec<Heard>, Vec<String>) {
    let (mut kept, mut warnings) = (Vec::<Heard>::new(), Vec::new());
    for file in files {
        let name = &file.source.name;
        if file.speech.is_empty() {
            warnings.push(format!("No speech was found in {name}."));
        } else if let Some(twin) = kept.iter().find(|other| other.checksum == file.checksum) {
            warnings.push(format!("{name} repeats {} and was left out.", twin.source.name));
            continue;
        }
        kept.push(file);
    }
    (kept, warnings)
}
