//! Meshes, shapes and lights.

mod bad_input;
mod lights;
mod meshes;
mod shapes;
mod skia;

use keyblit::{Color, Random, Vec2};

use super::{Stage, art, assert_near, assert_same, distinct, letters, pixels};

/// On black, one coat of this is 100, and two are 161.
const GLAZE: Color = Color::rgba(255, 255, 255, 100);

/// A point of a square from the origin.
fn anywhere(random: &mut Random, side: f32) -> Vec2 {
    Vec2::new(random.float(0.0..side), random.float(0.0..side))
}

fn center_of((x, y): (i32, i32)) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}
