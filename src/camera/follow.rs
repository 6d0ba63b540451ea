use std::time::Duration;

use glam::Vec2;

use super::axis::{Axis, Pair};
use super::shake::Shake;
use crate::base::Rect;
use crate::canvas::{Camera, Canvas};
use crate::game::Tick;

/// The target is drawn this part of a pixel past a whole one. At the usual zooms no corner of a sprite
/// then lies so near the middle of two pixels that rounding errors decide between them.
const NUDGE: f32 = 0.0375;

/// Follows a target, and gives the [`Camera`] for each frame. Neither a sprite at [`target`](Self::target)
/// nor the world behind it ever jitters, at any zoom, density or frame rate.
///
/// By default it keeps the target in the middle of the screen. A setting or a target that is not finite is ignored.
#[doc(alias("smooth camera", "camera follow"))]
#[derive(Clone, Debug)]
pub struct Follow {
    target: Vec2,
    center: Vec2,
    offset: Vec2,
    dead_zone: Vec2,
    easing: f32,
    zoom: f32,
    bounds: Option<Rect>,
    viewport: Option<Rect>,
    shake: Shake,
    /// `None` until the first update after a jump.
    step: Option<Step>,
}

/// What the last update leaves to be drawn.
#[derive(Clone, Debug)]
struct Step {
    axes: [Axis; 2],
    /// Picture pixels per world unit.
    scale: f32,
    /// The game time at its end.
    time: Duration,
}

impl Follow {
    /// Starts on a target at this point of the world.
    pub fn at(target: impl Into<Vec2>) -> Self {
        let target = finite_or(target.into(), Vec2::ZERO);
        Self {
            target,
            center: target,
            offset: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            easing: 1.0,
            zoom: 1.0,
            bounds: None,
            viewport: None,
            shake: Shake::new(),
            step: None,
        }
    }

    /// The size, in world units, of a box in which the target moves without moving the camera.
    #[must_use]
    pub fn with_dead_zone(self, size: impl Into<Vec2>) -> Self {
        Self {
            dead_zone: finite_or(size.into(), self.dead_zone).max(Vec2::ZERO),
            ..self
        }
    }

    /// The fraction of the remaining distance that the camera moves per tick, from 0 to 1. The default, 1,
    /// is rigid, and 0.1 is soft.
    #[doc(alias("smoothing", "damping"))]
    #[must_use]
    pub fn with_easing(self, part: f32) -> Self {
        Self {
            easing: if part.is_finite() { part.clamp(0.0, 1.0) } else { self.easing },
            ..self
        }
    }

    /// Looks this far beside the target, in world units.
    #[must_use]
    pub fn with_offset(mut self, offset: impl Into<Vec2>) -> Self {
        self.set_offset(offset);
        self.jump_to(self.target);
        self
    }

    /// Logical pixels per world unit; 1 by default.
    #[must_use]
    pub fn with_zoom(mut self, zoom: f32) -> Self {
        self.set_zoom(zoom);
        self
    }

    /// Shows nothing outside this part of the world, but for a shake. Bounds that are smaller than the view
    /// are centred in it.
    #[must_use]
    pub fn with_bounds(mut self, bounds: impl Into<Rect>) -> Self {
        self.set_bounds(bounds.into());
        self
    }

    /// The part of the screen that this camera is drawn in, if that is a [viewport](Canvas::with_viewport).
    #[must_use]
    pub fn with_viewport(self, rect: impl Into<Rect>) -> Self {
        Self {
            viewport: Some(rect.into()).filter(is_finite).or(self.viewport),
            ..self
        }
    }

    /// Changes the offset, as to look ahead of a hero. The camera eases there.
    pub fn set_offset(&mut self, offset: impl Into<Vec2>) {
        self.offset = finite_or(offset.into(), self.offset);
    }

    /// Changes the zoom at once. It must be more than 0.
    pub fn set_zoom(&mut self, zoom: f32) {
        if zoom.is_normal() && zoom > 0.0 {
            self.zoom = zoom;
        }
    }

