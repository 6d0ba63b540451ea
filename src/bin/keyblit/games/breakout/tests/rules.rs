//! The rules, one at a time.

use keyblit::{IVec2, Random, Rect, Vec2};

use crate::games::breakout::court::{Court, Event};
use crate::games::breakout::gifts::{Capsule, Gift};
use crate::games::breakout::layout::{Layout, MIN_SIZE};
use crate::games::breakout::wall::{Brick, LEVELS, Wall};

const NORMAL: Vec2 = Vec2::new(640.0, 480.0);

/// A court whose ball is in flight at `ball`.
fn rally(ball: (f32, f32), velocity: (f32, f32)) -> Court {
    let mut court = Court::demonstration(NORMAL);
    (court.balls[0].center, court.balls[0].velocity) = (ball.into(), velocity.into());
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
    assert!(LEVELS.iter().all(|(_, rows)| rows.iter().all(|row| row.len() == 10)));
    for extra in 0..400 {
        let court = Court::new(MIN_SIZE + extra as f32);
        let (layout, ball) = (court.layout, court.balls[0].bounds());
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
    assert_eq!(
        (court.balls[0].center, court.balls[0].velocity),
        (Vec2::new(192.0, 292.0), Vec2::new(0.0, 4.0))
    );
}

#[test]
fn the_x_speed_off_the_bat_is_8_times_the_offset_over_half_its_width() {
    for (offset, speed) in [(-45.0, -9.0), (-40.0, -8.0), (-8.0, -1.6), (0.0, 0.0), (10.0, 2.0), (35.0, 7.0)]
    {
        let mut court = rally((320.0 + offset, 400.0), (0.0, 4.0));
        play_until(&mut court, |&event| event == Event::Bat);
        assert_eq!(court.balls[0].velocity.x, speed);
        assert!(court.balls[0].velocity.y < 0.0);
    }
    let mut court = rally((320.0 + 28.0, 400.0), (0.0, 4.0));
    catch(&mut court, Gift::Wide);
    play_until(&mut court, |&event| event == Event::Bat);
    assert_eq!(court.balls[0].velocity.x, 8.0 * 28.0 / 56.0);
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
        assert_eq!(court.balls[0].velocity, after.into());
    }
}

#[test]
fn a_miss_costs_a_ball_and_the_third_ends_the_game() {
    let mut court = Court::new(NORMAL);
    for left in [2, 1, 0] {
        (court.balls[0].center, court.serving) = (Vec2::new(100.0, 400.0), 0);
        play_until(&mut court, |&event| event == Event::Miss);
        assert_eq!(
            (court.lives, court.balls[0].center, court.balls[0].velocity.x),
            (left, Vec2::new(312.0, 252.0), 0.0)
        );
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
    catch(&mut court, Gift::ExtraLife);
    catch(&mut court, Gift::Slow);
    catch(&mut court, Gift::Fire);
    assert_eq!((court.lives, court.balls[0].velocity.y), (4, -2.6));
    play_until(&mut court, |event| matches!(event, Event::Blast(_)));
    assert_eq!(court.wall.remaining(), 5 * 19 - 6);

    catch(&mut court, Gift::Laser);
    play_until(&mut court, |event| matches!(event, Event::Hit { .. }));
    assert_eq!((court.wall.get(IVec2::new(8, 2)), court.wall.get(IVec2::new(10, 2))), (None, None));
}

#[test]
fn a_new_size_recenters_the_bat_and_keeps_the_progress() {
    let mut court = rally((320.0, 300.0), (0.0, -4.0));
    play_until(&mut court, |event| matches!(event, Event::Hit { .. }));
    court.step(100.0, &mut Random::new(0));
    court.resize(NORMAL);
    assert_eq!(court.bat_x, 100.0, "the same size changes nothing");
    court.resize(Vec2::new(832.0, 600.0));
    assert_eq!((court.bat_x, court.balls[0].center.x, court.lives, court.score), (416.0, 408.0, 3, 10));
    assert_eq!((court.wall.remaining(), court.wall.get(IVec2::new(12, 4))), (5 * 25 - 1, None));
}

#[test]
fn a_split_makes_three_balls_and_only_the_last_one_lost_is_a_miss() {
    let mut court = rally((100.0, 300.0), (2.0, 4.0));
    catch(&mut court, Gift::Split);
    let velocities: Vec<(f32, f32)> = court.balls.iter().map(|ball| ball.velocity.into()).collect();
    assert_eq!(velocities, [(2.0, 4.0), (-0.5, -4.0), (4.5, -4.0)]);
    (0..50).for_each(|_| court.step(500.0, &mut Random::new(0)));
    assert_eq!((court.balls.len(), court.lives), (2, 3));
    play_until(&mut court, |&event| event == Event::Miss);
    assert_eq!((court.balls.len(), court.lives), (1, 2));

    (0..3).for_each(|_| catch(&mut court, Gift::Split));
    assert_eq!(court.balls.len(), 9);
}

#[test]
fn a_power_wears_off() {
    let mut court = rally((320.0, 300.0), (0.0, 4.0));
    catch(&mut court, Gift::Wide);
    court.serving = 2000;
    let wide_ticks = (0..2000).filter(|_| {
        court.step(320.0, &mut Random::new(0));
        court.bat_width == 112.0
    });
    assert_eq!(wide_ticks.count(), 20 * 60);
}

#[test]
fn each_brick_between_returns_is_worth_more_up_to_50() {
    // Above the wall, the ball rattles between it and the top border.
    let mut court = rally((320.0, 70.0), (3.0, 4.0));
    let scores = [(); 6].map(|()| {
        let before = court.score;
        play_until(&mut court, |event| matches!(event, Event::Hit { .. }));
        court.score - before
    });
    assert_eq!(scores, [10, 20, 30, 40, 50, 50]);
}
