//! Grid fonts and BMFont files.

use keyblit::{Color, Files, Font, Image};

use super::{on_black, rows};

fn drawn(font: &Font, text: &str, width: u32, height: u32) -> Vec<String> {
    rows(&on_black(width, height, |canvas| _ = canvas.text(text, (0.0, 0.0)).font(font)))
}

/// Four cells of 4x4, keyed but for one pixel, which is as far along the top row as the cell's number.
fn grid() -> Image {
    let color = |x, y| if y % 4 == 0 && x % 4 == x / 4 + y / 2 { Color::WHITE } else { Color::MAGENTA };
    Image::from_fn(8, 8, color).unwrap().with_color_key(Color::MAGENTA)
}

#[test]
fn a_grid_is_read_row_by_row_and_keeps_its_key() {
    let font = Font::from_grid(&grid(), 4, 4, "aé\r\nc").unwrap();
    assert_eq!(drawn(&font, "céa ?", 20, 2), ["..#..#..#.......###.", "................#.#."]);
    let outlined = on_black(4, 2, |canvas| _ = canvas.text("é", (0.0, 0.0)).font(&font).outline(Color::RED));
    assert_eq!(rows(&outlined), ["r#r.", "rrr."]);
}

#[test]
fn a_grid_that_does_not_fit_is_explained() {
    let message = |width, characters| Font::from_grid(&grid(), width, 4, characters).unwrap_err().to_string();
    assert_eq!(message(4, "abcde"), "the font names 5 characters, but its image has only 4 cells");
    assert_eq!(message(0, "a"), "a font's cells must be 1 to 1024 pixels a side, not 0x4");
    assert!(message(3, "a").contains("does not divide"));
}

#[test]
fn a_file_that_is_no_font_is_named() {
    let files = Files::embedded(&[("empty.ttf", b""), ("web.ttf", b"wOF2....")]);
    let message = |path| files.load::<Font>(path).unwrap_err().to_string();
    assert_eq!(message("empty.ttf"), "empty.ttf: not a TTF, OTF or BMFont font");
    assert_eq!(message("web.ttf"), "web.ttf: WOFF fonts are not supported; convert it to TTF or OTF");
    assert!(Font::load("nowhere.ttf").unwrap_err().to_string().starts_with("cannot read nowhere.ttf"));
}

#[cfg(feature = "bmfont")]
mod bmfont {
    use keyblit::Result;

    use super::*;
    use crate::support::damaged;

    const TEXT: &str = include_str!("../../data/fonts/blocks-text.fnt");
    const XML: &str = include_str!("../../data/fonts/blocks-xml.fnt");
    const BINARY: &[u8] = include_bytes!("../../data/fonts/blocks-binary.fnt");

    fn load(bytes: impl Into<Vec<u8>>) -> Result<Font> {
        let files = Files::embedded(&[
            ("fonts/a.fnt", bytes.into().leak()),
            ("fonts/blocks 0.png", include_bytes!("../../data/fonts/blocks 0.png")),
            ("fonts/blocks 1.png", include_bytes!("../../data/fonts/blocks 1.png")),
        ]);
        files.load("fonts/a.fnt")
    }

    /// Kerning and its offset each move the green block left by one, up to the red one.
    fn assert_blocks(font: &Font) {
        let expected = ["rr........", "rrggg.....", "rrggg...#.", "..........", "rr........"];
        assert_eq!(drawn(font, "AЖ 😀\nA", 10, 5), expected);
    }

    #[test]
    fn the_three_forms_agree() {
        for form in ["text", "xml", "binary"] {
            let font = Font::load(format!("tests/data/fonts/blocks-{form}.fnt")).unwrap();
            assert_blocks(&font);
            assert_eq!(font.with_size(6.0).measure("AЖ"), (12.0, 8.0).into());
        }
    }

    #[test]
    fn files_as_people_and_exporters_write_them_agree() {
        let variants = [
            format!("\u{feff}{}", TEXT.replace('\n', "\r\n\r\n")),
            format!("My font\n{}", TEXT.replace(" x=", "\t letter=\"\"\"  x = ").replace('\n', "\r")),
            TEXT.replace("char id", "CHAR ID").replace("xadvance=4", "xadvance=4.0"),
            TEXT.replace("file=\"", "file=\"..\\fonts\\"),
            format!("\u{feff}\n{}", XML.replace('"', "'").replace("blocks 0", "blocks&#32;0")),
        ];
        for variant in variants {
            assert_blocks(&load(variant).unwrap());
        }
    }

    #[test]
    fn packed_glyphs_are_the_levels_of_one_channel() {
        let whole_page = "x=0 y=0 width=5 height=1 xoffset=0 yoffset=0 xadvance=5";
        let packed = TEXT.replace("packed=0", "packed=1");
        let font = load(format!("{packed}char id=114 {whole_page} chnl=4\nchar id=103 {whole_page} chnl=2"))
            .unwrap();
        assert_eq!(drawn(&font, "rg", 10, 1), ["##.....###"]);
    }

    #[test]
    fn a_font_may_bring_its_own_missing_glyph() {
        assert_eq!(drawn(&load(TEXT).unwrap(), "?", 4, 3), ["###.", "#.#.", "###."]);
        assert_eq!(drawn(&load(TEXT.replace("id=65", "id=-1")).unwrap(), "?", 4, 1), ["rr.."]);
    }

    #[test]
    fn faults_name_the_file_and_the_cause() {
        let faults: [(Vec<u8>, &str); 8] = [
            (TEXT.replace("x=2", "x=two").into(), "line 7: `x` is \"two\", which is not a number"),
            (XML.replace(" xadvance=\"4\"", "").into(), "line 11: `xadvance` is missing"),
            (XML.replace("</font>", "").into(), "line 19: the font is cut short"),
            (TEXT.replace("x=2", "x=3").into(), "character 1046: 3x2 pixels at 3, 0 do not fit its 5x3 page"),
            (TEXT.replace("page=1", "page=7").into(), "character 128512: it is on page 7"),
            (TEXT.replace("blocks 1", "gone").into(), "gone.png"),
            (BINARY[..100].into(), "cut short in a block of kind 4"),
            (b"BMF\x02".into(), "only version 3"),
        ];
        for (bytes, cause) in faults {
            let message = load(bytes).unwrap_err().to_string();
            assert!(message.starts_with("fonts/a.fnt: ") && message.contains(cause), "{message}");
        }
        assert!(Font::from_bytes(BINARY).unwrap_err().to_string().contains("needs its images"));
    }

    #[test]
    fn damaged_fonts_are_refused_or_draw() {
        for bytes in [TEXT.as_bytes(), XML.as_bytes(), BINARY] {
            let fonts: Vec<Font> = damaged(bytes, 400).filter_map(|bytes| load(bytes).ok()).collect();
            assert!((10..390).contains(&fonts.len()), "{} loaded", fonts.len());
            let picture = on_black(16, 16, |canvas| {
                for font in &fonts {
                    canvas.text("AЖ\t😀?", (0.0, 0.0)).font(font).wrap(12.0).outline(Color::BLUE);
                }
            });
            assert!(rows(&picture).concat().contains('b'));
        }
    }
}
