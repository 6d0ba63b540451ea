//! Imports run one way, and each outside crate stays in its own layer.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 14] = [
    "base",
    "art",
    "collision",
    "formats",
    "canvas",
    "gpu",
    "audio",
    "game",
    "toolkit",
    "controls",
    "motion",
    "camera",
    "host",
    "testing",
];

/// Words that only one layer may use.
const OWNED: [(&str, &str); 7] = [
    ("wgpu::", "gpu"),
    ("kira::", "audio"),
    ("symphonia::", "audio"),
    ("winit::", "host"),
    ("gilrs_core::", "host"),
    ("arboard::", "host"),
    ("Instant::now", "host"),
];

/// Each line of code under `folder` that is neither a comment nor a unit test, after its file's name.
fn code_lines(folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            lines.extend(code_lines(&path));
        } else if !path.ends_with("tests.rs") {
            let source = fs::read_to_string(&path).unwrap();
            let code = source.lines().take_while(|line| *line != "mod tests {");
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            lines.extend(code.map(|line| format!("{}: {line}", path.display())));
        }
    }
    lines
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for line in code_lines(&Path::new("src").join(layer)) {
            for path in line.replace("$crate", "").split("crate::").skip(1) {
                assert!(LAYERS[..=index].iter().any(|allowed| path.starts_with(allowed)), "{line}");
            }
            assert!(OWNED.iter().all(|(word, owner)| owner == layer || !line.contains(word)), "{line}");
        }
    }
}

#[test]
fn the_menus_import_only_what_a_game_can() {
    let is_public = |layer: &str| ["collision", "controls"].contains(&layer);
    for line in code_lines(Path::new("src/ui")) {
        let mut private = LAYERS.into_iter().filter(|layer| !is_public(layer));
        assert!(private.all(|layer| !line.contains(&format!("crate::{layer}::"))), "{line}");
    }
}

#[test]
fn only_the_platforms_own_files_ask_for_the_target() {
    for line in code_lines(Path::new("src")) {
        let (file, code) = line.split_once(": ").unwrap();
        assert!(
            file.contains("platform") || !(code.contains("target_arch") || code.contains("target_family")),
            "{line}"
        );
    }
}
