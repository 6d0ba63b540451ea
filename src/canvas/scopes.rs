//! Cameras, clips and layers, each of which lasts for one closure.

use super::camera::Camera;
use super::recorder::{Canvas, Scope};
use super::sprite::SpriteDraw;
use super::view::View;
use crate::art::pixels::Area;
use crate::base::{Color, Rect};

impl Canvas {
    /// Draws in world coordinates, as `camera` sees them. A camera inside another replaces it.
    pub fn with_camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        let scope = match View::through(camera, self.scope.size, self.scope.density) {
            Some(view) => Scope { view, ..self.scope },
            None => self.scope.clipped_to(Area::default()),
        };
        self.within(scope, draw)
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
            inner = clip.part(Rect::around(corners.map(|corner| corner.max(glam::Vec2::ZERO))));
        }
        self.within(self.scope.clipped_to(inner), draw)
    }

    /// Draws on a scratch layer that starts transparent, then draws that layer as one sprite over
    /// the whole picture. The result takes that sprite's options.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas) {
    /// # use keyblit::{Blend, Color};
    /// // Darkness, with a circle of light.
    /// canvas
    ///     .with_layer(|canvas| {
    ///         canvas.clear(Color::rgb(30, 30, 60));
    ///         canvas.circle((160.0, 120.0), 50.0, Color::WHITE);
    ///     })
    ///     .blend(Blend::Multiply);
    /// # }
    /// ```
    pub fn with_layer(&mut self, draw: impl FnOnce(&mut Self)) -> SpriteDraw<'_> {
        let Scope { target, depth, .. } = self.scope;
        let layer = self.list.use_surface(self.scratch.get(depth, target.size));
        self.list.clear(layer, Color::TRANSPARENT);
        self.within(Scope { target: layer, depth: depth + 1, ..self.scope }, draw);
        SpriteDraw::layer(self, layer)
    }
}
