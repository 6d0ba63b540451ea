use keyblit::{Color, Files, Image, SpriteSheet};

use super::{spelt, typed};
use crate::support::assert_fails;

pub const SAMPLES: [&str; 13] = [
    "alpha.png",
    "alpha.qoi",
    "alpha.tga",
    "alpha.webp",
    "indexed.bmp",
    "indexed.gif",
    "indexed.pcx",
    "indexed.png",
    "indexed.tga",
    "lossy.jpg",
    "rgb.bmp",
    "rgb.pcx",
    "rgb.tga",
];

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/images/{name}")).unwrap()
}

#[test]
fn every_format_gives_the_picture_that_was_saved() {
    for name in SAMPLES {
        let fade = if name.starts_with("alpha") { 15 } else { 0 };
        let saved =
            Image::from_fn(13, 7, |x, y| Color::rgba(20 * x as u8, 40 * y as u8, 200, 255 - fade * x as u8));
        let image = Image::from_bytes(&sample(name)).unwrap();
        assert_eq!((image.width(), image.height()), (13, 7), "{name}");
        let worst = image.to_rgba().iter().zip(saved.unwrap().to_rgba()).map(|(a, b)| a.abs_diff(b)).max();
        assert!(worst <= Some(if name == "lossy.jpg" { 4 } else { 0 }), "{name} is off by {worst:?}");
    }
}

#[test]
fn the_name_of_a_file_does_not_matter() {
    let folder = tempfile::tempdir().unwrap();
    for (name, saved_as) in [("rgb.tga", "héros 1.PNG"), ("alpha.png", "a.tga"), ("rgb.pcx", "bare")] {
        let path = folder.path().join(saved_as);
        std::fs::write(&path, sample(name)).unwrap();
        assert_eq!(Image::load(path).unwrap(), Image::from_bytes(&sample(name)).unwrap());
    }
}

#[test]
fn a_cut_file_is_an_error_or_the_whole_picture() {
    for name in SAMPLES {
        let (bytes, whole) = (sample(name), Image::from_bytes(&sample(name)).unwrap());
        for length in 0..bytes.len() {
            let cut = Image::from_bytes(&bytes[..length]);
            assert!(cut.ok().is_none_or(|image| image == whole), "{name} cut to {length} bytes");
        }
    }
}

#[test]
fn a_qoi_needs_all_its_pixels_and_nothing_after_them() {
    let qoi = sample("alpha.qoi");
    let (coded, end_mark) = qoi.split_at(qoi.len() - 8);
    for ending in [&b""[..], &end_mark[..3], b"a note of any length"] {
        assert_eq!(Image::from_bytes(&[coded, ending].concat()).unwrap(), Image::from_bytes(&qoi).unwrap());
    }
    for ending in [&b""[..], end_mark] {
        assert_fails(Image::from_bytes(&[&coded[..coded.len() - 1], ending].concat()), &["cut short"]);
    }
}

#[test]
fn a_broken_note_or_an_unknown_block_changes_nothing() {
    let gif_palette_end = 13 + (6 << (sample("indexed.gif")[10] & 7));
    let cases: [(&str, usize, &[u8]); 5] = [
        ("alpha.png", 33, b"\0\0\0\x04fcTLjunk\0\0\0\0"),
        ("indexed.png", 33, b"\0\0\0\x04fdATjunk\0\0\0\0"),
        ("lossy.jpg", 2, b"\xff\xe1\0\x26http://ns.adobe.com/xmp/extension/\0?"),
        ("indexed.gif", gif_palette_end, b"!\x77\x04junk\0"),
        ("indexed.gif", gif_palette_end, b"\0\0"),
    ];
    for (name, offset, part) in cases {
        let clean = sample(name);
        let (untidy, expected) =
            ([&clean[..offset], part, &clean[offset..]].concat(), Image::from_bytes(&clean).unwrap());
        assert_eq!(Image::from_bytes(&untidy).unwrap(), expected, "{name}");
        assert_eq!(SpriteSheet::from_bytes(&untidy).unwrap().frames()[0].image(), &expected, "{name}");
    }
}

#[test]
fn a_png_needs_no_last_chunk_and_a_webp_none_of_the_notes_that_it_announces() {
    let png = sample("alpha.png");
    for lost in 1..=12 {
        assert_eq!(Image::from_bytes(&png[..png.len() - lost]).unwrap(), Image::from_bytes(&png).unwrap());
    }

    let webp = sample("alpha.webp");
    let expected = Image::from_bytes(&webp).unwrap();
    let [right, bottom] = [expected.width(), expected.height()].map(|side| (side - 1).to_le_bytes());
    let body = [b"WEBPVP8X\x0a\0\0\0\x3c\0\0\0", &right[..3], &bottom[..3], &webp[12..]].concat();
    let stripped = [b"RIFF", &(body.len() as u32).to_le_bytes(), &body[..]].concat();
    assert_eq!(Image::from_bytes(&stripped).unwrap(), expected);
}

