//! Any recording as 16 kHz mono, a packet at a time. What is damaged becomes silence, so that later times hold.

use std::io::ErrorKind;

use flate2::Crc;
use opus_rs::OpusDecoder;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_FLAC, FORMAT_ID_OGG};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::TimeBase;

use crate::bytes::with_open_lengths;
use crate::resample::{RATE, Resampler};
use crate::source::Source;
use crate::{PER_MS, Result, Span, clock};

const CONVERT: &str = "Convert it to MP3, FLAC or WAV.";
const LONGEST_MS: u32 = 24 * 3_600_000;
/// A packet that is later than this follows a hole. Less is rounding, or the resampler's delay.
const SLACK_MS: f64 = 200.0;
/// A longer hole is a clock that was set anew.
const LONGEST_HOLE_MS: f64 = 3_600_000.0;
const MOST_FAULTS_IN_A_ROW: u32 = 1000;
const LONGEST_OPUS_PACKET: usize = 120 * PER_MS;

pub struct Decoder {
    source: Source,
    format: Box<dyn FormatReader>,
    stream: Stream,
    resampler: Option<Resampler>,
    /// The packet in hand.
    mono: Vec<f32>,
    /// In samples: what has been given out, and the silence that is due before the packet in hand.
    given: usize,
    hole: usize,
    faults: u32,
    after_fault: bool,
    checksum: Crc,
    /// Where it is damaged.
    pub lost: Vec<Span>,
    pub warnings: Vec<String>,
}

/// The file's sound track.
struct Stream {
    id: u32,
    codec: Codec,
    time_base: Option<TimeBase>,
    /// The time on the stream's own clock at which the sound starts.
    origin: Option<f64>,
    stated_ms: Option<u32>,
}

enum Codec {
    Opus(Box<OpusDecoder>),
    Other(Box<dyn AudioDecoder>, Vec<f32>),
}

impl Decoder {
    pub fn open(source: &Source) -> Result<Self> {
        let head = source.head()?;
        let mut content = source.content();
        content.seekable = head.get(4..8) == Some(b"ftyp");
        let is_mp4 = content.seekable;
        let content = if head.starts_with(b"RIFF") { with_open_lengths(content) } else { Box::new(content) };
        let bytes = MediaSourceStream::new(content, Default::default());
        let probed = symphonia::default::get_probe().probe(&Hint::new(), bytes, Default::default(), Default::default());
        let format = probed.map_err(|error| match error {
            Error::IoError(error) if error.kind() == ErrorKind::Other => {
                source.refusal(&format!("could not be read: {error}."))
            }
            _ if is_mp4 => source.refusal(
                "is an MP4 or M4A file whose index is missing or damaged. The recorder stopped before it had saved, \
                 or the file was not copied in full.",
            ),
            Error::Unsupported(_) => source.refusal(&format!("is not in a sound format that can be read. {CONVERT}")),
            Error::IoError(_) => source.refusal("is damaged: it ends before its sound begins."),
            error => source.refusal(&format!("is damaged at its start ({error}).")),
        })?;
        let mut warnings = Vec::new();
        if format.tracks().iter().filter(|track| track.track_type() == Some(TrackType::Audio)).count() > 1 {
            warnings.push(format!("{} has several sound tracks. Only its main one was read.", source.name));
        }
        Ok(Self {
            source: source.clone(),
            stream: Stream::of(format.as_ref(), source)?,
            format,
            resampler: None,
            mono: Vec::new(),
            given: 0,
            hole: 0,
            faults: 0,
            after_fault: false,
            checksum: Crc::new(),
            lost: Vec::new(),
            warnings,
        })
    }

    pub fn position(&self) -> u32 {
        (self.given / PER_MS) as u32
    }

    /// Of the sound so far, whatever the file's name and tags.
    pub fn checksum(&self) -> u32 {
        self.checksum.sum()
    }

    /// Adds a little sound to `out`, or none. False at the end.
    pub fn read(&mut self, out: &mut Vec<i16>) -> Result<bool> {
        let before = out.len();
        if self.hole > 0 {
            let count = self.hole.min(RATE as usize);
            out.resize(before + count, 0);
            self.hole -= count;
        } else if let Some(resampler) = self.resampler.as_mut().filter(|_| !self.mono.is_empty()) {
            resampler.push(&self.mono, out);
            self.mono.clear();
        } else if !self.take_packet()? {
            return self.finish().map(|()| false);
        }
        self.given += out.len() - before;
        if self.position() > LONGEST_MS {
            return Err(self.source.refusal("is over 24 hours long. Split it by session."));
        }
        Ok(true)
    }

