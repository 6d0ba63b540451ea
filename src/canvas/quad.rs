//! The record that the GPU reads for each quad. `shaders/common.wgsl` is its other half.

use std::ops::{BitOr, BitOrAssign};

use glam::Vec2;

use crate::art::pixels::Area;
use crate::base::Color;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// Where the source's top left, top right and bottom left land, in the target's pixels.
    pub corners: [Vec2; 3],
    /// The left, top, width and height of the source, within its image.
    pub source: [u16; 4],
    /// Where the image lies in the atlas: see `Place`.
    pub place: u32,
    pub tint: Color,
    /// The colour that replaces the source's, and in its alpha, how far.
    pub fill: Color,
    /// The colour key, and in its alpha, the `flags`.
    pub key: Color,
}

const _: () = assert!(size_of::<Quad>() == 48);

/// As many as fit the 256 MiB that every GPU allows a buffer. Further quads go in further buffers.
pub(crate) const QUADS_A_BUFFER: usize = 1 << 22;

/// What the shader is to do with one quad.
pub(crate) mod flags {
    pub const KEYED: u8 = 1;
    pub const SMOOTH: u8 = 2;
    /// The place is that of a table of pieces.
    pub const LARGE: u8 = 4;
    /// The source is a surface, whose colours are premultiplied already.
    pub const PREMULTIPLIED: u8 = 8;
    pub const CIRCLE: u8 = 16;
    pub const LINE: u8 = 32;
    pub const TRIANGLE: u8 = 64;
}

/// The parts of the shader that a batch needs. The rest is compiled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(u8);

impl Features {
    /// Copying texels to whole pixels, and no more.
    pub const NONE: Self = Self(0);
    /// Keys, tints, fills, and keeping rotated or unsnapped quads inside their source.
    pub const STYLED: Self = Self(1);
    pub const SMOOTH: Self = Self(2);
    pub const LARGE: Self = Self(4);
    pub const SHAPES: Self = Self(8);
    /// Some pixel may be partly transparent. No shader cares, but it rules out `FRONT_TO_BACK`.
    pub const TRANSLUCENT: Self = Self(16);
    /// The quads are in reverse, and a depth test keeps the first at each pixel: see `crowd`.
    pub const FRONT_TO_BACK: Self = Self(32);

    /// What a quad with these flags needs.
    #[inline]
    pub fn of(quad_flags: u8) -> Self {
        let has = |mask: u8| quad_flags & mask != 0;
        Self::STYLED.when(has(u8::MAX))
            | Self::SMOOTH.when(has(flags::SMOOTH))
            | Self::LARGE.when(has(flags::LARGE))
            | Self::SHAPES.when(has(flags::CIRCLE | flags::LINE))
            | Self::TRANSLUCENT.when(has(flags::SMOOTH | flags::PREMULTIPLIED))
    }

    #[inline]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[inline]
pub(crate) fn source_of(area: Area) -> [u16; 4] {
    [area.position.x as u16, area.position.y as u16, area.size.x as u16, area.size.y as u16]
}

/// The `key` field of a quad.
#[inline]
pub(crate) fn key_and_flags(key: Option<Color>, quad_flags: u8) -> Color {
    // Joined as words, the field takes one register and one store instead of four.
    let key: u32 = key.map_or(0, |key| bytemuck::cast(Color { a: flags::KEYED, ..key }));
    bytemuck::cast(key | u32::from_ne_bytes([0, 0, 0, quad_flags]))
}
