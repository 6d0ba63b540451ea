use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use keyblit::geometry::{Cap, Gradient, Join, Path};
use keyblit::{Blend, Camera, Canvas, Color, Effect, Random, Transform, Vec2};

use super::{GLAZE, Stage, anywhere, assert_near, assert_same, center_of, letters, pixels};
use crate::allocations;

const RED: Color = Color::RED;

#[test]
fn small_shapes_have_these_pixels() {
    type Draw = fn(&mut Canvas);
    let cases: [(Draw, &str); 9] = [
        (|canvas| _ = canvas.ellipse((2.5, 2.5), (2.5, 2.5), RED), ".rrr. rrrrr rrrrr rrrrr .rrr."),
        (|canvas| _ = canvas.sector((0.0, 0.0), 4.0, 0.0..FRAC_PI_2, RED), "rrrr. rrrr. rrr.. rr... ....."),
        (|canvas| _ = canvas.arc((0.0, 5.0), 4.4, 0.0..-FRAC_PI_2, RED), "rr... ..r.. ...r. ....r ....r"),
        // An edge through the centres of pixels goes right and down, as that of `rect` does.
        (|canvas| _ = canvas.rounded_rect((0.5, 1.5, 3.0, 2.0), 0.0, RED), "..... ..... .rrr. .rrr. ....."),
        (
            |canvas| _ = canvas.polyline([(0.0, 1.0), (3.0, 1.0), (3.0, 4.0)], RED),
            "..... rrrr. ...r. ...r. .....",
        ),
        (
            |canvas| _ = canvas.polyline([(0.0, 2.5), (5.0, 2.5)], RED).stroke(0.01),
            "..... ..... rrrrr ..... .....",
        ),
        (
            |canvas| _ = canvas.polyline([(2.5, 2.5)], RED).stroke(3.0).cap(Cap::Square),
            "..... .rrr. .rrr. .rrr. .....",
        ),
        (
            |canvas| _ = canvas.rounded_rect((0.0, 2.0, 5.0, 1.0), 0.0, RED).rotation(FRAC_PI_2),
            "..r.. ..r.. ..r.. ..r.. ..r..",
        ),
        (
            |canvas| {
                let disc = Path::default().arc((2.5, 2.5), 2.5, 0.0..TAU).close();
                canvas.path(&disc.arc((2.5, 2.5), 1.2, 0.0..-TAU), RED);
            },
            ".rrr. rr.rr r...r rr.rr .rrr.",
        ),
    ];
    let mut stage = Stage::new(5, 5);
    for (index, (draw, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(letters(&stage.paint(Color::BLACK, draw)), wanted, "case {index}");
    }
}

#[test]
fn a_circle_is_round_and_of_its_size_in_any_units() {
    let mut stage = Stage::new(128, 128);
    for (radius, center) in [(0.1, Vec2::new(3.0, -2.0)), (1e-6, Vec2::ZERO), (5e7, Vec2::ZERO)] {
        let camera = Camera::at(center).with_zoom(50.0 / radius);
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.with_camera(camera, |canvas| {
                canvas.ellipse(center, (radius, radius), RED);
                canvas.arc(center, 1.16 * radius, 0.0..TAU, RED).stroke(0.08 * radius);
            });
        });
        for (place, color) in pixels(&picture) {
            let distance = center_of(place).distance(Vec2::splat(64.0));
            if [50.0, 56.0, 60.0].iter().all(|edge| (distance - edge).abs() > 0.1) {
                assert_eq!(
                    color == RED,
                    distance < 50.0 || (56.0..60.0).contains(&distance),
                    "{radius} at {place:?}"
                );
            }
        }
    }
}

#[test]
fn a_scribble_covers_what_its_pen_passes_over_once() {
    let (mut stage, mut random) = (Stage::new(48, 48), Random::new(1));
    for round in 0..40 {
        // Steps far shorter than the pen is wide, which often stand still or turn right back.
        let mut pen = Vec2::splat(24.0);
        let step = |_| {
            pen += (anywhere(&mut random, 5.0) - 2.0).floor();
            pen
        };
        let points: Vec<Vec2> = (0..30).map(step).collect();
        let (color, blend) =
            if round % 2 == 0 { (GLAZE, Blend::Normal) } else { (Color::rgb(100, 100, 100), Blend::Add) };
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.polyline(&points, color).stroke(14.0).join(Join::Round).cap(Cap::Round).blend(blend);
        });
        for (place, color) in pixels(&picture) {
            let distance_to = |pair: &[Vec2]| {
                let (offset, along) = (center_of(place) - pair[0], pair[1] - pair[0]);
                offset
                    .distance(along * (offset.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0))
            };
            let distance = points.windows(2).map(distance_to).fold(f32::MAX, f32::min);
            let is_right =
                if color.r == 0 { distance > 6.8 } else { distance < 7.2 && color.r.abs_diff(100) <= 1 };
            assert!(is_right, "round {round} has {color:?} at {place:?}, {distance} from {points:?}");
        }
    }
}

