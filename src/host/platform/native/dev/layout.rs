//! Where the parts of the timeline lie. Positions are in units, which are whole window pixels wide.

use glam::{UVec2, Vec2};

use super::command::Command;
use crate::art::Font;
use crate::base::Rect;

/// Each with its key, and what it does.
const BUTTONS: [(&str, &str, Command); 11] = [
    ("Space", "play", Command::PlayOrPause),
    ("←", "back", Command::Step(-1)),
    ("→", "step", Command::Step(1)),
    ("↓", "slower", Command::Slower),
    ("↑", "faster", Command::Faster),
    ("L", "loop", Command::MarkLoop),
    ("Enter", "take over", Command::TakeOver),
    ("R", "save replay", Command::SaveReplay),
    ("G", "GIF", Command::SaveGif),
    ("Tab", "move", Command::MovePanel),
    ("F8", "close", Command::Close),
];

pub(super) const MARGIN: f32 = 4.0;
pub(super) const ROW: f32 = 12.0;
/// Around a button's words, and between them.
pub(super) const PADDING: f32 = 3.0;
const GAP: f32 = 2.0;

/// A unit is two points, unless the window would then be narrower than this.
const MIN_WIDTH: u32 = 320;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    /// In window pixels.
    pub unit: f32,
    pub window: Vec2,
    pub panel: Rect,
    pub track: Rect,
    pub buttons: Vec<Button>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Button {
    pub rect: Rect,
    pub key: &'static str,
    pub action: &'static str,
    pub command: Command,
}

impl Layout {
    pub fn new(window: UVec2, scale_factor: f64, is_at_top: bool) -> Self {
        let unit = ((2.0 * scale_factor).round() as u32).min(window.x / MIN_WIDTH).max(1) as f32;
        let window = window.as_vec2() / unit;
        let right = window.x.floor() - MARGIN;
        let track = Rect::new(MARGIN, ROW + GAP, (right - MARGIN).max(1.0), ROW);

        let font = Font::default();
        let mut next = Vec2::new(MARGIN, track.bottom() + GAP);
        let buttons = BUTTONS.map(|(key, action, command)| {
            let width = font.measure(key).x + font.measure(action).x + 3.0 * PADDING;
            if next.x > MARGIN && next.x + width > right {
                next = Vec2::new(MARGIN, next.y + ROW + GAP);
            }
            let rect = Rect::at(next, (width, ROW));
            next.x += width + GAP;
            Button { rect, key, action, command }
        });

        let height = next.y + ROW + PADDING;
        let corner = Vec2::new(0.0, if is_at_top { 0.0 } else { (window.y - height).ceil() });
        Self {
            unit,
            window,
            panel: Rect::at(corner, (window.x, height)),
            track: track.moved(corner),
            buttons: buttons.map(|button| Button { rect: button.rect.moved(corner), ..button }).into(),
        }
    }

    pub fn command_at(&self, point: Vec2) -> Option<Command> {
        self.buttons.iter().find(|button| button.rect.contains(point)).map(|button| button.command)
    }

    /// The tick of a play of `length` that is nearest to `x`.
    pub fn tick_at(&self, x: f32, length: u64) -> u64 {
        let share = ((x - self.track.x) / self.track.width).clamp(0.0, 1.0);
        (f64::from(share) * length as f64).round() as u64
    }

    pub fn x_of(&self, tick: u64, length: u64) -> f32 {
        let share = if tick >= length { 1.0 } else { tick as f64 / length as f64 };
        self.track.x + (share as f32 * self.track.width).round()
    }
}
