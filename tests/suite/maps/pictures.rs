//! Drawing Tiled's files.

use keyblit::testing::render;
use keyblit::{Camera, Color, Image, Random, TileMap, Vec2};

use super::{cells, load, tmx};

fn square() -> Image {
    Image::load("tests/data/tiled/made/art/square.png").unwrap()
}

/// The greatest difference of two colours' premultiplied channels.
fn distance(a: Color, b: Color) -> u32 {
    let channels =
        |it: Color| [it.r, it.g, it.b, 255].map(|value| (u32::from(value) * u32::from(it.a) + 127) / 255);
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn maps_look_as_tiled_drew_them() {
    let mut wrong = Vec::new();
    let rows: Vec<_> = include_str!("../../data/tiled/made.tsv").lines().skip(1).collect();
    for row in &rows {
        let [name, left, top, _, _, kind] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let map = TileMap::load(format!("tests/data/tiled/made/{name}")).unwrap();
        let expected = Image::load(format!("tests/data/tiled/made/{name}.expected.png")).unwrap();
        let corner = Vec2::new(left.parse().unwrap(), top.parse().unwrap());
        let (width, height) = (expected.width(), expected.height());
        let picture = render(width, height, |canvas| _ = canvas.map(&map, -corner).parallax(false)).unwrap();

        let tolerance = if kind == "exact" { 0 } else { 2 };
        let allowed = if kind == "resampled" { width * height / 20 } else { 0 };
        let differs = |&at: &_| distance(picture.pixel(at).unwrap(), expected.pixel(at).unwrap()) > tolerance;
        let count = cells(0..width as i32, 0..height as i32).filter(differs).count();
        if count > allowed as usize {
            wrong.push(format!("{name}: {count} pixels"));
        }
    }
    assert!(rows.len() > 50 && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_part_of_an_image_is_scaled_to_the_grid() {
    let part = square().region((16.0, 4.0, 8.0, 4.0));
    for (mode, top, height) in [("stretch", 0.0, 16.0), ("preserve-aspect-fit", 4.0, 8.0)] {
        let body = format!(
            r#"<tileset firstgid="9" tilerendersize="grid" fillmode="{mode}">
            <tile id="0" x="16" y="4" width="8" height="4"><image source="square.png"/></tile></tileset>
            <layer width="2" height="1"><data encoding="csv">0,9</data></layer>"#
        );
        let map = load(&[("map.tmx", &tmx("", &body))]).unwrap();
        let expected = render(32, 16, |canvas| _ = canvas.sprite(&part, (16.0, top)).size((16.0, height)));
        assert_eq!(
            render(32, 16, |canvas| _ = canvas.map(&map, Vec2::ZERO)).unwrap(),
            expected.unwrap(),
            "{mode}"
        );
    }
}

/// The pixel at (8, 8) over grey, where the first tile is drawn by `body`.
fn over_gray(body: &str) -> Color {
    let map = load(&[("map.tmx", &tmx("", body))]).unwrap();
    let picture = render(16, 16, |canvas| {
        canvas.clear(Color::GRAY);
        canvas.map(&map, Vec2::ZERO);
    });
    picture.unwrap().pixel((8, 8)).unwrap()
}

#[test]
fn blend_modes_and_an_objects_opacity_apply() {
    let art = square().pixel((8, 8)).unwrap();
    let each = |change: fn(u8) -> u8| Color::rgb(change(art.r), change(art.g), change(art.b));
    let layer = |mode| {
        format!(r#"<layer mode="{mode}" width="2" height="1"><data encoding="csv">1,0</data></layer>"#)
    };
    let object = |attribute| format!(r#"<objectgroup><object gid="1" y="16" {attribute}/></objectgroup>"#);
    for (body, expected) in [
        (layer("add"), each(|value| value.saturating_add(128))),
        (layer("multiply"), each(|value| value / 2)),
        (layer("screen"), each(|value| 128 + value / 2)),
        (layer("color-burn"), art),
        (object(r#"opacity="0.5""#), each(|value| value.midpoint(128))),
        (object(r#"visible="0""#), Color::GRAY),
    ] {
        let color = over_gray(&body);
        assert!(distance(color, expected) <= 1, "{body}: {color:?}, not {expected:?}");
    }
}

#[test]
fn parallax_starts_at_its_origin_and_multiplies_through_groups() {
    let body = r#"<group parallaxx="0.5">
        <imagelayer parallaxx="0.5" repeatx="1"><image source="square.png"/></imagelayer></group>
        <layer width="2" height="1"><data encoding="csv">1,1</data></layer>"#;
    let map = load(&[("map.tmx", &tmx(r#"parallaxoriginx="100""#, body))]).unwrap();
    let camera = Camera::at((20.0, 16.0));
    let picture = render(64, 32, |canvas| {
        canvas.with_camera(camera, |canvas| _ = canvas.map(&map, Vec2::ZERO).layers(1..2))
    });
    // The image lags three quarters of -80, and the view starts at -12: a copy starts at -48, so at 16.
    let art = square();
    assert_eq!(
        picture.unwrap(),
        Image::from_fn(64, 32, |x, y| art.pixel(((x + 48) % 64, y)).unwrap()).unwrap()
    );
}

#[test]
fn a_json_image_layer_repeats() {
    let map = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "imagelayer", "image": "square.png",
            "repeatx": true, "repeaty": true, "offsety": 3}]}"#;
    let (map, art) = (load(&[("map.tmj", map)]).unwrap(), square());
    let expected = Image::from_fn(100, 70, |x, y| art.pixel((x % 64, (y + 29) % 32)).unwrap());
    assert_eq!(render(100, 70, |canvas| _ = canvas.map(&map, Vec2::ZERO)).unwrap(), expected.unwrap());
}

#[test]
fn objects_in_view_are_all_found_and_painted_from_the_top_down() {
    let mut random = Random::new(3);
    let mut places: Vec<_> =
        (0..3000).map(|_| (random.int(0..8), random.int(-400..400), random.int(-300..300))).collect();
    let object = |(tile, x, y): &_| format!(r#"<object gid="{}" x="{x}" y="{y}"/>"#, tile + 1);
    let body = format!("<objectgroup>{}</objectgroup>", places.iter().map(object).collect::<String>());
    let map = load(&[("map.tmx", &tmx("", &body))]).unwrap();

    places.sort_by_key(|&(_, _, y)| y);
    let tiles = square().split(16, 16).unwrap();
    let expected = render(150, 100, |canvas| {
        for (tile, x, y) in places {
            canvas.sprite(&tiles[tile as usize], (x as f32, y as f32 - 16.0));
        }
    });
    assert_eq!(render(150, 100, |canvas| _ = canvas.map(&map, Vec2::ZERO)).unwrap(), expected.unwrap());
}
