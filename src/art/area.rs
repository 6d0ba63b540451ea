use glam::{IVec2, UVec2, Vec2};

use crate::base::Rect;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub position: UVec2,
    pub size: UVec2,
}

impl Area {
    pub fn whole(size: UVec2) -> Self {
        Self { position: UVec2::ZERO, size }
    }

    #[inline]
    pub fn end(self) -> UVec2 {
        self.position + self.size
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.size.x == 0 || self.size.y == 0
    }

    /// The pixels of this area that `rect` covers, once its edges are snapped. `rect` is measured
    /// from this area's corner.
    #[inline]
    pub fn part(self, rect: Rect) -> Self {
        if !rect.has_area() {
            return Self { position: self.position, size: UVec2::ZERO };
        }
        let snap = |point: Vec2| (point + 0.5).as_uvec2().min(self.size);
        let (start, end) = (snap(rect.position()), snap(rect.end()));
        Self { position: self.position + start, size: end - start }
    }

    pub fn to_rect(self) -> Rect {
        Rect::at(self.position.as_vec2(), self.size.as_vec2())
    }

    pub fn intersection(self, other: Self) -> Self {
        let position = self.position.max(other.position);
        Self { position, size: self.end().min(other.end()).saturating_sub(position) }
    }

    pub fn moved(self, offset: IVec2) -> Self {
        Self { position: self.position.wrapping_add_signed(offset), ..self }
    }

    pub fn union(self, other: Self) -> Self {
        let position = self.position.min(other.position);
        Self { position, size: self.end().max(other.end()) - position }
    }
}
