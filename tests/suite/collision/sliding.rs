//! Sliding along walls and boxes, and into openings.

use keyblit::collision::{Body, Space};
use keyblit::{IVec2, Rect, Solidity, Vec2};

use super::{assert_at, level, sides, walls_of};

#[test]
fn a_move_reports_what_it_met_in_order() {
    let (mut space, walls) = level(&["....", "####"]);
    let block = space.add((40.0, 0.0, 8.0, 16.0), Body::PLATFORM);
    let hero = space.add((0.0, -4.0, 8.0, 8.0), Body::SLIDER);
    let moved = space.move_box(hero, (1e6, 1e6));
    assert_eq!((moved.rect, &*sides(&moved)), (Rect::new(32.0, 8.0, 8.0, 8.0), "rb"));
    assert_eq!(space.rect(hero), moved.rect);

    let (first, last) = (moved.hits[0], moved.hits[moved.hits.len() - 1]);
    assert_eq!((first.id, first.cell, first.normal), (walls, Some(IVec2::new(0, 1)), Vec2::NEG_Y));
    assert_eq!(
        (last.id, last.cell, last.normal, last.point),
        (block, None, Vec2::NEG_X, Vec2::new(40.0, 12.0))
    );
}

#[test]
fn a_slider_glances_off_a_diagonal() {
    let (mut space, _) = level(&["../", "./#", "/##"]);
    let hero = space.add((-20.0, 36.0, 8.0, 8.0), Body::SLIDER);
    let moved = space.move_box(hero, (76.0, 0.0));
    assert_at(moved.rect, (26.0, 6.0));
    assert_eq!(moved.hits[0].point.round(), Vec2::new(4.0, 44.0));
}

/// Slides down a wall while pressing into it, in each of the eight ways that this can be turned.
#[test]
fn an_opening_that_fits_is_found_at_any_speed() {
    let turns = (0..8).map(|turn| {
        move |point: Vec2| {
            let point = if turn & 4 == 0 { point } else { Vec2::new(point.y, point.x) };
            point * Vec2::new([1.0, -1.0][turn & 1], [1.0, -1.0][turn >> 1 & 1])
        }
    });
    let speeds = [(1.0, 1.0), (2.0, 4.0), (0.3, 0.7), (0.1, 13.0), (5.0, 900.0), (0.01, 1e9), (1e30, 1e30)];
    for (turn, origin) in turns.flat_map(|turn| [0.0, 0.1, -70_000.3].map(|origin| (turn, origin))) {
        let turned = |x: f32, y: f32, width: f32, height: f32| {
            let (a, b) = (turn(Vec2::new(x, y)), turn(Vec2::new(x + width, y + height)));
            Rect::at(a.min(b) + origin, (a - b).abs())
        };
        for (height, fits) in [(16.0, true), (15.5, true), (9.0, true), (16.5, false)] {
            for speed in speeds {
                let mut space = Space::new();
                for (x, y) in (0..40).flat_map(|y| [(0, y), (2, y)]).filter(|&cell| cell != (2, 20)) {
                    space.add(turned(x as f32 * 16.0, y as f32 * 16.0, 16.0, 16.0), Body::PLATFORM);
                }
                space.add(turned(48.0, 0.0, 16.0, 640.0), Body::PLATFORM);
                space.add(turned(0.0, 400.0, 64.0, 16.0), Body::PLATFORM);
                let hero = space.add(turned(16.0, 256.0, 16.0, height), Body::SLIDER);
                for _ in 0..(150.0 / speed.1) as u32 + 3 {
                    space.move_box(hero, turn(speed.into()));
                }
                let end = turned(16.0, if fits { 336.0 } else { 400.0 } - height, 16.0, height);
                let error = turn(Vec2::Y).dot(space.rect(hero).position() - end.position());
                assert!(error.abs() < 0.05, "{height} at {speed:?}: {:?}, not {end:?}", space.rect(hero));
            }
        }
    }
}

#[test]
fn a_crossing_is_taken_even_if_a_move_ends_exactly_there() {
    for speed in [1.0, 2.0, 16.0] {
        let (mut space, _) = level(&["#.##", "#.##", "...#", "#.##", "#.##"]);
        let hero = space.add((16.0, 0.0, 16.0, 16.0), Body::SLIDER);
        for _ in 0..80 {
            space.move_box(hero, (speed / 2.0, speed));
        }
        assert_at(space.rect(hero), (32.0, 32.0));
    }
}

