use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::pixels::{Area, Pixels};
use crate::base::{Color, Rect, Result, bail};

/// The longest side of an image or surface, in pixels.
pub(crate) const MAX_SIDE: u32 = 16_384;

/// An image in main memory, with an optional colour key. There is no separate texture type.
///
/// Clones and regions are cheap, and copy their pixels only when edited. An image goes to the GPU
/// when it is first drawn, and leaves when its last handle is dropped.
///
/// ```
/// use keyblit::{Color, Image};
///
/// let mut sheet = Image::new(32, 16, Color::MAGENTA)?.with_color_key(Color::MAGENTA);
/// sheet.set_pixel((17, 1), Color::WHITE);
/// let frames = sheet.split(16, 16)?;
/// assert_eq!(frames[1].pixel((1, 1)), Some(Color::WHITE));
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("Texture", "Texture2D", "bitmap"))]
#[derive(Clone)]
pub struct Image {
    pub(crate) pixels: Arc<Pixels>,
    pub(crate) area: Area,
    pub(crate) color_key: Option<Color>,
}

impl Image {
    /// An image of one colour. Neither side may exceed 16,384 pixels.
    pub fn new(width: u32, height: u32, color: Color) -> Result<Self> {
        Ok(Self::whole(Pixels::filled(checked_size(width, height)?, color)))
    }

    /// An image whose pixel at (x, y) is `color(x, y)`, asked for row by row from the top.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(i32, i32) -> Color) -> Result<Self> {
        let size = checked_size(width, height)?;
        let mut colors = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height as i32 {
            colors.extend((0..width as i32).map(|x| color(x, y)));
        }
        Ok(Self::whole(Pixels::new(size, colors)))
    }

    /// An image from red, green, blue and straight alpha bytes, row by row from the top.
    pub fn from_rgba(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let size = checked_size(width, height)?;
        let rgba = rgba.into();
        let needed = 4 * width as usize * height as usize;
        if rgba.len() != needed {
            bail!("a {width}x{height} image takes {needed} bytes of RGBA, not {}", rgba.len());
        }
        // A boxed slice has no spare capacity, so the cast keeps the allocation.
        let colors: Box<[Color]> = bytemuck::cast_slice_box(rgba.into_boxed_slice());
        Ok(Self::whole(Pixels::new(size, colors.into_vec())))
    }

    pub(crate) fn whole(pixels: Arc<Pixels>) -> Self {
        Self { area: Area::whole(pixels.size), pixels, color_key: None }
    }

    /// This image, with pixels of exactly this red, green and blue drawn as transparent. `None` removes the
    /// key.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load() -> Result {
    /// let hero = Image::load("hero.png")?.with_color_key(Color::MAGENTA);
    /// # Ok(())
    /// # }
    /// ```
    #[doc(alias("chroma key"))]
    #[must_use]
    pub fn with_color_key(self, key: impl Into<Option<Color>>) -> Self {
        Self { color_key: key.into(), ..self }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.area.size.x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.area.size.y
    }

    /// The width and height, as a vector to compute positions with.
    #[inline]
    pub fn size(&self) -> Vec2 {
        // Through `i32`, which x86-64 converts in one instruction.
        self.area.size.as_ivec2().as_vec2()
    }

    /// The part of this image inside `rect`, sharing its pixels and its key.
    #[doc(alias("subimage", "newQuad"))]
    #[must_use]
    pub fn region(&self, rect: impl Into<Rect>) -> Self {
        Self { area: self.area.part(rect.into()), ..self.clone() }
    }

    /// Cuts a strip or a grid into frames of the given size, row by row from the top left.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load() -> Result {
    /// let walk = Animation::new(Image::load("walk.png")?.split(16, 16)?);
    /// # Ok(())
    /// # }
    /// ```
    pub fn split(&self, frame_width: u32, frame_height: u32) -> Result<Vec<Self>> {
        let (whole, size) = (self.area.size, UVec2::new(frame_width, frame_height));
        if size.min_element() == 0 || whole % size != UVec2::ZERO {
            bail!("a {}x{} image does not divide into frames of {}x{}", whole.x, whole.y, size.x, size.y);
        }
        let grid = whole / size;
        let cells = (0..grid.y).flat_map(|row| (0..grid.x).map(move |column| UVec2::new(column, row)));
        let areas = cells.map(|cell| Area { position: self.area.position + cell * size, size });
        Ok(areas.map(|area| Self { area, ..self.clone() }).collect())
    }

    /// The colour at `position`, whatever the key, or `None` outside the image.
    pub fn pixel(&self, position: impl Into<IVec2>) -> Option<Color> {
        let position = self.area.position + self.inside(position.into())?;
        Some(self.pixels.colors[self.pixels.index(position)])
    }

    /// Changes one pixel. Outside the image it does nothing. Other handles keep the old pixels.
    pub fn set_pixel(&mut self, position: impl Into<IVec2>, color: Color) {
        let Some(position) = self.inside(position.into()) else { return };
        if self.area.size != self.pixels.size {
            // Copying a frame is cheaper than copying the sheet that it was cut from.
            self.pixels = Pixels::new(self.area.size, self.colors().collect());
            self.area = Area::whole(self.area.size);
        }
        let pixels = Pixels::edit(&mut self.pixels, Area { position, size: UVec2::ONE });
        let index = pixels.index(position);
        pixels.colors[index] = color;
    }

    /// Red, green, blue and straight alpha bytes, row by row from the top, whatever the key.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.rows().map(bytemuck::cast_slice::<Color, u8>).collect::<Vec<_>>().concat()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Color]> {
        self.pixels.rows(self.area)
    }

    pub(crate) fn colors(&self) -> impl Iterator<Item = Color> {
        self.rows().flatten().copied()
    }

    /// One of this image's colours as it is drawn: transparent if it is the key.
    pub(crate) fn keyed(&self, color: Color) -> Color {
        if self.color_key.is_some_and(|key| key.same_rgb(color)) { Color::TRANSPARENT } else { color }
    }

    fn inside(&self, position: IVec2) -> Option<UVec2> {
        UVec2::try_from(position).ok().filter(|position| position.cmplt(self.area.size).all())
    }
}

