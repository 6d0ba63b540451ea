//! A stream that keeps its file, so that decoders can be opened on it at any time.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use super::stream::{Format, Stream};

pub struct Source {
    pub(super) format: Format,
    pub(super) speakers: Option<u32>,
    /// The samples per channel without the padding, where there may be some.
    pub length: Option<usize>,
    header: Vec<u8>,
    body: Body,
    padding: usize,
}

/// Part of a file, with no copy made.
#[derive(Clone)]
struct Body {
    file: Arc<Cow<'static, [u8]>>,
    part: Range<usize>,
}

impl Source {
    /// `stream` was found in `file`.
    pub fn new(file: &Arc<Cow<'static, [u8]>>, stream: &Stream) -> Self {
        let start = stream.body.first().and_then(|first| file.element_offset(first)).unwrap_or(0);
        Self {
            format: stream.format,
            speakers: stream.speakers,
            length: stream.length,
            header: stream.header.clone(),
            body: Body { file: file.clone(), part: start..start + stream.body.len() },
            padding: stream.padding,
        }
    }

    pub(super) fn bytes(&self) -> impl Read + Send + Sync + use<> {
        let padding = io::repeat(0).take(self.padding as u64);
        Cursor::new(self.header.clone()).chain(Cursor::new(self.body.clone())).chain(padding)
    }
}

impl AsRef<[u8]> for Body {
    fn as_ref(&self) -> &[u8] {
        &self.file[self.part.clone()]
    }
}
