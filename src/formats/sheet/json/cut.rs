//! Takes a frame back out of the packed image: upright, and at its untrimmed size.

use glam::{IVec2, UVec2, Vec2};

use super::schema::{Bounds, Frame, Size};
use crate::art::Image;
use crate::art::image::checked_size;
use crate::art::pixels::Pixels;
use crate::base::{Color, Rect, Result, bail};

pub(super) struct Cut {
    corner: UVec2,
    /// When upright.
    size: UVec2,
    rotated: bool,
    /// Where the packed pixels go in the untrimmed frame.
    offset: IVec2,
    untrimmed: UVec2,
}

impl Cut {
    pub fn of(frame: &Frame) -> Result<Self> {
        let Bounds { x, y, w, h } = frame.frame;
        let (mut corner, mut size) = (whole_pixels(x, y)?, whole_pixels(w, h)?);
        let kept = frame.sprite_source_size.unwrap_or(Bounds { x: 0.0, y: 0.0, w, h });
        // Aseprite's inner padding is counted in `frame` and nowhere else.
        let padding = size.saturating_sub(whole_pixels(kept.w, kept.h)?);
        if padding.x == padding.y && padding.x % 2 == 0 {
            (corner, size) = (corner + padding / 2, size - padding);
        }
        let untrimmed = frame.source_size.map_or(Ok(size), |Size { w, h }| whole_pixels(w, h))?;
        let offset = Vec2::new(kept.x, kept.y).round().as_ivec2();
        Ok(Self { corner, size, rotated: frame.rotated, offset, untrimmed })
    }

    /// Whether the frame can share the packed image's pixels.
    fn is_plain(&self) -> bool {
        !self.rotated && self.offset == IVec2::ZERO && self.size == self.untrimmed
    }

    /// How many pixels the frame takes beside the packed image.
    pub fn copied_pixels(&self) -> u64 {
        if self.is_plain() { 0 } else { self.untrimmed.element_product().into() }
    }

    fn packed_size(&self) -> UVec2 {
        if self.rotated { UVec2::new(self.size.y, self.size.x) } else { self.size }
    }

    pub fn check_within(&self, limit: UVec2) -> Result {
        let end = self.corner + self.packed_size();
        if end.cmpgt(limit).any() {
            bail!("it reaches to {},{}, outside the {}x{} image", end.x, end.y, limit.x, limit.y);
        }
        Ok(())
    }

    pub fn out_of(&self, packed: &Image) -> Image {
        let piece = packed.region(Rect::at(self.corner.as_vec2(), self.packed_size().as_vec2()));
        if self.is_plain() {
            return piece;
        }
        let mut colors: Vec<Color> = bytemuck::zeroed_vec(self.untrimmed.element_product() as usize);
        let (size, untrimmed) = (self.size.as_ivec2(), self.untrimmed.as_ivec2());
        let (start, end) = (self.offset.max(IVec2::ZERO), self.offset.saturating_add(size).min(untrimmed));
        for y in start.y..end.y {
            for x in start.x..end.x {
                let upright = IVec2::new(x, y) - self.offset;
                let source =
                    if self.rotated { IVec2::new(size.y - 1 - upright.y, upright.x) } else { upright };
                colors[(y * untrimmed.x + x) as usize] = piece.pixel(source).unwrap_or_default();
            }
        }
        Image::whole(Pixels::new(self.untrimmed, colors))
    }
}

fn whole_pixels(x: f32, y: f32) -> Result<UVec2> {
    if x < 0.0 || y < 0.0 {
        bail!("the position or size {x},{y} is negative");
    }
    checked_size(x.round() as u32, y.round() as u32)
}
