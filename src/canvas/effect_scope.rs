//! Starts an effect, for one sprite or for all that a closure draws.

use glam::Vec2;

use super::effect::{Effect, EffectInput};
use super::effect_use::EffectRef;
use super::primitive::{Place, Quad, Source, pair};
use super::recorder::Canvas;
use super::scope::Scope;
use super::stamp::Texture;
use super::style::{Blend, Style};
use super::surface::SurfaceId;
use crate::art::pixels::Area;

impl Canvas {
    /// Runs an effect on all that `draw` draws: shapes, text, meshes, maps, and the sprites that have
    /// none of their own. It replaces any outer effect.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, dissolve: &keyblit::Effect) {
    /// canvas.with_effect(&dissolve.with_parameters(&[0.4]), |canvas| {
    ///     canvas.text("GAME OVER", (120.0, 80.0));
    /// });
    /// # }
    /// ```
    #[track_caller]
    pub fn with_effect<R>(&mut self, effect: &Effect, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.note_caller();
        let effect = Some(self.start_effect(effect, effect.parameters()));
        self.within(Scope { effect, ..self.scope }, draw)
    }

    pub(super) fn start_effect(&mut self, effect: &Effect, parameters: &[f32]) -> EffectRef {
        let (target, time) = (self.scope.target, self.time());
        let is_target = |input: &_| matches!(input, EffectInput::Surface(input) if input.id() == target);
        let copy = effect.inputs.iter().flatten().any(is_target).then(|| {
            let copy = self.list.use_surface(self.scratch.input(target.size, self.now));
            self.copy_area(target, copy, Area::whole(target.size));
            if !self.list.early.late.contains(&copy) {
                self.list.early.late.push(copy);
            }
            copy
        });

        let mut uses = std::mem::take(&mut self.list.effects);
        let started = uses.add(effect, parameters, time, |input| match input {
            EffectInput::Image(image) if image.area.is_empty() => None,
            EffectInput::Image(image) => {
                let place = self.atlas.locate(&image.pixels)?;
                Some((None, Source { place, area: image.area, key: image.color_key }))
            }
            EffectInput::Surface(surface) => {
                let surface = self.list.use_surface(surface);
                let source = Source {
                    place: Place(Place::SURFACE),
                    area: Area::whole(surface.size),
                    key: None,
                };
                Some((copy.filter(|_| surface == target).or(Some(surface)), source))
            }
        });
        self.list.effects = uses;
        started
    }

    /// A GPU cannot read the texture that it writes, so it reads a copy of the same size.
    pub(super) fn copy_area(&mut self, from: SurfaceId, to: SurfaceId, area: Area) {
        self.within(Scope::whole(to, to.size.as_vec2(), 1.0), |canvas| {
            let quad = Quad::level(pair(area.position.as_vec2(), area.end().as_vec2()));
            let style = Style { blend: Blend::Replace, ..Style::default() };
            canvas.stamp_quad(Texture::Surface(from), area, quad, &style);
        });
    }

    /// The effect that a primitive of this style gets.
    #[inline(always)]
    pub(super) fn effect_of(&self, style: &Style) -> Option<EffectRef> {
        style.effect.or(self.scope.effect)
    }

    /// The margin of that effect, in source pixels.
    pub(super) fn margin_of(&self, style: &Style) -> u32 {
        self.effect_of(style).map_or(0, |effect| self.list.effects.get(effect.index).shared.margin)
    }

    /// A quad that shows `area`, grown by the margin of its effect.
    pub(super) fn with_margin(&self, quad: Quad, area: Area, style: &Style) -> Quad {
        match self.margin_of(style) {
            0 => quad,
            margin => {
                let share = margin as f32 / area.size.as_vec2();
                quad.part(-share, Vec2::ONE + share)
            }
        }
    }
}