#[test]
fn polygons_that_share_sides_leave_no_crack_and_never_overlap() {
    let (mut stage, mut random) = (Stage::new(64, 64), Random::new(1));
    for count in [6, 40, 600] {
        let border: Vec<_> = (0..=count)
            .map(|index| Vec2::new(64.0 * index as f32 / count as f32, random.float(8.0..56.0)))
            .collect();
        let picture = stage.paint(Color::BLACK, |canvas| {
            for y in [0.0, 64.0] {
                canvas.polygon(border.iter().copied().chain([Vec2::new(64.0, y), Vec2::new(0.0, y)]), GLAZE);
            }
        });
        pixels(&picture).for_each(|(_, color)| assert_near(color, Color::rgb(100, 100, 100), 1));
    }
}

#[test]
fn smooth_edges_are_as_strong_as_the_share_that_they_cover() {
    let picture = Stage::new(4, 3).paint(Color::BLACK, |canvas| {
        canvas.rounded_rect((0.25, 0.0, 2.5, 1.5), 0.0, Color::WHITE).smooth(true);
        canvas.polyline([(0.0, 2.5), (3.0, 2.5)], Color::WHITE).stroke(0.25).smooth(true);
    });
    for ((_, got), wanted) in pixels(&picture).zip([191, 255, 191, 0, 96, 128, 96, 0, 64, 64, 64, 0]) {
        assert_near(got, Color::rgb(wanted, wanted, wanted), 1);
    }
}

#[test]
fn a_gradient_fades_without_darkening_and_turns_with_its_shape() {
    let fade = Gradient::linear((0.0, 0.0), (8.0, 0.0), RED, Color::TRANSPARENT);
    let picture = Stage::new(8, 8).paint(Color::WHITE, |canvas| {
        canvas.polyline([(0.0, 4.0), (8.0, 4.0)], fade).stroke(8.0).rotation(FRAC_PI_2);
    });
    for (place, color) in pixels(&picture) {
        assert_near(color, RED.lerp(Color::WHITE, center_of(place).y / 8.0), 1);
    }
}

#[test]
fn an_effect_sees_the_colours_of_shapes_and_gradients() {
    let swap = Effect::new("fn effect(pixel: Pixel) -> vec4f { return pixel.color.bgra; }").unwrap();
    let draw = |canvas: &mut Canvas, first: Color, last: Color| {
        canvas.polygon([(1.0, 1.0), (30.0, 9.0), (9.0, 9.0), (4.0, 30.0)], first);
        canvas
            .ellipse((18.0, 18.0), (12.0, 9.0), Gradient::radial((16.0, 16.0), 9.0, first, last))
            .smooth(true);
    };
    let mut stage = Stage::new(32, 32);
    let direct = stage.paint(Color::BLACK, |canvas| draw(canvas, Color::BLUE, Color::YELLOW));
    let swapped = stage
        .paint(Color::BLACK, |canvas| canvas.with_effect(&swap, |canvas| draw(canvas, RED, Color::CYAN)));
    pixels(&swapped).zip(pixels(&direct)).for_each(|(got, wanted)| assert_near(got.1, wanted.1, 1));
}

/// Each way that a shape or a light can take.
fn assortment(canvas: &mut Canvas) {
    let star =
        |step: f32| (0..5).map(move |point| 30.0 + 25.0 * Vec2::from_angle(point as f32 * step * TAU / 5.0));
    canvas.ellipse((30.0, 20.0), (25.0, 12.0), RED).rotation(0.4);
    canvas.sector((20.0, 40.0), 18.0, 1.0..6.0, Color::BLUE);
    canvas.polygon(star(2.0), Color::CYAN);
    canvas.polyline(star(1.0), Color::YELLOW).stroke(4.0).join(Join::Round);
    canvas.curve(star(2.0), GLAZE).stroke(5.0).smooth(true);
    canvas.light((30.0, 30.0), 20.0, &[[Vec2::new(20.0, 10.0), Vec2::new(40.0, 27.0)]], Color::TRANSPARENT);
}

#[test]
fn a_clip_or_a_whole_move_changes_no_pixel() {
    let mut stage = Stage::new(64, 64);
    let whole = stage.paint(Color::BLACK, assortment);
    let clipped = stage.paint(Color::BLACK, |canvas| {
        canvas.with_clip((20.0, 5.0, 30.0, 40.0), |canvas| {
            canvas.with_transform(Transform::at((7.0, -9.0)), assortment)
        });
    });
    assert_same(&clipped.region((20.0, 5.0, 30.0, 40.0)), &whole.region((13.0, 14.0, 30.0, 40.0)));
    assert!(pixels(&clipped.region((0.0, 0.0, 20.0, 64.0))).all(|(_, color)| color == Color::BLACK));
}

#[test]
fn a_steady_frame_does_not_allocate() {
    let (mut stage, count) = (Stage::new(64, 64), Rc::new(Cell::new(usize::MAX)));
    let counted = Rc::clone(&count);
    stage.frame(move |canvas| {
        let before = allocations::count();
        assortment(canvas);
        counted.set(allocations::count() - before);
    });
    assert!(count.get() > 0);
    (0..4).for_each(|_| _ = stage.0.draw().unwrap());
    assert_eq!(count.get(), 0);
}
