//! The rules, checked on every tick of long seeded plays at many sizes.

use std::collections::BTreeSet;

use keyblit::{IVec2, Random, Rect, Vec2};

use super::court::{Court, Event};
use super::gifts::{Capsule, Gift};
use super::layout::{Layout, MIN_SIZE};
use super::robot::Robot;
use super::wall::{Brick, LEVELS, Wall};

const NORMAL: Vec2 = Vec2::new(640.0, 480.0);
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

/// A court whose ball is in flight at `ball`.
fn rally(ball: (f32, f32), velocity: (f32, f32)) -> Court {
    let mut court = Court::demonstration(NORMAL);
    (court.ball, court.velocity) = (ball.into(), velocity.into());
    court
}

/// Plays with a still bat up to the first event that is `wanted`.
#[track_caller]
fn play_until(court: &mut Court, wanted: impl Fn(&Event) -> bool) {
    let mut random = Random::new(0);
    let happened = (0..500).any(|_| {
        court.step(court.bat_x, &mut random);
        court.events.iter().any(&wanted)
    });
    assert!(happened, "{court:?}");
}

fn catch(court: &mut Court, gift: Gift) {
    court.capsules.push(Capsule { gift, center: court.bat_bounds().center() });
    play_until(court, |&event| event == Event::Caught(gift));
}

#[track_caller]
fn assert_nothing_overlaps(court: &Court) {
    // Rounding moves an edge by far less than this, even at the largest size.
    let (ball, bat) = (court.ball_bounds().grown(-0.01), court.bat_bounds().grown(-0.01));
    let field = court.layout.field;
    assert!(ball.x >= field.x && ball.right() <= field.right() && ball.y >= field.y, "{ball:?} {field:?}");
    assert!(bat.x >= field.x && bat.right() <= field.right(), "{bat:?} {field:?}");
    assert!(!ball.overlaps(bat), "{ball:?} {bat:?}");
    let middle = ((court.ball - court.layout.wall.position()) / Vec2::new(32.0, 16.0)).as_ivec2();
    for cell in (0..9).map(|index| middle + IVec2::new(index % 3 - 1, index / 3 - 1)) {
        assert!(
            court.wall.get(cell).is_none() || !ball.overlaps(court.layout.brick(cell)),
            "{ball:?} {cell}"
        );
    }
}

#[test]
fn the_layout_follows_from_the_size() {
    let layout = Layout::new(NORMAL);
    assert_eq!(layout.field, Rect::new(16.0, 48.0, 608.0, 432.0));
    assert_eq!((layout.cells, layout.bat_top), (IVec2::new(19, 9), 446.0));
    assert_eq!(layout.brick(IVec2::new(2, 1)), Rect::new(80.0, 112.0, 32.0, 16.0));

    let layout = Layout::new(Vec2::new(330.0, 240.0));
    assert_eq!(layout.wall, Rect::new(21.0, 64.0, 288.0, 64.0));
}

#[test]
fn every_level_has_bricks_and_room_to_serve_at_every_size() {
    assert!(LEVELS.iter().all(|rows| rows.iter().all(|row| row.len() == 10)));
    for extra in 0..400 {
        let court = Court::new(MIN_SIZE + extra as f32);
        let (layout, ball) = (court.layout, court.ball_bounds());
        assert!(layout.field.width - layout.wall.width < 32.0, "another column would fit");
        assert!(layout.wall.bottom() < ball.y && ball.bottom() < layout.bat_top);
        assert!((0..LEVELS.len()).all(|level| Wall::new(layout.cells, level).remaining() > 0));
    }
}

#[test]
fn a_ball_is_served_straight_down_8_pixels_left_of_the_bats_center() {
    let mut court = Court::new(NORMAL);
    let mut random = Random::new(0);
    (0..70).for_each(|_| court.step(200.0, &mut random));
    // It hangs for 60 ticks, 12 pixels under the bricks' room, then falls 4 a tick.
    assert_eq!((court.ball, court.velocity), (Vec2::new(192.0, 292.0), Vec2::new(0.0, 4.0)));
}

#[test]
fn the_x_speed_off_the_bat_is_8_times_the_offset_over_half_its_width() {
    for (offset, speed) in [(-45.0, -9.0), (-40.0, -8.0), (-8.0, -1.6), (0.0, 0.0), (10.0, 2.0), (35.0, 7.0)]
    {
        let mut court = rally((320.0 + offset, 400.0), (0.0, 4.0));
        play_until(&mut court, |&event| event == Event::Bat);
        assert_eq!(court.velocity.x, speed);
        assert!(court.velocity.y < 0.0);
    }
    let mut court = rally((320.0 + 28.0, 400.0), (0.0, 4.0));
    catch(&mut court, Gift::Wide);
    play_until(&mut court, |&event| event == Event::Bat);
    assert_eq!(court.velocity.x, 8.0 * 28.0 / 56.0);
}

#[test]
fn the_ball_bounces_off_the_top_and_the_sides() {
    for (from, velocity, after) in [
        ((40.0, 300.0), (-3.0, 4.0), (3.0, 4.0)),
        ((600.0, 300.0), (3.0, 4.0), (-3.0, 4.0)),
        ((300.0, 80.0), (3.0, -4.0), (3.0, 4.0)),
    ] {
        let mut court = rally(from, velocity);
        play_until(&mut court, |&event| event == Event::Border);
        assert_eq!(court.velocity, after.into());
    }
}

