//! Draws the timeline over the game, at the window's own resolution.

use glam::Vec2;

use super::command::Command;
use super::layout::{Button, MARGIN, PADDING, ROW};
use super::view::{Note, Pick, View};
use crate::art::{Align, Font};
use crate::base::{Color, Rect};
use crate::canvas::{Canvas, Surface, Transform};

const GROUND: Color = Color::rgba(0x12, 0x11, 0x22, 0xe8);
const RAISED: Color = Color::hex(0x33_3156);
const HOVERED: Color = Color::hex(0x52_4f86);
const TEXT: Color = Color::hex(0xf2_f0ff);
const ACCENT: Color = Color::hex(0xff_c94a);
const PLAYED: Color = Color::hex(0x62_adf7);
const LOOPED: Color = Color::hex(0x5f_d98a);
const FAILURE: Color = Color::rgba(0x8c, 0x1c, 0x2e, 0xf0);

/// The terminal has all of a pick's lines, and all of a message.
const MAX_PICKED_LINES: usize = 8;
const MAX_NOTE_BYTES: usize = 240;

pub(super) fn paint(canvas: &mut Canvas, picture: &Surface, view: &View) {
    canvas.clear(Color::BLACK);
    canvas.surface(picture, view.viewport.position()).size(view.viewport.size());
    if let Some(pick) = &view.pick {
        for (margin, color) in [(2.0, Color::BLACK), (1.0, ACCENT)] {
            canvas.rect(pick.rect.grown(margin * view.layout.unit), color).stroke(view.layout.unit);
        }
    }
    canvas.with_transform(Transform::at(Vec2::ZERO).with_scale(view.layout.unit), |canvas| {
        if view.mode.is_open {
            panel(canvas, view);
        }
        notes(canvas, view);
        if let Some(pick) = &view.pick {
            picked_lines(canvas, view, pick);
        }
    });
}

fn panel(canvas: &mut Canvas, view: &View) {
    let (panel, track) = (view.layout.panel, view.layout.track);
    canvas.rect(panel, GROUND);
    canvas.text(view.position(), (track.x, panel.y + PADDING)).color(TEXT);
    canvas.text(view.state(), (track.right(), panel.y + PADDING)).color(ACCENT).align(Align::Right);
    timeline(canvas, view);
    view.layout.buttons.iter().for_each(|each| button(canvas, view, each));
}

fn timeline(canvas: &mut Canvas, view: &View) {
    let track = view.layout.track;
    let x_of = |tick| view.layout.x_of(tick, view.length);
    let bar = |left: f32, right: f32, inset: f32| {
        Rect::new(left, track.y + inset, right - left, track.height - 2.0 * inset)
    };
    if let Some(start) = view.mode.loop_start {
        let (left, right) = (x_of(start), x_of(view.mode.loop_end.unwrap_or(start)));
        canvas.rect(bar(left - 1.0, right + 1.0, 2.0), LOOPED);
    }
    canvas.rect(bar(track.x, track.right(), 4.0), RAISED);
    canvas.rect(bar(track.x, x_of(view.reached), 4.0), PLAYED);
    canvas.rect(bar(x_of(view.tick) - 1.0, x_of(view.tick) + 2.0, 0.0), TEXT);
}

fn button(canvas: &mut Canvas, view: &View, button: &Button) {
    let Button { rect, key, action, command } = *button;
    let action = match command {
        Command::PlayOrPause if !view.mode.is_paused => "stop",
        _ => action,
    };
    canvas.rect(rect, if view.hovered == Some(command) { HOVERED } else { RAISED });
    let corner = rect.position() + Vec2::new(PADDING, 1.0);
    canvas.text(key, corner).color(ACCENT);
    canvas.text(action, corner + Vec2::X * (Font::default().measure(key).x + PADDING)).color(TEXT);
}

/// They are stacked from the top, or under a panel that is there.
fn notes(canvas: &mut Canvas, view: &View) {
    let state = Some(view.state()).filter(|state| !view.mode.is_open && !state.is_empty());
    let state = state.map(|state| Note::Plain(format!("{state} · F8")));
    let is_under_panel = view.mode.is_open && view.mode.is_at_top;
    let mut top = if is_under_panel { view.layout.panel.bottom() } else { 0.0 } + MARGIN;
    let width = (view.layout.window.x - 4.0 * MARGIN).max(ROW);

    for note in state.iter().chain(&view.notes) {
        let (text, ground) = match note {
            Note::Plain(text) => (text, GROUND),
            Note::Failure(text) => (text, FAILURE),
        };
        let text = &text[..text.floor_char_boundary(MAX_NOTE_BYTES)];
        let rect = Rect::at((MARGIN, top), Font::default().measure_wrapped(text, width) + 2.0 * PADDING);
        canvas.rect(rect, ground);
        canvas.text(text, rect.position() + PADDING).color(TEXT).wrap(width);
        top = rect.bottom() + 1.0;
    }
}

/// Beside the pixel, on the side that has more room.
fn picked_lines(canvas: &mut Canvas, view: &View, pick: &Pick) {
    let mut lines = pick.lines.clone();
    if lines.len() > MAX_PICKED_LINES {
        lines.truncate(MAX_PICKED_LINES - 1);
        lines.push(format!("and {} more, in the terminal", pick.lines.len() - lines.len()));
    }
    let (text, font, window) = (lines.join("\n"), Font::default(), view.layout.window);
    let size = font.measure(&format!("{}\n{text}", pick.title)) + 2.0 * PADDING;
    let pixel = (pick.rect.center() / view.layout.unit).round();
    let gap = (pick.rect.height / view.layout.unit / 2.0).ceil() + MARGIN;
    let top = if pixel.y < window.y / 2.0 { pixel.y + gap } else { pixel.y - gap - size.y };
    // If it is too wide, the end of a path says more than its start.
    let corner = Vec2::new((pixel.x - size.x / 2.0).max(0.0).min(window.x - size.x), top).floor();

    canvas.rect(Rect::at(corner, size), GROUND);
    canvas.text(&pick.title, corner.max(Vec2::new(0.0, corner.y)) + PADDING).color(ACCENT);
    canvas.text(text, corner + PADDING + Vec2::Y * font.line_height()).color(TEXT);
}
