//! Polygons, curves, strokes and gradients. Space switches between hard and smooth edges.

use std::f32::consts::{PI, TAU};

use keyblit::geometry::{Cap, Gradient, Join, Path};
use keyblit::{Camera, Canvas, Color, Config, Game, Key, Tick, Vec2};

const NIGHT: Color = Color::hex(0x1c2240);
const GOLD: Color = Color::hex(0xf4d47c);
const RED: Color = Color::hex(0xd94f4f);
const TEAL: Color = Color::hex(0x55dcc8);
const SLATE: Color = Color::hex(0x6b7ba3);

struct Gallery {
    heart: Path,
    is_smooth: bool,
}

impl Game for Gallery {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.is_smooth ^= tick.pressed(Key::Space);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let sky = Gradient::linear((0.0, 0.0), (0.0, 180.0), NIGHT, Color::hex(0x3c2c58));
        canvas.rounded_rect((0.0, 0.0, 320.0, 180.0), 0.0, sky);
        self.draw_fills(canvas);
        self.draw_strokes(canvas);

        // A world in metres, with a pendulum whose bob has a radius of 0.1.
        canvas.with_viewport((250.0, 96.0, 64.0, 64.0), |canvas| {
            let bob = 0.4 * Vec2::from_angle(PI / 2.0 + 0.5 * (3.0 * canvas.time().as_secs_f32()).cos());
            canvas.with_camera(Camera::at((0.0, 0.25)).with_zoom(100.0), |canvas| {
                canvas.polyline([Vec2::ZERO, bob], SLATE).stroke(0.02).smooth(self.is_smooth);
                canvas.ellipse(bob, (0.1, 0.1), GOLD).smooth(self.is_smooth);
            });
        });
        canvas.text(if self.is_smooth { "Space: hard edges" } else { "Space: smooth edges" }, (6.0, 168.0));
    }
}

impl Gallery {
    fn draw_fills(&self, canvas: &mut Canvas) {
        let (seconds, smooth) = (canvas.time().as_secs_f32(), self.is_smooth);
        let star = (0..10).map(|point| {
            let radius = if point % 2 == 0 { 26.0 } else { 11.0 };
            Vec2::new(34.0, 44.0) + radius * Vec2::from_angle(seconds / 2.0 + point as f32 * TAU / 10.0)
        });
        canvas.polygon(star, GOLD).smooth(smooth);
        canvas.path(&self.heart, RED).smooth(smooth);

        let shine = Gradient::radial((152.0, 38.0), 32.0, Color::WHITE, Color::hex(0x3b7dc4));
        canvas.ellipse((160.0, 44.0), (28.0, 17.0), shine).rotation(-0.4).smooth(smooth);

        let gape = 0.1 + 0.6 * (4.0 * seconds).sin().abs();
        canvas.sector((222.0, 44.0), 23.0, gape..TAU - gape, GOLD).smooth(smooth);

        let card = (266.0, 20.0, 36.0, 48.0);
        canvas.rounded_rect(card, 7.0, SLATE).rotation(0.25).smooth(smooth);
        canvas.rounded_rect(card, 7.0, Color::WHITE).rotation(0.25).stroke(2.0).smooth(smooth);
    }

    fn draw_strokes(&self, canvas: &mut Canvas) {
        let (seconds, smooth) = (canvas.time().as_secs_f32(), self.is_smooth);
        let pens = [(Join::Miter, Cap::Butt), (Join::Round, Cap::Round), (Join::Bevel, Cap::Square)];
        for (row, (join, cap)) in pens.into_iter().enumerate() {
            let y = 92.0 + 22.0 * row as f32;
            let zigzag = [(14.0, y + 14.0), (28.0, y), (42.0, y + 14.0), (56.0, y)];
            canvas.polyline(zigzag, TEAL).stroke(7.0).join(join).cap(cap).smooth(smooth);
        }

        // Where it crosses itself, it is no denser.
        let knot = [(82.0, 150.0), (210.0, 76.0), (36.0, 76.0), (164.0, 150.0)];
        canvas.curve(knot, Color::WHITE.with_opacity(0.4)).stroke(9.0).cap(Cap::Round).smooth(smooth);

        let done = (0.5 + seconds / 6.0).fract();
        canvas.ellipse((212.0, 124.0), (24.0, 24.0), NIGHT).stroke(10.0).smooth(smooth);
        canvas.arc((212.0, 124.0), 24.0, -PI / 2.0..done * TAU - PI / 2.0, RED).stroke(6.0).smooth(smooth);
    }
}

fn main() -> keyblit::Result {
    let heart = Path::at((96.0, 68.0))
        .cubic_to((50.0, 36.0), (82.0, 8.0), (96.0, 32.0))
        .cubic_to((110.0, 8.0), (142.0, 36.0), (96.0, 68.0))
        .close();
    keyblit::run(Config::new("Shapes", 320, 180).with_args(), |_| Ok(Gallery { heart, is_smooth: false }))
}
