//! A sky, stars, drifting mist and two ranges of hills with parallax. Left and Right steer the camera.

use std::f32::consts::TAU;

use keyblit::{Background, Camera, Canvas, Color, Config, Game, Image, Key, Starfield, Tick};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;

struct Night {
    background: Background,
    x: f32,
}

impl Game for Night {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.x += 1.0 + 3.0 * tick.axis(Key::Left, Key::Right);
        self.background.update(tick);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let camera = Camera::at((self.x, HEIGHT as f32 / 2.0));
        canvas.with_camera(camera, |canvas| self.background.draw(canvas));
    }
}

/// Ground below a wavy line, whose ends meet so that it repeats without a seam.
fn waves(level: f32, crests: f32, color: Color) -> keyblit::Result<Image> {
    Image::from_fn(WIDTH, HEIGHT, |x, y| {
        let angle = x as f32 / WIDTH as f32 * TAU;
        let line = level + 10.0 * (angle * crests).sin() + 4.0 * (angle * (2.0 * crests + 1.0)).sin();
        if y as f32 > line { color } else { Color::TRANSPARENT }
    })
}

fn main() -> keyblit::Result {
    let far = Background::scrolling(waves(110.0, 3.0, Color::hex(0x2c3560))?, (0.0, 0.0));
    let mist = Background::scrolling(waves(130.0, 1.0, Color::WHITE.with_opacity(0.1))?, (-0.25, 0.0));
    let near = Background::scrolling(waves(150.0, 2.0, Color::hex(0x0c1020))?, (0.0, 0.0));
    let background = Background::solid(Color::hex(0x141a38))
        .with_layer(Background::starfield(Starfield::new(1)))
        .with_layer(far.with_parallax(0.25))
        .with_layer(mist.with_parallax(0.5))
        .with_layer(near.with_parallax(1.0));
    keyblit::run(Config::new("Backgrounds", WIDTH, HEIGHT).with_args(), |_| Ok(Night { background, x: 0.0 }))
}
