use keyblit::{Animation, Files, Image, Rect, SpriteSheet, Vec2};

use super::{frames_shown, spelt};
use crate::support::assert_fails;

pub const HASH: &str = include_str!("../../data/sheets/hash.json");
pub const ARRAY: &str = include_str!("../../data/sheets/array.json");
pub const BLINKER: &[u8] = include_bytes!("../../data/sheets/blinker.gif");
/// "rgbw kmrg bwkm".
pub const PACKED: &[u8] = include_bytes!("../../data/sheets/packed.png");

pub fn load_json(text: impl Into<Vec<u8>>) -> keyblit::Result<SpriteSheet> {
    let files = [("art/packed.json", &*text.into().leak()), ("art/packed.png", PACKED)];
    Files::embedded(&files).load("art/packed.json")
}

fn pictures(sheet: &SpriteSheet) -> Vec<String> {
    sheet.frames().iter().map(|frame| spelt(frame.image())).collect()
}

#[test]
fn frames_are_upright_untrimmed_and_in_the_files_order() {
    for text in [HASH, ARRAY] {
        let sheet = load_json(text).unwrap();
        assert_eq!(pictures(&sheet), ["rg km", ".... .wgm .brk", "... bw. ..."]);
        assert!(sheet.frames().iter().map(|frame| frame.name()).eq(["plain", "turned", "a trimmed one"]));
    }
}

#[test]
fn texture_packer_gives_pivots_and_lists_of_frames() {
    let sheet = load_json(HASH).unwrap();
    assert_eq!(sheet.frame("turned").unwrap().origin(), Vec2::new(2.0, 3.0));
    assert_fails(sheet.frame("Plain"), &[r#"no frame "Plain"; it has "plain", "turned""#]);
    let shuffle = sheet.animation("shuffle").unwrap();
    assert_eq!((shuffle.name(), shuffle.frame(), shuffle.sheet_frame()), ("shuffle", 0, 2));
    assert!(shuffle.frames().iter().map(Image::width).eq([3, 2, 3]));
    assert_eq!(frames_shown(shuffle, 4), [0, 1, 2, 0]);
}

#[test]
fn aseprite_gives_times_tags_and_slices() {
    let sheet = load_json(ARRAY).unwrap();
    assert_eq!(frames_shown(sheet.animation("nod").unwrap(), 6), [1, 0, 0, 1, 1, 1]);
    let panel = sheet.slice("panel", 1).unwrap();
    assert_eq!((panel.bounds(), panel.origin()), (Rect::new(0.0, 0.0, 3.0, 2.0), Vec2::new(1.0, 2.0)));
}

/// TexturePacker's form for Phaser 3.
pub const PAGES: &str = r#"{"textures": [
    {"image": "packed.png", "frames": [{"filename": "one", "frame": {"x": 0, "y": 0, "w": 2, "h": 1}}]},
    {"image": "other.gif", "frames": [{"filename": "two", "frame": {"x": 0, "y": 1, "w": 2, "h": 1}}]}]}"#;

#[test]
fn frames_may_be_spread_over_several_images() {
    let files = [("s.json", PAGES.as_bytes()), ("packed.png", PACKED), ("other.gif", BLINKER)];
    let sheet: SpriteSheet = Files::embedded(&files).load("s.json").unwrap();
    assert_eq!(pictures(&sheet), ["rg", "r."]);
    assert_eq!(sheet.frames()[1].name(), "two");
}

#[test]
fn an_image_without_frames_is_not_read() {
    let text =
        PAGES.replace("other.gif", "packed.png").replacen('[', r#"[{"image": "gone.png", "frames": []},"#, 1);
    assert_eq!(pictures(&load_json(text).unwrap()), ["rg", "km"]);
}

#[test]
fn lists_may_be_missing_and_whole_numbers_may_have_a_point() {
    let text = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": null},
            {"frame": {"x": 1.0, "y": 0, "w": 1, "h": 1}}], "animations": null, "textures": null,
        "meta": {"frameTags": [{"name": "nod", "from": 0.0, "to": 1.0, "repeat": 1.0}], "slices": [
            {"name": "empty"}, {"name": "hit", "keys": [{"frame": 1.0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]}}"#;
    let sheet = load_json(text).unwrap();
    assert_eq!(frames_shown(sheet.animation("nod").unwrap(), 4), [0, 1, 1, 1]);
    let found =
        [("empty", 1), ("hit", 0), ("hit", 1)].map(|(name, frame)| sheet.slice(name, frame).is_some());
    assert_eq!(found, [false, false, true]);
    assert_fails(load_json(text.replace(r#""to": 1.0"#, r#""to": 1.5"#)), &["a whole number", "line 3"]);
}

#[test]
fn every_frame_is_checked_before_the_image_is_decoded() {
    let text =
        br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 16383, "h": 16383}},
        {"frame": {"x": 9999, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "cut.bmp"}}"#;
    // Decoding it would fail with another message.
    let cut = &include_bytes!("../../data/images/rgb.bmp")[..100];
    let files = Files::embedded(&[("s.json", text), ("cut.bmp", cut)]);
    assert_fails(files.load::<SpriteSheet>("s.json"), &["frame 1", "outside the 13x7 image"]);
}

#[test]
fn a_cut_sheet_is_an_error() {
    for length in 0..HASH.trim_end().len() {
        assert!(load_json(&HASH[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_duration_may_have_a_fraction() {
    let text = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 62.5}]}"#;
    assert_eq!(load_json(text).unwrap().frames()[0].time().as_micros(), 62_500);
}

#[test]
fn inner_padding_is_taken_off() {
    let text = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 3},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1}}]}"#;
    assert_eq!(pictures(&load_json(text).unwrap()), ["mr"]);
}

