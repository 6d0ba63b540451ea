//! All that the timeline shows in one frame, as plain data. An equal view is not painted again.

use std::time::Duration;

use super::command::Command;
use super::layout::Layout;
use super::mode::{Mode, NORMAL_SPEED};
use crate::base::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct View {
    pub layout: Layout,
    /// Where the game's picture goes, in window pixels.
    pub viewport: Rect,
    pub mode: Mode,
    /// Where the developer is, and how far the game has got.
    pub tick: u64,
    pub reached: u64,
    pub length: u64,
    pub time: Duration,
    pub work: Option<Work>,
    pub hovered: Option<Command>,
    pub notes: Vec<Note>,
    pub pick: Option<Pick>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Work {
    pub is_filming: bool,
    pub percent: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Note {
    Plain(String),
    Failure(String),
}

/// A pixel of the game, and the lines that drew it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pick {
    /// In window pixels.
    pub rect: Rect,
    pub title: String,
    /// Topmost first.
    pub lines: Vec<String>,
}

impl View {
    /// Like "tick 90 of 600   0:01.50".
    pub fn position(&self) -> String {
        let (tick, length) = (self.tick, self.length.max(self.tick));
        if self.work.is_some() {
            return format!("tick {tick} of {length}");
        }
        let (seconds, hundredths) = (self.time.as_secs(), self.time.subsec_millis() / 10);
        format!("tick {tick} of {length}   {}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
    }

    /// Like "looping, 1/4 speed". It is empty for an ordinary play.
    pub fn state(&self) -> String {
        if let Some(Work { is_filming, percent }) = self.work {
            let stop = if self.mode.is_open { ", Esc stops" } else { "" };
            return format!("{} {percent}%{stop}", if is_filming { "filming" } else { "seeking" });
        }
        let motion = match self.mode {
            Mode { is_paused: true, .. } => Some("paused"),
            mode if mode.stretch().is_some() => Some("looping"),
            _ if self.tick < self.length => Some("replaying"),
            Mode { is_open, .. } => is_open.then_some("running"),
        };
        let speed = match self.mode.speed {
            NORMAL_SPEED => None,
            speed @ ..NORMAL_SPEED => Some(format!("1/{} speed", NORMAL_SPEED / speed)),
            speed => Some(format!("{}× speed", speed / NORMAL_SPEED)),
        };
        motion.map(String::from).into_iter().chain(speed).collect::<Vec<_>>().join(", ")
    }

    /// Whether there is nothing but the game to show.
    pub fn is_blank(&self) -> bool {
        !self.mode.is_open && self.notes.is_empty() && self.state().is_empty()
    }
}
