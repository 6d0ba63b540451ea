use std::fmt;

use glam::Vec2;

use super::primitive::pair;
use super::recorder::Canvas;
use super::shape_options::ShapeKind;
use super::style::Blend;
use crate::base::{Color, Rect};

/// The options of one shape. It is drawn when this is dropped, at the end of the statement.
///
/// At 1:1, pixels, one-pixel lines, rectangles and circles have exactly the pixels of Allegro 4.
///
/// ```
/// # fn draw(canvas: &mut keyblit::Canvas) {
/// # use keyblit::Color;
/// canvas.circle((50.0, 50.0), 9.0, Color::RED);
/// canvas.rect((10.0, 10.0, 80.0, 80.0), Color::WHITE).stroke(1.0);
/// # }
/// ```
pub struct ShapeDraw<'a> {
    canvas: &'a mut Canvas,
}

impl Canvas {
    /// Fills one logical pixel.
    #[inline]
    #[track_caller]
    pub fn pixel(&mut self, at: impl Into<Vec2>, color: Color) -> ShapeDraw<'_> {
        self.rect(Rect::at(at, Vec2::ONE), color)
    }

    /// Draws a line from one pixel to another, both included.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.line((8.0, 8.0), (40.0, 24.0), Color::WHITE).stroke(2.0);
    /// # }
    /// ```
    #[doc(alias("draw_line", "DrawLine"))]
    #[inline]
    #[track_caller]
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) -> ShapeDraw<'_> {
        self.note_caller();
        self.shape.start(ShapeKind::Line, pair(from.into(), to.into()), color);
        ShapeDraw { canvas: self }
    }

    /// Fills a rectangle.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.rect((8.0, 8.0, 32.0, 16.0), Color::RED); // x, y, width, height
    /// canvas.rect((8.0, 8.0, 32.0, 16.0), Color::WHITE).stroke(1.0);
    /// # }
    /// ```
    #[doc(alias("draw_rectangle", "DrawRectangle", "rectangle"))]
    #[inline]
    #[track_caller]
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) -> ShapeDraw<'_> {
        self.note_caller();
        let rect = rect.into();
        self.shape.start(ShapeKind::Rect, pair(rect.position(), rect.end()), color);
        ShapeDraw { canvas: self }
    }

    /// Fills a circle around the pixel `center`, so `2 * radius + 1` pixels across.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.circle((40.0, 40.0), 12.0, Color::YELLOW);
    /// # }
    /// ```
    #[doc(alias("draw_circle", "DrawCircle"))]
    #[inline]
    #[track_caller]
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) -> ShapeDraw<'_> {
        self.note_caller();
        self.shape.start(ShapeKind::Circle, pair(center.into(), Vec2::splat(radius)), color);
        ShapeDraw { canvas: self }
    }

    /// Fills the pixels whose centres lie in a triangle. Triangles that share a side never overlap.
    #[inline]
    #[track_caller]
    pub fn triangle(
        &mut self,
        a: impl Into<Vec2>,
        b: impl Into<Vec2>,
        c: impl Into<Vec2>,
        color: Color,
    ) -> ShapeDraw<'_> {
        self.note_caller();
        self.shape.start(ShapeKind::Triangle, pair(a.into(), b.into()), color);
        self.shape.third = c.into();
        ShapeDraw { canvas: self }
    }
}

impl ShapeDraw<'_> {
    /// Sets a line's width, or outlines any other shape instead of filling it. The outline of a
    /// rectangle or circle lies inside it. However far a camera zooms out, a stroke stays visible.
    #[doc(alias("outline", "thickness", "line_width"))]
    #[inline]
    pub fn stroke(self, width: f32) -> Self {
        self.canvas.shape.stroke = Some(width);
        self
    }

    /// The blend mode: normal by default.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        self.canvas.shape.blend = blend;
        self
    }

    /// Whether the shape snaps to whole pixels, as it does by default.
    #[inline]
    pub fn snap(self, snap: bool) -> Self {
        self.canvas.shape.snap = snap;
        self
    }
}

impl Drop for ShapeDraw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.canvas.finish_shape();
    }
}

impl fmt::Debug for ShapeDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ShapeDraw").field("shape", &self.canvas.shape.kind).finish_non_exhaustive()
    }
}
