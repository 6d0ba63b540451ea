//! The long way from a sprite's options to its primitives, which knows all of them.

use glam::Vec2;

use super::options::LAYER;
use super::placement::Placement;
use super::primitive::{Quad, pair};
use super::recorder::Canvas;
use super::scope::Scope;
use super::stamp::Texture;
use super::style::{Blend, Style};
use super::surface::SurfaceId;
use super::view::snap;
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
            return self.finish_layer();
        }
        let surface = if surface == self.scope.target { self.copy_source(surface) } else { surface };
        self.lay_out(Texture::Surface(surface), 1.0);
    }

    /// A GPU cannot read the texture that it writes, so the source goes through a scratch surface.
    fn copy_source(&mut self, surface: SurfaceId) -> SurfaceId {
        let copy = self.list.use_surface(self.scratch.whole(self.scope.depth, surface.size, self.now));
        let Framing { area, .. } = self.framing(Area::whole(surface.size), 1.0);
        self.within(Scope::whole(copy, surface.size.as_vec2(), 1.0), |canvas| {
            let quad = Quad::level(pair(area.position.as_vec2(), area.end().as_vec2()));
            let style = Style { blend: Blend::Replace, ..Style::default() };
            canvas.stamp_quad(Texture::Surface(surface), area, quad, &style);
        });
        copy
    }

    /// `density` is the texture's texels a unit.
    pub(super) fn lay_out(&mut self, texture: Texture, density: f32) {
        let framing = self.framing(texture.area(), density);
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
        let (options, time) = (self.sprite.among(u32::MAX), self.time());
        let (placement, shadow, mut style) = (options.placement(), options.shadow(), options.style());
        if let Some((effect, parameters)) = options.effect() {
            style.effect = Some(self.list.use_effect(&effect.shader, parameters, time));
        }
        if let Some(shadow) = shadow {
            draw(self, placement.moved(shadow.offset), &style.shadow(shadow));
        }
        draw(self, placement, &style);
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
        let visible = Rect::around(self.visible().corners().map(|corner| placement.to_box(corner, size)));
        let pixel = 1.0 / (placement.magnification() * self.view().scale);
        slicing.cut(area, size, visible, pixel, |piece, start, end| {
            let quad = placement.quad_of_part(self.view(), size, start, end, snap);
            self.stamp_quad(texture, piece, quad, style);
        });
    }
}
