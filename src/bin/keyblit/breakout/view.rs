//! Draws the court. Everything is a sprite with the normal blend, so it all goes in one batch.

use keyblit::{Canvas, Color, Image, Rect, Result, Vec2};

use super::court::{BAT_WIDTH, Court, Event, WIDE_BAT_WIDTH};
use super::effects::{Effects, LIFE};
use super::gifts::Gift;
use super::layout::{BALL_RADIUS, BAT_HEIGHT, BORDER, Layout, SCORE_BAR_HEIGHT};
use super::wall::Brick;
use crate::arcade::image;
use crate::arcade::style::{CORAL, GOLD, PAPER, caption};

const SHADOW_OFFSET: Vec2 = Vec2::splat(2.0);
const SHADOW_OPACITY: f32 = 64.0 / 255.0;
/// A row of bricks.png is one kind of brick: plain, and then with a shine crossing it.
const SHINE_FRAMES: usize = 8;
/// The ticks from one wave of shine to the next.
const SHINE_PERIOD: i64 = 240;
const SHARD_SIZE: Vec2 = Vec2::splat(8.0);
/// A gift's bat or ball flickers for this many ticks before it wears off.
const WARNING_TICKS: u32 = 90;

pub struct Art {
    pub balls: Vec<Image>,
    pub gifts: Vec<Image>,
    pub title: Image,
    backdrop: Image,
    bats: Image,
    blast: Vec<Image>,
    bricks: Vec<Image>,
    corner: Image,
    side: Image,
    top: Image,
}

impl Art {
    pub fn load() -> Result<Self> {
        Ok(Self {
            balls: image!("breakout/balls.png")?.with_color_key(Color::MAGENTA).split(12, 12)?,
            gifts: image!("breakout/gifts.png")?.split(26, 13)?,
            title: image!("breakout/title.png")?,
            backdrop: image!("breakout/backdrop.png")?,
            bats: image!("breakout/bats.png")?.with_color_key(Color::MAGENTA),
            blast: image!("breakout/blast.png")?.split(48, 48)?,
            bricks: image!("breakout/bricks.png")?.split(32, 16)?,
            corner: image!("breakout/corner.png")?,
            side: image!("breakout/side.png")?,
            top: image!("breakout/top.png")?,
        })
    }

    fn brick(&self, brick: Brick, shine: usize) -> &Image {
        let row = match brick {
            Brick::Plain(color) => color,
            Brick::Steel => 7,
            Brick::Cracked => 8,
            Brick::Bomb => 9,
        };
        &self.bricks[row * SHINE_FRAMES + shine]
    }

    fn bat(&self, court: &Court) -> Image {
        let (row, width) = if court.bat_width == WIDE_BAT_WIDTH {
            (1.0, WIDE_BAT_WIDTH)
        } else if court.powers.has(Gift::Laser) {
            (2.0, BAT_WIDTH)
        } else {
            (0.0, BAT_WIDTH)
        };
        self.bats.region((0.0, row * BAT_HEIGHT, width, BAT_HEIGHT))
    }
}

/// Draws the court `fraction` of the way from the tick before to this one.
pub fn draw(canvas: &mut Canvas, art: &Art, court: &Court, effects: &Effects, fraction: f32) {
    let layout = &court.layout;
    let ball = &art.balls[usize::from(court.powers.has(Gift::Fire))];
    let trail = effects.trail.windows(2).map(|pair| pair[1].lerp(pair[0], fraction) - BALL_RADIUS);
    let ball_at = effects.trail[1].lerp(effects.trail[0], fraction) - BALL_RADIUS;
    let bat = art.bat(court);
    let bat_at =
        court.bat_bounds().position() + Vec2::X * (effects.bat_x[1] - effects.bat_x[0]) * (1.0 - fraction);

    let scroll = (court.ticks / 3 % u64::from(art.backdrop.height())) as f32;
    canvas.sprite(&art.backdrop, Vec2::ZERO).size(layout.size).repeat((0.0, scroll));
    for (image, at) in [(ball, ball_at), (&bat, bat_at)] {
        canvas.sprite(image, at + SHADOW_OFFSET).fill(Color::BLACK, 1.0).opacity(SHADOW_OPACITY);
    }
    if court.serving == 0 {
        for (age, at) in trail.enumerate().skip(1) {
            canvas.sprite(ball, at).opacity(0.24 / age as f32);
        }
    }
    draw_bricks(canvas, art, court);
    for &(tick, event) in &effects.recent {
        draw_aftermath(canvas, art, court, event, (court.ticks - tick) as f32 + fraction);
    }
    for shot in &court.shots {
        canvas.rect(shot.grown(1.0), CORAL);
        canvas.rect(*shot, PAPER);
    }
    for capsule in &court.capsules {
        canvas.sprite(&art.gifts[capsule.gift as usize], capsule.bounds().position());
    }
    canvas.sprite(&bat, bat_at).fill(PAPER, flicker(court, Gift::Wide).max(flicker(court, Gift::Laser)));
    canvas.sprite(ball, ball_at).fill(PAPER, flicker(court, Gift::Fire).max(flicker(court, Gift::Slow)));
    draw_border(canvas, art, layout);
}

