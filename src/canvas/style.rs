//! How a draw's colours are sampled, changed and combined with the target.

use glam::Vec2;

use super::primitive::Paint;
use crate::base::Color;
use crate::base::color::product;

/// How a draw combines with what is already there.
///
/// In the equations, `s` is the source's colour and `d` the target's, both premultiplied sRGB
/// values from 0 to 1, and `sa` and `da` are their alphas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Paints over: colour `s + d(1 - sa)`, alpha `sa + da(1 - sa)`.
    #[default]
    Normal,
    /// Lightens: colour `s + d`, alpha `da`.
    Add,
    /// Darkens: colour `s·d + d(1 - sa)`, alpha `da`.
    Multiply,
    /// Cuts the source's shape out: colour `d(1 - sa)`, alpha `da(1 - sa)`.
    Erase,
    /// Copies, transparency too: colour `s`, alpha `sa`. Keyed pixels are still left out.
    Replace,
}

/// How a scaled, rotated or unsnapped source is sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The texel under the pixel's centre.
    #[default]
    Nearest,
    /// A mix of the four nearest texels, after keying and never from outside the source.
    Smooth,
}

/// A silhouette in one colour, drawn just before the sprite or text that casts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub(crate) offset: Vec2,
    color: Color,
    opacity: f32,
}

impl Shadow {
    /// A black shadow at a quarter opacity, `x` to the right and `y` down.
    pub const fn offset(x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), color: Color::BLACK, opacity: 0.25 }
    }

    /// From 0 to 1. It fades with whatever casts it.
    #[must_use]
    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Another colour than black.
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// An effect as the current draw list knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectRef {
    /// An index of `DrawList::effects`.
    pub index: u32,
    /// Where the draw's own parameters start in `DrawList::parameters`, and how many there are.
    pub own: Option<(u32, u8)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// Multiplies the source. Its alpha is the opacity.
    pub tint: Color,
    /// Replaces the source's colour, as far as its alpha says.
    pub fill: Color,
    /// `None` keeps the image's own key.
    pub key: Option<Option<Color>>,
    pub filter: Filter,
    pub blend: Blend,
    pub effect: Option<EffectRef>,
}

impl Style {
    /// The style of the shadow that a draw in this style casts.
    #[inline(always)]
    pub fn shadow(self, shadow: Shadow) -> Self {
        let opacity = shadow.color.with_opacity(shadow.opacity).a;
        Self {
            tint: Color { a: product(self.tint.a, opacity), ..self.tint },
            fill: Color { a: 255, ..shadow.color },
            ..self
        }
    }

    /// The part that goes with each primitive.
    #[inline(always)]
    pub fn paint(&self) -> Paint {
        Paint {
            tint: self.tint,
            fill: self.fill,
            is_smooth: self.filter == Filter::Smooth,
            adds: self.blend == Blend::Add,
            has_parameters: self.effect.is_some_and(|effect| effect.own.is_some()),
        }
    }

    /// The blend of the batch that it goes in.
    #[inline(always)]
    pub fn batch_blend(&self) -> Blend {
        if self.blend == Blend::Add { Blend::Normal } else { self.blend }
    }

    /// Whether it goes in a batch of the normal blend without an effect.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.batch_blend() == Blend::Normal && self.effect.is_none()
    }
}

impl Default for Style {
    #[inline(always)]
    fn default() -> Self {
        Self {
            tint: Color::WHITE,
            fill: Color::TRANSPARENT,
            key: None,
            filter: Filter::Nearest,
            blend: Blend::Normal,
            effect: None,
        }
    }
}
