//! The long way from a sprite's options to its primitives, which knows all of them.

use glam::Vec2;

use super::effect_use::EffectRef;
use super::options::{KEPT_LAYER, LAYER, PARAMETERS, SIZE, SLICING, SOURCE};
use super::placement::Placement;
use super::primitive::{PAGE_SIDE, Quad, pair};
use super::recorder::Canvas;
use super::scope::{Scope, Sight};
use super::slices::Slicing;
use super::stamp::Texture;
use super::style::Style;
use super::surface::SurfaceId;
use super::view::{View, snap};
use crate::art::pixels::Area;
use crate::base::Rect;

/// Which texels a sprite shows, and in what box.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// The texels that exist.
    pub area: Area,
    /// The texels that were asked for, which may overhang `area`.
    wanted: Rect,
    size: Vec2,
}

impl Canvas {
    /// Draws the surface or layer whose options the canvas holds.
    pub(super) fn finish_surface(&mut self) {
        let surface = self.sprite.surface;
        if self.sprite.used & LAYER != 0 {
            return self.over_viewport(self.scope.density, Self::finish_layer);
        }
        if self.sprite.used & KEPT_LAYER != 0 {
            let density = self.sprite.density;
            if self.sprite.used & (SOURCE | SIZE | SLICING) == 0 {
                self.flip_about_viewport(density);
            }
            return self.over_viewport(density, |canvas| canvas.lay_out_layer(density));
        }
        let shown = self.readable(surface, self.framing(Area::whole(surface.size), 1.0).area);
        self.lay_out(Texture::Surface(shown));
    }

    /// A surface from which the next draw can read an area of this one.
    pub(super) fn readable(&mut self, surface: SurfaceId, area: Area) -> SurfaceId {
        if surface != self.scope.target {
            return surface;
        }
        let copy = self.list.use_surface(self.scratch.whole(self.scope.depth, surface.size, self.now));
        self.copy_area(surface, copy, area);
        copy
    }

    /// Coarse texels overhang the viewport, so the middle of a layer's box is not quite the viewport's.
    fn flip_about_viewport(&mut self, layer_density: f32) {
        let Scope { corner, size, density, .. } = self.scope;
        let corner = corner.unwrap_or_default();
        let viewport = Rect::between(snap(corner * density), snap((corner + size) * density));
        let texels = self.scope.shown_of(self.sprite.surface, layer_density).to_rect();
        let apart = viewport.center() / density - texels.center() / layer_density;
        self.sprite.placement.shift_if_flipped(2.0 * apart);
    }

    /// Layers are drawn without the camera, and in a viewport, only their part of it is.
    fn over_viewport(&mut self, layer_density: f32, draw: impl FnOnce(&mut Self)) {
        let Scope { size, density, view: outer, .. } = self.scope;
        let corner = self.scope.shown_of(self.sprite.surface, layer_density).position.as_vec2();
        self.scope.view = View::screen(size, density).moved(snap(corner * (density / layer_density)));
        self.sprite.pivot = self.scope.view.unproject(outer.project(self.sprite.pivot));
        draw(self);
        self.scope.view = outer;
    }

    pub(super) fn lay_out(&mut self, texture: Texture) {
        self.lay_out_area(texture, texture.area(), 1.0);
    }

    /// `density` is the layer's texels a unit.
    pub(super) fn lay_out_layer(&mut self, density: f32) {
        let layer = self.sprite.surface;
        self.lay_out_area(Texture::Surface(layer), self.scope.shown_of(layer, density), density);
    }

    fn lay_out_area(&mut self, texture: Texture, area: Area, density: f32) {
        let framing = self.framing(area, density);
        self.for_shadow_and_sprite(|canvas, placement, style| {
            canvas.fill_box(texture, framing, placement, style)
        });
    }

