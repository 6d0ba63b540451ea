//! The shared, copy-on-write storage behind images and blocks of map cells.
//!
//! The atlas knows a `Pixels` by its address and holds a `Weak` to it. While that lasts, an edit
//! moves the pixels to a new address, so one address always means one content.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Weak};

use glam::UVec2;

pub(crate) use super::area::Area;
use super::changes::Changes;
use crate::base::Color;

/// How a `Pixels` differs from the version that the atlas last saw.
#[derive(Debug)]
pub(crate) struct Edits {
    pub of: Weak<Pixels>,
    pub changes: Changes,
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

    /// Opens the pixels for a change within `area`, copying them first if they are shared.
    /// The atlas then uploads only the changed areas.
    pub fn edit(this: &mut Arc<Self>, area: Area) -> &mut Self {
        let seen = (Arc::weak_count(this) > 0).then(|| Arc::downgrade(this));
        let pixels = Arc::make_mut(this);
        if let Some(of) = seen {
            pixels.edits = Some(Edits { of, changes: Changes::new(pixels.size) });
        }
        if let Some(edits) = &mut pixels.edits {
            edits.changes.add(area);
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
