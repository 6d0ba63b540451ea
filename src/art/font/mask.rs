//! The coverage of a glyph, from which its white image and its outline are made.

use glam::Vec2;

use super::glyph::GlyphImage;
use crate::art::Image;
use crate::base::Color;

#[derive(Clone, Debug, Default)]
pub(crate) struct Mask {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub alpha: Vec<u8>,
    /// Where the corner lies from the pen.
    pub offset: Vec2,
}

impl Mask {
    pub fn of(GlyphImage { image, offset, .. }: &GlyphImage) -> Self {
        let alpha = image.colors().map(|color| image.keyed(color).a).collect();
        Self {
            width: image.width() as usize,
            height: image.height() as usize,
            alpha,
            offset: *offset,
        }
    }

    /// The hollow box that stands for a missing character.
    pub fn frame(size: Vec2, offset: Vec2) -> Self {
        let (width, height) = ((size.x as usize).max(3), (size.y as usize).max(3));
        let stroke = (width / 8).max(1);
        let on_edge = |at: usize, length: usize| at < stroke || at + stroke >= length;
        let is_ink = |index: usize| on_edge(index % width, width) || on_edge(index / width, height);
        let alpha = (0..width * height).map(|index| if is_ink(index) { 255 } else { 0 }).collect();
        Self { width, height, alpha, offset }
    }

    /// This mask with `margin` empty pixels on every side.
    pub fn padded(&self, margin: usize) -> Self {
        if self.alpha.is_empty() {
            return Self::default();
        }
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        let mut alpha = vec![0; width * height];
        for (to, from) in alpha.chunks_mut(width).skip(margin).zip(self.alpha.chunks(self.width)) {
            to[margin..][..self.width].copy_from_slice(from);
        }
        Self { width, height, alpha, offset: self.offset - margin as f32 }
    }

    /// This mask traced with a round brush. A radius of 1 reaches all eight neighbours.
    pub fn grown(&self, radius: usize) -> Self {
        if radius == 0 || self.alpha.is_empty() {
            return self.clone();
        }
        // The brush is a stack of rows, which widen towards its middle as `wide` does.
        let mut wide = self.padded(radius);
        let mut grown = vec![0; wide.alpha.len()];
        let mut reach = 0;
        for rows in (0..=radius).rev() {
            while reach < (radius * radius + radius - rows * rows).isqrt() {
                let narrow = wide.alpha.clone();
                spread(&mut wide.alpha, &narrow, 1);
                reach += 1;
            }
            spread(&mut grown, &wide.alpha, rows * wide.width);
        }
        Self { alpha: grown, ..wide }
    }

    pub fn to_glyph(&self) -> GlyphImage {
        let white = |x, y| Color::rgba(255, 255, 255, self.alpha[y as usize * self.width + x as usize]);
        let image = Image::from_fn(self.width as u32, self.height as u32, white).unwrap_or_default();
        GlyphImage::new(image, self.offset)
    }
}

/// Raises `to` to the level of `from`, moved by `distance` each way.
fn spread(to: &mut [u8], from: &[u8], distance: usize) {
    let raise = |(to, from): (&mut u8, &u8)| *to = (*to).max(*from);
    to[distance..].iter_mut().zip(from).for_each(raise);
    to.iter_mut().zip(&from[distance..]).for_each(raise);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_grows_into_the_brush() {
        let dot = Mask { width: 1, height: 1, alpha: vec![7], offset: Vec2::ZERO };
        assert_eq!(dot.grown(1).alpha, [7; 9]);
        let disc = dot.grown(2);
        assert_eq!(disc.alpha, [[0, 7, 7, 7, 0], [7; 5], [7; 5], [7; 5], [0, 7, 7, 7, 0]].concat());
        assert_eq!(disc.offset, Vec2::splat(-2.0));
    }
}
