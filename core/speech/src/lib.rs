//! From a recording to a transcript in the vault. `debrief_audio` decodes, cuts and speaks the servers' protocols; this
//! adds the campaign's names, the model client's consent, retries and errors, and the note.

mod calls;
mod config;
mod disclosure;
mod note;
mod result;
mod uploads;
mod vocabulary;

use debrief_audio::Unreadable;
use debrief_text::problem::Problem;

pub use calls::{SpeechProviders, SpeechStepRequest, TranscriptionId, TranscriptionRequest, Transcriptions};
pub use debrief_audio::ReadAt;

fn unreadable(Unreadable(message): Unreadable) -> Problem {
    Problem::bad_input(message)
}
