//! AngelCode's BMFont format. Its three forms are read into one description.

mod binary;
mod description;
mod text;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use glam::Vec2;

use self::description::{ALL_CHANNELS, Character, Description};
use crate::art::font::MAX_SIZE;
use crate::art::font::bitmap::BitmapFace;
use crate::art::{Font, Image};
use crate::base::{Color, Context, Files, Rect, Result, bail};

/// The most pixels in all of a font's pages, which is 1 GiB of them.
const MAX_PIXELS: u64 = 1 << 28;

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
    let mut pages = Pages { font: &font, files, path, loaded: HashMap::new(), pixels: 0 };
    for character in &font.characters {
        let image = pages.glyph(character).context(|| format!("character {}", character.id))?;
        let offset = Vec2::new(character.x_offset as f32, character.y_offset as f32);
        match to_char(character.id) {
            Some(id) => face.add(id, image, offset, character.advance as f32),
            None if character.id == -1 => face.set_missing(image, offset, character.advance as f32),
            None => {}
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

struct Pages<'a> {
    font: &'a Description,
    files: &'a Files,
    path: &'a Path,
    /// By page and channel.
    loaded: HashMap<(i32, i32), Image>,
    pixels: u64,
}

impl Pages<'_> {
    fn glyph(&mut self, character: &Character) -> Result<Image> {
        let Character { x, y, width, height, page, channels, .. } = *character;
        if width == 0 || height == 0 {
            return Ok(Image::default());
        }
        let page = self.page(page, if self.font.packed { channels } else { ALL_CHANNELS })?;
        let rect = Rect::new(x as f32, y as f32, width as f32, height as f32);
        let image = page.region(rect);
        if image.size() != rect.size() {
            bail!(
                "{width}x{height} pixels at {x}, {y} do not fit its {}x{} page",
                page.width(),
                page.height()
            );
        }
        if rect.size().max_element() > 2.0 * MAX_SIZE {
            bail!("{width}x{height} pixels is more than the limit of {} a side", 2.0 * MAX_SIZE);
        }
        Ok(image)
    }

    fn page(&mut self, id: i32, channels: i32) -> Result<&Image> {
        let entry = match self.loaded.entry((id, channels)) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let Some(name) = self.font.pages.get(&id) else {
            bail!("it is on page {id}, which the font does not list")
        };
        let image: Image = self.files.load(Files::resolve(self.path, name))?;
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        if self.pixels > MAX_PIXELS {
            bail!("the font's pages have more than the limit of {MAX_PIXELS} pixels");
        }
        Ok(entry.insert(with_alpha(image, channels)?))
    }
}

/// Turns a page whose glyphs are the levels of one channel into white glyphs with alpha.
fn with_alpha(page: Image, channels: i32) -> Result<Image> {
    let is_gray = |color: Color| color == Color::rgb(color.r, color.r, color.r);
    let level: fn(Color) -> u8 = match channels {
        1 => |color| color.b,
        2 => |color| color.g,
        4 => |color| color.r,
        8 => |color| color.a,
        // An 8-bit page is white on black.
        _ if page.colors().all(is_gray) => |color| color.r,
        _ => return Ok(page),
    };
    let rgba: Vec<u8> = page.colors().flat_map(|color| [255, 255, 255, level(color)]).collect();
    Image::from_rgba(page.width(), page.height(), rgba)
}
