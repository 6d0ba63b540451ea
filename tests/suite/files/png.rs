//! PNG, the format that needs no feature.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, ImageFormat, Rgba};
use keyblit::Image;

use crate::allocations::peak_bytes;
use crate::support::{assert_fails, damaged};

/// No channel is like another, and no row like the last.
fn pattern(width: u32, height: u32) -> DynamicImage {
    let pixel = |x: u32, y: u32| Rgba([x * 251, y * 509, x * y, (x + 3 * y) * 127].map(|level| level as u16));
    ImageBuffer::from_fn(width, height, pixel).into()
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn every_color_type_becomes_the_same_rgba_as_in_one_piece() {
    let all = pattern(211, 163);
    let pictures: [DynamicImage; 8] = [
        all.to_luma8().into(),
        all.to_luma_alpha8().into(),
        all.to_rgb8().into(),
        all.to_rgba8().into(),
        all.to_luma16().into(),
        all.to_luma_alpha16().into(),
        all.to_rgb16().into(),
        all,
    ];
    for picture in pictures {
        let loaded = Image::from_bytes(&png(&picture)).unwrap();
        assert!(loaded.to_rgba() == picture.to_rgba8().into_raw(), "{:?}", picture.color());
    }
}

#[test]
fn loading_holds_one_copy_of_the_pixels() {
    let file = png(&DynamicImage::new_rgb8(2048, 1024));
    let peak = peak_bytes(|| assert_eq!(Image::from_bytes(&file).unwrap().width(), 2048));
    assert!((8 << 20..9 << 20).contains(&peak), "{peak} bytes");
}

#[test]
fn a_damaged_file_is_refused_or_whole() {
    let file = png(&pattern(9, 5));
    let whole = Image::from_bytes(&file).unwrap();
    assert!(damaged(&file, 400).flat_map(|bytes| Image::from_bytes(&bytes)).all(|image| image == whole));
    assert_fails(Image::from_bytes(&file[..60]), &["cannot decode this PNG image: the file is cut short"]);
}
