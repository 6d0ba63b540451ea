use keyblit::{Animation, Color, Image, Rect, SpriteSheet, Vec2};

use super::aseprite_writer::*;
use super::{frames_shown, spelt, typed};
use crate::support::assert_fails;

const MULTIPLY: u16 = 1;

fn pictures(sheet: &SpriteSheet) -> Vec<String> {
    sheet.frames().iter().map(|frame| spelt(frame.image())).collect()
}

fn flattened(header: Header, frames: &[Vec<Chunk>]) -> Vec<String> {
    pictures(&SpriteSheet::from_bytes(&header.file(frames)).unwrap())
}

fn only_pixel(header: Header, chunks: Vec<Chunk>) -> Color {
    Image::from_bytes(&header.file(&[chunks])).unwrap().pixel((0, 0)).unwrap()
}

/// Two 4x2 frames that use every kind of chunk.
pub fn of_everything() -> Vec<u8> {
    let first = vec![
        other(0x2007, b"\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x03\0\0\0icc"),
        other(0x0004, &[1, 0, 0, 1, 9, 9, 9]),
        palette(0, &[Color::RED]),
        tileset(&typed(".. .. b. ..")),
        LAYER.named("body"),
        GROUP.named("gear"),
        MEMBER.named("hat"),
        Layer { depth: 1, mode: 13, ..TILEMAP }.named("badge"),
        tag("wave", [0, 1], 2, 0),
        slice("hit", &[[0, 0, 0, 2, 2, 0, 0, 1, 1, 1, 1]]),
        cel(0).image(&typed("rr rr")),
        cel(2).dot(Color::GREEN),
        cel(3).tiles(&[0, 1 | FLIP_X]),
    ];
    Header { flags: 3, ..rgba(4, 2) }.file(&[first, vec![Cel { at: [1, 0], ..cel(0) }.linked(0)]])
}

#[test]
fn layers_can_be_listed_and_switched() {
    let mut sheet = SpriteSheet::from_bytes(&of_everything()).unwrap();
    let listed: Vec<_> = sheet.layers().iter().map(|layer| (layer.name(), layer.depth())).collect();
    assert_eq!(listed, [("body", 0), ("gear", 0), ("hat", 1), ("badge", 1)]);
    assert_eq!(pictures(&sheet), ["gr.b rr..", ".rr. .rr."]);
    sheet.set_layer_visible(1, false).unwrap();
    assert_eq!(pictures(&sheet), ["rr.. rr..", ".rr. .rr."]);
    sheet.set_layer_visible(0, false).unwrap();
    sheet.set_layer_visible(1, true).unwrap();
    assert_eq!(pictures(&sheet), ["g..b ....", ".... ...."]);
    assert_fails(sheet.set_layer_visible(4, true), &["no layer 4"]);
}

#[test]
fn every_blend_mode_has_its_formula() {
    // Worked out from the W3C's formulas, for (200, 100, 50) under (60, 180, 120).
    let expected = [
        (60, 180, 120),
        (47, 71, 24),
        (213, 209, 146),
        (171, 141, 47),
        (60, 100, 50),
        (200, 180, 120),
        (255, 255, 94),
        (21, 35, 0),
        (94, 164, 47),
        (177, 125, 48),
        (140, 80, 70),
        (166, 138, 122),
        (27, 177, 102),
        (184, 104, 64),
        (47, 167, 107),
        (212, 112, 62),
        (255, 255, 170),
        (140, 0, 0),
        (255, 142, 106),
    ];
    for (mode, (r, g, b)) in (0..).zip(expected) {
        let layers = [LAYER.named("below"), Layer { mode, ..LAYER }.named("above")];
        let cels = [cel(0).dot(Color::rgb(200, 100, 50)), cel(1).dot(Color::rgb(60, 180, 120))];
        assert_eq!(only_pixel(rgba(1, 1), [layers, cels].concat()), Color::rgb(r, g, b), "mode {mode}");
    }
}

