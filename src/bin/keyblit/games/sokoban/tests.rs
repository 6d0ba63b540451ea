//! The game as a player meets it.

use keyblit::testing::Harness;
use keyblit::{Color, IVec2, Key, MouseButton, PadButton, Vec2};

use super::attempt::Score;
use super::game::Screen;
use super::panels::{BOARD_AREA, SCREEN};
use super::records::Fewest;
use super::*;

type Play = Harness<Sokoban>;

/// A room, a level with no player, and a corridor.
const LEVELS: &str = "8#|#@5-#|#-$4-#|#4-.-#|8#\nTitle: Room\n\n4#|#$.#|4#\n\n9#|#@$4-.#|9#";

fn starting(levels: &str) -> impl FnOnce(&mut Tick) -> Result<Sokoban> {
    move |tick| Sokoban::new(tick, Collection::from_bytes("Tests", levels.as_bytes())?, None)
}

fn play(levels: &str) -> Play {
    Harness::new(config(), starting(levels)).unwrap()
}

fn walk(play: &mut Play, moves: &str) {
    for direction in parse_moves(moves).unwrap() {
        play.tap([Key::Left, Key::Up, Key::Right, Key::Down][direction as usize]).step(1);
    }
}

fn lurd(play: &Play) -> String {
    play.game().stage.attempt.lurd()
}

fn best(play: &Play, fewest: Fewest) -> Option<Score> {
    let game = play.game();
    game.records.best(game.collection.board(game.index).unwrap().fingerprint(), fewest)
}

/// The middle of a cell of the room, whose 8x5 cells of 64 pixels are centred on the screen.
fn in_room(column: i32, row: i32) -> Vec2 {
    Vec2::new(224.0, 110.0) + 64.0 * IVec2::new(column, row).as_vec2() + 32.0
}

fn click(play: &mut Play, at: impl Into<Vec2>) {
    play.point_at(at).tap(MouseButton::Left).step(60);
}

#[test]
fn the_replay_solves_three_levels() {
    let start = |tick: &mut Tick| Sokoban::new(tick, Collection::built_in()?, None);
    let mut play = Harness::replay(config(), start, "tests/replays/sokoban.replay").unwrap();
    assert_eq!((play.game().index, lurd(&play).as_str()), (2, "lDurrD"));
    play.assert_golden("tests/golden/sokoban/solved.png");
    play.tap(Key::L).step(1).assert_golden("tests/golden/sokoban/levels.png");
    play.tap(Key::Escape).tap(Key::H).step(1).assert_golden("tests/golden/sokoban/help.png");
    assert!(!play.has_quit());
    play.tap(Key::Escape).tap(Key::Escape).step(1);
    assert!(play.has_quit());
}

#[test]
fn presses_within_one_tick_keep_their_order() {
    let mut play = play(LEVELS);
    play.tap(Key::D).tap(Key::Right).tap(Key::S).tap(Key::Z).tap(PadButton::Left).step(1);
    assert_eq!(lurd(&play), "rrl");
}

#[test]
fn a_held_key_waits_and_then_repeats() {
    let mut play = play(LEVELS);
    play.hold(Key::Right).step(14);
    assert_eq!(lurd(&play), "r");
    play.step(7);
    assert_eq!(lurd(&play), "rrr");
    play.release(Key::Right).hold(PadButton::East).step(60);
    assert_eq!(lurd(&play), "");
    play.release(PadButton::East).hold(Key::Y).step(60);
    assert_eq!(lurd(&play), "rrr");
}

#[test]
fn a_pushed_box_slides_and_is_marked_when_lost() {
    const OUTLINE: Color = Color::hex(0x0d0b1e);
    let mut play = play(LEVELS);
    walk(&mut play, "dR");
    // After three of its six ticks, the box's right edge is in the middle of the next cell.
    let picture = play.step(2).picture();
    let edge = in_room(3, 2).as_ivec2();
    assert_eq!(picture.pixel(edge - IVec2::X), Some(OUTLINE));
    assert_ne!(picture.pixel(edge), Some(OUTLINE));
    assert!(!play.game().stage.has_just_lost_a_box());
    walk(&mut play, "RRR");
    assert!(play.game().stage.has_just_lost_a_box());
    play.step(200).assert_golden("tests/golden/sokoban/stuck.png");
}

