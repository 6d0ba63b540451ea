//! A game that uses a little of everything, with opaque and keyed pixels only.

use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::*;

struct Meadow {
    map: TileMap,
    ground: usize,
    hero: Sprite,
    sky: Background,
    sparks: Particles,
    trail: Surface,
    frame: Image,
    swap: Effect,
    hop: Sound,
}

impl Meadow {
    fn new(tick: &mut Tick) -> Result<Self> {
        let tile = Image::from_fn(8, 8, |x, y| if y < 2 + x / 4 { Color::GREEN } else { Color::hex(0x6b4038) })?;
        let mut map = TileMap::new([tile], 20, 8)?;
        let ground = map.add_layer("ground");
        for x in 0..20 {
            map.set(ground, (x, 7), Tile::new(0).with_flip_x(x % 2 == 1));
        }
        let strip = Image::from_fn(16, 8, |x, y| if x % 8 + x / 8 > y { Color::MAGENTA } else { Color::RED })?;
        let walk = Animation::new(strip.with_color_key(Color::MAGENTA).split(8, 8)?).with_frame_ticks(4);
        let seed = u64::from(tick.random().bits());
        Ok(Self {
            map,
            ground,
            hero: Sprite::new(walk, (20.0, 30.0)),
            sky: Background::solid(Color::hex(0x1a1833)).with_layer(Background::starfield(Starfield::new(seed))),
            sparks: Particles::new(seed)
                .with_direction(0.0..0.0)
                .with_speed(0.5..2.0)
                .with_area((1.0, 12.0))
                .with_life(Duration::from_secs(1)..Duration::from_secs(2))
                .with_colors([Color::YELLOW]),
            trail: Surface::new(160, 64)?,
            frame: Image::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { Color::BLUE } else { Color::WHITE })?,
            swap: Effect::palette_swap(&[(Color::RED, Color::CYAN)])?,
            hop: Sound::from_samples(8000, [0.5; 80])?,
        })
    }
}

impl Game for Meadow {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let mut motion = Vec2::new(tick.axis((Key::Left, PadButton::Left), Key::Right), 2.0);
        if tick.pressed(Key::Space) {
            motion.y = -30.0;
            self.sparks.burst(self.hero.bounds().center(), 12);
            tick.play(&self.hop).volume(0.5).pitch(1.5);
            tick.save("hops", 1, "1")?;
        }
        let moved = self.map.move_box(self.ground, self.hero.bounds(), motion, |_| Solidity::Solid);
        self.hero.position = moved.rect.position();
        self.hero.update(tick);
        self.sky.update(tick);
        self.sparks.update(tick);
        tick.paint(&self.trail, |canvas| {
            canvas.pixel(self.hero.position, Color::WHITE);
        });
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.sky.draw(canvas);
        let camera = Camera::at(self.hero.position).within(self.map.bounds(), canvas.size());
        canvas.with_camera(camera, |canvas| {
            canvas.map(&self.map, (0.0, 0.0));
            canvas.surface(&self.trail, (0.0, 0.0));
            self.hero.draw(canvas).shadow(Shadow::offset(1.0, 1.0).with_color(Color::GRAY).with_opacity(1.0));
            self.sparks.draw(canvas);
        });
        canvas.sprite(&self.frame, (2.0, 2.0)).size((50.0, 14.0)).nine_slice((1.0, 1.0, 1.0, 1.0));
        canvas.text("Meadow", (27.0, 4.0)).align(Align::Center).outline(Color::BLACK);
        canvas.sprite(self.hero.animation.image(), (56.0, 2.0)).scale(2.0).flip_x(true).effect(&self.swap);
        canvas.with_clip((76.0, 0.0, 18.0, 12.0), |canvas| {
            canvas.circle((86.0, 9.0), 7.0, Color::YELLOW);
            canvas.line((70.0, 2.0), (99.0, 11.0), Color::RED);
        });
    }
}

#[test]
fn the_play_ends_on_the_same_pixels() -> Result {
    let mut game = Harness::replay(Config::new("Meadow", 96, 64), Meadow::new, "tests/compat/0.1/meadow.replay")?;
    assert_eq!(game.game().hero.position, Vec2::new(60.0, 36.0));
    assert_eq!(game.times_played(&game.game().hop), 1);
    game.assert_golden("tests/compat/0.1/meadow.png");
    Ok(())
}
