use std::fs;
use std::path::Path;
use std::time::Duration;

use keyblit::{Asset, Image, SpriteSheet, Watched};

use super::{for_ticks, sheets, spelt, typed};

/// How many times it is replaced in a second of game time.
fn reloads<T: Asset>(watched: &mut Watched<T>) -> u32 {
    let mut count = 0;
    for_ticks(60, 60, |tick| count += u32::from(watched.update(tick)));
    count
}

/// Saves as careful editors do, by renaming a new file over the old one.
fn save(path: &Path, rows: &str) {
    let draft = path.with_extension("draft");
    typed(rows).save(&draft).unwrap();
    // A test saves faster than a file system's clock ticks.
    if let Ok(old) = path.metadata() {
        let later = old.modified().unwrap() + Duration::from_secs(2);
        fs::File::options().write(true).open(&draft).unwrap().set_modified(later).unwrap();
    }
    fs::rename(draft, path).unwrap();
}

#[test]
fn a_saved_file_is_reloaded_once_and_a_half_written_one_keeps_the_old_asset() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.png");
    assert!(Watched::<Image>::load(&path).is_err());
    save(&path, "r");
    let mut dot = Watched::<Image>::load(&path).unwrap();
    assert_eq!(reloads(&mut dot), 0);

    save(&path, "g");
    assert_eq!((reloads(&mut dot), spelt(&dot)), (1, "g".into()));

    fs::write(&path, &sheets::PACKED[..40]).unwrap();
    assert_eq!((reloads(&mut dot), spelt(&dot)), (0, "g".into()));
    assert!(dot.error().unwrap().to_string().contains("dot.png: cannot decode this PNG"));

    save(&path, "b");
    assert_eq!((reloads(&mut dot), spelt(&dot)), (1, "b".into()));
    assert!(dot.error().is_none());
}

#[test]
fn files_that_the_asset_uses_are_watched_even_before_they_exist() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |name| folder.path().join(name);
    fs::write(inside("sheet.json"), sheets::HASH).unwrap();
    fs::write(inside("packed.png"), sheets::PACKED).unwrap();
    let mut sheet = Watched::<SpriteSheet>::load(inside("sheet.json")).unwrap();

    save(&inside("packed.png"), "wwww wwww wwww");
    assert_eq!((reloads(&mut sheet), spelt(sheet.frames()[0].image())), (1, "ww ww".into()));

    fs::write(inside("sheet.json"), sheets::HASH.replace("packed.png", "new/next.png")).unwrap();
    assert_eq!(reloads(&mut sheet), 0);
    fs::create_dir(inside("new")).unwrap();
    save(&inside("new/next.png"), "kkkk kkkk kkkk");
    assert_eq!((reloads(&mut sheet), spelt(sheet.frames()[0].image())), (1, "kk kk".into()));

    save(&inside("packed.png"), "r");
    assert_eq!(reloads(&mut sheet), 0);
}
