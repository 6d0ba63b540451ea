use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use super::{FORMAT, Line, Replay};
use crate::base::{Context, Result};
use crate::game::{Event, Saved};

/// Writes a replay as it is played.
///
/// Before each update the file is a whole replay that includes that update, so it survives a
/// panic, an abort, an endless loop and Ctrl+C alike.
#[derive(Debug)]
pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
    /// The number of ticks that the file holds.
    length: u64,
}

impl Recorder {
    /// Starts a file, and its folder if need be, with all of `start`. Ticks that `start` covers are
    /// not written again.
    pub fn create(path: &Path, start: &Replay) -> Result<Self> {
        let folder = std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")));
        let file = folder.and_then(|()| File::create(path)).context(|| cannot_write(path))?;
        let mut recorder = Self { file, path: path.to_owned(), length: start.length };
        let resumed = (start.resumed > 0).then_some(Line::Resumed(start.resumed));
        let head = [Some(Line::Header(FORMAT)), start.seed.map(Line::Seed), resumed].into_iter().flatten();
        let saved = start.saved.iter().map(|(name, saved)| Line::Saved(name.clone(), saved.clone()));
        let events = start.events.iter().filter(|&&(tick, _)| tick < start.length);
        recorder.append(head.chain(saved).chain(events.map(|&(tick, event)| Line::Event(tick, event))))?;
        Ok(recorder)
    }

    pub fn add_tick(&mut self, tick: u64, events: &[Event]) -> Result {
        if tick < self.length {
            return Ok(());
        }
        self.length = tick + 1;
        self.append(events.iter().map(|&event| Line::Event(tick, event)))
    }

    pub fn add_saved(&mut self, name: &str, saved: &Saved) -> Result {
        self.append([Line::Saved(name.into(), saved.clone())].into_iter())
    }

    /// Writes `lines` over the old end line, and a new end line after them.
    fn append(&mut self, lines: impl Iterator<Item = Line>) -> Result {
        let end = format!("{}\n", Line::End(self.length));
        let text = lines.map(|line| format!("{line}\n")).collect::<String>() + &end;
        let written = self.file.write_all(text.as_bytes());
        written
            .and_then(|()| self.file.seek_relative(-(end.len() as i64)))
            .context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot record to {} (give a file in a folder that you can write to)", path.display())
}
