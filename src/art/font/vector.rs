//! Faces whose glyphs are outlines, which can be drawn at any size.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use super::glyph::{GlyphId, GlyphImage, Look, Metrics, Slot};
use super::mask::Mask;
use crate::base::Rect;

/// The places within a pixel at which a smooth glyph can start.
pub(crate) const PHASES: u8 = 4;

/// The box of a missing character, and its advance, in ems.
const MISSING_SIZE: Vec2 = Vec2::new(0.5, 0.7);
pub(crate) const MISSING_ADVANCE: f32 = 0.65;

/// Shapes and rasterises the glyphs of one file. Only the loader of such files names the code
/// behind this trait, so a game that loads none does not carry it.
pub(crate) trait Engine: Send {
    /// Puts the bidirectional level of each byte into the empty `levels`, and returns that of the
    /// paragraph. It may leave `levels` empty if all are 0.
    fn resolve_levels(&self, paragraph: &str, levels: &mut Vec<u8>) -> u8;

    /// Appends the run's glyphs, in the order of reading and in pixels.
    fn shape(&mut self, run: &Run, slots: &mut Vec<Slot>);

    /// The box around a glyph's ink, in ems from its origin, with y down.
    fn bounds(&self, index: u32) -> Option<Rect>;

    /// A glyph at `size` pixels to the em, or `None` if it is broken.
    fn rasterize(&mut self, index: u32, size: f32, finish: Finish) -> Option<GlyphImage>;
}

/// A part of a text that has one direction, and no line ends or tabs.
pub(crate) struct Run<'a> {
    /// All of it, since letters join across the ends of the part.
    pub text: &'a str,
    pub part: Range<usize>,
    pub right_to_left: bool,
    pub size: f32,
    /// Whether to use the ligatures that a script can do without.
    pub ligatures: bool,
}

/// How a glyph meets the pixels of its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    /// Hard pixels.
    Crisp,
    /// Anti-aliased and hinted, `phase` quarters of a pixel to the right.
    Fitted { phase: u8 },
    /// Anti-aliased as it was designed, for an image that will be scaled.
    Free,
}

/// The measures of a face, in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proportions {
    pub ascent: f32,
    pub line_height: f32,
    pub space: f32,
    /// No glyph has ink further than this from its origin, on either axis.
    pub reach: f32,
}

pub(crate) struct VectorFace {
    pub proportions: Proportions,
    pub(super) has_emoji: bool,
    engine: Mutex<Box<dyn Engine>>,
}

impl VectorFace {
    pub fn new(engine: Box<dyn Engine>, proportions: Proportions, has_emoji: bool) -> Self {
        Self { proportions, has_emoji, engine: Mutex::new(engine) }
    }

    pub(super) fn metrics(&self, look: Look) -> Metrics {
        let Proportions { ascent, line_height, space, .. } = self.proportions;
        Metrics {
            unit: 1.0,
            line_height: (line_height * look.size).round().max(1.0),
            baseline: (ascent * look.size).round(),
            space: fit(look, space * look.size),
        }
    }

    /// Appends the run's glyphs.
    pub(super) fn shape(&self, run: &Run, look: Look, slots: &mut Vec<Slot>) {
        let first = slots.len();
        self.engine().shape(run, slots);
        slots[first..].iter_mut().for_each(|slot| slot.advance = fit(look, slot.advance));
    }

    /// A box that holds a glyph's ink, in ems from its origin.
    pub fn bounds(&self, id: GlyphId) -> Rect {
        let known = match id {
            GlyphId::Index(index) => self.engine().bounds(index),
            _ => None,
        };
        known.unwrap_or(Rect::default().grown(self.proportions.reach))
    }

    /// A glyph's image, from its origin on the baseline.
    pub fn image(&self, id: GlyphId, size: f32, finish: Finish) -> GlyphImage {
        let drawn = match id {
            GlyphId::Index(index) => self.engine().rasterize(index, size, finish),
            _ => None,
        };
        drawn.unwrap_or_else(|| {
            let frame = (MISSING_SIZE * size).round();
            let corner = Vec2::new(((MISSING_ADVANCE * size - frame.x) / 2.0).floor(), -frame.y);
            Mask::frame(frame, corner).padded(finish.border()).to_glyph()
        })
    }

    pub(super) fn engine(&self) -> MutexGuard<'_, Box<dyn Engine>> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Finish {
    /// The empty pixels around an image, which keep its edges soft when it is turned or scaled.
    pub fn border(self) -> usize {
        usize::from(self != Self::Crisp)
    }
}

/// Crisp text advances by whole pixels.
fn fit(look: Look, length: f32) -> f32 {
    if look.smooth { length } else { length.round() }
}
