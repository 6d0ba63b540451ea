//! Finds the format and the samples of a WAV, whose lengths are often wrong, and gives them a plain header.

use super::stream::{Format, Stream};
use super::{mp3, tags};
use crate::base::{Result, bail};

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
/// The real encoding is further on in the chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// As many as a channel mask has speakers.
const MAX_CHANNELS: u16 = 18;

/// A program that writes to a pipe cannot go back to fill a length in, and states this much or more.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// The fields of the `fmt ` chunk.
struct Encoding {
    tag: u16,
    channels: u16,
    sample_rate: u32,
    block_length: u16,
    bits: u16,
    speakers: u32,
}

pub(super) fn stream(file: &[u8]) -> Result<Stream<'_>> {
    let (mut encoding, mut data, mut long_length) = (None, None, None);
    // The length of the whole is not needed, and so cannot be wrong.
    let mut rest = file.get(12..).unwrap_or_default();
    while let Some((name, length, body)) = chunk(rest) {
        match name {
            b"fmt " => encoding = body.get(..length).and_then(Encoding::read),
            // RF64 has the length of the samples here, in 64 bits.
            b"ds64" => long_length = body.get(8..).and_then(<[u8]>::first_chunk).copied(),
            b"data" => {
                let long_length = long_length.and_then(|bytes| u64::from_le_bytes(bytes).try_into().ok());
                data = Some(samples(body, long_length.unwrap_or(length)));
            }
            _ => {}
        }
        if let (Some(encoding), Some((samples, is_cut))) = (&encoding, data) {
            return Ok(Stream { is_cut, ..encoding.stream(samples)? });
        }
        rest = body.get(length..).unwrap_or_default();
        // A chunk of odd length is padded with one byte, which some programs forget.
        if length % 2 == 1 && !matches!(rest.first_chunk(), Some(b"fmt " | b"data" | b"fact" | b"LIST")) {
            rest = rest.get(1..).unwrap_or_default();
        }
    }
    bail!("the sound is broken or cut short before its samples")
}

/// The name and stated length of the chunk at the start of `bytes`, and all that follows them.
fn chunk(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, body) = rest.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*length) as usize, body))
}

/// The samples at the start of `rest`, and whether some are missing.
fn samples(rest: &[u8], stated: usize) -> (&[u8], bool) {
    let is_chunk = |(name, length, body): (&[u8; 4], usize, &[u8])| {
        name.iter().all(|byte| matches!(byte, b' '..=b'~')) && length <= body.len()
    };
    // A recorder that was interrupted leaves a length of 0 before its samples.
    let is_unfinished = stated == 0 && !chunk(rest).is_some_and(is_chunk);
    match rest.get(..stated) {
        Some(samples) if !is_unfinished => (samples, false),
        _ => (tags::without_trailing(rest), (1..UNKNOWN_LENGTH).contains(&stated)),
    }
}

impl Encoding {
    fn read(chunk: &[u8]) -> Option<Self> {
        let short = |at: usize| Some(u16::from_le_bytes(*chunk.get(at..)?.first_chunk()?));
        let long = |at: usize| Some(u32::from_le_bytes(*chunk.get(at..)?.first_chunk()?));
        let (tag, speakers) = match short(0)? {
            EXTENSIBLE => (short(24)?, long(20)?),
            tag => (tag, 0),
        };
        Some(Self {
            tag,
            channels: short(2)?,
            sample_rate: long(4)?,
            block_length: short(12)?,
            bits: short(14)?,
            speakers,
        })
    }

    fn stream<'a>(&self, samples: &'a [u8]) -> Result<Stream<'a>> {
        if !(1..=MAX_CHANNELS).contains(&self.channels) {
            bail!("the sound has {} channels, outside 1..={MAX_CHANNELS}", self.channels);
        }
        if self.tag == MP3 {
            return Ok(mp3::stream(samples).unwrap_or(Stream::new(Format::Mp3, samples)));
        }
        let mut stream = Stream { speakers: Some(self.speakers), ..Stream::new(Format::Wav, samples) };
        if matches!(self.tag, MS_ADPCM | IMA_ADPCM) && self.block_length > 0 {
            // The decoder takes only whole blocks, and the last one is often shorter.
            let block = usize::from(self.block_length);
            let (blocks, rest) = (samples.len() / block, samples.len() % block);
            let in_rest = self.adpcm_samples(rest);
            stream.length = Some(blocks * self.adpcm_samples(block) + in_rest);
            stream.padding = if in_rest == 0 { 0 } else { block - rest };
        }
        stream.header = self.header(samples.len() + stream.padding);
        Ok(stream)
    }

    /// The samples per channel in a block of `length` bytes.
    fn adpcm_samples(&self, length: usize) -> usize {
        let channels = usize::from(self.channels);
        // Each channel has a header with its first samples. Then a byte holds two, and IMA's channels
        // take turns of four bytes.
        match self.tag {
            MS_ADPCM => length.checked_sub(7 * channels).map_or(0, |rest| 2 + 2 * rest / channels),
            _ => length.checked_sub(4 * channels).map_or(0, |rest| 1 + 8 * (rest / (4 * channels))),
        }
    }

    fn header(&self, data_length: usize) -> Vec<u8> {
        // Samples of 12 or 20 bits fill whole bytes from the top.
        let bits = if self.tag == PCM { self.bits.saturating_add(7) / 8 * 8 } else { self.bits };
        // The decoder checks the length of the extension, and reads nothing in it.
        let extension: u16 = match self.tag {
            MS_ADPCM => 32,
            IMA_ADPCM => 2,
            _ => 0,
        };
        let unused_byte_rate = [0; 4];
        [
            &b"RIFF\xff\xff\xff\xffWAVEfmt "[..],
            &(18 + u32::from(extension)).to_le_bytes(),
            &self.tag.to_le_bytes(),
            &self.channels.to_le_bytes(),
            &self.sample_rate.to_le_bytes(),
            &unused_byte_rate,
            &self.block_length.to_le_bytes(),
            &bits.to_le_bytes(),
            &extension.to_le_bytes(),
            &vec![0; extension.into()],
            b"data",
            &u32::try_from(data_length).unwrap_or(u32::MAX).to_le_bytes(),
        ]
        .concat()
    }
}
