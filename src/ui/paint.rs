//! Draws a page.

use std::time::Duration;

use super::interaction::{Interaction, LISTENING_TIME, Mode};
use super::layout::switch_height;
use super::page::{FieldText, Kind, Node};
use super::theme::{Metrics, Skin, Theme};
use crate::text::Layout;
use crate::{Align, Canvas, Color, Font, Rect, Vec2};

pub fn paint(canvas: &mut Canvas, theme: &Theme, interaction: &Interaction) {
    let view = interaction.front();
    if let Some(color) = theme.backdrop {
        canvas.rect(canvas.visible(), color);
    }
    let (nodes, visible) = (&view.page.nodes, canvas.visible());
    for (index, node) in nodes.iter().enumerate() {
        let (rect, (top, bottom)) = (node.measures.rect, node.measures.window);
        if rect.bottom() <= top || rect.y >= bottom {
            continue;
        }
        let is_focused = view.focus == Some(index);
        let painter = Painter {
            theme,
            node,
            metrics: view.metrics,
            is_focused,
            is_pressed: is_focused && interaction.pointer.is_pressing(view),
            is_in_row: matches!(nodes[node.parent].kind, Kind::Row),
            listening_since: match interaction.mode {
                Mode::Listening { since } if is_focused => Some(since),
                _ => None,
            },
        };
        // A clip ends the batch, so only what needs one gets it.
        if rect.y < top || rect.bottom() > bottom {
            canvas
                .with_clip(Rect { y: top, height: bottom - top, ..visible }, |canvas| painter.paint(canvas));
        } else {
            painter.paint(canvas);
        }
    }
}