#[test]
fn a_miss_costs_a_ball_and_the_third_ends_the_game() {
    let mut court = Court::new(NORMAL);
    for left in [2, 1, 0] {
        (court.ball, court.serving) = (Vec2::new(100.0, 400.0), 0);
        play_until(&mut court, |&event| event == Event::Miss);
        assert_eq!((court.balls, court.ball, court.velocity.x), (left, Vec2::new(312.0, 252.0), 0.0));
    }
    let ended = court.ticks;
    court.step(0.0, &mut Random::new(0));
    assert_eq!(court.ticks, ended);
}

#[test]
fn steel_takes_two_hits_and_a_bomb_takes_its_neighbors() {
    let mut wall = Wall::new(IVec2::new(19, 9), 1);
    let hits = [(); 3].map(|()| wall.hit(IVec2::new(2, 6)));
    assert_eq!(hits, [Some(Brick::Steel), Some(Brick::Cracked), None]);

    // The first level has a bomb in column 1 of row 3, with one brick under it.
    let mut court = rally((64.0, 300.0), (0.0, -4.0));
    court.wall.hit(IVec2::new(1, 4));
    play_until(&mut court, |event| matches!(event, Event::Blast(_)));
    assert_eq!((court.wall.remaining(), court.score), (5 * 19 - 9, 80));
}

#[test]
fn gifts_do_what_they_say() {
    let mut court = rally((320.0, 300.0), (0.0, -4.0));
    catch(&mut court, Gift::ExtraBall);
    catch(&mut court, Gift::Slow);
    catch(&mut court, Gift::Fire);
    assert_eq!((court.balls, court.velocity.y), (4, -2.6));
    play_until(&mut court, |event| matches!(event, Event::Blast(_)));
    assert_eq!(court.wall.remaining(), 5 * 19 - 6);

    catch(&mut court, Gift::Laser);
    play_until(&mut court, |event| matches!(event, Event::Hit(..)));
    assert_eq!((court.wall.get(IVec2::new(8, 2)), court.wall.get(IVec2::new(10, 2))), (None, None));
}

#[test]
fn a_new_size_recenters_the_bat_and_keeps_the_progress() {
    let mut court = rally((320.0, 300.0), (0.0, -4.0));
    play_until(&mut court, |event| matches!(event, Event::Hit(..)));
    court.step(100.0, &mut Random::new(0));
    court.resize(NORMAL);
    assert_eq!(court.bat_x, 100.0, "the same size changes nothing");
    court.resize(Vec2::new(832.0, 600.0));
    assert_eq!((court.bat_x, court.ball.x, court.balls, court.score), (416.0, 408.0, 3, 10));
    assert_eq!((court.wall.remaining(), court.wall.get(IVec2::new(12, 4))), (5 * 25 - 1, None));
}

#[test]
fn nothing_passes_through_anything_whatever_the_player_does() {
    let (mut returns, mut misses, mut glances) = (0, 0, 0);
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
            let (ball, bat, row) = (court.ball, court.bat_x, court.bat_bounds());
            let was_in_flight = court.serving == 0;
            court.balls = 3;
            court.step(ball.x + random.float(-wildness..wildness), &mut random);
            assert_nothing_overlaps(&court);

            let beside = |ball: Vec2| (ball.y - row.center().y).abs() < 12.9;
            if beside(ball) && beside(court.ball) {
                assert_eq!(ball.x < bat, court.ball.x < court.bat_x, "the bat jumped over the ball");
                glances += 1;
            }
            if was_in_flight && court.serving == 0 {
                // No step is long enough to cross a brick or the bat, which with the ball's size is 26.
                assert!((court.ball - ball).abs().max_element() < 18.1);
            }
            returns += court.events.iter().filter(|&&event| event == Event::Bat).count();
            misses += court.events.iter().filter(|&&event| event == Event::Miss).count();
        }
    }
    assert!(returns > 1000 && misses > 100 && glances > 1000, "{returns} {misses} {glances}");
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
            let (ball, bat) = (court.ball_bounds(), court.bat_bounds());
            court.step(robot.steer(&court, &mut random), &mut random);
            if ball.x > bat.x + 0.01 && ball.right() < bat.right() - 0.01 {
                assert_eq!(court.bat_bounds(), bat);
            }
            assert_nothing_overlaps(&court);
            assert_eq!(court.balls, 3, "seed {seed}");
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
        let first_pace = court.velocity.y;
        let (mut columns_hit, mut top_pace) = (BTreeSet::new(), 0.0_f32);
        while court.level < 2 {
            assert!(court.ticks < 200_000, "stuck at {size:?} with {} bricks", court.wall.remaining());
            court.step(robot.steer(&court, &mut random), &mut random);
            if court.level == 0 {
                top_pace = top_pace.max(court.velocity.y);
            }
            for event in &court.events {
                if let Event::Hit(_, brick) = event {
                    columns_hit.insert(brick.x as i32);
                }
            }
        }
        assert_eq!(columns_hit.len() as i32, court.layout.cells.x);
        assert!(top_pace > first_pace, "the pace should rise in a rally");
        assert!(court.velocity.y > first_pace, "and from level to level");
    }
}
