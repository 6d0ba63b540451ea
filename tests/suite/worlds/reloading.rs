use keyblit::Watched;

use super::*;
use crate::support::idle_at;

#[test]
fn a_project_is_reloaded_when_a_file_that_a_level_read_later_is_saved() -> Result {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let save_level = |value| save(&path("One.ldtkl"), &text(&level("One", [walls([value; 8])])));
    save(
        &path("game.ldtk"),
        &text(&project([with(level("One", Value::Null), json!({"externalRelPath": "One.ldtkl"}))])),
    );
    save(&path("atlas.png"), &png(&atlas()));
    save_level(2);

    let (mut project, mut harness) = (Watched::<Project>::load(path("game.ldtk"))?, idle_at(10));
    let mut reloads =
        |project: &mut Watched<Project>| (0..5).filter(|_| project.update(harness.step(1).tick())).count();
    let value = |project: &Project| project.find_level("One")?.load().map(|map| map.int_value(0, (0, 0)));
    assert_eq!((value(&project)?, reloads(&mut project)), (2, 0));
    for new in [7, 2] {
        save_level(new);
        assert_eq!((reloads(&mut project), value(&project)?), (1, new));
    }
    save(&path("atlas.png"), &png(&atlas()));
    assert_eq!(reloads(&mut project), 1);
    Ok(())
}
