use keyblit::camera::{Follow, Shake};
use keyblit::testing::{Harness, render};
use keyblit::{Camera, Canvas, Color, Config, Image, Offscreen, Rect, Result, Vec2};

use crate::support::Idle;

fn screen(width: u32, height: u32) -> Harness<Idle> {
    Harness::new(Config::new("Follow", width, height), |_| Ok(Idle)).unwrap()
}

fn centers<const N: usize>(mut follow: Follow, targets: [(f32, f32); N]) -> [(f32, f32); N] {
    let mut game = screen(100, 60);
    targets.map(|target| {
        follow.update(game.tick(), target);
        follow.center().into()
    })
}

#[test]
fn the_camera_moves_only_when_the_target_leaves_the_dead_zone() {
    let follow = Follow::at((0.0, 0.0)).with_dead_zone((20.0, 8.0));
    let seen = centers(follow, [(10.0, -4.0), (13.0, 0.0), (-7.0, 9.0), (-8.0, 2.0)]);
    assert_eq!(seen, [(0.0, 0.0), (3.0, 0.0), (3.0, 5.0), (2.0, 5.0)]);
}

#[test]
fn easing_goes_a_part_of_the_way_to_the_offset_target() {
    let mut follow = Follow::at((0.0, 0.0)).with_easing(0.25).with_offset((0.0, -8.0));
    assert_eq!(centers(follow.clone(), [(64.0, 0.0); 3]), [(16.0, -8.0), (28.0, -8.0), (37.0, -8.0)]);
    follow.jump_to((64.0, 0.0));
    follow.set_offset((4.0, -8.0));
    assert_eq!(centers(follow, [(64.0, 0.0)]), [(65.0, -8.0)]);
}

#[test]
fn bounds_hold_the_view_at_its_zoom_and_in_its_viewport() {
    let follow = Follow::at((0.0, 0.0)).with_bounds((0.0, 0.0, 200.0, 40.0));
    let corners = [(0.0, 0.0), (500.0, 500.0)];
    assert_eq!(centers(follow.clone(), corners), [(50.0, 20.0), (150.0, 20.0)]);
    assert_eq!(centers(follow.clone().with_zoom(2.0), corners), [(25.0, 15.0), (175.0, 25.0)]);
    assert_eq!(centers(follow.with_viewport((9.0, 9.0, 20.0, 10.0)), corners), [(10.0, 5.0), (190.0, 35.0)]);
}

#[test]
fn the_pointer_is_found_in_the_world_whatever_the_shake() {
    let mut game = screen(100, 60);
    let mut follow = Follow::at((0.0, 0.0)).with_zoom(2.0).with_viewport((50.0, 0.0, 50.0, 60.0));
    follow.shake(9.0, 9);
    follow.update(game.point_at((85.0, 10.0)).step(1).tick(), (300.0, 200.0));
    assert_eq!(follow.pointer(game.tick()), Vec2::new(305.0, 190.0));
}

#[test]
fn what_is_not_finite_is_ignored() {
    let mut follow = Follow::at((f32::NAN, 0.0))
        .with_dead_zone((f32::NAN, -1.0))
        .with_easing(f32::NAN)
        .with_offset((f32::INFINITY, 0.0))
        .with_bounds((0.0, f32::NAN, 9.0, 9.0))
        .with_viewport((0.0, 0.0, f32::INFINITY, 9.0));
    for zoom in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        follow.set_zoom(zoom);
    }
    assert_eq!(follow.zoom(), 1.0);
    let seen = centers(follow, [(3.0, 4.0), (f32::NAN, 0.0), (f32::MAX, 0.0), (f32::MIN, 0.0), (5.0, 6.0)]);
    assert_eq!(seen, [(3.0, 4.0), (3.0, 4.0), (f32::MAX, 0.0), (f32::MIN, 0.0), (5.0, 6.0)]);
}

#[test]
fn a_shake_swings_dies_away_and_yields_only_to_a_stronger_one() {
    let mut shake = Shake::default();
    shake.start(8.0, 8);
    for left in (0..=8_u8).rev() {
        let before = shake.offset();
        shake.start(0.0, 99);
        shake.start(f32::NAN, 99);
        shake.update();
        let (offset, reach) = (shake.offset(), f32::from(left));
        assert!((reach / 2.0..=reach).contains(&offset.x.abs()) && offset.y.abs() <= reach, "{offset}");
        assert!(offset.x * before.x <= 0.0);
        if left == 1 {
            let mut again = shake.clone();
            again.start(20.0, 5);
            again.update();
            assert!(again.offset().x.abs() >= 10.0);
        }
    }
}

