//! Layers, masks, effects, viewports and text within each other.

use keyblit::{Align, Blend, Canvas, Color, Effect, Shadow, Surface, Tile, TileMap, Transform};

use super::{Stage, art, assert_near, letters, pixels};

/// Red turns green, and green blue, so a colour tells how often the effect ran. Black vanishes.
fn next_color() -> Effect {
    Effect::new(
        "fn effect(p: Pixel) -> vec4f { return vec4f(p.color.brg, dot(p.color.rgb, vec3f(p.color.a))); }",
    )
    .unwrap()
}

#[test]
fn an_effect_scope_runs_once_on_a_kept_layer_and_not_on_a_mask() {
    let picture = Stage::new(2, 1).paint(Color::BLACK, |canvas| {
        canvas.with_effect(&next_color(), |canvas| {
            let kept = canvas.keep_layer(1.0, |canvas| _ = canvas.pixel((0.0, 0.0), Color::RED));
            canvas.layer(&kept);
            canvas.with_mask(
                |canvas| _ = canvas.pixel((1.0, 0.0), Color::BLACK),
                |canvas| _ = canvas.pixel((1.0, 0.0), Color::RED),
            );
        });
    });
    assert_eq!(letters(&picture), "gg");
}

#[test]
fn a_layer_of_low_resolution_covers_all_of_its_viewport() {
    let mut stage = Stage::new(12, 1);
    for (left, width) in [(1, 8), (3, 6), (2, 3), (5, 1)] {
        let picture = stage.paint(Color::WHITE, |canvas| {
            canvas.with_viewport((left as f32, 0.0, width as f32, 1.0), |canvas| {
                let darkness = canvas.keep_layer(0.25, |canvas| canvas.clear(Color::BLUE));
                canvas.layer(&darkness).blend(Blend::Multiply);
            });
        });
        assert_eq!(letters(&picture), "w".repeat(left) + &"b".repeat(width) + &"w".repeat(12 - left - width));
    }
}

#[test]
fn a_layer_whose_texels_overhang_is_flipped_about_the_middle_of_the_picture() {
    let picture = Stage::new(9, 1).paint(Color::BLACK, |canvas| {
        let coarse = canvas.keep_layer(0.25, |canvas| _ = canvas.rect((0.0, 0.0, 4.0, 4.0), Color::RED));
        canvas.layer(&coarse).flip_x(true);
    });
    assert_eq!(letters(&picture), ".....rrrr");
}

#[test]
fn an_outline_goes_around_all_of_a_panel_or_a_repeated_image() {
    let (mut stage, outline) = (Stage::new(8, 6), Effect::outline(Color::WHITE, 1.0));
    let panel = stage.paint(Color::BLACK, |canvas| {
        let image = art("mrm rgr mrm").with_color_key(Color::MAGENTA);
        canvas.sprite(&image, (1.0, 1.0)).size((6.0, 4.0)).nine_slice((1.0, 1.0, 1.0, 1.0)).effect(&outline);
    });
    assert_eq!(letters(&panel), "..wwww.. .wrrrrw. wrggggrw wrggggrw .wrrrrw. ..wwww..");

    let repeated = stage.paint(Color::BLACK, |canvas| {
        canvas.with_effect(&outline, |canvas| {
            canvas.sprite(&art("rg"), (1.0, 1.0)).size((5.0, 2.0)).repeat((0.0, 0.0));
        });
    });
    assert_eq!(letters(&repeated), ".wwwww.. wrgrgrw. wrgrgrw. .wwwww.. ........ ........");
}

#[test]
fn a_squeezed_repeat_has_no_more_copies_than_pixels() {
    let stats = Stage::new(16, 16).frame(|canvas| {
        canvas.with_transform(Transform::at((0.0, 0.0)).with_scale_xy((1.0, 1e-3)), |canvas| {
            canvas.sprite(&art("r"), (0.0, 0.0)).size((16.0, 16e3)).repeat((0.0, 0.0));
        });
    });
    assert!((256..=17 * 17).contains(&stats.quads), "{stats:?}");
}

