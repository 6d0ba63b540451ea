//! Layers that are kept, masked, turned, blurred and bloomed.

use std::f32::consts::PI;

use keyblit::{Blend, Camera, Canvas, Color, Effect, Image, Offscreen, Surface, Vec2};

use super::{Stage, art, assert_near, letters, pixels};

#[test]
fn a_kept_layer_is_drawn_once_and_shown_twice() {
    let mut stage = Stage::new(4, 2);
    let stats = stage.frame(|canvas| {
        let row = canvas.keep_layer(1.0, |canvas| _ = canvas.sprite(&art("rgb"), (0.0, 0.0)));
        canvas.with_camera(Camera::at((50.0, 50.0)), |canvas| _ = canvas.layer(&row));
        canvas.layer(&row).rotation(PI).pivot((2.0, 1.0));
    });
    assert_eq!((letters(&stage.picture()), stats.quads), ("rgb. .bgr".to_owned(), 3));
}

#[test]
fn a_layer_of_low_resolution_keeps_the_camera_and_the_clip() {
    let mut stage = Stage::with_density(4, 2, 2);
    stage.frame(|canvas| {
        let world = |canvas: &mut Canvas| {
            assert_eq!(canvas.size(), Vec2::new(4.0, 2.0));
            canvas.rect((0.0, 0.0, 99.0, 99.0), Color::BLUE);
            canvas.rect((10.0, 10.0, 2.0, 2.0), Color::RED);
        };
        let small = canvas.with_camera(Camera::at((12.0, 11.0)), |canvas| canvas.keep_layer(0.25, world));
        assert_eq!(small.surface().size(), Vec2::new(2.0, 1.0));
        canvas.layer(&small);
        let clipped = canvas.with_clip((3.0, 1.0, 1.0, 1.0), |canvas| {
            canvas.keep_layer(0.5, |canvas| canvas.clear(Color::GREEN))
        });
        canvas.layer(&clipped);
    });
    assert_eq!(letters(&stage.picture()), "rrrrbbbb rrrrbbbb rrrrbbgg rrrrbbgg");
}

#[test]
fn a_kept_layer_is_ready_for_sorted_groups_small_layers_and_effects() {
    let show_input =
        Effect::new("fn effect(p: Pixel) -> vec4f { return sample_input(0, p.position); }").unwrap();
    let picture = Stage::new(32, 1).paint(Color::BLACK, |canvas| {
        canvas.with_sorting(|sorter| {
            let red = sorter
                .at(9.0, |canvas| canvas.keep_layer(1.0, |canvas| _ = canvas.pixel((0.0, 0.0), Color::RED)));
            sorter.at(1.0, |canvas| {
                canvas.with_layer(|canvas| {
                    _ = canvas.surface(red.surface(), (1.0, 0.0)).source((0.0, 0.0, 1.0, 1.0))
                });
                canvas.sprite(&art("w"), (3.0, 0.0)).effect(&show_input.with_surface(0, red.surface()));
            });
        });
        let green = canvas.keep_layer(1.0, |canvas| _ = canvas.pixel((4.0, 0.0), Color::GREEN));
        canvas.layer(&green);
    });
    assert_eq!(&letters(&picture)[..6], ".r.rg.");
}

#[test]
fn a_kept_layer_of_the_surface_being_painted_sees_it_as_it_is_then() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(2, 1).unwrap();
    stage.tick().paint(&surface, |canvas| {
        canvas.sprite(&art("rg"), (0.0, 0.0));
        let before = canvas.keep_layer(1.0, |canvas| _ = canvas.surface(&surface, (0.0, 0.0)));
        canvas.clear(Color::BLUE);
        canvas.layer(&before).flip_x(true);
    });
    assert_eq!(letters(&stage.tick().read(&surface).unwrap()), "gr");
}

#[test]
fn kept_layers_use_the_same_memory_in_every_frame() {
    let mut stage = Stage::new(256, 256);
    let mut bytes = || {
        let stats = stage.frame(|canvas| {
            let world = canvas.keep_layer(1.0, |canvas| canvas.clear(Color::WHITE));
            let glow = canvas.bloom(&world, 0.5, 8.0);
            canvas.layer(&glow);
        });
        stats.gpu_bytes
    };
    let first = bytes();
    assert_eq!((0..20).map(|_| bytes()).max(), Some(first));
}

#[test]
fn a_layer_or_a_sprite_turns_and_pops_about_a_point_of_the_world() {
    let picture = Stage::new(8, 4).paint(Color::BLACK, |canvas| {
        canvas.with_camera(Camera::at((104.0, 102.0)), |canvas| {
            canvas
                .with_layer(|canvas| _ = canvas.sprite(&art("rg"), (100.0, 100.0)))
                .rotation(PI)
                .pivot((101.0, 100.5));
            canvas
                .with_layer(|canvas| _ = canvas.pixel((105.0, 101.0), Color::BLUE))
                .pivot((105.5, 101.5))
                .scale(3.0);
            canvas.sprite(&art("cy"), (101.0, 102.5)).pivot((102.0, 103.0)).centered().rotation(PI);
        });
    });
    assert_eq!(letters(&picture), "gr..bbb. ....bbb. ....bbb. ..yc....");
}

