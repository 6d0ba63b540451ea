//! Walkers on slopes, steps and planks.

use keyblit::collision::{Body, Shape, Space, Walls};
use keyblit::{Rect, Vec2};

use super::{GRAVITY, assert_at, level, map_of, sides, walls_of};

const HILLS: [&str; 5] = [
    r"........................",
    r"...../\.................",
    r"..../##\.....ab#cd../\..",
    r".../####\/\ab#####\/##cd",
    r"########################",
];

/// The corners of the ground in `HILLS`, in cells.
const SKYLINE: [(f32, f32); 13] = [
    (0.0, 4.0),
    (3.0, 4.0),
    (6.0, 1.0),
    (9.0, 4.0),
    (10.0, 3.0),
    (11.0, 4.0),
    (15.0, 2.0),
    (16.0, 2.0),
    (18.0, 3.0),
    (19.0, 4.0),
    (21.0, 2.0),
    (22.0, 3.0),
    (24.0, 4.0),
];

/// The highest ground between two places.
fn ground_under(left: f32, right: f32) -> f32 {
    let under = |&[from, to]: &[(f32, f32); 2]| {
        let (from, to) = (Vec2::from(from) * 16.0, Vec2::from(to) * 16.0);
        let height = |x: f32| from.y + (to.y - from.y) * (x.clamp(from.x, to.x) - from.x) / (to.x - from.x);
        (from.x <= right && left <= to.x).then(|| height(left).min(height(right)))
    };
    SKYLINE.array_windows().filter_map(under).fold(f32::MAX, f32::min)
}

