//! The world's scripts, direction and fallback. world.tsv holds what HarfBuzz makes of world.ttf.

use keyblit::text::{Layout, Span};
use keyblit::{Color, Font};

use super::{on_black, rows};
use crate::support::damaged;

const WORLD: &[u8] = include_bytes!("../../data/fonts/world.ttf");
const PIXEL: &[u8] = include_bytes!("../../data/fonts/pixel.ttf");

fn crisp(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes).unwrap().with_size(10.0).with_smoothing(false)
}

fn drawn(font: &Font, text: &str, width: u32) -> Vec<String> {
    rows(&on_black(width, 8, |canvas| _ = canvas.text(text, (0.0, 0.0)).font(font)))
}

/// Each text of world.tsv, with its width, its clusters and its rows.
fn recorded() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("../../data/fonts/world.tsv").lines().skip(1);
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

/// The letters of each line from left to right, with `|` between lines.
fn as_seen(layout: &Layout) -> String {
    let mut letters = layout.letters().to_vec();
    letters.sort_by_key(|letter| (letter.rect.y as i32, letter.rect.x as i32));
    let lines = letters.chunk_by(|a, b| a.rect.y == b.rect.y);
    let text = |line: &[keyblit::text::Letter]| {
        line.iter()
            .map(|letter| &layout.text()[letter.range.clone()])
            .collect::<String>()
            .replace('\n', "")
            .trim()
            .to_owned()
    };
    lines.map(text).collect::<Vec<_>>().join("|")
}

/// Hebrew letters for capitals, so that no editor reorders the tests.
fn hebrew(text: &str) -> String {
    text.replace('A', "א").replace('B', "ב").replace('C', "ג").replace('D', "ד")
}

#[test]
fn widths_places_and_glyphs_are_those_of_harfbuzz() {
    let font = crisp(WORLD);
    assert_eq!(recorded().count(), 10);
    for [text, width, clusters, picture] in recorded() {
        let width: f32 = width.parse().unwrap();
        let smooth = Font::from_bytes(WORLD).unwrap().with_size(13.7);
        assert!((smooth.measure(text).x - 1.37 * width).abs() < 0.001, "{text}");
        let layout = Layout::new(&font, [text]);
        let places =
            layout.letters().iter().map(|letter| format!("{}:{}", letter.range.start, letter.rect.x));
        assert_eq!(places.collect::<Vec<_>>().join(" "), clusters, "{text}");
        assert_eq!(drawn(&font, text, width as u32).join(" "), picture, "{text}");
    }
}

#[test]
fn a_fallback_font_shapes_as_it_does_alone() {
    // The spaces of all three are as wide, and the first two have their own Latin letters and brackets.
    for first in [Font::default(), crisp(PIXEL)] {
        let font = first.with_fallback(&crisp(WORLD).with_size(99.0));
        for [text, width, _, picture] in recorded().filter(|[text, ..]| !text.contains(['f', '('])) {
            assert_eq!(drawn(&font, text, width.parse().unwrap()).join(" "), picture, "{text}");
        }
    }
}

#[test]
fn each_letter_comes_from_the_first_font_that_has_it() {
    let built_in = Font::default();
    let font = crisp(PIXEL).with_fallback(&crisp(WORLD).with_fallback(&built_in));
    assert_eq!(drawn(&font, "fi ★ 語", 40), drawn(&built_in, "fi ★ 語", 40));
    assert_eq!(font.measure("AV").x, 11.0, "kerned, so not the built-in font's");
    assert_eq!(font.line_height(), 12.0);
}

#[test]
fn directions_mix_by_unicodes_rules() {
    let font = crisp(PIXEL).with_fallback(&crisp(WORLD));
    let cases = [
        ("ab ABC de", "ab CBA de"),
        ("AB xy CD", "DC xy BA"),
        ("AB 12 CD!", "!DC 12 BA"),
        ("x AB 12 CD!", "x DC 12 BA!"),
        ("AB\tCD", "DC\tBA"),
        ("\u{200f}xy!", "!xy"),
        ("AB!\nxy!", "!BA|xy!"),
    ];
    for (text, seen) in cases {
        assert_eq!(as_seen(&Layout::new(&font, [hebrew(text)])), hebrew(seen), "{text}");
    }
}

