//! Cuts a sprite's box into the pieces of a nine-slice panel or a repeated image.

use glam::{UVec2, Vec2};

use crate::art::pixels::Area;
use crate::base::Rect;

#[derive(Clone, Copy)]
pub(super) enum Slicing {
    /// The part of the source that stretches.
    Nine(Rect),
    /// Where in the box one copy starts.
    Repeat(Vec2),
}

/// A piece along one axis: the texels from `first`, and the span of the box that they fill.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    texels: u32,
    from: f32,
    to: f32,
}

impl Slicing {
    /// Calls `piece` with each part of `source` and the corners, in the box, that it goes between.
    /// `visible` is the part of the box that can be seen, and `pixel` a picture pixel's size there.
    pub fn cut(
        self,
        source: Area,
        size: Vec2,
        visible: Rect,
        pixel: Vec2,
        mut piece: impl FnMut(Area, Vec2, Vec2),
    ) {
        let Some(visible) = visible.intersection(Rect::at(Vec2::ZERO, size)) else { return };
        if source.is_empty() || !size.is_finite() {
            return;
        }
        let mut cross = |x: Span, y: Span| {
            let position = source.position + UVec2::new(x.first, y.first);
            let area = Area { position, size: UVec2::new(x.texels, y.texels) };
            piece(area, Vec2::new(x.from, y.from), Vec2::new(x.to, y.to));
        };
        match self {
            Self::Nine(center) => {
                let center = Area::whole(source.size).part(center);
                let thirds = |axis: usize| {
                    thirds(source.size[axis], center.position[axis], center.size[axis], size[axis])
                };
                for y in thirds(1) {
                    thirds(0).into_iter().for_each(|x| cross(x, y));
                }
            }
            Self::Repeat(offset) => {
                let copies = |axis: usize| {
                    let seen = (visible.position()[axis], visible.end()[axis]);
                    copies(source.size[axis], offset[axis], size[axis], seen, pixel[axis])
                };
                for y in copies(1) {
                    copies(0).for_each(|x| cross(x, y));
                }
            }
        }
    }
}

fn thirds(texels: u32, before: u32, middle: u32, length: f32) -> [Span; 3] {
    let after = texels - before - middle;
    // In a box too small for both borders, they shrink alike.
    let shrink = (length / (before + after) as f32).min(1.0);
    let (start, end) = (before as f32 * shrink, length - after as f32 * shrink);
    [
        Span { first: 0, texels: before, from: 0.0, to: start },
        Span { first: before, texels: middle, from: start, to: end },
        Span { first: before + middle, texels: after, from: end, to: length },
    ]
}

/// The copies that reach into `seen`. Those at the ends of the box are cut to whole texels.
fn copies(texels: u32, offset: f32, length: f32, seen: (f32, f32), pixel: f32) -> impl Iterator<Item = Span> {
    // Copies smaller than a pixel cannot be told apart, and there could be billions of them.
    let period = (texels as f32).max(pixel);
    let texel = period / texels as f32;
    let phase = offset.rem_euclid(period);
    let first = ((seen.0 - phase) / period).floor();
    let count = ((seen.1 - phase) / period).ceil() - first;
    (0..count as u16).map(move |index| {
        let start = phase + (first + f32::from(index)) * period;
        let (from, to) = (start.max(0.0), (phase + (first + f32::from(index) + 1.0) * period).min(length));
        let first = (((from - start) / texel + 0.5) as u32).min(texels - 1);
        let end = (((to - start) / texel + 0.5) as u32).clamp(first + 1, texels);
        Span { first, texels: end - first, from, to }
    })
}
