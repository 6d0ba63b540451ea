use std::process::Command;

use super::*;

/// What `keyblit render` draws, or says.
fn render(project: &Value, words: &str) -> Result<Image, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("land")).unwrap();
    let (project, atlas) = (text(project), png(&atlas()));
    let all = [("game.json", &project[..]), ("atlas.png", &atlas), ("land/all.world", tiled::WORLD)];
    for (name, bytes) in all.into_iter().chain([("land/start.tmx", tiled::MAP)]) {
        save(&folder.path().join(name), bytes);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyblit"));
    let output = command
        .args(["render", "-o", "out.png"])
        .args(words.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    Image::load(folder.path().join("out.png"))
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn render_draws_a_level_or_a_whole_world() {
    let levels = [
        level("A", [art([tile(0, 0, 1)])]),
        with(level("B", [art([tile(0, 0, 2)])]), json!({"worldX": -16})),
    ];
    let corners = |picture: Image| (picture.width(), picture.pixel((0, 0)), picture.pixel((16, 0)));
    let [one, two] = [4, 8].map(|x| atlas().pixel((x, 0)));
    assert_eq!(render(&project(levels.clone()), "game.json").map(corners), Ok((32, two, one)));

    let worlds = ["Day", "Night"].map(|name| json!({"identifier": name, "levels": levels}));
    let project = with(project(json!([])), json!({"worlds": worlds}));
    assert_eq!(render(&project, "game.json --level Night/A").map(corners), Ok((16, one, None)));
    assert_eq!(render(&project, "game.json --level Night").map(corners), Ok((32, two, one)));
    assert_eq!(render(&project, "land/all.world --level start"), Ok(atlas().region((0.0, 0.0, 8.0, 4.0))));
    for (words, reason) in [
        ("game.json", "game.json: it has the worlds [\"Day\", \"Night\"]; choose with --level"),
        ("game.json --level C", "game.json: there is no level named \"C\", only [\"Day/A\""),
        ("atlas.png --level A", "only an LDtk project or a Tiled world takes --level"),
    ] {
        let message = render(&project, words).unwrap_err();
        assert!(message.contains(reason), "{message}");
    }
}
