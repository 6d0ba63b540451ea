//! The mapping from the coordinates of draw calls to the target's pixels.

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::camera::Camera;
use super::primitive::{Quad, pair, twice};

/// Adding this leaves a float no bits for a fraction.
const ROUNDER: f32 = 12_582_912.0;

/// Its vectors hold each point twice, so that two corners are projected at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// Picture pixels a unit. Where the axes differ, the greater.
    pub scale: f32,
    /// The point that is shown mid-screen.
    pub center: Vec2,
    /// Whether unrotated draws may snap. Only in an upright view.
    pub snap: bool,
    /// Whether the camera lets them.
    camera_snaps: bool,
    /// Whether level and upright lines stay so.
    pub is_upright: bool,
    /// Where a step along each axis leads.
    x_axis: Vec4,
    y_axis: Vec4,
    /// All that an upright view needs of the axes.
    stretch: Vec4,
    /// Where the origin lands.
    origin: Vec4,
    /// The camera's share of `origin`, which snaps apart from the draws.
    translation: Vec4,
    /// The rest of `origin`, plus the half that makes `floor` round.
    rounding: Vec4,
}

impl View {
    /// Logical coordinates, without a camera.
    pub fn screen(size: Vec2, density: f32) -> Self {
        let axes = Mat2::from_diagonal(Vec2::splat(density));
        Self {
            scale: density,
            center: size / 2.0,
            ..Self::new(axes, Vec2::ZERO, Vec2::ZERO, true)
        }
    }

    /// `None` for a camera that shows nothing: one that is not finite, or has no zoom.
    pub fn through(camera: Camera, size: Vec2, density: f32) -> Option<Self> {
        let scale = camera.zoom * density;
        let turn = Vec2::from_angle(-camera.rotation);
        let (middle, center) = (size / 2.0 * density, turn.rotate(camera.center * scale));
        let translation = match (camera.snap, camera.rotation == 0.0) {
            // The centre snaps just as a sprite there does, so that one which it follows stands still.
            (true, true) => snap(middle) - snap(center),
            (true, false) => snap(middle - center),
            (false, _) => middle - center,
        };
        let axes = Mat2::from_cols(turn * scale, turn.perp() * scale);
        let view = Self::new(axes, Vec2::ZERO, translation, camera.snap && camera.rotation == 0.0);
        (scale > 0.0 && translation.is_finite()).then_some(Self { scale, center: camera.center, ..view })
    }

    /// The same view, with all that it shows moved by whole pixels.
    pub fn moved(self, pixels: Vec2) -> Self {
        Self {
            origin: self.origin + twice(pixels),
            translation: self.translation + twice(pixels),
            ..self
        }
    }

    /// The view in which points go through `transform` first. `None` if that leaves nothing to see.
    pub fn transformed(&self, transform: Affine2) -> Option<Self> {
        let axes = self.axes() * transform.matrix2;
        let shift = (self.rounding.xy() - 0.5) + self.project_offset(transform.translation);
        let mut view = Self::new(axes, shift, self.translation.xy(), self.camera_snaps);
        view.center = transform.matrix2.inverse() * (self.center - transform.translation);
        if transform.matrix2 == Mat2::IDENTITY {
            view.scale = self.scale;
        }
        (axes.determinant().is_normal() && view.origin.is_finite()).then_some(view)
    }

    /// The same view onto `factor` times as many pixels each way.
    pub fn magnified(&self, factor: f32) -> Self {
        if factor == 1.0 {
            return *self;
        }
        let (shift, translation) = ((self.rounding.xy() - 0.5) * factor, self.translation.xy() * factor);
        let translation = if self.camera_snaps { snap(translation) } else { translation };
        let view = Self::new(self.axes() * factor, shift, translation, self.camera_snaps);
        Self { scale: self.scale * factor, center: self.center, ..view }
    }

    fn new(axes: Mat2, shift: Vec2, translation: Vec2, camera_snaps: bool) -> Self {
        let is_upright = axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0;
        Self {
            scale: axes.x_axis.length().max(axes.y_axis.length()),
            center: Vec2::ZERO,
            snap: camera_snaps && is_upright,
            camera_snaps,
            is_upright,
            x_axis: twice(axes.x_axis),
            y_axis: twice(axes.y_axis),
            stretch: twice(Vec2::new(axes.x_axis.x, axes.y_axis.y)),
            origin: twice(translation + shift),
            translation: twice(translation),
            rounding: twice(shift + 0.5),
        }
    }

    pub fn axes(&self) -> Mat2 {
        Mat2::from_cols(self.x_axis.xy(), self.y_axis.xy())
    }

    /// Where the origin lands.
    pub fn origin(&self) -> Vec2 {
        self.origin.xy()
    }