#[test]
fn a_walker_finds_a_shaft_and_a_tunnel_of_its_own_size() {
    for speed in [1.0, 1.7, 500.0] {
        let mut space = Space::new();
        space.add_walls(walls_of(&["......", "##.###", "##.###", "##...#", "##.###", "######"]));
        let hero = space.add((0.0, 0.0, 16.0, 16.0), Body::WALKER);
        for _ in 0..200 {
            space.move_box(hero, (speed, speed * 0.9));
        }
        assert_at(space.rect(hero), (64.0, 48.0));
    }
}

#[test]
fn a_point_slips_neither_along_a_seam_nor_between_corners() {
    let (mut space, _) = level(&[".#.", "#..", "###"]);
    let point = space.add((8.0, 8.0, 0.0, 0.0), Body::SLIDER);
    assert_at(space.move_box(point, (20.0, 20.0)).rect, (16.0, 16.0));
    space.set_rect(point, (32.0, 20.0, 0.0, 0.0));
    assert_at(space.move_box(point, (0.0, 100.0)).rect, (32.0, 32.0));
}

#[test]
fn groups_and_solidity_choose_what_stops_a_box() {
    let mut space = Space::new();
    space.add((20.0, 0.0, 8.0, 8.0), Body::SENSOR);
    space.add((40.0, 0.0, 8.0, 8.0), Body::PLATFORM.with_solidity(Solidity::OneWay));
    space.add((60.0, 0.0, 8.0, 8.0), Body::SLIDER.with_groups(2));
    space.add_walls(walls_of(&["#"]).with_position((80.0, 0.0)).with_groups(4));
    for (stopped_by, end) in [(7, 52.0), (5, 72.0), (1, 200.0)] {
        let hero = space.add((0.0, 0.0, 8.0, 8.0), Body::SLIDER.with_stopped_by(stopped_by));
        assert_at(space.move_box(hero, (200.0, 0.0)).rect, (end, 0.0));
        space.remove(hero);
    }
}

#[test]
fn a_box_that_starts_inside_says_so_and_gets_out_but_no_deeper() {
    let (mut space, _) = level(&["..", "##"]);
    let hero = space.add((2.0, 9.0, 10.0, 10.0), Body::WALKER);
    let moved = space.move_box(hero, (0.0, 50.0));
    assert_eq!((moved.rect.y, moved.is_inside, moved.hit_bottom), (9.0, true, true));
    assert!(!space.move_box(hero, (0.0, -5.0)).is_inside);

    let twins = [(); 2].map(|()| space.add((100.0, 0.0, 10.0, 10.0), Body::SLIDER));
    assert!(space.move_box(twins[0], (1.0, 0.0)).is_inside);
    assert!(!space.move_box(twins[1], (-9.0, 0.0)).is_inside);
}

#[test]
fn what_is_not_a_number_moves_nothing() {
    let (mut space, walls) = level(&["..", "##"]);
    let hero = space.add((2.0, 6.0, 10.0, 10.0), Body::WALKER);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_at(space.move_box(hero, (bad, 1.0)).rect, (2.0, 6.0));
        assert_eq!(space.move_platform(hero, (1.0, bad)), []);
        for rect in [(bad, 0.0, 8.0, 8.0), (0.0, 0.0, 8.0, bad)] {
            let lost = space.add(rect, Body::SLIDER);
            assert_eq!(space.move_box(lost, (0.0, 5.0)).rect.y, 0.0);
            space.remove(lost);
        }
    }
    assert_eq!(space.move_box(walls, (1.0, 1.0)), Default::default());
    assert_at(space.rect(hero), (2.0, 6.0));
}

#[test]
fn distance_and_size_are_no_way_through() {
    let (mut space, _) = level(&["#"]);
    let far = space.add((-2e9, 4.0, 8.0, 8.0), Body::SLIDER);
    assert_at(space.move_box(far, (f32::MAX, 0.0)).rect, (-8.0, 4.0));
    space.remove(far);

    let giant = space.add((-5e8, -2e6, 1e9, 1e6), Body::WALKER);
    assert_eq!(space.move_box(giant, (0.0, 1e20)).rect.bottom(), 0.0);
    space.remove(giant);

    space.add((-1e30, 100.0, f32::INFINITY, 0.01), Body::PLATFORM);
    let hero = space.add((500.0, 0.0, 8.0, 8.0), Body::WALKER);
    assert_at(space.move_box(hero, (1000.0, f32::MAX)).rect, (1500.0, 92.0));
}
