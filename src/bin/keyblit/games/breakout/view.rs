//! Draws the court. Everything has the normal blend, so it all goes in one batch.

use keyblit::{Align, Canvas, Color, IVec2, Image, Rect, Vec2};

use super::art::{Art, SHINE_FRAMES};
use super::court::{Court, Event, HIT_SCORE, LEVEL_SCORE, SHOT_SPEED};
use super::effects::{Effects, LIFE};
use super::gifts::{CAPSULE_SPEED, Gift};
use super::layout::{BALL_RADIUS, BORDER, SCORE_BAR_HEIGHT};
use super::wall::Brick;
use crate::games::arcade::style::{CORAL, GOLD, INK, MINT, PAPER, caption};

const SHADOW_OFFSET: Vec2 = Vec2::splat(2.0);
const SHADOW_OPACITY: f32 = 64.0 / 255.0;
/// The ticks from one wave of shine to the next.
const SHINE_PERIOD: i64 = 240;
const SHARD_SIZE: Vec2 = Vec2::splat(8.0);
/// A gift's bat or ball flickers for this many ticks before it wears off.
const WARNING_TICKS: u32 = 90;
/// How far the wall is out of place in the ticks after a blast, and the bat in those after a return.
const SHAKE: [(f32, f32); 8] =
    [(0.0, -3.0), (2.0, -1.0), (-2.0, 2.0), (-2.0, 1.0), (1.0, -2.0), (1.0, 1.0), (-1.0, 1.0), (0.0, -1.0)];
const RECOIL: [f32; 6] = [2.0, 3.0, 3.0, 2.0, 1.0, 1.0];

pub struct View<'a> {
    pub art: &'a Art,
    pub court: &'a Court,
    pub effects: &'a Effects,
    /// How far the picture is from the tick before to this one.
    pub fraction: f32,
}

