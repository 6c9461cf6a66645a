//! Where a recording has speech. In doubt it is speech: a pause that is sent costs little, and a lost word is lost.

use earshot::Detector;

use crate::{PER_MS, Span};

const FRAME_MS: u32 = 16;
const FRAME: usize = FRAME_MS as usize * PER_MS;
/// Levels are in decibels above one step of a 16-bit sample, so full scale is 90.
const INAUDIBLE: u8 = 20;
/// This is kept whatever it sounds like, since a voice may be under it.
const LOUD: u8 = 62;
const ABOVE_THE_ROOM: u8 = 8;
/// The room's own level is taken anew for each stretch of this many frames.
const ROOM_FRAMES: usize = 1250;
const SHORTEST_PAUSE_MS: u32 = 1000;
const MARGIN_MS: u32 = 300;
const FEWEST_VOICED: usize = 4;
const FEWEST_LOUD: usize = 15;

#[derive(Clone, Copy)]
struct Frame {
    level: u8,
    is_voiced: bool,
}

/// Two bytes for each 16 ms of a recording.
#[derive(Default)]
pub struct Levels {
    frames: Vec<Frame>,
    detector: Box<Detector>,
    /// The amplitude of the loudest frame of late.
    peak: f32,
}

impl Levels {
    /// Takes the whole frames out of `sound`.
    pub fn hear(&mut self, sound: &mut Vec<i16>) {
        for frame in sound.chunks_exact(FRAME) {
            // Cheap microphones add a constant, which is no sound.
            let mean = frame.iter().map(|&sample| i64::from(sample)).sum::<i64>() / FRAME as i64;
            let power = frame.iter().map(|&sample| (i64::from(sample) - mean).pow(2)).sum::<i64>() / FRAME as i64;
            let level = (10.0 * (power as f32).log10()) as u8;
            let is_voiced = level > INAUDIBLE && self.is_voiced(frame, (power as f32).sqrt());
            self.frames.push(Frame { level, is_voiced });
        }
        sound.drain(..sound.len() / FRAME * FRAME);
    }

    /// The detector misses a voice far from the microphone, so it hears a quiet recording amplified.
    fn is_voiced(&mut self, frame: &[i16], amplitude: f32) -> bool {
        self.peak = amplitude.max(self.peak * 0.998);
        let gain = (4000.0 / self.peak).clamp(1.0, 8.0);
        let louder: [i16; FRAME] = std::array::from_fn(|index| (f32::from(frame[index]) * gain) as i16);
        self.detector.predict_i16(&louder) > 0.5
    }

    /// In order, each with a margin.
    pub fn speech(&self) -> Vec<Span> {
        let mut sounds: Vec<Span> = Vec::new();
        let stretches = self.frames.chunks(ROOM_FRAMES).flat_map(|frames| {
            let threshold = (room_level(frames) + ABOVE_THE_ROOM).clamp(INAUDIBLE, LOUD);
            frames.iter().map(move |frame| frame.is_voiced || frame.level > threshold)
        });
        for (start, _) in (0..).step_by(FRAME_MS as usize).zip(stretches).filter(|(_, stands_out)| *stands_out) {
            match sounds.last_mut() {
                Some(last) if start - last.end < SHORTEST_PAUSE_MS => last.end = start + FRAME_MS,
                _ => sounds.push(start..start + FRAME_MS),
            }
        }
        let end = self.frames.len() as u32 * FRAME_MS;
        let spoken = sounds.into_iter().filter(|sound| {
            let count = |test: fn(&&Frame) -> bool| self.during(sound).iter().filter(test).count();
            count(|frame| frame.is_voiced) >= FEWEST_VOICED || count(|frame| frame.level > LOUD) >= FEWEST_LOUD
        });
        spoken.map(|sound| sound.start.saturating_sub(MARGIN_MS)..(sound.end + MARGIN_MS).min(end)).collect()
    }

    /// The middle of the quietest quarter of a second, the latest of equals.
    pub fn quietest(&self, span: &Span) -> u32 {
        const WIDTH: usize = 16;
        let loudness = |frames: &[Frame]| frames.iter().map(|frame| u32::from(frame.level)).sum::<u32>();
        let quietest = self.during(span).windows(WIDTH).enumerate().rev().min_by_key(|(_, frames)| loudness(frames));
        quietest.map_or(span.end, |(index, _)| span.start + (index + WIDTH / 2) as u32 * FRAME_MS)
    }

    fn during(&self, span: &Span) -> &[Frame] {
        self.frames.get((span.start / FRAME_MS) as usize..(span.end / FRAME_MS) as usize).unwrap_or_default()
    }
}

/// The level that a tenth of the frames stay within.
fn room_level(frames: &[Frame]) -> u8 {
    let is_enough = |level: &u8| frames.iter().filter(|frame| frame.level <= *level).count() * 10 >= frames.len();
    (0..LOUD).find(is_enough).unwrap_or(LOUD)
}
