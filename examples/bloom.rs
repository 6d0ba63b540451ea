//! A scene that is drawn once and used four times: for itself, its glow, its reflection and a lens.
//! Space switches the bloom, and P blurs the picture, as behind a pause menu.

use keyblit::{Align, Canvas, Color, Config, Density, Effect, Game, Key, Layer, Tick, Vec2};

const SHORE: f32 = 120.0;
const NEON: [Color; 3] = [Color::hex(0xff4fa3), Color::hex(0x46f0ff), Color::hex(0xffd94a)];

const RIPPLE: &str = "
    fn effect(pixel: Pixel) -> vec4f {
        let sway = 3.0 * sin(pixel.position.y / 3.0 + 3.0 * pixel.time);
        return sample(pixel.position + vec2f(sway, 0.0));
    }";

struct Harbour {
    ripple: Effect,
    blooms: bool,
    is_paused: bool,
}

impl Game for Harbour {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.blooms ^= tick.pressed(Key::Space);
        self.is_paused ^= tick.pressed(Key::P);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let city = canvas.keep_layer(1.0, draw_city);
        let scene = canvas.keep_layer(1.0, |canvas| self.draw_scene(canvas, &city));
        let shown = canvas.blur(&scene, if self.is_paused { 4.0 } else { 0.0 });
        canvas.layer(&shown);
        canvas.text("Space: bloom   P: blur", (160.0, 168.0)).align(Align::Center);
    }
}

impl Harbour {
    fn new(_tick: &mut Tick) -> keyblit::Result<Self> {
        Ok(Self { ripple: Effect::new(RIPPLE)?, blooms: true, is_paused: false })
    }

    fn draw_scene(&self, canvas: &mut Canvas, city: &Layer) {
        canvas.layer(city);
        canvas.with_clip((0.0, SHORE, 320.0, 60.0), |canvas| {
            let mirrored = canvas.layer(city).flip_y(true).origin((0.0, 180.0 - 2.0 * SHORE));
            mirrored.effect(&self.ripple).tint(Color::hex(0x6070a0));
        });
        if self.blooms {
            let glow = canvas.bloom(city, 0.6, 10.0);
            canvas.layer(&glow);
        }

        let lens = Vec2::new(160.0 + 110.0 * (0.4 * canvas.time().as_secs_f32()).cos(), 80.0);
        let enlarged = canvas.with_mask(
            |canvas| _ = canvas.circle(lens, 22.0, Color::WHITE),
            |canvas| _ = canvas.layer(city).scale(2.0).pivot(lens),
        );
        enlarged.effect(&Effect::outline(Color::hex(0xc8d0e8), 2.0));
    }
}

fn draw_city(canvas: &mut Canvas) {
    canvas.clear(Color::hex(0x0e1028));
    canvas.circle((60.0, 26.0), 10.0, Color::hex(0xfff4d0));
    for house in 0..10 {
        let (left, height) = (4.0 + 32.0 * house as f32, 34.0 + (house * 29 % 46) as f32);
        canvas.rect((left, SHORE - height, 26.0, height), Color::hex(0x23264a));
        canvas.rect((left, SHORE - height, 26.0, 1.0), NEON[house % 3]);
        for window in (0..3 * (height as usize / 10)).filter(|window| (window * 7 + house * 3) % 5 < 2) {
            let offset = Vec2::new(4.0 + 7.0 * (window % 3) as f32, 5.0 + 9.0 * (window / 3) as f32);
            canvas.rect((left + offset.x, SHORE - height + offset.y, 3.0, 4.0), Color::hex(0xe0b060));
        }
    }
    canvas.text("HARBOUR", (160.0, 14.0)).align(Align::Center).scale(2.0).color(NEON[0]);
}

fn config() -> Config {
    Config::new("Bloom", 320, 180).with_density(Density::Fixed(2))
}

fn main() -> keyblit::Result {
    keyblit::run(config().with_args(), Harbour::new)
}

#[test]
fn the_moon_lights_the_sky_around_it_only_with_bloom() -> keyblit::Result {
    let mut game = keyblit::testing::Harness::new(config(), Harbour::new)?;
    let beside_the_moon = (2 * 46, 2 * 26);
    assert!(game.picture().pixel(beside_the_moon).unwrap().r > 40);
    assert_eq!(game.tap(Key::Space).step(1).picture().pixel(beside_the_moon), Some(Color::hex(0x0e1028)));
    Ok(())
}
