use keyblit::{Random, Rect};

use super::*;
use crate::support::{assert_fails, damage, with_other_numbers};

/// 8x4 pixels.
pub const MAP: &[u8] = br#"<map width="2" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="../atlas.png"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
</map>"#;

pub const WORLD: &[u8] = br#"{
    "maps": [
        {"fileName": "start.tmx", "x": -8, "y": 0},
        {"fileName": "cave_9_9.tmx", "x": 0, "y": 40, "width": 8, "height": 4}
    ],
    "patterns": [{"regexp": "cave_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 8, "multiplierY": 4, "offsetY": 1}],
    "type": "world"
}"#;

const MAPS: [&str; 5] = [
    "land/start.tmx",
    "land/cave_0_0.tmx",
    "land/cave_-1_2.tmx",
    "land/cave_9_9.tmx",
    "land/old/cave_1_1.tmx",
];

fn load(world: &[u8]) -> Result<Project> {
    files(&[&MAPS.map(|name| (name, MAP))[..], &[("land/all.world", world)]].concat()).load("land/all.world")
}

#[test]
fn maps_are_placed_by_name_and_by_pattern_embedded_or_on_disk() -> Result {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir_all(folder.path().join("land/old"))?;
    MAPS.iter().for_each(|name| save(&folder.path().join(name), MAP));
    save(&folder.path().join("land/all.world"), WORLD);
    save(&folder.path().join("atlas.png"), &png(&atlas()));

    for project in [load(WORLD)?, Project::load(folder.path().join("land/all.world"))?] {
        let world = project.world();
        let places: Vec<_> = world.levels().iter().map(|level| (level.name(), level.bounds())).collect();
        let at = |x, y| Rect::new(x, y, 8.0, 4.0);
        let expected = [
            ("start", at(-8.0, 0.0)),
            ("cave_9_9", at(0.0, 40.0)),
            ("cave_-1_2", at(-8.0, 9.0)),
            ("cave_0_0", at(0.0, 1.0)),
        ];
        assert_eq!((world.name(), &places[..]), ("all", &expected[..]));
        let (way, cave) = world.neighbors(project.find_level("start.tmx")?).next().unwrap();
        assert_eq!((way.into(), cave.name(), cave.load()?.cells(0).count()), ((1, 0), "cave_0_0", 2));
    }

    // The second map takes the first one's image, and does not read the file.
    let project = Project::load(folder.path().join("land/all.world"))?;
    let first = project.find_level("start")?.load()?;
    std::fs::remove_file(folder.path().join("atlas.png"))?;
    assert_eq!(project.find_level("cave_0_0")?.load()?.tilesets()[0].image(), Some(&atlas()));
    drop(first);
    assert_fails(project.find_level("cave_0_0")?.load(), &["cannot read", "atlas.png"]);
    Ok(())
}

#[test]
fn a_broken_world_names_its_place_and_a_missing_map_waits_until_it_is_loaded() -> Result {
    let changed = |from, to| load(str::from_utf8(WORLD).unwrap().replace(from, to).as_bytes());
    assert_fails(changed("(-?", "(?:-?"), &["land/all.world: line 6, column 18", "two numbers"]);
    assert_fails(changed("(-?", "((-?"), &["land/all.world: line 6, column 18", "pattern"]);
    assert_fails(changed("40", "\"low\""), &["land/all.world: line 4, column ", "a whole number"]);
    assert_fails(load(b"{}"), &["not a Tiled world"]);
    assert_fails(changed("start", "lost")?.find_level("lost")?.load(), &["cannot read land/lost.tmx"]);
    Ok(())
}

#[test]
fn damaged_worlds_load_or_give_an_error() {
    let mut refused = 0;
    for seed in 0..1000 {
        let harm = if seed % 2 == 0 { damage } else { with_other_numbers };
        match load(&harm(WORLD, &mut Random::new(seed))) {
            Ok(project) => {
                project.world().levels().iter().for_each(|level| _ = project.world().neighbors(level).count())
            }
            Err(_) => refused += 1,
        }
    }
    assert!((100..900).contains(&refused), "{refused} were refused");
}
