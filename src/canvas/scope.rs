//! Where draws go, and how they get there: all that a `with_` call changes and puts back.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use super::effect_use::EffectRef;
use super::primitive::pair;
use super::surface::SurfaceId;
use super::view::View;
use crate::art::pixels::Area;
use crate::base::Rect;

/// A GPU's own clipping loses precision on a primitive that spans more pixels than this.
const MAX_SPAN: f32 = 32_768.0;

/// An edge that rounding has put this many pixels too far out adds no row.
const ROUNDING: f32 = 0.01;

#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub view: View,
    /// What each number of a visible extent is below.
    pub limits: Vec4,
    pub target: SurfaceId,
    /// The logical top left of the viewport. `None` for the whole target.
    pub corner: Option<Vec2>,
    /// The logical size of the viewport or the target.
    pub size: Vec2,
    pub density: f32,
    /// In the target's pixels.
    pub clip: Area,
    /// How many layers are open.
    pub depth: usize,
    /// For the draws that have none of their own.
    pub effect: Option<EffectRef>,
}

/// What is to be done with a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    Hidden,
    Shown,
    /// It is enormous or not finite: see `oversize`.
    Oversize,
}

impl Scope {
    pub fn whole(target: SurfaceId, size: Vec2, density: f32) -> Self {
        let scope = Self {
            target,
            size,
            density,
            view: View::screen(size, density),
            ..Self::default()
        };
        scope.clipped_to(Area::whole(target.size))
    }

    pub fn clipped_to(self, clip: Area) -> Self {
        let limits = match clip.is_empty() {
            true => Vec4::NEG_INFINITY,
            false => pair(clip.end().as_vec2(), -clip.position.as_vec2()),
        };
        Self { clip, limits, ..self }
    }

    /// The same scope for a target with `factor` times as many pixels each way, which is yet to be named.
    pub fn magnified(self, factor: f32) -> Self {
        let up = |pixels: UVec2| (pixels.as_vec2() * factor - ROUNDING).ceil().as_uvec2();
        let position = (self.clip.position.as_vec2() * factor + ROUNDING).as_uvec2();
        let size =
            if self.clip.is_empty() { UVec2::ZERO } else { up(self.clip.end()).saturating_sub(position) };
        let mut scope = Self {
            view: self.view.magnified(factor),
            density: self.density * factor,
            ..self
        };
        scope.target.size = up(self.target.size).max(UVec2::ONE);
        scope.clipped_to(Area { position, size })
    }

    /// The texels of a layer that reach into the viewport. `density` is the layer's.
    pub fn shown_of(&self, layer: SurfaceId, density: f32) -> Area {
        let whole = Area::whole(layer.size);
        self.corner.map_or(whole, |corner| {
            let (start, end) = (corner * density + ROUNDING, (corner + self.size) * density - ROUNDING);
            whole.part(Rect::between(start.floor(), end.ceil()))
        })
    }

    /// Judges a primitive by the box around it, as `Quad::extent` gives that.
    #[inline(always)]
    pub fn sight(&self, extent: Vec4) -> Sight {
        if !(extent + extent.zwxy()).cmpge(Vec4::splat(-MAX_SPAN)).all() {
            Sight::Oversize
        } else if extent.cmplt(self.limits).all() {
            Sight::Shown
        } else {
            Sight::Hidden
        }
    }
}
