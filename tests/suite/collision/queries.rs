//! Areas, rays and ids.

use keyblit::collision::{ALL, Body, Shape, Space, Walls};
use keyblit::{IVec2, Random, Rect, Tile, Vec2};

use super::{level, map_of, tile_of};
use crate::support::assert_fails;

/// The point, the normal and the cell, to two places.
fn ray(space: &Space, from: (f32, f32), to: (f32, f32)) -> Option<([f32; 4], (i32, i32))> {
    let hit = space.ray(from, to, ALL)?;
    let numbers = [hit.point.x, hit.point.y, hit.normal.x, hit.normal.y];
    Some((numbers.map(|number| (number * 100.0).round() / 100.0), hit.cell.unwrap().into()))
}

#[test]
fn a_ray_gives_the_point_the_normal_and_the_cell() {
    let (space, _) = level(&["####", "#..#", "#./#", "####"]);
    assert_eq!(ray(&space, (20.0, 20.0), (1e30, 20.0)), Some(([48.0, 20.0, -1.0, 0.0], (3, 1))));
    assert_eq!(ray(&space, (20.0, 20.0), (24.0, 12.0)), Some(([22.0, 16.0, 0.0, 1.0], (1, 0))));
    assert_eq!(ray(&space, (20.0, 36.0), (60.0, 36.0)), Some(([44.0, 36.0, -0.71, -0.71], (2, 2))));
    assert_eq!(ray(&space, (-2e9, 40.0), (2e9, 40.0)), Some(([0.0, 40.0, -1.0, 0.0], (0, 2))));
    assert_eq!(ray(&space, (20.0, 20.0), (47.0, 20.0)), None);
    assert_eq!(ray(&space, (5.0, 5.0), (30.0, 30.0)), Some(([5.0, 5.0, 0.0, 0.0], (0, 0))));
    assert_eq!(ray(&space, (20.0, 20.0), (f32::NAN, 0.0)), None);
}

#[test]
fn seams_and_corners_let_no_ray_through_and_bend_no_normal() {
    let (space, _) = level(&[".#..#", "#...#", "#####"]);
    assert_eq!(ray(&space, (32.0, 20.0), (32.0, 90.0)), Some(([32.0, 32.0, 0.0, -1.0], (2, 2))));
    assert_eq!(ray(&space, (8.0, 8.0), (24.0, 24.0)).unwrap().0[..2], [16.0, 16.0]);
    for x in [40.0, 56.0] {
        assert_eq!(ray(&space, (x, 24.0), (96.0 - x, 40.0)).unwrap().0, [48.0, 32.0, 0.0, -1.0]);
    }
    for y in [8.0, 24.0] {
        assert_eq!(ray(&space, (56.0, y), (72.0, 32.0 - y)).unwrap().0, [64.0, 16.0, -1.0, 0.0]);
    }
}

#[test]
fn a_ray_bounces_for_ever_in_a_closed_room() {
    let (space, _) = level(&["######", "#F..7#", "#....#", "#\\.ab#", "######"]);
    let (mut at, mut way) = (Vec2::new(40.0, 40.0), Vec2::new(0.8, 0.37));
    for _ in 0..2000 {
        let hit = space.ray(at, at + way * 500.0, ALL).unwrap();
        assert!(
            hit.normal.dot(way) < 0.0 && Rect::new(15.9, 15.9, 64.2, 48.2).contains(hit.point),
            "{hit:?}"
        );
        (at, way) = (hit.point, way.reflect(hit.normal));
    }
}

#[test]
fn a_ray_leaves_its_shooter_and_meets_planks_from_above() {
    let (mut space, walls) = level(&["-"]);
    space.add((4.0, 40.0, 8.0, 8.0), Body::WALKER);
    let bat = space.add((4.0, -40.0, 8.0, 8.0), Body::SENSOR.with_groups(2));
    let id = |from: (f32, f32), to: (f32, f32), groups| space.ray(from, to, groups).map(|hit| hit.id);
    assert_eq!(id((8.0, 44.0), (8.0, -99.0), ALL), Some(bat));
    assert_eq!(id((8.0, 44.0), (8.0, -99.0), 1), None);
    assert_eq!(id((8.0, -99.0), (8.0, 44.0), 1), Some(walls));
    assert_eq!(id((-9.0, 4.0), (30.0, 8.0), 1), None);
}

#[test]
fn an_area_finds_walls_only_where_they_are_solid() {
    let (mut space, walls) = level(&["/-"]);
    assert_eq!(space.overlapping((0.0, 0.0, 8.0, 8.0), ALL), []);
    assert_eq!(space.overlapping((0.0, 0.0, 8.5, 8.0), ALL), [walls]);
    assert_eq!(space.overlapping((16.0, 0.0, 8.0, 8.0), ALL), []);
    space.set_tile(walls, (1, 0), tile_of('#'));
    space.set_tile(walls, (1, 0), Tile::new(99));
    space.set_tile(walls, (i32::MAX, 0), tile_of('#'));
    assert_eq!(space.overlapping((16.0, 0.0, 8.0, 8.0), ALL), [walls]);
    assert_eq!(space.overlapping((-1e30, -1e30, f32::INFINITY, 2e30), ALL), [walls]);
    space.set_tile(walls, IVec2::X, None);
    assert_eq!(space.overlapping((16.0, 0.0, 8.0, 8.0), ALL), []);
}

