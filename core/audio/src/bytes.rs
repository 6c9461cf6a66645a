//! A file, or a member of a zip, read a piece at a time.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::read::DeflateDecoder;
use symphonia::core::io::{MediaSource, ReadOnlySource};

/// Each read crosses to the shell, which costs as much for a few bytes as for this many.
const BLOCK_BYTES: usize = 512 * 1024;
const LONGEST_WAV_HEAD: u64 = 8192;

/// A file that the shell lends.
pub trait ReadAt: Send + Sync {
    fn size(&self) -> u64;

    /// Fills `buffer`, which never reaches past the end.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl ReadAt for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.get(offset as usize..).unwrap_or_default().read_exact(buffer)
    }
}

/// A stretch of a file.
#[derive(Clone)]
pub struct Window {
    file: Arc<dyn ReadAt>,
    range: Range<u64>,
    position: u64,
    /// How far it has been read, shared with its clones.
    reached: Arc<AtomicU64>,
}

impl Window {
    pub fn new(file: Arc<dyn ReadAt>, range: Range<u64>) -> Self {
        let range = range.start..range.end.min(file.size());
        Self { file, range, position: 0, reached: Arc::default() }
    }

    pub fn size(&self) -> u64 {
        self.range.end.saturating_sub(self.range.start)
    }

    pub fn reached(&self) -> u64 {
        self.reached.load(Ordering::Relaxed)
    }
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.size().saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if count > 0 {
            self.file.read_at(self.range.start + self.position, &mut buffer[..count])?;
            self.position += count as u64;
            self.reached.store(self.position, Ordering::Relaxed);
        }
        Ok(count)
    }
}

impl Seek for Window {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = target(to, self.position, self.size())?;
        Ok(self.position)
    }
}

fn target(to: SeekFrom, position: u64, size: u64) -> io::Result<u64> {
    let target = match to {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::Current(step) => position.checked_add_signed(step),
        SeekFrom::End(step) => size.checked_add_signed(step),
    };
    target.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}

/// A window's content as the decoders read it.
pub struct Content {
    window: Window,
    /// Its size once inflated, if the window holds it deflated.
    inflated: Option<u64>,
    reader: Box<dyn Read + Send + Sync>,
    position: u64,
    /// Only MP4 needs to seek. Given the chance, the other formats guess a length or scan for one.
    pub seekable: bool,
}

impl Content {
    pub fn new(window: Window, inflated: Option<u64>) -> Self {
        let reader = Self::reader(window.clone(), inflated);
        Self { window, inflated, reader, position: 0, seekable: false }
    }

    fn reader(window: Window, inflated: Option<u64>) -> Box<dyn Read + Send + Sync> {
        let blocks = BufReader::with_capacity(BLOCK_BYTES, window);
        if inflated.is_some() { Box::new(DeflateDecoder::new(blocks)) } else { Box::new(blocks) }
    }

    fn size(&self) -> u64 {
        self.inflated.unwrap_or(self.window.size())
    }
}

impl Read for Content {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Content {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = target(to, self.position, self.size())?;
        let is_near = target.saturating_sub(self.position) < BLOCK_BYTES as u64;
        if target < self.position || (self.inflated.is_none() && !is_near) {
            // What is deflated can only be read from its start.
            self.position = if self.inflated.is_some() { 0 } else { target };
            self.reader = Self::reader(Window { position: self.position, ..self.window.clone() }, self.inflated);
        }
        io::copy(&mut self.reader.by_ref().take(target - self.position), &mut io::sink())?;
        self.position = target;
        Ok(target)
    }
}

impl MediaSource for Content {
    fn is_seekable(&self) -> bool {
        self.seekable
    }

    fn byte_len(&self) -> Option<u64> {
        self.seekable.then(|| self.size())
    }
}

/// A WAV file. Where its recorder stopped before it had written the lengths, they are marked as unknown.
pub fn with_open_lengths(mut wav: Content) -> Box<dyn MediaSource> {
    let mut head = Vec::new();
    // The decoder meets the same error, and reports it.
    _ = wav.by_ref().take(LONGEST_WAV_HEAD).read_to_end(&mut head);
    if let Some(data) = head.windows(8).position(|chunk| chunk == b"data\0\0\0\0").filter(|at| *at >= 8) {
        for length in [4, data + 4] {
            head[length..length + 4].fill(u8::MAX);
        }
    }
    Box::new(ReadOnlySource::new(io::Cursor::new(head).chain(wav)))
}
