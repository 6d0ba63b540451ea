//! Replays: a seed, saved data and events, as text. docs/replays.md describes the format.

mod cut;
mod line;
mod quoted;
mod ran_out;
mod recorder;
#[allow(dead_code, reason = "a browser writes no crash replay")]
pub(crate) mod spool;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use line::{FIRST_FORMAT, LATEST_FORMAT, Line, TextKind};
pub(crate) use recorder::Recorder;

use super::saved::MAX_BYTES;
use super::{Event, Saved};
use crate::base::files::shown;
use crate::base::{Context, Result, bail, platform, warn_aloud};

const MAX_LINE_BYTES: usize = 1 << 20;

/// A byte of saved data takes up to four in a replay.
const MAX_SAVED_LINE_BYTES: usize = 4 * MAX_BYTES + MAX_LINE_BYTES;

/// The most text in lines of several characters, each of which grows into an event.
/// A recorder writes one character per line.
const MAX_TYPED_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Replay {
    pub seed: Option<u64>,
    /// Where the player last took over from `--resume`. No quit before this tick ends the game.
    pub resumed: u64,
    pub saved: BTreeMap<String, Saved>,
    /// In the order of their ticks.
    pub events: Vec<(u64, Event)>,
    pub length: u64,
}

impl Replay {
    pub fn load(path: &Path) -> Result<Self> {
        let (file, _) = platform::open(path).context(|| format!("cannot read {}", shown(path)))?;
        let Parser { replay, cut_line, .. } = Parser::read(BufReader::new(file)).context(|| shown(path))?;
        if let Some(number) = cut_line {
            warn_aloud!("{}: line {number} is cut short, so the replay ends before it", shown(path));
        }
        Ok(replay)
    }

    /// Writes a file, and its folder if need be.
    pub fn save(&self, path: &Path) -> Result {
        Recorder::create(path, self).map(drop)
    }

    /// The lines that come before the events.
    fn head(&self, format: u32) -> impl Iterator<Item = Line> {
        let resumed = (self.resumed > 0).then_some(Line::Resumed(self.resumed));
        let saved = self.saved.iter().map(|(name, saved)| Line::Saved(name.clone(), saved.clone()));
        [Some(Line::Header(format)), self.seed.map(Line::Seed), resumed].into_iter().flatten().chain(saved)
    }

    /// Makes `tick` the last, with those of these events that a file can hold.
    pub fn add_tick(&mut self, tick: u64, events: &[Event]) {
        for &event in events {
            if let Some(Line::Event(tick, event)) = Line::for_event(tick, event) {
                self.events.push((tick, event));
            }
        }
        self.length = tick + 1;
    }

    /// The events that update number `tick` is the first to see.
    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        let first = self.events.partition_point(|&(at, _)| at < tick);
        self.events[first..].iter().take_while(move |(at, _)| *at == tick).map(|&(_, event)| event)
    }
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    /// `None` until the header.
    format: Option<u32>,
    has_ended: bool,
    typed_bytes: usize,
    /// The number of the last line, if it was left out as unfinished.
    cut_line: Option<usize>,
}