#[test]
fn a_removed_id_never_names_the_next_box() {
    let mut space = Space::new();
    let old = space.add((0.0, 0.0, 8.0, 8.0), Body::SLIDER);
    space.remove(old);
    let new = space.add((1.0, 0.0, 8.0, 8.0), Body::SLIDER);
    space.set_rect(old, (50.0, 0.0, 8.0, 8.0));
    space.move_box(old, (5.0, 5.0));
    space.remove(old);
    assert_eq!((space.contains(old), space.rect(old)), (false, Rect::default()));
    assert_eq!(Vec::from_iter(space.boxes()), [(new, Rect::new(1.0, 0.0, 8.0, 8.0))]);
}

#[test]
fn bad_walls_are_errors() {
    let map = map_of(&["#"]);
    assert_fails(Walls::new(&map, 1, Shape::of), &["layer 1", "\"walls\""]);
    assert_fails(Walls::new(&map, 0, |_| Shape::slope(f32::NAN, 1.0)), &["tile 0", "NaN"]);
    assert_fails(Walls::new(&map, 0, |_| Shape::polygon([Vec2::ZERO; 257])), &["257 points", "256"]);
}

#[test]
fn queries_agree_with_looking_at_every_box() {
    let mut random = Random::new(1);
    let any_rect = |random: &mut Random| {
        let reach = *random.pick(&[100.0, 100.0, 2000.0, 1e8]).unwrap();
        let size = *random.pick(&[0.0, 2.0, 16.0, 16.0, 300.0, 1e9, f32::NAN]).unwrap();
        let corner = [(); 2].map(|()| (random.float(-reach..reach) / 2.0).round() * 2.0);
        Rect::at(corner, (size, size * *random.pick(&[1.0, 0.3]).unwrap()))
    };
    let (mut space, mut model, mut found) = (Space::new(), std::collections::BTreeMap::new(), 0);
    for _ in 0..4000 {
        let (rect, groups) = (any_rect(&mut random), 1 << random.int(0..2));
        let body = Body::SLIDER.with_groups(groups);
        let some = model.keys().copied().nth(random.int(0..model.len() as i32 + 1) as usize);
        match (random.int(0..4), some) {
            (0, Some(id)) => {
                space.remove(id);
                model.remove(&id);
            }
            (1, Some(id)) => {
                space.set_rect(id, rect);
                space.set_body(id, body);
                model.insert(id, (rect, groups));
            }
            _ => _ = model.insert(space.add(rect, body), (rect, groups)),
        }
        let (area, groups) = (any_rect(&mut random), random.int(1..4) as u32);
        let expected = model.iter().filter(|(_, (rect, its))| its & groups != 0 && rect.overlaps(area));
        let expected: Vec<_> = expected.map(|(&id, _)| id).collect();
        assert_eq!(space.overlapping(area, groups), expected, "{area:?}");
        found += expected.len();
    }
    assert!(found > 10_000);

    for (groups, others) in [(ALL, ALL), (2, 1), (2, ALL)] {
        let mut expected = Vec::new();
        for (&first, &(rect, its)) in model.iter().filter(|(_, (_, its))| its & groups != 0) {
            for (&second, &(other, theirs)) in model.iter().filter(|(_, (_, theirs))| theirs & others != 0) {
                let is_repeat = second <= first && theirs & groups != 0 && its & others != 0;
                expected.extend((!is_repeat && rect.overlaps(other)).then_some((first, second)));
            }
        }
        assert!(expected.len() > 100 && space.pairs(groups, others) == expected);
    }
}

#[test]
fn a_ray_meets_the_nearest_of_many_boxes() {
    let (mut random, mut space, mut met) = (Random::new(2), Space::new(), 0);
    let mut any_point = || Vec2::new(random.float(-900.0..900.0), random.float(-900.0..900.0));
    for _ in 0..400 {
        space.add(Rect::at(any_point(), any_point().abs() / 30.0), Body::SLIDER);
    }
    for _ in 0..300 {
        let (from, to) = (any_point(), any_point() * 3.0);
        let entries = space.boxes().filter_map(|(id, rect)| {
            let [a, b] =
                [rect.position(), rect.position() + rect.size()].map(|corner| (corner - from) / (to - from));
            let (entry, exit) = (a.min(b).max_element(), a.max(b).min_element());
            (0.0..=exit.min(1.0)).contains(&entry).then_some((entry, id))
        });
        let nearest = entries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        assert_eq!(space.ray(from, to, ALL).map(|hit| hit.id), nearest);
        met += usize::from(nearest.is_some());
    }
    assert!(met > 100);
}
