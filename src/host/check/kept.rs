//! The fingerprints of a play, as a file. docs/replays.md describes the format.

use std::fmt::Write;
use std::path::Path;

use crate::base::files::shown;
use crate::base::{Context, Files, Result, bail, platform};

/// It goes up whenever keyblit sums up the same drawing to another number.
const FORMAT: u32 = 1;

const BLESS: &str = "run again with KEYBLIT_BLESS=1";

#[derive(Debug, Default, PartialEq)]
pub(super) struct Fingerprints {
    /// Each tick whose drawing is not that of the tick before.
    changes: Vec<(u64, u32)>,
    pub length: u64,
}

impl Fingerprints {
    pub fn push(&mut self, fingerprint: u32) {
        if self.changes.last().is_none_or(|&(_, last)| last != fingerprint) {
            self.changes.push((self.length, fingerprint));
        }
        self.length += 1;
    }

    /// Fails unless a tick's drawing is the kept one. `None` means that the play ended before that tick.
    pub fn expect(&self, tick: u64, fingerprint: Option<u32>, path: &Path) -> Result {
        let earlier = &self.changes[..self.changes.partition_point(|&(from, _)| from <= tick)];
        let kept = earlier.last().filter(|_| tick < self.length).map(|&(_, kept)| kept);
        let how = match (kept, fingerprint) {
            _ if kept == fingerprint => return Ok(()),
            (Some(_), Some(_)) => format!("the drawing first differs at tick {tick} from the one in"),
            (Some(_), None) => format!("the play has {tick} ticks, but there are {} in", self.length),
            (None, _) => format!("the play goes on past the {tick} ticks in"),
        };
        bail!("{how} {}\nIf the game was meant to change, {BLESS}.", shown(path))
    }

    pub fn load(path: &Path) -> Result<Self> {
        let read =
            Files::disk().read(path).map_err(|error| error.with_note(format!("To write it, {BLESS}.")))?;
        Self::parse(&String::from_utf8_lossy(&read)).context(|| shown(path))
    }

    pub fn save(&self, path: &Path) -> Result {
        let mut text = format!("keyblit fingerprints {FORMAT}\n");
        for (tick, fingerprint) in &self.changes {
            writeln!(text, "{tick} {fingerprint:08x}")?;
        }
        writeln!(text, "{} end", self.length)?;
        platform::create_folder(path.parent().unwrap_or(Path::new("")))
            .context(|| format!("cannot write {}", shown(path)))?;
        Files::disk().write(path, text)
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let words =
            lines.map(|line| line.split('#').next().unwrap_or_default().split_whitespace().take(4).collect());
        let mut lines = (1_u64..).zip(words).filter(|(_, words): &(_, Vec<&str>)| !words.is_empty());
        match lines.next().unwrap_or_default().1[..] {
            ["keyblit", "fingerprints", format] if format.parse() == Ok(FORMAT) => {}
            ["keyblit", "fingerprints", _] => bail!("it is from another version of keyblit; {BLESS}"),
            _ => bail!("it does not start with the line `keyblit fingerprints {FORMAT}`"),
        }

        let mut kept = Self::default();
        for (number, words) in lines {
            kept.take(&words).context(|| format!("line {number}"))?;
        }
        if kept.length == 0 {
            bail!("it is cut short: there is no line like `90 end`");
        }
        Ok(kept)
    }

    fn take(&mut self, words: &[&str]) -> Result {
        let line = match *words {
            [tick, "end"] => tick.parse().ok().zip(Some(None)),
            [tick, hex] if hex.len() == 8 => {
                tick.parse().ok().zip(u32::from_str_radix(hex, 16).ok().map(Some))
            }
            _ => None,
        };
        let Some((tick, fingerprint)) = line else { bail!("a line is like `12 09af3c5e` or `90 end`") };
        let is_in_order = self.changes.last().map_or(tick == 0, |&(last, _)| tick > last);
        if !is_in_order || self.length > 0 {
            bail!("tick {tick} is out of order: ticks go up from 0, and `end` comes last");
        }
        match fingerprint {
            Some(fingerprint) => self.changes.push((tick, fingerprint)),
            None => self.length = tick,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "keyblit fingerprints 1\n0 000000ab\n2 ffffffff\n3 end\n";

    #[test]
    fn the_file_has_a_line_for_each_change_and_reads_back_however_it_was_saved() {
        let (folder, mut kept) = (tempfile::tempdir().unwrap(), Fingerprints::default());
        [0xab, 0xab, u32::MAX].into_iter().for_each(|fingerprint| kept.push(fingerprint));
        let path = folder.path().join("new/a.fingerprints");
        kept.save(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), TEXT);

        let windows = format!("\u{feff}{}", TEXT.to_uppercase().replace('\n', "  # note\r\n\r\n"));
        for text in [TEXT, &windows, &TEXT.replace('\n', "\r"), TEXT.trim_end()] {
            assert_eq!(Fingerprints::parse(text).unwrap(), kept);
        }
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let damage = [
            (TEXT, "", "does not start"),
            ("s 1", "s 2", "another version"),
            ("3 end\n", "", "cut short"),
            ("ffffffff", "fff", "line 3: a line is like"),
            ("0 0", "1 0", "line 2: tick 1 is out of order"),
            ("3 end", "2 end", "line 4: tick 2 is out of order"),
            ("end\n", "end\n4 00000000", "line 5: tick 4 is out of order"),
        ];
        for (from, to, wanted) in damage {
            let error = Fingerprints::parse(&TEXT.replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(wanted), "{error}");
        }
    }
}
