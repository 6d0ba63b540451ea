//! Where a sprite lands, for each of its options.

use std::f32::consts::{FRAC_PI_2, PI};

use keyblit::{Color, Image, Shadow, SpriteDraw};

use super::{Stage, art, assert_near, assert_same, distinct, letters};

/// The image `rg / by / wc` at (2, 1) of a 6x5 picture.
fn placed(stage: &mut Stage, options: impl FnOnce(SpriteDraw) -> SpriteDraw) -> String {
    letters(&stage.paint(Color::BLACK, |canvas| _ = options(canvas.sprite(&art("rg by wc"), (2.0, 1.0)))))
}

#[test]
fn the_box_is_placed_by_its_origin_then_scaled_and_turned() {
    let stage = &mut Stage::new(6, 5);
    assert_eq!(placed(stage, |s| s), "...... ..rg.. ..by.. ..wc.. ......");
    assert_eq!(placed(stage, |s| s.origin((2.0, 1.0))), "rg.... by.... wc.... ...... ......");
    assert_eq!(placed(stage, |s| s.centered()), ".rg... .by... .wc... ...... ......");
    assert_eq!(placed(stage, |s| s.scale(2.0)), "...... ..rrgg ..rrgg ..bbyy ..bbyy");
    assert_eq!(placed(stage, |s| s.size((4.0, 3.0))), "...... ..rrgg ..bbyy ..wwcc ......");
    assert_eq!(placed(stage, |s| s.flip_x(true)), "...... ..gr.. ..yb.. ..cw.. ......");
    assert_eq!(placed(stage, |s| s.flip_y(true)), "...... ..wc.. ..by.. ..rg.. ......");
    let turned = placed(stage, |s| s.origin((0.0, 3.0)).rotation(FRAC_PI_2));
    assert_eq!(turned, "...... ..wbr. ..cyg. ...... ......");
    let half_turn = placed(stage, |s| s.origin((2.0, 3.0)).rotation(PI));
    assert_eq!(half_turn, "...... ..cw.. ..yb.. ..gr.. ......");
}

#[test]
fn a_source_is_cut_to_the_image_and_stays_in_place() {
    let stage = &mut Stage::new(6, 5);
    assert_eq!(placed(stage, |s| s.source((1.0, 1.0, 1.0, 2.0))), "...... ..y... ..c... ...... ......");
    assert_eq!(placed(stage, |s| s.source((-1.0, 2.0, 9.0, 9.0))), "...... ...wc. ...... ...... ......");
    assert_eq!(placed(stage, |s| s.source((5.0, 0.0, 2.0, 2.0))), "...... ...... ...... ...... ......");
}

#[test]
fn corners_snap_with_halves_going_right_and_down() {
    let (mut stage, dot) = (Stage::new(3, 1), art("rg"));
    for (x, wanted) in [(0.49, "rg."), (0.5, ".rg"), (-0.5, "rg."), (-0.51, "g..")] {
        let plain = stage.paint(Color::BLACK, |canvas| _ = canvas.sprite(&dot, (x, 0.0)));
        let styled = stage.paint(Color::BLACK, |canvas| _ = canvas.sprite(&dot, (x, 0.0)).opacity(1.0));
        assert_eq!([letters(&plain), letters(&styled)], [wanted; 2], "at {x}");
    }
}

#[test]
fn a_draw_may_keep_change_or_drop_the_key() {
    let keyed = art("mrg").with_color_key(Color::MAGENTA);
    let nearly = Image::new(1, 1, Color::rgb(254, 0, 255)).unwrap().with_color_key(Color::MAGENTA);
    let picture = Stage::new(4, 3).paint(Color::BLUE, |canvas| {
        canvas.sprite(&keyed, (0.0, 0.0));
        canvas.sprite(&keyed, (0.0, 1.0)).color_key(Color::RED);
        canvas.sprite(&keyed, (0.0, 2.0)).color_key(None);
        canvas.sprite(&nearly, (3.0, 0.0));
    });
    assert_eq!(letters(&picture), "brg? mbgb mrgb");
}

