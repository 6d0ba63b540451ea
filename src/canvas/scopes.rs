//! Cameras, transforms, viewports and clips, each of which lasts for one closure.

use glam::{Affine2, Vec2};

use super::camera::Camera;
use super::recorder::Canvas;
use super::scope::Scope;
use super::view::{View, snap};
use crate::art::pixels::Area;
use crate::base::Rect;

impl Canvas {
    /// Draws in world coordinates, as seen by `camera`. It replaces any outer camera and transform.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, hero: &Image, position: Vec2) {
    /// canvas.with_camera(Camera::at(position).with_zoom(2.0), |canvas| {
    ///     canvas.sprite(hero, position).centered();
    /// });
    /// canvas.text("fixed to the screen", (4.0, 4.0));
    /// # }
    /// ```
    #[doc(alias("set_camera", "BeginMode2D"))]
    pub fn with_camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        let Scope { corner, size, density, .. } = self.scope;
        self.through(
            View::through(camera, size, density)
                .map(|view| view.moved(snap(corner.unwrap_or_default() * density))),
            draw,
        )
    }

    /// Applies a [`Transform`](crate::Transform) or an [`Affine2`] to every draw inside, before any outer
    /// transform and the camera. One that is not finite, or has a scale of zero, draws nothing.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, arm: &keyblit::Image) {
    /// let shoulder = keyblit::Transform::at((160.0, 90.0)).with_rotation(0.5);
    /// canvas.with_transform(shoulder, |canvas| {
    ///     canvas.sprite(arm, (0.0, -4.0));
    /// });
    /// # }
    /// ```
    #[doc(alias("push", "translate", "matrix"))]
    pub fn with_transform<R>(
        &mut self,
        transform: impl Into<Affine2>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.through(self.scope.view.transformed(transform.into()), draw)
    }

    /// Makes `rect` a screen of its own: draws are clipped to it and measured from its top left,
    /// [`size`](Self::size) is its size, and a camera shows its centre in the middle of it.
    /// An outer camera or transform places the rectangle, as it does a clip, and has no effect inside.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, map: &keyblit::TileMap, hero: keyblit::Vec2) {
    /// // A minimap.
    /// canvas.with_viewport((250.0, 6.0, 64.0, 48.0), |canvas| {
    ///     canvas.with_camera(keyblit::Camera::at(hero).with_zoom(0.125), |canvas| {
    ///         canvas.map(map, (0.0, 0.0));
    ///     });
    /// });
    /// # }
    /// ```
    #[doc(alias("split screen", "minimap"))]
    pub fn with_viewport<R>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (rect, Scope { view, clip, density, .. }) = (rect.into(), self.scope);
        let pixels = Rect::around(rect.corners().map(|corner| match view.snap {
            true => view.project_snapped(corner),
            false => snap(view.project(corner)),
        }));
        if !(rect.has_area() && rect.end().is_finite() && pixels.end().is_finite()) {
            return self.through(None, draw);
        }
        let (corner, size) = (Some(pixels.position() / density), pixels.size() / density);
        let view = View::screen(size, density).moved(pixels.position());
        let clip = clip.part(pixels.moved(-clip.position.as_vec2()));
        self.within(Scope { view, corner, size, ..self.scope }.clipped_to(clip), draw)
    }

    /// The mapping from the current coordinates to the logical ones of the whole picture or surface,
    /// through every transform, camera and viewport around this call.
    pub fn transform(&self) -> Affine2 {
        let Scope { view, density, .. } = &self.scope;
        Affine2::from_mat2_translation(view.axes() / *density, view.origin() / *density)
    }

    /// Where a point of the current coordinates appears on the whole picture.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, arm: keyblit::Transform) {
    /// // An upright label that follows the end of a turning arm.
    /// let hand = canvas.with_transform(arm, |canvas| canvas.to_screen((24.0, 0.0)));
    /// canvas.text("hand", hand);
    /// # }
    /// ```
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.scope.view.project(point.into()) / self.scope.density
    }

    /// The point of the current coordinates that lies under one of the whole picture, such as the pointer.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.scope.view.unproject(point.into() * self.scope.density)
    }

    /// Draws only inside `rect` and any outer clip. Under a rotated camera the clip is the bounding box of
    /// `rect`.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, credits: &str, scroll: f32) {
    /// canvas.with_clip((8.0, 8.0, 100.0, 40.0), |canvas| {
    ///     canvas.text(credits, (8.0, 8.0 - scroll));
    /// });
    /// # }
    /// ```
    #[doc(alias("scissor", "setScissor", "BeginScissorMode"))]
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
