use std::time::Duration;

use super::Mix;
use crate::canvas::Canvas;
use crate::game::Tick;

/// A value that changes once per tick and is drawn between ticks, so that it moves smoothly on a fast display.
///
/// ```
/// use keyblit::motion::Interpolated;
/// use keyblit::{Canvas, Color, Tick, Vec2};
///
/// fn update(ball: &mut Interpolated<Vec2>, tick: &Tick) {
///     ball.set(tick, ball.value() + Vec2::X);
/// }
///
/// fn draw(ball: &Interpolated<Vec2>, canvas: &mut Canvas) {
///     canvas.circle(ball.drawn(canvas), 4.0, Color::WHITE);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interpolated<T> {
    before: T,
    value: T,
    /// The game time at the end of the tick that set it.
    time: Duration,
}

impl<T: Mix> Interpolated<T> {
    /// A value at rest. Make a new one for a jump that must not be seen on its way.
    pub fn new(value: T) -> Self {
        Self { before: value, value, time: Duration::ZERO }
    }

    /// Sets where it is at the end of this tick. It may be set more than once.
    pub fn set(&mut self, tick: &Tick, value: T) {
        let time = tick.time() + tick.delta();
        let before = if time == self.time { self.before } else { self.value };
        *self = Self { before, value, time };
    }

    /// What was set last, for the game's rules.
    pub fn value(&self) -> T {
        self.value
    }

    /// Where it is in this frame. If the last tick did not set it, as in a pause, it stands still.
    pub fn drawn(&self, canvas: &Canvas) -> T {
        if canvas.time() == self.time { self.before.mix(self.value, canvas.fraction()) } else { self.value }
    }
}
