//! Keeps the older events of a long play in a file, so that memory need hold only the latest.

use std::io::{self, BufWriter, Read, Seek, Write};

use super::{FIRST_FORMAT, Line, Replay};

pub(crate) struct Spool<F> {
    /// Lines of events.
    file: F,
    /// The oldest version of the format that has them all.
    format: u32,
}

impl<F: Read + Write + Seek> Spool<F> {
    pub fn new(file: F) -> Self {
        Self { file, format: FIRST_FORMAT }
    }

    /// Moves the events of `latest` to the end of the file. After a failure the spool is of no use.
    pub fn take_events(&mut self, latest: &mut Replay) -> io::Result<()> {
        let mut out = BufWriter::new(&mut self.file);
        for (tick, event) in latest.events.drain(..) {
            let line = Line::Event(tick, event);
            self.format = self.format.max(line.format());
            writeln!(out, "{line}")?;
        }
        out.flush()
    }

    /// Writes the whole play, of which `latest` has all that was not taken.
    pub fn write_replay(&mut self, latest: &mut Replay, out: impl Write) -> io::Result<()> {
        self.take_events(latest)?;
        let mut out = BufWriter::new(out);
        for line in latest.head(self.format) {
            writeln!(out, "{line}")?;
        }
        self.file.rewind()?;
        io::copy(&mut self.file, &mut out)?;
        writeln!(out, "{}", Line::End(latest.length))?;
        out.flush()
    }
}
