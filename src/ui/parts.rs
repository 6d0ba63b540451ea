//! Where the parts of a node lie, for both the pointer and the painter.

use super::page::{FieldText, Kind, Node};
use super::theme::Metrics;
use crate::text::Layout;
use crate::{Font, Rect, Vec2};

impl Node {
    /// The right of a widget, which shows its value.
    pub fn control(&self, metrics: Metrics) -> Rect {
        let (rect, width) = (self.measures.rect, self.measures.control_width);
        Rect { x: rect.right() - metrics.inset - width, width, ..rect }
    }

    /// The span that a slider's knob travels, or that a field's text can fill.
    pub fn span(&self, metrics: Metrics) -> Rect {
        let control = self.control(metrics);
        let (left, right) = match self.kind {
            Kind::Slider { text_width, .. } => (metrics.unit, text_width + 6.0 * metrics.unit),
            _ => (2.0 * metrics.unit, 2.0 * metrics.unit),
        };
        Rect {
            x: control.x + left,
            width: (control.width - left - right).max(1.0),
            ..control
        }
    }

    /// The top of a widget's text.
    pub fn text_top(&self, metrics: Metrics) -> f32 {
        self.measures.rect.y + ((metrics.row - metrics.line) / 2.0).ceil()
    }

    /// A field's text, where it starts, and its caret. Text that is being composed may push it to the left.
    pub fn typed(&self, field: &FieldText, font: &Font, metrics: Metrics) -> (Layout, Vec2, Rect) {
        let (layout, span) = (Layout::new(font, [field.text.as_str()]), self.span(metrics));
        let caret = layout.caret(field.caret.unwrap_or(0));
        let at = Vec2::new(span.x - (caret.x - span.width).max(0.0).ceil(), self.text_top(metrics));
        (layout, at, Rect::new((at.x + caret.x).round(), at.y, metrics.unit, metrics.line))
    }

    /// A list's scroll bar. One that scrolls only for lack of room has it outside, in the padding.
    pub fn bar(&self, metrics: Metrics) -> Rect {
        let rect = self.measures.rect;
        let gutter =
            rect.right() - if matches!(self.kind, Kind::List(Some(_))) { metrics.gutter() } else { 0.0 };
        Rect { x: gutter + 2.0 * metrics.unit, width: 3.0 * metrics.unit, ..rect }
    }

    /// The part of the bar that stands for what is in view.
    pub fn thumb(&self, metrics: Metrics) -> Rect {
        let (bar, overflow) = (self.bar(metrics), self.measures.overflow.max(1.0));
        let height =
            (bar.height * bar.height / (bar.height + overflow)).round().max(metrics.line).min(bar.height);
        Rect {
            y: bar.y + ((bar.height - height) * self.measures.scroll / overflow).round(),
            height,
            ..bar
        }
    }
}
