//! A box that runs and jumps through a tile map.
//! Left and Right run, Up jumps, and Down drops through a plank.

use keyblit::{Canvas, Color, Config, Game, Image, Key, Rect, Solidity, Tick, Tile, TileInfo, TileMap, Vec2};

const LEVEL: [&str; 11] = [
    "####################",
    "#                  #",
    "#                  #",
    "#           ####   #",
    "#      ---         #",
    "#                  #",
    "#   ---        --- #",
    "#                  #",
    "#       ##     --- #",
    "#      ####        #",
    "####################",
];
const WALL: Tile = Tile::new(0);
const PLANK: Tile = Tile::new(1);

struct Jumper {
    map: TileMap,
    walls: usize,
    body: Rect,
    velocity: Vec2,
    is_standing: bool,
}

fn solidity(tile: &TileInfo) -> Solidity {
    if tile.index() == PLANK.index() { Solidity::OneWay } else { Solidity::Solid }
}

impl Game for Jumper {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.velocity.x = 1.8 * tick.axis(Key::Left, Key::Right);
        self.velocity.y += 0.25;
        if self.is_standing && tick.pressed(Key::Up) {
            self.velocity.y = -5.2;
        }

        let drops = tick.held(Key::Down);
        let moved = self.map.move_box(self.walls, self.body, self.velocity, |tile| match solidity(tile) {
            Solidity::OneWay if drops => Solidity::Passable,
            usual => usual,
        });
        (self.body, self.is_standing) = (moved.rect, moved.hit_bottom);
        if moved.hit_top || moved.hit_bottom {
            self.velocity.y = 0.0;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1c2038));
        canvas.map(&self.map, (0.0, 0.0));
        canvas.rect(self.body, Color::hex(0xffcd75));
    }
}

fn main() -> keyblit::Result {
    let wall =
        Image::from_fn(16, 16, |x, y| Color::hex(if x == 15 || y == 15 { 0x3b4668 } else { 0x566c86 }))?;
    let plank = Image::from_fn(16, 16, |_, y| if y < 3 { Color::hex(0xb0744a) } else { Color::TRANSPARENT })?;
    let mut map = TileMap::new([wall, plank], 20, 11)?;
    let walls = map.add_layer("walls");
    for (row, y) in LEVEL.iter().zip(0..) {
        for (sign, x) in row.chars().zip(0..) {
            match sign {
                '#' => map.set(walls, (x, y), WALL),
                '-' => map.set(walls, (x, y), PLANK),
                _ => {}
            }
        }
    }

    let body = Rect::new(40.0, 146.0, 10.0, 14.0);
    let game = Jumper { map, walls, body, velocity: Vec2::ZERO, is_standing: false };
    keyblit::run(Config::new("Collision", 320, 176).with_args(), |_| Ok(game))
}
