use keyblit::geometry::light_mesh;
use keyblit::{Camera, Color, Random, Vec2};

use super::{GLAZE, Stage, anywhere, art, assert_near, center_of, letters, pixels};

fn is_hidden(light: Vec2, point: Vec2, walls: &[[Vec2; 2]]) -> bool {
    let separates = |[from, to]: [Vec2; 2], [a, b]: [Vec2; 2]| {
        (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
    };
    walls.iter().any(|&wall| separates(wall, [light, point]) && separates([light, point], wall))
}

#[test]
fn a_light_reaches_each_pixel_that_a_ray_does_once() {
    let (mut stage, mut random) = (Stage::new(64, 64), Random::new(1));
    let (mut lit, mut dark) = (0, 0);
    for round in 0..60 {
        // On a grid, walls share ends, overlap and point at the light.
        let place = |point: Vec2| if round % 2 == 0 { point } else { (point / 8.0).round() * 8.0 };
        let light = place(anywhere(&mut random, 48.0) + 8.0) + if round % 4 == 3 { 0.0 } else { 0.3 };
        let wall = |_| {
            let from = anywhere(&mut random, 64.0);
            [from, from + anywhere(&mut random, 40.0) - 20.0].map(place)
        };
        let walls: Vec<_> = (0..round / 2).map(wall).collect();
        let (vertices, indices) = light_mesh(light, 70.0, &walls);
        let picture = stage.paint(Color::BLACK, |canvas| _ = canvas.mesh(&vertices, &indices).tint(GLAZE));

        for (place, color) in pixels(&picture) {
            assert!(color.r <= 101, "round {round} lights {place:?} twice");
            let agrees =
                |offset: Vec2| is_hidden(light, center_of(place) + offset / 64.0, &walls) == (color.r == 0);
            let is_right =
                [Vec2::new(1.0, 0.3), Vec2::new(-0.7, 0.9), Vec2::new(-0.4, -1.0)].into_iter().any(agrees);
            assert!(is_right, "round {round} has {color:?} at {place:?}, from {light} among {walls:?}");
            *if color.r == 0 { &mut dark } else { &mut lit } += 1;
        }
    }
    assert!(lit > 50_000 && dark > 50_000, "{lit} pixels were lit, and {dark} dark");
}

#[test]
fn lights_fade_smoothly_to_their_radius_and_add_up() {
    let picture = Stage::new(64, 64).paint(Color::BLUE, |canvas| {
        canvas.with_camera(Camera::at((5.0, 5.0)).with_zoom(100.0), |canvas| {
            canvas.light((5.0, 5.0), 0.3, [], Color::RED);
            canvas.light((5.0, 5.0), 0.3, [], Color::GREEN).opacity(0.5);
        });
    });
    for (place, color) in pixels(&picture) {
        let nearness = (1.0 - (center_of(place).distance(Vec2::splat(32.0)) / 30.0).powi(2)).max(0.0);
        assert_near(color, Color::BLUE.lerp(Color::rgb(255, 128, 255), nearness * nearness), 1);
    }
}

#[test]
fn an_image_takes_the_place_of_the_glow() {
    let wall = [Vec2::new(3.0, -9.0), Vec2::new(3.0, 9.0)];
    let picture = Stage::new(4, 4).paint(Color::BLACK, |canvas| {
        canvas.light((2.0, 2.0), 2.0, &[wall], Color::WHITE).image(&art("rg bc"));
    });
    assert_eq!(letters(&picture), "rrg. rrg. bbc. bbc.");
}

#[test]
fn walls_that_all_cross_give_a_small_mesh() {
    // Every two of these cross: 200 million times in all.
    let count = 20_000;
    let tangent = |index: u32| {
        let outwards = Vec2::from_angle(std::f32::consts::TAU * (index * 7919 % count) as f32 / count as f32);
        [-1e4, 1e4].map(|along| 50.0 * outwards + along * outwards.perp())
    };
    let walls: Vec<_> = (0..count).map(tangent).collect();
    let (vertices, indices) = light_mesh(Vec2::ZERO, 100.0, &walls);
    assert!(indices.len() <= 9 * count as usize);
    assert!(vertices[1..].iter().all(|vertex| (vertex.position.length() - 50.0).abs() < 0.01));
}
