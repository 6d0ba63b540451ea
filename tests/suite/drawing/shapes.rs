use keyblit::{Camera, Canvas, Color, Image, Rect};

use super::{Stage, assert_same, letters, pixels};

/// One of Allegro's calls, whose rectangles include both corners.
fn allegro_call(canvas: &mut Canvas, name: &str, numbers: &[f32], color: Color) {
    let between = |x1: f32, y1: f32, x2: f32, y2: f32| {
        Rect::new(x1.min(x2), y1.min(y2), (x2 - x1).abs() + 1.0, (y2 - y1).abs() + 1.0)
    };
    match (name, numbers) {
        ("putpixel", &[x, y]) => canvas.pixel((x, y), color),
        ("line", &[x1, y1, x2, y2]) => canvas.line((x1, y1), (x2, y2), color),
        ("rect", &[x1, y1, x2, y2]) => canvas.rect(between(x1, y1, x2, y2), color).stroke(1.0),
        ("rectfill", &[x1, y1, x2, y2]) => canvas.rect(between(x1, y1, x2, y2), color),
        ("circle", &[x, y, radius]) => canvas.circle((x, y), radius, color).stroke(1.0),
        ("circlefill", &[x, y, radius]) => canvas.circle((x, y), radius, color),
        _ => panic!("unknown call {name} {numbers:?}"),
    };
}

#[test]
fn shapes_equal_allegros() {
    let numbers = |field: &str| field.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f32>>();
    let picture = Stage::new(320, 240).paint(Color::BLACK, |canvas| {
        for line in include_str!("../../data/allegro/primitives.tsv").lines().skip(1) {
            let fields: Vec<_> = line.split('\t').collect();
            let rgb = numbers(fields[2]);
            let color = Color::rgb(rgb[0] as u8, rgb[1] as u8, rgb[2] as u8);
            allegro_call(canvas, fields[0], &numbers(fields[1]), color);
        }
    });
    assert_same(&picture, &Image::load("tests/data/allegro/primitives.png").unwrap());
}

#[test]
fn a_thick_line_covers_its_ends_and_its_width() {
    let picture = Stage::new(6, 5).paint(Color::BLACK, |canvas| {
        canvas.line((1.0, 2.0), (4.0, 2.0), Color::RED).stroke(3.0);
    });
    assert_eq!(letters(&picture), "...... .rrrr. .rrrr. .rrrr. ......");
}

#[test]
fn a_line_from_far_away_keeps_its_pixels() {
    let picture = Stage::new(3, 3).paint(Color::BLACK, |canvas| {
        canvas.line((-1e6, -1e6), (1e6, 1e6), Color::RED);
        canvas.line((2.0, 0.0), (1e9, 0.0), Color::GREEN);
    });
    assert_eq!(letters(&picture), "r.g .r. ..r");
}

#[test]
fn a_thick_outline_lies_inside() {
    let mut stage = Stage::new(5, 5);
    let ring = stage.paint(Color::BLACK, |canvas| _ = canvas.circle((2.0, 2.0), 2.0, Color::RED).stroke(2.0));
    assert_eq!(letters(&ring), ".rrr. rrrrr rr.rr rrrrr .rrr.");
    let frame =
        stage.paint(Color::BLACK, |canvas| _ = canvas.rect((0.0, 0.0, 5.0, 5.0), Color::RED).stroke(2.0));
    assert_eq!(letters(&frame), "rrrrr rrrrr rr.rr rrrrr rrrrr");
}

#[test]
fn triangles_that_share_a_side_cover_each_pixel_once() {
    let half = Color::WHITE.with_opacity(0.5);
    let picture = Stage::new(8, 8).paint(Color::BLACK, |canvas| {
        canvas.triangle((0.0, 0.0), (8.0, 0.0), (0.0, 8.0), half);
        canvas.triangle((8.0, 8.0), (8.0, 0.0), (0.0, 8.0), half);
    });
    assert!(pixels(&picture).all(|(_, color)| color.r.abs_diff(128) <= 1));

    let wedge = Stage::new(4, 2).paint(Color::BLACK, |canvas| {
        canvas.triangle((0.0, 0.0), (4.0, 2.0), (0.0, 2.0), Color::RED);
    });
    assert_eq!(letters(&wedge), "r... rrr.");
}

#[test]
fn a_stroke_stays_visible_from_afar() {
    let picture = Stage::new(4, 4).paint(Color::BLACK, |canvas| {
        canvas.with_camera(Camera::at((200.0, 200.0)).with_zoom(0.01), |canvas| {
            canvas.rect((0.0, 0.0, 400.0, 400.0), Color::RED).stroke(1.0);
        });
    });
    assert_eq!(letters(&picture), "rrrr r..r r..r rrrr");
}
