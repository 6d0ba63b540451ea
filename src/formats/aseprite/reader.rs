//! The format's little-endian fields, read without running off the end.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use crate::base::{Result, bail};

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.0.split_at_checked(count) else {
            bail!("it is cut short: {count} bytes are needed where {} are left", self.0.len());
        };
        self.0 = rest;
        Ok(taken)
    }

    pub fn skip(&mut self, count: usize) -> Result {
        self.take(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A frame or a chunk, which begins with a length that counts itself.
    pub fn block(&mut self) -> Result<Self> {
        let length = self.dword()? as usize;
        self.take(length.saturating_sub(4)).map(Self)
    }
}

/// Pixels or tiles as the file holds them. They are unpacked only while they are painted.
#[derive(Clone, Copy)]
pub(super) enum Packed<'a> {
    Raw(&'a [u8]),
    Zlib(&'a [u8]),
}

impl Packed<'_> {
    /// Linked cels have the same one.
    pub fn address(self) -> usize {
        let (Self::Raw(bytes) | Self::Zlib(bytes)) = self;
        bytes.as_ptr().addr()
    }

    /// Calls `row` with the index and the bytes of each of the first `count` rows.
    pub fn rows(self, length: usize, count: u32, mut row: impl FnMut(i32, &[u8])) -> Result {
        let mut stream: Box<dyn Read> = match self {
            Self::Raw(bytes) => Box::new(bytes),
            Self::Zlib(bytes) => Box::new(ZlibDecoder::new(bytes)),
        };
        let mut buffer = vec![0; length];
        for y in 0..count {
            if stream.read_exact(&mut buffer).is_err() {
                bail!("its pixels are damaged or cut short");
            }
            row(y as i32, &buffer);
        }
        // The checksum is tested only on reading past the last byte.
        if stream.read(&mut [0]).is_err_and(|error| error.kind() != std::io::ErrorKind::UnexpectedEof) {
            bail!("its pixels are damaged");
        }
        Ok(())
    }
}
