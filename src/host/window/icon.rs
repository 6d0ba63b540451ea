//! A game's image as an icon.

use glam::{IVec2, UVec2};

use crate::art::Image;
use crate::base::Color;

/// The width and height of an icon, in pixels.
pub(super) const SIDE: u32 = 128;

/// The image as RGBA, centred in a square. Desktops would stretch it, and blur pixel art as they enlarge it.
pub(super) fn rgba(image: &Image) -> Vec<u8> {
    let longest = image.width().max(image.height()).max(1);
    // How many of the icon's pixels the longest side gets.
    let span = if longest <= SIDE { SIDE - SIDE % longest } else { SIDE };
    let shown = UVec2::new(image.width(), image.height()) * span / longest;
    let corner = ((SIDE - shown) / 2).as_ivec2();
    let pixel = |index: u32| {
        let inside = UVec2::new(index % SIDE, index / SIDE).as_ivec2() - corner;
        let color = image.pixel((inside * longest as i32).div_euclid(IVec2::splat(span as i32)));
        let Color { r, g, b, a } = color.map_or(Color::TRANSPARENT, |color| image.keyed(color));
        [r, g, b, a]
    };
    (0..SIDE * SIDE).flat_map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opaque_pixels(image: &Image) -> usize {
        let rgba = rgba(image);
        assert_eq!(rgba.len() as u32, 4 * SIDE * SIDE);
        rgba.chunks(4).filter(|pixel| pixel[3] == 255).count()
    }

    #[test]
    fn any_image_fits_and_a_small_one_grows_by_a_whole_factor() {
        let red = |width, height| Image::new(width, height, Color::RED).unwrap();
        assert_eq!(opaque_pixels(&red(10, 5)), 120 * 60);
        assert_eq!(opaque_pixels(&red(256, 512)), 64 * 128);
        assert_eq!(opaque_pixels(&red(4, 4).with_color_key(Color::RED)), 0);
        assert_eq!(opaque_pixels(&red(4, 4).region((9.0, 9.0, 1.0, 1.0))), 0);
    }
}
