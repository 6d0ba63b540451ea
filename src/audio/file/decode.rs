//! Decodes a stream with symphonia. Like a music player, it plays what it can of a damaged one.

use glam::Vec2;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};

use super::downmix;
use super::source::Source;
use super::stream::Format;
use crate::audio::limits::check_sample_rate;
use crate::base::{Context, Error, Result, bail};

const ADVICE: &str = "the sound is broken, or is not PCM, ADPCM, Vorbis, MP3 or FLAC";

/// Goes through a sound's packets once, and decodes those that it is asked to.
pub struct Decoder {
    format: Format,
    speakers: Option<u32>,
    reader: Box<dyn FormatReader>,
    part: Part,
    /// The last packet's samples.
    channels: Vec<Vec<f32>>,
    /// Why part of the sound was left out.
    fault: Option<SymphoniaError>,
}

/// Ogg files that were joined have a part each. Every other sound has one.
struct Part {
    track: Track,
    sample_rate: u32,
    codec: Box<dyn AudioDecoder>,
}

impl Decoder {
    /// Runs `decode`, and makes an error of a panic: in a debug build, a broken file can overflow
    /// symphonia's arithmetic.
    pub fn guard<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode)).unwrap_or_else(|_| bail!("{ADVICE}"))
    }

    pub fn open(source: &Source) -> Result<Self> {
        let reader = open_reader(source)?;
        Ok(Self {
            format: source.format,
            speakers: source.speakers,
            part: Part::open(&*reader)?,
            reader,
            channels: Vec::new(),
            fault: None,
        })
    }

    pub fn sample_rate(&self) -> u32 {
        self.part.sample_rate
    }

    /// `None` at the end.
    pub fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(mut packet)) if packet.track_id == self.part.track.id => {
                    if self.format == Format::Mp3 && self.part.is_past_stated_end(&packet) {
                        // In files that were joined, the header counts the frames of the first alone.
                        packet.trim_end = Duration::ZERO;
                    }
                    return Ok(Some(packet));
                }
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                Err(SymphoniaError::ResetRequired) => {
                    let next = Part::open(&*self.reader)?;
                    if next.sample_rate != self.part.sample_rate {
                        bail!("the sound changes its sample rate part way; convert it to one rate");
                    }
                    self.part = next;
                }
                Err(fault) => {
                    self.fault = Some(fault);
                    return Ok(None);
                }
            }
        }
    }

    /// How many samples an undamaged `packet` decodes to.
    pub fn length_of(&self, packet: &Packet) -> usize {
        let length = if self.format == Format::Mp3 {
            // symphonia counts the encoder's padding in an MP3 packet's duration, but does not play it.
            let whole: u64 = if self.part.sample_rate >= 32_000 { 1152 } else { 576 };
            whole.saturating_sub(packet.trim_start.get()).saturating_sub(packet.trim_end.get())
        } else {
            packet.dur.get()
        };
        length.try_into().unwrap_or(usize::MAX)
    }

    /// Appends a packet's samples, or none if it is damaged.
    pub fn append(&mut self, packet: &Packet, frames: &mut Vec<Vec2>) {
        match self.part.codec.decode(packet) {
            Ok(decoded) => {
                let speakers = match (self.speakers, decoded.spec().channels()) {
                    (Some(mask), _) => Position::from_bits_truncate(mask.into()),
                    (None, Channels::Positioned(speakers)) => *speakers,
                    (None, _) => Position::empty(),
                };
                decoded.copy_to_vecs_planar(&mut self.channels);
                downmix::append(frames, &self.channels, speakers);
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Whether part of the sound was lost, if the packets so far were all and gave `length` samples.
    pub fn is_damaged(&self, length: usize) -> bool {
        let is_short = self.part.track.num_frames.is_some_and(|stated| (length as u64) < stated);
        self.fault.is_some() || (is_short && self.format != Format::Wav)
    }

    /// The error for a sound of which nothing is left.
    pub fn into_error(self) -> Error {
        self.fault.map_or(Error::new(ADVICE), |fault| Error::from(fault).context(ADVICE))
    }
}

fn open_reader(source: &Source) -> Result<Box<dyn FormatReader>> {
    // If it can seek, the MP3 reader guesses a length from the first bit rates and cuts the sound there.
    let bytes = MediaSourceStream::new(Box::new(ReadOnlySource::new(source.bytes())), Default::default());
    let options = Default::default();
    Ok(match source.format {
        Format::Wav => Box::new(WavReader::try_new(bytes, options).context(|| ADVICE)?),
        Format::Ogg => Box::new(OggReader::try_new(bytes, options).context(|| ADVICE)?),
        Format::Mp3 => Box::new(MpaReader::try_new(bytes, options).context(|| ADVICE)?),
        Format::Flac => Box::new(FlacReader::try_new(bytes, options).context(|| ADVICE)?),
    })
}

impl Part {
    fn open(reader: &dyn FormatReader) -> Result<Self> {
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| Error::new(ADVICE))?.clone();
        let Some(parameters) = track.codec_params.as_ref().and_then(|codec| codec.audio()) else {
            bail!("{ADVICE}")
        };
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        check_sample_rate(sample_rate)?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
        Ok(Self { track, sample_rate, codec: codec.context(|| ADVICE)? })
    }

    fn is_past_stated_end(&self, packet: &Packet) -> bool {
        let end = self.track.num_frames.map(|length| length + u64::from(self.track.padding.unwrap_or(0)));
        end.is_some_and(|end| packet.pts.get() >= end as i64)
    }
}
