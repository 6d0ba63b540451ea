//! A platformer in an LDtk world: over a slope, across the seam between two levels, and up on a lift.

use keyblit::camera::Follow;
use keyblit::collision::{self, Body, Id, Shape, Space, Walls};
use keyblit::motion::Interpolated;
use keyblit::testing::{self, Harness};
use keyblit::world::{Level, Project};
use keyblit::*;

const SOLIDS: u32 = 1;
const COINS: u32 = 2;
const HERO: u32 = 4;

struct Hills {
    project: Project,
    maps: Vec<(TileMap, Vec2)>,
    space: Space,
    hero: Id,
    lift: Id,
    lift_image: Image,
    lift_speed: f32,
    lift_drawn: Interpolated<Vec2>,
    ground: Option<Id>,
    coins: u32,
    follow: Follow,
}

fn project() -> Result<Project> {
    let files = keyblit::embed!(
        "world",
        ["hills.ldtk", "hills/Meadow.ldtkl", "hills/Gorge.ldtkl", "tiles.png", "backdrop.png"]
    );
    files.load("hills.ldtk")
}

impl Hills {
    fn new(_tick: &mut Tick) -> Result<Self> {
        let project = project()?;
        let (mut space, mut maps, mut hero, mut lift) = (Space::new(), Vec::new(), None, None);
        for level in project.world().levels() {
            let (map, at) = (level.load()?, level.bounds().position());
            let walls = Walls::new(&map, map.find_layer("Ground")?, |tile| match tile.class() {
                "Up" => Shape::slope(0.0, 1.0),
                _ => Shape::of(tile),
            })?;
            space.add_walls(walls.with_position(at).with_groups(SOLIDS));
            for object in map.objects() {
                let rect = object.bounds().moved(at);
                match object.class() {
                    "Hero" => {
                        hero = Some(space.add(rect, Body::WALKER.with_groups(HERO).with_stopped_by(SOLIDS)))
                    }
                    "Lift" => lift = Some((space.add(rect, Body::PLATFORM), object.clone())),
                    _ => _ = space.add(rect, Body::SENSOR.with_groups(COINS)),
                }
            }
            maps.push((map, at));
        }
        let (hero, (lift, object)) = (hero.unwrap(), lift.unwrap());
        Ok(Self {
            follow: Follow::at(space.rect(hero).position())
                .with_easing(0.5)
                .with_bounds(project.world().bounds()),
            lift_image: object.image().unwrap().clone(),
            lift_speed: object.properties().float("speed").unwrap(),
            lift_drawn: Interpolated::new(space.rect(lift).position()),
            ground: None,
            coins: 0,
            project,
            maps,
            space,
            hero,
            lift,
        })
    }

    fn draw_world(&self, canvas: &mut Canvas, hero: Vec2) {
        canvas.clear(self.project.world().levels()[0].background_color());
        for level in self.project.world().levels_in(canvas.visible()) {
            let (map, at) = &self.maps[level.index()];
            canvas.map(map, *at);
        }
        canvas.sprite(&self.lift_image, self.lift_drawn.drawn(canvas));
        canvas.rect(Rect::at(hero, (10.0, 15.0)), Color::CYAN);
    }
}

impl Game for Hills {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let crushed =
            self.space.move_platform(self.lift, (0.0, self.lift_speed * tick.axis(Key::Up, Key::Down)));
        assert!(crushed.is_empty());
        self.lift_drawn.set(tick, self.space.rect(self.lift).position());

        let moved = self.space.move_box(self.hero, (2.0 * tick.axis(Key::Left, Key::Right), 2.0));
        assert!(moved.hit_bottom && !moved.is_inside);
        self.ground = moved.ground;
        for coin in self.space.overlapping(moved.rect, COINS) {
            self.space.remove(coin);
            self.coins += 1;
        }
        self.follow.update(tick, moved.rect.position());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.with_camera(self.follow.camera(canvas), |canvas| {
            self.draw_world(canvas, self.follow.target(canvas))
        });
    }
}

#[track_caller]
fn assert_near(point: Vec2, x: f32, y: f32) {
    assert!(point.distance(Vec2::new(x, y)) < 0.01, "{point} is not ({x}, {y})");
}

#[test]
fn the_play_ends_on_the_lift() -> Result {
    let mut game =
        Harness::replay(Config::new("Hills", 96, 80), Hills::new, "tests/compat/0.2/hills.replay")?;
    let picture = game.picture();
    let hills = game.game();
    let hero = hills.space.rect(hills.hero).position();
    assert_near(hero, 19.0 + 76.0 * 2.0, 33.0 - 16.0 * 1.25);
    assert_eq!((hills.coins, hills.ground), (1, Some(hills.lift)));
    assert_near(hills.lift_drawn.value(), 160.0, 28.0);
    assert!(hills.space.ray(hero, hero + Vec2::new(0.0, 40.0), collision::ALL).is_some());

    // The camera may be two pixels from its centre, so the golden is drawn without it.
    assert_near(hills.follow.center(), 171.0, 40.0);
    assert_eq!(picture.pixel((53, 20)), Some(Color::CYAN));
    let whole = testing::render(256, 80, |canvas| hills.draw_world(canvas, hero))?;
    testing::assert_golden(&whole, "tests/compat/0.2/hills.png");
    Ok(())
}

#[test]
fn the_project_tells_what_the_editor_shows() -> Result {
    let project = project()?;
    let (world, gorge) = (&project.worlds()[0], project.find_level("Gorge")?);
    assert_eq!((world.name(), gorge.depth()), ("World", 0));
    assert_eq!(gorge.bounds(), Rect::new(128.0, 0.0, 128.0, 80.0));
    assert_eq!(gorge.properties().string("title"), Some("Wait for the lift"));
    assert_eq!(project.find_level(gorge.iid())?.index(), 1);
    assert_eq!(world.level_at((5.0, 5.0)).map(Level::name), Some("Meadow"));
    let neighbors: Vec<_> = world.neighbors(gorge).map(|(way, level)| (way, level.name())).collect();
    assert_eq!(neighbors, [(IVec2::new(-1, 0), "Meadow")]);

    let map = gorge.load()?;
    let (ground, tiles) = (map.find_layer("Ground")?, map.find_layer("Ground tiles")?);
    let cell = map.layer_cell_at(ground, (5.0, 50.0));
    assert_eq!(map.layer_cell_rect(ground, cell), Rect::new(0.0, 48.0, 16.0, 16.0));
    assert_eq!((map.int_value(ground, cell), map.stack(tiles, cell).count()), (1, 2));
    let value = map.tile_info(map.get(ground, cell).unwrap()).unwrap();
    assert_eq!(value.properties().color("color"), Some(Color::hex(0x6b4038)));
    assert!(map.tilesets().iter().any(|tileset| tileset.image().is_some_and(|image| image.width() == 128)));

    let lift = map.objects().next().unwrap();
    assert_eq!((lift.iid().len(), lift.properties().point("to")), (36, Some(IVec2::new(2, 1))));
    assert!(matches!(lift.properties().get("to"), Some(Property::Point(_))));
    Ok(())
}
