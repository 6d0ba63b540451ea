//! `keyblit render` and `keyblit view`, run as a user runs them.

use std::fs;
use std::process::Command;

use keyblit::{Color, Image};
use tempfile::TempDir;

use super::{aseprite, sheets, spelt, typed};

/// Three 2x2 cells on a blue ground. The first is animated, and the layer has parallax.
const MAP: &str = r##"{"width": 3, "height": 1, "tilewidth": 2, "tileheight": 2, "orientation": "orthogonal",
    "backgroundcolor": "#0000ff",
    "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "packed.png", "tiles": [
        {"id": 0, "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 100}]}]}],
    "layers": [{"type": "tilelayer", "name": "frames", "width": 3, "height": 1, "parallaxx": 0.5,
        "data": [1, 0, 2]}]}"##;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("packed.png", sheets::PACKED);
        folder.write("sheet.json", sheets::ARRAY.as_bytes());
        folder.write("map.json", MAP.as_bytes());
        folder.write("héros.ase", &aseprite::of_everything());
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_keyblit"));
        command.args(words.split(' ')).current_dir(self.0.path());
        command
    }

    /// The bytes of the PNG that `render` writes.
    fn png(&self, words: &str) -> Vec<u8> {
        let output = self.command(&format!("render {words} -o out.png")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(self.0.path().join("out.png")).unwrap()
    }

    fn render(&self, words: &str) -> String {
        spelt(&Image::from_bytes(&self.png(words)).unwrap())
    }

    /// There is no GPU to be had, so a refusal that came after opening one would speak of that.
    #[track_caller]
    fn refuses(&self, words: &str, status: i32, reason: &str) {
        let output = self.command(words).env("WGPU_BACKEND", "none").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(reason), "{message:?} lacks {reason:?}");
        assert_eq!(output.status.code(), Some(status));
        assert!(!self.0.path().join("out.png").exists());
    }
}

#[test]
fn render_draws_images_with_a_key_and_a_region() {
    let folder = Folder::new();
    assert_eq!(folder.render("packed.png"), "rgbw kmrg bwkm");
    assert_eq!(folder.render("packed.png --key FF00ff --region=-1,1,3,3"), ".k. .bw ...");
}

#[test]
fn render_picks_a_frame_by_number_or_by_time() {
    let folder = Folder::new();
    assert_eq!(folder.render("héros.ase --frame 1"), ".rr. .rr.");
    folder.write("pages.json", sheets::PAGES.as_bytes());
    folder.write("other.gif", sheets::BLINKER);
    assert_eq!(folder.render("pages.json --frame 1"), "r.");
    assert_eq!(folder.render("sheet.json --time 299"), ".... .wgm .brk");
    assert_eq!(folder.render("sheet.json --time 700"), "... bw. ...");
}

#[test]
fn render_draws_maps_without_their_ground_or_parallax() {
    let folder = Folder::new();
    assert_eq!(folder.render("map.json"), "rg..bw km..rg");
    assert_eq!(folder.render("map.json --time 150 --region=0,0,5,1"), "bw..b");
}

#[test]
fn a_broken_tile_that_a_map_does_not_show_is_a_warning() {
    let folder = Folder::new();
    let stale = MAP.replace(r#""tileid": 1"#, r#""tileid": 99"#).replace("[1, 0, 2]", "[0, 0, 2]");
    folder.write("stale.json", stale.as_bytes());
    let stderr = |name| {
        let output =
            folder.command(&format!("render {name} -o out.png")).env_remove("RUST_LOG").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let warning = stderr("stale.json");
    assert!(
        warning.contains("warning: stale.json: ") && warning.contains("none with the id 99"),
        "{warning}"
    );
    assert!(!stderr("map.json").contains("map.json"));
}

#[test]
fn pieces_join_without_a_seam() {
    let folder = Folder::new();
    for (width, height) in [(4099, 3), (2, 2051)] {
        let image = Image::from_fn(width, height, |x, y| Color::hex((x * 4096 + y) as u32)).unwrap();
        image.save(folder.0.path().join("long.png")).unwrap();
        assert_eq!(Image::from_bytes(&folder.png("long.png")).unwrap(), image);
    }
    let longer_than_any_texture = folder.png("packed.png --region=-39996,0,40000,1");
    let rgba = image::load_from_memory(&longer_than_any_texture).unwrap().into_rgba8().into_raw();
    assert_eq!(rgba[4 * 39_995..], typed(".rgbw").to_rgba());
}

#[test]
fn bad_input_is_refused_before_the_gpu_opens() {
    let folder = Folder::new();
    folder.write("empty.tmx", b"");
    folder.write("cut.ase", &aseprite::of_everything()[..200]);
    folder.write("cut.json", &sheets::HASH.as_bytes()[..200]);
    folder.refuses("render packed.png -o out.png", 1, "no graphics adapter");
    for (words, reason) in [
        ("lost.png", "cannot read lost.png"),
        ("empty.tmx", "empty.tmx: the file is empty"),
        ("cut.ase", "cut.ase: cannot decode this Aseprite file: frame 0: it is cut short"),
        ("cut.json", "cut.json: cannot read this JSON sprite sheet"),
        ("sheet.json --frame 3", "sheet.json: there is no frame 3; its frames are 0 to 2"),
        ("map.json --frame 1", "try --time"),
        ("map.json --key ff00ff", "takes no --key"),
        ("map.json --region=0,0,20000,20000", "limit of 268435456"),
        ("map.json --region=2000000000,0,1,1", "limit of 8000000"),
    ] {
        folder.refuses(&format!("render {words} -o out.png"), 1, reason);
    }
    folder.refuses("render packed.png -o ./packed.png", 1, "it is the file to be drawn");
    folder.refuses("render packed.png -o nowhere/out.png", 1, "there is no folder nowhere");
    folder.refuses("view cut.ase", 1, "cut short");
}

#[test]
fn a_mistake_in_the_flags_exits_with_2() {
    let folder = Folder::new();
    for (flags, reason) in [
        ("--key red", "six hexadecimal digits"),
        ("--region=0,0,0,4", "above 0"),
        ("--region=1,2,3", "four whole numbers"),
        ("--frame 1 --time 5", "cannot be used with"),
    ] {
        folder.refuses(&format!("render packed.png -o out.png {flags}"), 2, reason);
    }
    folder.refuses("render packed.png", 2, "--output");
    folder.refuses("view", 2, "FILE");
}
