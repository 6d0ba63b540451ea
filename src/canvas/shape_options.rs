//! What a shape's builder has been told.

use glam::{Vec2, Vec4};

use super::style::{Blend, Style};
use crate::base::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ShapeKind {
    /// `points` holds its top left and bottom right.
    #[default]
    Rect,
    /// `points` holds its ends.
    Line,
    /// `points` holds its centre, and then its radius.
    Circle,
    /// `points` holds two corners, and `third` the last.
    Triangle,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ShapeOptions {
    pub points: Vec4,
    pub third: Vec2,
    pub kind: ShapeKind,
    pub color: Color,
    pub blend: Blend,
    pub stroke: Option<f32>,
    pub snap: bool,
}

impl ShapeOptions {
    #[inline(always)]
    pub fn start(&mut self, kind: ShapeKind, points: Vec4, color: Color) {
        *self = Self {
            points,
            kind,
            color,
            blend: Blend::Normal,
            stroke: None,
            snap: true,
            ..*self
        };
    }

    #[inline(always)]
    pub fn style(&self) -> Style {
        Style { tint: self.color, blend: self.blend, ..Style::default() }
    }
}
