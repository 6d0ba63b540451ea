//! The words over the court: the score bar, the intro and the announcements.

use keyblit::{Align, Canvas, Shadow, Vec2};

use super::art::Art;
use super::court::Court;
use super::gifts::{CAPSULE_SIZE, Gift};
use super::layout::{Layout, SCORE_BAR_HEIGHT};
use super::wall::level_name;
use crate::games::arcade::Outcome;
use crate::games::arcade::style::{CORAL, GOLD, INK, MINT, MIST, NIGHT, PAPER, SLATE, blinking, caption};
use crate::games::arcade::touch::Fingers;

pub fn score_bar(canvas: &mut Canvas, layout: &Layout, score: u32, best: u32) {
    let (width, scale) = (layout.size.x, layout.text_scale());
    canvas.rect((0.0, 0.0, width, SCORE_BAR_HEIGHT), INK);
    canvas.rect((0.0, SCORE_BAR_HEIGHT - 3.0, width, 3.0), NIGHT);
    for (name, value, color, x, align) in [
        ("SCORE", score, PAPER, 8.0 * scale, Align::Left),
        ("BEST", best, GOLD, width - 8.0 * scale, Align::Right),
    ] {
        canvas.text(name, (x, 2.0 * (3.0 - scale))).align(align).color(MIST);
        let at = (x, 19.0 - 4.0 * scale);
        canvas.text(format_args!("{value:06}"), at).align(align).scale(scale).color(color);
    }
}

/// The level, the balls left and the gifts at work, in the middle of the score bar.
pub fn progress(canvas: &mut Canvas, art: &Art, court: &Court) {
    let width = court.layout.size.x;
    let middle = (width / 2.0).floor();
    caption(canvas, format_args!("LEVEL {}", court.level + 1), (middle, 2.0), 1.0, MINT);
    let pitch = if width < 200.0 { 10.0 } else { 16.0 };
    for life in 0..court.lives {
        let x = middle + pitch * (life as f32 - (court.lives - 1) as f32 / 2.0);
        canvas.sprite(&art.balls[0], (x, 20.0)).centered();
    }
    if width >= 480.0 {
        let gifts = Gift::ALL.into_iter().filter(|&gift| court.powers.has(gift));
        for (gift, offset) in gifts.zip([-80.0, 80.0, -112.0, 112.0]) {
            let x = middle + offset - CAPSULE_SIZE.x / 2.0;
            let left = court.powers.ticks_left(gift) as f32 / gift.duration() as f32;
            canvas.sprite(art.gift(gift), (x, 5.0));
            canvas.rect((x, 21.0, CAPSULE_SIZE.x, 3.0), SLATE);
            canvas.rect((x, 21.0, (CAPSULE_SIZE.x * left).ceil(), 3.0), GOLD);
        }
    }
}

/// What is said while a ball waits to be served.
pub fn announcement(canvas: &mut Canvas, court: &Court) {
    let (layout, scale) = (&court.layout, court.layout.text_scale());
    let at = (layout.size.x / 2.0, (court.balls[0].center.y + layout.bat_top) / 2.0 - 5.0 * scale);
    match (court.has_missed, court.lives) {
        (false, _) => {
            let name = level_name(court.level);
            caption(canvas, format_args!("Level {}: {name}", court.level + 1), at, scale, PAPER);
        }
        (true, 1) => caption(canvas, "Last ball", at, scale, CORAL),
        (true, lives) => caption(canvas, format_args!("{lives} balls left"), at, scale, PAPER),
    }
}

pub fn intro(canvas: &mut Canvas, art: &Art, layout: &Layout, last: Option<Outcome>, fingers: &Fingers) {
    let (scale, x) = (layout.text_scale(), (layout.size.x / 2.0).floor());
    let mut y = (layout.field.center().y - 24.0 * scale).floor();
    let title = art.title(layout.size * Vec2::new(0.8, 0.17));
    let shadow = Shadow::offset(2.0 * scale, 2.0 * scale).with_opacity(0.4);
    canvas.sprite(title, (x - (title.size().x / 2.0).floor(), y)).shadow(shadow);
    y += title.size().y + if scale > 1.0 { 15.0 } else { 4.0 };
    match last {
        Some(outcome) => outcome.draw(canvas, (x, y), scale),
        None => y -= 6.0 * scale,
    }
    y += 14.0 * scale;
    caption(canvas, fingers.choose("Tap to play", "Space or click to play"), (x, y), scale, blinking(canvas));
    if layout.size.x >= 320.0 && layout.size.y >= 200.0 {
        y += 15.0 * scale;
        let keys = "Arrows or mouse move     P pauses     Esc leaves";
        caption(canvas, fingers.choose("Slide a finger to move the bat", keys), (x, y), 1.0, MIST);
    }
    if scale > 1.0 {
        for (index, gift) in Gift::ALL.into_iter().enumerate() {
            let x = x + 56.0 * (index as f32 - 2.5);
            canvas.sprite(art.gift(gift), (x - CAPSULE_SIZE.x / 2.0, y + 20.0));
            caption(canvas, gift.name(), (x, y + 35.0), 1.0, MIST);
        }
    }
}
