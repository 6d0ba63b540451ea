//! The way by which primitives join the draw list: culled, placed in the atlas and put in a batch.

use glam::{Vec2, Vec4};

use super::primitive::{Corner, INWARDS, Place, Quad, Solid, Source, twice};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::style::Style;
use super::surface::SurfaceId;
use super::track::State;
use crate::art::Image;
use crate::art::pixels::Area;

/// What a primitive is textured with.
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

impl Canvas {
    /// Draws `image` with its top left, top right and bottom left at three world points.
    /// With `snap`, they snap if the quad's sides are level and upright.
    #[inline]
    pub(super) fn stamp(&mut self, image: &Image, corners: [Vec2; 3], style: &Style, snap: bool) {
        self.stamp_quad(
            Texture::Image(image),
            image.area,
            self.scope.view.project_corners(corners, snap),
            style,
        );
    }

    #[inline(always)]
    pub(super) fn stamp_quad(&mut self, texture: Texture, area: Area, quad: Quad, style: &Style) {
        match self.scope.sight(quad.extent()) {
            Sight::Hidden => {}
            Sight::Oversize => self.stamp_oversize_quad(texture, area, quad, style),
            Sight::Shown => {
                if let Some(source) = self.open_source(texture, area, style) {
                    self.list.push(Record::sprite(quad, source, style.paint()));
                    self.list.push_parameters(style.effect);
                }
            }
        }
    }

    /// Draws a primitive of the style's tint. One that is oversize is left out: see `try_solid`.
    #[inline(always)]
    pub(super) fn stamp_solid(&mut self, solid: Solid, style: &Style) {
        self.try_solid(solid, style);
    }

    /// Draws a solid if it is to be shown. The caller has better numbers with which to cut an oversize one.
    #[inline(always)]
    pub(super) fn try_solid(&mut self, solid: Solid, style: &Style) -> Sight {
        let extent = match solid {
            Solid::Quad(quad) | Solid::Circle { square: quad, .. } | Solid::Line { band: quad, .. } => {
                quad.extent()
            }
            Solid::Triangle(points) => extent_of(points),
        };
        let sight = self.scope.sight(extent);
        if sight == Sight::Shown {
            self.open_batch(None, style);
            self.list.push(Record::solid(solid, style.paint()));
            self.list.push_parameters(style.effect);
        }
        sight
    }

    /// Draws a triangle with a colour at each corner, and perhaps an area of a texture.
    #[inline]
    pub(super) fn stamp_triangle(
        &mut self,
        corners: [Corner; 3],
        texture: Option<(Texture, Area)>,
        style: &Style,
    ) {
        match self.scope.sight(extent_of(corners.map(|corner| corner.position))) {
            Sight::Hidden => {}
            Sight::Oversize => self.stamp_oversize_triangle(corners, texture, style),
            Sight::Shown => {
                let source = match texture {
                    Some((texture, area)) => {
                        let Some(source) = self.open_source(texture, area, style) else { return };
                        Some(source)
                    }
                    None => {
                        self.open_batch(None, style);
                        None
                    }
                };
                self.list.track.records.extend(Record::mesh(corners, source, style.paint()));
                self.list.push_parameters(style.effect);
            }
        }
    }

    /// Opens the batch for an area of a texture. `None` if there is nothing to draw.
    #[inline(always)]
    pub(super) fn open_source(&mut self, texture: Texture, area: Area, style: &Style) -> Option<Source> {
        if area.is_empty() {
            return None;
        }
        let (surface, place, own_key) = match texture {
            Texture::Image(image) => (None, self.atlas.locate(&image.pixels)?, image.color_key),
            Texture::Surface(surface) => (Some(surface), Place(Place::SURFACE), None),
        };
        self.open_batch(surface, style);
        Some(Source { place, area, key: style.key.unwrap_or(own_key) })
    }

    #[inline(always)]
    pub(super) fn open_batch(&mut self, source: Option<SurfaceId>, style: &Style) {
        if !(source.is_none() && style.is_plain() && self.list.takes_plain()) {
            self.change_batch(source, *style);
        }
    }

    #[inline(never)]
    fn change_batch(&mut self, source: Option<SurfaceId>, style: Style) {
        self.list.open(&State { source, ..self.state_for(&style) });
    }

    pub(super) fn state_for(&self, style: &Style) -> State {
        State {
            target: self.scope.target,
            clip: self.scope.clip,
            source: None,
            blend: style.batch_blend(),
            effect: style.effect.map(|effect| effect.index),
            has_cells: false,
        }
    }
}

/// As `Quad::extent`.
#[inline(always)]
fn extent_of([a, b, c]: [Vec2; 3]) -> Vec4 {
    let (a, b, c) = (twice(a) * INWARDS, twice(b) * INWARDS, twice(c) * INWARDS);
    // `min` may pass over a NaN, which the sum keeps.
    a.min(b).min(c) + (a * 0.0 + b * 0.0 + c * 0.0)
}
