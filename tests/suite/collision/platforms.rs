//! Platforms that carry, push and crush.

use keyblit::collision::{Body, Space};
use keyblit::{Rect, Solidity, Vec2};

use super::{GRAVITY, assert_at, level, sides, walls_of};

const PLANK: Body = Body::PLATFORM.with_solidity(Solidity::OneWay);

#[test]
fn a_stack_rides_a_lift_every_way_at_any_speed() {
    for (body, size) in
        [Body::PLATFORM, PLANK].into_iter().flat_map(|body| [0.37, 3.0, 90.0].map(|size| (body, size)))
    {
        let mut space = Space::new();
        let lift = space.add((0.1, 100.3, 48.0, 4.0), body);
        let riders = [(4.0, 80.0), (14.0, 80.0), (6.0, 60.0)]
            .map(|at| space.add(Rect::at(at, (10.0, 10.0)), Body::WALKER));
        let offsets =
            riders.map(|id| space.move_box(id, (0.0, 50.0)).rect.position() - space.rect(lift).position());
        let ways = [
            (1.0, 0.0),
            (0.7, -0.7),
            (0.0, -1.0),
            (-1.0, -0.3),
            (-1.0, 0.0),
            (-0.7, 0.7),
            (0.0, 1.0),
            (1.0, 0.3),
        ];
        for way in ways.into_iter().flat_map(|way| [way; 5]) {
            assert_eq!(space.move_platform(lift, Vec2::from(way) * size), []);
            for ((rider, offset), ground) in riders.into_iter().zip(offsets).zip([lift, lift, riders[0]]) {
                let moved = space.move_box(rider, (0.0, GRAVITY));
                let drift = moved.rect.position() - space.rect(lift).position() - offset;
                assert!(
                    drift.length() < 0.02 && moved.ground == Some(ground),
                    "{way:?} by {size}: {drift}, {moved:?}"
                );
            }
        }
    }
}

#[test]
fn only_walkers_that_stand_on_it_are_carried() {
    let (mut space, _) = level(&["##"]);
    let lift = space.add((32.0, 0.0, 64.0, 8.0), Body::PLATFORM);
    let starts = [(24.0, -10.0), (40.0, -10.0), (60.0, -10.5), (80.0, -10.0)];
    let bodies = [Body::WALKER, Body::SLIDER, Body::WALKER, Body::WALKER];
    let boxes = [0, 1, 2, 3].map(|index| space.add(Rect::at(starts[index], (10.0, 10.0)), bodies[index]));
    space.move_platform(lift, (3.0, 0.0));
    assert_eq!(boxes.map(|id| space.rect(id).x), [24.0, 40.0, 60.0, 83.0]);
}

#[test]
fn a_wall_scrapes_a_rider_off_unharmed() {
    let (mut space, _) = level(&["...#", "...."]);
    let lift = space.add((0.0, 16.0, 32.0, 4.0), Body::PLATFORM);
    let hero = space.add((10.0, 6.0, 10.0, 10.0), Body::WALKER);
    for _ in 0..30 {
        assert_eq!(space.move_platform(lift, (2.0, 0.0)), []);
    }
    assert_at(space.rect(hero), (38.0, 6.0));
    assert_eq!(sides(&space.move_box(hero, (0.0, GRAVITY))), "");
}

#[test]
fn a_lift_that_runs_into_a_slope_or_a_floor_leaves_its_rider_on_it() {
    for way in [Vec2::new(1.5, 0.0), Vec2::new(1.5, 0.5), Vec2::new(0.0, 2.0)] {
        let (mut space, walls) = level(&["..../", ".../#", "../##", "#####"]);
        let lift = space.add((0.0, 24.0, 32.0, 4.0), Body::PLATFORM);
        let hero = space.add((10.0, 14.0, 10.0, 10.0), Body::WALKER);
        for _ in 0..60 {
            assert_eq!(space.move_platform(lift, way), []);
            let moved = space.move_box(hero, (0.0, GRAVITY));
            assert!(moved.hit_bottom && !moved.is_inside, "{way}: {moved:?}");
        }
        assert_eq!(space.move_box(hero, Vec2::ZERO).ground, Some(walls));
    }
}

#[test]
fn a_push_goes_up_a_slope_and_along_a_diagonal() {
    for body in [Body::WALKER, Body::SLIDER] {
        for ticks in [1, 7, 60] {
            let (mut space, _) = level(&["..../", ".../#", "../##", "#####"]);
            let ram = space.add((-10.0, -50.0, 10.0, 98.0), Body::PLATFORM);
            let hero = space.add((5.0, 38.0, 10.0, 10.0), body);
            for _ in 0..ticks {
                assert_eq!(space.move_platform(ram, (60.0 / ticks as f32, 0.0)), []);
            }
            assert_at(space.rect(hero), (60.0, 0.0));
        }
    }
}

