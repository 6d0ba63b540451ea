//! Where the game's picture goes in the window.

use glam::{UVec2, Vec2};

use crate::art::image::MAX_SIDE;
use crate::base::{Rect, Result, bail};

/// The highest scale and density.
pub(crate) const MAX_SCALE: u32 = 64;

/// How the game is scaled to a window of another size.
#[doc(alias("letterbox", "pixel perfect", "stretch"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// The largest whole multiple that fits, with black around it.
    #[default]
    Integer,
    /// As large as fits without changing shape. Pixels stay sharp, and only their edges blend.
    Fit,
    /// The scale stays, and the logical size follows the window.
    Follow,
}

/// The number of pixels that are rendered per logical pixel, along each axis. More than 1 gives smooth
/// scrolling and fine text over low-resolution art.
#[doc(alias("render scale", "pixel ratio", "resolution", "hidpi"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Density {
    /// This many, from 1 to 64. The default is 1.
    Fixed(u32),
    /// As many as the window shows. Headless it is 1, or what a replay recorded.
    Window,
}

/// The picture and its window, as the game sees them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screen {
    pub title: String,
    pub size: UVec2,
    pub density: u32,
    pub scaling: Scaling,
    pub scale: u32,
    pub fullscreen: bool,
    pub vsync: bool,
}

impl Screen {
    pub fn new(title: String, size: UVec2) -> Self {
        let scaling = Scaling::default();
        Self {
            title,
            size,
            density: 1,
            scaling,
            scale: 1,
            fullscreen: false,
            vsync: true,
        }
    }

    pub fn check_size(size: UVec2) -> Result {
        if size.min_element() == 0 || size.max_element() > MAX_SIDE {
            bail!("a game cannot be {}x{}: each side is from 1 to {MAX_SIDE} pixels", size.x, size.y);
        }
        Ok(())
    }
}

/// How a screen is shown in a window of some size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// The logical size.
    pub size: UVec2,
    pub density: u32,
    /// Window pixels per logical pixel, rounded down.
    pub scale: u32,
    /// The picture's place, in window pixels.
    pub rect: Rect,
}

impl Viewport {
    /// `scale` counts only when the size follows the window, and `size` only when it does not.
    pub fn new(size: UVec2, scaling: Scaling, scale: u32, density: Density, window: UVec2) -> Self {
        let window = window.max(UVec2::ONE);
        let follows = scaling == Scaling::Follow;
        let size = if follows { (window / scale).clamp(UVec2::ONE, UVec2::splat(MAX_SIDE)) } else { size };
        let whole = (window / size).min_element();
        let factor = match density {
            _ if follows => scale as f32,
            _ if whole == 0 || scaling == Scaling::Fit => (window.as_vec2() / size.as_vec2()).min_element(),
            // The picture's pixels, too, must come out all one size.
            Density::Fixed(density) if whole >= density => (whole - whole % density) as f32,
            _ => whole as f32,
        };
        let shown = (size.as_vec2() * factor).round().clamp(Vec2::ONE, window.as_vec2());
        let rect = Rect::at(((window.as_vec2() - shown) / 2.0).floor(), shown);
        let scale = (factor as u32).clamp(1, MAX_SCALE);
        let density = if let Density::Fixed(density) = density { density } else { scale };
        Self { size, density, scale, rect }
    }

    /// The logical position of a point in window pixels.
    pub fn to_logical(self, point: Vec2) -> Vec2 {
        (point - self.rect.position()) * self.size.as_vec2() / self.rect.size()
    }

    /// The part of a logical rectangle that is in the picture, in window pixels.
    pub fn to_window(self, logical: Rect) -> Rect {
        let size = self.size.as_vec2();
        // Unlike `clamp`, this makes NaN 0.
        let inside = |point: Vec2| Vec2::select(point.cmpgt(Vec2::ZERO), point.min(size), Vec2::ZERO);
        let [start, end] = [logical.position(), logical.position() + logical.size()]
            .map(|point| self.rect.position() + inside(point) * self.rect.size() / size);
        Rect::at(start, (end - start).max(Vec2::ZERO))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn viewport(scaling: Scaling, density: Density, width: u32, height: u32) -> Viewport {
        Viewport::new(UVec2::new(320, 240), scaling, 2, density, UVec2::new(width, height))
    }

    #[test]
    fn any_rectangle_has_a_place_in_the_window() {
        let viewport = viewport(Scaling::Integer, Density::Fixed(1), 1001, 600);
        assert_eq!(viewport.to_window(Rect::new(10.0, 5.0, 1.0, 8.0)), Rect::new(200.0, 70.0, 2.0, 16.0));
        assert_eq!(
            viewport.to_window(Rect::new(f32::NAN, 1e30, 1.0, 8.0)),
            Rect::new(180.0, 540.0, 0.0, 0.0)
        );
    }

    #[test]
    fn each_scaling_places_the_picture() {
        let rect = |scaling| viewport(scaling, Density::Fixed(1), 1001, 600).rect;
        assert_eq!(rect(Scaling::Integer), Rect::new(180.0, 60.0, 640.0, 480.0));
        assert_eq!(rect(Scaling::Fit), Rect::new(100.0, 0.0, 800.0, 600.0));
        assert_eq!(rect(Scaling::Follow), Rect::new(0.0, 0.0, 1000.0, 600.0));
        assert_eq!(viewport(Scaling::Follow, Density::Fixed(1), 1001, 600).size, UVec2::new(500, 300));
    }

    #[test]
    fn a_small_window_shrinks_the_picture() {
        let small = viewport(Scaling::Integer, Density::Window, 160, 200);
        assert_eq!((small.rect, small.density), (Rect::new(0.0, 40.0, 160.0, 120.0), 1));
        assert!(viewport(Scaling::Integer, Density::Window, 0, 0).to_logical(Vec2::ONE).is_finite());
    }

    #[test]
    fn density_keeps_picture_pixels_whole() {
        assert_eq!(viewport(Scaling::Integer, Density::Fixed(2), 960, 720).rect.size().x, 640.0);
        assert_eq!(viewport(Scaling::Integer, Density::Window, 960, 720).density, 3);
    }

    #[test]
    fn the_pointer_is_on_the_logical_pixel_under_it() {
        // A window of 700x500 points at scale factors 1, 1.5 and 2.
        for (width, height, left, top, scale) in
            [(700, 500, 30, 10, 2), (1050, 750, 45, 15, 3), (1400, 1000, 60, 20, 4)]
        {
            let viewport = viewport(Scaling::Integer, Density::Fixed(1), width, height);
            let under = |x: i32, y: i32| viewport.to_logical(Vec2::new(x as f32, y as f32)).floor();
            for x in 0..320 * scale {
                assert_eq!(under(left + x, top), Vec2::new((x / scale) as f32, 0.0));
            }
            assert_eq!(under(left, top + 240 * scale - 1).y, 239.0);
            assert_eq!(under(left - 1, top + 240 * scale), Vec2::new(-1.0, 240.0));
        }
    }
}
