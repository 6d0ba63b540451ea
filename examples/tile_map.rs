//! A tile map made in code. The arrow keys scroll, and a click turns land to water and back.

use std::time::Duration;

use keyblit::portable::{cos, sin};
use keyblit::{Camera, Canvas, Color, Config, Game, Image, Key, MouseButton, Tick, Tile, TileMap, Vec2};

const GRASS: Tile = Tile::new(0);
const WATER: Tile = Tile::new(1);

struct Islands {
    map: TileMap,
    ground: usize,
    camera: Camera,
}

impl Islands {
    fn new(tick: &mut Tick) -> keyblit::Result<Self> {
        let mut map = TileMap::new(tileset()?.split(16, 16)?, 200, 200)?;
        map.set_animation(WATER.index(), [1, 2].map(|frame| (frame, Duration::from_millis(400))))?;
        let ground = map.add_layer("ground");
        for y in 0..200 {
            for x in 0..200 {
                let is_land = sin(x as f32 * 0.4) + cos(y as f32 * 0.5 + x as f32 * 0.13) > -0.3;
                let grass = GRASS.with_flip_x(tick.random().chance(0.5));
                map.set(ground, (x, y), if is_land { grass } else { WATER });
            }
        }
        Ok(Self { camera: Camera::at(map.bounds().center()), map, ground })
    }
}

impl Game for Islands {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let step = 3.0 * Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        self.camera = Camera::at(self.camera.center() + step).within(self.map.bounds(), tick.size());
        if tick.pressed(MouseButton::Left) {
            let cell = self.map.cell_at(self.camera.to_world(tick.pointer(), tick.size()));
            let is_water = self.map.get(self.ground, cell) == Some(WATER);
            self.map.set(self.ground, cell, if is_water { GRASS } else { WATER });
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.with_camera(self.camera, |canvas| {
            canvas.map(&self.map, (0.0, 0.0));
        });
    }
}

/// Grass, and two frames of water. A game would load this with `Image::load`.
fn tileset() -> keyblit::Result<Image> {
    Image::from_fn(48, 16, |x, y| match (x / 16, x % 16) {
        (0, x) if (x * 5 + y / 2 * 11) % 23 == 0 => Color::hex(0x8fd16a),
        (0, _) => Color::hex(0x55a04e),
        (frame, x) if y % 8 == 3 && (x + y + frame * 2) % 16 < 5 => Color::hex(0x8ccbee),
        _ => Color::hex(0x3b7dc4),
    })
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Tile map", 320, 180).with_args(), Islands::new)
}
