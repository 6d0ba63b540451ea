//! The words over the court: the score bar, the intro and the announcements.

use keyblit::{Align, Canvas, Shadow, Vec2};

use super::Outcome;
use super::court::Court;
use super::gifts::Gift;
use super::layout::{Layout, SCORE_BAR_HEIGHT};
use super::view::Art;
use crate::arcade::style::{CORAL, GOLD, INK, MINT, MIST, NIGHT, PAPER, blinking, caption};

pub fn text_scale(layout: &Layout) -> f32 {
    if layout.size.x >= 480.0 && layout.size.y >= 400.0 { 2.0 } else { 1.0 }
}

pub fn score_bar(canvas: &mut Canvas, layout: &Layout, score: u32, best: u32) {
    let (width, scale) = (layout.size.x, text_scale(layout));
    canvas.rect((0.0, 0.0, width, SCORE_BAR_HEIGHT), INK);
    canvas.rect((0.0, SCORE_BAR_HEIGHT - 3.0, width, 3.0), NIGHT);
    for (name, value, color, x, align) in [
        ("SCORE", score, PAPER, 8.0 * scale, Align::Left),
        ("BEST", best, GOLD, width - 8.0 * scale, Align::Right),
    ] {
        canvas.text(name, (x, 2.0 * (3.0 - scale))).align(align).color(MIST);
        canvas
            .text(format_args!("{value:06}"), (x, 19.0 - 4.0 * scale))
            .align(align)
            .scale(scale)
            .color(color);
    }
}

/// The level and the balls left, in the middle of the score bar.
pub fn progress(canvas: &mut Canvas, art: &Art, court: &Court) {
    let middle = (court.layout.size.x / 2.0).floor();
    caption(canvas, format_args!("LEVEL {}", court.level + 1), (middle, 2.0), 1.0, MINT);
    let pitch = if court.layout.size.x < 200.0 { 10.0 } else { 16.0 };
    for ball in 0..court.balls {
        let x = middle + pitch * (ball as f32 - (court.balls - 1) as f32 / 2.0);
        canvas.sprite(&art.balls[0], (x, 20.0)).centered();
    }
}

pub fn announcement(canvas: &mut Canvas, court: &Court) {
    if court.serving > 0 {
        let (layout, scale) = (&court.layout, text_scale(&court.layout));
        let at = (layout.size.x / 2.0, (court.ball.y + layout.bat_top) / 2.0 - 5.0 * scale);
        if court.balls == 1 {
            caption(canvas, "LAST BALL", at, scale, CORAL);
        } else {
            caption(canvas, format_args!("LEVEL {}", court.level + 1), at, scale, PAPER);
        }
    }
}

pub fn intro(canvas: &mut Canvas, art: &Art, layout: &Layout, last: Option<Outcome>) {
    let (scale, x) = (text_scale(layout), (layout.size.x / 2.0).floor());
    let mut y = (layout.field.center().y - 24.0 * scale).floor();
    if scale > 1.0 {
        let at = Vec2::new(x - (art.title.size().x / 2.0).floor(), y);
        canvas.sprite(&art.title, at).shadow(Shadow::offset(4.0, 4.0).with_opacity(0.4));
        y += 70.0;
    } else {
        canvas.text("BREAKOUT", (x, y)).align(Align::Center).scale(2.0).color(GOLD).outline(INK);
        y += 22.0;
    }
    match last {
        Some(Outcome { score, is_best: true }) => {
            caption(canvas, format_args!("New best: {score}"), (x, y), scale, MINT)
        }
        Some(Outcome { score, .. }) => {
            caption(canvas, format_args!("Game over: {score}"), (x, y), scale, CORAL)
        }
        None => y -= 6.0 * scale,
    }
    y += 14.0 * scale;
    caption(canvas, "Space or click to play", (x, y), scale, blinking(canvas));
    if layout.size.x >= 320.0 && layout.size.y >= 200.0 {
        y += 15.0 * scale;
        caption(canvas, "Arrows or mouse move     P pauses     Esc leaves", (x, y), 1.0, MIST);
    }
    if scale > 1.0 {
        for (index, gift) in
            [Gift::Wide, Gift::Laser, Gift::Fire, Gift::Slow, Gift::ExtraBall].into_iter().enumerate()
        {
            let x = x + 56.0 * (index as f32 - 2.0);
            canvas.sprite(&art.gifts[gift as usize], (x - 13.0, y + 20.0));
            caption(canvas, gift.name(), (x, y + 35.0), 1.0, MIST);
        }
    }
}
