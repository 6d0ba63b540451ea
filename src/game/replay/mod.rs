//! Replays: a seed, saved data and events, as text. docs/replays.md describes the format.

mod line;
mod quoted;
mod recorder;

use std::collections::BTreeMap;
use std::path::Path;

use line::Line;
pub(crate) use recorder::Recorder;

use super::{Event, Saved};
use crate::base::{Context, Files, Result, bail};

const FORMAT: u32 = 1;

#[derive(Debug, Default, PartialEq)]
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
        Files::disk().parse(path, |bytes| Self::parse(str::from_utf8(bytes).context(|| "not UTF-8 text")?))
    }

    /// The events that update number `tick` is the first to see.
    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        let first = self.events.partition_point(|&(at, _)| at < tick);
        self.events[first..].iter().take_while(move |(at, _)| *at == tick).map(|&(_, event)| event)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (index, line) in lines.enumerate() {
            parser.take(line).context(|| format!("line {}", index + 1))?;
        }
        if !parser.has_header {
            bail!("it is empty; a replay starts with the line `keyblit replay {FORMAT}`");
        }
        Ok(parser.replay)
    }
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    has_header: bool,
    has_ended: bool,
}

impl Parser {
    fn take(&mut self, text: &str) -> Result {
        let line = Line::parse(text);
        if !self.has_header && !matches!(line, Ok(None | Some(Line::Header(_)))) {
            bail!("a replay starts with the line `keyblit replay {FORMAT}`; only # comments may come before");
        }
        match line? {
            None => {}
            Some(Line::Header(_)) if self.has_header => bail!("a second replay starts here"),
            Some(Line::Header(FORMAT)) => self.has_header = true,
            Some(Line::Header(0)) => bail!("there is no format version 0; the first is 1"),
            Some(Line::Header(format)) => {
                bail!("format version {format} is newer than {FORMAT}, which this game reads; update keyblit")
            }
            Some(Line::Seed(_)) if self.replay.seed.is_some() => bail!("the seed is given twice"),
            Some(Line::Seed(seed)) => self.replay.seed = Some(seed),
            Some(Line::Resumed(tick)) => self.replay.resumed = self.replay.resumed.max(tick),
            Some(Line::Saved(name, _)) if self.replay.saved.contains_key(&name) => {
                bail!("the saved data \"{name:.64}\" is given twice")
            }
            Some(Line::Saved(name, saved)) => _ = self.replay.saved.insert(name, saved),
            Some(Line::Event(tick, event)) => self.add(tick, event)?,
            Some(Line::Text(tick, text)) => text.chars().try_for_each(|c| self.add(tick, Event::Text(c)))?,
            Some(Line::End(length)) => {
                self.check_order(length)?;
                (self.replay.length, self.has_ended) = (length, true);
            }
        }
        Ok(())
    }

    fn add(&mut self, tick: u64, event: Event) -> Result {
        self.check_order(tick)?;
        self.replay.events.push((tick, event));
        self.replay.length = tick.saturating_add(1);
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Key;

    #[test]
    fn a_typed_replay_equals_a_clean_one() {
        let clean = Replay::parse("keyblit replay 1\nseed 7\n12 down Left\n30 up Left\n90 end\n").unwrap();
        let left = Key::Left.into();
        assert_eq!(clean.events, [(12, Event::Down(left)), (30, Event::Up(left))]);
        assert_eq!((clean.seed, clean.length), (Some(7), 90));

        let typed = "\u{feff}# A walk\r\n\r\n Keyblit  Replay 1 \r\nSEED\t7\r\n\
                     12  Down  LEFT # go\r\n  \r\n030 up left#stop\r90 END";
        assert_eq!(Replay::parse(typed).unwrap(), clean);
    }

    #[test]
    fn without_an_end_it_stops_after_the_last_event() {
        assert_eq!(Replay::parse("keyblit replay 1\n12 down A").unwrap().length, 13);
        assert_eq!(Replay::parse("keyblit replay 1").unwrap().length, 0);
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        let message = |text: &str| Replay::parse(text).unwrap_err().to_string();
        assert!(message("\n").starts_with("it is empty"));
        assert!(message("\nMy replay").starts_with("line 2: a replay starts with"));
        assert!(message("keyblit replay 2\n1 warp").starts_with("line 1: format version 2 is newer"));
        for (lines, expected) in [
            ("1 down Lefty", "line 2: unknown key or button Lefty"),
            ("5 down A\n\n4 up A", "line 4: tick 4 is out of order: it follows tick 5"),
            ("5 down A\n4 end", "line 3: tick 4 is out of order"),
            ("5 end\n6 down A", "line 3: this comes after `5 end`"),
            ("1 warp 9", "line 2: unknown event warp"),
            ("1 down", "line 2: expected a key or button"),
            ("1 down A B", "line 2: unexpected B"),
            ("-1 down A", "line 2: expected a tick number"),
            ("1 pointer NaN 0", "line 2: expected a finite number"),
            ("1 pointer 1,5 0", "line 2: expected a finite number"),
            ("1 size 99999 1", "line 2: expected a size"),
            ("1 density 0", "line 2: expected a density"),
            ("1 stick 0 left 2 0", "line 2: a stick's position"),
            ("1 text \"a", "line 2: the closing quote is missing"),
            ("seed 1\nseed 2", "line 3: the seed is given twice"),
        ] {
            let message = message(&format!("keyblit replay 1\n{lines}"));
            assert!(message.starts_with(expected), "{lines}: {message}");
        }
    }
}
