//! The sound files among what the user handed over.

use std::io::{BufReader, Read};
use std::sync::Arc;

use zip::{CompressionMethod, ZipArchive};

use crate::bytes::{Content, ReadAt, Window};
use crate::{Result, Unreadable};

/// Only the choice among a zip's members depends on these: a format is told by its content.
const EXTENSIONS: [&str; 10] = ["aac", "flac", "m4a", "mp3", "mp4", "oga", "ogg", "opus", "wav", "webm"];
const MOST_MEMBERS: usize = 100;

#[derive(Clone)]
pub struct Source {
    /// Without its folders.
    pub name: String,
    /// Which of the files that were handed over it is, or is in.
    pub file: usize,
    pub is_zipped: bool,
    pub(crate) window: Window,
    inflated: Option<u64>,
}

impl Source {
    /// The file itself, or the recordings in it if it is a zip.
    pub fn within(name: &str, file: usize, bytes: Arc<dyn ReadAt>) -> Result<Vec<Self>> {
        let window = Window::new(Arc::clone(&bytes), 0..bytes.size());
        let whole = Self { name: name.to_owned(), file, is_zipped: false, window, inflated: None };
        if whole.head()?.starts_with(b"PK") { whole.members(&bytes) } else { Ok(vec![whole]) }
    }

    pub(crate) fn content(&self) -> Content {
        Content::new(self.window.clone(), self.inflated)
    }

    /// Its first few bytes.
    pub(crate) fn head(&self) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        match self.content().take(12).read_to_end(&mut head) {
            Ok(0) => Err(self.refusal("is empty. Check that the recording was saved, and copied in full.")),
            Ok(_) => Ok(head),
            Err(error) => Err(self.refusal(&format!("could not be read: {error}."))),
        }
    }

    pub(crate) fn refusal(&self, cause: &str) -> Unreadable {
        Unreadable(format!("{} {cause}", self.name))
    }

    fn members(&self, bytes: &Arc<dyn ReadAt>) -> Result<Vec<Self>> {
        let damaged = |_| self.refusal("is a damaged or unfinished zip. Download it again.");
        let mut archive = ZipArchive::new(BufReader::new(self.window.clone())).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            let path = member.name().map_err(damaged)?;
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
            // macOS adds a hidden twin of every file.
            if name.starts_with('.') || !EXTENSIONS.contains(&extension.as_str()) {
                continue;
            }
            let inflated = match member.compression() {
                _ if member.encrypted() => return Err(self.refusal("has a password. Unpack it, and use its files.")),
                CompressionMethod::Stored => None,
                CompressionMethod::Deflated => Some(member.size()),
                _ => return Err(self.refusal("is packed in an unusual way. Unpack it, and use its files.")),
            };
            if members.len() == MOST_MEMBERS {
                return Err(self.refusal("holds over 100 recordings, far more than one session's."));
            }
            let start = member.data_start().unwrap_or_default();
            let window = Window::new(Arc::clone(bytes), start..start.saturating_add(member.compressed_size()));
            members.push(Self { name: name.to_owned(), file: self.file, is_zipped: true, window, inflated });
        }
        if members.is_empty() {
            return Err(self.refusal("holds no recordings. If it holds transcripts, unpack it and use those."));
        }
        Ok(members)
    }
}