#[test]
fn the_mouse_walks_pushes_and_presses_hints() {
    let mut play = play(LEVELS);
    click(&mut play, in_room(4, 1));
    assert_eq!(lurd(&play), "rrr");
    click(&mut play, in_room(2, 2));
    click(&mut play, in_room(3, 2));
    assert_eq!(lurd(&play), "rrrllldR");
    play.tap(MouseButton::Right).step(1);
    assert_eq!(lurd(&play), "rrrllld");
    click(&mut play, (330.0, 527.0));
    assert_eq!(lurd(&play), "");

    play.point_at(in_room(2, 2)).hold(MouseButton::Left).step(2);
    play.point_at(in_room(5, 3)).release(MouseButton::Left).step(60);
    assert_eq!(best(&play, Fewest::Moves), Some(Score { moves: 7, pushes: 4 }));
}

#[test]
fn an_impossible_click_is_answered_and_moves_nothing() {
    let mut play = play("8#|#@$-.--#|8#");
    click(&mut play, in_room(0, 0));
    play.point_at(in_room(4, 2)).tap(MouseButton::Left).step(2);
    assert_eq!(play.game().notice.as_ref().unwrap().text, "No way there");
    assert_eq!(lurd(&play), "");
}

#[test]
fn results_and_unfinished_levels_outlast_the_run() {
    let mut play = play(LEVELS);
    walk(&mut play, "dRRRurD");
    play.tap(Key::R).step(1);
    walk(&mut play, "rlrldRRRurD");
    play.tap(Key::Enter).step(1);
    walk(&mut play, "RR");
    play.tap(Key::Escape).step(1);

    play.restart(starting(LEVELS)).unwrap();
    assert_eq!((play.game().index, lurd(&play).as_str()), (2, "RR"));
    play.tap(Key::P).step(1);
    assert_eq!(best(&play, Fewest::Moves), Some(Score { moves: 7, pushes: 4 }));
    play.tap(Key::B).step(60);
    assert_eq!(lurd(&play), "dRRRurD");
}

#[test]
fn fewest_moves_and_fewest_pushes_are_kept_apart() {
    let mut play = play("8#|#6-#|#-.-$@-#|#6-#|8#");
    for moves in ["rlrlrlrlrlrlLL", "LulldRurrdLL"] {
        play.tap(Key::R).step(1);
        walk(&mut play, moves);
    }
    assert_eq!(best(&play, Fewest::Moves), Some(Score { moves: 12, pushes: 4 }));
    assert_eq!(best(&play, Fewest::Pushes), Some(Score { moves: 14, pushes: 2 }));
}

#[test]
fn saved_data_that_is_not_understood_is_kept() {
    let fingerprint = play(LEVELS).game().collection.board(0).unwrap().fingerprint();
    let odd =
        format!("last {fingerprint:016x} 2\nstars {fingerprint:016x} 3\nunfinished {fingerprint:016x} ruu\n");
    for version in [1, 2] {
        let mut play = Harness::new(config(), |tick| {
            tick.save("sokoban", version, &odd)?;
            starting(LEVELS)(tick)
        })
        .unwrap();
        assert_eq!((play.game().index, lurd(&play).as_str()), (0, ""));
        walk(&mut play, "dRRRurD");
        let saved = play.tick().load("sokoban").unwrap();
        assert!(saved.text().contains(&format!("stars {fingerprint:016x} 3\n")));
        assert_eq!((saved.version(), saved.text().contains("dRRRurD")), (version, version == 1));
        assert_eq!(play.game().notice.is_some(), version == 2);
    }
}

#[test]
fn a_faulty_level_is_listed_but_not_opened() {
    let mut play = play(LEVELS);
    play.step(200).tap(PadButton::Start).tap(PadButton::Right).tap(PadButton::South).step(1);
    assert!(matches!(play.game().screen, Screen::Picker(_)));
    play.assert_golden("tests/golden/sokoban/faulty.png");
    click(&mut play, (270.0, 80.0));
    assert_eq!(play.game().index, 2);

    let lines: Vec<String> = list(&play.game().collection).collect();
    assert_eq!(lines, ["1        8x5    1 box    Room", "3        9x3    1 box"]);
}

