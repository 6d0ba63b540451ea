//! Decodes a stream with symphonia. Like a music player, it plays what it can of a damaged one.

use std::io::{self, Read};

use kira::Frame;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};

use super::downmix;
use super::stream::{Format, Stream};
use crate::audio::limits::{check_length, check_sample_rate};
use crate::audio::samples::Samples;
use crate::base::{Context, Error, Result, bail};

const ADVICE: &str = "the sound is broken, or is not PCM, ADPCM, Vorbis, MP3 or FLAC";

/// The samples, and whether part of them was lost.
pub fn decode(stream: &Stream) -> Result<(Samples, bool)> {
    // In a debug build, a broken header can overflow the decoders' arithmetic.
    std::panic::catch_unwind(|| decode_or_panic(stream)).unwrap_or_else(|_| bail!("{ADVICE}"))
}

fn decode_or_panic(stream: &Stream) -> Result<(Samples, bool)> {
    let mut frames = Vec::with_capacity(measure(stream)?);
    let mut decoder = Decoder::open(stream)?;
    while decoder.append_packet(&mut frames)? {
        check_length(frames.len() as u64)?;
    }
    frames.truncate(stream.length.unwrap_or(usize::MAX));
    let is_short = decoder.part.track.num_frames.is_some_and(|stated| (frames.len() as u64) < stated);
    let is_damaged = decoder.fault.is_some() || (is_short && stream.format != Format::Wav);
    if frames.is_empty() && is_damaged {
        return Err(decoder.fault.map_or(Error::new(ADVICE), |fault| Error::from(fault).context(ADVICE)));
    }
    Ok((Samples::new(decoder.part.sample_rate, frames), is_damaged))
}

/// About how many samples there are. Headers can be wrong or silent about it, and counting the packets
/// refuses a long sound much sooner than decoding them would.
fn measure(stream: &Stream) -> Result<usize> {
    let mut reader = open_reader(stream)?;
    let (mut track, mut length) = (audio_track(&*reader)?.id, 0);
    loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => length += packet.dur.get(),
            Ok(Some(_)) => {}
            Err(SymphoniaError::ResetRequired) => track = audio_track(&*reader)?.id,
            Ok(None) | Err(_) => return Ok(length as usize),
        }
        check_length(length)?;
    }
}

fn open_reader<'a>(stream: &'a Stream) -> Result<Box<dyn FormatReader + 'a>> {
    let bytes = stream.header.chain(stream.body).chain(io::repeat(0).take(stream.padding as u64));
    // If it can seek, the MP3 reader guesses a length from the first bit rates and cuts the sound there.
    let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default());
    let options = Default::default();
    Ok(match stream.format {
        Format::Wav => Box::new(WavReader::try_new(source, options).context(|| ADVICE)?),
        Format::Ogg => Box::new(OggReader::try_new(source, options).context(|| ADVICE)?),
        Format::Mp3 => Box::new(MpaReader::try_new(source, options).context(|| ADVICE)?),
        Format::Flac => Box::new(FlacReader::try_new(source, options).context(|| ADVICE)?),
    })
}

fn audio_track(reader: &dyn FormatReader) -> Result<&Track> {
    reader.default_track(TrackType::Audio).ok_or_else(|| Error::new(ADVICE))
}

struct Decoder<'a> {
    stream: &'a Stream<'a>,
    reader: Box<dyn FormatReader + 'a>,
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

impl<'a> Decoder<'a> {
    fn open(stream: &'a Stream) -> Result<Self> {
        let reader = open_reader(stream)?;
        Ok(Self {
            stream,
            part: Part::open(&*reader)?,
            reader,
            channels: Vec::new(),
            fault: None,
        })
    }

    /// Gives false at the end.
    fn append_packet(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        match self.reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.part.track.id => self.append(packet, frames),
            Ok(Some(_)) => {}
            Ok(None) => return Ok(false),
            Err(SymphoniaError::ResetRequired) => {
                let next = Part::open(&*self.reader)?;
                if next.sample_rate != self.part.sample_rate {
                    bail!("the sound changes its sample rate part way; convert it to one rate");
                }
                self.part = next;
            }
            Err(fault) => {
                self.fault = Some(fault);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn append(&mut self, mut packet: Packet, frames: &mut Vec<Frame>) {
        if self.stream.format == Format::Mp3 && self.part.is_past_stated_end(&packet) {
            // In files that were joined, the header counts the frames of the first alone.
            packet.trim_end = Duration::ZERO;
        }
        match self.part.codec.decode(&packet) {
            Ok(decoded) => {
                let speakers = match (self.stream.speakers, decoded.spec().channels()) {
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
}

impl Part {
    fn open(reader: &dyn FormatReader) -> Result<Self> {
        let track = audio_track(reader)?.clone();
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
