use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use super::bitmap::BitmapFace;
use super::face::{Face, Look};
use super::layout::{Align, Rules};
use super::typeset::Typeset;
use crate::art::Image;
use crate::base::{Result, bail};

/// The largest font size, and the longest side of a bitmap font's glyph, in pixels.
pub(crate) const MAX_SIZE: f32 = 1024.0;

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
    typeset: Arc<Mutex<Typeset>>,
    look: Look,
    line_height: Option<f32>,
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

    /// The distance from the top of one line to the top of the next.
    pub fn line_height(&self) -> f32 {
        self.measure("").y
    }

    /// The width of the longest line, up to where a further character would start, and the height
    /// of all lines. An empty text has one line.
    pub fn measure(&self, text: &str) -> Vec2 {
        self.measure_wrapped(text, f32::INFINITY)
    }

    /// The size of `text` when it is wrapped to `width`.
    pub fn measure_wrapped(&self, text: &str, width: f32) -> Vec2 {
        let typeset = self.typeset(text, Align::Left, width, 1.0);
        typeset.layout.size * typeset.unit
    }

    pub(crate) fn from_bitmap(face: BitmapFace) -> Self {
        let look = Look { size: face.size, smooth: false };
        Self::new(Face::Bitmap(Box::new(face)), look)
    }

    #[cfg(feature = "ttf")]
    pub(crate) fn from_vector(face: super::vector::VectorFace) -> Self {
        Self::new(Face::Vector(Box::new(face)), Look { size: 16.0, smooth: true })
    }

    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub(crate) fn is_smooth(&self) -> bool {
        self.look.smooth
    }

    /// Lays `text` out at `scale` times the size, in lines of at most `width` logical pixels.
    pub(crate) fn typeset(
        &self,
        text: &str,
        align: Align,
        width: f32,
        scale: f32,
    ) -> MutexGuard<'_, Typeset> {
        let mut guard = self.typeset.lock().unwrap_or_else(PoisonError::into_inner);
        let typeset = &mut *guard;
        let metrics = typeset.face.metrics(self.look);
        (typeset.look, typeset.unit) = (self.look, metrics.unit * scale);
        let rules = Rules {
            look: self.look,
            align,
            max_width: width / typeset.unit,
            line_height: self.line_height.map_or(metrics.line_height, |height| height / metrics.unit),
            space: metrics.space,
        };
        typeset.layout.set(&mut typeset.face, text, &rules);
        guard
    }

    fn new(face: Face, look: Look) -> Self {
        Self {
            typeset: Arc::new(Mutex::new(Typeset::new(face, look))),
            look,
            line_height: None,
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
