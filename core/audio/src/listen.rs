//! The first pass, which sends nothing: how long each file is, and where it has speech.

use crate::decode::Decoder;
use crate::source::Source;
use crate::speech::Levels;
use crate::{Result, Span, length};

/// The reads in one call, which keep it well under a second.
pub const READS_AT_ONCE: usize = 2000;

pub struct Heard {
    pub source: Source,
    pub length: u32,
    pub speech: Vec<Span>,
    /// Where the file is damaged or cut short.
    pub lost: Vec<Span>,
    pub checksum: u32,
    pub warnings: Vec<String>,
    pub(crate) levels: Levels,
}

impl Heard {
    pub fn spoken(&self) -> u32 {
        self.speech.iter().map(length).sum()
    }
}

pub struct Listening {
    sources: Vec<Source>,
    heard: Vec<Heard>,
    open: Option<(Decoder, Levels)>,
    sound: Vec<i16>,
}

impl Listening {
    /// Opens every file, so that a wrong one is refused before the others have taken minutes.
    pub fn new(sources: Vec<Source>) -> Result<Self> {
        sources.iter().try_for_each(|source| Decoder::open(source).map(drop))?;
        Ok(Self { sources, heard: Vec::new(), open: None, sound: Vec::new() })
    }

    /// Listens for a moment. The result comes with the last call.
    pub fn advance(&mut self) -> Result<Option<Vec<Heard>>> {
        let Some(source) = self.sources.get(self.heard.len()) else { return Ok(Some(std::mem::take(&mut self.heard))) };
        let (mut decoder, mut levels) = match self.open.take() {
            Some(open) => open,
            None => (Decoder::open(source)?, Levels::default()),
        };
        for _ in 0..READS_AT_ONCE {
            if !decoder.read(&mut self.sound)? {
                self.sound.clear();
                self.heard.push(Heard {
                    source: source.clone(),
                    length: decoder.position(),
                    speech: levels.speech(),
                    checksum: decoder.checksum(),
                    lost: decoder.lost,
                    warnings: decoder.warnings,
                    levels,
                });
                return Ok(None);
            }
            levels.hear(&mut self.sound);
        }
        self.open = Some((decoder, levels));
        Ok(None)
    }

    /// The file that is being read, or is next.
    pub fn current(&self) -> Option<&Source> {
        self.sources.get(self.heard.len())
    }

    /// The bytes read, and all of them.
    pub fn progress(&self) -> (u64, u64) {
        let size = |sources: &[Source]| sources.iter().map(|source| source.window.size()).sum::<u64>();
        let open = self.current().filter(|_| self.open.is_some()).map_or(0, |source| source.window.reached());
        (size(self.sources.get(..self.heard.len()).unwrap_or_default()) + open, size(&self.sources))
    }
}
