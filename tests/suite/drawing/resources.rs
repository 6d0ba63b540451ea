//! What the GPU holds: uploads, growth, freeing and recovery.

use std::cell::RefCell;
use std::rc::Rc;

use keyblit::{Blend, Color, Image, Surface, Tile, TileMap};

use super::{Stage, art, assert_same, distinct, letters};

#[test]
fn dropped_images_and_surfaces_are_freed() {
    let mut stage = Stage::new(8, 8);
    // Together these images would fill sixteen pages.
    let first = stage.frame(|canvas| {
        canvas.sprite(&Image::new(256, 256, Color::RED).unwrap(), (0.0, 0.0));
        canvas.surface(&Surface::new(64, 64).unwrap(), (0.0, 0.0));
    });
    let most = (0..1000).map(|_| stage.0.draw().unwrap().gpu_bytes).max();
    assert_eq!(most, Some(first.gpu_bytes));
}

#[test]
fn an_image_is_uploaded_once_and_then_only_its_edits() {
    let image = Rc::new(RefCell::new(distinct(100, 100)));
    let (mut stage, drawn) = (Stage::new(100, 100), Rc::clone(&image));
    assert_eq!(
        stage.frame(move |canvas| _ = canvas.sprite(&drawn.borrow(), (0.0, 0.0))).uploaded_bytes,
        40_000
    );
    assert_eq!(stage.0.draw().unwrap().uploaded_bytes, 0);

    image.borrow_mut().set_pixel((3, 4), Color::WHITE);
    image.borrow_mut().set_pixel((90, 80), Color::CYAN);
    stage.paint(Color::BLACK, |_| {});
    assert_eq!(stage.0.draw().unwrap().uploaded_bytes, 8);
    assert_same(&stage.picture(), &image.borrow());
}

#[test]
fn images_survive_the_atlas_growing() {
    let (mut stage, mut images) = (Stage::new(4, 1), Vec::new());
    for (color, wanted) in
        [(Color::RED, "r..."), (Color::GREEN, "rg.."), (Color::BLUE, "rgb."), (Color::CYAN, "rgbc")]
    {
        images.push(Image::new(1100, 1100, color).unwrap());
        let picture = stage.paint(Color::BLACK, |canvas| {
            for (x, image) in images.iter().enumerate() {
                canvas.sprite(image, (x as f32, 0.0)).size((1.0, 1.0));
            }
        });
        assert_eq!(letters(&picture), wanted);
    }
}

#[test]
fn after_a_lost_device_images_and_maps_return_and_surfaces_are_reported() {
    let mut map = TileMap::new([art("g")], 1, 1).unwrap();
    let layer = map.add_layer("ground");
    map.set(layer, (0, 0), Tile::new(0));
    let (mut stage, image, surface) = (Stage::new(3, 1), art("r"), Surface::new(1, 1).unwrap());
    stage.tick().paint(&surface, |canvas| canvas.clear(Color::BLUE));
    let shown = surface.clone();
    stage.frame(move |canvas| {
        canvas.sprite(&image, (0.0, 0.0));
        canvas.map(&map, (1.0, 0.0));
        canvas.surface(&shown, (2.0, 0.0));
    });

    for _ in 0..2 {
        assert_eq!(letters(&stage.picture()), "rgb");
        stage.0.lose_device();
        assert_eq!(letters(&stage.picture()), "rg.");
        stage.0.step(1);
        stage.tick().paint(&surface, |canvas| canvas.clear(Color::BLUE));
    }
}

#[test]
fn painting_without_frames_does_not_pile_up() {
    let (mut stage, surface) = (Stage::new(1, 1), Surface::new(300, 1).unwrap());
    for index in 0..300_000 {
        let color = if index < 299_700 { Color::RED } else { Color::GREEN };
        stage.tick().paint(&surface, |canvas| _ = canvas.pixel(((index % 300) as f32, 0.0), color));
    }
    assert_eq!(letters(&stage.tick().read(&surface).unwrap()), "g".repeat(300));
    // One atlas page and small buffers, where 300,000 quads at once would take 14 MB more.
    assert!(stage.0.draw().unwrap().gpu_bytes < 20 << 20);
}

#[test]
fn the_same_draws_show_what_has_changed_behind_them() {
    let image = Rc::new(RefCell::new(art("r")));
    let (mut stage, surface) = (Stage::new(2, 1), Surface::new(1, 1).unwrap());
    let (drawn, shown) = (Rc::clone(&image), surface.clone());
    stage.frame(move |canvas| {
        canvas.sprite(&drawn.borrow(), (0.0, 0.0));
        canvas.surface(&shown, (1.0, 0.0));
    });
    assert_eq!([letters(&stage.picture()), letters(&stage.picture())], ["r.", "r."]);
    image.borrow_mut().set_pixel((0, 0), Color::GREEN);
    assert_eq!(letters(&stage.picture()), "g.");

    stage.tick().paint(&surface, |canvas| canvas.clear(Color::BLACK));
    stage.tick().read(&surface).unwrap();
    for wanted in ["g?", "g?", "gb"] {
        stage
            .tick()
            .paint(&surface, |canvas| _ = canvas.pixel((0.0, 0.0), Color::rgb(0, 0, 85)).blend(Blend::Add));
        assert_eq!(letters(&stage.picture()), wanted);
    }
    stage.tick().paint(&surface, |canvas| canvas.clear(Color::RED));
    assert_eq!(letters(&stage.picture()), "gr");
    assert_eq!(letters(&stage.picture()), "gr");
    stage.tick().paint(&surface, |canvas| canvas.clear(Color::CYAN));
    stage.tick().read(&surface).unwrap();
    assert_eq!(letters(&stage.picture()), "gc");
}
