use std::fmt;

use glam::{Vec2, Vec4Swizzles};

use super::effect::Effect;
use super::options::{self, SpriteOptions};
use super::recorder::Canvas;
use super::slices::Slicing;
use super::style::{Blend, Filter, Shadow};
use super::surface::Surface;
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
    /// `None` for a surface or a layer, which the canvas's options name.
    image: Option<&'a Image>,
}

impl Canvas {
    /// Draws an image with its top left corner at `at`. The result takes further options.
    #[inline(always)]
    #[track_caller]
    pub fn sprite<'a>(&'a mut self, image: &'a Image, at: impl Into<Vec2>) -> SpriteDraw<'a> {
        self.note_caller();
        self.sprite_for_caller(image, at.into())
    }

    /// A sprite that is part of the draw call under way.
    #[inline(always)]
    pub(super) fn sprite_for_caller<'a>(&'a mut self, image: &'a Image, at: Vec2) -> SpriteDraw<'a> {
        self.sprite.start(at);
        SpriteDraw { canvas: self, image: Some(image) }
    }

    /// Draws a surface as a sprite. It may be the very surface that is being painted.
    #[track_caller]
    pub fn surface(&mut self, surface: &Surface, at: impl Into<Vec2>) -> SpriteDraw<'_> {
        self.note_caller();
        self.sprite.start(at.into());
        self.sprite.surface = self.list.use_surface(surface);
        SpriteDraw { canvas: self, image: None }
    }

    /// Draws on a scratch layer that starts transparent, then draws that layer as one sprite over
    /// the whole picture. The result takes that sprite's options.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas) {
    /// # use keyblit::{Blend, Color};
    /// // Darkness, with a circle of light.
    /// canvas
    ///     .with_layer(|canvas| {
    ///         canvas.clear(Color::rgb(30, 30, 60));
    ///         canvas.circle((160.0, 120.0), 50.0, Color::WHITE);
    ///     })
    ///     .blend(Blend::Multiply);
    /// # }
    /// ```
    #[track_caller]
    pub fn with_layer(&mut self, draw: impl FnOnce(&mut Self)) -> SpriteDraw<'_> {
        let (layer, first_mark) = self.record_layer(draw);
        self.note_caller();
        self.sprite.start(Vec2::ZERO);
        self.sprite.surface = layer;
        SpriteDraw { canvas: self, image: None }.set(options::LAYER, |sprite| sprite.first_mark = first_mark)
    }

    /// Shows what `draw` draws only as far as what `mask` draws is opaque. The mask's colours do not
    /// matter. The result is a layer, as from [`with_layer`](Self::with_layer).
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, portrait: &keyblit::Image) {
    /// canvas.with_mask(
    ///     |canvas| _ = canvas.circle((24.0, 24.0), 20.0, keyblit::Color::WHITE),
    ///     |canvas| _ = canvas.sprite(portrait, (0.0, 0.0)),
    /// );
    /// # }
    /// ```
    #[doc(alias = "stencil")]
    #[track_caller]
    pub fn with_mask(
        &mut self,
        mask: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self),
    ) -> SpriteDraw<'_> {
        self.note_caller();
        self.with_layer(|canvas| canvas.draw_masked(mask, draw))
    }
}

impl<'a> SpriteDraw<'a> {
    /// Changes an option that every sprite has.
    #[inline(always)]
    fn change(self, change: impl FnOnce(&mut SpriteOptions)) -> Self {
        change(&mut self.canvas.sprite);
        self
    }

    /// Sets an option that counts only while its bit is set.
    #[inline(always)]
    pub(super) fn set(self, option: u32, change: impl FnOnce(&mut SpriteOptions)) -> Self {
        self.canvas.sprite.used |= option;
        self.change(change)
    }

    /// Draws only this part of the source. What lies outside the source is left out, and the rest
    /// stays where it would have been.
    #[inline]
    pub fn source(self, rect: impl Into<Rect>) -> Self {
        self.set(options::SOURCE, |sprite| sprite.source = rect.into())
    }

    /// The size of the box, to which the source is stretched.
    #[inline]
    pub fn size(self, size: impl Into<Vec2>) -> Self {
        self.set(options::SIZE, |sprite| sprite.size = size.into())
    }

    /// The point of the box that lies on the position, measured from its top left.
    #[inline]
    pub fn origin(self, origin: impl Into<Vec2>) -> Self {
        self.change(|sprite| sprite.placement.set_origin(origin.into()))
    }

