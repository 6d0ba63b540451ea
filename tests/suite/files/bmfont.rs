//! BMFont's channels, and files of it that are cut or have parts that nothing uses.

use keyblit::testing::render;
use keyblit::{Color, Files, Font, Image, Result};

use super::spelt;
use crate::support::assert_fails;

const WHOLE_PAGE: &str = "x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=3 page=0";

fn text(common: &str, characters: &str) -> String {
    format!("info size=1\ncommon lineHeight=1 {common}\npage id=0 file=\"a.png\"\n{characters}")
}

/// The page has three pixels, made from the levels 0, 127 and 255.
fn load(font: impl Into<Vec<u8>>, pixel: fn(u8) -> Color) -> Result<Font> {
    let folder = tempfile::tempdir()?;
    Image::from_fn(3, 1, |x, _| pixel([0, 127, 255][x as usize]))?.save(folder.path().join("a.png"))?;
    std::fs::write(folder.path().join("a.fnt"), font.into())?;
    Files::disk().load(folder.path().join("a.fnt"))
}

fn gray(level: u8) -> Color {
    Color::rgb(level, level, level)
}

fn on_blue(font: &Font, text: &str, width: u32, height: u32) -> String {
    let picture = render(width, height, |canvas| {
        canvas.clear(Color::BLUE);
        canvas.text(text, (0.0, 0.0)).font(font);
    });
    spelt(&picture.unwrap())
}

#[test]
fn a_glyph_and_its_outline_in_one_channel_are_white_on_black() {
    let font = Font::load("tests/data/fonts/encoded-8-bit.fnt").unwrap();
    let expected = "bbbbbbbbbb bkkkkbbbbb bkwwkbbbbb bkwwkbbbbb bkwwkbbbbb \
        bkwwkkkkkb bkwwwwwwkb bkwwwwwwkb bkkkkkkkkb bbbbbbbbbb";
    assert_eq!(on_blue(&font, "L", 10, 10), expected);

    let drawn = |common, channels, pixel| {
        let font = load(text(common, &format!("char id=65 {WHOLE_PAGE} chnl={channels}\n")), pixel);
        on_blue(&font.unwrap(), "A", 3, 1)
    };
    assert_eq!(drawn("packed=1 alphaChnl=2", 2, |level| Color::rgba(9, level, 9, 9)), "bkw");
    assert_eq!(drawn("alphaChnl=2 redChnl=4", 15, |level| Color::rgba(255, 255, 255, level)), "bkw");
    assert_eq!(drawn("alphaChnl=4 redChnl=2", 15, gray), "bkw");
    assert_eq!(drawn("alphaChnl=3 redChnl=2", 15, |level| Color::rgba(level, level, level, 0)), "bkw");
    assert_eq!(drawn("alphaChnl=0", 15, gray), "b?w");
    assert_eq!(drawn("alphaChnl=2", 15, |_| Color::RED), "rrr");
}

#[test]
fn the_binary_form_tells_of_an_encoded_outline_too() {
    let binary = |outline: u8| {
        let block = |kind: u8, bytes: &[u8]| [&[kind, bytes.len() as u8, 0, 0, 0], bytes].concat();
        let blocks = [
            block(1, &[1, 0, 0, 0, 100, 0, 1, 0, 0, 0, 0, 1, 1, outline, 0]),
            block(2, &[1, 0, 1, 0, 3, 0, 1, 0, 1, 0, 0, 2, 0, 0, 0]),
            block(3, b"a.png\0"),
            block(4, &[65, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 0, 0, 3, 0, 0, 15]),
        ];
        on_blue(&load([b"BMF\x03", &blocks.concat()[..]].concat(), gray).unwrap(), "A", 3, 1)
    };
    assert_eq!([binary(1), binary(0)], ["bkw", "b?w"]);
}

#[test]
fn a_cut_font_is_an_error() {
    let characters = format!("chars count=2\nchar id=65 {WHOLE_PAGE}\nchar id=66 {WHOLE_PAGE}\n");
    let kernings =
        "kernings count=2\nkerning first=65 second=66 amount=1\nkerning first=66 second=65 amount=1\n";
    let whole = text("", &(characters + kernings));
    // Only these are whole fonts: without kerning, and without the end of the last line.
    let (unkerned, length) = (whole.len() - kernings.len(), whole.len());
    let loading: Vec<_> = (0..=length).filter(|&length| load(&whole[..length], gray).is_ok()).collect();
    assert_eq!(loading, [unkerned - 1, unkerned, length - 1, length]);
    let message = "the font is cut short: `chars count` is 2, but the file ends after 1";
    assert_fails(load(&whole[..whole.find("char id=66").unwrap()], gray), &[message]);
    // Characters that were taken out by hand are not a cut.
    assert!(load(whole.replacen("count=2", "count=95", 1), gray).is_ok());
}

#[test]
fn pages_and_characters_that_are_never_drawn_may_be_broken() {
    let lost = WHOLE_PAGE.replace("page=0", "page=1");
    let characters = format!(
        "page id=1 file=gone.png\npage id=2\nchar id=65 {lost}\nchar id=55296 {lost}\nchar id=65 {WHOLE_PAGE}\n"
    );
    assert_eq!(on_blue(&load(text("", &characters), gray).unwrap(), "A", 3, 1), "b?w");
    assert_fails(load(text("", &characters.replace("55296", "66")), gray), &["character 66", "gone.png"]);
}

#[test]
fn a_bad_font_is_refused_at_its_first_fault_with_a_short_message() {
    let characters: String = (0..1000).map(|id| format!("char id={id} {WHOLE_PAGE} chnl={id}\n")).collect();
    assert_fails(load(text("packed=1", &characters), gray), &["character 16: `chnl` is 16"]);
    let message =
        load(text("", &format!("char id={}\n", "x".repeat(1 << 20))), gray).unwrap_err().to_string();
    assert!(message.len() < 1000 && message.ends_with("which is not a number"), "{}", message.len());
}