#[test]
fn a_shadow_is_the_keyed_silhouette_behind_the_sprite() {
    let keyed = art("rg mb").with_color_key(Color::MAGENTA);
    let picture = Stage::new(3, 3).paint(Color::WHITE, |canvas| {
        canvas.sprite(&keyed, (0.0, 0.0)).shadow(Shadow::offset(1.0, 1.0).with_opacity(64.0 / 255.0));
    });
    assert_eq!(letters(&picture), "rgw wb? ww?");
    assert_near(picture.pixel((2, 2)).unwrap(), Color::rgb(191, 191, 191), 1);
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let panel = art("rgr bwb ycy");
    let picture = Stage::new(5, 4).paint(Color::BLACK, |canvas| {
        canvas.sprite(&panel, (0.0, 0.0)).size((5.0, 4.0)).nine_slice((1.0, 1.0, 1.0, 1.0));
    });
    assert_eq!(letters(&picture), "rgggr bwwwb bwwwb ycccy");
}

#[test]
fn a_repeat_starts_at_its_offset_and_is_cut_to_the_box() {
    let picture = Stage::new(7, 3).paint(Color::BLACK, |canvas| {
        canvas.sprite(&art("rgb ycw"), (1.0, 0.0)).size((5.0, 3.0)).repeat((1.0, -1.0));
    });
    assert_eq!(letters(&picture), ".wycwy. .brgbr. .wycwy.");
}

#[test]
fn an_enormous_repeat_costs_only_what_is_seen() {
    let tile = distinct(8, 8);
    let stats = Stage::new(32, 32).frame(move |canvas| {
        canvas.sprite(&tile, (-80_000.0, -80_000.0)).size((1e6, 1e6)).repeat((0.0, 0.0));
    });
    assert_eq!(stats.quads, 16);
}

#[test]
fn non_finite_numbers_draw_nothing() {
    let (mut stage, image) = (Stage::new(3, 1), art("rrr"));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.sprite(&image, (bad, 0.0));
            canvas.sprite(&image, (0.0, bad)).flip_x(true);
            canvas.sprite(&image, (0.0, 0.0)).scale(bad);
            canvas.sprite(&image, (0.0, 0.0)).rotation(bad);
            canvas.sprite(&image, (0.0, 0.0)).origin((bad, 0.0));
            canvas.sprite(&image, (0.0, 0.0)).size((bad, 1.0));
            canvas.sprite(&image, (0.0, 0.0)).size((bad, 1.0)).repeat((0.0, 0.0));
            canvas.sprite(&image, (0.0, 0.0)).repeat((bad, 0.0));
            canvas.sprite(&image, (0.0, 0.0)).source((bad, 0.0, 3.0, 1.0));
            canvas.rect((0.0, 0.0, bad, 1.0), Color::RED);
            canvas.rect((0.0, 0.0, bad, 9.0), Color::RED).stroke(1.0);
            canvas.line((0.0, 0.0), (bad, 0.0), Color::RED);
            canvas.line((0.0, 0.0), (bad, 0.0), Color::RED).stroke(3.0);
            canvas.circle((0.0, 0.0), bad, Color::RED);
            canvas.circle((bad, 0.0), 2.0, Color::RED);
            canvas.triangle((0.0, -5.0), (0.0, 5.0), (bad, 0.0), Color::RED);
            canvas.text("###", (bad, -3.0));
        });
        assert_eq!(letters(&picture), "...", "with {bad}");
    }
}

#[test]
fn an_image_larger_than_a_page_draws_whole() {
    for (width, height) in [(4000, 5), (5, 4000), (2049, 600)] {
        let (mut stage, large) = (Stage::new(width, height), distinct(width, height));
        assert_same(&stage.paint(Color::BLACK, |canvas| _ = canvas.sprite(&large, (0.0, 0.0))), &large);
    }
}

#[test]
fn a_draw_sees_the_image_as_it_was_at_the_call() {
    let (mut stage, mut image) = (Stage::new(3, 1), art("r"));
    // Once for an image that the GPU has not seen, and once for one that it has.
    for wanted in ["rgb", "ggb"] {
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.sprite(&image, (0.0, 0.0));
            image.set_pixel((0, 0), Color::GREEN);
            canvas.sprite(&image, (1.0, 0.0));
            canvas.sprite(&art("b"), (2.0, 0.0));
        });
        assert_eq!(letters(&picture), wanted);
    }
}
