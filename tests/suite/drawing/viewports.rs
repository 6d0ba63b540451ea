//! The viewport scope.

use keyblit::{Camera, Canvas, Color, Effect, Rect, Transform, Vec2};

use super::transforms::everything;
use super::{Stage, assert_same, letters, pixels};

/// A game that has the screen to itself, for all that it knows.
fn game(canvas: &mut Canvas) {
    canvas.clear(Color::GRAY);
    for rotation in [0.0, 0.4] {
        let camera = Camera::at((14.25, 13.0)).with_zoom(1.5).with_rotation(rotation);
        canvas.with_camera(camera, |canvas| {
            canvas.with_clip((0.0, 0.0, 20.0, 18.0), |canvas| {
                _ = canvas.rect((9.0, 9.0, 30.0, 30.0), Color::YELLOW)
            })
        });
    }
    canvas.with_layer(|canvas| {
        canvas.with_camera(Camera::at((14.25, 13.0)).with_zoom(1.5), |canvas| everything(canvas, Vec2::ONE));
    });
    canvas.rect(Rect::at(canvas.size() - 3.0, (9.0, 9.0)), Color::RED);
    canvas.pixel(canvas.visible().center(), Color::WHITE);
}

#[test]
fn a_viewport_is_a_screen_of_its_own() {
    for density in [1, 3] {
        let mut alone = Stage::with_density(37, 30, density);
        alone.frame(game);
        let mut shared = Stage::with_density(64, 48, density);
        shared.frame(|canvas| canvas.with_viewport((21.0, 9.0, 37.0, 30.0), game));

        let (picture, scale) = (shared.picture(), density as f32);
        let inside = Rect::at(Vec2::new(21.0, 9.0) * scale, Vec2::new(37.0, 30.0) * scale);
        assert_same(&picture.region(inside), &alone.picture());
        assert!(
            pixels(&picture)
                .all(|((x, y), color)| color == Color::BLACK || inside.contains((x as f32, y as f32)))
        );
    }
}

#[test]
fn a_layer_in_a_viewport_has_the_viewports_box() {
    fn layers(canvas: &mut Canvas) {
        let ramp = "fn effect(pixel: Pixel) -> vec4f { return vec4f(floor(pixel.position) / 255.0, pixel.size.x / 255.0, 1.0); }";
        canvas.with_layer(|_| {}).effect(&Effect::new(ramp).unwrap());
        canvas.with_layer(|canvas| everything(canvas, Vec2::ONE)).flip_x(true);
        canvas
            .with_layer(|canvas| _ = canvas.rect((9.0, 20.0, 2.0, 2.0), Color::RED))
            .pivot((10.0, 21.0))
            .scale(3.0);
        let coarse = canvas.keep_layer(0.5, |canvas| {
            canvas.with_camera(Camera::at((0.0, 0.0)), |canvas| {
                _ = canvas.rect((4.0, 2.0, 6.0, 4.0), Color::CYAN)
            });
        });
        canvas.layer(&coarse).flip_y(true);
    }
    let mut alone = Stage::new(36, 28);
    alone.frame(layers);
    let mut shared = Stage::new(64, 48);
    shared.frame(|canvas| canvas.with_viewport((22.0, 10.0, 36.0, 28.0), layers));
    assert_same(&shared.picture().region((22.0, 10.0, 36.0, 28.0)), &alone.picture());
}

#[test]
fn viewports_nest_follow_transforms_and_may_overhang() {
    let picture = Stage::new(6, 3).paint(Color::BLACK, |canvas| {
        canvas.with_viewport((-2.0, 1.0, 7.0, 9.0), |canvas| {
            canvas.clear(Color::BLUE);
            canvas.with_transform(Transform::at((4.0, -1.0)).with_scale(2.0), |canvas| {
                canvas.with_viewport((0.0, 0.0, 4.0, 1.0), |canvas| {
                    assert_eq!(canvas.size(), Vec2::new(8.0, 2.0));
                    canvas.clear(Color::RED);
                    canvas.pixel((1.0, 1.0), Color::GREEN);
                });
            });
        });
    });
    assert_eq!(letters(&picture), "...... bbrgr. bbbbb.");
}

#[test]
fn a_viewport_without_area_draws_nothing() {
    let mut stage = Stage::new(32, 32);
    for width in [0.0, 0.1, -9.0, f32::NAN, f32::INFINITY] {
        assert_eq!(stage.frame(move |canvas| canvas.with_viewport((9.0, 9.0, width, 9.0), game)).quads, 0);
    }
}

#[test]
fn the_canvas_tells_its_mapping_both_ways() {
    let mut stage = Stage::with_density(64, 48, 2);
    stage.frame(|canvas| {
        canvas.with_viewport((20.0, 8.0, 40.0, 40.0), |canvas| {
            canvas.with_camera(Camera::at((100.0, 100.0)).with_zoom(2.0), |canvas| {
                let arm =
                    Transform::at((103.0, 100.0)).with_origin((1.0, 0.0)).with_rotation(90_f32.to_radians());
                canvas.with_transform(arm.with_scale_xy((3.0, 1.0)), |canvas| {
                    let (own, screen) = (Vec2::new(2.0, 1.0), Vec2::new(44.0, 34.0));
                    assert_eq!(
                        (canvas.to_screen(own), canvas.transform().transform_point2(own)),
                        (screen, screen)
                    );
                    assert!(canvas.to_world(screen).abs_diff_eq(own, 1e-5));
                    canvas.ellipse(own, (0.2, 0.5), Color::RED);
                });
            });
        });
    });
    assert_eq!(stage.picture().pixel((88, 68)), Some(Color::RED));
}
