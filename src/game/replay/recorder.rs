use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{FIRST_FORMAT, Line, Replay};
use crate::base::files::shown;
use crate::base::output::Output;
use crate::base::{Context, Result, platform, warn_aloud};
use crate::game::{Event, Saved};

/// Writes a replay as it is played.
///
/// Before each update the file is a whole replay that includes that update, so it survives a
/// panic, an abort, an endless loop and a kill alike.
#[derive(Debug)]
pub(crate) struct Recorder {
    /// `None` after a failure, since a replay with a gap would be another play.
    output: Option<Output>,
    path: PathBuf,
    /// The number of ticks that the file holds.
    length: u64,
    /// The version in the header. It is the oldest that has all the lines, so that older games can read it.
    format: u32,
    /// Where the end line starts. A pipe cannot be written over, so it gets that line only at the end.
    end_at: Option<u64>,
}

impl Recorder {
    /// Starts a file, and its folder if need be, with all of `start`. Ticks that `start` covers are
    /// not written again.
    pub fn create(path: &Path, start: &Replay) -> Result<Self> {
        let create = || -> io::Result<Self> {
            platform::create_folder(path.parent().unwrap_or(Path::new("")))?;
            let mut output = Output::create(path)?;
            let format = write_start(&mut BufWriter::new(&mut output), start)?;
            let end_at = output.stream_position().ok();
            if end_at.is_some() {
                output.write_all(end_line(start.length).as_bytes())?;
            }
            output.publish()?;
            Ok(Self {
                output: Some(output),
                path: path.to_owned(),
                length: start.length,
                format,
                end_at,
            })
        };
        let advice = "give a file in a folder that you can write to, on a disk with room";
        create().context(|| format!("cannot record to {} ({advice})", shown(path)))
    }

    pub fn add_tick(&mut self, tick: u64, events: &[Event]) {
        if tick >= self.length {
            self.append(events.iter().filter_map(|&event| Line::for_event(tick, event)), tick + 1);
        }
    }

    pub fn add_saved(&mut self, name: &str, saved: &Saved) {
        self.append([Line::Saved(name.into(), saved.clone())].into_iter(), self.length);
    }

    /// Writes `lines` over the old end line, and a new end line after them.
    fn append(&mut self, lines: impl Iterator<Item = Line>, length: u64) {
        let Some(output) = &mut self.output else { return };
        let (mut text, mut format) = (String::new(), self.format);
        for line in lines {
            text += &format!("{line}\n");
            format = format.max(line.format());
        }
        // The header goes first, so that no kill can leave a line that its version lacks.
        let raised = match self.end_at {
            _ if format == self.format => Ok(()),
            Some(_) => write_at(output, 0, &header_line(format)),
            None => output.write_all(header_line(format).as_bytes()),
        };
        let written = raised.and_then(|()| match self.end_at {
            Some(at) => {
                let end_at = at + text.len() as u64;
                write_at(output, at, &(text + &end_line(length))).map(|()| self.end_at = Some(end_at))
            }
            None => output.write_all(text.as_bytes()),
        });
        match written {
            Ok(()) => (self.length, self.format) = (length, format),
            Err(error) => self.stop(&error),
        }
    }

    /// Takes back a write that failed part of the way.
    fn stop(&mut self, error: &io::Error) {
        if let (Some(mut output), Some(at)) = (self.output.take(), self.end_at) {
            // The old end line had room before. If even that fails, the replay does without one.
            let end = end_line(self.length);
            let end_length = write_at(&mut output, at, &end).map_or(0, |()| end.len());
            if output.truncate(at + end_length as u64).is_ok() {
                _ = write_at(&mut output, 0, &header_line(self.format));
            }
        }
        let (path, length) = (shown(&self.path), self.length);
        warn_aloud!("cannot record to {path} any more: {error}; the replay ends at tick {length}");
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let (Some(pipe), None) = (&mut self.output, self.end_at) {
            // Its reader may have gone.
            _ = pipe.write_all(end_line(self.length).as_bytes());
        }
    }
}

/// Returns the version that it has written.
fn write_start(out: &mut impl Write, start: &Replay) -> io::Result<u32> {
    let events = start.events.iter().filter(|&&(tick, _)| tick < start.length);
    let events = events.map(|&(tick, event)| Line::Event(tick, event));
    let format = events.clone().map(|line| line.format()).max().unwrap_or(FIRST_FORMAT);
    for line in start.head(format).chain(events) {
        writeln!(out, "{line}")?;
    }
    out.flush().map(|()| format)
}

fn write_at(output: &mut Output, at: u64, text: &str) -> io::Result<()> {
    output.seek(SeekFrom::Start(at))?;
    output.write_all(text.as_bytes())
}

/// Versions have one digit, so one header fits over another.
fn header_line(format: u32) -> String {
    format!("{}\n", Line::Header(format))
}

fn end_line(length: u64) -> String {
    format!("{}\n", Line::End(length))
}
