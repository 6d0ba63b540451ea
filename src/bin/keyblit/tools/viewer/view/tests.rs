use std::fs;
use std::path::Path;

use keyblit::testing::{Harness, explore};
use keyblit::{Event, MouseButton};

use super::*;

fn open(path: impl AsRef<Path>) -> Harness<Viewer> {
    let document = Watched::load(path).unwrap();
    Harness::new(Config::new("view", 640, 400), |tick| Viewer::new(document, tick)).unwrap()
}

fn color_at(harness: &mut Harness<Viewer>, point: (f32, f32)) -> Color {
    let screen = harness.tick().size();
    let on_screen = harness.game().lens.camera(screen).to_screen(point, screen);
    harness.picture().pixel(on_screen.as_ivec2()).unwrap()
}

#[test]
fn a_map_is_shown_with_its_layers_front_first() {
    let mut harness = open("tests/data/tiled/made/groups_offsets.tmx");
    harness.tap(Key::Digit4).step(1).assert_golden("tests/golden/files/view-map.png");
}

#[test]
fn a_world_is_shown_whole_and_a_layer_is_switched_in_every_level() {
    let mut harness = open("examples/ldtk/assets/hills.ldtk");
    assert_eq!(harness.game().bounds, Rect::new(0.0, 0.0, 1440.0, 192.0));
    // The second layer from the front holds the IntGrid's values.
    harness.tap(Key::Digit2).step(1);
    for x in [40.0, 520.0, 1000.0] {
        assert_eq!(color_at(&mut harness, (x, 180.0)), Color::hex(0x6b4038));
    }
}

#[test]
fn tab_shows_the_next_world() {
    let world = |name, width| {
        let level =
            format!(r#"{{"identifier": "A", "uid": 0, "pxWid": {width}, "pxHei": 8, "layerInstances": []}}"#);
        format!(r#"{{"identifier": "{name}", "levels": [{level}]}}"#)
    };
    let folder = tempfile::tempdir().unwrap();
    let (path, worlds) = (folder.path().join("two.ldtk"), [world("Day", 16), world("Night", 24)].join(","));
    fs::write(&path, format!(r#"{{"defs": {{"tilesets": [], "layers": []}}, "worlds": [{worlds}]}}"#))
        .unwrap();
    let mut harness = open(path);
    assert_eq!([(); 3].map(|()| harness.tap(Key::Tab).step(2).game().bounds.width), [24.0, 16.0, 24.0]);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_a_drag_pans() {
    let mut harness = open("tests/data/images/rgb.bmp");
    let state = |harness: &Harness<Viewer>, x, y| {
        let lens = &harness.game().lens;
        (lens.zoom(), (lens.to_world(Vec2::new(x, y)) * 1024.0).round() / 1024.0)
    };
    // The 13x7 picture is in the middle of 640x376.
    let held = Vec2::new(3.5, 1.5);
    assert_eq!(state(&harness, 224.0, 124.0), (32.0, held));
    assert_eq!(color_at(&mut harness, held.into()), Color::rgb(60, 40, 200));

    harness.point_at((224.0, 124.0)).send(Event::Wheel(Vec2::new(0.0, -2.0))).step(1);
    assert_eq!(state(&harness, 224.0, 124.0), (24.0, held));
    harness
        .hold(MouseButton::Left)
        .step(1)
        .point_at((256.0, 108.0))
        .step(1)
        .release(MouseButton::Left)
        .step(1);
    harness.point_at((0.0, 0.0)).step(1);
    assert_eq!(state(&harness, 256.0, 108.0), (24.0, held));

    assert_eq!(state(harness.tap(Key::Digit0).step(1), 0.0, 0.0).0, 1.0);
    assert_eq!(state(harness.tap(Key::F).step(1), 224.0, 124.0), (32.0, held));
}

#[test]
fn animations_play_pause_step_and_can_be_chosen() {
    let mut harness = open("tests/data/sheets/array.json");
    let width = |harness: &Harness<Viewer>| harness.game().animation.image().width();
    assert_eq!([width(&harness), width(harness.step(6))], [2, 4]);
    assert_eq!(width(harness.tap(Key::Space).step(12)), 4);
    assert_eq!(width(harness.tap(Key::Period).step(30)), 3);
    assert_eq!(width(harness.tap(Key::Period).step(1)), 2);
    assert_eq!(width(harness.tap(Key::Tab).step(1)), 3);
    assert_eq!(harness.game().animation_name.as_deref(), Some("nod"));
    harness.point_at((40.0, MARGIN + 1.5 * ROW_HEIGHT)).tap(MouseButton::Left).step(1);
    assert_eq!((harness.game().animation_name.as_deref(), width(&harness)), (None, 2));
}

#[test]
fn a_reload_keeps_the_switches_and_a_broken_file_keeps_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let save = |names: &[&str]| {
        let layer = |name| format!(r#"<imagelayer name="{name}"><image source="{name}.png"/></imagelayer>"#);
        let layers: String = names.iter().map(layer).collect();
        let map = format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{layers}</map>"#);
        fs::write(folder.path().join("map.tmx"), map).unwrap();
    };
    for (name, color) in [("red.png", Color::RED), ("green.png", Color::GREEN), ("blue.png", Color::BLUE)] {
        Image::new(8, 8, color).unwrap().save(folder.path().join(name)).unwrap();
    }
    save(&["red", "green"]);
    let mut harness = open(folder.path().join("map.tmx"));
    let low = (4.0, 7.0);
    assert_eq!(color_at(&mut harness, low), Color::GREEN);
    assert_eq!(color_at(harness.tap(Key::Digit1).step(1), low), Color::RED);

    save(&["red", "blue", "green"]);
    assert_eq!(color_at(harness.step(30), low), Color::BLUE);

    fs::write(folder.path().join("blue.png"), "").unwrap();
    assert_eq!(color_at(harness.step(30), low), Color::BLUE);
    assert_eq!(harness.picture().pixel((270, 10)), Some(ALARM));
}

#[test]
fn no_input_breaks_the_viewer() -> Result {
    for path in ["tests/data/tiled/made/groups_offsets.tmx", "examples/platformer/assets/sprites.json"] {
        let config = Config::new("view", 640, 400).with_scaling(keyblit::Scaling::Follow);
        explore(config, |tick| Viewer::new(Watched::load(path)?, tick)).run(10_000)?;
    }
    Ok(())
}
