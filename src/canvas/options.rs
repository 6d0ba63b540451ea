//! What a sprite's builder has been told.

use glam::Vec2;

use super::effect::Effect;
use super::placement::Placement;
use super::record::{MAX_PARAMETERS, Record};
use super::slices::Slicing;
use super::style::{Blend, Filter, Shadow, Style};
use super::surface::SurfaceId;
use crate::base::{Color, Rect};

// The bits of `SpriteOptions::used`.
pub(super) const ROTATION: u32 = 1;
pub(super) const OPACITY: u32 = 1 << 1;
pub(super) const SOURCE: u32 = 1 << 2;
pub(super) const SIZE: u32 = 1 << 3;
pub(super) const SNAP: u32 = 1 << 4;
pub(super) const FILL: u32 = 1 << 5;
pub(super) const KEY: u32 = 1 << 6;
pub(super) const FILTER: u32 = 1 << 7;
pub(super) const BLEND: u32 = 1 << 8;
pub(super) const SHADOW: u32 = 1 << 9;
pub(super) const SLICING: u32 = 1 << 10;
pub(super) const EFFECT: u32 = 1 << 11;
pub(super) const PARAMETERS: u32 = 1 << 12;
pub(super) const LAYER: u32 = 1 << 13;
pub(super) const KEPT_LAYER: u32 = 1 << 14;
pub(super) const PIVOT: u32 = 1 << 15;

/// Only the first three fields are reset for each sprite. Every other counts while its bit is set,
/// so an option costs nothing until it is used.
pub(super) struct SpriteOptions {
    pub placement: Placement,
    pub used: u32,
    pub tint: Color,
    pub opacity: f32,
    pub source: Rect,
    pub size: Vec2,
    pub snap: bool,
    pub fill: Color,
    pub key: Option<Color>,
    pub filter: Filter,
    pub blend: Blend,
    pub shadow: Shadow,
    pub slicing: Slicing,
    pub effect: Option<Effect>,
    pub parameters: Vec<f32>,
    pub pivot: Vec2,
    /// What a sprite without an image shows.
    pub surface: SurfaceId,
    /// For a layer, the mark at which its content starts.
    pub first_mark: usize,
    /// For a kept layer, its texels per logical pixel.
    pub density: f32,
}

impl SpriteOptions {
    #[inline(always)]
    pub fn start(&mut self, at: Vec2) {
        self.placement = Placement::new(at);
        self.used = 0;
        self.tint = Color::WHITE;
    }

    pub fn set_parameters(&mut self, parameters: &[f32]) {
        self.parameters.clear();
        self.parameters.extend(parameters.iter().take(MAX_PARAMETERS as usize));
    }

    /// Lets go of the last effect, so that it can be freed.
    pub fn release(&mut self) {
        self.effect = None;
    }

    /// The options among `used`. Where that is a constant mask, the code for the others vanishes.
    #[inline(always)]
    pub fn among(&self, mask: u32) -> Chosen<'_> {
        Chosen { options: self, used: self.used & mask }
    }
}

impl Default for SpriteOptions {
    fn default() -> Self {
        Self {
            placement: Placement::new(Vec2::ZERO),
            used: 0,
            tint: Color::WHITE,
            opacity: 1.0,
            source: Rect::default(),
            size: Vec2::ZERO,
            snap: true,
            fill: Color::TRANSPARENT,
            key: None,
            filter: Filter::Nearest,
            blend: Blend::Normal,
            shadow: Shadow::offset(0.0, 0.0),
            slicing: Slicing::Repeat(Vec2::ZERO),
            effect: None,
            parameters: Vec::new(),
            pivot: Vec2::ZERO,
            surface: SurfaceId::default(),
            first_mark: 0,
            density: 1.0,
        }
    }
}

/// What the sprites of a bulk call that show one frame have in common.
pub(super) struct Prepared {
    pub size: Vec2,
    /// That of an earlier one.
    pub record: Option<Record>,
}

/// A sprite's options, with defaults for those that were not used.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    options: &'a SpriteOptions,
    used: u32,
}

impl<'a> Chosen<'a> {
    #[inline(always)]
    pub fn has(self, option: u32) -> bool {
        self.used & option != 0
    }

    #[inline(always)]
    fn get<T: Copy>(self, option: u32, value: &T) -> Option<T> {
        if self.has(option) { Some(*value) } else { None }
    }

    #[inline(always)]
    pub fn placement(self) -> Placement {
        let mut placement = self.options.placement;
        if !self.has(ROTATION) {
            placement.rotation = 0.0;
        }
        if self.has(PIVOT) {
            placement.pivot_on(self.options.pivot);
        }
        placement
    }

    #[inline(always)]
    pub fn source(self) -> Option<Rect> {
        self.get(SOURCE, &self.options.source)
    }

    #[inline(always)]
    pub fn size(self) -> Option<Vec2> {
        self.get(SIZE, &self.options.size)
    }

    #[inline(always)]
    pub fn snap(self) -> bool {
        !self.has(SNAP) || self.options.snap
    }

    #[inline(always)]
    pub fn shadow(self) -> Option<Shadow> {
        self.get(SHADOW, &self.options.shadow)
    }

    pub fn slicing(self) -> Option<Slicing> {
        self.get(SLICING, &self.options.slicing)
    }

    pub fn effect(self) -> Option<&'a Effect> {
        self.options.effect.as_ref().filter(|_| self.has(EFFECT))
    }

    /// The style, but for the effect.
    #[inline(always)]
    pub fn style(self) -> Style {
        let (options, mut style) = (self.options, Style::default());
        style.tint = options.tint;
        if self.has(OPACITY) {
            style.tint = style.tint.with_opacity(options.opacity);
        }
        if self.has(FILL) {
            style.fill = options.fill;
        }
        if self.has(KEY) {
            style.key = Some(options.key);
        }
        if self.has(FILTER) {
            style.filter = options.filter;
        }
        if self.has(BLEND) {
            style.blend = options.blend;
        }
        style
    }
}
