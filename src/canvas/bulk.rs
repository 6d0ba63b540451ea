//! Many sprites in one call.

use std::fmt;

use glam::Vec2;

use super::options::Prepared;
use super::placement::Placement;
use super::primitive::Quad;
use super::recorder::Canvas;
use super::scope::Sight;
use super::stamp::Texture;
use super::style::{Blend, Filter, Style};
use crate::art::Image;
use crate::base::Color;

/// One of the sprites of [`Canvas::sprites`]. Its options mean what those of a
/// [`SpriteDraw`](crate::SpriteDraw) do.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SpriteInstance {
    placement: Placement,
    frame: usize,
    size: Option<Vec2>,
    tint: Color,
}

impl SpriteInstance {
    /// The first frame, with its top left corner at `position`.
    #[inline(always)]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            placement: Placement::new(position.into()),
            frame: 0,
            size: None,
            tint: Color::WHITE,
        }
    }

    /// Shows the frame of this index. If there is none, nothing is drawn.
    #[inline(always)]
    pub fn with_frame(self, index: usize) -> Self {
        Self { frame: index, ..self }
    }

    /// The size of the box, to which the frame is stretched.
    #[inline(always)]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    /// The point of the box that lies on the position, measured from its top left.
    #[inline(always)]
    pub fn with_origin(mut self, origin: impl Into<Vec2>) -> Self {
        self.placement.set_origin(origin.into());
        self
    }

    /// Puts the origin in the middle of the box.
    #[inline(always)]
    pub fn centered(mut self) -> Self {
        self.placement.center();
        self
    }

    /// Scales the box around the origin.
    #[inline(always)]
    pub fn with_scale(mut self, factor: f32) -> Self {
        self.placement.set_scale(Vec2::splat(factor));
        self
    }

    /// Scales the box around the origin by a factor for each of its axes.
    #[inline(always)]
    pub fn with_scale_xy(mut self, factors: impl Into<Vec2>) -> Self {
        self.placement.set_scale(factors.into());
        self
    }

    /// Rotates the box clockwise around the origin.
    #[inline(always)]
    pub fn with_rotation(mut self, radians: f32) -> Self {
        self.placement.rotation = radians;
        self
    }

    /// Swaps left and right inside the box.
    #[inline(always)]
    pub fn with_flip_x(mut self, flip: bool) -> Self {
        self.placement.set_flip_x(flip);
        self
    }

    /// Swaps top and bottom inside the box.
    #[inline(always)]
    pub fn with_flip_y(mut self, flip: bool) -> Self {
        self.placement.set_flip_y(flip);
        self
    }

    /// Multiplies the frame by a colour, alpha included.
    #[inline(always)]
    pub fn with_tint(self, color: Color) -> Self {
        Self { tint: color, ..self }
    }
}

/// The options that all sprites of [`Canvas::sprites`] share. They are drawn when this is dropped, at
/// the end of the statement.
pub struct SpritesDraw<'a, I: Iterator<Item = SpriteInstance>> {
    canvas: &'a mut Canvas,
    frames: &'a [Image],
    instances: Option<I>,
    style: Style,
}

impl Canvas {
    /// Draws many sprites of one image, or of a list of frames. It gives the same pixels as a
    /// [`sprite`](Self::sprite) call for each, in about half the time.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, frames: Vec<keyblit::Image>, bullets: &[(keyblit::Vec2, usize)]) {
    /// use keyblit::{Blend, SpriteInstance};
    ///
    /// let instances = bullets.iter().map(|&(at, kind)| SpriteInstance::at(at).with_frame(kind).centered());
    /// canvas.sprites(&frames, instances).blend(Blend::Add);
    /// # }
    /// ```
    #[doc(alias("SpriteBatch", "instancing"))]
    #[inline]
    #[track_caller]
    pub fn sprites<'a, I: IntoIterator<Item = SpriteInstance>>(
        &'a mut self,
        frames: &'a (impl AsRef<[Image]> + ?Sized),
        instances: I,
    ) -> SpritesDraw<'a, I::IntoIter> {
        self.note_caller();
        let instances = Some(instances.into_iter());
        SpritesDraw {
            canvas: self,
            frames: frames.as_ref(),
            instances,
            style: Style::default(),
        }
    }

    /// Draws an instance the long way, and readies its frame for the next.
    #[cold]
    #[inline(never)]
    fn stamp_instance(&mut self, image: &Image, quad: Quad, style: Style, prepared: &mut Prepared) {
        let before = self.list.records().len();
        self.stamp_quad(Texture::Image(image), image.area, quad, &style);
        let is_alike = self.scope.effect.is_none() && style.filter != Filter::Mipmapped;
        if is_alike && self.scope.sight(quad.extent()) == Sight::Shown {
            prepared.record = self.list.records().get(before).copied();
        }
    }
}

impl<I: Iterator<Item = SpriteInstance>> SpritesDraw<'_, I> {
    /// The blend mode: normal by default.
    #[inline]
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// The texture filter: nearest by default.
    #[inline]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.style.filter = filter;
        self
    }
}

impl<I: Iterator<Item = SpriteInstance>> Drop for SpritesDraw<'_, I> {
    fn drop(&mut self) {
        let (canvas, frames, style) = (&mut *self.canvas, self.frames, self.style);
        let Some(instances) = self.instances.take() else { return };
        let mut prepared = std::mem::take(&mut canvas.prepared);
        prepared.clear();
        prepared.extend(frames.iter().map(|frame| Prepared { size: frame.size(), record: None }));

        // The loop is compiled with the game's iterator, so options that it does not set cost nothing.
        let scope = canvas.scope;
        for instance in instances {
            let Some(frame) = prepared.get_mut(instance.frame) else { continue };
            let quad = instance.placement.quad(&scope.view, instance.size.unwrap_or(frame.size), true);
            match (scope.sight(quad.extent()), &frame.record) {
                (Sight::Hidden, _) => {}
                (Sight::Shown, Some(record)) if canvas.list.has_room(1) => {
                    canvas.list.push(record.again(quad, instance.tint));
                }
                _ => {
                    let style = Style { tint: instance.tint, ..style };
                    canvas.stamp_instance(&frames[instance.frame], quad, style, frame);
                }
            }
        }
        canvas.prepared = prepared;
    }
}

impl<I: Iterator<Item = SpriteInstance>> fmt::Debug for SpritesDraw<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SpritesDraw").field("frames", &self.frames.len()).finish_non_exhaustive()
    }
}
