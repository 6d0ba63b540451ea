//! Scenes of text and shapes.

use keyblit::geometry::Join;
use keyblit::{Game, Rect, Result, Vec2};

use super::discs::{Numbers, by_frame};

/// Lines of about 50 characters, each formatted anew.
pub fn text(count: u32) -> Result<Box<dyn Game>> {
    by_frame(move |canvas, frame| {
        let mut numbers = Numbers(1);
        for line in 0..count {
            let words = format_args!("Line {line} of frame {frame}: pack my box with five dozen jugs");
            canvas.text(words, (numbers.below(960), numbers.below(710))).color(numbers.color());
        }
    })
}

/// Equal numbers of rectangles, circles, lines and triangles, up to 32 pixels across.
pub fn shapes(count: u32) -> Result<Box<dyn Game>> {
    by_frame(move |canvas, frame| {
        let mut numbers = Numbers(1);
        for index in 0..count {
            let at = Vec2::new(((numbers.next() + frame) % 1248) as f32, numbers.below(688));
            let (size, color) = (Vec2::new(numbers.below(32), numbers.below(32)) + 1.0, numbers.color());
            match index % 4 {
                0 => canvas.rect(Rect::at(at, size), color),
                1 => canvas.circle(at + 16.0, size.x / 2.0, color),
                2 => canvas.line(at, at + size, color),
                _ => canvas.triangle(at, at + size.with_y(0.0), at + size, color),
            };
        }
    })
}

/// Equal numbers of ellipses, concave polygons, rounded rectangles and polylines, up to 64 pixels across.
/// One in five has smooth edges.
pub fn paths(count: u32) -> Result<Box<dyn Game>> {
    by_frame(move |canvas, frame| {
        let mut numbers = Numbers(1);
        for index in 0..count {
            let at = Vec2::new(((numbers.next() + frame) % 1216) as f32, numbers.below(656));
            let (size, color) = (Vec2::new(numbers.below(56), numbers.below(56)) + 8.0, numbers.color());
            let dart =
                [(0.0, 1.0), (0.5, 0.0), (1.0, 1.0), (0.5, 0.7)].map(|share| at + size * Vec2::from(share));
            let draw = match index % 4 {
                0 => canvas.ellipse(at + 32.0, size / 2.0, color),
                1 => canvas.polygon(dart, color),
                2 => canvas.rounded_rect(Rect::at(at, size), 4.0, color).rotation(0.3),
                _ => canvas.polyline(dart, color).stroke(3.0).join(Join::Round),
            };
            draw.smooth(index % 5 == 0);
        }
    })
}