#[test]
fn a_walker_follows_hills_both_ways_without_hopping_or_sticking() {
    for (origin, error) in
        [(Vec2::ZERO, 0.002), (Vec2::new(-300.3, 77.7), 0.002), (Vec2::new(2e5, -1e5), 0.1)]
    {
        for width in [1.0, 10.0, 16.0, 21.5] {
            for speed in [0.7, 1.0, 2.0, 3.3, 16.0, 47.0, 340.0] {
                let mut space = Space::new();
                let walls = space.add_walls(walls_of(&HILLS).with_position(origin));
                let hero = space.add(Rect::new(0.0, 50.0, width, 14.0).moved(origin), Body::WALKER);
                for speed in [speed, -speed] {
                    for _ in 0..(350.0 / f32::abs(speed)) as u32 {
                        let before = space.rect(hero);
                        let moved = space.move_box(hero, (speed, GRAVITY));
                        let rect = moved.rect.moved(-origin);
                        let case = format!("from {before:?} by {speed} at {origin}: {moved:?}");
                        assert!((moved.rect.x - before.x - speed).abs() < error, "{case}");
                        assert!((rect.bottom() - ground_under(rect.x, rect.right())).abs() < error, "{case}");
                        assert_eq!((&*sides(&moved), moved.ground), ("b", Some(walls)), "{case}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_walker_lands_on_a_slope_at_any_speed_and_stays() {
    let (mut space, _) = level(&HILLS);
    for x in (0..740).map(|half| half as f32 / 2.0) {
        let hero = space.add((x, -40.0, 10.0, 14.0), Body::WALKER);
        let landed = space.move_box(hero, (0.0, 1e9));
        assert_at(landed.rect, (x, ground_under(x, x + 10.0) - 14.0));
        for _ in 0..3 {
            let moved = space.move_box(hero, (0.0, GRAVITY));
            assert_eq!((moved.rect, moved.hit_bottom), (landed.rect, true));
        }
        space.remove(hero);
    }
}

#[test]
fn a_jump_leaves_a_slope_and_a_ledge_is_no_slope() {
    let (mut space, _) = level(&["./#...", "###...", "######"]);
    let hero = space.add((14.0, -2.0, 10.0, 10.0), Body::WALKER);
    let moved = space.move_box(hero, (2.0, -5.0));
    assert_eq!((moved.rect.position(), &*sides(&moved)), (Vec2::new(16.0, -7.0), ""));

    space.set_rect(hero, (46.0, -10.0, 10.0, 10.0));
    let moved = space.move_box(hero, (4.0, 1.0));
    assert_eq!((moved.rect.position(), moved.ground), (Vec2::new(50.0, -9.5), None));
}

#[test]
fn slopes_end_cleanly_at_walls_and_ceilings() {
    let cases: [(&[&str], _); 5] = [
        (&["....", "...#", "../#", "####"], (38.0, 18.0)),
        (&["....#", "....#", "../##", "#####"], (54.0, 18.0)),
        (&["#####", "....#", "../##", "#####"], (54.0, 18.0)),
        (&["....", "####", "../#", "####"], (24.0, 32.0)),
        (&["....", "..7#", "...7", "####"], (40.0, 34.0)),
    ];
    for (rows, end) in cases {
        for speed in [0.9, 2.0, 200.0] {
            let (mut space, _) = level(rows);
            let hero = space.add((0.0, 34.0, 10.0, 14.0), Body::WALKER);
            let moves = (0..(200.0 / speed) as u32).map(|_| space.move_box(hero, (speed, GRAVITY)));
            let last = moves.last().unwrap();
            assert_at(last.rect, end);
            assert_eq!(sides(&last), "rb", "{rows:?} at {speed}");
        }
    }
}

#[test]
fn a_jump_ends_at_a_sloping_ceiling() {
    let (mut space, _) = level(&["7", ".", "#"]);
    let hero = space.add((2.0, 22.0, 10.0, 10.0), Body::WALKER);
    let moved = space.move_box(hero, (0.0, -50.0));
    assert_eq!(sides(&moved), "t");
    assert_at(moved.rect, (2.0, 12.0));
}

#[test]
fn a_steep_slope_is_a_wall_to_slide_down() {
    let (mut space, _) = level(&["..|", "###"]);
    let hero = space.add((0.0, 6.0, 10.0, 10.0), Body::WALKER);
    let moved = space.move_box(hero, (100.0, GRAVITY));
    assert_eq!(sides(&moved), "rb");
    assert_at(moved.rect, (34.0, 6.0));

    space.set_rect(hero, (37.0, -6.0, 10.0, 10.0));
    let moved = space.move_box(hero, (1.0, 4.0));
    assert_eq!(sides(&moved), "r");
    assert_at(moved.rect, (36.0, -2.0));

    space.set_body(hero, Body::WALKER.with_max_slope(4.0));
    assert_at(space.move_box(hero, (1.0, 4.0)).rect, (37.0, -6.0));
}

#[test]
fn the_joins_of_a_slope_that_is_too_steep_give_no_footing() {
    let (mut space, _) = level(&[".../", "../#", "./##", "####"]);
    let hero = space.add((50.0, -20.0, 10.0, 10.0), Body::WALKER.with_max_slope(0.5));
    let ticks = (1..100).find(|_| space.move_box(hero, (0.0, 2.0)).hit_bottom);
    assert!(matches!(ticks, Some(29 | 30)), "{ticks:?}");
    assert_at(space.rect(hero), (6.0, 38.0));
}

#[test]
fn freehand_joins_are_walked_over() {
    let map = map_of(&["..../###", ".../...."]);
    let solid = |tile: &keyblit::TileInfo| match tile.index() {
        1 => Shape::polygon([(0.01, 0.97), (0.98, 0.03), (1.0, 1.0), (0.0, 1.0)]),
        _ => Shape::polygon([(0.02, 0.01), (0.99, -0.02), (1.0, 1.0), (0.0, 1.0)]),
    };
    for is_one_way in [false, true] {
        for speed in [0.05, 0.5, 1.0, 7.0] {
            let mut space = Space::new();
            let shape = |tile: &_| if is_one_way { solid(tile).one_way() } else { solid(tile) };
            space.add_walls(Walls::new(&map, 0, shape).unwrap());
            space.add((0.0, 32.0, 200.0, 8.0), Body::PLATFORM);
            let hero = space.add((10.0, 22.0, 10.0, 10.0), Body::WALKER);
            for (speed, top) in [(speed, -10.0), (-speed, 22.0)] {
                for _ in 0..(105.0 / f32::abs(speed)) as u32 {
                    let moved = space.move_box(hero, (speed, GRAVITY));
                    assert_eq!(sides(&moved), "b", "{speed}, {is_one_way}: {moved:?}");
                }
                assert!(
                    (space.rect(hero).y - top).abs() < 0.5,
                    "{speed}, {is_one_way}: {:?}",
                    space.rect(hero)
                );
            }
        }
    }
}

#[test]
fn steps_are_taken_up_to_the_bodys_limit_where_there_is_headroom() {
    let mut space = Space::new();
    for stair in 0..4 {
        space.add((stair as f32 * 20.0, stair as f32 * -4.0, 200.0, 4.0), Body::PLATFORM);
    }
    let hero = space.add((0.0, -10.0, 10.0, 10.0), Body::WALKER);
    assert_at(space.move_box(hero, (70.0, GRAVITY)).rect, (10.0, -10.0));
    space.set_body(hero, Body::WALKER.with_max_step(4.0));
    assert_at(space.move_box(hero, (70.0, GRAVITY)).rect, (80.0, -22.0));
    for _ in 0..40 {
        assert_eq!(sides(&space.move_box(hero, (-2.0, GRAVITY))), "b");
    }
    space.add((0.0, -20.0, 15.0, 8.0), Body::PLATFORM);
    assert_at(space.move_box(hero, (70.0, GRAVITY)).rect, (10.0, -10.0));
}

#[test]
fn planks_and_stairs_hold_only_from_above() {
    let (mut space, _) = level(&["...s--", "..s...", "######"]);
    let hero = space.add((80.0, 22.0, 10.0, 10.0), Body::WALKER);
    assert_at(space.move_box(hero, (-80.0, GRAVITY)).rect, (0.0, 22.0));
    assert_at(space.move_box(hero, (80.0, GRAVITY)).rect, (80.0, -10.0));

    space.set_body(hero, Body::WALKER.with_dropping(true));
    assert_eq!(sides(&space.move_box(hero, (0.0, GRAVITY))), "");
    space.set_body(hero, Body::WALKER);
    let moved = space.move_box(hero, (-20.0, 5.0));
    assert_eq!((&*sides(&moved), moved.is_inside), ("", false));
    assert_at(space.move_box(hero, (0.0, 1e6)).rect, (60.0, 22.0));

    space.set_rect(hero, (70.0, 22.0, 10.0, 10.0));
    assert_eq!(sides(&space.move_box(hero, (0.0, -40.0))), "");
    assert_at(space.move_box(hero, (0.0, 1e6)).rect, (70.0, -10.0));
}

#[test]
fn a_slope_runs_on_from_one_map_into_the_next() {
    let mut space = Space::new();
    let first = space.add_walls(walls_of(&["../", "###"]).with_position((1000.1, 0.0)));
    let second = space.add_walls(walls_of(&["/##", "###"]).with_position((1048.1, -16.0)));
    let hero = space.add((1001.0, 6.0, 10.0, 10.0), Body::WALKER);
    let moves: Vec<_> = (0..50).map(|_| space.move_box(hero, (1.5, GRAVITY))).collect();
    assert!(moves.iter().all(|moved| sides(moved) == "b"));
    assert_eq!((moves[0].ground, moves[49].ground), (Some(first), Some(second)));
    assert_at(moves[49].rect, (1076.0, -26.0));

    space.remove(second);
    assert_eq!(space.move_box(hero, (0.0, 1.0)).ground, None);
}
