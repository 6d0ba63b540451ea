//! How a draw's colours are sampled, changed and combined with the target.

use glam::Vec2;

use super::effect_use::EffectRef;
use super::primitive::Paint;
use crate::base::Color;
use crate::base::color::product;

/// A blend mode: how a draw combines with what is already there.
///
/// In the equations, `s` is the source's colour and `d` the target's, both premultiplied sRGB
/// values from 0 to 1, and `sa` and `da` are their alphas.
#[doc(alias("BlendMode", "setBlendMode"))]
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
    /// Lightens without burning out: colour `s + d(1 - s)`, alpha `sa + da(1 - sa)`.
    Screen,
    /// Darkens: colour `d - s`, alpha `da`.
    Subtract,
    /// Keeps the target as far as the source covers it: colour `d·sa`, alpha `da·sa`.
    Mask,
}

/// A texture filter: how a scaled, rotated or unsnapped image is sampled.
#[doc(alias("FilterMode", "sampler"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The texel under the pixel's centre.
    #[default]
    Nearest,
    /// Bilinear: a mix of the four nearest texels, after colour keying and never from outside the source.
    #[doc(alias("bilinear", "linear"))]
    Smooth,
    /// As `Smooth`, but an image that is drawn small is averaged first, so that it does not shimmer.
    /// Surfaces and meshes are only smoothed.
    Mipmapped,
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

    /// The shadow's colour. The default is black.
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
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
    /// `None` keeps the scope's effect.
    pub effect: Option<EffectRef>,
    /// Whether an effect sees the tint as the colour of what is drawn, as it should for text.
    pub is_colored: bool,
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
            is_smooth: self.filter != Filter::Nearest,
            adds: self.blend == Blend::Add,
            is_colored: self.is_colored,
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
            is_colored: false,
        }
    }
}
