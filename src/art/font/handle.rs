use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::bitmap::BitmapFace;
use super::face::{Face, Glyphs};
use super::glyph::{Look, Metrics};
use crate::art::Image;
use crate::base::{Result, bail};

/// The largest font size, and the longest side of a bitmap font's glyph, in pixels.
pub(crate) const MAX_SIZE: f32 = 1024.0;

/// A slot names its face by a byte.
const MAX_FALLBACKS: usize = 255;

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::from_bitmap(super::built_in::face()));

/// The glyphs that text is drawn with, at a size. Clones are cheap and share their glyphs.
///
/// The default is the built-in pixel font, whose lines are 10 pixels apart. Others come from TTF,
/// OTF and BMFont files, or from a grid of glyphs in an image.
///
/// ```
/// use keyblit::{Font, Vec2};
///
/// let font = Font::default();
/// assert_eq!(font.measure("GAME\nOVER"), Vec2::new(24.0, 20.0));
/// assert_eq!(font.with_size(30.0).measure("GO"), Vec2::new(36.0, 30.0));
/// ```
#[derive(Clone)]
pub struct Font {
    pub(crate) face: Arc<Face>,
    pub(crate) look: Look,
    line_height: Option<f32>,
    /// In logical pixels.
    pub(super) letter_spacing: f32,
    fallbacks: Option<Arc<[Fallback]>>,
}

#[derive(Clone)]
struct Fallback {
    face: Arc<Face>,
    smooth: bool,
}

impl Font {
    /// A fixed-width font from an image of equal cells, which hold `characters` row by row from the
    /// top left. Line ends in `characters` are passed over. The image's colour key is kept.
    pub fn from_grid(image: &Image, cell_width: u32, cell_height: u32, characters: &str) -> Result<Self> {
        let cell = Vec2::new(cell_width as f32, cell_height as f32);
        if cell.min_element() < 1.0 || cell.max_element() > MAX_SIZE {
            bail!("a font's cells must be 1 to {MAX_SIZE} pixels a side, not {cell_width}x{cell_height}");
        }
        let cells = image.split(cell_width, cell_height)?;
        let characters = characters.chars().filter(|character| !matches!(character, '\n' | '\r'));
        let count = characters.clone().count();
        if count > cells.len() {
            bail!("the font names {count} characters, but its image has only {} cells", cells.len());
        }
        let mut face = BitmapFace::new(cell.y, cell.y, cell.y);
        let missing = super::mask::Mask::frame(cell - 1.0, Vec2::ZERO).to_glyph();
        face.set_missing(missing.image, missing.offset, cell.x);
        for (character, image) in characters.zip(cells) {
            face.add(character, image, Vec2::ZERO, cell.x);
        }
        Ok(Self::from_bitmap(face))
    }

    /// This font at a size from 1 to 1024 logical pixels. A TTF or OTF starts at 16 to the em.
    /// A bitmap font starts at the size it was made for, and looks best at whole multiples of it.
    #[must_use]
    pub fn with_size(mut self, size: f32) -> Self {
        if !size.is_nan() {
            self.look.size = size.clamp(1.0, MAX_SIZE);
        }
        self
    }

    /// This font smooth or crisp. A TTF or OTF starts smooth: anti-aliased, and as fine as the picture
    /// at any density or zoom. Crisp, it has hard pixels of one logical pixel, as a pixel font needs.
    /// A bitmap font starts crisp, and is filtered when scaled if it is smooth.
    #[must_use]
    pub fn with_smoothing(mut self, smooth: bool) -> Self {
        self.look.smooth = smooth;
        self
    }

    /// This font with its lines `height` logical pixels apart.
    #[must_use]
    pub fn with_line_height(self, height: f32) -> Self {
        Self { line_height: height.is_finite().then_some(height.max(0.0)), ..self }
    }