    /// Puts the origin in the middle of the box.
    #[inline]
    pub fn centered(self) -> Self {
        self.change(|sprite| sprite.placement.center())
    }

    /// Enlarges the box about the origin.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.change(|sprite| sprite.placement.set_scale(Vec2::splat(factor)))
    }

    /// Enlarges the box about the origin by a factor for each of its axes, as for squash and stretch.
    /// A negative factor mirrors it about the origin.
    #[inline]
    pub fn scale_xy(self, factors: impl Into<Vec2>) -> Self {
        self.change(|sprite| sprite.placement.set_scale(factors.into()))
    }

    /// Turns the box clockwise about the origin.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        self.set(options::ROTATION, |sprite| sprite.placement.rotation = radians)
    }

    /// Scales and turns about this point instead of the origin, so that a layer can turn or pop in
    /// place. The point is in the coordinates of the other draws around it, such as the world's.
    #[inline]
    pub fn pivot(self, point: impl Into<Vec2>) -> Self {
        self.set(options::PIVOT, |sprite| sprite.pivot = point.into())
    }

    /// Swaps left and right inside the box.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.change(|sprite| sprite.placement.set_flip_x(flip))
    }

    /// Swaps top and bottom inside the box.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.change(|sprite| sprite.placement.set_flip_y(flip))
    }

    /// Whether an unrotated sprite snaps to whole pixels, as it does by default.
    #[inline]
    pub fn snap(self, snap: bool) -> Self {
        self.set(options::SNAP, |sprite| sprite.snap = snap)
    }

    /// Fills the box as a panel: `center`, a rectangle of the source, stretches both ways,
    /// the edges beside it stretch one way, and the corners keep their size.
    #[inline]
    pub fn nine_slice(self, center: impl Into<Rect>) -> Self {
        self.set(options::SLICING, |sprite| sprite.slicing = Slicing::Nine(center.into()))
    }

    /// Fills the box with copies of the source, one of which starts at `offset` from its top left.
    #[inline]
    pub fn repeat(self, offset: impl Into<Vec2>) -> Self {
        self.set(options::SLICING, |sprite| sprite.slicing = Slicing::Repeat(offset.into()))
    }

    /// Multiplies the source by a colour, alpha included.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        self.change(|sprite| sprite.tint = color)
    }

    /// From 0, unseen, to 1.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        self.set(options::OPACITY, |sprite| sprite.opacity = opacity)
    }

    /// Moves every pixel's colour `amount` of the way, from 0 to 1, to `color`, and keeps its alpha.
    /// White makes a hit flash. At 1 the sprite is a silhouette.
    #[inline]
    pub fn fill(self, color: Color, amount: f32) -> Self {
        self.set(options::FILL, |sprite| sprite.fill = color.with_opacity(amount))
    }

    /// Uses another colour key than the image's own, or with `None`, no key.
    #[inline]
    pub fn color_key(self, key: impl Into<Option<Color>>) -> Self {
        self.set(options::KEY, |sprite| sprite.key = key.into())
    }

    /// Nearest by default.
    #[inline]
    pub fn filter(self, filter: Filter) -> Self {
        self.set(options::FILTER, |sprite| sprite.filter = filter)
    }

    /// Normal by default.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        self.set(options::BLEND, |sprite| sprite.blend = blend)
    }

    /// Draws a shadow first, in the same batch.
    #[inline]
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.set(options::SHADOW, |sprite| sprite.shadow = shadow)
    }

    /// Colours the sprite through a shader.
    #[inline]
    pub fn effect(self, effect: &'a Effect) -> Self {
        self.set(options::EFFECT, |sprite| sprite.effect = Some(effect.clone()))
    }

    /// The numbers that the effect reads with `parameter(index)`. It sees the first 512.
    #[inline]
    pub fn parameters(self, parameters: &'a [f32]) -> Self {
        self.set(options::PARAMETERS, |sprite| sprite.set_parameters(parameters))
    }
}

impl Drop for SpriteDraw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.image {
            Some(image) => self.canvas.finish_sprite(image),
            None => self.canvas.finish_surface(),
        }
    }
}

impl fmt::Debug for SpriteDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SpriteDraw")
            .field("at", &self.canvas.sprite.placement.at.xy())
            .finish_non_exhaustive()
    }
}
