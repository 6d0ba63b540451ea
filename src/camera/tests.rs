//! Frames between ticks, which a harness does not draw.

use glam::Vec2;

use super::Follow;
use crate::base::{Random, Rect};
use crate::canvas::recorder::FrameSetup;
use crate::canvas::{Canvas, Surface};
use crate::game::{Density, Game, Tick};
use crate::host::Config;
use crate::motion::Interpolated;
use crate::testing::Harness;

const SIZE: Vec2 = Vec2::new(64.0, 48.0);
const BOUNDS: Rect = Rect::new(2000.0, -3000.0, 300.0, 300.0);

struct Idle;

impl Game for Idle {
    fn update(&mut self, _tick: &mut Tick) -> crate::Result {
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

fn idle(density: u32) -> Harness<Idle> {
    Harness::new(Config::new("Idle", 64, 48).with_density(Density::Fixed(density)), |_| Ok(Idle)).unwrap()
}

fn frame<R>(canvas: &mut Canvas, tick: &Tick, fraction: f32, draw: impl FnOnce(&mut Canvas) -> R) -> R {
    let (density, mut result) = (tick.density(), None);
    let setup = FrameSetup { size: SIZE, density: density as f32, fraction, time: tick.time() };
    let target = Surface::new(64 * density, 48 * density).unwrap();
    canvas.record(&target, setup, |canvas| result = Some(draw(canvas)));
    result.unwrap()
}

/// The pixels of a corner of the followed sprite and of the bounds.
fn corners(follow: &Follow, canvas: &mut Canvas) -> [Vec2; 2] {
    let points = [follow.target(canvas) - Vec2::new(3.5, 8.0), BOUNDS.position()];
    canvas
        .with_camera(follow.camera(canvas), |canvas| points.map(|point| canvas.view().project_snapped(point)))
}

#[test]
fn between_ticks_sprite_and_world_go_only_the_way_that_they_exactly_do() {
    let (mut random, mut canvas) = (Random::new(1), Canvas::new());
    for round in 0..60 {
        let density = 1 + round % 3;
        let zoom = [1.0, 1.5, 0.4, 2.0, 1.37, 3.3, 0.75][round as usize % 7];
        let (mut game, mut hero, mut velocity) = (idle(density), BOUNDS.center(), Vec2::ZERO);
        let mut follow = Follow::at(hero)
            .with_zoom(zoom)
            .with_bounds(BOUNDS)
            .with_dead_zone(Vec2::splat(*random.pick(&[0.0, 5.0, 17.3]).unwrap()))
            .with_easing(*random.pick(&[1.0, 0.3, 0.05]).unwrap());
        follow.update(game.tick(), hero);
        let mut last = frame(&mut canvas, game.step(1).tick(), 1.0, |canvas| corners(&follow, canvas));

        for _ in 0..400 {
            if random.chance(0.03) {
                let speed = *random.pick(&[0.0, 0.3, 1.5, 4.0]).unwrap();
                velocity = speed * Vec2::new(random.float(-1.0..1.0), random.float(-1.0..1.0));
            }
            let before = [hero - follow.center(), -follow.center()];
            hero += velocity;
            follow.update(game.tick(), hero);
            let ways = [hero - follow.center() - before[0], -follow.center() - before[1]];
            game.step(1);
            for fraction in [0.0, 0.17, 0.4, 0.5, 0.83, 1.0] {
                let now = frame(&mut canvas, game.tick(), fraction, |canvas| corners(&follow, canvas));
                for (step, way) in [0, 1].map(|corner| (now[corner] - last[corner], ways[corner])) {
                    assert!((step * way).min_element() > -0.002, "round {round}: {step} against {way}");
                }
                assert!(velocity != Vec2::ZERO || ways[1] != Vec2::ZERO || now == last, "round {round}");
                last = now;
            }
            let exact = ((BOUNDS.position() - follow.center()) * zoom + SIZE / 2.0) * density as f32;
            assert!(last[1].abs_diff_eq(exact, 2.0), "round {round}: {} for {exact}", last[1]);
            assert!(last[1].max_element() <= 0.0, "round {round}: outside the bounds");
        }
    }
}

#[test]
fn what_moved_is_drawn_on_its_way_and_stands_still_in_a_pause() {
    let (mut game, mut canvas) = (idle(1), Canvas::new());
    let (mut follow, mut ball) = (Follow::at(Vec2::ZERO), Interpolated::new(0.0));
    follow.update(game.tick(), (8.0, 0.0));
    ball.set(game.tick(), 3.0);
    ball.set(game.tick(), 8.0);
    for expected in [2.0, 8.0] {
        frame(&mut canvas, game.step(1).tick(), 0.25, |canvas| {
            let drawn =
                [ball.drawn(canvas), follow.camera(canvas).center().x, follow.target(canvas).x.floor()];
            assert_eq!(drawn, [expected; 3]);
        });
    }
}
