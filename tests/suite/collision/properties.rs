//! Seeded random levels and moves, judged by geometry that shares nothing with the library's.

use keyblit::collision::{ALL, Body, Id, Shape, Space, Walls};
use keyblit::{Color, Image, Random, Rect, Solidity, Tile, TileMap, Vec2};

use super::{map_of, shape_of};

const SIDE: usize = 12;
const SEEDS: u64 = 150;

type Point = [f64; 2];

struct Level {
    rows: Vec<String>,
    origin: Point,
    /// How deep an overlap may be put down to rounding.
    tolerance: f64,
    space: Space,
}

impl Level {
    /// Walled all round.
    fn new(random: &mut Random) -> Self {
        let signs: Vec<_> = random.pick(&["#", r"#/\F7", r"##/\F7abcd|-s"]).unwrap().chars().collect();
        let density = random.float(0.1..0.6);
        let mut sign_at = |x, y| match [x, y].iter().any(|place| [0, SIDE - 1].contains(place)) {
            true => '#',
            false if random.chance(density) => *random.pick(&signs).unwrap(),
            false => '.',
        };
        let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| sign_at(x, y)).collect()).collect();

        let far = *random.pick(&[0.0, 0.0, 300.0, 5e4, 1e6]).unwrap();
        let position = Vec2::new(random.float(-1.0..1.0), random.float(-1.0..1.0)) * far;
        let offset = *random.pick(&[Vec2::ZERO, Vec2::new(-96.0, 8.0), Vec2::new(0.1, -7.3)]).unwrap();
        let mut map = map_of(&rows);
        map.layers_mut()[0].set_offset(offset);
        let mut space = Space::new();
        space.add_walls(Walls::new(&map, 0, shape_of).unwrap().with_position(position));
        let origin = [0, 1].map(|axis| f64::from(position[axis]) + f64::from(offset[axis]));
        Self {
            rows,
            origin,
            tolerance: f64::from((far + 1500.0) * 1.5 * f32::EPSILON),
            space,
        }
    }

    fn corners(&self, rect: Rect) -> [Point; 4] {
        let (x, y) = (f64::from(rect.x) - self.origin[0], f64::from(rect.y) - self.origin[1]);
        let (right, bottom) = (x + f64::from(rect.width), y + f64::from(rect.height));
        [[x, y], [right, y], [right, bottom], [x, bottom]]
    }

    /// The solid part of a cell, clockwise.
    fn polygon(&self, x: usize, y: usize) -> Vec<Point> {
        let corners: &[(u8, u8)] = match self.rows[y].as_bytes()[x] {
            b'#' => &[(0, 0), (16, 0), (16, 16), (0, 16)],
            b'/' => &[(16, 0), (16, 16), (0, 16)],
            b'\\' => &[(0, 0), (16, 16), (0, 16)],
            b'F' => &[(0, 0), (16, 0), (0, 16)],
            b'7' => &[(0, 0), (16, 0), (16, 16)],
            b'a' => &[(16, 8), (16, 16), (0, 16)],
            b'b' => &[(0, 8), (16, 0), (16, 16), (0, 16)],
            b'c' => &[(0, 0), (16, 8), (16, 16), (0, 16)],
            b'd' => &[(0, 8), (16, 16), (0, 16)],
            b'|' => &[(16, 0), (16, 16), (12, 16)],
            _ => &[],
        };
        corners
            .iter()
            .map(|&(u, v)| [x as f64 * 16.0 + f64::from(u), y as f64 * 16.0 + f64::from(v)])
            .collect()
    }

    fn depth_in_walls(&self, rect: Rect) -> f64 {
        let corners = self.corners(rect);
        let span = |axis: usize| {
            (corners[0][axis] / 16.0) as usize..=((corners[2][axis] / 16.0) as usize).min(SIDE - 1)
        };
        let polygons = span(1).flat_map(|y| span(0).map(move |x| self.polygon(x, y)));
        polygons
            .filter(|polygon| !polygon.is_empty())
            .map(|polygon| depth(&corners, &polygon))
            .fold(0.0, f64::max)
    }

    /// The diagonals cut each cell into quarters: top, right, bottom and left. Those that are connected
    /// get the same number, and those that are wholly solid get none.
    fn rooms(&self) -> Vec<Option<usize>> {
        let is_open = |quarter: usize| {
            let solid = [("#F7", 0), ("#/7", 1), (r"#/\", 2), (r"#\F", 3)];
            let sign = self.rows[quarter / 4 / SIDE].as_bytes()[quarter / 4 % SIDE] as char;
            !solid.iter().any(|&(signs, side)| side == quarter % 4 && signs.contains(sign))
        };
        let mut rooms = vec![None; SIDE * SIDE * 4];
        for first in 0..rooms.len() {
            let mut waiting = vec![first];
            while let Some(quarter) = waiting.pop() {
                if is_open(quarter) && rooms[quarter].is_none() {
                    rooms[quarter] = Some(first);
                    let (cell, side) = (quarter / 4, quarter % 4);
                    let beyond = [cell - SIDE, cell + 1, cell + SIDE, cell - 1][side];
                    waiting.extend(
                        [(cell, 1), (cell, 3), (beyond, 2)].map(|(cell, turn)| cell * 4 + (side + turn) % 4),
                    );
                }
            }
        }
        rooms
    }

    /// The quarter that holds a box's middle. A thin box counts as slightly thick.
    fn quarter_of(&self, rect: Rect) -> usize {
        let [min, _, max, _] = self.corners(rect);
        let [x, y] = [0, 1].map(|axis| {
            let least = 4.0 * f64::from((rect.position()[axis].abs() + 1024.0) * f32::EPSILON);
            (min[axis] + (max[axis] - min[axis]).max(least) / 2.0) / 16.0
        });
        assert!(x.min(y) >= 1.0 && x.max(y) < (SIDE - 1) as f64, "{rect:?} has left the level");
        let side =
            [[3, 2], [0, 1]][usize::from(x.fract() > y.fract())][usize::from(x.fract() + y.fract() > 1.0)];
        (y as usize * SIDE + x as usize) * 4 + side
    }

    fn add_some(&mut self, random: &mut Random, tries: usize) -> Vec<Id> {
        let bodies: Vec<_> = (0..tries).map(|_| any_body(random)).collect();
        bodies.into_iter().filter_map(|body| self.add(random, body)).collect()
    }

    /// Adds a box where it overlaps nothing, often in line with the cells.
    fn add(&mut self, random: &mut Random, body: Body) -> Option<Id> {
        (0..30).find_map(|_| {
            let size =
                [(); 2].map(|()| *random.pick(&[0.0, 0.001, 3.0, 8.0, 10.3, 16.0, 16.0, 32.0]).unwrap());
            let grain = *random.pick(&[16.0, 1.0, 0.001]).unwrap();
            let corner = self.origin.map(|origin| {
                (origin + f64::from((random.float(16.0..160.0) / grain).floor() * grain)) as f32
            });
            let rect = Rect::at(corner, size);
            let thick = Rect::at(corner, size.map(|size| size.max(self.tolerance as f32 * 4.0)));
            let is_clear = self.depth_in_walls(thick) <= 0.0
                && self.space.boxes().all(|(_, other)| !other.grown(1.0).overlaps(thick));
            is_clear.then(|| self.space.add(rect, body))
        })
    }
}

/// How far two convex polygons overlap, by their separating axes.
fn depth(a: &[Point], b: &[Point]) -> f64 {
    let slants = (0..b.len()).map(|index| {
        let (from, to) = (b[index], b[(index + 1) % b.len()]);
        [to[1] - from[1], from[0] - to[0]]
    });
    let overlap = |[x, y]: Point| {
        let span = |polygon: &[Point]| {
            let places = polygon.iter().map(|point| (point[0] * x + point[1] * y) / x.hypot(y));
            places.fold((f64::MAX, f64::MIN), |(min, max), place| (min.min(place), max.max(place)))
        };
        let (a, b) = (span(a), span(b));
        (a.1 - b.0).min(b.1 - a.0)
    };
    slants.chain([[1.0, 0.0], [0.0, 1.0]]).map(overlap).fold(f64::MAX, f64::min)
}

fn any_motion(random: &mut Random) -> Vec2 {
    let scale = *random.pick(&[1e-30, 1e-4, 0.1, 1.0, 4.0, 4.0, 16.0, 16.0, 100.0, 1e6, 1e37]).unwrap();
    Vec2::from([(); 2].map(|()| match random.int(0..40) {
        0 => *random.pick(&[f32::NAN, f32::INFINITY, f32::MIN, f32::MIN_POSITIVE]).unwrap(),
        1..20 => random.int(-2..3) as f32 * scale,
        _ => random.float(-2.0..2.0) * scale,
    }))
}

fn any_body(random: &mut Random) -> Body {
    let walker = Body::WALKER;
    *random
        .pick(&[
            Body::SLIDER,
            Body::SLIDER,
            walker,
            walker,
            walker.with_max_step(6.0),
            walker.with_max_slope(0.0),
        ])
        .unwrap()
}

#[test]
fn no_move_passes_through_a_wall_or_ends_inside_anything() {
    let (mut travelled, mut hits) = (0.0, 0);
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let mut level = Level::new(random);
        let rooms = level.rooms();
        let boxes = level.add_some(random, 5);
        for &id in boxes.iter().cycle().take(200) {
            let (start, motion) = (level.space.rect(id), any_motion(random));
            let moved = level.space.move_box(id, motion);
            let case = || format!("seed {seed}: {start:?} by {motion} from {:?}: {moved:?}", level.origin);

            // Others do not meet a box without area, so they may have moved over it.
            assert!(!moved.is_inside || start.size().min_element() < 1.0, "{}", case());
            assert!(level.depth_in_walls(moved.rect) <= level.tolerance, "{}", case());
            assert_eq!(rooms[level.quarter_of(moved.rect)], rooms[level.quarter_of(start)], "{}", case());
            for (_, other) in
                level.space.boxes().filter(|&(other, rect)| other != id && rect.overlaps(moved.rect))
            {
                let overlap = other.intersection(moved.rect).unwrap().size().min_element();
                assert!(f64::from(overlap) <= 2.0 * level.tolerance, "in {other:?}, {}", case());
            }
            assert!(
                moved.hits.len() < 200 && moved.hits.iter().all(|hit| hit.normal.is_normalized()),
                "{}",
                case()
            );
            travelled += moved.rect.position().distance(start.position());
            hits += moved.hits.len();
        }
    }
    assert!(travelled > SEEDS as f32 * 500.0 && hits > SEEDS as usize * 50, "{travelled}, {hits}");
}