#[test]
fn a_kept_layer_outlives_an_empty_layer_around_it() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(2, 1).unwrap();
    stage.tick().paint(&surface, |canvas| {
        canvas.sprite(&art("rg"), (0.0, 0.0));
        let mut kept = None;
        canvas.with_layer(|canvas| {
            kept = Some(canvas.keep_layer(1.0, |canvas| _ = canvas.surface(&surface, (0.0, 0.0))));
        });
        let copy = canvas.keep_layer(1.0, |canvas| _ = canvas.layer(&kept.unwrap()));
        canvas.layer(&copy).flip_x(true);
    });
    assert_eq!(letters(&stage.tick().read(&surface).unwrap()), "gr");
}

#[test]
fn a_small_layer_under_an_effect_that_reads_the_target_sees_it_as_it_is_then() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(32, 1).unwrap();
    let first = Effect::new("fn effect(p: Pixel) -> vec4f { return sample_input(0, vec2f(0.5)); }").unwrap();
    stage.tick().paint(&surface, |canvas| {
        canvas.pixel((0.0, 0.0), Color::RED);
        canvas.with_effect(&first.with_surface(0, &surface), |canvas| {
            canvas.with_layer(|canvas| _ = canvas.pixel((1.0, 0.0), Color::WHITE));
        });
    });
    assert_eq!(&letters(&stage.tick().read(&surface).unwrap())[..3], "rr_");
}

fn fading_numbers(canvas: &mut Canvas, count: u32) {
    for number in 0..count {
        let at = ((number * 37 % 300) as f32, (number * 11 % 170) as f32);
        // Wrapped text fades through a layer.
        canvas.text(number, at).wrap(100.0).outline(Color::BLUE).opacity(0.5);
    }
}

#[test]
fn fading_labels_stay_in_the_batch_and_look_as_a_layer_would() {
    fn labels(canvas: &mut Canvas, wrap: f32) {
        canvas.clear(Color::hex(0x406080));
        for index in 0..24_u16 {
            let at = (30.3 + f32::from(index % 4 * 50), 2.6 + f32::from(index / 4 * 25));
            canvas.rect((at.0, at.1, 9.0, 9.0), Color::GREEN);
            let text = canvas.text(format_args!("+{}j", index * 7), at).wrap(wrap).align(Align::Center);
            let text = text.scale(f32::from(1 + index % 2)).color(Color::RED).opacity(0.6);
            _ = match index % 3 {
                0 => text.outline(Color::BLUE).outline_width(f32::from(1 + index / 12)),
                1 => text.shadow(Shadow::offset(2.0, -2.0).with_color(Color::YELLOW)),
                _ => text.outline(Color::WHITE).shadow(Shadow::offset(2.0, 4.0).with_opacity(1.0)),
            };
        }
    }
    let mut stage = Stage::new(220, 160);
    let [flat, layered] = [f32::INFINITY, 100.0].map(|wrap| {
        let calls = stage.frame(move |canvas| labels(canvas, wrap)).draw_calls;
        (calls, stage.0.picture().to_rgba())
    });
    assert!(flat.0 == 1 && layered.0 > 24, "{} and {} draw calls", flat.0, layered.0);
    assert!(flat.1.iter().zip(&layered.1).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_crowd_of_fading_labels_uploads_no_more_than_a_few() {
    let uploaded = |count: u32| {
        let labels = move |canvas: &mut Canvas| {
            (0..count).for_each(|n| _ = canvas.text(1000 + n, (4.0, 4.0)).outline(Color::BLUE).opacity(0.5));
        };
        Stage::new(320, 180).frame(labels).uploaded_bytes
    };
    assert!(uploaded(1000) < 2 * uploaded(100));
}

#[test]
fn thousands_of_fading_texts_on_a_small_picture_are_few_draw_calls() {
    let stats = Stage::new(320, 180).frame(|canvas| fading_numbers(canvas, 3000));
    assert!(stats.draw_calls < 300, "{stats:?}");
}

#[test]
fn fading_text_on_a_large_surface_takes_little_memory_also_after_that_has_read_itself() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(2048, 2048).unwrap();
    let [plain, fading] = [0, 1].map(|count| {
        stage.tick().paint(&surface, |canvas| {
            _ = canvas.keep_layer(0.01, |canvas| _ = canvas.surface(&surface, (0.0, 0.0)));
            canvas.text(0, (0.0, 0.0));
            fading_numbers(canvas, count);
        });
        stage.frame(|_| {}).gpu_bytes
    });
    assert!(fading <= plain + (5 << 20), "{fading} bytes against {plain}");
}

#[test]
fn the_masks_of_small_layers_are_drawn_together() {
    let mut stage = Stage::new(200, 20);
    let stats = stage.frame(|canvas| {
        for x in 0..50 {
            let x = 4.0 * x as f32;
            let kept =
                (x == 100.0).then(|| canvas.keep_layer(1.0, |canvas| fill_by_layer(canvas, x, Color::GREEN)));
            canvas.with_mask(
                |canvas| _ = canvas.pixel((x + 1.0, 0.0), Color::WHITE),
                |canvas| match &kept {
                    Some(kept) => _ = canvas.layer(kept),
                    None => _ = canvas.rect((x, 0.0, 4.0, 1.0), Color::RED),
                },
            );
        }
    });
    assert_eq!(letters(&stage.picture())[..200], ".r..".repeat(25) + ".g.." + &".r..".repeat(24));
    // One for each content, and one to cut it.
    assert!(stats.draw_calls <= 2 * 50 + 6, "{stats:?}");
}

fn fill_by_layer(canvas: &mut Canvas, x: f32, color: Color) {
    canvas.with_layer(|canvas| _ = canvas.rect((x, 0.0, 4.0, 1.0), color));
}

#[test]
fn kept_layers_do_not_pile_up_while_painting_waits_for_a_frame() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(1024, 1024).unwrap();
    for _ in 0..50 {
        stage.tick().paint(&surface, |canvas| _ = canvas.keep_layer(1.0, |_| {}));
    }
    let stats = stage.frame(|_| {});
    assert!(stats.gpu_bytes < 100 << 20, "{stats:?}");
}

