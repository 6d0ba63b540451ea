use std::f32::consts::TAU;

use keyblit::geometry::{Cap, Gradient, Join, Path, Vertex, light_mesh};
use keyblit::{Affine2, Canvas, Color, Random, Vec2};

use super::{GLAZE, Stage, anywhere, art, letters};

const RED: Color = Color::RED;
const FAR: f32 = 1e9;

#[test]
fn a_faulty_triangle_is_left_out_of_its_mesh() {
    let mut vertices =
        [(0.0, 0.0), (2.0, 0.0), (0.0, 9.0), (4.0, 9.0), (f32::NAN, 0.0), (0.0, f32::INFINITY)]
            .map(Vertex::at)
            .to_vec();
    vertices.push(Vertex::at((9.0, 0.0)).with_uv(Vec2::NAN));
    let indices = [0, 3, 7, 0, u32::MAX, 3, 0, 3, 4, 0, 3, 5, 0, 3, 6, 3, 3, 3, 0, 1, 2, 1, 3];
    let picture = Stage::new(4, 2).paint(Color::BLACK, |canvas| {
        canvas.mesh(&vertices, &indices);
        canvas.mesh(&vertices, &indices).image(&art("r"));
        canvas.mesh(&vertices, &[0, 1, 3]).image(&Default::default());
        canvas.mesh(&[], &indices);
    });
    assert_eq!(letters(&picture), "rr.. rr..");
}

#[test]
fn shapes_that_are_empty_or_not_finite_draw_nothing() {
    let mut stage = Stage::new(16, 16);
    stage.frame(|canvas| {
        let triangle = |x: f32| [(x, 1.0), (15.0, 1.0), (8.0, 15.0)];
        for smooth in [false, true] {
            for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
                canvas.polygon(triangle(bad), RED).smooth(smooth);
                canvas.polyline(triangle(bad), RED).smooth(smooth);
                canvas.curve(triangle(bad), RED).smooth(smooth);
                canvas.polygon(triangle(1.0), RED).rotation(bad).smooth(smooth);
                canvas.polygon(triangle(1.0), Gradient::radial((8.0, 8.0), bad, RED, GLAZE)).smooth(smooth);
                canvas.sector((8.0, 8.0), 5.0, 0.0..bad, RED).smooth(smooth);
                canvas.rounded_rect((1.0, 1.0, bad, 9.0), 2.0, RED).smooth(smooth);
                canvas.light((8.0, bad), 9.0, [], RED);
            }
            for bad in [f32::NAN, f32::INFINITY, -3.0, 0.0] {
                canvas.polygon(triangle(1.0), RED).stroke(bad).smooth(smooth);
                canvas.ellipse((8.0, 8.0), (5.0, bad), RED).smooth(smooth);
                canvas.light((8.0, 8.0), bad, [], RED);
            }
            for count in 0..3 {
                canvas.polygon(&triangle(1.0)[..count], RED).smooth(smooth);
            }
            canvas.polygon([(1.0, 1.0), (5.0, 3.0), (13.0, 7.0), (5.0, 3.0)], RED).smooth(smooth);
            canvas.polyline([(4.0, 4.0); 5], RED).stroke(4.0).smooth(smooth);
            canvas.rounded_rect((9.0, 9.0, -5.0, 5.0), 1.0, RED).stroke(2.0).smooth(smooth);
            canvas.sector((8.0, 8.0), 5.0, 1.0..1.0, RED).smooth(smooth);
            canvas
                .path(&Path::default().close().move_to((3.0, 3.0)), RED)
                .stroke(4.0)
                .cap(Cap::Round)
                .smooth(smooth);
        }
    });
    assert_eq!(letters(&stage.picture()).replace([' ', '.'], ""), "");
}

#[test]
fn a_wall_that_is_not_finite_or_has_no_length_casts_no_shadow() {
    let walls = [Vec2::NAN, Vec2::INFINITY, Vec2::new(2.0, f32::NEG_INFINITY), Vec2::ONE, Vec2::ZERO]
        .map(|end| [Vec2::ONE, end]);
    assert_eq!(light_mesh(Vec2::ZERO, 9.0, &walls), light_mesh(Vec2::ZERO, 9.0, []));
}