#[test]
fn a_slider_goes_straight_until_something_is_really_in_the_way() {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let mut level = Level::new(random);
        let Some(id) = level.add(random, Body::SLIDER.with_dropping(true)) else { continue };
        for _ in 0..60 {
            let start = level.space.rect(id);
            let motion = Vec2::new(random.float(-20.0..20.0), random.float(-20.0..20.0));
            let moved = level.space.move_box(id, motion);
            let along = |margin: f32| {
                let rects = (1..=40).map(move |step| start.moved(motion * step as f32 / 40.0).grown(margin));
                rects.map(|rect| level.depth_in_walls(rect)).fold(0.0, f64::max)
            };
            let case = || format!("seed {seed}: {start:?} by {motion}: {moved:?}");
            if moved.hits.is_empty() {
                let error = moved.rect.position().distance(start.position() + motion);
                assert!(
                    along(0.0) <= 2.0 * level.tolerance && f64::from(error) <= level.tolerance,
                    "{}",
                    case()
                );
            } else {
                assert!(along(1.5) > 0.0, "{}", case());
            }
        }
    }
}

#[test]
fn platforms_push_nothing_into_a_wall_and_report_all_that_they_catch() {
    let (mut crushes, mut shifts) = (0, 0);
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let mut level = Level::new(random);
        let rooms = level.rooms();
        let solidity = *random.pick(&[Solidity::Solid, Solidity::Solid, Solidity::OneWay]).unwrap();
        let home = Vec2::from(level.origin.map(|origin| origin as f32));
        let platform =
            level.space.add(Rect::at(home + 70.0, (40.0, 12.5)), Body::PLATFORM.with_solidity(solidity));
        let boxes = level.add_some(random, 10);
        for _ in 0..20 {
            let starts: Vec<_> = boxes.iter().map(|&id| level.space.move_box(id, (0.0, 5.0)).rect).collect();
            let target = home + Vec2::new(random.float(0.0..160.0), random.float(0.0..180.0));
            let share = *random.pick(&[Vec2::X, Vec2::Y, Vec2::splat(0.1)]).unwrap();
            let crushed =
                level.space.move_platform(platform, (target - level.space.rect(platform).position()) * share);
            for (&id, start) in boxes.iter().zip(starts) {
                let end = level.space.rect(id);
                let case =
                    || format!("seed {seed}: {start:?} to {end:?} by {:?}", level.space.rect(platform));
                assert!(level.depth_in_walls(end) <= level.tolerance, "{}", case());
                assert_eq!(rooms[level.quarter_of(end)], rooms[level.quarter_of(start)], "{}", case());
                let overlap = depth(&level.corners(end), &level.corners(level.space.rect(platform)));
                let is_caught = solidity == Solidity::Solid && end.overlaps(end) && overlap > level.tolerance;
                assert!(!is_caught || crushed.contains(&id), "{}", case());
                shifts += usize::from(end != start);
            }
            crushes += crushed.len();
        }
    }
    assert!(crushes > SEEDS as usize && shifts > SEEDS as usize, "{crushes}, {shifts}");
}

