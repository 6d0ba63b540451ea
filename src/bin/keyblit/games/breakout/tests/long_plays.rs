//! The rules, checked on every tick of long seeded plays at many sizes.

use std::collections::BTreeSet;

use keyblit::{IVec2, Random, Vec2};

use crate::games::breakout::ball::Ball;
use crate::games::breakout::court::{Court, Event};
use crate::games::breakout::robot::Robot;

const SIZES: [(f32, f32); 9] = [
    (1.0, 1.0),
    (160.0, 120.0),
    (161.0, 2000.0),
    (187.0, 133.0),
    (320.0, 240.0),
    (640.0, 480.0),
    (1001.0, 121.0),
    (1920.0, 1080.0),
    (16384.0, 16384.0),
];

#[track_caller]
fn assert_nothing_overlaps(court: &Court) {
    // Rounding moves an edge by far less than this, even at the largest size.
    let (bat, field) = (court.bat_bounds().grown(-0.01), court.layout.field);
    assert!(bat.x >= field.x && bat.right() <= field.right(), "{bat:?} {field:?}");
    for ball in court.balls.iter().map(|ball| ball.bounds().grown(-0.01)) {
        assert!(
            ball.x >= field.x && ball.right() <= field.right() && ball.y >= field.y,
            "{ball:?} {field:?}"
        );
        assert!(!ball.overlaps(bat), "{ball:?} {bat:?}");
        let middle = ((ball.center() - court.layout.wall.position()) / Vec2::new(32.0, 16.0)).as_ivec2();
        for cell in (0..9).map(|index| middle + IVec2::new(index % 3 - 1, index / 3 - 1)) {
            let is_free = court.wall.get(cell).is_none() || !ball.overlaps(court.layout.brick(cell));
            assert!(is_free, "{ball:?} {cell}");
        }
    }
}

/// The ball that a player would watch: the lowest of those that fall, or else the lowest.
fn most_urgent(court: &Court) -> Ball {
    let urgency = |ball: &&Ball| (ball.velocity.y > 0.0, ball.center.y as i32);
    *court.balls.iter().max_by_key(urgency).unwrap()
}

#[test]
fn nothing_passes_through_anything_whatever_the_player_does() {
    let (mut returns, mut misses, mut glances, mut most_balls) = (0, 0, 0, 0);
    for seed in 0..90 {
        let mut random = Random::new(seed);
        let mut court = Court::new(SIZES[seed as usize % SIZES.len()].into());
        court.level = seed as usize % 23;
        for _ in 0..4000 {
            if random.chance(0.001) {
                court.resize(Vec2::new(random.int(1..900) as f32, random.int(1..700) as f32));
            }
            // Mostly near the ball, so that it meets the bat's corners and ends; sometimes a wild swipe.
            let wildness = if random.chance(0.1) { 20_000.0 } else { 70.0 };
            let (bat, row) = (court.bat_x, court.bat_bounds());
            let was_in_flight = court.serving == 0;
            court.lives = 3;
            court.step(most_urgent(&court).center.x + random.float(-wildness..wildness), &mut random);
            assert_nothing_overlaps(&court);

            for ball in court.balls.iter().filter(|_| was_in_flight) {
                let (from, to) = (ball.trail[0], ball.center);
                if [from, to].iter().all(|at| (at.y - row.center().y).abs() < 12.9) {
                    assert_eq!(from.x < bat, to.x < court.bat_x, "the bat jumped over the ball");
                    glances += 1;
                }
                // No step is long enough to cross a brick or the bat, which with the ball's size is 26.
                assert!((to - from).abs().max_element() < 18.1);
            }
            returns += court.events.iter().filter(|&&event| event == Event::Bat).count();
            misses += court.events.iter().filter(|&&event| event == Event::Miss).count();
            most_balls = most_balls.max(court.balls.len());
        }
    }
    assert!(returns > 1000 && misses > 100 && glances > 1000, "{returns} {misses} {glances}");
    assert!((5..=9).contains(&most_balls), "{most_balls}");
}

#[test]
fn a_player_who_follows_the_ball_sees_several_levels_in_five_minutes() {
    for seed in 0..10 {
        let (mut court, mut random) = (Court::new(Vec2::new(640.0, 480.0)), Random::new(seed));
        let mut offset = 0.0;
        for _ in 0..5 * 60 * 60 {
            if court.events.contains(&Event::Bat) {
                offset = random.float(-32.0..32.0);
            }
            let ball = most_urgent(&court);
            let has_time = ball.velocity.y < 0.0 || ball.center.y < 200.0;
            let gift = court.capsules.iter().find(|gift| has_time && gift.center.y > 350.0);
            let target = gift.map_or(ball.center.x + offset, |gift| gift.center.x);
            // No faster than the keys move it.
            court.step(target.clamp(court.bat_x - 10.0, court.bat_x + 10.0), &mut random);
        }
        assert!((4..8).contains(&court.level), "seed {seed} reached level {}", court.level + 1);
    }
}

#[test]
fn the_robot_never_misses_and_moves_only_when_the_ball_leaves_its_span() {
    for seed in 0..45 {
        let (mut robot, mut random) = (Robot::default(), Random::new(seed));
        let mut court = Court::demonstration(SIZES[seed as usize % SIZES.len()].into());
        court.level = seed as usize % 23;
        for _ in 0..10_000 {
            if seed % 2 == 1 && random.chance(0.001) {
                court.resize(Vec2::new(random.int(1..2000) as f32, random.int(1..1200) as f32));
            }
            let (ball, bat) = (court.balls[0].bounds(), court.bat_bounds());
            court.step(robot.steer(&court, &mut random), &mut random);
            if ball.x > bat.x + 0.01 && ball.right() < bat.right() - 0.01 {
                assert_eq!(court.bat_bounds(), bat);
            }
            assert_nothing_overlaps(&court);
            assert_eq!(court.lives, 3, "seed {seed}");
        }
    }
}

#[test]
fn the_robot_clears_whole_levels_and_the_pace_rises() {
    for (seed, size) in
        [(160.0, 120.0), (320.0, 240.0), (640.0, 480.0), (1280.0, 720.0)].into_iter().enumerate()
    {
        let (mut robot, mut random) = (Robot::default(), Random::new(seed as u64));
        let mut court = Court::demonstration(size.into());
        let first_pace = court.balls[0].velocity.y;
        let (mut columns_hit, mut top_pace) = (BTreeSet::new(), 0.0_f32);
        while court.level < 2 {
            assert!(court.ticks < 200_000, "stuck at {size:?} with {} bricks", court.wall.remaining());
            court.step(robot.steer(&court, &mut random), &mut random);
            if court.level == 0 {
                top_pace = top_pace.max(court.balls[0].velocity.y);
            }
            for event in &court.events {
                if let Event::Hit { bounds: brick, .. } = event {
                    columns_hit.insert(brick.x as i32);
                }
            }
        }
        assert_eq!(columns_hit.len() as i32, court.layout.cells.x);
        assert!(top_pace > first_pace, "the pace should rise in a rally");
        assert!(court.balls[0].velocity.y > first_pace, "and from level to level");
    }
}