#[test]
fn enormous_shapes_keep_their_near_edges() {
    type Draw = fn(&mut Canvas);
    let cases: [(Draw, &str); 6] = [
        (|canvas| _ = canvas.ellipse((2.0, 1.0), (FAR, FAR), RED), "rrrrr rrrrr rrrrr"),
        (|canvas| _ = canvas.ellipse((2.0, 1.0), (FAR, FAR), RED).stroke(9.0), "..... ..... ....."),
        (|canvas| _ = canvas.ellipse((2.0, 50_001.0), (50_000.0, 50_000.0), RED), "..... rrrrr rrrrr"),
        (
            |canvas| _ = canvas.polygon([(2.0, 1.0), (FAR, 1.0), (2.0, FAR)], RED).smooth(true),
            "..... ..rrr ..rrr",
        ),
        (|canvas| _ = canvas.polyline([(-FAR, -FAR), (FAR, FAR)], RED).stroke(2.0), "rr... rrr.. .rrr."),
        (|canvas| _ = canvas.polyline([(1.0, 1.0), (3.0, 1.0)], RED).stroke(FAR), ".rr.. .rr.. .rr.."),
    ];
    let mut stage = Stage::new(5, 3);
    for (index, (draw, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(letters(&stage.paint(Color::BLACK, draw)), wanted, "case {index}");
    }
}

#[test]
fn a_shape_is_drawn_up_to_its_limit_and_not_past_it() {
    let mut stage = Stage::new(5, 3);
    let around =
        |count: u32| (0..count).map(move |index| 400.0 * Vec2::from_angle(TAU * index as f32 / count as f32));
    let mut painted =
        |draw: &dyn Fn(&mut Canvas)| letters(&stage.paint(Color::BLACK, draw)).matches('r').count();
    assert_eq!(painted(&|canvas| _ = canvas.polygon(around(250_000), RED)), 15);
    assert_eq!(painted(&|canvas| _ = canvas.polygon(around(250_001), RED)), 0);
    assert_eq!(painted(&|canvas| _ = canvas.polyline(around(7).cycle(), RED).stroke(900.0)), 0);

    // A star that crosses itself 200 million times.
    let star =
        || (0..20_001).map(|index| 400.0 * Vec2::from_angle(TAU * (index * 9000 % 20_001) as f32 / 20_001.0));
    assert_eq!(painted(&|canvas| _ = canvas.polygon(star(), RED)), 15);
}

/// Most are ordinary, and many are alike.
fn awkward(random: &mut Random) -> f32 {
    const ODD: [f32; 10] = [0.0, -0.0, 1e-40, 1e-20, 1e-4, 1e5, 1e12, 1e30, f32::MAX, f32::MIN];
    match random.int(0..8) {
        0 => ODD[random.int(0..10) as usize],
        1 | 2 => random.float(-20.0..40.0),
        3 => 8.0 + random.float(0.0..0.01),
        _ => 4.0 * random.int(0..5) as f32,
    }
}

fn draw_awkwardly(canvas: &mut Canvas, random: &mut Random, round: usize) {
    let numbers = [(); 22].map(|()| awkward(random));
    let [width, radius, start, end] = [0, 1, 2, 3].map(|index| numbers[index]);
    let all: Vec<Vec2> = numbers[4..].chunks(2).map(Vec2::from_slice).collect();
    let points = &all[..random.int(1..9) as usize];
    let transform = match round % 5 {
        0 => Affine2::from_cols(all[6], all[7], all[8]),
        1 => Affine2::from_angle_translation(end, anywhere(random, 16.0)),
        _ => Affine2::IDENTITY,
    };
    let color = if random.chance(0.5) { RED.into() } else { Gradient::linear(all[8], all[7], RED, GLAZE) };
    let draw = |canvas: &mut Canvas| {
        canvas.light(all[8], radius, points.as_chunks().0, RED);
        let draw = match round % 7 {
            0 | 1 => canvas.polygon(points, color),
            2 => canvas.polyline(points, color),
            3 => canvas.curve(points, color),
            4 => canvas.ellipse(all[0], all[1], color).rotation(start),
            5 => canvas.sector(all[0], radius, start..end, color),
            _ => canvas.rounded_rect((all[0].x, all[0].y, start, end), radius, color),
        };
        let draw = draw.smooth(random.chance(0.2)).even_odd(random.chance(0.5));
        if random.chance(0.6) {
            let join = [Join::Miter, Join::Round, Join::Bevel][random.int(0..3) as usize];
            draw.stroke(width).join(join).cap([Cap::Butt, Cap::Round, Cap::Square][round % 3]);
        }
    };
    canvas.with_transform(transform, draw);
}

#[test]
fn no_numbers_make_a_panic() {
    let (mut stage, mut random) = (Stage::new(16, 16), Random::new(1));
    for _ in 0..30 {
        stage.paint(Color::BLACK, |canvas| {
            (0..105).for_each(|round| draw_awkwardly(canvas, &mut random, round))
        });
    }
}
