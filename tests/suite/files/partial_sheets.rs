//! JSON sheets that hold only some of a sprite's frames.

use keyblit::{Files, Rect, Result, SpriteSheet};

use super::sheets::{PACKED, load_json};
use super::spelt;
use crate::support::assert_fails;

/// Frames of one pixel each, which show "rgbw" in turn.
fn exported(names: &[&str], tags: &[(&str, u32, u32)], slices: &str) -> SpriteSheet {
    let frame =
        |(name, index)| format!(r#""{name}": {{"frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}}}"#, index % 4);
    let frames: Vec<_> = names.iter().zip(0..).map(frame).collect();
    let tags: Vec<_> = tags
        .iter()
        .map(|(name, from, to)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#))
        .collect();
    let (frames, tags) = (frames.join(","), tags.join(","));
    load_json(format!(
        r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{tags}], "slices": [{slices}]}}}}"#
    ))
    .unwrap()
}

/// Each animation's name and pictures.
fn played(sheet: &SpriteSheet) -> String {
    let pictures = |name| sheet.animation(name).unwrap().frames().iter().map(spelt).collect::<String>();
    sheet.animation_names().map(|name| format!("{name}:{}", pictures(name))).collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_find_the_frames_that_were_exported() {
    let even = &[("idle", 0, 1), ("run", 2, 3), ("jump", 4, 5)][..];
    let uneven = &[("idle", 0, 0), ("run", 1, 3)][..];
    for (names, tags, expected) in [
        (&["hero 2.aseprite", "hero 3.aseprite"][..], even, "run:rg"),
        (&["p1 (hat) 004.ase", "p1 (hat) 005.ase"], even, "jump:rg"),
        // Counted from 1.
        (&["hero 3", "hero 4"], &even[..2], "run:rg"),
        // A range of frames, and a sprite without its empty ones.
        (&["hero 3", "hero 4", "hero 5"], even, "run:r jump:gb"),
        (&["hero 0", "hero 2", "hero 3", "hero 5"], even, "idle:r run:gb jump:w"),
        (&["hero 0", "hero 1"], even, "idle:rg"),
        // One tag of two layers.
        (&["(a) 2", "(a) 3", "(b) 2", "(b) 3"], &even[..2], "run:rg"),
        // Names that count from 0, whichever tag they are of.
        (&["hero #jump 0.aseprite", "hero #jump 1.aseprite"], even, "jump:rg"),
        (&["hero 0", "hero 1", "hero 2"], uneven, "run:rgb"),
        // Whole sprites go by position, whatever the names.
        (&["hero 1", "hero 2", "hero 3", "hero 4"], &even[..2], "idle:rg run:bw"),
        (&["idle 0", "idle 1", "run 0", "run 1"], &even[..2], "idle:rg run:bw"),
    ] {
        assert_eq!(played(&exported(names, tags, "")), expected, "{names:?}");
    }
    let run = exported(&["hero 2", "hero 3"], even, "");
    assert_fails(run.animation("idle"), &[r#"cannot play "idle": its frames were not exported"#]);
    assert_fails(exported(&["a", "b"], even, "").animation("run"), &["their names do not tell which"]);
}

#[test]
fn a_tag_that_was_not_exported_may_have_any_direction() {
    let sheet = r#"{"frames": {"hero 1": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"frameTags": [
        {"name": "idle", "from": 0, "to": 0, "direction": "sideways"}, {"name": "run", "from": 1, "to": 1}]}}"#;
    assert_eq!(played(&load_json(sheet.to_owned()).unwrap()), "run:r");
}

#[test]
fn slices_follow_the_frames_that_were_exported() {
    let key = |frame| format!(r#"{{"frame": {frame}, "bounds": {{"x": {frame}, "y": 0, "w": 1, "h": 1}}}}"#);
    let slice = format!(r#"{{"name": "hit", "keys": [{}]}}"#, [1, 0, 3, 4].map(key).join(","));
    let sheet = exported(&["hero 2", "hero 3"], &[("run", 2, 3)], &slice);
    let boxes = [0, 1].map(|frame| sheet.slice("hit", frame).unwrap().bounds());
    assert_eq!(boxes, [1.0, 3.0].map(|x| Rect::new(x, 0.0, 1.0, 1.0)));
}

/// The first sheet has the frame "a", and one animation. Only `1.json` leads to `more/2.json`.
fn multipack(animation: &str) -> Result<SpriteSheet> {
    let pack = |name: &str, x: u32, image: &str, related: &str| {
        let text = format!(
            r#"{{"frames": {{"{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}}},
            "animations": {{"walk": [{animation}]}},
            "meta": {{"image": "{image}", "related_multi_packs": [{related}]}}}}"#
        );
        text.leak().as_bytes()
    };
    let files = Files::embedded(&[
        ("0.json", pack("a", 0, "packed.png", r#""gone.json", "lost.json", "1.json""#)),
        ("lost.json", pack("lost", 0, "gone.png", "")),
        ("1.json", pack("b", 1, "packed.png", r#""0.json", "more/2.json""#)),
        ("more/2.json", pack("c", 2, "../packed.png", r#""../1.json""#)),
        ("packed.png", PACKED),
    ]);
    files.load("0.json")
}

#[test]
fn an_animation_goes_on_in_the_other_sheets_of_a_multipack() {
    assert_eq!(played(&multipack(r#""c", "a", "b", "c""#).unwrap()), "walk:brgb");
    assert_eq!(multipack(r#""a""#).unwrap().frames().len(), 1);
    assert_fails(multipack(r#""lost""#), &["0.json: lost.json: cannot read gone.png"]);
    assert_fails(multipack(r#""d""#), &[r#"looking for the frame "d": cannot read gone.json"#]);
}
