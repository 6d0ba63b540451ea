//! AngelCode's BMFont format. Its three forms are read into one description.

mod binary;
mod channels;
mod description;
mod text;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use glam::{IVec2, Vec2};

use self::description::{ALL_CHANNELS, Character, Description};
use crate::art::font::MAX_SIZE;
use crate::art::font::bitmap::BitmapFace;
use crate::art::{Font, Image};
use crate::base::{Context, Files, Rect, Result, bail};
use crate::formats::bitmap::pages::{MAX_PIXELS, Pages};

/// The id of the glyph for missing characters.
const MISSING: i32 = -1;

pub(super) fn read(bytes: &[u8], files: &Files, path: &Path) -> Result<Font> {
    let font = if bytes.starts_with(b"BMF") { binary::read(bytes)? } else { text::read(bytes)? };
    // A negative size means that it matches the characters' height, not the cell's.
    let size = if font.size == 0 { font.line_height } else { font.size.saturating_abs() };
    let limits = 1..=MAX_SIZE as i32;
    if !limits.contains(&size) || !(1..=2 * limits.end()).contains(&font.line_height) {
        bail!("a size of {size} with a lineHeight of {} is outside the limits", font.line_height);
    }
    if font.characters.is_empty() {
        bail!("the font has no characters");
    }
    let mut face = BitmapFace::new(size as f32, font.line_height as f32, font.base as f32);
    for (character, image) in glyphs(&font, files, path)? {
        let offset = Vec2::new(character.x_offset as f32, character.y_offset as f32);
        match to_char(character.id) {
            Some(id) => face.add(id, image, offset, character.advance as f32),
            None => face.set_missing(image, offset, character.advance as f32),
        }
    }
    for &[first, second, amount] in &font.kernings {
        if let Some((first, second)) = to_char(first).zip(to_char(second)) {
            face.kern(first, second, amount as f32);
        }
    }
    Ok(Font::from_bitmap(face))
}

fn to_char(id: i32) -> Option<char> {
    char::from_u32(id.cast_unsigned())
}

/// A page's index among those that are used, and the channels of it that a character is on.
type Plane = (usize, i32);

/// The characters that can be drawn, and their pictures. All are checked before any page is decoded.
fn glyphs<'a>(font: &'a Description, files: &Files, path: &Path) -> Result<Vec<(&'a Character, Image)>> {
    // Of two with one id, the later counts.
    let latest: HashMap<i32, usize> = font.characters.iter().map(|character| character.id).zip(0..).collect();
    let (mut pages, mut placed) = (Pages::default(), Vec::new());
    for (index, character) in font.characters.iter().enumerate() {
        if latest[&character.id] == index && (character.id == MISSING || to_char(character.id).is_some()) {
            let plane = plane_of(character, font, &mut pages, files, path);
            placed.push((character, plane.context(|| format!("character {}", character.id))?));
        }
    }
    let planes: BTreeSet<Plane> = placed.iter().filter_map(|&(_, plane)| plane).collect();
    if planes.iter().map(|&(page, _)| u64::from(pages.size(page).element_product())).sum::<u64>() > MAX_PIXELS
    {
        bail!("the font's pages have more than the limit of {MAX_PIXELS} pixels");
    }

    let pages = pages.decode()?;
    let unpack = |plane @ (page, bits): Plane| (plane, channels::glyphs_of(&pages[page], bits, font));
    let images: HashMap<Plane, Image> = planes.into_iter().map(unpack).collect();
    let glyphs = placed.into_iter().map(|(character @ &Character { x, y, width, height, .. }, plane)| {
        let rect = Rect::new(x as f32, y as f32, width as f32, height as f32);
        (character, plane.map_or_else(Image::default, |plane| images[&plane].region(rect)))
    });
    Ok(glyphs.collect())
}

/// Where a character's pixels are, unless it has none.
fn plane_of(
    character: &Character,
    font: &Description,
    pages: &mut Pages,
    files: &Files,
    path: &Path,
) -> Result<Option<Plane>> {
    let Character { x, y, width, height, page, channels, .. } = *character;
    if width == 0 || height == 0 {
        return Ok(None);
    }
    let channels = match channels {
        _ if !font.packed => ALL_CHANNELS,
        1 | 2 | 4 | 8 => channels,
        0..=ALL_CHANNELS => ALL_CHANNELS,
        _ => bail!("`chnl` is {channels}, but must be 1, 2, 4, 8 or 15"),
    };
    let Some(name) = font.pages.get(&page) else {
        bail!("it is on page {page}, which the font does not list")
    };
    let page = pages.add(files, &Files::resolve(path, name))?;
    let (corner, size, room) = (IVec2::new(x, y), IVec2::new(width, height), pages.size(page).as_ivec2());
    if corner.min(size).min_element() < 0 || corner.saturating_add(size).cmpgt(room).any() {
        bail!("{width}x{height} pixels at {x}, {y} do not fit its {}x{} page", room.x, room.y);
    }
    if size.max_element() as f32 > 2.0 * MAX_SIZE {
        bail!("{width}x{height} pixels is more than the limit of {} a side", 2.0 * MAX_SIZE);
    }
    Ok(Some((page, channels)))
}
