use keyblit::testing::{Harness, render};
use keyblit::{Key, PadButton};

use super::*;

fn ball_over(background: Image) -> Harness<Ball> {
    Harness::new(stage(&background).config(), |tick| Ball::new(tick, background)).unwrap()
}

#[track_caller]
fn assert_equals_a_full_redraw(game: &mut Harness<Ball>) {
    let Ball { background, motion, .. } = game.game();
    let redrawn = render(background.width(), background.height(), |canvas| {
        canvas.sprite(background, Vec2::ZERO);
        canvas.circle(motion.center.as_vec2(), 9.0, Color::rgb(255, 0, 0));
    });
    assert!(game.picture().to_rgba() == redrawn.unwrap().to_rgba(), "at tick {}", game.tick().count());
}

#[test]
fn the_first_frame_equals_allegros() {
    // Allegro 4.4.3 wrote both files, so they are never to be blessed.
    let picture = ball_over(Image::load("tests/golden/ball/allegro-background.pcx").unwrap()).picture();
    assert!(picture.to_rgba() == Image::load("tests/golden/ball/allegro-start.png").unwrap().to_rgba());
}

#[test]
fn the_ball_starts_on_the_starfish_at_200_ticks_a_second() {
    let mut game = ball_over(starfish().unwrap());
    assert_eq!((game.tick().size(), game.tick().tick_rate()), (Vec2::new(324.0, 330.0), 200));
    let picture = game.picture();
    let is_red = |x, y| picture.pixel((x, y)) == Some(Color::RED);
    assert!(is_red(91, 200) && is_red(109, 200) && is_red(100, 191) && is_red(100, 209));
    assert!(!is_red(90, 200) && !is_red(110, 200) && !is_red(100, 210) && !is_red(93, 193));
}

#[test]
fn a_recorded_play_ends_in_the_same_picture() {
    let mut game =
        Harness::replay(stage(&starfish().unwrap()).config(), start, "tests/replays/ball.replay").unwrap();
    game.assert_golden("tests/golden/ball/replay.png");
}

#[test]
fn save_under_equals_a_full_redraw() {
    let mut game = ball_over(starfish().unwrap());
    for ticks in [1, 1, 98, 900, 2000] {
        assert_equals_a_full_redraw(game.step(ticks));
    }
    assert!(game.times_played(&game.game().bounce) >= 10);
    assert_equals_a_full_redraw(game.lose_device().step(50));

    // In so small a box the patch is over an edge most of the time.
    let mut game = ball_over(starfish().unwrap().region((150.0, 150.0, 23.0, 20.0)));
    for _ in 0..20 {
        assert_equals_a_full_redraw(game.step(7));
    }
}

#[test]
fn each_tick_is_one_diagonal_step_or_a_choice_at_a_wall() {
    let mut first_directions = Vec::new();
    for (seed, room) in [(324, 330), (20, 20), (21, 40), (101, 205)].repeat(5).into_iter().enumerate() {
        let (mut random, room) = (Random::new(seed as u64), IVec2::from(room));
        let mut motion = Motion::new(room, &mut random);
        first_directions.push(motion.direction);
        let (mut low, mut high) = (motion.center, motion.center);
        for _ in 0..50_000 {
            let Motion { center, direction, .. } = motion;
            let next = center + direction;
            let wall_ahead = next.x < 9 || next.y < 9 || next.x > room.x - 9 || next.y > room.y - 9;
            motion.step(&mut random);
            assert_eq!(motion.center, if wall_ahead { center } else { next });
            assert!(wall_ahead || motion.direction == direction);
            assert_eq!(motion.direction.abs(), IVec2::ONE);
            (low, high) = (low.min(motion.center), high.max(motion.center));
        }
        assert_eq!((low, high), (IVec2::splat(9), room - 9));
    }
    assert!(DIAGONALS.iter().all(|diagonal| first_directions.contains(diagonal)));
}

#[test]
fn on_a_small_background_the_start_moves_inside() {
    let start = |room: (i32, i32)| Motion::new(room.into(), &mut Random::new(0)).center;
    assert_eq!(start((324, 330)), IVec2::new(100, 200));
    assert_eq!(start((400, 64)), IVec2::new(100, 54));
    assert_eq!(start((20, 20)), IVec2::new(10, 10));
}

#[test]
fn a_gamepad_pauses_and_esc_quits() {
    let mut game = ball_over(starfish().unwrap());
    assert_eq!(game.tap(PadButton::Start).step(5).game().motion.center, START);
    assert!(game.tap(Key::Escape).step(1).has_quit());
}
