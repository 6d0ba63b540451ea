//! GPU memory and uploads follow what frames draw and change.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use keyblit::{Color, Image, Tile, TileMap};

use super::{Stage, assert_same, distinct};

const MIB: u64 = 1 << 20;

#[test]
fn a_slide_show_stays_within_the_budget_and_gives_its_memory_back() {
    let color = |number: usize| Color::rgb(number as u8, 0, 255);
    let slides: Vec<_> = (0..24).map(|number| Image::new(1100, 1100, color(number)).unwrap()).collect();
    let mut stage = Stage::new(4, 4);
    for (number, slide) in slides.iter().enumerate().chain([(0, &slides[0])]) {
        let slide = slide.clone();
        assert!(stage.frame(move |canvas| _ = canvas.sprite(&slide, (0.0, 0.0))).gpu_bytes < 129 * MIB);
        assert_eq!(stage.picture().pixel((3, 3)), Some(color(number)));
    }

    // It lands on whichever page has room, and must move to the first.
    let small = distinct(4, 4);
    let shown = small.clone();
    stage.frame(move |canvas| _ = canvas.sprite(&shown, (0.0, 0.0)));
    drop(slides);
    // Frames that repeat the last one are not drawn, and must tidy all the same.
    (0..200).for_each(|_| assert_same(&stage.picture(), &small));
    assert!(stage.0.draw().unwrap().gpu_bytes < 17 * MIB);
    assert_same(&stage.picture(), &small);
}

#[test]
fn the_memory_of_one_busy_frame_comes_back() {
    let mut stage = Stage::new(4, 4);
    let quiet = |canvas: &mut keyblit::Canvas| _ = canvas.pixel((0.0, 0.0), Color::RED);
    let before = stage.frame(quiet).gpu_bytes;
    assert!(stage.frame(move |canvas| (0..100_000).for_each(|_| quiet(canvas))).gpu_bytes > before + 4 * MIB);
    stage.frame(quiet);
    assert_eq!((0..130).map(|_| stage.0.draw().unwrap().gpu_bytes).last(), Some(before));
}

#[test]
fn scattered_edits_upload_about_what_changed() {
    let image = Rc::new(RefCell::new(distinct(600, 600)));
    let (mut stage, drawn) = (Stage::new(600, 600), Rc::clone(&image));
    stage.frame(move |canvas| _ = canvas.sprite(&drawn.borrow(), (0.0, 0.0)));
    for (count, step) in [(33, 18), (100, 6), (600, 1)] {
        for index in 0..count {
            image.borrow_mut().set_pixel((index * step, 599 - index * step), Color::rgb(step as u8, 1, 2));
        }
        let uploaded = stage.0.draw().unwrap().uploaded_bytes;
        assert!(uploaded <= 80 * 16 * 16 * 4, "{count} pixels upload {uploaded} bytes");
        assert_same(&stage.picture(), &image.borrow());
    }
}

#[test]
fn animated_tiles_upload_only_themselves() {
    let color = |index: u32| Color::rgb(index as u8, (index >> 8) as u8, 0);
    let mut map =
        TileMap::new((0..4096).map(|index| Image::new(16, 16, color(index)).unwrap()), 40, 1).unwrap();
    let layer = map.add_layer("ground");
    let (tick, spread) = (Duration::from_secs(1) / 60, |column: u32| column * 101 + 2);
    for column in 0..40 {
        map.set(layer, (column as i32, 0), Tile::new(spread(column)));
        map.set_animation(spread(column), [(0, tick), (1, tick)]).unwrap();
    }
    let map = Rc::new(RefCell::new(map));
    let (mut stage, drawn) = (Stage::new(40 * 16, 1), Rc::clone(&map));
    stage.frame(move |canvas| _ = canvas.map(&drawn.borrow(), (0.0, 0.0)));

    for shown in 5..9 {
        map.borrow_mut().set_animation(spread(7), [(shown, tick)]).unwrap();
        assert!(stage.0.step(1).draw().unwrap().uploaded_bytes <= 40 * 16 * 16 * 4);
        assert_eq!(stage.picture().pixel((7 * 16, 0)), Some(color(shown)));
    }
    map.borrow_mut().set_animation(spread(7), []).unwrap();
    assert_eq!(stage.picture().pixel((7 * 16, 0)), Some(color(spread(7))));
}
