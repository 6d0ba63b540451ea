//! A walk through a world made in LDtk: `cargo run --example ldtk`.
//!
//! Arrows run, Space jumps and Down drops through planks. To edit the world, open `assets/hills.ldtk`.

mod hero;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use keyblit::collision::Space;
use keyblit::world::{Level, Project};
use keyblit::{Align, Camera, Canvas, Config, Error, Game, Result, Tick, Vec2};

use hero::Hero;
use stage::Stage;

struct Hills {
    project: Project,
    /// The level that the hero is in.
    level: Level,
    /// That level and its neighbours, by index. No others are loaded.
    stages: BTreeMap<usize, Stage>,
    space: Space,
    hero: Hero,
    /// The iids of the coins that were taken, which must not come back with their level.
    taken: HashSet<String>,
}

impl Hills {
    fn new(_tick: &mut Tick) -> Result<Self> {
        #[rustfmt::skip]
        let files = keyblit::embed!("assets", [
            "hills.ldtk", "hills/Meadow.ldtkl", "hills/Gorge.ldtkl", "hills/Summit.ldtkl",
            "tiles.png", "backdrop.png",
        ]);
        let project: Project = files.load("hills.ldtk")?;
        let level = project.find_level("Meadow")?.clone();

        let mut space = Space::new();
        let stage = Stage::load(&level, &mut space)?;
        let start = stage.places_of("Hero").next().ok_or_else(|| Error::new("the meadow has no hero"))?.1;
        let hero = Hero::new(start, &mut space)?;
        let stages = BTreeMap::from([(level.index(), stage)]);
        let mut game = Self { project, level, stages, space, hero, taken: HashSet::new() };
        game.load_neighbours()?;
        Ok(game)
    }

    /// Loads the levels beside the hero's, and lets go of those further off.
    fn load_neighbours(&mut self) -> Result {
        let neighbours = self.project.world().neighbors(&self.level).map(|(_, level)| level);
        let mut far = std::mem::take(&mut self.stages);
        for level in neighbours.chain([&self.level]) {
            let stage = match far.remove(&level.index()) {
                Some(stage) => stage,
                None => Stage::load(level, &mut self.space)?,
            };
            self.stages.insert(level.index(), stage);
        }
        far.into_values().for_each(|stage| stage.unload(&mut self.space));
        Ok(())
    }
}

impl Game for Hills {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.stages.values_mut().for_each(|stage| stage.move_lifts(&mut self.space));
        self.hero.update(tick, &mut self.space, self.project.world().bounds())?;

        let hero = self.space.rect(self.hero.body);
        if let Some(level) = self.project.world().level_at(hero.center())
            && level.index() != self.level.index()
        {
            self.level = level.clone();
            self.hero.last_start = hero;
            self.load_neighbours()?;
        }
        let coins = self.stages.values().flat_map(|stage| stage.places_of("Coin"));
        self.taken
            .extend(coins.filter(|(_, place)| place.overlaps(hero)).map(|(coin, _)| coin.iid().to_owned()));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(self.level.background_color());
        let camera = Camera::at(self.space.rect(self.hero.body).center());
        canvas.with_camera(camera.within(self.project.world().bounds(), canvas.size()), |canvas| {
            self.stages.values().for_each(|stage| stage.draw_map(canvas));
            self.stages.values().for_each(|stage| stage.draw_things(canvas, &self.space, &self.taken));
            self.hero.draw(canvas, &self.space);
        });
        canvas.text(self.level.properties().string("title").unwrap_or(""), (6.0, 5.0));
        let top_right = Vec2::new(canvas.size().x - 6.0, 5.0);
        canvas.text(format!("Coins: {}", self.taken.len()), top_right).align(Align::Right);
    }
}

fn config() -> Config {
    Config::new("Hills", 320, 180)
}

fn main() -> Result {
    keyblit::run(config().with_args(), Hills::new)
}
