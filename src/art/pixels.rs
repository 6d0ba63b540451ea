//! The shared, copy-on-write storage behind images and blocks of map cells.
//!
//! The atlas knows a `Pixels` by its address and holds a `Weak` to it. While that lasts, an edit
//! moves the pixels to a new address, so one address always means one content.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2};

use crate::base::{Color, Rect};

/// Past this many separate edits, one upload of the area around them is cheaper.
const MAX_EDITED_AREAS: usize = 32;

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

    pub fn end(self) -> UVec2 {
        self.position + self.size
    }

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

    fn union(self, other: Self) -> Self {
        let position = self.position.min(other.position);
        Self { position, size: self.end().max(other.end()) - position }
    }
}

/// How a `Pixels` differs from the version that the atlas last saw.
#[derive(Debug)]
pub(crate) struct Edits {
    pub of: Weak<Pixels>,
    pub areas: Vec<Area>,
}

#[derive(Debug)]
pub(crate) struct Pixels {
    pub size: UVec2,
    /// Row by row from the top.
    pub colors: Vec<Color>,
    pub edits: Option<Edits>,
    /// Where the atlas listed these pixels in the current frame. It checks before it believes.
    pub atlas_hint: AtomicU32,
}

impl Pixels {
    pub fn new(size: UVec2, colors: Vec<Color>) -> Arc<Self> {
        debug_assert_eq!(colors.len(), size.x as usize * size.y as usize);
        Arc::new(Self { size, colors, edits: None, atlas_hint: AtomicU32::new(0) })
    }

    pub fn filled(size: UVec2, color: Color) -> Arc<Self> {
        Self::new(size, vec![color; size.x as usize * size.y as usize])
    }

    #[inline]
    pub fn index(&self, position: UVec2) -> usize {
        position.y as usize * self.size.x as usize + position.x as usize
    }

    pub fn rows(&self, area: Area) -> impl Iterator<Item = &[Color]> {
        (area.position.y..area.end().y).map(move |y| {
            let start = self.index(UVec2::new(area.position.x, y));
            &self.colors[start..start + area.size.x as usize]
        })
    }

    /// Whether any pixel of `area` is neither opaque nor wholly transparent.
    pub fn is_translucent(&self, area: Area) -> bool {
        self.rows(area).any(|row| row.iter().any(|color| !matches!(color.a, 0 | 255)))
    }

    /// Opens the pixels for a change within `area`, copying them first if they are shared.
    /// The atlas then uploads only the changed areas.
    pub fn edit(this: &mut Arc<Self>, area: Area) -> &mut Self {
        let seen = (Arc::weak_count(this) > 0).then(|| Arc::downgrade(this));
        let pixels = Arc::make_mut(this);
        if let Some(of) = seen {
            pixels.edits = Some(Edits { of, areas: Vec::new() });
        }
        if let Some(Edits { areas, .. }) = &mut pixels.edits {
            if areas.len() < MAX_EDITED_AREAS {
                areas.push(area);
            } else {
                let around = areas.drain(..).fold(area, Area::union);
                areas.push(around);
            }
        }
        pixels
    }
}

impl Clone for Pixels {
    fn clone(&self) -> Self {
        Self {
            size: self.size,
            colors: self.colors.clone(),
            edits: None,
            atlas_hint: AtomicU32::new(0),
        }
    }
}