#[test]
fn a_see_through_backdrop_weakens_a_blend_mode() {
    let over = |below| {
        let above = Layer { mode: MULTIPLY, ..LAYER }.named("above");
        only_pixel(rgba(1, 1), vec![LAYER.named("below"), above, cel(0).dot(below), cel(1).dot(Color::RED)])
    };
    assert_eq!(over(Color::TRANSPARENT), Color::RED);
    // Half way from red to black, twice.
    assert_eq!(over(Color::rgba(0, 0, 0, 128)), Color::rgb(63, 0, 0));
}

#[test]
fn layer_and_cel_opacity_multiply_if_the_header_says_so() {
    let chunks =
        vec![Layer { opacity: 128, ..LAYER }.named("a"), Cel { opacity: 128, ..cel(0) }.dot(Color::RED)];
    assert_eq!(only_pixel(rgba(1, 1), chunks.clone()).a, 64);
    assert_eq!(only_pixel(Header { flags: 0, ..rgba(1, 1) }, chunks).a, 128);
}

#[test]
fn a_group_has_opacity_and_a_blend_mode_if_the_header_says_so() {
    let group = Layer { opacity: 51, mode: MULTIPLY, ..GROUP }.named("group");
    let layers = [LAYER.named("ground"), group, MEMBER.named("a"), MEMBER.named("b")];
    let cels = [cel(0).dot(Color::YELLOW), cel(2).dot(Color::BLUE), cel(3).dot(Color::CYAN)];
    let chunks = [&layers[..], &cels].concat();
    assert_eq!(only_pixel(rgba(1, 1), chunks.clone()), Color::CYAN);
    assert_eq!(only_pixel(Header { flags: 3, ..rgba(1, 1) }, chunks), Color::rgb(204, 255, 0));
}

#[test]
fn hidden_and_reference_layers_are_left_out() {
    let layers = [
        Layer { flags: 0, ..GROUP }.named("hidden"),
        Layer { depth: 1, ..GROUP }.named("inner"),
        Layer { depth: 2, ..LAYER }.named("deep"),
        Layer { flags: VISIBLE | REFERENCE, ..LAYER }.named("photo"),
        LAYER.named("shown"),
    ];
    let cels = [2, 3, 4].map(|layer| Cel { at: [layer as i16 - 2, 0], ..cel(layer) }.dot(Color::RED));
    assert_eq!(flattened(rgba(3, 1), &[[&layers[..], &cels].concat()]), ["..r"]);
}

#[test]
fn a_z_index_counts_groups_and_wins_ties() {
    let top = |red: i16, green: i16| {
        let layers = [LAYER.named("red"), GROUP.named("group"), MEMBER.named("green")];
        let cels = [
            Cel { z_index: red, ..cel(0) }.dot(Color::RED),
            Cel { z_index: green, ..cel(2) }.dot(Color::GREEN),
        ];
        flattened(rgba(1, 1), &[[&layers[..], &cels].concat()]).concat()
    };
    assert_eq!([top(0, 0), top(1, 0), top(2, 0), top(0, -1), top(0, -2)], ["g", "g", "r", "g", "r"]);
}

#[test]
fn cels_are_clipped_to_the_frame() {
    let at = |at| Cel { at, ..cel(0) }.image(&typed("rg bw"));
    let frames = [vec![LAYER.named("a"), at([-1, -1])], vec![at([1, 1])], vec![at([i16::MIN, 0])], vec![]];
    assert_eq!(flattened(rgba(2, 2), &frames), ["w. ..", ".. .r", ".. ..", ".. .."]);
}