    fn take_packet(&mut self) -> Result<bool> {
        match self.format.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.stream.id => self.decode(&packet)?,
            Ok(Some(_)) => {}
            Ok(None) => return Ok(false),
            // Ogg files that were joined end to end.
            Err(Error::ResetRequired) => self.stream = Stream::of(self.format.as_ref(), &self.source)?,
            // What is written as it is recorded ends so too.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
            Err(Error::IoError(error)) if error.kind() == ErrorKind::Other => {
                return Err(self.source.refusal(&format!("could not be read: {error}.")));
            }
            Err(_) => (self.faults, self.after_fault) = (self.faults + 1, true),
        }
        Ok(self.faults < MOST_FAULTS_IN_A_ROW)
    }

    fn decode(&mut self, packet: &Packet) -> Result<()> {
        self.checksum.update(&packet.data);
        let now = f64::from(self.position());
        let stamp = self.stream.time_base.map_or(now, |base| milliseconds(packet.pts.get() as f64, base));
        let late = stamp - *self.stream.origin.get_or_insert(stamp - now) - now;
        let Some(rate) = self.stream.codec.decode(packet, &mut self.mono) else {
            self.after_fault = true;
            return Ok(());
        };
        if late.abs() > LONGEST_HOLE_MS {
            self.stream.origin = Some(stamp - now);
        } else if late > SLACK_MS {
            self.hole = late as usize * PER_MS;
            // These two drop what fails its checksum without a word. In the others, a hole may be a muted microphone.
            if self.after_fault || [FORMAT_ID_FLAC, FORMAT_ID_OGG].contains(&self.format.format_info().format) {
                self.lost.push(self.position()..self.position() + late as u32);
            }
        }
        (self.faults, self.after_fault) = (0, false);
        if self.resampler.as_ref().is_none_or(|resampler| resampler.rate != rate) {
            let odd = || self.source.refusal(&format!("has a sample rate of {rate} Hz. {CONVERT}"));
            self.resampler = Some(Resampler::new(rate).ok_or_else(odd)?);
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let (name, end) = (&self.source.name, self.position());
        if end == 0 {
            return Err(self.source.refusal("holds no sound that can be read. It is damaged, or was never finished."));
        }
        let unread = self.source.window.size().saturating_sub(self.source.window.reached());
        match self.stream.stated_ms.filter(|stated| *stated > end + 1000 && *stated <= LONGEST_MS) {
            Some(stated) => self.lost.push(end..stated),
            None if self.faults > 0 || (unread > 0 && self.after_fault) => {
                self.warnings.push(format!("{name} is damaged, and could not be read past {}.", clock(end)));
            }
            None => {}
        }
        Ok(())
    }
}

impl Stream {
    fn of(format: &dyn FormatReader, source: &Source) -> Result<Self> {
        let track = format.default_track(TrackType::Audio);
        let (track, parameters) = track
            .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
            .ok_or_else(|| source.refusal(&format!("has no sound track that can be read. If it has one: {CONVERT}")))?;
        let codec = Codec::new(parameters).ok_or_else(|| {
            let kind = match parameters.codec {
                CODEC_ID_AAC => "HE-AAC or surround AAC",
                CODEC_ID_OPUS => "surround Opus",
                _ => "an uncommon codec",
            };
            source.refusal(&format!("has its sound in {kind}, which cannot be read. {CONVERT}"))
        })?;
        let stated = track.duration.zip(track.time_base);
        let stated_ms = stated.map(|(duration, base)| milliseconds(duration.get() as f64, base) as u32);
        Ok(Self { id: track.id, codec, time_base: track.time_base, origin: None, stated_ms })
    }
}

fn milliseconds(ticks: f64, base: TimeBase) -> f64 {
    ticks * 1000.0 * f64::from(base.numer.get()) / f64::from(base.denom.get())
}

impl Codec {
    fn new(parameters: &AudioCodecParameters) -> Option<Self> {
        if parameters.codec != CODEC_ID_OPUS {
            // Trimming trusts the stated length, which is the first file's in MP3 files that were joined.
            let options = AudioDecoderOptions::default().gapless(false);
            let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &options).ok()?;
            return Some(Self::Other(decoder, Vec::new()));
        }
        if parameters.channels.as_ref().is_some_and(|channels| channels.count() > 2) {
            return None;
        }
        // Opus mixes and resamples as it decodes.
        Some(Self::Opus(Box::new(OpusDecoder::new(RATE as i32, 1).ok()?)))
    }

    /// Puts the packet's sound in `mono`, and gives its rate. None when it is damaged.
    fn decode(&mut self, packet: &Packet, mono: &mut Vec<f32>) -> Option<u32> {
        match self {
            // The hole that it leaves is filled by the next packet's time.
            Self::Opus(_) if packet.data.is_empty() => Some(RATE),
            Self::Opus(decoder) => {
                mono.resize(LONGEST_OPUS_PACKET, 0.0);
                let count = decoder.decode(&packet.data, LONGEST_OPUS_PACKET, mono).ok();
                mono.truncate(count.unwrap_or(0));
                count.map(|_| RATE)
            }
            Self::Other(decoder, interleaved) => {
                let sound = decoder.decode(packet).ok()?;
                sound.copy_to_vec_interleaved(interleaved);
                let channels = sound.num_planes().max(1);
                let mixed = interleaved.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
                mono.extend(mixed);
                Some(sound.spec().rate())
            }
        }
    }
}
