//! Colour glyphs. Skia painted paints.png from paints.ttf.

use keyblit::{Color, Font, Image, Shadow};

use super::{assert_close, on_black, rows};
use crate::support::damaged;

const PAINTS: &[u8] = include_bytes!("../../data/fonts/paints.ttf");
const STRIKES: [&[u8]; 2] =
    [include_bytes!("../../data/fonts/cbdt.ttf"), include_bytes!("../../data/fonts/sbix.ttf")];

const ROSE: Color = Color::hex(0xff4d6d);
const GOLD: Color = Color::hex(0xffd166);

fn font(bytes: &[u8], size: f32) -> Font {
    Font::from_bytes(bytes).unwrap().with_size(size)
}

fn every_paint() -> String {
    ('\u{e000}'..).take(37).collect()
}

#[test]
fn layers_of_colr_version_0_are_painted() {
    let font = font(include_bytes!("../../data/fonts/colr0.ttf"), 48.0);
    let picture = on_black(40, 48, |canvas| _ = canvas.text("🙂", (0.0, 0.0)).font(&font));
    // The square is 19.2 pixels a side. Its first and last rows depend on where the baseline lies.
    let expected = Image::load("tests/data/fonts/colr0.png").unwrap();
    assert_close(&picture.region((4.0, 10.0, 20.0, 18.0)), &expected.region((0.0, 0.0, 20.0, 18.0)), 2);
    assert_eq!(rows(&picture).concat().matches('?').count(), 400);
}

#[test]
fn every_paint_and_composite_mode_of_colr_version_1_is_as_skia_has_it() {
    let font = font(PAINTS, 20.0);
    let picture = on_black(740, 20, |canvas| _ = canvas.text(every_paint(), (0.0, 0.0)).font(&font));
    assert_close(&picture, &Image::load("tests/data/fonts/paints.png").unwrap(), 3);
}

#[test]
fn stored_pictures_are_placed_and_scaled() {
    for bytes in STRIKES {
        let drawn = |size| {
            rows(&on_black(12, 16, |canvas| _ = canvas.text("🙂 ", (0.0, 0.0)).font(&font(bytes, size))))
        };
        let own = drawn(20.0);
        assert_eq!(
            own[9..15],
            [vec!["............"], vec!["..rrrrbbbb.."; 4], vec!["............"]].concat()
        );
        assert_eq!(drawn(10.0)[4..8], ["............", ".r??b.......", ".r??b.......", "............"]);
    }
}

#[test]
fn an_emoji_that_cannot_be_drawn_is_a_box() {
    for bytes in STRIKES {
        let mut broken = bytes.to_vec();
        broken[bytes.windows(4).position(|name| name == b"IDAT").unwrap()..][..12].fill(0);
        let font = font(&broken, 20.0);
        let drawn = |text| on_black(20, 20, |canvas| _ = canvas.text(text, (0.0, 0.0)).font(&font));
        assert_eq!(drawn("🙂"), drawn("語"));
    }
}

#[test]
fn emoji_keep_their_colours_but_fade_and_cast_shadows() {
    let font = font(PAINTS, 2.0);
    let picture = on_black(8, 4, |canvas| {
        let shadow = Shadow::offset(0.0, 2.0).with_color(Color::BLUE).with_opacity(1.0);
        let font = font.with_size(5.0);
        canvas.text("👩", (0.0, -3.0)).font(&font).color(Color::GREEN).shadow(shadow);
        canvas.text("●", (5.0, -4.0)).font(&font).color(Color::GREEN);
        canvas.text("👩", (5.0, 1.0)).font(&font).opacity(0.2);
    });
    let colors = [(0, 0), (0, 3), (5, 0), (5, 1)].map(|at| picture.pixel(at).unwrap());
    assert_eq!(colors, [ROSE, Color::BLUE, Color::GREEN, Color::rgb(51, 15, 22)]);
}

#[test]
fn sequences_are_one_emoji_from_a_fallback_font() {
    let font = Font::default().with_fallback(&font(PAINTS, 1.0));
    let middle =
        |text| on_black(10, 10, |canvas| _ = canvas.text(text, (0.0, 0.0)).font(&font)).pixel((8, 5));
    assert_eq!((font.measure("👩\u{200d}🚀").x, middle("👩\u{200d}🚀")), (10.0, Some(GOLD)));
    assert_eq!(middle("#"), Some(Color::BLACK), "the first font has the plain symbol");
    assert_eq!(middle("#\u{fe0f}"), Some(ROSE));
}

#[test]
fn damaged_colour_fonts_are_refused_or_draw() {
    for bytes in [PAINTS, STRIKES[0], STRIKES[1]] {
        let fonts: Vec<Font> =
            damaged(bytes, 150).filter_map(|bytes| Font::from_bytes(&bytes).ok()).collect();
        assert!((20..145).contains(&fonts.len()), "{} loaded", fonts.len());
        let picture = on_black(64, 64, |canvas| {
            for font in fonts {
                canvas
                    .text(format_args!("🙂{}", every_paint()), (0.0, 0.0))
                    .font(&font.with_size(8.0))
                    .wrap(64.0);
            }
        });
        assert!(rows(&picture).concat().contains('?'));
    }
}
