//! Turns a sprite's options into the places of its quads.

use glam::{BVec2, Vec2};

use super::effect::Effect;
use super::recorder::{Canvas, Scope};
use super::slices::Slicing;
use super::stamp::{Texture, corners_of};
use super::style::{Blend, Shadow, Style};
use super::surface::SurfaceId;
use super::view::{View, snap};
use crate::art::pixels::Area;
use crate::base::Rect;

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub texture: Texture<'a>,
    /// A layer has the picture's density, and is drawn without the camera.
    pub is_layer: bool,
    pub at: Vec2,
    pub source: Option<Rect>,
    pub size: Option<Vec2>,
    /// `None` is the middle of the box.
    pub origin: Option<Vec2>,
    pub scale: f32,
    pub rotation: f32,
    pub flip: [bool; 2],
    pub snap: bool,
    pub slicing: Option<Slicing>,
    pub style: Style,
    pub opacity: f32,
    pub shadow: Option<Shadow>,
    pub effect: Option<&'a Effect>,
    pub parameters: Option<&'a [f32]>,
}

/// Maps points of a sprite's box to the world.
#[derive(Clone, Copy)]
struct Placement {
    at: Vec2,
    size: Vec2,
    origin: Vec2,
    scale: f32,
    /// The cosine and sine of the rotation, if there is one.
    turn: Option<Vec2>,
    flip: BVec2,
}

impl Placement {
    #[inline]
    fn to_world(self, point: Vec2) -> Vec2 {
        let offset = (Vec2::select(self.flip, self.size - point, point) - self.origin) * self.scale;
        self.at + self.turn.map_or(offset, |turn| turn.rotate(offset))
    }

    fn to_box(self, point: Vec2) -> Vec2 {
        let offset = point - self.at;
        let unturned = self.turn.map_or(offset, |turn| Vec2::new(turn.x, -turn.y).rotate(offset));
        let point = unturned / self.scale + self.origin;
        Vec2::select(self.flip, self.size - point, point)
    }

    #[inline]
    fn corners(self, min: Vec2, max: Vec2) -> [Vec2; 3] {
        [self.to_world(min), self.to_world(Vec2::new(max.x, min.y)), self.to_world(Vec2::new(min.x, max.y))]
    }
}

impl Options<'_> {
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas) {
        let scope = &canvas.scope;
        match self.texture {
            Texture::Surface(_) if self.is_layer => {
                let (view, density) = (View::screen(scope.size, scope.density), scope.density);
                canvas.within(Scope { view, ..*scope }, |canvas| self.draw_texture(canvas, density));
            }
            Texture::Surface(surface) if surface == scope.target => {
                let copy = self.copy_source(canvas, surface);
                Self { texture: Texture::Surface(copy), ..*self }.draw_texture(canvas, 1.0);
            }
            _ => self.draw_texture(canvas, 1.0),
        }
    }

    /// A GPU cannot read the texture that it writes, so the source goes through a scratch surface.
    fn copy_source(&self, canvas: &mut Canvas, surface: SurfaceId) -> SurfaceId {
        let copy = canvas.list.use_surface(canvas.scratch.get(canvas.scope.depth, surface.size));
        let whole = Area::whole(surface.size);
        let area = self.source.map_or(whole, |source| whole.part(source));
        canvas.within(Scope::whole(copy, surface.size.as_vec2(), 1.0), |canvas| {
            let style = Style { blend: Blend::Replace, ..Style::default() };
            canvas.stamp_area(Texture::Surface(surface), area, corners_of(area.to_rect()), &style, true);
        });
        copy
    }

    /// `density` is the texture's texels a unit.
    #[inline]
    fn draw_texture(&self, canvas: &mut Canvas, density: f32) {
        let whole = self.texture.area();
        let wanted = self.source.map(|source| Rect::at(source.position() * density, source.size() * density));
        let area = wanted.map_or(whole, |wanted| whole.part(wanted));
        // The source as it was asked for, in texels of the whole texture. It may overhang `area`.
        let source = match wanted {
            Some(wanted) => {
                Rect::between(snap(wanted.position()), snap(wanted.end())).moved(whole.position.as_vec2())
            }
            None => whole.to_rect(),
        };

        let size = self.size.unwrap_or(source.size() / density);
        let placement = Placement {
            at: self.at,
            size,
            origin: self.origin.unwrap_or(size / 2.0),
            scale: self.scale,
            turn: (self.rotation != 0.0).then(|| Vec2::from_angle(self.rotation)),
            flip: self.flip.into(),
        };

        let mut style = Style { tint: self.style.tint.with_opacity(self.opacity), ..self.style };
        if let Some(effect) = self.effect {
            let time = canvas.time();
            style.program =
                canvas.list.use_effect(&effect.shader, self.parameters.unwrap_or(&effect.parameters), time);
        }
        if let Some(shadow) = self.shadow {
            let placement = Placement { at: self.at + shadow.offset, ..placement };
            self.fill_box(canvas, placement, source, area, &style.shadow(shadow));
        }
        self.fill_box(canvas, placement, source, area, &style);
    }

    fn fill_box(&self, canvas: &mut Canvas, placement: Placement, source: Rect, area: Area, style: &Style) {
        let Some(slicing) = self.slicing else {
            let (mut min, mut max) = (Vec2::ZERO, placement.size);
            if area.to_rect() != source {
                let stretch = placement.size / source.size();
                min = (area.position.as_vec2() - source.position()) * stretch;
                max = (area.end().as_vec2() - source.position()) * stretch;
            }
            return canvas.stamp_area(self.texture, area, placement.corners(min, max), style, self.snap);
        };
        let visible = Rect::around(canvas.visible().corners().map(|corner| placement.to_box(corner)));
        let pixel = 1.0 / (placement.scale * canvas.view().scale).abs();
        slicing.cut(area, placement.size, visible, pixel, |piece, min, max| {
            canvas.stamp_area(self.texture, piece, placement.corners(min, max), style, self.snap);
        });
    }
}
