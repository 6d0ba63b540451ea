//! Colours and the equations of the blend modes.

use keyblit::{Blend, Color, Image};

use super::{Stage, art, assert_near, pixels};

#[test]
fn opaque_colours_keep_their_bytes() {
    let brick = Color::rgb(160, 32, 32);
    let picture = Stage::new(4, 1).paint(brick, |canvas| {
        canvas.rect((1.0, 0.0, 3.0, 1.0), Color::BLUE);
        canvas.rect((1.0, 0.0, 1.0, 1.0), brick);
        canvas.sprite(&Image::new(1, 1, brick).unwrap(), (2.0, 0.0));
        canvas.sprite(&art("w"), (3.0, 0.0)).tint(brick);
    });
    assert!(pixels(&picture).all(|(_, color)| color == brick));
}

#[test]
fn blending_is_on_srgb_values() {
    let picture = Stage::new(1, 1).paint(Color::WHITE, |canvas| {
        canvas.pixel((0.0, 0.0), Color::rgba(0, 0, 0, 128));
    });
    assert_near(picture.pixel((0, 0)).unwrap(), Color::rgb(127, 127, 127), 1);
}

#[test]
fn each_mode_follows_its_equation() {
    // The source's alpha is 0.6, so premultiplied it is (120, 60, 0).
    let source = Image::new(1, 1, Color::rgba(200, 100, 0, 153)).unwrap();
    let mut stage = Stage::new(1, 1);
    for (blend, wanted) in [
        (Blend::Normal, Color::rgb(200, 80, 40)),
        (Blend::Add, Color::rgb(255, 110, 100)),
        (Blend::Multiply, Color::rgb(174, 32, 40)),
        (Blend::Erase, Color::rgba(200, 50, 100, 102)),
        (Blend::Replace, Color::rgba(200, 100, 0, 153)),
    ] {
        let picture = stage
            .paint(Color::rgb(200, 50, 100), |canvas| _ = canvas.sprite(&source, (0.0, 0.0)).blend(blend));
        assert_near(picture.pixel((0, 0)).unwrap(), wanted, 1);
    }
}

#[test]
fn a_fill_moves_the_colour_and_keeps_the_alpha() {
    let image = Image::new(1, 1, Color::rgba(200, 100, 0, 153)).unwrap();
    let picture = Stage::new(2, 1).paint(Color::TRANSPARENT, |canvas| {
        canvas.sprite(&image, (0.0, 0.0)).fill(Color::WHITE, 1.0);
        canvas.sprite(&image, (1.0, 0.0)).fill(Color::rgb(0, 100, 200), 0.2);
    });
    assert_near(picture.pixel((0, 0)).unwrap(), Color::rgba(255, 255, 255, 153), 1);
    assert_near(picture.pixel((1, 0)).unwrap(), Color::rgba(160, 100, 40, 153), 1);
}

#[test]
fn a_layer_fades_as_one() {
    let picture = Stage::new(3, 1).paint(Color::BLACK, |canvas| {
        let both = |canvas: &mut keyblit::Canvas| {
            canvas.rect((0.0, 0.0, 2.0, 1.0), Color::RED);
            canvas.rect((1.0, 0.0, 1.0, 1.0), Color::GREEN);
        };
        canvas.with_layer(both).opacity(0.2);
    });
    for (x, wanted) in [Color::rgb(51, 0, 0), Color::rgb(0, 51, 0), Color::BLACK].into_iter().enumerate() {
        assert_near(picture.pixel((x as i32, 0)).unwrap(), wanted, 1);
    }
}
