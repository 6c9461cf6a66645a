//! A file's speech in uploads that end at pauses, with the silence left out.

use crate::decode::Decoder;
use crate::listen::{Heard, READS_AT_ONCE};
use crate::source::Source;
use crate::{PER_MS, Result, Span, length};

/// The stretches of a file that one upload joins. There is at least one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cut(pub Vec<Span>);

impl Cut {
    /// Of the sound in it.
    pub fn length(&self) -> u32 {
        self.0.iter().map(length).sum()
    }

    /// From its first moment to its last, on the file's clock.
    pub fn extent(&self) -> Span {
        self.0.first().map_or(0, |span| span.start)..self.0.last().map_or(0, |span| span.end)
    }

    /// Each stretch on the upload's clock, with its start on the file's.
    fn stretches(&self) -> impl Iterator<Item = (Span, u32)> {
        self.0.iter().scan(0, |start, span| {
            let from = std::mem::replace(start, *start + length(span));
            Some((from..*start, span.start))
        })
    }

    /// A time in the upload as a time in the file. Servers are a little off, so it stays in the stretch of its middle.
    pub fn in_file(&self, heard: &Span) -> Span {
        let middle = heard.start.midpoint(heard.end);
        let (stretch, start) =
            self.stretches().take_while(|(stretch, _)| stretch.start <= middle).last().unwrap_or_default();
        let place = |time: u32| start + time.clamp(stretch.start, stretch.end) - stretch.start;
        place(heard.start)..place(heard.end)
    }

    /// The reverse of [`Self::in_file`].
    pub fn in_upload(&self, span: &Span) -> Span {
        let (stretch, start) =
            self.stretches().take_while(|(_, start)| *start <= span.start).last().unwrap_or_default();
        let place = |time: u32| stretch.start.saturating_add(time.saturating_sub(start)).min(stretch.end);
        place(span.start)..place(span.end)
    }
}

/// No cut holds more than `longest` of sound, or bridges a pause over `longest_pause`.
pub fn plan(heard: &Heard, longest: u32, longest_pause: u32) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut open = Cut(Vec::new());
    for mut span in heard.speech.iter().cloned() {
        let overflows = open.length() + length(&span) > longest;
        let is_far = span.start.saturating_sub(open.extent().end) > longest_pause;
        // Speech that must be divided anyway may fill an upload that is mostly empty.
        let may_fill = length(&span) > longest && open.length() < longest / 2;
        if !open.0.is_empty() && (is_far || (overflows && !may_fill)) {
            cuts.push(std::mem::replace(&mut open, Cut(Vec::new())));
        }
        while open.length() + length(&span) > longest {
            let room = longest - open.length();
            // Servers refuse a mere scrap of sound, so a second is left for the next upload.
            let pause = heard.levels.quietest(&(span.start + room * 2 / 3..(span.start + room).min(span.end - 1000)));
            open.0.push(span.start..pause);
            cuts.push(std::mem::replace(&mut open, Cut(Vec::new())));
            span.start = pause;
        }
        open.0.push(span);
    }
    cuts.extend(Some(open).filter(|cut| !cut.0.is_empty()));
    cuts
}

/// The second pass through a file, which takes its cuts in order.
pub struct Cutter {
    source: Source,
    decoder: Decoder,
    /// What is decoded and not yet passed, and how many samples came before it.
    ahead: Vec<i16>,
    passed: usize,
    sound: Vec<i16>,
}

impl Cutter {
    pub fn new(source: &Source) -> Result<Self> {
        let decoder = Decoder::open(source)?;
        Ok(Self { source: source.clone(), decoder, ahead: Vec::new(), passed: 0, sound: Vec::new() })
    }

    /// Decodes for a moment. None when it needs another call to reach the cut's end.
    pub fn take(&mut self, cut: &Cut) -> Result<Option<Vec<i16>>> {
        let end = cut.extent().end as usize * PER_MS;
        for _ in 0..READS_AT_ONCE {
            let count = self.ahead.len().min(end.saturating_sub(self.passed));
            let place = |time: u32| (time as usize * PER_MS).saturating_sub(self.passed).min(count);
            for span in &cut.0 {
                self.sound.extend_from_slice(&self.ahead[place(span.start)..place(span.end)]);
            }
            self.ahead.drain(..count);
            self.passed += count;
            if self.passed >= end {
                return Ok(Some(std::mem::take(&mut self.sound)));
            }
            if !self.decoder.read(&mut self.ahead)? {
                return Err(self.source.refusal("changed while it was being transcribed. Run the command again."));
            }
        }
        Ok(None)
    }
}
