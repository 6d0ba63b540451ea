//! Two players, each with half of the screen, and a minimap. One walks with WASD, and one with the arrows.

use keyblit::{Align, Camera, Canvas, Color, Config, Game, Image, Key, Rect, Tick, Tile, TileMap, Vec2};

const INK: Color = Color::hex(0x1a1833);

struct Player {
    name: &'static str,
    color: Color,
    /// Left, right, up and down.
    keys: [Key; 4],
    position: Vec2,
}

struct Meadow {
    map: TileMap,
    players: [Player; 2],
}

impl Game for Meadow {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        for Player { keys: [left, right, up, down], position, .. } in &mut self.players {
            let step = 2.0 * Vec2::new(tick.axis(*left, *right), tick.axis(*up, *down));
            *position = (*position + step).clamp(Vec2::ZERO, self.map.bounds().size());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(INK);
        for (player, x) in self.players.iter().zip([0.0, 161.0]) {
            // In here, all is as if the player had the screen alone.
            canvas.with_viewport((x, 0.0, 159.0, 180.0), |canvas| {
                let camera = Camera::at(player.position).within(self.map.bounds(), canvas.size());
                canvas.with_camera(camera, |canvas| self.draw_world(canvas, 6.0));
                canvas.text(player.name, (canvas.size().x / 2.0, 5.0)).align(Align::Center).outline(INK);
            });
        }

        let minimap = Rect::new(128.0, 126.0, 64.0, 48.0);
        canvas.rect(minimap.grown(2.0), INK);
        canvas.with_viewport(minimap, |canvas| {
            let camera = Camera::at(self.map.bounds().center()).with_zoom(0.125);
            canvas.with_camera(camera, |canvas| self.draw_world(canvas, 16.0));
        });
    }
}

impl Meadow {
    fn new(_tick: &mut Tick) -> keyblit::Result<Self> {
        let tiles = Image::from_fn(32, 16, |x, y| match (x / 16, (x * 5 + y / 2 * 11) % 23) {
            (0, 0) => Color::hex(0x8fd16a),
            (0, _) => Color::hex(0x55a04e),
            _ => Color::hex(0x3b7dc4),
        })?;
        let mut map = TileMap::new(tiles.split(16, 16)?, 32, 24)?;
        let ground = map.add_layer("ground");
        for y in 0..24 {
            for x in 0..32 {
                let is_water = (x as f32 * 0.4).sin() + (y as f32 * 0.5 + x as f32 * 0.13).cos() < -0.7;
                map.set(ground, (x, y), Tile::new(is_water.into()));
            }
        }
        let players = [
            Player {
                name: "WASD",
                color: Color::hex(0xf4d47c),
                keys: [Key::A, Key::D, Key::W, Key::S],
                position: Vec2::new(250.0, 150.0),
            },
            Player {
                name: "Arrows",
                color: Color::hex(0xff7070),
                keys: [Key::Left, Key::Right, Key::Up, Key::Down],
                position: Vec2::new(310.0, 190.0),
            },
        ];
        Ok(Self { map, players })
    }

    fn draw_world(&self, canvas: &mut Canvas, player_radius: f32) {
        canvas.map(&self.map, (0.0, 0.0));
        for player in &self.players {
            canvas.circle(player.position, player_radius, player.color);
        }
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Split screen", 320, 180).with_args(), Meadow::new)
}
