//! The viewer's pan and zoom.

use keyblit::{Camera, Key, MouseButton, Rect, Tick, Vec2};

/// Whole numbers and their inverses, so that pixels come out all one size.
const ZOOMS: [f32; 17] = [
    1.0 / 64.0,
    1.0 / 32.0,
    1.0 / 16.0,
    0.125,
    0.25,
    0.5,
    1.0,
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
    12.0,
    16.0,
    24.0,
    32.0,
    64.0,
];
const ACTUAL_SIZE: usize = 6;
/// In screen pixels a tick.
const PAN_SPEED: f32 = 10.0;
const DRAG_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

#[derive(Default)]
pub struct Lens {
    /// The point of the file that is in the middle of `stage`.
    center: Vec2,
    /// An index into `ZOOMS`.
    step: usize,
    /// The part of the window that shows the file.
    stage: Rect,
    /// Until the user pans or zooms, the whole file stays in view.
    was_moved: bool,
    /// Where the pointer was last tick, during a drag.
    grip: Option<Vec2>,
    /// Turns of the wheel that do not yet make a step, as a touchpad sends them.
    wheel: f32,
}

impl Lens {
    pub fn zoom(&self) -> f32 {
        ZOOMS[self.step]
    }

    pub fn camera(&self, screen: Vec2) -> Camera {
        Camera::at(self.to_world(screen / 2.0)).with_zoom(self.zoom())
    }

    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.center + (point - self.stage.center()) / self.zoom()
    }

    /// From the next update, the whole file is in view again.
    pub fn fit(&mut self) {
        self.was_moved = false;
    }

    /// Shows `bounds` on `stage`, and zooms out no further than `least_zoom`.
    pub fn update(&mut self, tick: &Tick, stage: Rect, bounds: Rect, least_zoom: f32) {
        self.stage = stage;
        let least = ZOOMS.partition_point(|&zoom| zoom < least_zoom).min(ACTUAL_SIZE);
        if tick.pressed([Key::F, Key::Home]) {
            self.fit();
        }
        if !self.was_moved {
            let fitting = ZOOMS.partition_point(|&zoom| (bounds.size() * zoom).cmple(stage.size()).all());
            (self.center, self.step) = (bounds.center(), fitting.saturating_sub(1).max(least));
        }
        let before = (self.center, self.step);
        self.follow_zoom(tick, least);
        self.follow_pan(tick);
        self.was_moved |= before != (self.center, self.step);
        // Some of the file always stays in view.
        self.center = self.center.max(bounds.position()).min(bounds.position() + bounds.size());
    }

    fn follow_zoom(&mut self, tick: &Tick, least: usize) {
        if self.stage.contains(tick.pointer()) {
            self.wheel += tick.wheel().y;
        }
        // Remote X11 displays report each notch twice.
        let turns = (self.wheel as isize).signum();
        self.wheel = self.wheel.fract();
        let presses = isize::from(tick.repeated([Key::Equal, Key::NumpadAdd]))
            - isize::from(tick.repeated([Key::Minus, Key::NumpadSubtract]));
        let anchor = if turns == 0 { self.stage.center() } else { tick.pointer() };
        let held = self.to_world(anchor);
        self.step = self.step.saturating_add_signed(turns + presses).clamp(least, ZOOMS.len() - 1);
        if tick.pressed([Key::Digit0, Key::Numpad0]) {
            self.step = ACTUAL_SIZE;
        }
        self.center += held - self.to_world(anchor);
    }

    fn follow_pan(&mut self, tick: &Tick) {
        let keys = Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        let dragged = self.grip.map_or(Vec2::ZERO, |grip| tick.pointer() - grip);
        self.center += (keys * PAN_SPEED - dragged) / self.zoom();
        let grips =
            self.grip.is_some() || (tick.pressed(DRAG_BUTTONS) && self.stage.contains(tick.pointer()));
        self.grip = (grips && tick.held(DRAG_BUTTONS)).then(|| tick.pointer());
    }
}
