//! One loaded level: its map, its walls and its lifts.

use std::collections::HashSet;

use keyblit::collision::{Body, Id, Shape, Space, Walls};
use keyblit::world::Level;
use keyblit::{Canvas, Error, Image, MapObject, Rect, Result, TileInfo, TileMap, Vec2};

/// How many ticks a lift waits at each end.
const REST: u32 = 50;

pub struct Stage {
    map: TileMap,
    /// Where the map's point (0, 0) is in the world.
    corner: Vec2,
    walls: Id,
    pub lifts: Vec<Lift>,
}

pub struct Lift {
    pub body: Id,
    image: Image,
    /// Of its top left corner. It is on its way to the first.
    ends: [Vec2; 2],
    /// In pixels per tick.
    speed: f32,
    resting: u32,
}

/// The class of a tile is the name that its IntGrid value has in LDtk.
fn shape_of(tile: &TileInfo) -> Shape {
    match tile.class() {
        "One_way" => Shape::ONE_WAY,
        "Up" => Shape::slope(0.0, 1.0),
        "Down" => Shape::slope(1.0, 0.0),
        "Up_low" => Shape::slope(0.0, 0.5),
        "Up_high" => Shape::slope(0.5, 1.0),
        "Down_high" => Shape::slope(1.0, 0.5),
        "Down_low" => Shape::slope(0.5, 0.0),
        _ => Shape::SOLID,
    }
}

impl Stage {
    pub fn load(level: &Level, space: &mut Space) -> Result<Self> {
        let (map, corner) = (level.load()?, level.bounds().position());
        let walls =
            space.add_walls(Walls::new(&map, map.find_layer("Ground")?, shape_of)?.with_position(corner));

        let (things, mut lifts) = (map.find_layer("Things")?, Vec::new());
        for lift in map.objects().filter(|object| object.class() == "Lift") {
            let to =
                lift.properties().point("to").ok_or_else(|| Error::new("a lift needs the field `to`"))?;
            lifts.push(Lift {
                body: space.add(lift.bounds().moved(corner), Body::PLATFORM),
                image: lift.image().cloned().unwrap_or_default(),
                ends: [map.layer_cell_rect(things, to), lift.bounds()].map(|end| corner + end.position()),
                speed: lift.properties().float("speed").unwrap_or(1.0),
                resting: REST,
            });
        }
        Ok(Self { map, corner, walls, lifts })
    }

    pub fn unload(self, space: &mut Space) {
        space.remove(self.walls);
        self.lifts.iter().for_each(|lift| space.remove(lift.body));
    }

    /// The entities of one kind, each with its place in the world.
    pub fn places_of(&self, class: &str) -> impl Iterator<Item = (&MapObject, Rect)> {
        let entities = self.map.objects().filter(move |object| object.class() == class);
        entities.map(|entity| (entity, entity.bounds().moved(self.corner)))
    }

    pub fn move_lifts(&mut self, space: &mut Space) {
        for lift in &mut self.lifts {
            if lift.resting > 0 {
                lift.resting -= 1;
                continue;
            }
            let way = lift.ends[0] - space.rect(lift.body).position();
            space.move_platform(lift.body, way.clamp_length_max(lift.speed));
            if way.length() <= lift.speed {
                lift.ends.reverse();
                lift.resting = REST;
            }
        }
    }

    pub fn draw_map(&self, canvas: &mut Canvas) {
        canvas.map(&self.map, self.corner);
    }

    pub fn draw_things(&self, canvas: &mut Canvas, space: &Space, taken: &HashSet<String>) {
        for (coin, place) in self.places_of("Coin").filter(|(coin, _)| !taken.contains(coin.iid())) {
            if let Some(image) = coin.image() {
                canvas.sprite(image, place.position());
            }
        }
        for lift in &self.lifts {
            canvas.sprite(&lift.image, space.rect(lift.body).position());
        }
    }
}
