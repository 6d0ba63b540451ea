//! Turns the outlines of glyphs into coverage.

use glam::{Affine2, Vec2};
use skrifa::{DrawMemory, GlyphId, HintOptions, PathSink, RasterTarget, ScalerFont};
use zeno::{Command, Origin, Point, Vector};

use crate::art::font::mask::Mask;
use crate::art::font::vector::{Finish, PHASES};

/// A glyph that reaches further from its origin than this many pixels is drawn as missing.
pub(super) const MAX_REACH: f32 = 2048.0;

/// How many sizes stay ready for hinting, which runs the font's programs at each new one.
const HINTED_SIZES: usize = 8;

pub(super) struct Outlines {
    font: skrifa::Font,
    /// The newest is last.
    hinted: Vec<ScalerFont>,
}

impl Outlines {
    pub fn new(font: &skrifa::Font) -> Self {
        Self { font: font.clone(), hinted: Vec::new() }
    }

    /// A glyph's coverage, from its origin on the baseline.
    pub fn mask(&mut self, glyph: GlyphId, size: f32, finish: Finish) -> Option<Mask> {
        if self.font.outline_glyphs().is_empty() {
            // In a font of bitmaps alone, a glyph without one is a space.
            return Some(Mask::default());
        }
        let mask = match finish {
            Finish::Crisp => self.crisp(glyph, size)?,
            Finish::Fitted { phase } => self.path(glyph, size, true)?.coverage(phase),
            Finish::Free => self.path(glyph, size, false)?.coverage(0),
        };
        Some(mask.padded(finish.border()))
    }

    /// Hard pixels from the placement that has the least gray, so that thin stems survive. A pixel
    /// font at its own size has none as it is, and so comes out as it was designed.
    fn crisp(&mut self, glyph: GlyphId, size: f32) -> Option<Mask> {
        let paths = [false, true].map(|hint| self.path(glyph, size, hint));
        let masks = paths.iter().flatten().flat_map(|path| {
            (0..PHASES).map(|phase| {
                let mask = path.coverage(phase);
                // Past half a pixel, the same placement one pixel to the left is nearer.
                Mask { offset: mask.offset - Vec2::X * f32::from(phase > PHASES / 2), ..mask }
            })
        });
        let gray =
            |mask: &Mask| mask.alpha.iter().map(|&alpha| u64::from(alpha.min(255 - alpha))).sum::<u64>();
        let mut mask = masks.min_by_key(gray)?;
        mask.alpha.iter_mut().for_each(|alpha| *alpha = if *alpha >= 112 { 255 } else { 0 });
        Some(mask)
    }

    fn path(&mut self, glyph: GlyphId, size: f32, hint: bool) -> Option<Path> {
        let hinted = hint.then(|| Path::of(self.hinted(size), glyph, Affine2::IDENTITY)).flatten();
        // A font whose hinting is broken still has its shapes.
        hinted.or_else(|| {
            Path::of(&ScalerFont::unhinted(self.font.clone(), Some(size)), glyph, Affine2::IDENTITY)
        })
    }

    fn hinted(&mut self, size: f32) -> &ScalerFont {
        if let Some(index) = self.hinted.iter().position(|scaler| scaler.ppem() == Some(size)) {
            return &self.hinted[index];
        }
        if self.hinted.len() == HINTED_SIZES {
            self.hinted.remove(0);
        }
        // Points move only up and down, so that glyphs keep the widths that they were shaped with.
        let options = HintOptions::auto_fallback()
            .with_target(RasterTarget::Lcd)
            .with_preserve_linear_metrics(true)
            .with_classic_cleartype(true);
        self.hinted.push_mut(ScalerFont::hinted(self.font.clone(), size, options))
    }
}

/// An outline in pixels.
pub(super) struct Path {
    pub commands: Vec<Command>,
    transform: Affine2,
    /// The corners of the box around its points.
    pub min: Vec2,
    pub max: Vec2,
    is_within_reach: bool,
}

impl Path {
    pub fn new(transform: Affine2) -> Self {
        Self {
            commands: Vec::new(),
            transform,
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
            is_within_reach: true,
        }
    }

    /// `None` for a glyph that is broken or too large.
    pub fn of(scaler: &ScalerFont, glyph: GlyphId, transform: Affine2) -> Option<Self> {
        let mut path = Self::new(transform);
        scaler.outline(glyph)?.draw(DrawMemory::Scratch, &mut path).ok()?;
        path.close();
        path.is_within_reach.then_some(path)
    }

    /// Takes y as up, and moves the path `phase` quarters of a pixel to the right.
    fn coverage(&self, phase: u8) -> Mask {
        let shift = Vector::new(f32::from(phase) / f32::from(PHASES), 0.0);
        let mut alpha = Vec::new();
        let place = zeno::Mask::new(&self.commands)
            .origin(Origin::BottomLeft)
            .offset(shift)
            .render_offset(shift)
            .inspect(|format, width, height| alpha.resize(format.buffer_size(width, height), 0))
            .render_into(&mut alpha, None);
        let offset = Vec2::new(place.left as f32, -place.top as f32);
        Mask {
            width: place.width as usize,
            height: place.height as usize,
            alpha,
            offset,
        }
    }

    fn point(&mut self, x: f32, y: f32) -> Point {
        let exact = self.transform.transform_point2(Vec2::new(x, y));
        // The rasteriser counts in fixed point, which far points would overflow.
        let point = exact.max(Vec2::splat(-2.0 * MAX_REACH)).min(Vec2::splat(2.0 * MAX_REACH));
        self.is_within_reach &= exact.abs().cmple(Vec2::splat(MAX_REACH)).all();
        (self.min, self.max) = (self.min.min(point), self.max.max(point));
        Point::new(point.x, point.y)
    }
}

impl PathSink for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        let command = Command::MoveTo(self.point(x, y));
        self.commands.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.point(x, y));
        self.commands.push(command);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.point(cx, cy), self.point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let command = Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.commands.push(command);
    }

    fn close(&mut self) {
        if !matches!(self.commands.last(), None | Some(Command::Close)) {
            self.commands.push(Command::Close);
        }
    }
}
