//! The manual's code is the code that is compiled, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The files of a folder, which must have some, whose names end so.
fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!found.is_empty(), "{folder} has no {ending}");
    found
}

fn pages() -> Vec<PathBuf> {
    [files("docs", ".md"), vec!["README.md".into()]].concat()
}

fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// Each fenced block's tag, such as `rust,no_run`, and its code.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn rust_blocks(markdown: &str) -> Vec<&str> {
    blocks(markdown).filter(|(tag, _)| tag.starts_with("rust")).map(|(_, code)| code).collect()
}

/// An example without its opening comment.
fn program(path: &str) -> String {
    read(path).split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn the_tutorial_is_its_example() {
    assert_eq!(rust_blocks(&read("docs/tutorial.md")).join("\n"), program("examples/catch/main.rs"));
}

#[test]
fn the_readme_starts_with_the_hello_example() {
    assert_eq!(rust_blocks(&read("README.md"))[0], program("examples/hello.rs"));
}

#[test]
fn every_page_is_in_the_rustdoc_and_the_readme() {
    let (modules, readme) = (read("src/manual.rs"), read("README.md"));
    for page in files("docs", ".md") {
        let page = name(&page);
        // src/manual.js finds a page's module by this rule.
        let module = if page == "loop" { "game_loop".into() } else { page.replace('-', "_") };
        assert!(modules.contains(&format!(" {module} \"{page}.md\",")), "src/manual.rs lacks {page}.md");
        assert!(readme.contains(&format!("(docs/{page}.md)")), "README.md lacks {page}.md");
    }
}

#[test]
fn every_rust_block_is_compiled_as_it_is_shown() {
    // The tutorial's blocks are pieces of one example, which is compiled whole.
    for page in pages().iter().filter(|page| name(page) != "tutorial") {
        for (tag, code) in blocks(&read(page)) {
            let is_sound = match tag {
                // Without `test_harness`, rustdoc drops a test function unchecked.
                "rust" | "rust,no_run" => !code.contains("#[test]"),
                "rust,test_harness,no_run" => true,
                _ if tag.starts_with("rust,compile_fail") => true,
                _ => !tag.is_empty() && !tag.starts_with("rust"),
            };
            assert!(is_sound, "{} has a block that is wrongly tagged `{tag}`:\n{code}", page.display());
            let has_hidden_lines = tag.starts_with("rust") && code.lines().any(|line| line.starts_with("# "));
            assert!(!has_hidden_lines, "{} has lines that only rustdoc hides:\n{code}", page.display());
        }
    }
}

#[test]
fn the_gallery_shows_every_example() {
    let gallery = read("docs/gallery.md");
    let folders = files("examples", "").into_iter().filter(|path| path.join("main.rs").exists());
    for example in files("examples", ".rs").into_iter().chain(folders) {
        let example = name(&example);
        let parts =
            [format!("(pictures/examples/{example}.png)"), format!("[{example}](../examples/{example}")];
        assert!(parts.iter().all(|part| gallery.contains(part)), "docs/gallery.md lacks {example}");
    }
}

#[test]
fn every_picture_is_shown() {
    let manual: String = pages().iter().map(read).collect();
    for picture in [files("docs/pictures", ".png"), files("docs/pictures/examples", ".png")].concat() {
        let link = picture.strip_prefix("docs").unwrap().to_str().unwrap().replace('\\', "/");
        assert!(manual.contains(&format!("{link})")), "no page shows {link}");
    }
}

fn anchors(markdown: &str) -> Vec<String> {
    let headings = markdown.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = read(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there =
                target.exists() && (anchor.is_empty() || anchors(&read(&target)).contains(&anchor.into()));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
