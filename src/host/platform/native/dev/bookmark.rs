//! Where the developer is in the play. A file holds it, for the next build to go on from there.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;

use glam::{IVec2, UVec2};

use super::mode::{MAX_SPEED, Mode};
use crate::base::files::shown;
use crate::base::{Context, Result};

/// The line is padded to this many bytes, so that one write replaces all of it.
const LINE_BYTES: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bookmark {
    /// `None` is the end of the play, wherever that has got to.
    pub tick: Option<u64>,
    pub mode: Mode,
    /// Whether a GIF has been asked for, and is not done.
    pub is_filming: bool,
    pub window: Option<Geometry>,
}

/// In screen pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Geometry {
    /// Wayland tells none.
    pub position: Option<IVec2>,
    pub size: UVec2,
    /// The size that the game's config asks for. If that changes, it wins over `size`.
    pub wanted_size: UVec2,
    pub is_fullscreen: bool,
}

impl Bookmark {
    /// `None` if no earlier build has left a bookmark.
    pub fn load(path: &Path) -> Option<Self> {
        Self::from_line(&fs::read_to_string(path).ok()?)
    }

    /// Whole numbers, with a dash for each that is missing.
    pub fn to_line(self) -> String {
        let Self { tick, mode, is_filming, window } = self;
        let position = window.and_then(|window| window.position);
        let ticks = [tick, mode.loop_start, mode.loop_end].map(|tick| tick.map(i128::from));
        let mode = [
            mode.is_open.into(),
            mode.is_paused.into(),
            mode.is_at_top.into(),
            mode.speed,
            is_filming.into(),
        ];
        let position = [0, 1].map(|axis| position.map(|position| position[axis].into()));
        let window = window.map(|Geometry { size, wanted_size, is_fullscreen, .. }| {
            [size.x, size.y, wanted_size.x, wanted_size.y, is_fullscreen.into()]
        });

        let known = |number: u32| Some(i128::from(number));
        let numbers = ticks.into_iter().chain(mode.map(known)).chain(position);
        let numbers = numbers.chain(window.map_or([None; 5], |window| window.map(known)));
        let words: Vec<String> = numbers.map(|number| number.map_or("-".into(), |n| n.to_string())).collect();
        format!("{:LINE_BYTES$}\n", words.join(" "))
    }

    pub fn from_line(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [tick, start, end, open, paused, top, speed, filming, x, y, ref window @ ..] = words[..] else {
            return None;
        };
        let mode = Mode {
            is_open: open == "1",
            is_paused: paused == "1",
            is_at_top: top == "1",
            speed: speed.parse().ok().filter(|speed| (1..=MAX_SPEED).contains(speed))?,
            loop_start: start.parse().ok(),
            loop_end: end.parse().ok(),
        };
        let window: Vec<u32> = window.iter().filter_map(|word| word.parse().ok()).collect();
        let window =
            window.try_into().ok().map(|[width, height, wide, high, fullscreen]: [u32; 5]| Geometry {
                position: x.parse().ok().zip(y.parse().ok()).map(IVec2::from),
                size: UVec2::new(width, height),
                wanted_size: UVec2::new(wide, high),
                is_fullscreen: fullscreen == 1,
            });
        Some(Self { tick: tick.parse().ok(), mode, is_filming: filming == "1", window })
    }
}

pub(super) struct BookmarkFile {
    file: File,
    written: Option<Bookmark>,
}

impl BookmarkFile {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self {
            file: file.context(|| format!("cannot write {}", shown(path)))?,
            written: None,
        })
    }

    pub fn keep(&mut self, bookmark: Bookmark) {
        if self.written.replace(bookmark) != Some(bookmark) {
            // If this fails the next build starts at an older bookmark, which is no reason to end this one.
            _ = self.file.rewind().and_then(|()| self.file.write_all(bookmark.to_line().as_bytes()));
        }
    }
}
