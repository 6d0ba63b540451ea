//! The short way from a sprite's options to its records, which nearly every sprite of a frame takes.
//!
//! It calls nothing, so it needs no stack frame. Whatever would need a call, such as a new batch or an
//! image's first draw of the frame, is left to `layout`, which gives the same records.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::options::{BLEND, EFFECT, PARAMETERS, PIVOT, ROTATION, SLICING};
use super::primitive::{Source, pair, twice};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::stamp::Texture;
use super::style::Filter;
use crate::art::Image;
use crate::art::pixels::Area;
use crate::base::Rect;

/// The options that the short way knows.
const QUICK: u32 = !(SLICING | EFFECT | PARAMETERS | PIVOT);

impl Canvas {
    /// Draws the sprite whose options the canvas holds. Where this is inlined, they are mostly known.
    #[inline(always)]
    pub(super) fn finish_sprite(&mut self, image: &Image) {
        match self.sprite.used {
            0 => self.finish_quickly::<0>(image),
            ROTATION => self.finish_quickly::<ROTATION>(image),
            _ => self.finish_quickly::<QUICK>(image),
        }
    }

    #[inline(never)]
    fn finish_quickly<const OPTIONS: u32>(&mut self, image: &Image) {
        if self.try_quickly::<OPTIONS>(image).is_none() {
            self.finish_slowly(image);
        }
    }

    #[inline(never)]
    fn finish_slowly(&mut self, image: &Image) {
        self.lay_out(Texture::Image(image));
    }

    /// `None` means that nothing was recorded, and the long way must be taken.
    #[inline(always)]
    fn try_quickly<const OPTIONS: u32>(&mut self, image: &Image) -> Option<()> {
        let options = self.sprite.among(OPTIONS);
        let style = options.style();
        let is_known = OPTIONS != QUICK || self.sprite.used & !QUICK == 0;
        let is_plain = (!options.has(BLEND) || style.is_plain()) && style.filter != Filter::Mipmapped;
        if !(is_known && is_plain && self.list.takes_plain()) {
            return None;
        }
        let area = match options.source() {
            Some(source) => whole_part(image, source)?,
            None => image.area,
        };
        let size = options.size().unwrap_or(area.size.as_ivec2().as_vec2());
        let (placement, view) = (options.placement(), &self.scope.view);
        let quad = placement.quad(view, size, options.snap());
        let (mut extent, mut shadow) = (quad.extent(), None);
        if let Some(cast) = options.shadow() {
            let quad = placement.moved(cast.offset).quad(view, size, options.snap());
            shadow = Some((quad, style.shadow(cast).paint()));
            // They are culled as one. The GPU does not mind one of them being out of view.
            extent = around_both(extent, quad.extent());
        }
        match self.scope.sight(extent) {
            Sight::Shown if !area.is_empty() => {}
            Sight::Oversize => return None,
            _ => return Some(()),
        }
        let place = self.atlas.recall(&image.pixels)?;
        let source = Source { place, area, key: style.key.unwrap_or(image.color_key) };

        // Right before each push, where the compiler can see that the list will not grow.
        if let Some((quad, paint)) = shadow {
            self.list.has_room(2).then_some(())?;
            self.list.push(Record::sprite(quad, source, paint));
        }
        self.list.has_room(1).then_some(())?;
        self.list.push(Record::sprite(quad, source, style.paint()));
        Some(())
    }
}

/// The part of an image under `rect`, if all of that lies inside it.
#[inline(always)]
fn whole_part(image: &Image, rect: Rect) -> Option<Area> {
    let edges = pair(rect.position(), rect.end());
    let is_inside = edges.cmpge(Vec4::ZERO).all() && edges.cmple(twice(image.size())).all();
    (is_inside && rect.has_area()).then(|| {
        let whole = |point: Vec2| (point + 0.5).as_ivec2().as_uvec2();
        let (start, end) = (whole(edges.xy()), whole(edges.zw()));
        Area { position: image.area.position + start, size: end - start }
    })
}

/// Unlike `min`, it keeps a NaN of either.
#[inline(always)]
fn around_both(first: Vec4, second: Vec4) -> Vec4 {
    first.min(second) + (first + second) * 0.0
}
