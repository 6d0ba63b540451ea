use std::fmt;

use glam::Vec2;

use super::effect::Effect;
use super::layout::Options;
use super::recorder::Canvas;
use super::slices::Slicing;
use super::stamp::Texture;
use super::style::{Blend, Filter, Shadow, Style};
use super::surface::{Surface, SurfaceId};
use crate::art::Image;
use crate::base::{Color, Rect};

/// The options of one sprite. It is drawn when this is dropped, at the end of the statement.
///
/// The sprite fills a box, by default of the source's size. The box is placed with its origin on
/// the position, then scaled and rotated about that point.
///
/// ```
/// # fn draw(canvas: &mut keyblit::Canvas, ship: &keyblit::Image) {
/// canvas.sprite(ship, (160.0, 120.0)).centered().rotation(0.5).opacity(0.8);
/// # }
/// ```
pub struct SpriteDraw<'a> {
    canvas: &'a mut Canvas,
    sprite: Options<'a>,
    /// Whether no option has been set.
    is_plain: bool,
}

impl Canvas {
    /// Draws an image with its top left corner at `at`. The result takes further options.
    #[inline(always)]
    pub fn sprite<'a>(&'a mut self, image: &'a Image, at: impl Into<Vec2>) -> SpriteDraw<'a> {
        SpriteDraw::new(self, Texture::Image(image), at.into())
    }

    /// Draws a surface as a sprite. It may be the very surface that is being painted.
    pub fn surface(&mut self, surface: &Surface, at: impl Into<Vec2>) -> SpriteDraw<'_> {
        let surface = self.list.use_surface(surface);
        SpriteDraw::new(self, Texture::Surface(surface), at.into())
    }
}

impl<'a> SpriteDraw<'a> {
    #[inline(always)]
    fn new(canvas: &'a mut Canvas, texture: Texture<'a>, at: Vec2) -> Self {
        let sprite = Options {
            texture,
            is_layer: false,
            at,
            source: None,
            size: None,
            origin: Some(Vec2::ZERO),
            scale: 1.0,
            rotation: 0.0,
            flip: [false; 2],
            snap: true,
            slicing: None,
            style: Style::default(),
            opacity: 1.0,
            shadow: None,
            effect: None,
            parameters: None,
        };
        Self { canvas, sprite, is_plain: true }
    }

    pub(super) fn layer(canvas: &'a mut Canvas, layer: SurfaceId) -> Self {
        Self::new(canvas, Texture::Surface(layer), Vec2::ZERO).set(|sprite| sprite.is_layer = true)
    }

    #[inline(always)]
    fn set(mut self, change: impl FnOnce(&mut Options<'a>)) -> Self {
        change(&mut self.sprite);
        self.is_plain = false;
        self
    }

    /// Draws only this part of the source. What lies outside the source is left out, and the rest
    /// stays where it would have been.
    #[inline]
    pub fn source(self, rect: impl Into<Rect>) -> Self {
        self.set(|sprite| sprite.source = Some(rect.into()))
    }

    /// The size of the box, to which the source is stretched.
    #[inline]
    pub fn size(self, size: impl Into<Vec2>) -> Self {
        self.set(|sprite| sprite.size = Some(size.into()))
    }

    /// The point of the box that lies on the position, measured from its top left.
    #[inline]
    pub fn origin(self, origin: impl Into<Vec2>) -> Self {
        self.set(|sprite| sprite.origin = Some(origin.into()))
    }

    /// Puts the origin in the middle of the box.
    #[inline]
    pub fn centered(self) -> Self {
        self.set(|sprite| sprite.origin = None)
    }

    /// Enlarges the box about the origin. For unequal factors, set [`size`](Self::size).
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.set(|sprite| sprite.scale = factor)
    }

    /// Turns the box clockwise about the origin.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        self.set(|sprite| sprite.rotation = radians)
    }

    /// Swaps left and right inside the box.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.set(|sprite| sprite.flip[0] = flip)
    }

    /// Swaps top and bottom inside the box.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.set(|sprite| sprite.flip[1] = flip)
    }

    /// Whether an unrotated sprite snaps to whole pixels, as it does by default.
    #[inline]
    pub fn snap(self, snap: bool) -> Self {
        self.set(|sprite| sprite.snap = snap)
    }

    /// Fills the box as a panel: `center`, a rectangle of the source, stretches both ways,
    /// the edges beside it stretch one way, and the corners keep their size.
    #[inline]
    pub fn nine_slice(self, center: impl Into<Rect>) -> Self {
        self.set(|sprite| sprite.slicing = Some(Slicing::Nine(center.into())))
    }

    /// Fills the box with copies of the source, one of which starts at `offset` from its top left.
    #[inline]
    pub fn repeat(self, offset: impl Into<Vec2>) -> Self {
        self.set(|sprite| sprite.slicing = Some(Slicing::Repeat(offset.into())))
    }

    /// Multiplies the source by a colour, alpha included.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        self.set(|sprite| sprite.style.tint = color)
    }

    /// From 0, unseen, to 1.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        self.set(|sprite| sprite.opacity = opacity)
    }

    /// Moves every pixel's colour `amount` of the way, from 0 to 1, to `color`, and keeps its alpha.
    /// White makes a hit flash. At 1 the sprite is a silhouette.
    #[inline]
    pub fn fill(self, color: Color, amount: f32) -> Self {
        self.set(|sprite| sprite.style.fill = color.with_opacity(amount))
    }

    /// Uses another colour key than the image's own, or with `None`, no key.
    #[inline]
    pub fn color_key(self, key: impl Into<Option<Color>>) -> Self {
        self.set(|sprite| sprite.style.key = Some(key.into()))
    }

    /// Nearest by default.
    #[inline]
    pub fn filter(self, filter: Filter) -> Self {
        self.set(|sprite| sprite.style.filter = filter)
    }

    /// Normal by default.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        self.set(|sprite| sprite.style.blend = blend)
    }

    /// Draws a shadow first, in the same batch.
    #[inline]
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.set(|sprite| sprite.shadow = Some(shadow))
    }

    /// Colours the sprite through a shader.
    #[inline]
    pub fn effect(self, effect: &'a Effect) -> Self {
        self.set(|sprite| sprite.effect = Some(effect))
    }

    /// The numbers that the effect reads with `parameter(index)`. It sees the first 512.
    #[inline]
    pub fn parameters(self, parameters: &'a [f32]) -> Self {
        self.set(|sprite| sprite.parameters = Some(parameters))
    }
}

impl Drop for SpriteDraw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.sprite.texture {
            Texture::Image(image) if self.is_plain => self.canvas.stamp_plain(image, self.sprite.at),
            _ => self.sprite.draw(self.canvas),
        }
    }
}

impl fmt::Debug for SpriteDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SpriteDraw").field("at", &self.sprite.at).finish_non_exhaustive()
    }
}