    /// Whether circles stay round.
    pub fn keeps_shapes(&self) -> bool {
        let (x, y) = (self.x_axis.xy(), self.y_axis.xy());
        let slack = 1e-5 * self.scale;
        x.perp().abs_diff_eq(y, slack) || x.perp().abs_diff_eq(-y, slack)
    }

    /// About the most units that a picture pixel spans, in any direction.
    pub fn pixel(&self) -> f32 {
        if self.keeps_shapes() { 1.0 / self.scale } else { self.scale / self.axes().determinant().abs() }
    }

    #[inline]
    pub fn project(&self, point: Vec2) -> Vec2 {
        self.project_offset(point) + self.origin.xy()
    }

    #[inline]
    pub fn project_offset(&self, offset: Vec2) -> Vec2 {
        (self.x_axis * offset.x + self.y_axis * offset.y).xy()
    }

    /// The point snaps apart from the camera, so that things keep their distances as it moves.
    /// Only for a view with `snap`.
    #[inline]
    pub fn project_snapped(&self, point: Vec2) -> Vec2 {
        self.snapped(twice(point)).xy()
    }

    /// `project_snapped` for two points at once.
    #[inline(always)]
    pub fn snapped(&self, points: Vec4) -> Vec4 {
        (points * self.stretch + self.rounding).floor() + self.translation
    }

    /// Two offsets from a snapped point, which snap apart from it.
    #[inline(always)]
    pub fn snapped_offsets(&self, offsets: Vec4) -> Vec4 {
        // Half the instructions of `floor` on plain x86-64, and exact up to 4 million pixels.
        let raised = offsets * self.stretch + 0.5;
        let nearest = (raised + ROUNDER) - ROUNDER;
        nearest - Vec4::select(nearest.cmpgt(raised), Vec4::ONE, Vec4::ZERO)
    }

    /// The top left of a square of `side` pixels around a point, on a whole pixel.
    pub fn snapped_square(&self, middle: Vec2, side: f32) -> Vec2 {
        let corner = (twice(middle) * self.stretch - side / 2.0 + self.rounding).floor();
        (corner + self.translation).xy()
    }

    /// An unrotated box, given by where its top left and bottom right lie.
    #[inline(always)]
    pub fn project_box(&self, edges: Vec4, snap: bool) -> Quad {
        if snap && self.snap {
            return Quad::level(self.snapped(edges));
        }
        // Every corner is the same sum of its own coordinates, so neighbours meet.
        let project = |x: Vec4, y: Vec4| self.x_axis * x + self.y_axis * y + self.origin;
        let projected = project(edges.xxzx(), edges.yyyw());
        let skew = project(edges.xzxz(), edges.wywy()) - projected;
        Quad { edges: projected, skew: skew.xy() }
    }

    /// A box of offsets from `pivot`, turned about it by the angle of this cosine and sine.
    #[inline(always)]
    pub fn project_turned(&self, pivot: Vec4, offsets: Vec4, turn: Vec2) -> Quad {
        let across = self.x_axis * turn.x + self.y_axis * turn.y;
        let down = self.y_axis * turn.x - self.x_axis * turn.y;
        let pivot = self.x_axis * pivot.xxxx() + self.y_axis * pivot.yyyy() + self.origin;
        let size = offsets.wzwz() - offsets.yxyx();
        Quad {
            edges: pivot + (across * offsets.xxzx() + down * offsets.yyyw()),
            skew: Vec2::new(down.x * size.x, across.y * size.y),
        }
    }

    /// Any parallelogram, by its top left, top right and bottom left. With `snap`, it snaps if its
    /// sides are level and upright.
    #[inline]
    pub fn project_corners(&self, corners: [Vec2; 3], snap: bool) -> Quad {
        let [corner, across, down] = corners;
        if snap && self.snap {
            if across.y == corner.y && down.x == corner.x {
                return Quad::level(self.snapped(pair(corner, Vec2::new(across.x, down.y))));
            }
            if across.x == corner.x && down.y == corner.y {
                let both = self.snapped(pair(across, down));
                return Quad::from_corners([both.xw(), both.xy(), both.zw()]);
            }
        }
        Quad::from_corners([self.project(corner), self.project(across), self.project(down)])
    }

    pub fn unproject(&self, pixel: Vec2) -> Vec2 {
        let offset = pixel - self.origin.xy();
        if self.is_upright { offset / self.stretch.xy() } else { self.axes().inverse() * offset }
    }
}

/// The nearest whole pixel, halves going right and down.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    // As a `Vec4` this is a few SIMD instructions, where `f32::floor` is a call on plain x86-64.
    (twice(point) + 0.5).floor().xy()
}
