//! The lines around walls.

use keyblit::collision::{ALL, Shape, Space, Walls};
use keyblit::{Random, Vec2};

use super::{map_of, walls_of};

/// In cells, each from its lesser end, and in order.
fn lines_of(walls: &Walls) -> Vec<[f32; 4]> {
    let ordered =
        |[a, b]: [Vec2; 2]| if (a.x, a.y) < (b.x, b.y) { [a.x, a.y, b.x, b.y] } else { [b.x, b.y, a.x, a.y] };
    let mut lines: Vec<_> =
        walls.outline().into_iter().map(|line| ordered(line.map(|end| end / 16.0))).collect();
    lines.sort_by(|a, b| a.partial_cmp(b).unwrap());
    lines
}

#[test]
fn shared_sides_are_left_out_and_straight_ones_joined() {
    let hill = walls_of(&["./##-", "####."]).with_position((16.0, 0.0));
    let expected = [
        [1.0, 1.0, 1.0, 2.0],
        [1.0, 1.0, 2.0, 1.0],
        [1.0, 2.0, 5.0, 2.0],
        [2.0, 1.0, 3.0, 0.0],
        [3.0, 0.0, 5.0, 0.0],
        [5.0, 0.0, 5.0, 2.0],
    ];
    assert_eq!(lines_of(&hill), expected);
    assert_eq!(lines_of(&walls_of(&["###", "#.#", "###"])).len(), 8);
    assert_eq!(lines_of(&walls_of(&["..", "s-"])).len(), 0);
    assert_eq!(lines_of(&walls_of(&["#"]).with_position((f32::NAN, 0.0))).len(), 0);
}

#[test]
fn a_shape_of_many_pieces_has_no_lines_inside() {
    let diamond = Shape::polygon([(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]);
    let walls = Walls::new(&map_of(&["#"]), 0, |_| diamond.clone()).unwrap();
    let expected = [[0.0, 0.5, 0.5, 0.0], [0.0, 0.5, 0.5, 1.0], [0.5, 0.0, 1.0, 0.5], [0.5, 1.0, 1.0, 0.5]];
    assert_eq!(lines_of(&walls), expected);
}

#[test]
fn a_ray_meets_the_outline_where_it_meets_the_walls() {
    let mut random = Random::new(3);
    let signs: Vec<char> = "..........###/\\F7abcd|".chars().collect();
    let rows: Vec<String> =
        (0..12).map(|_| (0..12).map(|_| random.pick(&signs).unwrap()).collect()).collect();
    let walls = walls_of(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let (outline, mut space, mut hits) = (walls.outline(), Space::new(), 0);
    space.add_walls(walls);
    for _ in 0..1000 {
        let [from, to] = [(); 2].map(|_| Vec2::new(random.float(-9.0..200.0), random.float(-9.0..200.0)));
        let crossings = outline.iter().filter_map(|&[a, b]| {
            let [along, on] =
                [b - a, to - from].map(|way| (a - from).perp_dot(way) / (to - from).perp_dot(b - a));
            ((0.0..=1.0).contains(&along) && (0.0..=1.0).contains(&on)).then_some(along)
        });
        match (space.ray(from, to, ALL), crossings.reduce(f32::min)) {
            // It started in a wall.
            (Some(hit), _) if hit.normal == Vec2::ZERO => {}
            (Some(hit), Some(along)) if hit.point.distance(from.lerp(to, along)) < 0.02 => hits += 1,
            (None, None) => {}
            other => panic!("from {from} to {to}: {other:?}"),
        }
    }
    assert!(hits > 400);
}
