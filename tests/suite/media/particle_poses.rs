//! Particles that turn and animate, at 50 ticks a second.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use keyblit::{Color, Image, Particles};

use super::{idle, on_black, rows};

fn living_for(ticks: u64) -> Particles {
    let life = Duration::from_millis(20 * ticks);
    Particles::new(0).with_speed(0.0..0.0).with_life(life..life)
}

fn dots() -> [Image; 3] {
    [Color::RED, Color::GREEN, Color::BLUE].map(|color| Image::new(1, 1, color).unwrap())
}

/// White, with a red right side.
fn arrow() -> Image {
    Image::from_fn(3, 1, |x, _| if x == 2 { Color::RED } else { Color::WHITE }).unwrap()
}

/// The picture before each tick, side by side.
fn film(mut particles: Particles, side: u32, ticks: u32) -> Vec<String> {
    let (mut game, span) = (idle(), side as f32);
    rows(&on_black(side * ticks, side, |canvas| {
        for tick in 0..ticks {
            canvas.with_viewport((tick as f32 * span, 0.0, span, span), |canvas| particles.draw(canvas));
            particles.update(game.tick());
        }
    }))
}

fn with_one(mut particles: Particles, at: f32) -> Particles {
    particles.burst((at, at), 1);
    particles
}

#[test]
fn frames_are_spread_over_a_life_or_loop() {
    let spread = with_one(living_for(6).with_frames(dots()), 0.5);
    assert_eq!(film(spread.clone(), 1, 7), ["rrggbb."]);
    assert_eq!(film(spread.clone().with_frame_time(Duration::from_millis(20)), 1, 7), ["rgbrgb."]);
    assert_eq!(film(spread.with_frames([]).with_frame_time(Duration::ZERO), 1, 2), [".."]);
}

#[test]
fn a_particle_spins_clockwise_from_its_first_angle() {
    let spinning =
        living_for(9).with_image(arrow()).with_rotation(FRAC_PI_2..FRAC_PI_2).with_spin(FRAC_PI_2..FRAC_PI_2);
    assert_eq!(film(with_one(spinning, 1.5), 3, 3), [".#.....r.", ".#.r##.#.", ".r.....#."]);
}

#[test]
fn an_aligned_particle_points_the_way_that_it_flies() {
    let creeping = living_for(9).with_direction(0.0..0.0).with_speed(1e-9..1e-9).with_gravity((0.0, -0.01));
    let aligned = with_one(creeping.with_image(arrow()).with_alignment(true), 1.5);
    assert_eq!(film(aligned, 3, 2), ["....r.", "##r.#.", "....#."]);
}

#[test]
fn each_particle_keeps_its_own_frame_as_others_die() {
    let mut particles =
        with_one(living_for(9), 0.5).with_frames(dots()).with_frame_time(Duration::from_millis(20));
    particles.clear();
    let life = |ticks: u64| Duration::from_millis(20 * ticks)..Duration::ZERO;
    particles = with_one(particles.with_life(life(2)), 1.5);
    particles.update(idle().tick());
    particles = with_one(particles.with_life(life(9)), 0.5);
    assert_eq!(film(particles, 2, 3), ["r.g.b.", ".g...."]);
}

#[test]
fn turning_takes_no_numbers_from_where_particles_go() {
    let plain = || Particles::new(5).with_speed(0.0..2.0).with_area((9.0, 9.0));
    // Whole turns change no pixel.
    let [plain, turned] =
        [plain(), plain().with_rotation(TAU..TAU).with_spin(0.0..0.0)].map(|mut particles| {
            particles.burst((16.0, 16.0), 20);
            particles.burst((16.0, 16.0), 20);
            film(particles, 32, 4)
        });
    assert_eq!(plain, turned);
    assert!(plain.concat().matches('#').count() > 100);
}
