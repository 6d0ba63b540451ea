//! A crab of parts that turn about each other. The arrows walk and tilt it, and Space makes it hop.

use keyblit::{Align, Canvas, Color, Config, Game, Image, Key, Tick, Transform, Vec2};

const SHELL: Color = Color::hex(0xe0603c);
const DARK: Color = Color::hex(0xa03828);

struct Crab {
    shell: Image,
    position: Vec2,
    tilt: f32,
    /// From 1 at the start of a hop to 0 at its end.
    hop: f32,
}

impl Game for Crab {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.position.x += 2.0 * tick.axis(Key::Left, Key::Right);
        self.tilt += 0.03 * tick.axis(Key::Up, Key::Down);
        self.hop = if tick.pressed(Key::Space) { 1.0 } else { (self.hop - 0.04).max(0.0) };
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1c2240));
        canvas.rect((0.0, 146.0, 320.0, 34.0), Color::hex(0xc8a868));

        let height = 4.0 * self.hop * (1.0 - self.hop);
        let body = Transform::at(self.position - Vec2::new(0.0, 40.0 * height)).with_rotation(self.tilt);
        let claw = canvas.with_transform(body, |canvas| {
            // One side is the other in a mirror.
            canvas.with_transform(Transform::at(Vec2::ZERO).with_scale_xy((-1.0, 1.0)), draw_side);
            let claw = draw_side(canvas);
            canvas
                .sprite(&self.shell, Vec2::ZERO)
                .centered()
                .scale_xy((1.0 - 0.2 * height, 1.0 + 0.3 * height));
            canvas.text("BOSS", (0.0, 2.0)).align(Align::Center);
            claw
        });

        // Out here, the label follows the claw and stays upright.
        canvas.text("snap!", claw + Vec2::new(6.0, -14.0)).color(Color::YELLOW);
    }
}

/// Three legs and an arm. Returns where the claw's tip is on the screen.
fn draw_side(canvas: &mut Canvas) -> Vec2 {
    let seconds = canvas.time().as_secs_f32();
    for leg in [0.0, 1.0, 2.0] {
        let hip = Transform::at((26.0 - 6.0 * leg, 4.0 + 3.0 * leg));
        canvas.with_transform(
            hip.with_rotation(0.3 * leg + 0.1 * (5.0 * seconds + 2.0 * leg).sin()),
            |canvas| {
                canvas.rect((0.0, -2.0, 26.0, 4.0), DARK);
                canvas.with_transform(Transform::at((25.0, 0.0)).with_rotation(1.0), |canvas| {
                    canvas.triangle((-2.0, -3.0), (32.0 - 7.0 * leg, 0.0), (-2.0, 3.0), SHELL);
                });
            },
        );
    }

    let shoulder = Transform::at((24.0, -8.0)).with_rotation(-0.5 + 0.2 * (2.0 * seconds).sin());
    canvas.with_transform(shoulder, |canvas| {
        canvas.rect((0.0, -3.0, 34.0, 6.0), DARK);
        canvas.with_transform(Transform::at((34.0, 0.0)).with_rotation(-0.7), |canvas| {
            let gape = 0.3 + 0.3 * (6.0 * seconds).sin();
            for side in [-1.0, 1.0] {
                let jaw = Transform::at(Vec2::ZERO).with_rotation(side * gape).with_scale_xy((1.0, side));
                canvas.with_transform(jaw, |canvas| {
                    canvas.polygon([(0.0, 0.0), (6.0, 10.0), (20.0, 10.0), (32.0, 0.0), (18.0, 3.0)], SHELL);
                });
            }
            canvas.ellipse(Vec2::ZERO, (6.0, 6.0), SHELL);
            canvas.to_screen((32.0, 0.0))
        })
    })
}

fn main() -> keyblit::Result {
    let shell = Image::from_fn(64, 36, |x, y| match (2 * x - 63).pow(2) + 3 * (2 * y - 35).pow(2) {
        3700.. => Color::TRANSPARENT,
        _ if (8..14).contains(&y) && (9..15).contains(&(2 * x - 63).abs()) => Color::BLACK,
        3100.. => DARK,
        _ => SHELL,
    })?;
    let crab = Crab { shell, position: Vec2::new(160.0, 108.0), tilt: -0.08, hop: 0.0 };
    keyblit::run(Config::new("Transforms", 320, 180).with_args(), |_| Ok(crab))
}
