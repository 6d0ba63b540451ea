//! Cameras, transforms and clips, each of which lasts for one closure.

use glam::{Affine2, Vec2};

use super::camera::Camera;
use super::recorder::Canvas;
use super::scope::Scope;
use super::view::View;
use crate::art::pixels::Area;
use crate::base::Rect;

impl Canvas {
    /// Draws in world coordinates, as `camera` sees them. It replaces any outer camera and transform.
    pub fn with_camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.through(View::through(camera, self.scope.size, self.scope.density), draw)
    }

    /// Draws with every point going through `transform` first, and then through any outer transform
    /// and the camera. One that is not finite, or flattens everything, draws nothing.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, arm: &keyblit::Image) {
    /// use keyblit::{Affine2, Vec2};
    ///
    /// let shoulder = Affine2::from_angle_translation(0.5, Vec2::new(160.0, 90.0));
    /// canvas.with_transform(shoulder, |canvas| {
    ///     canvas.sprite(arm, (0.0, -4.0));
    /// });
    /// # }
    /// ```
    pub fn with_transform<R>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.through(self.scope.view.transformed(transform), draw)
    }

    /// Draws only inside `rect` and any outer clip. Under a rotated camera the clip is the upright
    /// rectangle around `rect`.
    pub fn with_clip<R>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (rect, Scope { view, clip, .. }) = (rect.into(), self.scope);
        let mut inner = Area::default();
        if rect.has_area() && rect.end().is_finite() {
            let project =
                |corner| if view.snap { view.project_snapped(corner) } else { view.project(corner) };
            // Kept near the clip, so that an enormous rectangle loses no precision at its near edges.
            let corners = rect.corners().map(|corner| project(corner) - clip.position.as_vec2());
            inner = clip.part(Rect::around(corners.map(|corner| corner.max(Vec2::ZERO))));
        }
        self.within(self.scope.clipped_to(inner), draw)
    }

    /// Draws through another view, in the same batch. `None` is a view that shows nothing.
    fn through<R>(&mut self, view: Option<View>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let Some(view) = view else { return self.within(self.scope.clipped_to(Area::default()), draw) };
        let outer = std::mem::replace(&mut self.scope.view, view);
        let result = draw(self);
        self.scope.view = outer;
        result
    }
}