#[test]
fn indexed_frames_use_their_own_palette_and_gray_ones_none() {
    let indexed = || Header { bits: 8, transparent: 1, ..rgba(3, 1) };
    let first = |layer: Layer| {
        vec![palette(0, &[Color::RED, Color::GREEN]), layer.named("a"), cel(0).raw([3, 1], &[0, 1, 2])]
    };
    let second = vec![palette(2, &[Color::BLUE]), cel(0).linked(0)];
    assert_eq!(flattened(indexed(), &[first(LAYER), second]), ["r..", "r.b"]);
    assert_eq!(flattened(indexed(), &[first(Layer { flags: VISIBLE | BACKGROUND, ..LAYER })]), ["rg."]);

    let six_bits = other(0x0011, &[2, 0, 0, 1, 63, 0, 0, 1, 1, 0, 0, 63]);
    assert_eq!(
        flattened(indexed(), &[vec![six_bits, LAYER.named("a"), cel(0).raw([2, 1], &[0, 2])]]),
        ["rb."]
    );

    let gray =
        only_pixel(Header { bits: 16, ..rgba(1, 1) }, vec![LAYER.named("a"), cel(0).raw([1, 1], &[70, 90])]);
    assert_eq!(gray, Color::rgba(70, 70, 70, 90));
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let tile = |cell| {
        let chunks = vec![tileset(&typed(".. .. rg bw")), TILEMAP.named("map"), cel(0).tiles(&[cell])];
        flattened(rgba(2, 2), &[chunks]).concat()
    };
    let flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y];
    assert_eq!(flips.map(|flip| tile(1 | flip)), ["rg bw", "gr wb", "bw rg", "wb gr"]);
    assert_eq!(flips.map(|flip| tile(1 | flip | FLIP_DIAGONAL)), ["rb gw", "br wg", "gw rb", "wg br"]);
    assert_eq!(tile(2), ".. ..");
}