    /// This font with `spacing` logical pixels added after each letter. It may be negative.
    /// Spaced text has no optional ligatures, and letters that join, as in Arabic, are not spaced.
    #[must_use]
    pub fn with_letter_spacing(mut self, spacing: f32) -> Self {
        if !spacing.is_nan() {
            self.letter_spacing = spacing.clamp(-MAX_SIZE, MAX_SIZE);
        }
        self
    }

    /// This font taking the letters that it lacks from `other`, after any fallbacks that it already
    /// has. They get this font's size, baseline and spacing, and keep their own smoothing.
    ///
    /// ```no_run
    /// # use keyblit::Font;
    /// let font = Font::load("latin.ttf")?
    ///     .with_fallback(&Font::load("arabic.ttf")?)
    ///     .with_fallback(&Font::load("emoji.ttf")?);
    /// # Ok::<(), keyblit::Error>(())
    /// ```
    #[must_use]
    pub fn with_fallback(self, other: &Self) -> Self {
        let own = Fallback { face: other.face.clone(), smooth: other.look.smooth };
        let all = self.fallbacks().iter().chain([&own]).chain(other.fallbacks());
        Self { fallbacks: Some(all.take(MAX_FALLBACKS).cloned().collect()), ..self }
    }

    /// The distance from the top of one line to the top of the next.
    pub fn line_height(&self) -> f32 {
        let metrics = self.metrics();
        metrics.line_height * metrics.unit
    }

    pub(crate) fn from_bitmap(face: BitmapFace) -> Self {
        let look = Look { size: face.size, smooth: false };
        Self::new(Glyphs::Bitmap(Box::new(face)), look)
    }

    #[cfg(feature = "ttf")]
    pub(crate) fn from_vector(face: super::vector::VectorFace) -> Self {
        Self::new(Glyphs::Vector(face), Look { size: 16.0, smooth: true })
    }

    #[inline]
    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    #[inline]
    pub(crate) fn metrics(&self) -> Metrics {
        let metrics = self.face.metrics(self.look);
        let line_height = self.line_height.map_or(metrics.line_height, |height| height / metrics.unit);
        Metrics { line_height, ..metrics }
    }

    /// The logical pixels in a font pixel.
    #[inline]
    pub(crate) fn unit(&self) -> f32 {
        self.face.unit(self.look)
    }

    /// The face, if its glyphs side by side are all that there is to a line in this font.
    #[inline]
    pub(crate) fn plain_bitmap(&self) -> Option<&BitmapFace> {
        match &self.face.glyphs {
            Glyphs::Bitmap(face) if self.fallbacks.is_none() && self.letter_spacing == 0.0 => Some(face),
            _ => None,
        }
    }

    /// The font's own face for 0, and then its fallbacks.
    #[inline]
    pub(crate) fn face(&self, index: u8) -> (&Arc<Face>, Look) {
        let Some(index) = index.checked_sub(1) else { return (&self.face, self.look) };
        let Fallback { face, smooth } = &self.fallbacks()[usize::from(index)];
        (face, Look { smooth: *smooth, ..self.look })
    }

    pub(super) fn faces(&self) -> impl ExactSizeIterator<Item = (&Arc<Face>, Look)> {
        (0..=self.fallbacks().len() as u8).map(|index| self.face(index))
    }

    /// Whether text would be set alike in both.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let name = |(face, look): (&Arc<Face>, Look)| (face.serial, look.size, look.smooth);
        (self.line_height, self.letter_spacing) == (other.line_height, other.letter_spacing)
            && self.faces().map(name).eq(other.faces().map(name))
    }

    fn fallbacks(&self) -> &[Fallback] {
        self.fallbacks.as_deref().unwrap_or_default()
    }

    fn new(glyphs: Glyphs, look: Look) -> Self {
        Self {
            face: Arc::new(Face::new(glyphs)),
            look,
            line_height: None,
            letter_spacing: 0.0,
            fallbacks: None,
        }
    }
}

/// The built-in font.
impl Default for Font {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Look { size, smooth } = self.look;
        f.debug_struct("Font").field("size", &size).field("smooth", &smooth).finish_non_exhaustive()
    }
}