#[test]
fn a_stack_goes_uphill_whole_whether_pushed_or_carried() {
    for ticks in [1, 7, 60] {
        for (platform, floor) in [((-5.0, 40.0, 10.0, 8.0), 48.0), ((-100.0, 48.0, 200.0, 8.0), 99.0)] {
            let mut space = Space::new();
            space.add_walls(walls_of(&["..../", ".../#", "../##"]));
            space.add((0.0, floor, 200.0, 8.0), Body::PLATFORM);
            let platform = space.add(platform, Body::PLATFORM);
            let stack = [38.0, 28.0, 18.0].map(|y| space.add((5.0, y, 10.0, 10.0), Body::WALKER));
            for _ in 0..ticks {
                assert_eq!(space.move_platform(platform, (55.0 / ticks as f32, 0.0)), []);
            }
            let [low, middle, high] = stack.map(|id| space.rect(id));
            assert!(low.y < 38.0, "{ticks}: {low:?}");
            assert_at(middle, (low.x, low.y - 10.0));
            assert_at(high, (low.x, low.y - 20.0));
        }
    }
}

#[test]
fn a_row_is_pushed_whole_and_what_lies_on_it_comes_along() {
    let mut space = Space::new();
    space.add((-1e4, 10.0, 2e4, 10.0), Body::PLATFORM);
    let ram = space.add((990.0, 0.0, 10.0, 10.0), Body::PLATFORM);
    let row: Vec<_> =
        (0..200).map(|at| space.add((1000.0 + at as f32 * 7.5, 0.0, 7.3, 10.0), Body::WALKER)).collect();
    let hat = space.add((1002.0, -4.0, 4.0, 4.0), Body::WALKER);
    for _ in 0..5 {
        assert_eq!(space.move_platform(ram, (10.1, 0.0)), []);
    }
    assert!((space.rect(row[199]).x - (1050.5 + 199.0 * 7.3)).abs() < 0.1);
    assert_at(space.rect(hat), (1052.5, -4.0));
}

#[test]
fn a_box_between_a_platform_and_a_wall_is_crushed_where_it_stands() {
    for (way, corner) in [
        (Vec2::X, (70.0, 43.0)),
        (Vec2::NEG_X, (16.0, 43.0)),
        (Vec2::Y, (43.0, 70.0)),
        (Vec2::NEG_Y, (43.0, 16.0)),
    ] {
        for body in [Body::WALKER, Body::SLIDER] {
            for excess in [0.1, 5.0, 1e6] {
                let (mut space, _) = level(&["######", "#....#", "#....#", "#....#", "#....#", "######"]);
                let hero = space.add((43.0, 43.0, 10.0, 10.0), body);
                let ram = space.add(space.rect(hero).moved(way * -20.0), Body::PLATFORM);
                assert_eq!(space.move_platform(ram, way * 37.0), [], "touching is not crushing");
                assert_eq!(space.move_platform(ram, way * excess), [hero]);
                assert_at(space.rect(hero), corner);
            }
        }
    }
}

#[test]
fn a_one_way_lift_picks_up_from_below_and_crushes_nothing() {
    let (mut space, _) = level(&["#", ".", ".", "."]);
    let lift = space.add((0.0, 0.0, 16.0, 4.0), PLANK);
    let hero = space.add((2.0, 40.0, 10.0, 10.0), Body::WALKER);
    for way in [(0.0, 42.0), (30.0, 0.0), (-30.0, 0.0), (0.0, 30.0)] {
        assert_eq!(
            (space.move_platform(lift, way), space.rect(hero).position()),
            (vec![], Vec2::new(2.0, 40.0))
        );
    }
    assert_eq!((space.move_platform(lift, (0.0, -32.0)), space.rect(hero).y), (vec![], 30.0));
    assert_eq!((space.move_platform(lift, (0.0, -20.0)), space.rect(hero).y), (vec![], 16.0));
}

#[test]
fn a_fast_diagonal_platform_misses_what_is_beside_its_way() {
    let mut space = Space::new();
    let ram = space.add((0.0, 0.0, 10.0, 10.0), Body::PLATFORM);
    let starts = [(0.0, 100.0), (100.0, 0.0), (50.0, 50.0)];
    let boxes = starts.map(|at| space.add(Rect::at(at, (10.0, 10.0)), Body::SLIDER));
    assert_eq!(space.move_platform(ram, (100.0, 100.0)), []);
    assert_eq!(
        [0, 1, 2].map(|index| space.rect(boxes[index]).position() == starts[index].into()),
        [true, true, false]
    );
}