#[test]
fn a_mask_keeps_what_it_covers_as_far_as_it_is_opaque() {
    // On the larger stage the mask and its content are small enough to be packed.
    for width in [6, 64] {
        let picture = Stage::new(width, 1).paint(Color::BLACK, |canvas| {
            let mask = |canvas: &mut Canvas| {
                canvas.sprite(&art("bmb").with_color_key(Color::MAGENTA), (1.0, 0.0));
                canvas.pixel((4.0, 0.0), Color::BLACK.with_opacity(0.5));
            };
            canvas.with_mask(mask, |canvas| {
                canvas.clear(Color::RED);
                canvas.with_layer(|canvas| _ = canvas.rect((3.0, 0.0, 99.0, 1.0), Color::GREEN));
            });
            canvas.with_mask(|_| {}, |canvas| canvas.clear(Color::WHITE));
        });
        assert_eq!(&letters(&picture)[..6], ".r.g?.");
        assert_near(picture.pixel((4, 0)).unwrap(), Color::rgb(0, 128, 0), 1);
    }
}

#[test]
fn screen_subtract_and_mask_follow_their_equations() {
    let mut stage = Stage::new(1, 1);
    let mut blended = |blend: Blend, color: Color| {
        let draw = |canvas: &mut Canvas| _ = canvas.pixel((0.0, 0.0), color).blend(blend);
        stage.paint(Color::rgb(100, 200, 50), draw).pixel((0, 0)).unwrap()
    };
    assert_near(blended(Blend::Screen, Color::rgb(102, 0, 255)), Color::rgb(162, 200, 255), 1);
    assert_near(blended(Blend::Screen, Color::rgba(204, 0, 0, 128)), Color::rgb(162, 200, 50), 1);
    assert_near(blended(Blend::Subtract, Color::rgba(60, 0, 255, 128)), Color::rgb(70, 200, 0), 1);
    assert_near(blended(Blend::Mask, Color::rgba(9, 9, 9, 128)), Color::rgba(100, 200, 50, 128), 1);
}

fn blurred_edge(stage: &mut Stage, radius: f32) -> Image {
    stage.frame(move |canvas| {
        let half = canvas.keep_layer(1.0, |canvas| _ = canvas.rect((100.0, 0.0, 999.0, 999.0), Color::RED));
        let soft = canvas.blur(&half, radius);
        canvas.clear(Color::BLUE);
        canvas.layer(&soft);
    });
    stage.picture()
}

#[test]
fn a_blur_is_a_gaussian_of_its_radius_up_to_the_edges_and_without_a_fringe() {
    let mut stage = Stage::with_density(201, 37, 2);
    for radius in [0.5, 1.0, 3.0, 7.0, 20.0] {
        // The share of a bell curve that lies left of a point.
        let bell = |at: i32| (-0.5 * (at as f32 / 20.0 / radius).powi(2)).exp();
        let total: f32 = (-2000..2000).map(bell).sum();
        let shares: Vec<f32> =
            (0..402).map(|x| (-2000..10 * (x - 200) + 5).map(bell).sum::<f32>() / total).collect();
        for ((x, y), color) in pixels(&blurred_edge(&mut stage, radius)) {
            let wanted = Color::BLUE.lerp(Color::RED, shares[x as usize]);
            let is_near = color.r.abs_diff(wanted.r) <= 12 && color.r.abs_diff(255 - color.b) <= 2;
            assert!(is_near, "radius {radius}: {color:?} at {x}, {y} is not {wanted:?}");
        }
    }
}

#[test]
fn a_blur_of_any_radius_is_well_defined() {
    let mut stage = Stage::new(200, 3);
    for radius in [0.0, -1.0, f32::NAN] {
        assert_eq!(&letters(&blurred_edge(&mut stage, radius))[98..102], "bbrr");
    }
    for radius in [1e9, f32::INFINITY] {
        let picture = blurred_edge(&mut stage, radius);
        assert_near(picture.pixel((0, 0)).unwrap(), Color::rgb(128, 0, 128), 40);
        assert_eq!(picture.pixel((0, 0)), picture.pixel((199, 2)));
    }
}

#[test]
fn only_bright_things_bloom_and_their_glow_adds_light() {
    let mut stage = Stage::new(128, 32);
    let ground = Color::rgb(0, 0, 40);
    stage.frame(move |canvas| {
        let world = canvas.keep_layer(1.0, |canvas| {
            canvas.clear(ground);
            canvas.rect((20.0, 12.0, 8.0, 8.0), Color::RED);
            canvas.rect((100.0, 12.0, 8.0, 8.0), Color::rgb(0, 120, 0));
        });
        let glow = canvas.bloom(&world, 0.5, 8.0);
        canvas.layer(&world);
        canvas.layer(&glow);
    });
    let picture = stage.picture();
    let beside = [28, 32, 38].map(|x| picture.pixel((x, 16)).unwrap());
    assert!(beside[0].r > beside[1].r && beside[1].r > beside[2].r && beside[2].r > 0, "{beside:?}");
    assert!(beside.iter().all(|color| (color.g, color.b) == (0, 40)), "{beside:?}");
    assert_near(picture.pixel((19, 16)).unwrap(), beside[0], 3);
    assert_eq!(picture.pixel((108, 16)), Some(ground));
}

#[test]
fn an_offscreen_renderer_starts_each_picture_clear_and_keeps_its_surfaces() {
    let mut offscreen = Offscreen::new();
    let surface = Surface::new(1, 1).unwrap();
    offscreen.paint(&surface, |canvas| canvas.clear(Color::RED)).unwrap();
    for (width, x, wanted) in [(2, 0.0, "r_"), (2, 1.0, "_r"), (3, 2.0, "__r")] {
        let picture = offscreen.render(width, 1, |canvas| _ = canvas.surface(&surface, (x, 0.0))).unwrap();
        assert_eq!(letters(&picture), wanted);
    }
    assert!(offscreen.render(0, 1, |_| {}).is_err());
    offscreen.set_time(std::time::Duration::from_secs(3));
    offscreen.render(1, 1, |canvas| assert_eq!(canvas.time().as_secs(), 3)).unwrap();
}