#[test]
fn right_to_left_text_wraps_in_the_order_of_reading() {
    let layout = Layout::new(&crisp(WORLD), [hebrew("AB CD 12 BA")]).with_wrap(22.0);
    assert_eq!(as_seen(&layout), hebrew("DC BA|AB 12"));
    assert_eq!(layout.caret(0).x, layout.bounds().right());
    assert_eq!(layout.caret(usize::MAX).x, 0.0);
    assert_eq!(layout.byte_at((99.0, 0.0)), 0);
    let cut = layout.with_max_lines(1).with_wrap(30.0);
    assert_eq!(cut.letters().last().unwrap().rect.x, 0.0, "the ellipsis is on the left");
}

#[test]
fn a_bitmap_fonts_brackets_turn_only_beside_a_vector_font() {
    let (built_in, text) = (Font::default(), hebrew("A)"));
    assert_eq!(drawn(&built_in.clone().with_fallback(&crisp(WORLD)), &text, 3), drawn(&built_in, "(", 3));
    assert_eq!(drawn(&built_in, &text, 20), drawn(&built_in, "語)", 20));
}

#[test]
fn letters_join_across_a_change_of_colour() {
    let font = crisp(WORLD);
    let layout = Layout::new(&font, ["ب".into(), Span::new("ب").with_color(Color::RED), "ب".into()]);
    let colored = rows(&on_black(20, 8, |canvas| _ = canvas.layout(&layout, (0.0, 0.0)))).concat();
    assert!(colored.contains('r'));
    assert_eq!(colored.replace('r', "#"), drawn(&font, "ببب", 20).concat());
}

#[test]
fn spacing_parts_ligatures_but_not_joined_letters_or_marks() {
    let (font, spaced) = (crisp(WORLD), crisp(WORLD).with_letter_spacing(2.0));
    assert_eq!(spaced.measure("fi").x, font.measure("f").x + font.measure("i").x + 4.0);
    assert_eq!(drawn(&spaced, "ببب", 20), drawn(&font, "ببب", 20));
    assert_eq!(drawn(&spaced, "ב\u{5b8}", 20), drawn(&font, "ב\u{5b8}", 20));
    assert_eq!(spaced.measure("ב\u{5b8}").x, font.measure("ב").x + 2.0);
}

#[test]
fn a_caret_can_stand_inside_a_ligature() {
    let layout = Layout::new(&crisp(WORLD), ["fi"]);
    assert_eq!(layout.letters().len(), 1);
    assert_eq!([0, 1, 2].map(|byte| layout.caret(byte).x), [0.0, 3.0, 6.0]);
}

#[test]
fn a_mac_roman_character_map_is_read() {
    let font = Font::from_bytes(include_bytes!("../../data/fonts/mac0.ttf")).unwrap().with_size(10.0);
    // A box would advance by 6.5.
    assert!((font.measure("TL").x - 14.0).abs() < 0.001);
    assert_ne!(drawn(&font, "T", 8), drawn(&font, "L", 8));
}

#[test]
fn long_and_tangled_text_is_laid_out_whole() {
    let font = crisp(PIXEL).with_fallback(&crisp(WORLD));
    for piece in ["aא", "(א)a", "ب", "\u{5b8}", "\u{202e}a\u{2067}1", "語\u{fe0f} "] {
        let text = piece.repeat(20_000);
        let layout = Layout::new(&font, [&text]).with_wrap(100.0);
        assert_eq!(layout.letters().last().unwrap().range.end, text.len(), "{piece}");
        assert!(layout.bounds().size().is_finite());
    }
}

#[test]
fn damaged_fonts_are_refused_or_shape() {
    let text: String = recorded().map(|[text, ..]| text).collect();
    let fonts: Vec<Font> = damaged(WORLD, 300).filter_map(|bytes| Font::from_bytes(&bytes).ok()).collect();
    assert!((50..290).contains(&fonts.len()), "{} loaded", fonts.len());
    for font in fonts {
        let layout = Layout::new(&font.with_fallback(&Font::default()), [&text]).with_wrap(60.0);
        assert!(layout.letters().iter().all(|letter| text.get(letter.range.clone()).is_some()));
    }
}
