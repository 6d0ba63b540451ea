//! Where a sprite's box lies in the world.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::primitive::{Quad, pair, twice};
use super::turn::turn_of;
use super::view::View;

/// The bits of `Placement::facing`.
const FLIPPED_X: u32 = 1;
const FLIPPED_Y: u32 = 2;
const CENTERED: u32 = 4;

/// For each facing, where the source's top left and bottom right lie, as fractions of the box.
const CORNERS: [Vec4; 8] = [
    Vec4::new(0.0, 0.0, 1.0, 1.0),
    Vec4::new(1.0, 0.0, 0.0, 1.0),
    Vec4::new(0.0, 1.0, 1.0, 0.0),
    Vec4::new(1.0, 1.0, 0.0, 0.0),
    Vec4::new(-0.5, -0.5, 0.5, 0.5),
    Vec4::new(0.5, -0.5, -0.5, 0.5),
    Vec4::new(-0.5, 0.5, 0.5, -0.5),
    Vec4::new(0.5, 0.5, -0.5, -0.5),
];

/// With a sine or a cosine below this, a turned box may come out level, and then it snaps.
const NEARLY_LEVEL: f32 = 1e-5;

/// Its vectors hold their point twice, as a view's do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub at: Vec4,
    /// Measured from the box's top left, or with `CENTERED`, from its middle.
    origin: Vec4,
    scale: Vec4,
    pub rotation: f32,
    facing: u32,
}

impl Placement {
    #[inline(always)]
    pub fn new(at: Vec2) -> Self {
        Self {
            at: twice(at),
            origin: Vec4::ZERO,
            scale: Vec4::ONE,
            rotation: 0.0,
            facing: 0,
        }
    }

    #[inline(always)]
    pub fn set_origin(&mut self, origin: Vec2) {
        self.origin = twice(origin);
        self.facing &= !CENTERED;
    }

    #[inline(always)]
    pub fn center(&mut self) {
        self.origin = Vec4::ZERO;
        self.facing |= CENTERED;
    }

    /// Moves the origin to a point of the world, and leaves the unturned box where it is.
    pub fn pivot_on(&mut self, point: Vec2) {
        self.origin += twice(point) - self.at;
        self.at = twice(point);
    }

    #[inline(always)]
    pub fn set_scale(&mut self, scale: Vec2) {
        self.scale = twice(scale);
    }

    #[inline(always)]
    pub fn set_flip_x(&mut self, flip: bool) {
        self.facing = self.facing & !FLIPPED_X | if flip { FLIPPED_X } else { 0 };
    }

    #[inline(always)]
    pub fn set_flip_y(&mut self, flip: bool) {
        self.facing = self.facing & !FLIPPED_Y | if flip { FLIPPED_Y } else { 0 };
    }

    #[inline(always)]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { at: self.at + twice(offset), ..self }
    }

    /// Moves the box along the axes on which it is flipped.
    pub fn shift_if_flipped(&mut self, offset: Vec2) {
        self.origin -= twice(self.flipped(Vec2::ZERO, offset));
    }

    /// How much of the box a picture pixel spans, along each of its axes.
    pub fn pixel_in_box(&self, view: &View) -> Vec2 {
        let turn = turn_of(self.rotation);
        let lengths = [turn, turn.perp()].map(|axis| view.project_offset(axis).length());
        1.0 / (Vec2::from(lengths) * self.scale.xy().abs())
    }

    /// The quad of a whole box of `size`.
    #[inline(always)]
    pub fn quad(&self, view: &View, size: Vec2, snap: bool) -> Quad {
        let offsets = twice(size) * CORNERS[self.facing as usize % CORNERS.len()];
        self.project(view, (offsets - self.origin) * self.scale, snap)
    }

    /// The quad of the part of the box between two of its points.
    pub fn quad_of_part(&self, view: &View, size: Vec2, start: Vec2, end: Vec2, snap: bool) -> Quad {
        let points = pair(self.flipped(start, size), self.flipped(end, size));
        self.project(view, (points - twice(self.origin_in(size))) * self.scale, snap)
    }

    /// The point of the box that lies on a point of the world.
    pub fn to_box(self, point: Vec2, size: Vec2) -> Vec2 {
        let unturned = turn_of(-self.rotation).rotate(point - self.at.xy());
        self.flipped(unturned / self.scale.xy() + self.origin_in(size), size)
    }

    #[inline(always)]
    fn project(&self, view: &View, offsets: Vec4, snap: bool) -> Quad {
        if self.rotation == 0.0 {
            return view.project_box(self.at + offsets, snap);
        }
        let turn = turn_of(self.rotation);
        if (turn.x * turn.y).abs() < NEARLY_LEVEL {
            let at = self.at.xy();
            let corners = [
                at + turn.rotate(offsets.xy()),
                at + turn.rotate(offsets.zy()),
                at + turn.rotate(offsets.xw()),
            ];
            return view.project_corners(corners, snap);
        }
        view.project_turned(self.at, offsets, turn)
    }

    fn origin_in(&self, size: Vec2) -> Vec2 {
        if self.facing & CENTERED == 0 { self.origin.xy() } else { size / 2.0 + self.origin.xy() }
    }

    fn flipped(&self, point: Vec2, size: Vec2) -> Vec2 {
        let flips = [self.facing & FLIPPED_X != 0, self.facing & FLIPPED_Y != 0];
        Vec2::select(flips.into(), size - point, point)
    }
}
