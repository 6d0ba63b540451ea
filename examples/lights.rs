//! Lights whose walls cast shadows. The torch follows the pointer, and the wheel changes its reach.

use keyblit::{Blend, Canvas, Color, Config, Game, Rect, Tick, Vec2};

const PILLARS: [Rect; 6] = [
    Rect::new(48.0, 40.0, 16.0, 16.0),
    Rect::new(48.0, 120.0, 16.0, 16.0),
    Rect::new(120.0, 56.0, 8.0, 32.0),
    Rect::new(144.0, 120.0, 32.0, 8.0),
    Rect::new(184.0, 48.0, 16.0, 16.0),
    Rect::new(272.0, 136.0, 16.0, 16.0),
];

struct Hall {
    walls: Vec<[Vec2; 2]>,
    torch: Vec2,
    reach: f32,
}

impl Game for Hall {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        if tick.pointer() != Vec2::ZERO {
            self.torch = tick.pointer();
        }
        self.reach = (self.reach + 8.0 * tick.wheel().y).clamp(20.0, 400.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_floor(canvas);

        // A turnstile: two more walls, which cross.
        let seconds = canvas.time().as_secs_f32();
        let (hub, arm) = (Vec2::new(236.0, 96.0), 14.0 * Vec2::from_angle(seconds));
        let turnstile = [[hub - arm, hub + arm], [hub - arm.perp(), hub + arm.perp()]];
        let lights = [
            (self.torch, self.reach, Color::hex(0xffd090)),
            (Vec2::new(28.0, 88.0 + 60.0 * (0.5 * seconds).sin()), 110.0, Color::hex(0x4080ff)),
            (hub + 44.0 * Vec2::from_angle(-0.4 * seconds), 100.0, Color::hex(0xff5070)),
        ];

        // The lights add up in a dark layer, which then multiplies the scene.
        canvas
            .with_layer(|canvas| {
                canvas.clear(Color::hex(0x181830));
                for (position, radius, color) in lights {
                    canvas.light(position, radius, self.walls.iter().chain(&turnstile), color);
                }
            })
            .blend(Blend::Multiply);

        for pillar in PILLARS {
            canvas.rect(pillar, Color::hex(0x4a4e70));
        }
        for wall in turnstile {
            canvas.polyline(wall, Color::hex(0x8a90b8)).stroke(2.0);
        }
        for (position, _, color) in lights {
            canvas.ellipse(position, (3.0, 3.0), color.lerp(Color::WHITE, 0.6));
        }
    }
}

fn draw_floor(canvas: &mut Canvas) {
    canvas.clear(Color::hex(0xa8a098));
    for row in 0..15 {
        for column in 0..15 {
            let corner = Vec2::new((24 * column - 12 * (row % 2)) as f32, (12 * row) as f32);
            canvas.rect(Rect::at(corner, (23.0, 11.0)), Color::hex(0xe0d8d0));
        }
    }
}

fn sides_of(rect: Rect) -> [[Vec2; 2]; 4] {
    let corners =
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| rect.position() + share * rect.size());
    [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
}

fn main() -> keyblit::Result {
    let walls = PILLARS.into_iter().flat_map(sides_of).collect();
    let hall = Hall { walls, torch: Vec2::new(152.0, 92.0), reach: 140.0 };
    keyblit::run(Config::new("Lights", 320, 180).with_args(), |_| Ok(hall))
}
