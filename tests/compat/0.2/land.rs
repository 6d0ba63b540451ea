//! Boxes and rays in a Tiled world, whose tiles have shapes from Tiled's collision editor.

use keyblit::collision::{ALL, Body, Hit, Shape, Space, Walls};
use keyblit::world::Project;
use keyblit::*;

#[track_caller]
fn assert_near(point: Vec2, x: f32, y: f32) {
    assert!(point.distance(Vec2::new(x, y)) < 0.01, "{point} is not ({x}, {y})");
}

#[test]
fn a_worlds_maps_stop_boxes_and_rays() -> Result {
    // From x = -32, along y = 16: two one-way platforms, a slope and a block.
    let project = Project::load("tests/compat/0.2/world/land.world")?;
    let (mut space, mut walls) = (Space::new(), Vec::new());
    for level in project.world().levels() {
        let map = level.load()?;
        let layer = Walls::new(&map, map.find_layer("ground")?, Shape::of)?;
        walls.push(space.add_walls(layer.with_position(level.bounds().position())));
    }
    assert_eq!(project.find_level("east")?.index(), 1);

    let Some(Hit { id, cell, point, normal, .. }) = space.ray((4.0, 0.0), (4.0, 99.0), ALL) else {
        panic!("no hit")
    };
    assert_eq!((id, cell), (walls[1], Some(IVec2::new(0, 1))));
    assert_near(point, 4.0, 28.0);
    assert_near(normal, -0.707, -0.707);
    assert!(space.ray((-20.0, 99.0), (-20.0, 0.0), ALL).is_none());

    let walker = Body::WALKER.with_max_slope(0.5).with_max_step(2.0);
    let hero = space.add((-30.0, 0.0, 4.0, 4.0), walker);
    assert_near(space.move_box(hero, (0.0, 50.0)).rect.position(), -30.0, 12.0);
    space.set_body(hero, walker.with_dropping(true));
    assert_near(space.move_box(hero, (0.0, 10.0)).rect.position(), -30.0, 22.0);

    let bullet =
        space.add((60.0, 20.0, 2.0, 2.0), Body::SLIDER.with_groups(2).with_solidity(Solidity::Passable));
    let moved = space.move_box(bullet, (-1000.0, 0.0));
    assert_eq!([moved.hit_left, moved.hit_right, moved.hit_top], [true, false, false]);
    assert_near(moved.hits[0].normal, 1.0, 0.0);
    assert_near(moved.rect.position(), 32.0, 20.0);
    space.set_tile(walls[1], (1, 1), None);
    assert!(space.overlapping((20.0, 20.0, 4.0, 4.0), ALL).is_empty());

    space.set_rect(bullet, (-29.0, 23.0, 2.0, 2.0));
    assert_eq!(space.pairs(2, 1), [(bullet, hero)]);
    space.remove(bullet);
    assert_eq!((space.contains(bullet), space.boxes().count()), (false, 1));
    Ok(())
}

#[test]
fn a_game_gives_tiles_shapes_of_its_own() -> Result {
    let map = TileMap::load("tests/compat/0.2/world/east.tmx")?;
    let landing = |shape: Shape| -> Result<Option<f32>> {
        let mut space = Space::new();
        space.add_walls(Walls::new(&map, 0, |_| shape.clone())?);
        Ok(space.ray((8.0, 0.0), (8.0, 99.0), ALL).map(|hit| hit.point.y.round()))
    };
    assert_eq!(landing(Shape::NONE)?, None);
    assert_eq!(landing(Shape::ONE_WAY)?, Some(16.0));
    assert_eq!(landing(Shape::slope(0.5, 0.0).one_way())?, Some(28.0));
    assert_eq!(landing(Shape::polygon([(0.0, 0.5), (1.0, 0.5), (0.5, 1.0)]))?, Some(24.0));

    let outline = Walls::new(&map, 0, |_| Shape::SOLID)?.outline();
    assert_eq!(outline.iter().map(|[from, to]| from.distance(*to)).sum::<f32>().round(), 96.0);
    Ok(())
}
