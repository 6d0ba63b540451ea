//! The part of a file that a decoder is given.

#![cfg_attr(not(feature = "sound-timing"), expect(dead_code, reason = "only the decoder reads a stream"))]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

/// `header`, `body` and `padding` zeros make a file that a strict reader accepts.
pub struct Stream<'a> {
    pub format: Format,
    pub header: Vec<u8>,
    pub body: &'a [u8],
    pub padding: usize,
    /// The samples per channel without the padding, where there may be some.
    pub length: Option<usize>,
    /// A WAV's channel mask, which has 0 for "the usual speakers". Other formats leave it to the decoder.
    pub speakers: Option<u32>,
    /// Whether the file ends before its header says that it does.
    pub is_cut: bool,
}

impl<'a> Stream<'a> {
    pub fn new(format: Format, body: &'a [u8]) -> Self {
        Self {
            format,
            header: Vec::new(),
            body,
            padding: 0,
            length: None,
            speakers: None,
            is_cut: false,
        }
    }
}
