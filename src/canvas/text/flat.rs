//! Paints a short fading label into one image, which unlike a layer does not end the batch.
//!
//! That is how damage numbers are drawn. It is done only where it gives the pixels that a layer would.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::take;

use glam::{IVec2, Vec2};

use super::options::Ink;
use super::pass::{Label, radius};
use crate::art::Image;
use crate::art::font::glyph::GlyphImage;
use crate::art::font::mask::Mask;
use crate::base::Color;
use crate::canvas::glyph_run::glyph_edges;
use crate::canvas::recorder::Canvas;
use crate::canvas::style::Style;

/// Larger labels are drawn through a layer, since each new image must be uploaded.
const MAX_BYTES: usize = 32;
/// In font pixels, for a glyph, an outline and a shadow's offset.
const MAX_REACH: f32 = 32.0;

/// What a label is painted with before it fades. Distances are in font pixels.
#[derive(Hash)]
struct Coats {
    letters: Color,
    outline: Option<(Color, u8)>,
    shadow: Option<(Color, IVec2)>,
}

/// `None` means that nothing was drawn.
pub(super) fn try_draw(canvas: &mut Canvas, label: &Label, ink: &Ink) -> Option<()> {
    let Label { text, font, face, corner, .. } = *label;
    let tint = Color { a: ink.color.a, ..Color::WHITE }.with_opacity(ink.opacity);
    let unit = font.unit() * ink.scale;
    let is_fading = (1..255).contains(&tint.a);
    let is_small = text.len() <= MAX_BYTES && face.reach.max(ink.outline_width) <= MAX_REACH;
    let is_crisp = canvas.view().snap && !font.look.smooth && canvas.scope.effect.is_none();
    if !(is_fading && is_small && is_crisp && label.is_in_table) {
        return None;
    }
    whole(canvas.view().project_offset(Vec2::splat(unit)))?;
    let coats = Coats::of(ink, unit)?;
    let mut hasher = DefaultHasher::new();
    (text, &coats).hash(&mut hasher);

    let mut cache = take(&mut canvas.text.glyphs);
    // An empty image stands for a label that cannot be painted here, so that it is tried only once.
    let flat = cache.get_label(&font.face, hasher.finish(), || coats.paint(label).unwrap_or_default());
    let drawn = flat.filter(|flat| !flat.image.area.is_empty()).map(|flat| {
        let edges = glyph_edges(corner + flat.offset, flat.span, unit);
        canvas.glyph_run(ink.at, &Style { tint, ..Style::default() }).add(&flat.image, edges);
    });
    canvas.text.glyphs = cache;
    drawn
}

impl Coats {
    fn of(ink: &Ink, unit: f32) -> Option<Self> {
        if ink.outline().is_some_and(|outline| outline.a != ink.color.a) {
            return None;
        }
        let opaque = |color| Color { a: 255, ..color };
        let shadow = match ink.shadow {
            Some(shadow) => {
                let offset =
                    whole(shadow.offset / unit).filter(|offset| offset.as_vec2().length() <= MAX_REACH)?;
                let Style { tint, fill, .. } = Style::default().shadow(shadow);
                // The shadows of outlines overlap, which shows unless they are opaque.
                (tint.a == 255 || ink.outline().is_none()).then_some(())?;
                Some((Color { a: tint.a, ..fill }, offset))
            }
            None => None,
        };
        let outline = ink.outline().map(|color| (opaque(color), radius(ink.outline_width)));
        Some(Self { letters: opaque(ink.color), outline, shadow })
    }

    /// `None` if a glyph has soft edges or lies between pixels.
    fn paint(&self, label: &Label) -> Option<GlyphImage> {
        let reach = self.outline.map_or(0, |(_, radius)| radius.into());
        let (mut shadows, mut outlines, mut letters) = (Vec::new(), Vec::new(), Vec::new());
        for (id, pen) in label.face.walk(label.text) {
            let Some(glyph) = label.face.image(id) else { continue };
            let corner = whole(glyph.offset + Vec2::X * pen)?;
            for (at, color) in inked(&glyph.image, corner) {
                letters.push((color.a == 255).then(|| (at, color.multiply(self.letters)))?);
            }
            let silhouette = Mask::of(glyph).grown(reach).to_glyph().image;
            for (at, _) in inked(&silhouette, corner - reach as i32) {
                shadows.extend(self.shadow.map(|(color, offset)| (at + offset, color)));
                outlines.extend(self.outline.map(|(color, _)| (at, color)));
            }
        }

        let pixels = [shadows, outlines, letters].concat();
        let places = pixels.iter().map(|&(at, _)| at);
        let (least, most) = (places.clone().reduce(IVec2::min)?, places.reduce(IVec2::max)?);
        let size = most - least + 1;
        let mut colors = vec![Color::TRANSPARENT; size.element_product() as usize];
        for (at, color) in pixels {
            colors[(at - least).dot(IVec2::new(1, size.x)) as usize] = color;
        }
        let image = Image::from_fn(size.x as u32, size.y as u32, |x, y| colors[(y * size.x + x) as usize]);
        Some(GlyphImage::new(image.ok()?, least.as_vec2()))
    }
}

/// The pixels that are not clear, with their places when the image lies at `corner`.
fn inked(image: &Image, corner: IVec2) -> impl Iterator<Item = (IVec2, Color)> {
    let width = image.width() as i32;
    let pixels = image.colors().map(|color| image.keyed(color)).zip(0..);
    pixels
        .filter(|(color, _)| color.a > 0)
        .map(move |(color, index)| (corner + IVec2::new(index % width, index / width), color))
}

fn whole(vector: Vec2) -> Option<IVec2> {
    (vector == vector.round()).then(|| vector.as_ivec2())
}