/// An image without pixels, which draws nothing.
impl Default for Image {
    fn default() -> Self {
        Self::whole(Pixels::new(UVec2::ZERO, Vec::new()))
    }
}

/// One image serves as a list of frames, as for [`Canvas::sprites`](crate::Canvas::sprites).
impl AsRef<[Self]> for Image {
    fn as_ref(&self) -> &[Self] {
        std::slice::from_ref(self)
    }
}

/// Images are equal when their sizes, pixels and keys are.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.area.size == other.area.size && self.color_key == other.color_key && self.rows().eq(other.rows())
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}

/// Refuses a size past the limit. Call it before allocating.
pub(crate) fn checked_size(width: u32, height: u32) -> Result<UVec2> {
    if width > MAX_SIDE || height > MAX_SIDE {
        bail!("{width}x{height} pixels is more than the limit of {MAX_SIDE} a side");
    }
    Ok(UVec2::new(width, height))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> Image {
        Image::from_fn(4, 4, |x, y| Color::rgb(x as u8, y as u8, 0)).unwrap()
    }

    #[test]
    fn regions_are_clipped_and_nest() {
        let corner = numbered().region((1.0, 2.0, 9.0, 9.0)).region((1.0, -5.0, 1.0, 6.0));
        assert_eq!(corner.to_rgba(), [2, 2, 0, 255]);
        assert_eq!(numbered().region((2.0, 2.0, -1.0, f32::NAN)).size(), Vec2::ZERO);
    }

    #[test]
    fn an_edit_leaves_other_handles_alone() {
        let sheet = numbered();
        let mut frame = sheet.split(2, 2).unwrap().remove(3);
        frame.set_pixel((1, 0), Color::WHITE);
        frame.set_pixel((-1, 0), Color::RED);
        assert_eq!(frame.to_rgba(), [2, 2, 0, 255, 255, 255, 255, 255, 2, 3, 0, 255, 3, 3, 0, 255]);
        assert_eq!(sheet, numbered());
    }

    #[test]
    fn bad_sizes_are_named() {
        let message = |error: crate::Error| error.to_string();
        assert_eq!(
            message(numbered().split(3, 4).unwrap_err()),
            "a 4x4 image does not divide into frames of 3x4"
        );
        assert!(numbered().split(0, 0).is_err());
        assert!(message(Image::new(16_385, 1, Color::RED).unwrap_err()).contains("16384"));
        assert!(message(Image::from_rgba(1, 1, [0; 3]).unwrap_err()).contains("takes 4 bytes"));
    }
}
