//! The way by which primitives join the draw list: culled, placed in the atlas and put in a batch.

use glam::Vec2;

use super::primitive::{Corner, Place, Quad, Shading, Solid, Source};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::style::{Filter, Style};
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
        if self.effect_of(style).is_some() || style.filter == Filter::Mipmapped {
            return self.stamp_adjusted_quad(texture, area, quad, *style);
        }
        self.stamp_exact_quad(texture, area, quad, style);
    }

    /// Gives a quad its effect's margin, and a smaller copy of its image if it wants one.
    #[inline(never)]
    fn stamp_adjusted_quad(&mut self, texture: Texture, area: Area, quad: Quad, style: Style) {
        let grown = self.with_margin(quad, area, &style);
        if let Texture::Image(image) = texture
            && style.filter == Filter::Mipmapped
            && !area.is_empty()
            && self.scope.sight(grown.extent()) == Sight::Shown
        {
            let [corner, across, down] = quad.corners();
            let drawn_size = Vec2::new(corner.distance(across), corner.distance(down));
            let shown = Image { area, color_key: style.key.unwrap_or(image.color_key), ..image.clone() };
            if let Some(small) = self.reductions.fitting(&shown, drawn_size, self.now) {
                let (quad, style) =
                    (self.with_margin(quad, small.area, &style), Style { key: None, ..style });
                return self.stamp_exact_quad(Texture::Image(&small), small.area, quad, &style);
            }
        }
        // Cut into triangles, it would not know of the margin.
        let quad = if self.scope.sight(grown.extent()) == Sight::Oversize { quad } else { grown };
        self.stamp_exact_quad(texture, area, quad, &style);
    }

    #[inline(always)]
    fn stamp_exact_quad(&mut self, texture: Texture, area: Area, quad: Quad, style: &Style) {
        match self.scope.sight(quad.extent()) {
            Sight::Hidden => {}
            Sight::Oversize => self.stamp_oversize_quad(texture, area, quad, style),
            Sight::Shown => {
                if let Some(source) = self.open_source(texture, area, style) {
                    self.list.push(Record::sprite(quad, source, style.paint()));
                    self.end_primitive(style);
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
        let sight = self.scope.sight(solid.extent());
        if sight == Sight::Shown {
            self.open_batch(None, style);
            self.list.push(Record::solid(solid, style.paint()));
            self.end_primitive(style);
        }
        sight
    }

    /// Draws a triangle with a colour at each corner, and perhaps an area of a texture.
    #[inline]
    pub(super) fn stamp_triangle(
        &mut self,
        corners: [Corner; 3],
        shading: Shading,
        texture: Option<(Texture, Area)>,
        style: &Style,
    ) {
        match self.scope.sight(Solid::Triangle(corners.map(|corner| corner.position)).extent()) {
            Sight::Hidden => {}
            Sight::Oversize => self.stamp_oversize_triangle(corners, shading, texture, style),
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
                self.list.has_meshes = true;
                self.list.track.records.extend(Record::mesh(corners, shading, source, style.paint()));
                self.end_primitive(style);
            }
        }
    }

    /// Call it after pushing each primitive.
    #[inline(always)]
    pub(super) fn end_primitive(&mut self, style: &Style) {
        if let Some(effect) = self.effect_of(style) {
            self.list.push_trailer(effect);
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
            effect: self.effect_of(style).map(|effect| effect.index),
            has_cells: false,
            caller: self.callers.traced(),
        }
    }
}
