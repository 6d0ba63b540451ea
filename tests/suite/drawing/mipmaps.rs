use keyblit::{Canvas, Color, Filter, Image};

use super::{Stage, art, assert_near, assert_same, distinct, pixels};

/// A white line in every fourth column.
fn stripes() -> Image {
    Image::from_fn(600, 600, |x, _| if x % 4 == 0 { Color::WHITE } else { Color::BLACK }).unwrap()
}

#[test]
fn fine_stripes_become_an_even_grey_at_any_small_size_and_place() {
    let (mut stage, stripes) = (Stage::new(16, 16), stripes());
    let mut worst = |filter: Filter| {
        let errors = (0..12).map(|step| {
            let picture = stage.paint(Color::RED, |canvas| {
                let sprite = canvas.sprite(&stripes, (8.0 + 0.13 * step as f32, 8.0)).centered().snap(false);
                sprite.scale(0.045 + 0.004 * step as f32).rotation(0.1 * step as f32).filter(filter);
            });
            pixels(&picture).map(|(_, color)| color.g.abs_diff(64)).max().unwrap()
        });
        errors.max().unwrap()
    };
    assert!(worst(Filter::Mipmapped) <= 12, "{}", worst(Filter::Mipmapped));
    assert!(worst(Filter::Smooth) > 100);
}

#[test]
fn a_squashed_image_stays_sharp_along_its_other_axis() {
    let picture = Stage::new(4, 1).paint(Color::RED, |canvas| {
        canvas.sprite(&stripes(), (0.0, 0.0)).size((600.0, 1.0)).filter(Filter::Mipmapped);
    });
    assert_same(&picture, &art("w..."));
}

#[test]
fn neither_a_key_nor_a_neighbouring_frame_bleeds_in() {
    let color = |x: i32, y: i32| match (x, y % 2) {
        (..32, _) => Color::GREEN,
        (_, 0) => Color::MAGENTA,
        _ => Color::RED,
    };
    let sheet = Image::from_fn(64, 32, color).unwrap().with_color_key(Color::MAGENTA);
    let picture = Stage::new(2, 2).paint(Color::BLACK, |canvas| {
        let frame = canvas.sprite(&sheet, (0.0, 0.0)).source((32.0, 0.0, 32.0, 32.0));
        frame.size((2.0, 2.0)).filter(Filter::Mipmapped);
    });
    pixels(&picture).for_each(|(_, color)| assert_near(color, Color::rgb(128, 0, 0), 1));
}

#[test]
fn at_full_size_it_is_smooth_and_an_edit_shows_at_every_size() {
    let (mut stage, mut image) = (Stage::new(8, 8), distinct(4, 4));
    let [smooth, mipmapped] = [Filter::Smooth, Filter::Mipmapped].map(|filter| {
        stage.paint(Color::BLACK, |canvas| _ = canvas.sprite(&image, (0.0, 0.0)).scale(2.0).filter(filter))
    });
    assert_same(&mipmapped, &smooth);

    for color in [Color::RED, Color::BLUE] {
        (0..16).for_each(|index| image.set_pixel((index % 4, index / 4), color));
        let draw =
            |canvas: &mut Canvas| _ = canvas.sprite(&image, (0.0, 0.0)).scale(0.25).filter(Filter::Mipmapped);
        assert_eq!(stage.paint(Color::BLACK, draw).pixel((0, 0)), Some(color));
    }
}
