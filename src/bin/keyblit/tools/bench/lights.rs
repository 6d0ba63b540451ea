//! Lights with shadows, and the translucent circles that they are measured against.

use keyblit::{Blend, Canvas, Color, Game, Result, Vec2};

use super::discs::{Numbers, by_frame};

const RADIUS: f32 = 150.0;
const WALLS: usize = 200;
const FLOOR: Color = Color::hex(0x908880);

/// Each light's shadows are worked out anew on every frame, in a layer that then darkens the floor.
pub fn lights(count: u32) -> Result<Box<dyn Game>> {
    let mut numbers = Numbers(2);
    let walls: [[Vec2; 2]; WALLS] = std::array::from_fn(|_| {
        let from = Vec2::new(numbers.below(1280), numbers.below(720));
        [from, from + Vec2::new(numbers.below(80), numbers.below(80)) - 40.0]
    });
    by_frame(move |canvas, frame| {
        canvas.clear(FLOOR);
        let shine = |canvas: &mut Canvas| {
            canvas.clear(Color::hex(0x202030));
            for (position, color) in lamps(count, frame) {
                canvas.light(position, RADIUS, &walls, color);
            }
        };
        canvas.with_layer(shine).blend(Blend::Multiply);
    })
}

/// A plain circle in place of each light, straight on the floor.
pub fn circles(count: u32) -> Result<Box<dyn Game>> {
    by_frame(move |canvas, frame| {
        canvas.clear(FLOOR);
        for (position, color) in lamps(count, frame) {
            canvas.circle(position, RADIUS, color.with_opacity(0.3));
        }
    })
}

fn lamps(count: u32, frame: u32) -> impl Iterator<Item = (Vec2, Color)> {
    let mut numbers = Numbers(1);
    (0..count).map(move |_| {
        let position = Vec2::new(((numbers.next() + frame) % 1280) as f32, numbers.below(720));
        (position, numbers.color())
    })
}