    /// Changes the bounds, or with `None` removes them. The next update puts the view inside them.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        let bounds = bounds.into();
        if bounds.as_ref().is_none_or(is_finite) {
            self.bounds = bounds;
        }
    }

    /// Goes to a target at once, as after a teleport.
    pub fn jump_to(&mut self, target: impl Into<Vec2>) {
        self.target = finite_or(target.into(), self.target);
        self.center = self.target + self.offset;
        self.step = None;
    }

    /// Shakes the view by up to this many logical pixels: see [`Shake::start`].
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        self.shake.start(pixels, ticks);
    }

    /// Advances by one tick. Call it after the target has moved.
    pub fn update(&mut self, tick: &Tick, target: impl Into<Vec2>) {
        let size = self.screen(tick).size();
        let scale = self.zoom * tick.density() as f32;
        let [least, most] = [Vec2::MIN, Vec2::MAX].map(|far| self.bounded(far, size) * scale);
        let limits = |axis: usize| [least[axis], most[axis]];
        let exact = |follow: &Self, axis: usize| Pair {
            target: follow.target[axis] * scale,
            center: follow.center[axis] * scale,
        };

        self.center = self.bounded(self.center, size);
        let mut axes = match &self.step {
            Some(step) if step.scale == scale => step.axes,
            _ => [0, 1].map(|axis| Axis::at(exact(self, axis), limits(axis))),
        };

        self.target = finite_or(target.into(), self.target);
        let (aim, reach) = (self.target + self.offset, self.dead_zone / 2.0);
        let goal = self.bounded(self.center.max(aim - reach).min(aim + reach), size);
        self.center = finite_or(goal + (self.center - goal) * (1.0 - self.easing), self.target);

        for (index, axis) in axes.iter_mut().enumerate() {
            axis.move_to(exact(self, index), limits(index));
        }
        self.step = Some(Step { axes, scale, time: tick.time() + tick.delta() });
        self.shake.update();
    }

    /// The camera for this frame, part of the way along the last tick, and with the shake.
    pub fn camera(&self, canvas: &Canvas) -> Camera {
        let center = match &self.step {
            Some(step) => {
                let shake = (self.shake.offset() * step.scale / self.zoom).round();
                (Vec2::from(step.pixels(canvas).map(|pair| pair.center)) + shake) / step.scale
            }
            None => self.bounded(self.center, self.viewport.map_or(canvas.size(), Rect::size)),
        };
        Camera::at(center).with_zoom(self.zoom)
    }

    /// Where to draw the followed sprite in this frame: on a whole pixel, part of the way along the last tick.
    pub fn target(&self, canvas: &Canvas) -> Vec2 {
        match &self.step {
            Some(step) => (Vec2::from(step.pixels(canvas).map(|pair| pair.target)) + NUDGE) / step.scale,
            None => self.target,
        }
    }

    /// The world point in the middle of the view, without the shake, and before it is put on a whole pixel.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// Logical pixels per world unit.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The world point under the pointer. It goes by [`center`](Self::center), so a shake does not spoil an aim.
    pub fn pointer(&self, tick: &Tick) -> Vec2 {
        let screen = self.screen(tick);
        self.bounded(self.center, screen.size()) + (tick.pointer() - screen.center()) / self.zoom
    }

    fn screen(&self, tick: &Tick) -> Rect {
        self.viewport.unwrap_or(Rect::at(Vec2::ZERO, tick.size()))
    }

    fn bounded(&self, center: Vec2, size: Vec2) -> Vec2 {
        let camera = Camera::at(center).with_zoom(self.zoom);
        self.bounds.map_or(center, |bounds| camera.within(bounds, size).center())
    }
}

impl Step {
    /// A camera that was not updated, as in a pause, stands still.
    fn pixels(&self, canvas: &Canvas) -> [Pair; 2] {
        let fraction = if canvas.time() == self.time { canvas.fraction() } else { 1.0 };
        self.axes.map(|axis| axis.between(fraction))
    }
}

fn finite_or(wanted: Vec2, otherwise: Vec2) -> Vec2 {
    if wanted.is_finite() { wanted } else { otherwise }
}

fn is_finite(rect: &Rect) -> bool {
    (rect.position() + rect.size()).is_finite()
}