#[test]
fn a_blur_and_a_bloom_treat_a_viewport_as_a_screen_of_its_own() {
    let scene = |canvas: &mut Canvas| {
        let world = canvas.keep_layer(1.0, |canvas| {
            canvas.clear(Color::rgb(0, 0, 100));
            canvas.rect((0.0, 0.0, 20.0, 9.0), Color::RED);
        });
        let (soft, glow) = (canvas.blur(&world, 6.0), canvas.bloom(&world, 0.5, 8.0));
        canvas.layer(&soft);
        canvas.layer(&glow);
    };
    let alone = Stage::new(48, 24).paint(Color::GREEN, scene);
    let mut stage = Stage::new(96, 64);
    let mut within =
        |x, y| stage.paint(Color::GREEN, |canvas| canvas.with_viewport((x, y, 48.0, 24.0), scene));
    let aligned = within(16.0, 32.0).region((16.0, 32.0, 48.0, 24.0));
    pixels(&aligned).zip(pixels(&alone)).for_each(|((_, got), (_, wanted))| assert_near(got, wanted, 2));

    let askew = within(19.0, 27.0).region((19.0, 27.0, 48.0, 24.0));
    assert_eq!(pixels(&askew).find(|(_, color)| color.g > 0), None);
}

#[test]
fn tiles_get_an_effects_margin_at_every_zoom() {
    let mut map = TileMap::new([art("r")], 3, 3).unwrap();
    let layer = map.add_layer("items");
    map.set(layer, (1, 1), Tile::new(0));
    let picture = Stage::new(3, 3).paint(Color::BLACK, |canvas| {
        canvas.with_effect(&Effect::outline(Color::WHITE, 1.0), |canvas| _ = canvas.map(&map, (0.0, 0.0)));
    });
    assert_eq!(letters(&picture), ".w. wrw .w.");
}