impl Parser {
    /// Reads a line at a time, so that the file may be of any size.
    fn read(mut file: impl BufRead) -> Result<Self> {
        let (mut parser, mut bytes, mut number) = (Self::default(), Vec::new(), 0);
        while (&mut file).take(MAX_SAVED_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? > 0 {
            let text = decode(&bytes).context(|| format!("line {}", number + 1))?;
            let text = if number == 0 { text.trim_start_matches('\u{feff}') } else { text };
            // Old editors end a line with a carriage return alone.
            let mut lines = text.lines().flat_map(|line| line.split('\r')).peekable();
            while let Some(line) = lines.next() {
                number += 1;
                let is_unended = lines.peek().is_none() && !text.ends_with('\n');
                match parser.take(line) {
                    Err(error)
                        if is_unended && parser.format.is_some() && cut::is_cut_short(line, &error) =>
                    {
                        parser.cut_line = Some(number);
                    }
                    taken => taken.context(|| format!("line {number}"))?,
                }
            }
            bytes.clear();
        }
        if parser.format.is_none() {
            bail!("it is empty; a replay starts with the line `keyblit replay {FIRST_FORMAT}`");
        }
        Ok(parser)
    }

    fn take(&mut self, text: &str) -> Result {
        let is_saved =
            || text.split_once('"').is_some_and(|(start, _)| start.trim().eq_ignore_ascii_case("saved"));
        if text.len() > MAX_LINE_BYTES && !is_saved() {
            bail!("it is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
        }
        let line = Line::parse(text);
        if self.format.is_none() && !matches!(line, Ok(None | Some(Line::Header(_)))) {
            bail!(
                "a replay starts with the line `keyblit replay {FIRST_FORMAT}`; only # comments may come before"
            );
        }
        let line = line?;
        if let (Some(needed), Some(format)) = (line.as_ref().map(Line::format), self.format)
            && needed > format
        {
            bail!("version {format} has no such line; make the first line `keyblit replay {needed}`");
        }
        match line {
            None => {}
            Some(Line::Header(format)) => self.set_format(format)?,
            Some(Line::Seed(_)) if self.replay.seed.is_some() => bail!("the seed is given twice"),
            Some(Line::Seed(seed)) => self.replay.seed = Some(seed),
            Some(Line::Resumed(tick)) => self.replay.resumed = self.replay.resumed.max(tick),
            Some(Line::Saved(name, _)) if self.replay.saved.contains_key(&name) => {
                bail!("the saved data \"{name:.64}\" is given twice")
            }
            Some(Line::Saved(name, saved)) => _ = self.replay.saved.insert(name, saved),
            Some(Line::Event(tick, event)) => self.add(tick, event)?,
            Some(Line::Text(tick, kind, text)) => self.add_text(tick, kind, &text)?,
            Some(Line::End(length)) => {
                self.check_order(length)?;
                (self.replay.length, self.has_ended) = (length, true);
            }
        }
        Ok(())
    }

    /// A later header may raise the version, since a recorder cannot go back in a pipe.
    fn set_format(&mut self, format: u32) -> Result {
        if self.has_ended || self.format.is_some_and(|earlier| earlier >= format) {
            bail!("a second replay starts here");
        }
        if format < FIRST_FORMAT {
            bail!("there is no format version {format}; the first is {FIRST_FORMAT}");
        }
        if format > LATEST_FORMAT {
            bail!(
                "format version {format} is newer than {LATEST_FORMAT}, which this game reads; update keyblit"
            );
        }
        self.format = Some(format);
        Ok(())
    }

    fn add(&mut self, tick: u64, event: Event) -> Result {
        self.check_order(tick)?;
        self.replay.events.push((tick, event));
        self.replay.length = tick.saturating_add(1);
        Ok(())
    }

    fn add_text(&mut self, tick: u64, kind: TextKind, text: &str) -> Result {
        if text.chars().nth(1).is_some() {
            self.typed_bytes += text.len();
        }
        if self.typed_bytes > MAX_TYPED_BYTES {
            bail!("the replay types more than the limit of {} MiB", MAX_TYPED_BYTES >> 20);
        }
        text.chars().try_for_each(|character| self.add(tick, kind.event(character)))
    }

    fn check_order(&self, tick: u64) -> Result {
        if self.has_ended {
            bail!("this comes after `{} end`, which must be the last tick", self.replay.length);
        }
        match self.replay.events.last() {
            Some(&(last, _)) if tick < last => bail!("tick {tick} is out of order: it follows tick {last}"),
            _ => Ok(()),
        }
    }
}

/// A line as text, without a last character that the end of the file cuts in two.
fn decode(line: &[u8]) -> Result<&str> {
    if line.len() > MAX_SAVED_LINE_BYTES {
        bail!("it is longer than any saved data can be");
    }
    let text = match str::from_utf8(line) {
        Err(error) if error.error_len().is_none() => str::from_utf8(&line[..error.valid_up_to()]),
        text => text,
    };
    text.context(|| "not UTF-8 text")
}