#[test]
fn a_sheet_as_people_save_it_loads_the_same() {
    let naming = |image: &str| HASH.replace(r#""image": "packed.png""#, image);
    for text in [
        format!("\u{feff}\r\n{}", HASH.replace('\n', "\r\n")),
        naming(r#""image": "..\\art\\packed.png""#),
        naming(r#""image": "C:\\Users\\artist\\packed.png""#),
        naming(r#""image": "/home/artist/packed.png""#),
        naming(r#""app": "none""#),
    ] {
        assert_eq!(load_json(text).unwrap().frames(), load_json(HASH).unwrap().frames());
    }
}

#[test]
fn errors_name_the_sheet_and_the_place() {
    let changed = |from, to| load_json(HASH.replacen(from, to, 1));
    assert_fails(changed("packed.png", "lost.png"), &["art/packed.json: cannot read art/lost.png"]);
    assert_fails(changed(r#""w": 2"#, r#""w": 5"#), &[r#"frame 0 ("plain")"#, "outside the 4x3 image"]);
    assert_fails(changed(r#""w": 2"#, r#""w": "two""#), &["packed.json", "line 3"]);
    assert_fails(changed(r#""x": 0"#, r#""x": -1"#), &["frame 0", "negative"]);
    assert_fails(changed(r#"["a trimmed one""#, r#"["gone""#), &[r#""shuffle" lists the frame "gone""#]);
    assert_fails(load_json(ARRAY.replace("pingpong_reverse", "sideways")), &[r#""nod""#, r#""sideways""#]);
    assert_fails(load_json(&HASH[..100]), &["packed.json", "EOF", "line"]);
    assert_fails(load_json(format!("// A note\n{HASH}")), &["JSON sprite sheet", "line 1"]);
    assert_fails(load_json(r#"{"frames": []}"#), &["no frames"]);
    assert_fails(SpriteSheet::from_bytes(HASH.as_bytes()), &["Files::embedded"]);
}

#[test]
fn frames_past_the_limit_are_refused() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 16384, "h": 16384}}"#;
    assert_fails(load_json(format!(r#"{{"frames": [{frame}, {frame}]}}"#)), &["limit of 268435456"]);
    let mut gif = BLINKER.to_vec();
    gif[6..10].copy_from_slice(&[0, 0x40, 0, 0x40]);
    assert_fails(SpriteSheet::from_bytes(&gif), &["limit of 268435456"]);
}

#[test]
fn a_gif_keeps_its_disposal_times_and_loop_count() {
    let sheet = SpriteSheet::from_bytes(BLINKER).unwrap();
    assert_eq!(pictures(&sheet), [".... r...", ".... .g..", ".... ..b."]);
    assert!(sheet.frames().iter().map(|frame| frame.time().as_millis()).eq([50, 100, 300]));
    assert_eq!(frames_shown(Animation::from(&sheet), 12), [0, 1, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2]);
    assert_eq!(&Image::from_bytes(BLINKER).unwrap(), sheet.frames()[0].image());
    let without = |count| SpriteSheet::from_bytes(&BLINKER[..BLINKER.len() - count]);
    assert_eq!(without(1).unwrap().frames(), sheet.frames());
    assert_fails(without(4), &["cut short"]);
}

#[test]
fn any_other_image_is_one_frame() {
    let sheet = SpriteSheet::from_bytes(PACKED).unwrap();
    assert_eq!(pictures(&sheet), ["rgbw kmrg bwkm"]);
    assert_fails(sheet.animation("run"), &["it has no named animations"]);
}
