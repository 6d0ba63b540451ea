//! TTF and OTF. pixel.ttf has the built-in font's glyphs as squares, ten to the em.

use std::f32::consts::FRAC_PI_2;

use keyblit::testing::{Golden, assert_golden};
use keyblit::{Affine2, Align, Camera, Color, Font, Image, Shadow, Vec2};

use super::{assert_close, on_black, rows};
use crate::support::damaged;

const PIXEL: &[u8] = include_bytes!("../../data/fonts/pixel.ttf");
const ROUNDED: &[u8] = include_bytes!("../../../examples/assets/text/rounded.otf");

fn font(bytes: &[u8], size: f32) -> Font {
    Font::from_bytes(bytes).unwrap().with_size(size)
}

fn drawn(font: &Font, text: &str) -> Image {
    on_black(120, 36, |canvas| _ = canvas.text(text, (0.0, 0.0)).font(font))
}

#[test]
fn pairs_are_kerned() {
    for bytes in [PIXEL, ROUNDED] {
        let font = font(bytes, 20.0);
        assert!(font.measure("AAA").abs_diff_eq(Vec2::new(36.0, 24.0), 0.001));
        assert!(font.measure("AVA").abs_diff_eq(Vec2::new(32.0, 24.0), 0.001));
        assert!((font.measure("語AV").x - 35.0).abs() < 0.001, "also after another script");
    }
}

#[test]
fn every_tab_goes_to_the_next_stop_at_any_size() {
    for size in (40..200).map(|tenths| tenths as f32 / 10.0) {
        let font = font(PIXEL, size);
        let stop = 4.0 * font.measure(" ").x;
        for (text, stops) in [("\t".repeat(4), 4.0), ("\t".repeat(999), 999.0), ("    \t".repeat(9), 18.0)] {
            assert!((font.measure(&text).x / stop - stops).abs() < 0.01, "{stops} stops at {size}");
        }
    }
}

#[test]
fn text_between_round_sizes_has_the_same_ink() {
    let ink = |scale: f32| {
        let picture = on_black(200, 60, |canvas| {
            canvas.text("Sphinx", (0.0, 0.0)).font(&font(ROUNDED, 40.0)).scale(scale);
        });
        let levels = picture.to_rgba().into_iter().step_by(4).enumerate();
        let weighed = levels
            .map(|(at, level)| glam::vec3((at % 200) as f32, (at / 200) as f32, 1.0) * f32::from(level));
        let sum: glam::Vec3 = weighed.sum();
        (sum.truncate() / sum.z, sum.z)
    };
    let ((center, amount), (round_center, round_amount)) = (ink(1.2501), ink(1.25));
    assert!(center.abs_diff_eq(round_center, 0.3), "{center} and {round_center}");
    assert!((amount / round_amount - 1.0).abs() < 0.02, "{amount} and {round_amount}");
}

#[test]
fn a_crisp_pixel_font_comes_out_as_it_was_designed() {
    for size in [10.0, 30.0] {
        let crisp = font(PIXEL, size).with_smoothing(false);
        assert_eq!(
            drawn(&crisp, "Quartz gym\t#7"),
            drawn(&Font::default().with_size(size), "Quartz gym\t#7")
        );
    }
}

#[test]
fn only_smooth_text_has_gray() {
    let smooth = font(ROUNDED, 17.0);
    assert!(rows(&drawn(&smooth, "Sphinx")).concat().contains('?'));
    let crisp = rows(&drawn(&smooth.with_smoothing(false), "Sphinx")).concat();
    assert!(crisp.contains('#') && !crisp.contains('?'));
}

#[test]
fn smooth_text_is_as_fine_as_the_picture() {
    let small = font(ROUNDED, 10.0);
    let zoomed = on_black(120, 36, |canvas| {
        let camera = Camera::at((20.0, 6.0)).with_zoom(3.0);
        canvas.with_camera(camera, |canvas| _ = canvas.text("Sphinx", (0.0, 0.0)).font(&small));
    });
    assert_eq!(zoomed, drawn(&small.with_size(30.0), "Sphinx"));
}

#[test]
fn text_under_a_transform_is_rasterised_for_it() {
    let under = |transform: Affine2| {
        on_black(120, 120, |canvas| {
            let small = font(ROUNDED, 10.0);
            canvas.with_transform(transform, |canvas| _ = canvas.text("Sphinx", (0.0, 0.0)).font(&small));
        })
    };
    let (large, triple) = (drawn(&font(ROUNDED, 30.0), "Sphinx"), Vec2::splat(3.0));
    assert_eq!(under(Affine2::from_scale(triple)).region((0.0, 0.0, 120.0, 36.0)), large);

    let turned = under(Affine2::from_scale_angle_translation(triple, FRAC_PI_2, Vec2::new(36.0, 0.0)));
    assert_close(&Image::from_fn(120, 36, |x, y| turned.pixel((35 - y, x)).unwrap()).unwrap(), &large, 2);
}

