use glam::Vec2;

use crate::base::Rect;

/// A view of the world, for [`Canvas::with_camera`](crate::Canvas::with_camera).
///
/// ```
/// use keyblit::{Camera, Vec2};
///
/// let screen = Vec2::new(320.0, 240.0);
/// let camera = Camera::at((1000.0, 500.0)).with_zoom(2.0);
/// assert_eq!(camera.to_world((0.0, 0.0), screen), Vec2::new(920.0, 440.0));
/// ```
#[doc(alias("Camera2D"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(super) center: Vec2,
    pub(super) zoom: f32,
    pub(super) rotation: f32,
    pub(super) snap: bool,
}

impl Camera {
    /// A camera that shows `center` in the middle of the screen.
    pub fn at(center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), zoom: 1.0, rotation: 0.0, snap: true }
    }

    /// The same camera, looking at another point.
    #[must_use]
    pub fn with_center(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The number of logical pixels per world unit. The default is 1.
    #[must_use]
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Rotates the camera clockwise by `radians`, so that the world appears to rotate the other way.
    #[must_use]
    pub fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Whether the camera and the draws under it snap to whole pixels, as they do by default.
    #[must_use]
    pub fn with_snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// This camera, clamped so that its unrotated view stays inside `bounds`. Bounds that are smaller than
    /// the view are centred in it.
    #[doc(alias("clamp"))]
    #[must_use]
    pub fn within(self, bounds: impl Into<Rect>, screen_size: impl Into<Vec2>) -> Self {
        let bounds = bounds.into();
        let slack = ((bounds.size() - screen_size.into() / self.zoom) / 2.0).max(Vec2::ZERO);
        Self {
            center: self.center.max(bounds.center() - slack).min(bounds.center() + slack),
            ..self
        }
    }

    /// The world point in the middle of the screen.
    pub fn center(self) -> Vec2 {
        self.center
    }

    /// The number of logical pixels per world unit.
    pub fn zoom(self) -> f32 {
        self.zoom
    }

    /// The clockwise rotation in radians.
    pub fn rotation(self) -> f32 {
        self.rotation
    }

    /// Converts a screen position, such as the mouse's, to a world position.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, camera: Camera) {
    /// let aim = camera.to_world(tick.pointer(), tick.size());
    /// # }
    /// ```
    #[doc(alias("screen_to_world", "unproject"))]
    pub fn to_world(self, point: impl Into<Vec2>, screen_size: impl Into<Vec2>) -> Vec2 {
        let from_middle = point.into() - screen_size.into() / 2.0;
        self.center + Vec2::from_angle(self.rotation).rotate(from_middle) / self.zoom
    }

    /// Converts a world position to a screen position.
    #[doc(alias("world_to_screen"))]
    pub fn to_screen(self, point: impl Into<Vec2>, screen_size: impl Into<Vec2>) -> Vec2 {
        let from_center = point.into() - self.center;
        screen_size.into() / 2.0 + Vec2::from_angle(-self.rotation).rotate(from_center) * self.zoom
    }
}
