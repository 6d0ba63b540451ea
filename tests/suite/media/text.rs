//! Drawing in the built-in font.

use keyblit::testing::assert_golden;
use keyblit::{Align, Camera, Canvas, Color, Font, Shadow};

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
fn text_fades_as_one_thing_with_its_outline_and_shadow() {
    let shadow = Shadow::offset(2.0, 0.0).with_color(Color::BLUE).with_opacity(1.0);
    let row = |opacity: f32, alpha: u8, outline_width: f32| {
        let picture = on_black(7, 1, |canvas| {
            let text = canvas.text("..", (1.0, -7.0)).color(Color::rgba(0, 255, 0, alpha)).opacity(opacity);
            text.outline(Color::rgba(255, 0, 0, alpha)).outline_width(outline_width).shadow(shadow);
        });
        picture.to_rgba().chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect::<Vec<_>>()
    };
    let [none, r, g, b] = [[0; 3], [51, 0, 0], [0, 51, 0], [0, 0, 51]];
    assert_eq!(row(0.2, 255, 1.0), [r, g, r, g, r, b, b]);
    assert_eq!(row(1.0, 51, 1.0), [r, g, r, g, r, b, b], "also when both colours fade");
    assert_eq!(row(0.2, 255, 0.0), [none, g, none, g, none, b, none]);
}

#[test]
fn a_translucent_outline_is_even_where_neighbours_overlap() {
    let picture =
        on_black(5, 3, |canvas| _ = canvas.text("..", (1.0, -6.0)).outline(Color::rgba(255, 0, 0, 51)));
    for x in 0..5 {
        assert_eq!(picture.pixel((x, 0)), Some(Color::rgb(51, 0, 0)));
    }
    assert_eq!(picture.pixel((1, 1)), Some(Color::WHITE));
}

#[test]
fn fading_text_keeps_to_its_camera_clip_depth_and_layer() {
    let scene = |canvas: &mut Canvas, text: fn(&mut Canvas)| {
        canvas.with_layer(|canvas| {
            canvas.with_camera(Camera::at((10.0, 6.0)).with_zoom(2.0), |canvas| {
                canvas.with_sorting(|sorter| {
                    sorter.at(2.0, |canvas| _ = canvas.rect((0.0, 3.0, 20.0, 1.0), Color::GREEN));
                    sorter.at(1.0, |canvas| canvas.with_clip((0.0, 0.0, 9.0, 7.0), text));
                    sorter.at(0.0, |canvas| _ = canvas.rect((2.0, 0.0, 3.0, 12.0), Color::BLUE));
                });
            });
        });
    };
    let fading: fn(&mut Canvas) = |canvas| _ = canvas.text("H8", (1.0, 0.0)).outline(Color::RED).opacity(0.2);
    let by_hand: fn(&mut Canvas) = |canvas| {
        canvas.with_layer(|canvas| _ = canvas.text("H8", (1.0, 0.0)).outline(Color::RED)).opacity(0.2);
    };
    let picture = on_black(40, 24, |canvas| scene(canvas, fading));
    assert_eq!(picture, on_black(40, 24, |canvas| scene(canvas, by_hand)));
    let colors = [(2, 2), (4, 2), (2, 6), (18, 2), (2, 14)].map(|at| picture.pixel(at).unwrap());
    let [gray, purple] = [Color::rgb(51, 51, 51), Color::rgb(51, 0, 204)];
    assert_eq!(colors, [gray, purple, Color::GREEN, Color::BLACK, Color::BLACK]);
}

#[test]
fn text_that_starts_far_away_is_drawn_where_it_reaches() {
    let drawn = |draw: &dyn Fn(&mut Canvas)| on_black(6, 10, draw);
    let seven = drawn(&|canvas| _ = canvas.text(7, (0.0, 0.0)));
    let (tabs, lines, words) = ("\t".repeat(900) + "7", "\n".repeat(900) + "7\t", "1 ".repeat(900) + "7");
    assert_eq!(drawn(&|canvas| _ = canvas.text(&tabs, (-900.0 * 16.0, 0.0))), seven);
    assert_eq!(drawn(&|canvas| _ = canvas.text(&lines, (0.0, -9000.0))), seven);
    let last_of_many = drawn(&|canvas| _ = canvas.text(&words, (0.0, -9000.0)).wrap(6.0));
    assert_eq!(last_of_many, seven);
    let shadow = Shadow::offset(-5000.0, 0.0).with_color(Color::WHITE).with_opacity(1.0);
    assert_eq!(drawn(&|canvas| _ = canvas.text("7\t", (5000.0, 0.0)).shadow(shadow)), seven);
    let tall = Font::default().with_line_height(f32::MAX);
    assert_eq!(drawn(&|canvas| _ = canvas.text("7\t\n\n", (0.0, 0.0)).font(&tall)), seven);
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
