//! The Warden: an eye in a gear, with saws on arms that turn and reach.

use std::f32::consts::TAU;

use keyblit::motion::{Ease, Interpolated, Timer, Tween};
use keyblit::{Canvas, Color, Playback, Repeat, Tick, Transform, Vec2, portable};

use crate::assets::Assets;

pub const HEALTH: i32 = 50;
const ARMS: [f32; 3] = [0.0, TAU / 3.0, 2.0 * TAU / 3.0];

pub struct Boss {
    pub at: Vec2,
    pub health: i32,
    pub is_awake: bool,
    pub flash: Timer,
    turn: Interpolated<f32>,
    reach: Tween<f32>,
    volley: Timer,
}

impl Boss {
    pub fn new(at: Vec2) -> Self {
        let reach = Tween::new(42.0, 84.0, 110).with_ease(Ease::InOutBack);
        Self {
            at,
            health: HEALTH,
            is_awake: false,
            flash: Timer::default(),
            turn: Interpolated::new(0.0),
            reach: reach.with_playback(Playback::Oscillate).with_repeat(Repeat::Forever),
            volley: Timer::every(80),
        }
    }

    pub fn is_fighting(&self) -> bool {
        self.is_awake && self.health > 0
    }

    /// Returns the velocities of the orbs that it fires, one of them along `way`. It turns faster as it weakens.
    pub fn fight(&mut self, tick: &Tick, way: Vec2) -> impl Iterator<Item = Vec2> {
        self.turn.set(tick, self.turn.value() + 0.035 - 0.0004 * self.health as f32);
        self.flash.update();
        self.reach.update();
        let count = if self.volley.update() { 12 } else { 0 };
        (0..count).map(move |orb| 1.3 * portable::from_angle(orb as f32 * TAU / 12.0).rotate(way))
    }

    pub fn cuts(&self, point: Vec2) -> bool {
        let saw = |arm: f32| self.at + self.reach.value() * portable::from_angle(self.turn.value() + arm);
        point.distance(self.at) < 30.0 || ARMS.iter().any(|&arm| point.distance(saw(arm)) < 13.0)
    }

    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, hero: Vec2) {
        let (turn, reach, at) = (self.turn.drawn(canvas), self.reach.value(), self.at - Vec2::Y * 6.0);
        canvas.ellipse(self.at + Vec2::Y * 6.0, (30.0, 26.0), Color::BLACK.with_opacity(0.4));
        for angle in ARMS {
            canvas.with_transform(Transform::at(at).with_rotation(turn + angle), |canvas| {
                canvas.sprite(&assets.images["arm"], (20.0, -5.0)).size((reach - 20.0, 10.0));
                canvas.sprite(&assets.images["saw"], (reach, 0.0)).centered().rotation(9.0 * turn);
            });
        }
        for (part, speed) in [("gear", 1.0), ("ring", -2.5), ("eye", 0.0)] {
            let flash = 0.5 * (1.0 - self.flash.progress());
            canvas
                .sprite(&assets.images[part], at)
                .centered()
                .rotation(speed * turn)
                .fill(Color::WHITE, flash);
        }
        canvas.sprite(&assets.images["pupil"], at + (hero - at).clamp_length_max(3.0)).centered();
    }
}
