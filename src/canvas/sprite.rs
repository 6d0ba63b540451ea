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
    /// Draws an image with its top left corner at `at`. Chain [options](SpriteDraw) after the call.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, hero: &Image) {
    /// canvas.sprite(hero, (40.0, 80.0));
    /// canvas.sprite(hero, (120.0, 80.0)).centered().rotation(0.5).flip_x(true);
    /// # }
    /// ```
    #[doc(alias("draw_texture", "DrawTexture", "draw_image", "blit"))]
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

    /// Draws a surface as a sprite. It may be the surface that is being painted.
    #[track_caller]
    pub fn surface(&mut self, surface: &Surface, at: impl Into<Vec2>) -> SpriteDraw<'_> {
        self.note_caller();
        self.sprite.start(at.into());
        self.sprite.surface = self.list.use_surface(surface);
        SpriteDraw { canvas: self, image: None }
    }

    /// Draws into a temporary, transparent render target, then draws that as one sprite over the whole
    /// picture. The result takes that sprite's options.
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
    #[doc(alias("group", "post-processing"))]
    #[track_caller]
    pub fn with_layer(&mut self, draw: impl FnOnce(&mut Self)) -> SpriteDraw<'_> {
        let (layer, first_mark) = self.record_layer(draw);
        self.note_caller();
        self.sprite.start(Vec2::ZERO);
        self.sprite.surface = layer;
        SpriteDraw { canvas: self, image: None }.set(options::LAYER, |sprite| sprite.first_mark = first_mark)
    }

    /// Shows what `draw` draws only where `mask` is opaque. The mask's colours do not matter. The result is
    /// a layer, as from [`with_layer`](Self::with_layer).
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

    /// Draws only this rectangle of the image. Any part of it that lies outside the image is left out, and
    /// the rest stays in place.
    #[doc(alias("DrawTextureRec", "crop"))]
    #[inline]
    pub fn source(self, rect: impl Into<Rect>) -> Self {
        self.set(options::SOURCE, |sprite| sprite.source = rect.into())
    }

    /// The size of the box, to which the source is stretched.
    #[inline]
    pub fn size(self, size: impl Into<Vec2>) -> Self {
        self.set(options::SIZE, |sprite| sprite.size = size.into())
    }

    /// The point of the box that is placed at the position, measured from its top left.
    #[doc(alias("anchor", "hotspot"))]
    #[inline]
    pub fn origin(self, origin: impl Into<Vec2>) -> Self {
        self.change(|sprite| sprite.placement.set_origin(origin.into()))
    }

    /// Puts the origin in the middle of the box.
    #[inline]
    pub fn centered(self) -> Self {
        self.change(|sprite| sprite.placement.center())
    }

    /// Scales the box around the origin.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.change(|sprite| sprite.placement.set_scale(Vec2::splat(factor)))
    }

    /// Scales the box around the origin by a factor per axis, as for squash and stretch. A negative factor
    /// mirrors it.
    #[inline]
    pub fn scale_xy(self, factors: impl Into<Vec2>) -> Self {
        self.change(|sprite| sprite.placement.set_scale(factors.into()))
    }

    /// Rotates the box clockwise around the origin, in radians.
    #[doc(alias("rotate", "angle"))]
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        self.set(options::ROTATION, |sprite| sprite.placement.rotation = radians)
    }

    /// Scales and rotates around this point instead of the origin, so that a layer can spin or pop in
    /// place. The point is in the coordinates of the other draws around it, such as the world's.
    #[inline]
    pub fn pivot(self, point: impl Into<Vec2>) -> Self {
        self.set(options::PIVOT, |sprite| sprite.pivot = point.into())
    }

    /// Mirrors the image horizontally, inside the box.
    #[doc(alias("mirror"))]
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.change(|sprite| sprite.placement.set_flip_x(flip))
    }

    /// Mirrors the image vertically, inside the box.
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
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, panel: &Image) {
    /// // A 32x32 image with borders of 8 pixels.
    /// canvas.sprite(panel, (8.0, 8.0)).size((120.0, 64.0)).nine_slice((8.0, 8.0, 16.0, 16.0));
    /// # }
    /// ```
    #[doc(alias("nine_patch", "9-slice", "DrawTextureNPatch"))]
    #[inline]
    pub fn nine_slice(self, center: impl Into<Rect>) -> Self {
        self.set(options::SLICING, |sprite| sprite.slicing = Slicing::Nine(center.into()))
    }

    /// Tiles the box with copies of the source, one of which starts at `offset` from its top left.
    #[doc(alias("wrap", "tiling"))]
    #[inline]
    pub fn repeat(self, offset: impl Into<Vec2>) -> Self {
        self.set(options::SLICING, |sprite| sprite.slicing = Slicing::Repeat(offset.into()))
    }

    /// Multiplies the source by a colour, alpha included.
    #[doc(alias("modulate", "setColor"))]
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        self.change(|sprite| sprite.tint = color)
    }

    /// From 0, invisible, to 1, opaque.
    #[doc(alias("alpha", "transparency"))]
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        self.set(options::OPACITY, |sprite| sprite.opacity = opacity)
    }

    /// Mixes each pixel's colour towards `color` by `amount`, from 0 to 1, and keeps its alpha. White makes
    /// a hit flash. At 1 the sprite is a silhouette.
    #[doc(alias("flash", "silhouette"))]
    #[inline]
    pub fn fill(self, color: Color, amount: f32) -> Self {
        self.set(options::FILL, |sprite| sprite.fill = color.with_opacity(amount))
    }

    /// Overrides the image's colour key. `None` turns it off.
    #[inline]
    pub fn color_key(self, key: impl Into<Option<Color>>) -> Self {
        self.set(options::KEY, |sprite| sprite.key = key.into())
    }

    /// The texture filter. The default is [`Filter::Nearest`].
    #[inline]
    pub fn filter(self, filter: Filter) -> Self {
        self.set(options::FILTER, |sprite| sprite.filter = filter)
    }

    /// The blend mode. The default is [`Blend::Normal`].
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        self.set(options::BLEND, |sprite| sprite.blend = blend)
    }

    /// Draws a shadow first, in the same batch.
    #[inline]
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.set(options::SHADOW, |sprite| sprite.shadow = shadow)
    }

    /// Draws the sprite with a shader.
    #[doc(alias("setShader", "BeginShaderMode"))]
    #[inline]
    pub fn effect(self, effect: &'a Effect) -> Self {
        self.set(options::EFFECT, |sprite| sprite.effect = Some(effect.clone()))
    }

    /// The uniforms that the effect reads with `parameter(index)`. It sees the first 512.
    #[doc(alias("uniforms"))]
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
