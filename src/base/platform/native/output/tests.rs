use std::time::{Duration, SystemTime};

use super::*;

fn started(path: &Path, text: &str) -> Output {
    let mut output = Output::create(path).unwrap();
    output.write_all(text.as_bytes()).unwrap();
    output
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_old_file_stays_until_the_new_one_is_published() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    Output::check(&path).unwrap();
    drop(started(&path, "never"));
    assert_eq!(names(folder.path()), [""; 0]);

    fs::write(&path, "old").unwrap();
    let mut output = started(&path, "new");
    assert_eq!(read(&path), "old");
    output.publish().unwrap();
    assert_eq!(read(&path), "new");
    assert_eq!(names(folder.path()), ["a"]);
}

#[test]
fn what_cannot_be_a_file_is_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    // Wine calls such a name only missing.
    let too_long = cfg!(unix).then(|| "long".repeat(99));
    for name in [".", "missing/", "missing/a"].into_iter().chain(too_long.as_deref()) {
        let path = folder.path().join(name);
        assert!(Output::check(&path).is_err() && Output::create(&path).is_err(), "{name}");
    }
    assert_eq!(names(folder.path()), [""; 0]);
}

#[test]
fn a_sweep_takes_only_what_is_abandoned() {
    let folder = tempfile::tempdir().unwrap();
    let mut in_use = started(&folder.path().join("film.gif"), "frames");
    for (name, text, hours) in [
        (".keyblit-killed.tmp", "half", 0),
        (".keyblit-killed-early.tmp", "", 1),
        (".keyblit-starting.tmp", "", 0),
        ("leftover-new", "half", 0),
        ("leftover-old", "half", 1),
        ("other.tmp", "the user's", 1),
    ] {
        let mut file = File::create(folder.path().join(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
    }
    sweep(folder.path(), |name| name.starts_with("leftover"));
    in_use.publish().unwrap();
    assert_eq!(names(folder.path()), [".keyblit-starting.tmp", "film.gif", "leftover-new", "other.tmp"]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, real, usual] = ["link", "real", "usual"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    symlink("real", &link).unwrap();
    started(&link, "first").publish().unwrap();
    fs::write(&usual, "").unwrap();
    assert_eq!((read(&real), mode(&real)), ("first".into(), mode(&usual)));

    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    started(&link, "second").publish().unwrap();
    assert_eq!((read(&real), mode(&real)), ("second".into(), 0o640));
    assert!(link.is_symlink());
}