struct Painter<'a> {
    theme: &'a Theme,
    node: &'a Node,
    metrics: Metrics,
    is_focused: bool,
    is_pressed: bool,
    is_in_row: bool,
    listening_since: Option<Duration>,
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas) {
        let (theme, node, rect) = (self.theme, self.node, self.node.measures.rect);
        match &node.kind {
            Kind::Row | Kind::Column | Kind::Space => {}
            Kind::Panel => theme.panel.draw(canvas, rect, self.metrics.unit),
            Kind::List(rows) if rows.is_some() || node.measures.overflow > 0.0 => self.scroll_bar(canvas),
            Kind::List(_) => {}
            Kind::Title => {
                let (font, scale) = theme.title();
                let layout = fitted(font, &node.label, rect.width / scale).with_color(self.lit(theme.accent));
                let left = rect.center().x - layout.bounds().width * scale / 2.0;
                canvas.layout(&layout, (left.ceil(), rect.y)).scale(scale);
            }
            Kind::Label => {
                let (x, align) =
                    if self.is_in_row { (rect.x, Align::Left) } else { (rect.center().x, Align::Center) };
                let text = canvas.text(&node.label, (x.floor(), node.text_top(self.metrics)));
                text.font(&theme.font).color(self.lit(theme.text)).align(align).wrap(rect.width);
            }
            _ => self.widget(canvas),
        }
    }

    fn widget(&self, canvas: &mut Canvas) {
        let (theme, node, Metrics { inset, unit, .. }) = (self.theme, self.node, self.metrics);
        let (rect, control) = (node.measures.rect, node.control(self.metrics));
        let skin = if self.is_focused { &theme.focus } else { &theme.button };
        skin.draw(canvas, rect, unit);
        let color = self.lit(if self.is_focused { theme.accent } else { theme.text });
        if matches!(node.kind, Kind::Button) {
            return self.line(canvas, &node.label, rect.grown(-unit), Align::Center, color);
        }
        let left = rect.x + inset;
        self.line(
            canvas,
            &node.label,
            Rect { x: left, width: control.x - inset - left, ..rect },
            Align::Left,
            color,
        );
        match &node.kind {
            Kind::Toggle(is_on) => self.switch(canvas, *is_on),
            Kind::Slider { fraction, text, text_width } => {
                self.slider(canvas, *fraction);
                let room = Rect { x: control.right() - text_width, width: *text_width, ..control };
                self.line(canvas, text, room, Align::Right, self.lit(theme.text));
            }
            Kind::Choice { text, .. } => {
                self.arrows(canvas);
                let reach = switch_height(self.metrics);
                let room = Rect { x: control.x + reach, width: control.width - 2.0 * reach, ..control };
                self.line(canvas, text, room, Align::Center, self.lit(theme.text));
            }
            Kind::Field(field) => self.field(canvas, field),
            Kind::Binding(text) => self.binding(canvas, text),
            _ => {}
        }
    }

    fn switch(&self, canvas: &mut Canvas, is_on: bool) {
        let (theme, unit) = (self.theme, self.metrics.unit);
        let well = centered(self.node.control(self.metrics), switch_height(self.metrics));
        let (ground, knob) =
            if is_on { (self.lit(theme.accent), theme.track) } else { (theme.track, theme.dim) };
        self.rounded(canvas, well, ground);
        let (inside, width) = (well.grown(-unit), well.height - unit);
        let x = if is_on { inside.right() - width } else { inside.x };
        self.rounded(canvas, Rect { x, width, ..inside }, knob);
    }

    fn slider(&self, canvas: &mut Canvas, fraction: f32) {
        let (theme, unit, span) = (self.theme, self.metrics.unit, self.node.span(self.metrics));
        let height = switch_height(self.metrics);
        let track = centered(span, height - 4.0 * unit);
        let filled = (span.width * fraction).round();
        canvas.rect(track, theme.track);
        canvas.rect(Rect { width: filled, ..track }, self.lit(theme.accent));
        let knob = Rect { x: span.x + filled - unit, width: 3.0 * unit, ..span };
        canvas.rect(centered(knob, height), self.lit(theme.text));
    }

    fn arrows(&self, canvas: &mut Canvas) {
        let (control, height) = (self.node.control(self.metrics), switch_height(self.metrics));
        let color = if self.is_focused { self.theme.accent } else { self.theme.dim };
        let columns = (height / 2.0).ceil();
        for column in (0..columns as u32).map(|column| column as f32) {
            let height = height - 2.0 * (columns - 1.0 - column);
            for x in [control.x + column, control.right() - 1.0 - column] {
                canvas.rect(centered(Rect { x, width: 1.0, ..control }, height), color);
            }
        }
    }

    fn field(&self, canvas: &mut Canvas, field: &FieldText) {
        let (theme, metrics, well) = (self.theme, self.metrics, self.well(canvas));
        if field.caret.is_none() {
            return self.line(
                canvas,
                &field.text,
                self.node.span(metrics),
                Align::Left,
                self.lit(theme.text),
            );
        }
        let (layout, at, caret) = self.node.typed(field, &theme.font, metrics);
        let is_caret_lit = canvas.time().subsec_millis() < 700;
        canvas.with_clip(
            Rect {
                x: well.x + metrics.unit,
                width: well.width - 2.0 * metrics.unit,
                ..well
            },
            |canvas| {
                for letter in layout.letters() {
                    let rect = letter.rect.moved(at);
                    if field.selection.contains(&letter.range.start) {
                        canvas.rect(rect, theme.dim);
                    } else if field.composing.contains(&letter.range.start) {
                        canvas.rect(
                            Rect { y: rect.bottom() - metrics.unit, height: metrics.unit, ..rect },
                            theme.accent,
                        );
                    }
                }
                canvas.layout(&layout.with_color(theme.text), at);
                if is_caret_lit {
                    canvas.rect(Rect { height: caret.height - metrics.unit, ..caret }, theme.accent);
                }
            },
        );
    }

    fn binding(&self, canvas: &mut Canvas, text: &str) {
        let (theme, well) = (self.theme, self.well(canvas));
        let Some(since) = self.listening_since else {
            return self.line(
                canvas,
                text,
                self.node.span(self.metrics),
                Align::Center,
                self.lit(theme.text),
            );
        };
        let left = 1.0 - canvas.time().saturating_sub(since).div_duration_f32(LISTENING_TIME);
        let (inside, blend) = (well.grown(-self.metrics.unit), theme.track.lerp(theme.accent, 0.2));
        canvas.rect(Rect { width: (inside.width * left).round(), ..inside }, blend);
        self.line(canvas, &theme.prompt, self.node.span(self.metrics), Align::Center, theme.accent);
    }

    fn scroll_bar(&self, canvas: &mut Canvas) {
        self.rounded(canvas, self.node.bar(self.metrics), self.theme.track);
        if self.node.measures.overflow > 0.0 {
            let color = if self.is_focused { self.theme.accent } else { self.theme.dim };
            self.rounded(canvas, self.node.thumb(self.metrics), color);
        }
    }

    /// The dark ground of a field or a binding.
    fn well(&self, canvas: &mut Canvas) -> Rect {
        let Metrics { row, line, unit, .. } = self.metrics;
        let margin = ((row - line) / 2.0 - unit).floor().max(unit);
        let well = centered(self.node.control(self.metrics), row - 2.0 * margin);
        self.rounded(canvas, well, self.theme.track);
        well
    }

    /// A line of the widget's text, between the sides of `room`.
    fn line(&self, canvas: &mut Canvas, text: &str, room: Rect, align: Align, color: Color) {
        let font = &self.theme.font;
        if text.is_empty() {
            return;
        }
        let sunk =
            if self.is_pressed && matches!(self.node.kind, Kind::Button) { self.metrics.unit } else { 0.0 };
        let (y, spare) = (self.node.text_top(self.metrics) + sunk, room.width - font.measure(text).x);
        if spare < 0.0 {
            canvas.layout(&fitted(font, text, room.width).with_color(color), Vec2::new(room.x, y));
            return;
        }
        let offset = match align {
            Align::Center => (spare / 2.0).ceil(),
            Align::Right => spare.ceil(),
            _ => 0.0,
        };
        canvas.text(text, (room.x + offset, y)).font(font).color(color);
    }

    fn rounded(&self, canvas: &mut Canvas, rect: Rect, color: Color) {
        Skin::flat(color, color).draw(canvas, rect, self.metrics.unit);
    }

    /// `color`, unless the node is disabled. The copy of a field over the keyboard is not.
    fn lit(&self, color: Color) -> Color {
        let is_typed_in = matches!(&self.node.kind, Kind::Field(field) if field.caret.is_some());
        if self.node.is_enabled || is_typed_in { color } else { self.theme.dim }
    }
}

/// One line, cut short to `width`.
fn fitted(font: &Font, text: &str, width: f32) -> Layout {
    Layout::new(font, [text]).with_wrap(width.max(0.0)).with_max_lines(1)
}

/// `rect` at another height, about the same middle.
fn centered(rect: Rect, height: f32) -> Rect {
    Rect { y: rect.y + ((rect.height - height) / 2.0).floor(), height, ..rect }
}