#[test]
fn tags_keep_their_times_direction_and_repeat() {
    let tags = vec![tag("on", [0, 1], 0, 0), tag("back", [0, 9], 1, 1), tag("sway", [0, 2], 3, 2)];
    let sheet = SpriteSheet::from_bytes(&rgba(1, 1).file(&[tags, vec![], vec![]])).unwrap();
    let shown = |name, count| frames_shown(sheet.animation(name).unwrap(), count);
    assert_eq!(shown("on", 5), [0, 1, 1, 0, 1]);
    assert_eq!(shown("back", 8), [2, 2, 2, 1, 1, 0, 0, 0]);
    assert_eq!(shown("sway", 13), [2, 2, 2, 1, 1, 0, 1, 1, 2, 2, 2, 2, 2]);
    assert_eq!(frames_shown(Animation::from(&sheet), 7), [0, 1, 1, 2, 2, 2, 0]);
    assert_fails(sheet.animation("run"), &[r#"no animation "run"; it has "on", "back", "sway""#]);
}

#[test]
fn a_slice_holds_from_its_key_until_the_next() {
    let keys = [[1, -2_i32 as u32, 3, 8, 9, 1, 2, 3, 4, 5, 6], [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
    let sheet = SpriteSheet::from_bytes(&rgba(1, 1).file(&[vec![slice("panel", &keys)]])).unwrap();
    assert_eq!([0, 1, 2, 3].map(|frame| sheet.slice("panel", frame).is_some()), [false, true, true, false]);
    let panel = sheet.slice("panel", 2).unwrap();
    assert_eq!(panel.bounds(), Rect::new(-2.0, 3.0, 8.0, 9.0));
    assert_eq!((panel.center(), panel.origin()), (Some(Rect::new(1.0, 2.0, 3.0, 4.0)), Vec2::new(5.0, 6.0)));
    assert!(sheet.slice_names().eq(["panel"]));
}

#[test]
fn a_file_that_begins_with_a_brace_is_not_taken_for_json() {
    let bare = rgba(1, 1).file(&[vec![other(0x2020, &[])]]);
    let bytes = rgba(1, 1).file(&[vec![other(0x2020, &vec![0; 256 + usize::from(b'{') - bare.len()])]]);
    assert_eq!(bytes[0], b'{');
    assert_eq!(pictures(&SpriteSheet::from_bytes(&bytes).unwrap()), ["."]);
}

#[test]
fn an_inconsistent_file_is_named_by_its_place() {
    let load = |chunks: &[Chunk]| SpriteSheet::from_bytes(&rgba(1, 1).file(&[vec![], chunks.to_vec()]));
    let layer = || LAYER.named("ink");
    assert_fails(load(&[cel(0).dot(Color::RED)]), &["frame 1: chunk 0", "layer 0, which does not exist"]);
    assert_fails(load(&[layer(), cel(0).linked(1)]), &["chunk 1", "linked to frame 1"]);
    assert_fails(load(&[layer(), cel(0).raw([2, 2], &[0; 15])]), &["frame 1", "\"ink\"", "cut short"]);
    assert_fails(load(&[layer(), MEMBER.named("stray")]), &["\"stray\"", "group that does not exist"]);
    assert_fails(load(&[Layer { mode: 19, ..LAYER }.named("new")]), &["unknown blend mode 19"]);
    assert_fails(load(&[TILEMAP.named("map"), cel(0).tiles(&[1])]), &["tileset 0 is not in this file"]);
    let whole = of_everything();
    for length in 6..whole.len() {
        assert_fails(SpriteSheet::from_bytes(&whole[..length]), &["cut short"]);
    }
}

#[test]
fn a_broken_layer_or_tileset_matters_only_while_it_is_shown() {
    let hidden = Layer { flags: 0, ..LAYER };
    let mut damaged_tiles = tileset(&typed(". r"));
    *damaged_tiles.last_mut().unwrap() ^= 1;
    for (layer, chunks, message) in [
        (Layer { mode: 99, ..hidden }, vec![], "unknown blend mode 99"),
        (Layer { kind: 9, ..hidden }, vec![], "unknown type 9"),
        (hidden, vec![cel(1).linked(5)], "linked to frame 5"),
        (hidden, vec![cel(1).raw([20_000, 1], &[])], "limit of 16384"),
        (hidden, vec![cel(1).raw([2, 2], &[])], "cut short"),
        (
            Layer { flags: 0, ..TILEMAP },
            vec![damaged_tiles, cel(1).tiles(&[1])],
            "tileset 0: its pixels are damaged",
        ),
    ] {
        let sound = vec![LAYER.named("body"), layer.named("sketch"), cel(0).dot(Color::GREEN)];
        let mut sheet = SpriteSheet::from_bytes(&rgba(1, 1).file(&[[sound, chunks].concat()])).unwrap();
        assert_fails(sheet.set_layer_visible(1, true), &[message]);
        assert_eq!((pictures(&sheet).concat(), sheet.layers()[1].visible()), ("g".to_owned(), false));
    }
}

#[test]
fn a_large_file_is_checked_to_its_end_before_any_frame_is_painted() {
    // Painting goes frame by frame, so it would stumble over the first frame instead.
    let frames = [
        vec![LAYER.named("a"), cel(0).raw([2048, 2048], &[])],
        vec![cel(0).linked(0)],
        vec![cel(0).raw([2, 2], &[])],
    ];
    assert_fails(SpriteSheet::from_bytes(&rgba(2048, 2048).file(&frames)), &["frame 2", "cut short"]);
}

#[test]
fn limits_are_checked_before_any_pixels_are_unpacked() {
    let load = |header: Header, frames: &[Vec<Chunk>]| SpriteSheet::from_bytes(&header.file(frames));
    assert_fails(load(rgba(16_385, 1), &[vec![]]), &["limit of 16384"]);
    assert_fails(load(rgba(16_384, 16_384), &[vec![], vec![]]), &["limit of 268435456"]);
    let nested = (0..66).map(|depth| Layer { depth, ..GROUP }.named("g")).collect();
    assert_fails(load(rgba(1, 1), &[nested]), &["limit of 64 groups"]);

    let mut frames = vec![vec![cel(0).linked(0)]; 20];
    frames[0] = vec![LAYER.named("a"), cel(0).raw([16_384, 16_384], &[])];
    assert_fails(load(rgba(1, 1), &frames), &["limit of 4294967296"]);

    let mut endless = tileset(&typed("r"));
    endless[14..18].fill(0xff);
    assert_fails(load(rgba(1, 1), &[vec![endless]]), &["tilesets", "limit of 67108864"]);
}
