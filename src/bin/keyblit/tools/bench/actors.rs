//! What moves in the game-like scenes, and its art. `benches/peers/scenes.c` repeats it for the peers.

use keyblit::{Color, Image, Result, Vec2};

use super::discs::Numbers;

const FRAME_SIDE: i32 = 12;
const SHEET_COLUMNS: i32 = 8;
const SHEET_FRAMES: usize = 64;

/// The part of the world that actors stay in. The camera always shows it all, so culling gains nothing.
const FIELD_START: Vec2 = Vec2::splat(32.0);
const FIELD_SIZE: Vec2 = Vec2::new(1240.0, 680.0);

/// How far the camera travels before it turns back, in pixels.
const SWAY: u32 = 24;

pub struct Actor {
    pub position: Vec2,
    velocity: Vec2,
    pub size: Vec2,
    pub angle: f32,
    spin: f32,
    pub scale: f32,
    /// For a sprite: white in three of four.
    pub tint: Color,
    /// For a shape or a text: translucent in one of four.
    pub color: Color,
    pub frame: u8,
    pub flip: bool,
    /// What its text says.
    pub score: u16,
}

impl Actor {
    pub fn new(numbers: &mut Numbers) -> Self {
        // The generator's low bits repeat soon.
        let mut below = |end: u32| (numbers.next() >> 8) % end;
        // Positions stay odd eighths of a pixel, so no library has a tie to round.
        let quarters = (FIELD_SIZE * 4.0).as_uvec2();
        let offset = Vec2::new(below(quarters.x) as f32, below(quarters.y) as f32) / 4.0 + 0.125;
        let velocity = Vec2::new(below(17) as f32, below(17) as f32) / 4.0 - 2.0;
        let size = Vec2::new(below(11) as f32, below(11) as f32) + 2.0;
        let (angle, spin) = (below(402) as f32 / 64.0, below(17) as f32 / 64.0 - 0.125);
        let scale = 0.5 + below(65) as f32 / 64.0;
        let [red, green, blue] = [(); 3].map(|()| 64 + below(192) as u8);
        Self {
            position: FIELD_START + offset,
            velocity,
            size,
            angle,
            spin,
            scale,
            tint: if below(4) == 0 { Color::rgb(red, green, blue) } else { Color::WHITE },
            color: Color::rgba(red, green, blue, if below(4) == 0 { 128 } else { 255 }),
            frame: below(SHEET_FRAMES as u32) as u8,
            flip: below(2) == 0,
            score: below(10_000) as u16,
        }
    }

    pub fn update(&mut self) {
        self.position = FIELD_START + (self.position + self.velocity - FIELD_START).rem_euclid(FIELD_SIZE);
        self.angle += self.spin;
        self.frame = (self.frame + 1) % SHEET_FRAMES as u8;
        self.score = (self.score + 1) % 10_000;
    }
}

/// The world point in the screen's top left corner.
pub fn camera_corner(frame: u32) -> Vec2 {
    Vec2::splat((frame % (2 * SWAY)).abs_diff(SWAY) as f32)
}

/// Blobs that fade out towards their rims.
pub fn soft_frames() -> Result<Vec<Image>> {
    let sheet = sheet(|number, across, down, color| {
        let depth = 102 + number % 8 * 6 - across * across - down * down;
        if depth > 0 { Color { a: (depth * 4).min(255) as u8, ..color } } else { Color::TRANSPARENT }
    })?;
    sheet.split(FRAME_SIDE as u32, FRAME_SIDE as u32)
}

/// Opaque diamonds on a magenta key.
pub fn keyed_frames() -> Result<Vec<Image>> {
    let sheet = sheet(
        |number, across, down, color| {
            if across.abs() + down.abs() <= 10 + number % 3 * 2 { color } else { Color::MAGENTA }
        },
    )?;
    sheet.with_color_key(Color::MAGENTA).split(FRAME_SIDE as u32, FRAME_SIDE as u32)
}

/// `cut` gets a frame's number, a texel's distances from its middle in half texels, and its colour.
fn sheet(cut: impl Fn(i32, i32, i32, Color) -> Color) -> Result<Image> {
    let side = (SHEET_COLUMNS * FRAME_SIDE) as u32;
    Image::from_fn(side, side, |x, y| {
        let number = y / FRAME_SIDE * SHEET_COLUMNS + x / FRAME_SIDE;
        let (x, y) = (x % FRAME_SIDE, y % FRAME_SIDE);
        let color = Color::rgb((number * 37 + 60) as u8, (30 + x * 20) as u8, (30 + y * 20) as u8);
        cut(number, 2 * x + 1 - FRAME_SIDE, 2 * y + 1 - FRAME_SIDE, color)
    })
}
