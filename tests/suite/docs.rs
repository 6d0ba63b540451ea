//! The manual's code is the code that is compiled, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn rust_blocks(markdown: &str) -> Vec<&str> {
    markdown.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect()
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
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    for page in pages.chain([PathBuf::from("README.md")]) {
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
