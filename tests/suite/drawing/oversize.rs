//! Shapes and sprites that are far larger than the picture.

use keyblit::{Camera, Canvas, Color};

use super::{Stage, art, letters};

const FAR: f32 = 1e9;

#[test]
fn enormous_shapes_follow_the_rules_of_small_ones() {
    type Draw = fn(&mut Canvas);
    let cases: [(Draw, &str); 8] = [
        (|canvas| _ = canvas.circle((2.0, 1.0), FAR, Color::RED), "rrrrr rrrrr rrrrr"),
        (|canvas| _ = canvas.circle((2.0, 1.0), FAR, Color::RED).stroke(9.0), "..... ..... ....."),
        (|canvas| _ = canvas.circle((2.0, 1.0), 70_000.0, Color::RED).stroke(69_999.0), "rr.rr r...r rr.rr"),
        (|canvas| _ = canvas.circle((-FAR, 1.0), FAR, Color::RED), "r.... r.... r...."),
        (
            |canvas| _ = canvas.rect((-FAR, -FAR, 2.0 * FAR, 2.0 * FAR), Color::RED).snap(false),
            "rrrrr rrrrr rrrrr",
        ),
        (|canvas| _ = canvas.line((-FAR, -FAR), (FAR, FAR), Color::RED), "r.... .r... ..r.."),
        (|canvas| _ = canvas.line((-FAR, -FAR), (FAR, FAR), Color::RED).stroke(2.0), "rr... rrr.. .rrr."),
        (|canvas| _ = canvas.line((1.0, 0.0), (2.0, 1.0), Color::RED).stroke(FAR), ".rrr. rrr.. rr..."),
    ];
    let mut stage = Stage::new(5, 3);
    for (index, (draw, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(letters(&stage.paint(Color::BLACK, draw)), wanted, "case {index}");
    }
}

#[test]
fn enormous_things_fill_a_turned_camera() {
    let (mut stage, camera) = (Stage::new(5, 3), Camera::at((0.0, 0.0)).with_rotation(0.7));
    let rect = |canvas: &mut Canvas| _ = canvas.rect((-FAR, -FAR, 2.0 * FAR, 2.0 * FAR), Color::RED);
    let triangle =
        |canvas: &mut Canvas| _ = canvas.triangle((-FAR, -FAR), (FAR, -FAR), (0.0, FAR), Color::RED);
    let sprite =
        |canvas: &mut Canvas| _ = canvas.sprite(&art("ggg grg ggg"), (0.0, 0.0)).centered().scale(FAR);
    for draw in [rect, triangle, sprite] {
        let picture = stage.paint(Color::BLACK, |canvas| canvas.with_camera(camera, draw));
        assert_eq!(letters(&picture), "rrrrr rrrrr rrrrr");
    }
}

#[test]
fn an_enormous_sprite_keeps_its_texels() {
    let picture = Stage::new(4, 2).paint(Color::BLACK, |canvas| {
        canvas.sprite(&art("rg bw"), (1.0, 1.0)).centered().scale(40_000.0);
    });
    assert_eq!(letters(&picture), "rggg bwww");
}
