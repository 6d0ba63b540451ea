//! A map from Tiled, with its objects, properties and solid tiles.
//! The arrow keys walk under the trees to the gems.

use keyblit::{Canvas, Color, Config, Error, Game, Key, Rect, Tick, TileInfo, TileMap, Vec2};

struct Garden {
    map: TileMap,
    walls: usize,
    things: usize,
    treetops: usize,
    walker: Rect,
    score: i32,
}

impl Garden {
    fn new(_: &mut Tick) -> keyblit::Result<Self> {
        // From the disk, this would be `TileMap::load("garden.tmx")?`.
        let map: TileMap =
            keyblit::embed!("assets/tiled", ["garden.tmx", "garden.png"]).load("garden.tmx")?;
        let start = map.objects().find(|object| object.name() == "start");
        Ok(Self {
            walker: start.ok_or_else(|| Error::new("the map has no start"))?.bounds(),
            walls: map.find_layer("walls")?,
            things: map.find_layer("things")?,
            treetops: map.find_layer("treetops")?,
            score: 0,
            map,
        })
    }
}

impl Game for Garden {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let step = Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        self.walker = self.map.move_box(self.walls, self.walker, step * 1.5, TileInfo::solidity).rect;
        for object in self.map.layers_mut()[self.things].objects_mut() {
            if object.class() == "gem" && object.visible() && object.bounds().overlaps(self.walker) {
                self.score += object.properties().int("worth").unwrap_or(0);
                object.set_visible(false);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(self.map.background_color());
        canvas.map(&self.map, (0.0, 0.0)).layers(..self.treetops);
        canvas.circle(self.walker.center(), 5.0, Color::hex(0xffcd75));
        canvas.map(&self.map, (0.0, 0.0)).layers(self.treetops..);
        canvas.text(format_args!("Score {}", self.score), (4.0, 4.0)).outline(Color::BLACK);
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Tiled", 320, 176).with_args(), Garden::new)
}