    pub(super) fn framing(&self, whole: Area, density: f32) -> Framing {
        let options = self.sprite.among(u32::MAX);
        let (area, wanted) = match options.source() {
            Some(source) => {
                let wanted = Rect::at(source.position() * density, source.size() * density);
                let snapped = Rect::between(snap(wanted.position()), snap(wanted.end()));
                (whole.part(wanted), snapped.moved(whole.position.as_vec2()))
            }
            None => (whole, whole.to_rect()),
        };
        Framing { area, wanted, size: options.size().unwrap_or(wanted.size() / density) }
    }

    pub(super) fn for_shadow_and_sprite(&mut self, mut draw: impl FnMut(&mut Self, Placement, &Style)) {
        let options = self.sprite.among(u32::MAX);
        let (placement, shadow, mut style) = (options.placement(), options.shadow(), options.style());
        if options.effect().is_some() {
            style.effect = self.start_sprites_effect();
        }
        if let Some(shadow) = shadow {
            draw(self, placement.moved(shadow.offset), &style.shadow(shadow));
        }
        draw(self, placement, &style);
    }

    fn start_sprites_effect(&mut self) -> Option<EffectRef> {
        let (effect, own) = (self.sprite.effect.take()?, std::mem::take(&mut self.sprite.parameters));
        let parameters = if self.sprite.used & PARAMETERS != 0 { &own } else { effect.parameters() };
        let started = self.start_effect(&effect, parameters);
        self.sprite.parameters = own;
        Some(started)
    }

    /// Where the texels that exist land, in a box that is not sliced.
    pub(super) fn quad_of(&self, Framing { area, wanted, size }: Framing, placement: Placement) -> Quad {
        let (view, snap) = (&self.scope.view, self.sprite.among(u32::MAX).snap());
        if area.to_rect() == wanted {
            return placement.quad(view, size, snap);
        }
        let in_box = |texel: Vec2| (texel - wanted.position()) * (size / wanted.size());
        placement.quad_of_part(
            view,
            size,
            in_box(area.position.as_vec2()),
            in_box(area.end().as_vec2()),
            snap,
        )
    }

    fn fill_box(&mut self, texture: Texture, framing: Framing, placement: Placement, style: &Style) {
        let options = self.sprite.among(u32::MAX);
        let Some(slicing) = options.slicing() else {
            return self.stamp_quad(texture, framing.area, self.quad_of(framing, placement), style);
        };
        let (Framing { area, size, .. }, snap) = (framing, options.snap());
        if matches!(texture, Texture::Image(_))
            && self.margin_of(style) > 0
            && size.cmpge(Vec2::ONE).all()
            && size.max_element() <= PAGE_SIDE as f32
        {
            return self.fill_box_as_one(
                texture,
                framing,
                slicing,
                placement.quad(self.view(), size, snap),
                style,
            );
        }
        let visible = Rect::around(self.visible().corners().map(|corner| placement.to_box(corner, size)));
        let pixel = placement.pixel_in_box(self.view());
        slicing.cut(area, size, visible, pixel, |piece, start, end| {
            let quad = placement.quad_of_part(self.view(), size, start, end, snap);
            self.stamp_quad(texture, piece, quad, style);
        });
    }

    /// Joins the pieces on a layer first. With a margin each, they would be outlined one by one.
    fn fill_box_as_one(
        &mut self,
        texture: Texture,
        framing: Framing,
        slicing: Slicing,
        quad: Quad,
        style: &Style,
    ) {
        let whole = Area::whole(snap(framing.size).as_uvec2());
        if self.scope.sight(self.with_margin(quad, whole, style).extent()) == Sight::Hidden {
            return;
        }
        let plain = Style { key: style.key, filter: style.filter, ..Style::default() };
        let joined = self.new_layer(whole.size, whole, 1.0, |canvas| {
            slicing.cut(
                framing.area,
                whole.size.as_vec2(),
                whole.to_rect(),
                Vec2::ONE,
                |piece, start, end| {
                    canvas.stamp_quad(texture, piece, Quad::level(pair(snap(start), snap(end))), &plain);
                },
            );
        });
        self.stamp_quad(Texture::Surface(joined.surface().id()), whole, quad, &Style { key: None, ..*style });
    }
}
