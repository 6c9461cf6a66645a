//! Mono sound at any rate, to 16 kHz.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _};

use crate::PER_MS;

pub const RATE: u32 = PER_MS as u32 * 1000;

pub struct Resampler {
    pub rate: u32,
    /// None when the rate is right already.
    filter: Option<Fft<f32>>,
    waiting: Vec<f32>,
    block: Vec<f32>,
    /// The last block was digital silence, so the filter holds nothing.
    is_at_rest: bool,
}

impl Resampler {
    /// None for a rate that no recorder uses.
    pub fn new(rate: u32) -> Option<Self> {
        let filter = match rate {
            RATE => None,
            4000..=384_000 => Some(Fft::new(rate as usize, RATE as usize, 768, 1, FixedSync::Both).ok()?),
            _ => return None,
        };
        let block = vec![0.0; filter.as_ref().map_or(0, Fft::output_frames_max)];
        Some(Self { rate, filter, waiting: Vec::new(), block, is_at_rest: true })
    }

    /// A few hundredths of a second stay behind until more comes.
    pub fn push(&mut self, sound: &[f32], out: &mut Vec<i16>) {
        // The cast saturates.
        let whole = |sample: &f32| (sample * 32768.0) as i16;
        let Some(filter) = &mut self.filter else { return out.extend(sound.iter().map(whole)) };
        self.waiting.extend_from_slice(sound);
        let (size_in, size_out) = (filter.input_frames_next(), self.block.len());
        for piece in self.waiting.chunks_exact(size_in) {
            // Most of one speaker's track is digital silence.
            let is_silent = piece.iter().all(|sample| *sample == 0.0);
            self.block.fill(0.0);
            if !(is_silent && self.is_at_rest)
                && let Ok(input) = InterleavedSlice::new(piece, 1, size_in)
                && let Ok(mut output) = InterleavedSlice::new_mut(&mut self.block, 1, size_out)
            {
                // It fails only on buffers of other sizes than it asked for.
                let _ = filter.process_into_buffer(&input, &mut output, None);
            }
            self.is_at_rest = is_silent;
            out.extend(self.block.iter().map(whole));
        }
        self.waiting.drain(..self.waiting.len() / size_in * size_in);
    }
}