#[test]
fn a_damaged_png_is_refused_by_its_checksum_before_it_is_unpacked() {
    let mut png = sample("alpha.png");
    let pixels = png.windows(4).position(|kind| kind == b"IDAT").unwrap() + 4;
    png[pixels] ^= 0xff;
    assert_fails(Image::from_bytes(&png), &["their checksum is wrong"]);
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let jpeg = sample("lossy.jpg").leak();
    let files =
        Files::embedded(&[("empty.png", b""), ("page.png", b"<html>"), ("cut.jpg", &jpeg[..jpeg.len() - 9])]);
    assert_fails(files.load::<Image>("empty.png"), &["empty.png: the file is empty"]);
    assert_fails(files.load::<Image>("page.png"), &["page.png: this is not a PNG"]);
    assert_fails(files.load::<Image>("cut.jpg"), &["cut.jpg", "JPEG", "cut short"]);
    assert_fails(Image::load("no/such.png"), &["cannot read no/such.png"]);
}

#[test]
fn a_size_past_the_limit_is_refused_from_the_header() {
    for (name, offset, width) in
        [("rgb.bmp", 18, 20_000), ("rgb.tga", 12, 20_000), ("indexed.gif", 6, 20_000), ("rgb.pcx", 8, 19_999)]
    {
        let mut bytes = sample(name);
        bytes[offset..offset + 2].copy_from_slice(&u16::to_le_bytes(width));
        if name == "rgb.pcx" {
            bytes[66..68].copy_from_slice(&20_000_u16.to_le_bytes());
        }
        assert_fails(Image::from_bytes(&bytes), &["20000x7", "limit of 16384"]);
    }
}

#[test]
fn a_png_too_wide_for_the_decoder_is_refused_by_our_limit() {
    let mut png = sample("alpha.png");
    png[16..20].copy_from_slice(&(1_u32 << 30).to_be_bytes());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_fails(Image::from_bytes(&png), &["limit of 16384"]);
}

#[test]
fn a_size_that_the_data_cannot_fill_is_refused() {
    let resized = |name, before: &[u8], size: [u8; 4]| {
        let mut bytes = sample(name);
        let place = bytes.windows(before.len()).position(|found| found == before).unwrap() + before.len();
        bytes[place..place + 4].copy_from_slice(&size);
        SpriteSheet::from_bytes(&bytes)
    };
    assert_fails(resized("lossy.jpg", b"\xff\xc0\0\x11\x08", [64, 0, 64, 0]), &["cannot hold 16384x16384"]);
    assert_fails(resized("indexed.gif", b",\0\0\0\0", [0, 64, 0, 64]), &["cannot hold 16384x16384"]);
}

#[test]
fn a_length_that_reads_as_aseprites_signature_does_not_mislead() {
    let jpeg = sample("lossy.jpg");
    let with_notes = [&jpeg[..2], &[0xff, 0xef, 0xe0, 0xa5], &[0; 0xe0a5 - 2], &jpeg[2..]].concat();
    assert_eq!(Image::from_bytes(&with_notes).unwrap(), Image::from_bytes(&jpeg).unwrap());
}

/// A 2x1 picture with one byte of padding in each plane, and red, green, blue and white in its header.
fn pcx(version: u8, depth: u8, planes: u8, data: &[u8]) -> Vec<u8> {
    let mut header = vec![0; 128];
    header[..9].copy_from_slice(&[0x0a, version, 1, depth, 0, 0, 0, 0, 1]);
    header[16..28].copy_from_slice(&[255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255]);
    header[65..67].copy_from_slice(&[planes, (2 * depth).div_ceil(8) + 1]);
    [&header, data].concat()
}

#[test]
fn pcx_pixels_may_be_packed_planar_or_see_through() {
    let picture = |bytes: Vec<u8>| Image::from_bytes(&bytes).unwrap();
    let mut two_colors = pcx(5, 1, 1, &[0x40, 0]);
    assert_eq!(spelt(&picture(two_colors.clone())), "rg");
    two_colors[16..22].fill(0);
    assert_eq!(spelt(&picture(two_colors)), "kw");
    assert_eq!(spelt(&picture(pcx(5, 2, 1, &[0x70]))), "gw");
    assert_eq!(spelt(&picture(pcx(5, 1, 2, &[0x40, 0, 0x80, 0]))), "bg");
    let without_a_palette = picture(pcx(3, 4, 1, &[0x6f, 0]));
    assert_eq!(without_a_palette.to_rgba(), [0xaa, 0x55, 0, 255, 255, 255, 255, 255]);
    let with_alpha = picture(pcx(5, 8, 4, &[1, 2, 0, 0xc6, 3, 4, 5, 0]));
    assert_eq!(with_alpha.to_rgba(), [1, 3, 3, 4, 2, 3, 3, 5]);
}

#[test]
fn a_pcx_palette_may_be_followed_by_padding_or_be_gray() {
    let padded = [sample("indexed.pcx"), vec![0x1a; 100]].concat();
    assert_eq!(Image::from_bytes(&padded).unwrap(), Image::from_bytes(&sample("indexed.pcx")).unwrap());
    let mut bare = pcx(5, 8, 1, &[7, 9, 0]);
    assert_fails(Image::from_bytes(&bare), &["palette", "missing"]);
    bare[68] = 2;
    assert_eq!(Image::from_bytes(&bare).unwrap().to_rgba(), [7, 7, 7, 255, 9, 9, 9, 255]);
}

#[test]
fn saving_keeps_the_pixels_and_a_failure_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    typed("rg. bwk").region((1.0, 0.0, 2.0, 2.0)).save(&path).unwrap();
    assert_fails(Image::default().save(&path), &["cannot write", "out.png", "no pixels"]);
    assert_eq!(spelt(&Image::load(&path).unwrap()), "g. wk");
}