impl View<'_> {
    pub fn draw_court(&self, canvas: &mut Canvas) {
        let Self { art, court, .. } = self;
        let (ball, bat) = (art.ball(court), art.bat(court));

        self.draw_backdrop(canvas);
        self.bricks().for_each(|(image, at)| draw_shadow(canvas, image, at));
        self.capsules().for_each(|(image, at)| draw_shadow(canvas, image, at));
        self.ball_corners(0).for_each(|at| draw_shadow(canvas, ball, at));
        draw_shadow(canvas, &bat, self.bat_corner());

        for age in (1..4).filter(|_| court.serving == 0) {
            self.ball_corners(age).for_each(|at| _ = canvas.sprite(ball, at).opacity(0.24 / age as f32));
        }
        self.bricks().for_each(|(image, at)| _ = canvas.sprite(image, at));
        for &(age, event) in &self.effects.recent {
            self.draw_aftermath(canvas, event, age as f32 + self.fraction);
        }
        for shot in &court.shots {
            let shot = shot.moved((0.0, SHOT_SPEED * (1.0 - self.fraction)));
            canvas.rect(shot.grown(1.0), CORAL);
            canvas.rect(shot, PAPER);
        }
        self.capsules().for_each(|(image, at)| _ = canvas.sprite(image, at));
        canvas.sprite(&bat, self.bat_corner()).fill(PAPER, self.flicker([Gift::Wide, Gift::Laser]));
        self.draw_border(canvas);
    }

    /// Apart from the rest, so that the intro's words can go between and never hide the ball.
    pub fn draw_balls(&self, canvas: &mut Canvas) {
        for at in self.ball_corners(0) {
            canvas.sprite(self.art.ball(self.court), at).fill(PAPER, self.flicker([Gift::Fire, Gift::Slow]));
        }
    }

    /// Where the balls were `age` ticks ago.
    fn ball_corners(&self, age: usize) -> impl Iterator<Item = Vec2> {
        self.court.balls.iter().map(move |ball| {
            let later = if age == 0 { ball.center } else { ball.trail[age - 1] };
            later.lerp(ball.trail[age], 1.0 - self.fraction) - BALL_RADIUS
        })
    }

    fn bat_corner(&self) -> Vec2 {
        let [now, before] = self.effects.bat_x;
        let recoil = RECOIL.get(self.effects.since(|&event| event == Event::Bat) as usize).unwrap_or(&0.0);
        self.court.bat_bounds().position() + Vec2::new((before - now) * (1.0 - self.fraction), *recoil)
    }

    fn capsules(&self) -> impl Iterator<Item = (&Image, Vec2)> {
        let lag = Vec2::Y * CAPSULE_SPEED * (1.0 - self.fraction);
        self.court.capsules.iter().map(move |each| (self.art.gift(each.gift), each.bounds().position() - lag))
    }

    fn bricks(&self) -> impl Iterator<Item = (&Image, Vec2)> {
        let since_blast = self.effects.since(|event| matches!(event, Event::Blast(_)));
        let shake = SHAKE.get(since_blast as usize).map_or(Vec2::ZERO, |&offset| offset.into());
        let arrival =
            (self.effects.since(|&event| event == Event::Cleared) as f32 + self.fraction) / LIFE as f32;
        self.court.wall.bricks().map(move |(cell, brick)| {
            let phase = self.court.ticks as i64 - i64::from(4 * cell.x + 2 * cell.y) - 30;
            let shine = Some(phase.rem_euclid(SHINE_PERIOD) as usize).filter(|&frame| frame < SHINE_FRAMES);
            let at =
                self.court.layout.brick(cell).position() + shake - Vec2::Y * self.height_over(cell, arrival);
            (self.art.brick(brick, shine.unwrap_or(0)), at)
        })
    }

    /// A new level drops in from above as `arrival` goes from 0 to 1, its middle columns first.
    fn height_over(&self, cell: IVec2, arrival: f32) -> f32 {
        let layout = &self.court.layout;
        let delay = ((cell.x as f32 + 0.5) / layout.cells.x as f32 - 0.5).abs();
        let way_to_go = (1.0 - 2.0 * (arrival - delay)).clamp(0.0, 1.0);
        layout.wall.bottom() * way_to_go * way_to_go
    }

    fn flicker(&self, gifts: [Gift; 2]) -> f32 {
        let is_lit = |left: u32| left < WARNING_TICKS && left % 20 >= 10;
        if gifts.into_iter().any(|gift| is_lit(self.court.powers.ticks_left(gift))) { 0.5 } else { 0.0 }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas) {
        let Self { art, court, .. } = self;
        let backdrop = &art.backdrops[court.level % art.backdrops.len()];
        let scroll = (court.ticks / 3 % u64::from(backdrop.height())) as f32;
        canvas.sprite(backdrop, Vec2::ZERO).size(court.layout.size).repeat((0.0, scroll));
    }

    /// Draws what is left of an event `age` ticks later.
    fn draw_aftermath(&self, canvas: &mut Canvas, event: Event, age: f32) {
        let layout = &self.court.layout;
        let life = (1.0 - age / LIFE as f32).max(0.0);
        let over_bat =
            Vec2::new(self.court.bat_x.clamp(60.0, layout.size.x - 60.0), layout.bat_top - 24.0 - age / 2.0);
        match event {
            Event::Hit { brick, bounds, score } => {
                match brick {
                    Brick::Steel => _ = canvas.rect(bounds, PAPER.with_opacity(1.0 - age / 8.0)),
                    _ => draw_shards(canvas, self.art.brick(brick, 0), bounds, age, life),
                }
                if score > HIT_SCORE {
                    let at = bounds.center() - Vec2::Y * (4.0 + age / 3.0);
                    canvas.text(score, at).align(Align::Center).color(GOLD).outline(INK).opacity(4.0 * life);
                }
            }
            Event::Blast(center) => {
                if let Some(frame) = self.art.blast.get(age as usize / 3) {
                    canvas.sprite(frame, center).centered().scale(2.0);
                }
            }
            Event::Caught(gift) => caption(canvas, gift.name(), over_bat, layout.text_scale(), GOLD),
            Event::Miss => _ = canvas.rect(layout.field, CORAL.with_opacity(0.25 * life * life)),
            Event::Cleared => {
                canvas.rect(layout.field, PAPER.with_opacity(0.3 * life * life));
                caption(canvas, format_args!("+{LEVEL_SCORE}"), over_bat, layout.text_scale(), MINT);
            }
            Event::Border | Event::Bat | Event::Shot => {}
        }
    }

    fn draw_border(&self, canvas: &mut Canvas) {
        let (art, field) = (self.art, self.court.layout.field);
        let centered = Vec2::X * ((field.width - art.top.size().x) / 2.0).floor();
        canvas.sprite(&art.top, (field.x, SCORE_BAR_HEIGHT)).size((field.width, BORDER)).repeat(centered);
        for x in [0.0, field.right()] {
            canvas.sprite(&art.side, (x, field.y)).size((BORDER, field.height)).repeat(Vec2::ZERO);
            canvas.sprite(&art.corner, (x, SCORE_BAR_HEIGHT));
        }
    }
}

/// Shadows are drawn apart from their objects, so that none falls on another object.
fn draw_shadow(canvas: &mut Canvas, image: &Image, at: Vec2) {
    canvas.sprite(image, at + SHADOW_OFFSET).fill(Color::BLACK, 1.0).opacity(SHADOW_OPACITY);
}

fn draw_shards(canvas: &mut Canvas, brick: &Image, bounds: Rect, age: f32, life: f32) {
    for index in 0..8 {
        let shard = Rect::at(IVec2::new(index % 4, index / 4).as_vec2() * SHARD_SIZE, SHARD_SIZE);
        let from = shard.center() + bounds.position();
        // Different for each shard of each brick, without drawing on the game's random numbers.
        let scatter = ((bounds.x + bounds.y) as i32 + index * 5) % 7;
        let velocity = (from - bounds.center()) * 0.1 - Vec2::Y * (0.8 + 0.2 * scatter as f32);
        canvas
            .sprite(brick, from + velocity * age + Vec2::Y * 0.09 * age * age)
            .source(shard)
            .centered()
            .scale(life.sqrt())
            .rotation(age * 0.06 * (scatter - 3) as f32)
            .fill(PAPER, 1.0 - age / 6.0);
    }
}
