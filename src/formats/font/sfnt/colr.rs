//! Paints the layered colour glyphs of a COLR table, of version 0 or 1.

use glam::{Affine2, IVec2, Vec2, Vec4};
use skrifa::font::glyph::color::{Brush, Color as Swatch, CompositeMode, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{GlyphId, PathSink, ScalerFont};

use super::composite::{composite, premultiplied, to_glyph};
use super::gradient::Gradient;
use super::outlines::{MAX_REACH, Path};
use crate::art::font::glyph::GlyphImage;
use crate::art::font::vector::{Finish, PHASES};
use crate::base::Color;

/// A glyph is given up once its clips, fills and layers have touched this many pixels.
const MAX_WORK: usize = 1 << 26;

/// A pixel of a layer counts as this many, which bounds their memory at 256 MiB.
const LAYER_COST: usize = 4;

/// `None` if the glyph has no colour version, or that is broken.
pub(super) fn paint(font: &skrifa::Font, glyph: GlyphId, size: f32, finish: Finish) -> Option<GlyphImage> {
    let glyph = font.color_glyphs().get(glyph)?;
    let shift =
        if let Finish::Fitted { phase } = finish { f32::from(phase) / f32::from(PHASES) } else { 0.0 };
    let scale = Vec2::new(1.0, -1.0) * size / f32::from(font.units_per_em());
    let ink = glyph.extents().ok()?;
    let top_left = Vec2::new(ink.x_bearing, ink.y_bearing) * scale + Vec2::new(shift, 0.0);
    let (min, max) = (top_left.floor(), (top_left + Vec2::new(ink.width, -ink.height) * scale).ceil());
    if !(min.is_finite() && max.is_finite() && min.abs().max(max.abs()).max_element() <= MAX_REACH) {
        return None;
    }
    let size = (max - min).as_ivec2().max(IVec2::ZERO);
    let mut painter = Painter {
        scaler: ScalerFont::force_unhinted(font.clone(), None),
        palette: font.palettes().get(0).map_or(&[], |palette| palette.colors()),
        size,
        transforms: vec![Affine2::from_scale_angle_translation(scale, 0.0, Vec2::new(shift, 0.0) - min)],
        clips: vec![Clip { start: IVec2::ZERO, end: size, coverage: vec![255; area(size)] }],
        layers: Vec::new(),
        work: 0,
        has_colors: false,
    };
    painter.push_layer(CompositeMode::SrcOver);
    glyph.paint(&mut painter).ok()?;
    let colors = painter.layers.first().filter(|_| painter.work <= MAX_WORK)?;
    // A glyph wholly in the text's colour is tinted like any letter.
    Some(GlyphImage {
        is_emoji: painter.has_colors,
        ..to_glyph(colors, size.as_uvec2(), min, finish)?
    })
}

struct Painter<'a> {
    scaler: ScalerFont,
    palette: &'a [Swatch],
    size: IVec2,
    /// Each of the next three is a stack, whose first entry stays. These lead to the image's pixels.
    transforms: Vec<Affine2>,
    clips: Vec<Clip>,
    layers: Vec<Vec<Vec4>>,
    /// Past its limit, nothing more is painted.
    work: usize,
    has_colors: bool,
}

/// How much of each pixel of a box may be painted.
#[derive(Default)]
struct Clip {
    start: IVec2,
    end: IVec2,
    coverage: Vec<u8>,
}

impl Clip {
    fn pixels(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (start, end) = (self.start, self.end);
        (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| IVec2::new(x, y)))
    }
}

impl Painter<'_> {
    fn transform(&self) -> Affine2 {
        self.transforms[self.transforms.len() - 1]
    }

    fn can_afford(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        self.work <= MAX_WORK
    }

    fn push_clip(&mut self, path: &Path) {
        let outer = self.clips.len() - 1;
        let start = path.min.floor().as_ivec2().max(self.clips[outer].start);
        let end = path.max.ceil().as_ivec2().min(self.clips[outer].end);
        if start.cmpge(end).any() || !self.can_afford(area(end - start) + 16 * path.commands.len()) {
            return self.clips.push(Clip::default());
        }
        let (outer, size) = (&self.clips[outer], (end - start).as_uvec2());
        let mut clip = Clip { start, end, coverage: vec![0; area(end - start)] };
        let corner = zeno::Vector::new(-start.x as f32, -start.y as f32);
        zeno::Mask::new(&path.commands)
            .size(size.x, size.y)
            .offset(corner)
            .render_into(&mut clip.coverage, None);
        for (pixel, own) in clip.pixels().zip(&mut clip.coverage) {
            let other = outer.coverage[index(pixel - outer.start, outer.end - outer.start)];
            *own = (u16::from(*own) * u16::from(other) / 255) as u8;
        }
        self.clips.push(clip);
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.transforms.push(self.transform() * Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]));
    }

    fn pop_transform(&mut self) {
        pop(&mut self.transforms);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let path = self.can_afford(1).then(|| Path::of(&self.scaler, glyph, self.transform())).flatten();
        self.push_clip(&path.unwrap_or(Path::new(Affine2::IDENTITY)));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let mut path = Path::new(self.transform());
        path.move_to(x_min, y_min);
        for (x, y) in [(x_max, y_min), (x_max, y_max), (x_min, y_max)] {
            path.line_to(x, y);
        }
        path.close();
        self.push_clip(&path);
    }

    fn pop_clip(&mut self) {
        pop(&mut self.clips);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if !self.can_afford(self.clips[self.clips.len() - 1].coverage.len()) {
            return;
        }
        let gradient = Gradient::new(&brush, |index| match self.palette.get(usize::from(index)) {
            Some(swatch) => {
                self.has_colors = true;
                premultiplied(Color::rgba(swatch.red(), swatch.green(), swatch.blue(), swatch.alpha()))
            }
            // The index 0xFFFF asks for the text's colour.
            None => Vec4::ONE,
        });
        let to_brush = self.transform().inverse();
        let (Some(clip), Some(layer)) = (self.clips.last(), self.layers.last_mut()) else { return };
        for (pixel, &coverage) in clip.pixels().zip(&clip.coverage).filter(|&(_, &coverage)| coverage > 0) {
            let color = gradient.color(to_brush.transform_point2(pixel.as_vec2() + 0.5));
            let under = &mut layer[index(pixel, self.size)];
            *under = composite(CompositeMode::SrcOver, color * f32::from(coverage) / 255.0, *under);
        }
    }

    fn push_layer(&mut self, _mode: CompositeMode) {
        let length = if self.can_afford(LAYER_COST * area(self.size)) { area(self.size) } else { 0 };
        self.layers.push(vec![Vec4::ZERO; length]);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let (Some(source), Some(backdrop)) = (pop(&mut self.layers), self.layers.last_mut()) else { return };
        for (under, color) in backdrop.iter_mut().zip(source) {
            *under = composite(mode, color, *under);
        }
    }
}

fn pop<T>(stack: &mut Vec<T>) -> Option<T> {
    if stack.len() > 1 { stack.pop() } else { None }
}

fn area(size: IVec2) -> usize {
    size.element_product() as usize
}

fn index(pixel: IVec2, size: IVec2) -> usize {
    (pixel.y * size.x + pixel.x) as usize
}
