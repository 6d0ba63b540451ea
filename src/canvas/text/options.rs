//! The options of one draw of text.

use glam::Vec2;

use crate::art::font::lines::Rules;
use crate::base::Color;
use crate::canvas::style::Shadow;

/// How text in one font is set and painted.
#[derive(Clone, Copy, Default)]
pub(super) struct TextOptions {
    pub ink: Ink,
    pub rules: Rules,
}

/// The options that plain and laid-out text share.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub at: Vec2,
    pub color: Color,
    pub opacity: f32,
    pub scale: f32,
    pub shadow: Option<Shadow>,
    pub outline: Option<Color>,
    pub outline_width: f32,
}

impl Ink {
    /// `view_scale` is the picture pixels in a unit.
    #[inline]
    pub fn makes_sense(&self, view_scale: f32) -> bool {
        self.at.is_finite() && (self.scale * view_scale).is_normal() && self.scale > 0.0
    }

    #[inline]
    pub fn outline(&self) -> Option<Color> {
        self.outline.filter(|_| self.outline_width > 0.0)
    }

    /// Whether the letters are all that there is to paint.
    #[inline]
    pub fn is_one_coat(&self) -> bool {
        self.shadow.is_none() && self.outline().is_none()
    }
}

impl Default for Ink {
    #[inline]
    fn default() -> Self {
        Self {
            at: Vec2::ZERO,
            color: Color::WHITE,
            opacity: 1.0,
            scale: 1.0,
            shadow: None,
            outline: None,
            outline_width: 1.0,
        }
    }
}