#[test]
fn a_walker_keeps_its_speed_and_its_footing_on_any_rolling_ground() {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let (width, height) = (random.int(5..33) as u32, random.int(5..10) as u32);
        let heights: Vec<_> = (0..=30).map(|_| random.float(-0.3..1.3).clamp(0.0, 1.0)).collect();
        let mut map = TileMap::new(vec![Image::new(width, height, Color::RED).unwrap(); 30], 30, 1).unwrap();
        let layer = map.add_layer("ground");
        (0..30).for_each(|x| map.set(layer, (x, 0), Tile::new(x as u32)));
        let is_one_way = random.chance(0.3);
        let walls = Walls::new(&map, layer, |tile| {
            let slope = Shape::slope(heights[tile.index() as usize], heights[tile.index() as usize + 1]);
            if is_one_way { slope.one_way() } else { slope }
        });
        let origin = Vec2::new(random.float(-1.0..1.0), random.float(-1.0..1.0))
            * *random.pick(&[0.0, 1e3, 1e5]).unwrap();
        let mut space = Space::new();
        space.add_walls(walls.unwrap().with_position(origin));

        let hero =
            space.add(Rect::new(10.0, -30.0, random.float(1.0..20.0), 12.0).moved(origin), Body::WALKER);
        let mut last = space.move_box(hero, (0.0, 100.0)).rect;
        for _ in 0..100 {
            let goal = origin.x + random.float(0.0..28.0) * width as f32;
            let speed = (goal - last.x) * *random.pick(&[1.0, 0.1, 0.01]).unwrap();
            let moved = space.move_box(hero, (speed, *random.pick(&[0.0, 0.25, 50.0]).unwrap()));
            let is_steady = (moved.rect.x - last.x - speed).abs() < 0.001 + origin.abs().max_element() * 1e-6;
            assert!(is_steady && super::sides(&moved) == "b", "seed {seed}: {last:?} by {speed}: {moved:?}");
            last = moved.rect;
        }
    }
}

/// Recorded plays depend on every bit of these results, on every platform and in every release.
#[test]
fn the_same_calls_give_the_same_bits() {
    let mut digest = 0_u32;
    for seed in 0..10 {
        let random = &mut Random::new(seed);
        let mut level = Level::new(random);
        let boxes = level.add_some(random, 8);
        for &id in boxes.iter().cycle().take(200) {
            let moved = level.space.move_box(id, any_motion(random));
            let middle = moved.rect.center();
            let seen = level.space.ray(middle, middle + Vec2::new(90.0, random.float(-90.0..90.0)), ALL);
            let points =
                moved.hits.iter().chain(&seen).flat_map(|hit| [hit.point, hit.normal]).chain([middle]);
            for number in points.flat_map(|point| point.to_array()) {
                digest = (digest.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x9e37_79b1);
            }
        }
    }
    assert_eq!(digest, 4084610573);
}
