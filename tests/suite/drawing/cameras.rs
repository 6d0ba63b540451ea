//! Cameras, clips and density.

use std::f32::consts::FRAC_PI_2;

use keyblit::{Camera, Color, Rect, Vec2};

use super::{Stage, art, letters};

#[test]
fn a_camera_moves_zooms_and_turns_about_the_middle() {
    let (mut stage, image) = (Stage::new(4, 4), art("rg by"));
    let mut through = |camera| {
        let draw = |canvas: &mut keyblit::Canvas| _ = canvas.sprite(&image, (99.0, 49.0));
        letters(&stage.paint(Color::BLACK, |canvas| canvas.with_camera(camera, draw)))
    };
    let camera = Camera::at((100.0, 50.0));
    assert_eq!(through(camera), ".... .rg. .by. ....");
    assert_eq!(through(camera.with_zoom(2.0)), "rrgg rrgg bbyy bbyy");
    assert_eq!(through(camera.with_zoom(2.0).with_center((101.0, 50.0))), "gg.. gg.. yy.. yy..");
    assert_eq!(through(camera.with_rotation(FRAC_PI_2)), ".... .gy. .rb. ....");
    for blind in [camera.with_zoom(0.0), camera.with_zoom(-1.0), camera.with_rotation(f32::NAN)] {
        assert_eq!(through(blind), ".... .... .... ....");
    }
}

#[test]
fn screen_and_world_points_convert_both_ways() {
    let (camera, screen) = (Camera::at((100.0, 50.0)).with_zoom(2.0).with_rotation(FRAC_PI_2), (40.0, 20.0));
    assert!(camera.to_screen((103.0, 50.0), screen).abs_diff_eq(Vec2::new(20.0, 4.0), 1e-4));
    assert!(camera.to_world((20.0, 4.0), screen).abs_diff_eq(Vec2::new(103.0, 50.0), 1e-4));
    let kept = Camera::at((-50.0, 900.0)).within((0.0, 0.0, 100.0, 10.0), screen);
    assert_eq!(kept.center(), Vec2::new(20.0, 5.0));
}

#[test]
fn sprites_keep_their_distance_as_the_camera_creeps() {
    let (mut stage, red, green) = (Stage::new(8, 1), art("r"), art("g"));
    for step in 0..20 {
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.with_camera(Camera::at((step as f32 / 10.0, 0.5)), |canvas| {
                canvas.sprite(&red, (0.0, 0.0));
                canvas.sprite(&green, (2.4, 0.0));
            });
        });
        assert_eq!(letters(&picture).trim_matches('.'), "r.g", "at step {step}");
    }
}

#[test]
fn a_clip_is_clamped_or_shows_nothing() {
    let mut stage = Stage::new(4, 1);
    for (clip, wanted) in [
        ((1.0, 0.0, 2.0, 1.0), ".rr."),
        ((-1e9, -1e9, 2e9, 2e9), "rrrr"),
        ((-5.0, 0.0, 6.0, 1.0), "r..."),
        ((2.0, 0.0, 1e30, 1.0), "..rr"),
        ((3.0, 0.0, -2.0, 1.0), "...."),
        ((1.0, 0.0, 0.0, 1.0), "...."),
        ((9.0, 9.0, 2.0, 2.0), "...."),
        ((f32::NAN, 0.0, 2.0, 1.0), "...."),
    ] {
        let filled = stage.paint(Color::BLACK, |canvas| {
            canvas.with_clip(clip, |canvas| _ = canvas.sprite(&art("rrrr"), (0.0, 0.0)));
        });
        let cleared =
            stage.paint(Color::BLACK, |canvas| canvas.with_clip(clip, |canvas| canvas.clear(Color::RED)));
        assert_eq!([letters(&filled), letters(&cleared)], [wanted; 2], "{clip:?}");
    }
}

#[test]
fn clips_nest_and_follow_the_camera() {
    let picture = Stage::new(6, 2).paint(Color::BLACK, |canvas| {
        canvas.with_clip((1.0, 0.0, 9.0, 1.0), |canvas| {
            canvas.with_camera(Camera::at((103.0, 1.0)), |canvas| {
                assert_eq!(canvas.visible(), Rect::new(101.0, 0.0, 5.0, 1.0));
                canvas.with_clip((100.0, 0.0, 3.0, 2.0), |canvas| canvas.clear(Color::RED));
            });
        });
        canvas.pixel((5.0, 1.0), Color::GREEN);
    });
    assert_eq!(letters(&picture), ".rr... .....g");
}

#[test]
fn a_higher_density_snaps_to_finer_pixels() {
    let (mut stage, image) = (Stage::with_density(3, 1, 2), art("rg"));
    stage.frame(move |canvas| {
        canvas.with_layer(|canvas| _ = canvas.sprite(&image, (0.5, 0.0)));
    });
    assert_eq!(letters(&stage.picture()), ".rrgg. .rrgg.");
}

#[test]
fn a_followed_sprite_stands_still() {
    let hero = super::art("w");
    for (width, zoom, speed) in [(16, 1.0, 1.5), (15, 1.0, 1.2), (15, 3.0, 0.5), (16, 2.0, -0.75)] {
        let mut stage = Stage::new(width, 7);
        let mut picture_at = |tick: u8| {
            let at = keyblit::Vec2::splat(f32::from(tick) * speed);
            let camera = Camera::at(at).with_zoom(zoom);
            stage.paint(Color::BLACK, |canvas| {
                canvas.with_camera(camera, |canvas| _ = canvas.sprite(&hero, at))
            })
        };
        let first = picture_at(0);
        (1..12).for_each(|tick| super::assert_same(&picture_at(tick), &first));
    }
}
