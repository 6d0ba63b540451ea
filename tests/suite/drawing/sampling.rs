//! Faults of filtering and atlases that users of other libraries have reported.

use keyblit::{Color, Filter, Image};

use super::{Stage, art, assert_near, assert_same, distinct, letters, pixels};

#[test]
fn neighbours_in_the_atlas_do_not_bleed() {
    let sheet =
        Image::from_fn(24, 24, |x, y| if x / 8 == 1 && y / 8 == 1 { Color::RED } else { Color::GREEN });
    let cut_out = sheet.unwrap().region((8.0, 8.0, 8.0, 8.0));
    let [red, green] = [Color::RED, Color::GREEN].map(|color| Image::new(8, 8, color).unwrap());
    let mut stage = Stage::new(48, 48);
    for (image, filter) in [(&red, Filter::Smooth), (&cut_out, Filter::Smooth), (&cut_out, Filter::Nearest)] {
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.sprite(&green, (0.0, 0.0));
            canvas.clear(Color::BLACK);
            canvas.sprite(image, (24.3, 24.1)).centered().scale(3.3).rotation(0.4).filter(filter);
        });
        assert!(pixels(&picture).all(|(_, color)| color == Color::RED || color == Color::BLACK));
        assert!(pixels(&picture).filter(|(_, color)| *color == Color::RED).count().abs_diff(697) < 10);
    }
}

#[test]
fn whole_scales_give_equal_blocks() {
    let (mut stage, image) = (Stage::new(400, 64), distinct(16, 16));
    for scale in [4, 25, 64, 65, 300] {
        let picture =
            stage.paint(Color::BLACK, |canvas| _ = canvas.sprite(&image, (0.0, 0.0)).scale(scale as f32));
        let wanted =
            Image::from_fn(400, 64, |x, y| image.pixel((x / scale, y / scale)).unwrap_or(Color::BLACK));
        assert_same(&picture, &wanted.unwrap());
    }
}

#[test]
fn at_half_scale_the_later_texel_wins_the_tie() {
    let picture = Stage::new(2, 1).paint(Color::BLACK, |canvas| {
        canvas.sprite(&art("rrrr rgrb"), (0.0, 0.0)).scale(0.5);
    });
    assert_eq!(letters(&picture), "gb");
}

#[test]
fn transparent_black_leaves_no_dark_edge() {
    let picture = Stage::new(6, 6).paint(Color::WHITE, |canvas| {
        canvas.sprite(&art("____ _ww_ _ww_ ____"), (0.5, 0.5)).snap(false).filter(Filter::Smooth);
    });
    assert!(pixels(&picture).all(|(_, color)| color == Color::WHITE));
}

#[test]
fn a_key_leaves_no_fringe() {
    let image = art("mmmm mwwm mwwm mmmm").with_color_key(Color::MAGENTA);
    let picture = Stage::new(10, 10).paint(Color::BLACK, |canvas| {
        canvas.sprite(&image, (0.0, 0.0)).scale(2.5).filter(Filter::Smooth);
    });
    assert!(pixels(&picture).all(|(_, color)| color.r == color.g && color.g == color.b));
    // The pixel's centre is at texel 1.0, halfway between the key and white.
    assert_near(picture.pixel((2, 5)).unwrap(), Color::GRAY, 1);
}

#[test]
fn each_draw_keeps_its_own_filter() {
    let image = art(".w");
    let picture = Stage::new(4, 2).paint(Color::BLUE, |canvas| {
        canvas.sprite(&image, (0.0, 0.0)).size((4.0, 1.0));
        canvas.sprite(&image, (0.0, 1.0)).size((4.0, 1.0)).filter(Filter::Smooth);
    });
    assert_eq!(letters(&picture), "..ww .??w");
    assert_near(picture.pixel((1, 1)).unwrap(), Color::rgb(64, 64, 64), 1);
    assert_near(picture.pixel((2, 1)).unwrap(), Color::rgb(191, 191, 191), 1);
}

#[test]
fn smoothing_crosses_the_pieces_of_a_large_image() {
    let halves = Image::from_fn(3000, 1, |x, _| if x < 2048 { Color::BLACK } else { Color::WHITE }).unwrap();
    let picture = Stage::new(3, 1).paint(Color::BLUE, |canvas| {
        canvas.sprite(&halves, (-2046.5, 0.0)).snap(false).filter(Filter::Smooth);
    });
    assert_eq!(letters(&picture), ".?w");
    assert_near(picture.pixel((1, 0)).unwrap(), Color::GRAY, 1);
}

#[test]
fn a_flipped_tile_takes_the_later_texel_as_a_sprite_does() {
    let (mut stage, image) = (Stage::new(4, 4), distinct(8, 8));
    let camera = keyblit::Camera::at((4.0, 4.0)).with_zoom(0.5);
    for (x, y) in [(true, false), (false, true), (true, true)] {
        let mut map = keyblit::TileMap::new([image.clone()], 1, 1).unwrap();
        let layer = map.add_layer("ground");
        map.set(layer, (0, 0), keyblit::Tile::new(0).with_flip_x(x).with_flip_y(y));
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.with_camera(camera, |canvas| _ = canvas.map(&map, (0.0, 0.0)))
        });
        let later = |pixel: i32, is_flipped| if is_flipped { 7 - 2 * pixel } else { 2 * pixel + 1 };
        let wanted =
            Image::from_fn(4, 4, |column, row| image.pixel((later(column, x), later(row, y))).unwrap());
        assert_same(&picture, &wanted.unwrap());
    }
}
