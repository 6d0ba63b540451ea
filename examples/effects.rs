//! Shaders on sprites and on the whole frame: a palette swap, a dissolve and a CRT. Space switches the CRT.

use keyblit::{Align, Canvas, Color, Config, Density, Effect, Game, Image, Key, Tick};

const LIGHT: Color = Color::hex(0x8ce06a);
const DARK: Color = Color::hex(0x2f8f4e);

struct Slimes {
    slime: Image,
    to_pink: Effect,
    dissolve: Effect,
    crt: Effect,
    crt_is_on: bool,
}

impl Game for Slimes {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.crt_is_on ^= tick.pressed(Key::Space);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.crt_is_on {
            canvas.with_layer(|canvas| self.draw_slimes(canvas)).effect(&self.crt).parameters(&[0.06]);
        } else {
            self.draw_slimes(canvas);
        }
    }
}

impl Slimes {
    fn new(_tick: &mut Tick) -> keyblit::Result<Self> {
        let slime = Image::from_fn(24, 20, |x, y| match (2 * x - 23).pow(2) + (2 * y - 26).pow(2) {
            580.. => Color::TRANSPARENT,
            _ if (x == 8 || x == 15) && (9..13).contains(&y) => Color::BLACK,
            400.. => DARK,
            _ => LIGHT,
        })?;
        Ok(Self {
            slime,
            to_pink: Effect::palette_swap(&[(LIGHT, Color::hex(0xffa0c8)), (DARK, Color::hex(0xb0487c))])?,
            dissolve: Effect::new(include_str!("assets/effects/dissolve.wgsl"))?,
            crt: Effect::new(include_str!("assets/effects/crt.wgsl"))?,
            crt_is_on: true,
        })
    }

    fn draw_slimes(&self, canvas: &mut Canvas) {
        let burnt = 0.5 + 0.5 * canvas.time().as_secs_f32().sin();
        canvas.clear(Color::hex(0x2c3560));
        canvas.sprite(&self.slime, (24.0, 30.0));
        canvas.sprite(&self.slime, (68.0, 30.0)).effect(&self.to_pink);
        canvas.sprite(&self.slime, (112.0, 30.0)).effect(&self.dissolve).parameters(&[burnt]);
        canvas.text("Space: CRT", (80.0, 64.0)).align(Align::Center);
    }
}

fn config() -> Config {
    // Three picture pixels a logical one leave room for the scan lines.
    Config::new("Effects", 160, 90).with_density(Density::Fixed(3))
}

fn main() -> keyblit::Result {
    keyblit::run(config().with_args(), Slimes::new)
}

#[test]
fn the_crt_dims_every_third_row_and_half_the_last_slime_has_burnt() -> keyblit::Result {
    let mut game = keyblit::testing::Harness::new(config(), Slimes::new)?;
    let crt = game.picture();
    let blue = |y| crt.pixel((240, y)).unwrap().b;
    assert_eq!(crt.pixel((0, 0)), Some(Color::BLACK));
    assert!(blue(171).abs_diff(95) <= 1 && blue(173).abs_diff(66) <= 1);

    let flat = game.tap(Key::Space).step(1).picture();
    let count = |left: f32, color: Color| {
        let rgba = flat.region((3.0 * left, 90.0, 72.0, 60.0)).to_rgba();
        rgba.chunks(4).filter(|pixel| *pixel == [color.r, color.g, color.b, 255]).count()
    };
    let whole = count(24.0, LIGHT);
    assert_eq!((count(68.0, LIGHT), count(68.0, Color::hex(0xffa0c8))), (0, whole));
    assert!((whole / 4..whole / 2).contains(&count(112.0, LIGHT)));
    Ok(())
}