#[test]
fn squeezed_text_keeps_its_letters_in_proportion() {
    // Each full stop is a square of 4 that starts 8 after the last, so its middle is at 2 + 8n.
    let picture = on_black(40, 40, |canvas| {
        canvas.with_transform(Affine2::from_scale(Vec2::new(0.7, 1.0)), |canvas| {
            canvas.text("......", (0.0, 0.0)).font(&font(PIXEL, 40.0));
        });
    });
    let level = |x: i32| f32::from(picture.pixel((x, 30)).unwrap().r);
    for stop in 1..6 {
        let middle = 0.7 * (2.0 + 8.0 * stop as f32);
        let near = middle as i32 - 2..=middle as i32 + 2;
        let weighed: f32 = near.clone().map(|x| level(x) * (x as f32 + 0.5)).sum();
        let found = weighed / near.map(level).sum::<f32>();
        assert!((found - middle).abs() < 0.15, "{found} for {middle}");
    }
}

#[test]
fn smooth_glyphs_start_between_pixels() {
    // At 12.5 a full stop is 1.25 wide and advances by 2.5.
    let picture = drawn(&font(PIXEL, 12.5), "..");
    let level = |x| i32::from(picture.pixel((x, 9)).unwrap().r);
    for (x, expected) in (0..).zip([255, 64, 128, 191, 0]) {
        assert!((level(x) - expected).abs() <= 4, "{} at {x}", level(x));
    }
}

#[test]
fn a_mark_sits_on_its_letter_and_stays_with_it() {
    let font = font(PIXEL, 10.0).with_smoothing(false);
    let rows = rows(&drawn(&font, "q\u{301}"));
    assert_eq!([&rows[0][..6], &rows[1][..6], &rows[3][..6]], ["...#..", "..#...", ".####."]);
    assert_eq!(font.measure_wrapped("q\u{301}q\u{301}", 1.0), Vec2::new(6.0, 24.0));
}

#[test]
fn a_missing_character_is_a_box_though_the_font_has_none() {
    let font = font(PIXEL, 10.0).with_smoothing(false);
    assert_eq!(drawn(&font, "\u{feff}\u{7}語\u{fe0f}"), drawn(&Font::default(), "語"));
    assert_eq!(font.measure("1\u{a0}2"), font.measure("1 2"));
}

#[test]
fn a_page_of_smooth_text() {
    let font = font(ROUNDED, 14.0);
    let picture = on_black(200, 110, |canvas| {
        canvas.clear(Color::hex(0x2840a0));
        let title = canvas.text("AVATAR", (100.0, 4.0)).font(&font).scale(2.5).align(Align::Center);
        title.outline(Color::BLACK).color(Color::YELLOW).shadow(Shadow::offset(2.0, 2.0));
        canvas
            .text("Jackdaws love my big sphinx of quartz, and 語 is not in this font.", (6.0, 48.0))
            .font(&font)
            .wrap(188.0);
    });
    assert_golden(&picture, Golden::new("tests/golden/media/smooth-text.png").with_tolerance(3));
}

#[test]
fn a_cut_font_names_the_table() {
    let message = Font::from_bytes(&PIXEL[..PIXEL.len() / 2]).unwrap_err().to_string();
    assert!(message.starts_with("the font is cut short in its `"), "{message}");
}

#[test]
fn a_font_without_glyph_widths_is_refused() {
    let record = PIXEL.windows(4).position(|name| name == b"hhea").unwrap();
    let table = u32::from_be_bytes(PIXEL[record + 8..][..4].try_into().unwrap()) as usize;
    let (mut no_widths, mut short_table) = (PIXEL.to_vec(), PIXEL.to_vec());
    no_widths[table + 34..][..2].fill(0);
    short_table[record + 15] = 35;
    for bytes in [no_widths, short_table] {
        let message = Font::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains("counts no glyph widths"), "{message}");
    }
}

#[test]
fn damaged_fonts_are_refused_or_draw() {
    for bytes in [PIXEL, ROUNDED] {
        let fonts: Vec<Font> =
            damaged(bytes, 300).filter_map(|bytes| Font::from_bytes(&bytes).ok()).collect();
        assert!((50..290).contains(&fonts.len()), "{} loaded", fonts.len());
        let picture = on_black(64, 32, |canvas| {
            for font in &fonts {
                canvas.text("AVq\u{301} To#語", (0.0, 0.0)).font(font).wrap(60.0);
            }
        });
        assert!(rows(&picture).concat().contains('#'));
    }
}