#[test]
fn a_shake_is_in_whole_pixels_of_the_screen_and_leaves_no_trace() -> Result {
    let (mut game, mut follow) = (screen(100, 60), Follow::at((40.0, 40.0)).with_zoom(4.0));
    follow.shake(6.0, 3);
    render(100, 60, |canvas| {
        let moves = [6.0, 4.0, 2.0, 0.0].map(|reach| {
            follow.update(game.tick(), (40.0, 40.0));
            (reach, (follow.camera(canvas).center() - 40.0) * 4.0)
        });
        for (reach, moved) in moves {
            assert!(moved == moved.round() && (reach / 2.0..=reach).contains(&moved.x.abs()), "{moved}");
        }
    })?;
    Ok(())
}

const WIDTH: u32 = 240;
const TICKS: usize = 150;

/// For each tick of a walk to the right: the sprite's first and last pixel, and where a post is.
/// Each tick is a row of the picture, and the post is only in the row's lower half.
fn film(
    gpu: &mut Offscreen,
    zoom: f32,
    view: impl Fn(&Follow, f32, &Canvas) -> (Camera, Vec2),
) -> Vec<[i32; 3]> {
    let (mut game, sprite) = (screen(WIDTH, 2), Image::new(7, 20, Color::RED).unwrap());
    let mut follow = Follow::at((1000.0, 0.0)).with_zoom(zoom).with_dead_zone((6.0, 6.0)).with_easing(0.1);
    let picture = gpu.render(WIDTH, 2 * TICKS as u32, |canvas| {
        for tick in 0..TICKS {
            let x = 1000.0 + 0.73 / zoom * tick as f32;
            follow.update(game.tick(), (x, 0.0));
            let (camera, at) = view(&follow, x, canvas);
            canvas.with_viewport((0.0, 2.0 * tick as f32, WIDTH as f32, 1.0), |canvas| {
                canvas.with_camera(camera, |canvas| _ = canvas.sprite(&sprite, at).centered());
            });
            canvas.with_viewport((0.0, 2.0 * tick as f32 + 1.0, WIDTH as f32, 1.0), |canvas| {
                let post = Rect::new(1000.0, -10.0, 4.0, 20.0);
                canvas.with_camera(camera, |canvas| _ = canvas.rect(post, Color::RED));
            });
        }
    });
    let picture = &picture.unwrap();
    let red = |y: i32| (0..WIDTH as i32).filter(move |&x| picture.pixel((x, y)) == Some(Color::RED));
    let row = |y| [red(y).next(), red(y).next_back(), red(y + 1).next()].map(Option::unwrap);
    (0..TICKS as i32).map(|tick| row(2 * tick)).collect()
}

/// The sprite only ever slides right, without a change of width, and the post only ever scrolls left.
fn is_steady(film: &[[i32; 3]]) -> bool {
    film.array_windows().all(|&[[left, right, post], [next_left, next_right, next_post]]| {
        next_left >= left && next_right - next_left == right - left && next_post <= post
    })
}

#[test]
fn a_followed_sprite_never_jitters_at_any_zoom() {
    let mut gpu = Offscreen::new();
    for zoom in [0.3, 0.5, 1.0, 1.1, 1.37, 1.5, 2.0, 7.0 / 3.0, 3.0, 5.25] {
        let followed =
            film(&mut gpu, zoom, |follow, _, canvas| (follow.camera(canvas), follow.target(canvas)));
        assert!(is_steady(&followed), "at zoom {zoom}: {followed:?}");
        assert!(followed[0][2] - followed[TICKS - 1][2] > 80, "the camera did not follow at zoom {zoom}");

        // The same easing without the care for pixels is what the test must catch.
        let naive =
            |follow: &Follow, x, _: &Canvas| (Camera::at(follow.center()).with_zoom(zoom), Vec2::new(x, 0.0));
        assert!(!is_steady(&film(&mut gpu, zoom, naive)), "at zoom {zoom}");
    }
}
