//! The one way by which sprites, glyphs, tiles and shapes become quads.

use glam::Vec2;

use super::atlas::{Location, Place};
use super::list::{Program, State};
use super::quad::{Features, Quad, flags, key_and_flags, source_of};
use super::recorder::Canvas;
use super::style::{Blend, Filter, Style};
use super::surface::SurfaceId;
use crate::art::Image;
use crate::art::pixels::Area;
use crate::base::{Color, Rect};

/// Up to this many pixels a texel, a snapped quad's pixel centres lie so far inside its source
/// that rounding cannot carry them out, and the shader need not clamp.
const MAX_UNCLAMPED_SCALE: f32 = 64.0;

/// What a quad is textured with.
#[derive(Clone, Copy)]
pub(super) enum Texture<'a> {
    Image(&'a Image),
    Surface(SurfaceId),
}

impl Texture<'_> {
    #[inline]
    pub fn area(self) -> Area {
        match self {
            Self::Image(image) => image.area,
            Self::Surface(surface) => Area::whole(surface.size),
        }
    }
}

/// A shape that the shader cuts out of a solid quad.
#[derive(Clone, Copy)]
pub(super) struct Cutout {
    pub flag: u8,
    pub numbers: [u16; 4],
}

impl Canvas {
    /// Draws `image` with its top left, top right and bottom left at three world points.
    /// With `snap`, they snap if the quad's sides are level and upright.
    #[inline]
    pub(crate) fn stamp(&mut self, image: &Image, corners: [Vec2; 3], style: &Style, snap: bool) {
        self.stamp_area(Texture::Image(image), image.area, corners, style, snap);
    }

    /// `stamp` for a sprite without options. Most of a busy frame goes through here.
    /// Not inlined, so that the builder's `drop` is small enough to be, and vanishes.
    #[inline(never)]
    pub(super) fn stamp_plain(&mut self, image: &Image, at: Vec2) {
        let view = &self.scope.view;
        // Whatever would need a call is left to the slow way, so that this one needs no stack frame.
        let is_ready = self.list.takes_plain() && view.snap && view.scale <= MAX_UNCLAMPED_SCALE;
        let Some(location) = self.atlas.recall(&image.pixels).filter(|_| is_ready) else {
            return self.stamp_plain_slowly(image, at);
        };
        let (min, max) = view.project_pair_snapped(at, at + image.size());
        if !self.scope.shows(min, max) || image.area.is_empty() {
            return;
        }
        let key = key_and_flags(image.color_key, location.flags);
        let quad = Quad {
            corners: [min, Vec2::new(max.x, min.y), Vec2::new(min.x, max.y)],
            source: source_of(image.area),
            place: location.place.0,
            tint: Color::WHITE,
            fill: Color::TRANSPARENT,
            key,
        };
        // Right before the push, where the compiler can see that the list will not grow.
        if !self.list.has_room() {
            return self.stamp_plain_slowly(image, at);
        }
        self.list.push(quad, location.features | Features::STYLED.when(image.color_key.is_some()));
    }

    #[inline(never)]
    fn stamp_plain_slowly(&mut self, image: &Image, at: Vec2) {
        self.stamp(image, corners_of(Rect::at(at, image.size())), &Style::default(), true);
    }

    /// Draws an image in many boxes, each given by its top left, its bottom right and a tint.
    pub(crate) fn stamp_boxes(
        &mut self,
        image: &Image,
        blend: Blend,
        mut boxes: impl Iterator<Item = (Vec2, Vec2, Color)>,
    ) {
        let corners = |min: Vec2, max: Vec2| [min, min.with_x(max.x), min.with_y(max.y)];
        let (view, first) = (*self.view(), self.list.quads.len());
        // The first box that shows finds the image and opens the batch. If they snap, the rest copy its quad.
        let found = boxes.find_map(|(min, max, tint)| {
            self.stamp(image, corners(min, max), &Style { tint, blend, ..Style::default() }, true);
            self.list.quads.get(first).copied().filter(|_| view.snap)
        });
        let Some(quad) = found else { return };
        let features = Features::of(quad.key.a) | Features::STYLED | Features::TRANSLUCENT;
        // A picture pixel to spare covers snapping.
        let visible = self.visible().grown(1.0 / view.scale);
        let (start, end) = (visible.position(), visible.end());
        for (min, max, tint) in boxes {
            if min.x < end.x && min.y < end.y && max.x > start.x && max.y > start.y {
                let (min, max) = view.project_pair_snapped(min, max);
                self.list.push(Quad { corners: corners(min, max), tint, ..quad }, features);
            }
        }
    }

