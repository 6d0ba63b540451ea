//! Particles, at 50 ticks a second.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use keyblit::testing::assert_golden;
use keyblit::{Blend, Camera, Color, Image, Particles};

use super::{idle, on_black, rows};

fn step(particles: &mut Particles, ticks: usize) {
    let mut game = idle();
    for _ in 0..ticks {
        particles.update(game.tick());
        game.step(1);
    }
}

fn drawn(particles: &Particles, width: u32, height: u32) -> Image {
    on_black(width, height, |canvas| particles.draw(canvas))
}

fn living_for(ticks: u64) -> Particles {
    let life = Duration::from_millis(20 * ticks);
    Particles::new(0).with_speed(0.0..0.0).with_life(life..life)
}

#[test]
fn gravity_then_drag_then_the_step() {
    // Across: 4, 2 and 1. Down: 2, 3 and 3.5.
    let mut particles =
        living_for(9).with_direction(0.0..0.0).with_speed(8.0..8.0).with_gravity((0.0, 4.0)).with_drag(0.5);
    particles.burst((0.5, 1.0), 1);
    step(&mut particles, 3);
    assert_eq!(drawn(&particles, 12, 12).pixel((7, 9)), Some(Color::WHITE));
}

#[test]
fn directions_turn_clockwise_and_can_be_changed() {
    let mut particles = living_for(9).with_speed(2.0..2.0).with_direction(0.0..0.0);
    particles.burst((0.5, 0.5), 1);
    particles.set_direction(FRAC_PI_2..FRAC_PI_2);
    particles.burst((0.5, 0.5), 1);
    step(&mut particles, 1);
    assert_eq!(rows(&drawn(&particles, 3, 3)), ["..#", "...", "#.."]);
}

#[test]
fn size_and_colour_pass_through_their_keys_and_life_ends_on_time() {
    let mut particles = living_for(3).with_sizes([2.0, 4.0, 6.0, 0.0]).with_colors([
        Color::RED,
        Color::GREEN,
        Color::BLUE,
        Color::WHITE,
    ]);
    particles.burst((4.0, 0.0), 1);
    for expected in ["...rr...", "..gggg..", ".bbbbbb.", "........"] {
        assert_eq!(rows(&drawn(&particles, 8, 1)), [expected]);
        assert_eq!(particles.is_empty(), expected == "........");
        step(&mut particles, 1);
    }
}

#[test]
fn a_second_is_sixty_ticks_at_sixty_a_second() {
    let (mut game, mut particles) = (idle(), Particles::new(0));
    game.tick().set_tick_rate(60);
    for _ in 0..200 {
        game.step(1);
        particles.stream((0.0, 0.0), 1.0);
        particles.update(game.tick());
        assert_eq!(particles.len() as u64, game.tick().count().min(59));
    }
}

#[test]
fn a_stream_adds_up_its_fractions() {
    let mut particles = Particles::new(0);
    let counts = [0.25, 0.25, 0.25, 0.25, 2.5, f32::NAN, -9.0, 0.5].map(|per_tick| {
        particles.stream((0.0, 0.0), per_tick);
        particles.len()
    });
    assert_eq!(counts, [0, 0, 0, 1, 3, 3, 3, 4]);
}

#[test]
fn particles_start_anywhere_in_their_area() {
    let mut particles = living_for(9).with_area((4.0, 2.0));
    particles.burst((3.0, 2.0), 200);
    assert_eq!(rows(&drawn(&particles, 6, 4)), ["......", ".####.", ".####.", "......"]);
}

#[test]
fn images_are_centred_tinted_and_blended() {
    let image = Image::from_fn(2, 1, |x, _| [Color::YELLOW, Color::CYAN][x as usize]).unwrap();
    let tinted = living_for(9).with_image(image).with_sizes([2.0]).with_colors([Color::MAGENTA]);
    let mut particles = tinted.with_blend(Blend::Add);
    particles.burst((3.0, 1.0), 1);
    let picture = on_black(6, 1, |canvas| {
        canvas.rect((2.0, 0.0, 1.0, 1.0), Color::CYAN);
        particles.draw(canvas);
    });
    assert_eq!(rows(&picture), [".r#bb."]);
}

#[test]
fn every_particle_follows_the_camera_and_the_clip() {
    let mut particles = living_for(9).with_colors([Color::RED]);
    for x in [-50.0, 100.5, f32::NAN, 102.5, 103.5, f32::INFINITY] {
        particles.burst((x, 0.5), 1);
    }
    for snap in [true, false] {
        let camera = Camera::at((102.0, 0.5)).with_zoom(2.0).with_snap(snap);
        let picture = on_black(8, 2, |canvas| {
            canvas.with_clip((0.0, 0.0, 7.0, 1.0), |canvas| {
                canvas.with_camera(camera, |canvas| particles.draw(canvas));
            });
        });
        assert_eq!(rows(&picture), ["rr..rrr.", "........"]);
    }
}

#[test]
fn an_emitter_is_full_at_a_million() {
    let mut particles = Particles::new(0).with_life(Duration::ZERO..Duration::MAX).with_sizes([]);
    particles.burst((0.0, 0.0), usize::MAX);
    particles.stream((0.0, 0.0), f32::INFINITY);
    assert_eq!(particles.len(), 1_000_000);
    step(&mut particles, 1);
    particles.clear();
    particles.burst((0.5, 0.5), 1);
    assert_eq!(rows(&drawn(&particles, 2, 1)), ["#."]);
}

#[test]
fn a_seed_names_its_particles() {
    let fountain = |seed| {
        let mut particles = Particles::new(seed)
            .with_direction(-2.0..-1.1)
            .with_speed(1.5..3.0)
            .with_gravity((0.0, 0.09))
            .with_life(Duration::from_millis(800)..Duration::from_millis(1400))
            .with_sizes([3.0, 1.0])
            .with_colors([Color::WHITE, Color::CYAN, Color::BLUE]);
        for _ in 0..70 {
            particles.stream((64.0, 60.0), 3.5);
            step(&mut particles, 1);
        }
        drawn(&particles, 128, 64)
    };
    assert_eq!(fountain(1), fountain(1));
    assert_ne!(fountain(1), fountain(2));
    assert_golden(&fountain(1), "tests/golden/media/fountain.png");
}
