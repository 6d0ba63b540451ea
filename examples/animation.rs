//! One strip of frames played four ways, and a sprite that bounces. Space pauses the four.

use std::f32::consts::TAU;
use std::time::Duration;

use keyblit::{
    Animation, Canvas, Color, Config, Game, Image, Key, Playback, Repeat, Shadow, Sprite, Tick, Vec2,
};

const SIDE: u32 = 32;
const FRAMES: u32 = 8;

struct Dials {
    dials: [(&'static str, Animation); 4],
    roamer: Sprite,
}

impl Game for Dials {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        for (_, dial) in &mut self.dials {
            if tick.pressed(Key::Space) {
                dial.set_paused(!dial.paused());
            }
            dial.update(tick);
        }
        self.roamer.update(tick);
        let bounds = self.roamer.bounds();
        if bounds.x < 0.0 || bounds.right() > tick.size().x {
            self.roamer.velocity.x *= -1.0;
            self.roamer.flip_x = !self.roamer.flip_x;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a4466));
        for (column, (name, dial)) in self.dials.iter().enumerate() {
            let x = 24.0 + 76.0 * column as f32;
            canvas.sprite(dial.image(), (x, 32.0));
            canvas.text(name, (x, 72.0));
        }
        self.roamer.draw(canvas).shadow(Shadow::offset(3.0, 3.0));
    }
}

/// A vertical strip in which a disc fills up, an eighth a frame.
fn strip() -> keyblit::Result<Image> {
    Image::from_fn(SIDE, SIDE * FRAMES, |x, y| {
        let (frame, y) = (y / SIDE as i32, y % SIDE as i32);
        let from_center = Vec2::new(x as f32, y as f32) + 0.5 - SIDE as f32 / 2.0;
        let turned = from_center.x.atan2(-from_center.y).rem_euclid(TAU) / TAU;
        match from_center.length() < 15.0 {
            true if turned * FRAMES as f32 <= (frame + 1) as f32 => Color::hex(0xffc857),
            true => Color::hex(0x1c1e26),
            false => Color::TRANSPARENT,
        }
    })
}

fn main() -> keyblit::Result {
    let dial = Animation::new(strip()?.split(SIDE, SIDE)?);
    let dials = [
        ("loop", dial.clone()),
        ("reverse", dial.clone().with_playback(Playback::Reverse)),
        ("oscillate", dial.clone().with_playback(Playback::Oscillate)),
        ("once", dial.clone().with_frame_time(Duration::from_millis(400)).with_repeat(Repeat::ONCE)),
    ];
    let roamer = Sprite::new(dial.with_frame_ticks(4), (40.0, 120.0)).with_velocity((1.0, 0.0));
    keyblit::run(Config::new("Animation", 320, 180).with_args(), |_| Ok(Dials { dials, roamer }))
}