#[test]
fn steps_have_their_sounds_until_muted() {
    let mut play = play(LEVELS);
    walk(&mut play, "uudRRRurD");
    play.tap(Key::Z).tap(Key::M).tap(Key::Y).step(1);
    let sounds = &play.game().sounds;
    let counts = [&sounds.bump, &sounds.step, &sounds.push, &sounds.solved, &sounds.undo];
    assert_eq!(counts.map(|sound| play.times_played(sound)), [1, 3, 3, 1, 1]);
    play.restart(starting(LEVELS)).unwrap();
    assert!(play.game().records.is_muted());
}

#[test]
fn a_message_does_not_cover_the_player() {
    let plates = |levels| {
        let picture = play(levels).step(1).picture();
        [(480, 30), (480, 478)].map(|at| picture.pixel(at) == Some(panels::FAINT))
    };
    assert_eq!(plates("5#|#@$.#|27(#3-#|)5#"), [false, true]);
    assert_eq!(plates("5#|27(#3-#|)#@$.#|5#"), [true, false]);
}

#[test]
fn every_board_fits_the_screen() {
    for (width, height, side) in
        [(3, 1, 64), (19, 11, 32), (30, 17, 28), (47, 41, 11), (256, 2, 3), (256, 256, 1)]
    {
        let rows = format!("@$.{}{}#", "\n".repeat(height - 1), " ".repeat(width - 1));
        let board = board::Board::parse(if height == 1 { "@$." } else { &rows }).unwrap();
        let view = view::View::fitting(&board).unwrap();
        assert_eq!(view.side, side);
        let (camera, bounds) = (view.camera(Vec2::ZERO), view.map.bounds());
        for corner in [Vec2::ZERO, bounds.size()] {
            assert!(
                BOARD_AREA.grown(0.01).contains(camera.to_screen(corner, SCREEN.size())),
                "{width}x{height}"
            );
        }
    }
}

#[test]
fn the_largest_board_zooms_in_on_the_player() {
    let mut play = play("256#|125(#254-#|)#120-5(*-)124-#|#126-@$.125-#|127(#2-63(#3-)#|)256#");
    play.step(1).assert_golden("tests/golden/sokoban/largest.png");
    play.tap(Key::Equal).tap(Key::Equal).tap(Key::Equal).step(1);
    assert_eq!(play.game().stage.cell_at(BOARD_AREA.center()), Some(IVec2::new(127, 127)));
    play.assert_golden("tests/golden/sokoban/largest-zoomed.png");
    for _ in 0..5 {
        play.tap(Key::Minus).step(1);
    }
    assert_eq!(play.game().stage.view.side, 1);
}

#[test]
fn fingers_alone_walk_push_undo_restart_choose_and_leave() {
    let tap = |play: &mut Play, at: Vec2| _ = play.tap_at(at).step(60);
    let [undo, redo, restart, levels, leave] =
        [60.0, 180.0, 300.0, 420.0, 900.0].map(|x| Vec2::new(x, 505.0));
    let mut play = play(LEVELS);
    tap(&mut play, in_room(4, 1));
    for (button, moves) in [(undo, "rr"), (redo, "rrr"), (restart, "")] {
        tap(&mut play, button);
        assert_eq!(lurd(&play), moves);
    }
    play.touch(0, in_room(2, 2)).step(2).touch(0, in_room(5, 3)).step(2).lift(0).step(200);
    assert_eq!(best(&play, Fewest::Moves), Some(Score { moves: 7, pushes: 4 }));
    play.assert_golden("tests/golden/sokoban/touch.png");
    tap(&mut play, in_room(1, 1));
    assert_eq!(play.game().index, 2);

    tap(&mut play, levels);
    tap(&mut play, Vec2::new(60.0, 80.0));
    assert_eq!((play.game().index, play.has_quit()), (0, false));
    tap(&mut play, leave);
    assert!(play.has_quit());
}

#[test]
fn no_input_breaks_the_classic_game() -> Result {
    let new = |tick: &mut Tick| Classic::new(tick, Attempt::new(classic::collection().board(0)?.clone()));
    crate::games::tests::play_at_random(config().with_size(classic::WIDTH, classic::HEIGHT), new).map(drop)
}
