//! Drawing in the built-in font.

use keyblit::testing::assert_golden;
use keyblit::{Align, Camera, Color, Font, Shadow};

use super::{on_black, rows};

#[test]
fn a_line_starts_one_row_above_the_capitals() {
    let picture = on_black(12, 10, |canvas| _ = canvas.text("Tj", (1.0, 0.0)));
    let expected = "
        ............
        .#####..#...
        ...#........
        ...#....#...
        ...#....#...
        ...#....#...
        ...#....#...
        ...#....#...
        ........#...
        .......#....";
    assert_eq!(rows(&picture), expected.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn a_missing_character_is_a_box() {
    let picture = on_black(12, 9, |canvas| _ = canvas.text("語🦀", (0.0, 0.0)));
    let rows = rows(&picture);
    assert_eq!([&rows[1], &rows[7]], ["#####.#####."; 2]);
    assert_eq!(rows[2..7], ["#...#.#...#."; 5]);
}

#[test]
fn ascii_and_latin_1_each_have_a_glyph_of_their_own() {
    let characters: Vec<char> =
        ('!'..='~').chain('¡'..='ÿ').filter(|&c| c != '\u{ad}').chain(['語']).collect();
    let sheet = on_black(12, 12 * characters.len() as u32, |canvas| {
        for (index, character) in characters.iter().enumerate() {
            canvas.text(character, (0.0, 1.0 + 12.0 * index as f32));
        }
    });
    let cells = sheet.split(12, 12).unwrap();
    for (index, cell) in cells.iter().enumerate() {
        assert_eq!(cells.iter().position(|other| other == cell), Some(index), "{}", characters[index]);
    }
}

#[test]
fn each_line_is_aligned_by_itself() {
    // The bar of a T is 5 of the 6 pixels that it advances by.
    let bars = |align| {
        let rows =
            rows(&on_black(24, 12, |canvas| _ = canvas.text("T TT", (12.0, 0.0)).wrap(12.0).align(align)));
        [rows[1].clone(), rows[11].clone()]
    };
    assert_eq!(bars(Align::Left), ["............#####.......", "............#####.#####."]);
    assert_eq!(bars(Align::Center), [".........#####..........", "......#####.#####......."]);
    assert_eq!(bars(Align::Right), ["......#####.............", "#####.#####............."]);
}

#[test]
fn outlines_and_shadows_lie_behind_every_glyph() {
    let picture = on_black(7, 4, |canvas| {
        let shadow = Shadow::offset(2.0, 1.0).with_color(Color::BLUE).with_opacity(1.0);
        canvas.text("..", (1.0, -6.0)).color(Color::GREEN).outline(Color::RED).shadow(shadow);
    });
    assert_eq!(rows(&picture), ["rrrrr..", "rgrgrbb", "rrrrrbb", "..bbbbb"]);
}

#[test]
fn an_outline_scales_with_the_text() {
    let wide =
        on_black(5, 5, |canvas| _ = canvas.text(".", (2.0, -5.0)).outline(Color::RED).outline_width(2.0));
    assert_eq!(rows(&wide), [".rrr.", "rrrrr", "rr#rr", "rrrrr", ".rrr."]);
    let scaled = on_black(7, 3, |canvas| _ = canvas.text(".", (2.0, -12.0)).outline(Color::RED).scale(2.0));
    assert_eq!(rows(&scaled), ["rrrrrr.", "rrrrrr.", "rr##rr."]);
}

#[test]
fn scale_is_size_and_wrapping_is_after_it() {
    let scaled = on_black(60, 40, |canvas| _ = canvas.text("11 22", (0.0, 0.0)).scale(2.0).wrap(55.0));
    let font = Font::default().with_size(20.0);
    assert_eq!(scaled, on_black(60, 40, |canvas| _ = canvas.text("11\n22", (0.0, 0.0)).font(&font)));
}

#[test]
fn text_moves_as_one_piece() {
    // At this scale glyphs start on half pixels, so snapping each by itself would shift some of them.
    let at = |x| on_black(40, 16, |canvas| _ = canvas.text("circle", (x, 0.0)).scale(1.5));
    assert_eq!(at(0.6), at(1.0));
    assert_eq!(at(1.4), at(1.0));
    assert_ne!(at(1.5), at(1.0));
}

#[test]
fn text_follows_the_camera() {
    let camera = Camera::at((105.0, 55.0)).with_zoom(2.0);
    let zoomed =
        on_black(20, 20, |canvas| canvas.with_camera(camera, |canvas| _ = canvas.text(7, (100.0, 50.0))));
    assert_eq!(zoomed, on_black(20, 20, |canvas| _ = canvas.text("7", (0.0, 0.0)).scale(2.0)));
}

#[test]
fn numbers_that_make_no_sense_draw_nothing() {
    let picture = on_black(8, 8, |canvas| {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            canvas.text("#", (bad, 0.0));
            canvas.text("#", (0.0, 0.0)).scale(bad);
        }
        canvas.text("#", (0.0, 0.0)).scale(0.0);
        canvas.text("#", (8.0, 8.0)).scale(-1.0);
    });
    assert_eq!(rows(&picture), ["........"; 8]);
}

#[test]
fn the_built_in_font_is_frozen() {
    let beyond = "ŒœŠšŸŽž–—‘’“”„•…€™−←↑→↓▲▶▼◀★♥✓語";
    let characters: Vec<char> = ('!'..='~').chain('¡'..='ÿ').chain(beyond.chars()).collect();
    let picture = on_black(240, 112, |canvas| {
        for (line, characters) in characters.chunks(32).enumerate() {
            canvas.text(String::from_iter(characters), (2.0, 2.0 + 12.0 * line as f32));
        }
        canvas
            .text("Jackdaws love my big sphinx of quartz, at 09:45. ¿Déjà vu? Größe (x < 10)!", (2.0, 90.0))
            .wrap(236.0);
    });
    assert_golden(&picture, "tests/golden/media/built-in-font.png");
}
