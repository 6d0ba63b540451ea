//! Slopes, a lift, a crate and a ray.
//! Left and Right run, Up jumps, Down drops through a plank, and the pointer aims.

use keyblit::collision::{ALL, Body, Id, Shape, Space, Walls};
use keyblit::{Canvas, Color, Config, Game, Image, Key, Rect, Tick, Tile, TileMap, Vec2};

const LEVEL: [&str; 11] = [
    r"####################",
    r"#                  #",
    r"#                  #",
    r"#                  #",
    r"#         ---    ###",
    r"#                  #",
    r"#        ---       #",
    r"#                  #",
    r"#    ab#\          #",
    r"#  ab####\         #",
    r"####################",
];
/// Each tile's sign, and its heights at the left and the right in cells. The plank comes after these.
const GROUND: [(char, f32, f32); 4] = [('#', 1.0, 1.0), ('a', 0.0, 0.5), ('b', 0.5, 1.0), ('\\', 1.0, 0.0)];
const START: Rect = Rect::new(70.0, 110.0, 10.0, 14.0);
const GRAVITY: f32 = 0.25;

struct Playground {
    map: TileMap,
    space: Space,
    hero: Id,
    lift: Id,
    cargo: Id,
    velocity: Vec2,
    is_standing: bool,
    aim: Vec2,
}

impl Game for Playground {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let lift_speed = if (tick.count() / 160).is_multiple_of(2) { -0.5 } else { 0.5 };
        if self.space.move_platform(self.lift, (0.0, lift_speed)).contains(&self.hero) {
            self.space.set_rect(self.hero, START);
        }
        self.space.move_box(self.cargo, (0.0, 3.0));

        self.velocity.x = 1.8 * tick.axis(Key::Left, Key::Right);
        self.velocity.y += GRAVITY;
        if self.is_standing && tick.pressed(Key::Up) {
            self.velocity.y = -5.2;
        }
        self.space.set_body(self.hero, Body::WALKER.with_dropping(tick.held(Key::Down)));
        let moved = self.space.move_box(self.hero, self.velocity);
        self.is_standing = moved.hit_bottom;
        if moved.hit_top || moved.hit_bottom {
            self.velocity.y = 0.0;
        }
        if tick.pointer() != Vec2::ZERO {
            self.aim = tick.pointer();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1c2038));
        canvas.map(&self.map, (0.0, 0.0));
        let eye = self.space.rect(self.hero).center();
        if let Some(hit) = self.space.ray(eye, eye + (self.aim - eye).normalize_or_zero() * 400.0, ALL) {
            canvas.line(eye, hit.point, Color::hex(0xef7d57));
            canvas.line(hit.point, hit.point + hit.normal * 8.0, Color::WHITE);
        }
        for (id, color) in [(self.lift, 0x41a6f6), (self.cargo, 0xb0744a), (self.hero, 0xffcd75)] {
            canvas.rect(self.space.rect(id), Color::hex(color));
        }
    }
}

fn level() -> keyblit::Result<TileMap> {
    let paint = |is_filled, color| if is_filled { Color::hex(color) } else { Color::TRANSPARENT };
    let mut tiles = Vec::new();
    for (_, left, right) in GROUND {
        let top = |x: i32| 16.0 * (1.0 - left) + (left - right) * x as f32;
        tiles.push(Image::from_fn(16, 16, |x, y| paint(y as f32 >= top(x), 0x566c86))?);
    }
    tiles.push(Image::from_fn(16, 16, |_, y| paint(y < 3, 0x38b764))?);

    let mut map = TileMap::new(tiles, 20, 11)?;
    let layer = map.add_layer("walls");
    for (row, y) in LEVEL.iter().zip(0..) {
        for (sign, x) in row.chars().zip(0..) {
            let index = GROUND.iter().map(|ground| ground.0).chain(['-']).position(|other| other == sign);
            map.set(layer, (x, y), index.map(|index| Tile::new(index as u32)));
        }
    }
    Ok(map)
}

fn main() -> keyblit::Result {
    let (map, mut space) = (level()?, Space::new());
    space.add_walls(Walls::new(&map, map.find_layer("walls")?, |tile| {
        match GROUND.get(tile.index() as usize) {
            Some(&(_, left, right)) => Shape::slope(left, right),
            None => Shape::ONE_WAY,
        }
    })?);
    let hero = space.add(START, Body::WALKER);
    let lift = space.add((224.0, 150.0, 40.0, 6.0), Body::PLATFORM);
    let cargo = space.add((248.0, 138.0, 12.0, 12.0), Body::WALKER);

    let aim = Vec2::new(248.0, 92.0);
    let game = Playground {
        map,
        space,
        hero,
        lift,
        cargo,
        velocity: Vec2::ZERO,
        is_standing: false,
        aim,
    };
    keyblit::run(Config::new("Slopes", 320, 176).with_args(), |_| Ok(game))
}