    #[inline]
    pub(super) fn stamp_area(
        &mut self,
        texture: Texture,
        area: Area,
        corners: [Vec2; 3],
        style: &Style,
        snap: bool,
    ) {
        let (corners, snapped) = self.project(corners, snap);
        if area.is_empty() || !self.shows(corners) {
            return;
        }
        let (source, location, own_key) = match texture {
            Texture::Image(image) => {
                let Some(location) = self.atlas.locate(&image.pixels) else { return };
                (None, location, image.color_key)
            }
            Texture::Surface(surface) => {
                let location =
                    Location { place: Place(0), flags: flags::PREMULTIPLIED, features: Features::NONE };
                (Some(surface), location, None)
            }
        };
        let smooth = if style.filter == Filter::Smooth { flags::SMOOTH } else { 0 };
        let key = key_and_flags(style.key.unwrap_or(own_key), location.flags | smooth);

        let extent = (corners[1] + corners[2] - 2.0 * corners[0]).abs().max_element();
        let stays_inside = snapped && extent <= MAX_UNCLAMPED_SCALE * area.size.min_element() as f32;
        let only_copies = stays_inside && style.tint == Color::WHITE && style.fill.a == 0;
        let features = location.features
            | Features::of(key.a)
            | Features::STYLED.when(!only_copies)
            | Features::TRANSLUCENT.when(style.tint.a < 255);

        self.open_batch(source, style);
        let place = location.place.0;
        self.list.push(
            Quad {
                corners,
                source: source_of(area),
                place,
                tint: style.tint,
                fill: style.fill,
                key,
            },
            features,
        );
    }

    /// Draws a quad of the style's tint at three points in the target's pixels.
    pub(super) fn push_solid(&mut self, corners: [Vec2; 3], style: &Style, cutout: Option<Cutout>) {
        if !self.shows(corners) {
            return;
        }
        let Some(location) = self.atlas.locate(&self.white.pixels) else { return };
        let Cutout { flag, numbers } =
            cutout.unwrap_or(Cutout { flag: 0, numbers: source_of(self.white.area) });
        let quad = Quad {
            corners,
            source: numbers,
            place: location.place.0,
            tint: style.tint,
            fill: Color::TRANSPARENT,
            key: key_and_flags(None, flag),
        };
        self.open_batch(None, style);
        self.list.push(
            quad,
            Features::of(flag) | Features::STYLED | Features::TRANSLUCENT.when(style.tint.a < 255),
        );
    }

    /// World points in the target's pixels, and whether they were snapped.
    #[inline]
    pub(super) fn project(&self, corners: [Vec2; 3], snap: bool) -> ([Vec2; 3], bool) {
        let view = &self.scope.view;
        let [corner, across, down] = corners;
        if snap && view.snap {
            // In a level quad, the other two corners hold both coordinates of the first.
            let is_level = across.y == corner.y && down.x == corner.x;
            let is_transposed = across.x == corner.x && down.y == corner.y;
            if is_level || is_transposed {
                let (across, down) = view.project_pair_snapped(across, down);
                let corner = if is_level { Vec2::new(down.x, across.y) } else { Vec2::new(across.x, down.y) };
                return ([corner, across, down], true);
            }
        }
        ([view.project(corner), view.project(across), view.project(down)], false)
    }

    #[inline]
    pub(super) fn open_batch(&mut self, source: Option<SurfaceId>, style: &Style) {
        let is_plain = source.is_none() && style.blend == Blend::Normal && style.program == Program::Sprites;
        if !(is_plain && self.list.takes_plain()) {
            self.list.open(&State {
                source,
                blend: style.blend,
                program: style.program,
                ..self.scope.state()
            });
        }
    }

    /// Whether a quad, in the target's pixels, is finite and may reach into the clip.
    #[inline]
    pub(super) fn shows(&self, [corner, across, down]: [Vec2; 3]) -> bool {
        let far = across + down - corner;
        let (min, max) = (corner.min(across).min(down.min(far)), corner.max(across).max(down.max(far)));
        far.is_finite() && self.scope.shows(min, max)
    }
}

/// The corners that `stamp` takes, for an unrotated and unflipped rectangle.
#[inline]
pub(crate) fn corners_of(rect: Rect) -> [Vec2; 3] {
    let [top_left, top_right, bottom_left, _] = rect.corners();
    [top_left, top_right, bottom_left]
}