fn flicker(court: &Court, gift: Gift) -> f32 {
    let left = court.powers.ticks_left(gift);
    if left < WARNING_TICKS && left % 20 >= 10 { 0.5 } else { 0.0 }
}

fn draw_bricks(canvas: &mut Canvas, art: &Art, court: &Court) {
    for (cell, brick) in court.wall.bricks() {
        let phase =
            (court.ticks as i64 - i64::from(4 * cell.x + 2 * cell.y) - 30).rem_euclid(SHINE_PERIOD) as usize;
        let shine = if phase < SHINE_FRAMES { phase } else { 0 };
        canvas.sprite(art.brick(brick, shine), court.layout.brick(cell).position());
    }
}

/// Draws what is left of an event `age` ticks later.
fn draw_aftermath(canvas: &mut Canvas, art: &Art, court: &Court, event: Event, age: f32) {
    let life = 1.0 - age / LIFE as f32;
    match event {
        Event::Hit(Brick::Steel, bounds) => _ = canvas.rect(bounds, PAPER.with_opacity(1.0 - age / 8.0)),
        Event::Hit(brick, bounds) => {
            for index in 0..8 {
                let shard =
                    Rect::at(Vec2::new((index % 4) as f32, (index / 4) as f32) * SHARD_SIZE, SHARD_SIZE);
                let from = shard.center() + bounds.position();
                // Different for each shard of each brick, without drawing on the game's random numbers.
                let scatter = ((bounds.x + bounds.y) as i32 + index * 5) % 7;
                let velocity = (from - bounds.center()) * 0.1 - Vec2::Y * (0.8 + 0.2 * scatter as f32);
                canvas
                    .sprite(art.brick(brick, 0), from + velocity * age + Vec2::Y * 0.09 * age * age)
                    .source(shard)
                    .centered()
                    .scale(life.max(0.0).sqrt())
                    .rotation(age * 0.06 * (scatter - 3) as f32)
                    .fill(PAPER, 1.0 - age / 6.0);
            }
        }
        Event::Blast(center) => {
            if let Some(frame) = art.blast.get(age as usize / 3) {
                canvas.sprite(frame, center).centered().scale(2.0);
            }
        }
        Event::Caught(gift) => {
            let at = (
                court.bat_x.clamp(60.0, court.layout.size.x - 60.0),
                court.layout.bat_top - 24.0 - age / 2.0,
            );
            caption(canvas, gift.name(), at, super::screens::text_scale(&court.layout), GOLD);
        }
        Event::Miss => _ = canvas.rect(court.layout.field, CORAL.with_opacity(0.25 * life * life)),
        _ => {}
    }
}

fn draw_border(canvas: &mut Canvas, art: &Art, layout: &Layout) {
    let field = layout.field;
    let centered = Vec2::X * ((field.width - art.top.size().x) / 2.0).floor();
    canvas.sprite(&art.top, (field.x, SCORE_BAR_HEIGHT)).size((field.width, BORDER)).repeat(centered);
    for x in [0.0, field.right()] {
        canvas.sprite(&art.side, (x, field.y)).size((BORDER, field.height)).repeat(Vec2::ZERO);
        canvas.sprite(&art.corner, (x, SCORE_BAR_HEIGHT));
    }
}
