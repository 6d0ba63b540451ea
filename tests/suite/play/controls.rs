use std::time::Duration;

use keyblit::controls::{Controls, Device};
use keyblit::{Event, Input, Key, MouseButton, PadButton, Stick, Tick, Vec2};

use self::Act::{Down, Jump, Left, Right, Talk, Up};
use super::watch;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Talk,
}

fn controls() -> Controls<Act> {
    Controls::new()
        .with(Left, (Key::A, Key::Left, PadButton::StickLeft))
        .with(Right, (Key::D, PadButton::StickRight))
        .with(Up, (Key::W, PadButton::StickUp))
        .with(Down, (Key::S, PadButton::StickDown))
        .with(Jump, (Key::Space, PadButton::South))
        .with(Talk, Key::E)
}

fn names<A: keyblit::controls::Action>(controls: &Controls<A>, action: A) -> String {
    controls.inputs(action).iter().map(Input::to_string).collect::<Vec<_>>().join(" ")
}

fn saved(tick: &mut Tick) -> String {
    tick.load("controls").unwrap().text().into_owned()
}

/// The controls of a game that finds `data` saved.
fn loaded(data: impl AsRef<[u8]>) -> Controls<Act> {
    let (mut game, mut controls) = (watch(|_| ()), controls());
    game.tick().save("controls", 7, data).unwrap();
    controls.load(game.tick(), "controls");
    controls
}

#[test]
fn any_input_does_its_action() {
    let mut game = watch(|tick| {
        let controls = controls();
        [controls.pressed(tick, Jump), controls.held(tick, Jump), controls.released(tick, Jump)]
    });
    game.hold(Input::Pad(2, PadButton::South)).step(2).send(Event::Pad(2, false)).step(1).tap(Key::E).step(1);
    let expected = [[true, true, false], [false, true, false], [false, false, true], [false; 3]];
    assert_eq!(game.game().seen, expected);
}

#[test]
fn a_vector_is_analogue_by_stick_and_no_longer_than_one_by_keys() {
    let mut game = watch(|tick| controls().vector(tick, [Left, Right, Up, Down]));
    let tilt = Vec2::new(-0.6, 0.25);
    game.send(Event::Stick(0, Stick::Left, tilt)).hold(PadButton::StickLeft).step(1);
    game.send(Event::Pad(0, false)).hold(Key::D).step(1).hold(Key::W).step(1).hold(Key::Left).step(1);
    assert_eq!(game.game().seen, [tilt, Vec2::X, Vec2::new(1.0, -1.0).normalize(), Vec2::NEG_Y]);
}

#[test]
fn each_player_has_only_their_own_pad() {
    let mut game = watch(|tick| {
        let second = Controls::new().with_pad(1).with(Jump, PadButton::South);
        [controls().with_pad(0), second].map(|player| (player.pressed(tick, Jump), player.listen(tick)))
    });
    let south = Input::Pad(1, PadButton::South);
    game.tap(south).step(1).tap(Key::Space).step(1);
    let nothing = (false, None);
    assert_eq!(
        game.game().seen,
        [[nothing, (true, Some(south))], [(true, Some(Key::Space.into())), nothing]]
    );

    let mut player = controls().with_pad(1);
    player.set_pad(None);
    assert_eq!(player, controls());
}

#[test]
fn a_label_and_rumble_follow_the_device_in_use() {
    let mut game = watch(|tick| {
        controls().rumble(tick, 0.5, Duration::from_millis(1));
        [Jump, Talk].map(|action| controls().label(tick, action)).join(", ")
    });
    assert_eq!(game.step(1).tap(Input::Pad(3, PadButton::Start)).step(1).rumble(3), (0.5, 0.5));
    assert_eq!(game.tap(Key::Tab).step(1).rumble(3), (0.0, 0.0));
    game.tap(Input::Pad(3, PadButton::Start)).send(Event::Pad(3, false)).step(1);
    assert_eq!(game.game().seen, ["Space, E", "Pad A, E", "Space, E", "Space, E"]);
}

#[test]
fn rebinding_replaces_the_first_input_of_that_device() {
    let mut controls = controls();
    controls.rebind(Left, MouseButton::Back);
    controls.rebind(Left, Input::Pad(4, PadButton::RightStickLeft));
    assert_eq!(names(&controls, Left), "MouseBack Left PadRightStickLeft");
    controls.rebind(Left, Key::Left);
    assert_eq!(names(&controls, Left), "Left MouseBack PadRightStickLeft");
    assert_eq!(controls.input(Left, Device::Pad), Some(PadButton::RightStickLeft.into()));
    controls.reset();
    assert_eq!(controls, self::controls());
}

#[test]
fn a_taken_input_is_swapped_unless_the_actions_share_by_default() {
    let mut controls = controls();
    controls.rebind(Jump, Key::E);
    assert_eq!([names(&controls, Jump), names(&controls, Talk)], ["E PadSouth", "Space"]);
    controls.rebind(Talk, PadButton::South);
    assert_eq!([names(&controls, Jump), names(&controls, Talk)], ["E", "Space PadSouth"]);

    let mut sharing = Controls::new().with("talk", Key::E).with("open", Key::E);
    sharing.rebind("talk", Key::F);
    sharing.rebind("open", Key::F);
    assert_eq!([names(&sharing, "talk"), names(&sharing, "open")], ["F", "F"]);
}

#[test]
fn only_changes_are_saved_and_they_load_on_any_pad() {
    let (mut game, mut player) = (watch(|_| ()), controls().with_pad(1));
    player.save(game.tick(), "controls").unwrap();
    assert_eq!(game.tick().load("controls"), None);

    player.rebind(Jump, PadButton::East);
    player.set(Talk, [] as [Input; 0]);
    player.save(game.tick(), "controls").unwrap();
    assert_eq!(saved(game.tick()), "Jump = Space, PadEast\nTalk = \n");
    assert_eq!(loaded(saved(game.tick())).with_pad(1), player);

    player.reset();
    player.save(game.tick(), "controls").unwrap();
    assert_eq!(saved(game.tick()), "");
}

#[test]
fn what_another_version_saved_costs_no_other_binding_and_is_kept() {
    let other = "Swim = Q\nJump = J, Pedal3\nLeft = Pedal1\nnonsense\nTalk = T\n";
    let (mut game, mut controls) = (watch(|_| ()), loaded(other));
    let bound = [Jump, Left, Talk].map(|action| names(&controls, action));
    assert_eq!(bound, ["J", "A Left PadStickLeft", "T"]);

    game.tick().save("controls", 1, other).unwrap();
    controls.rebind(Talk, Key::Y);
    controls.save(game.tick(), "controls").unwrap();
    assert_eq!(saved(game.tick()), other.replace("Talk = T", "Talk = Y"));
}

#[test]
fn typed_huge_and_binary_saves_load() {
    let clean = loaded("Jump = J, PadEast\nTalk = T\n");
    assert_ne!(clean, controls());
    assert_eq!(loaded("\u{feff}JUMP=j ,\tpadeast,\r\n\r\n  talk = t, T\r"), clean);
    let (letters, repeats) = ("x".repeat(1_000_000), "T,".repeat(50_000));
    assert_eq!(loaded(format!("{letters} = A\nJump = J, {letters}, PadEast\nTalk = {repeats}")), clean);
    assert_eq!(loaded((0..=255).collect::<Vec<u8>>()), controls());
}

#[test]
fn any_name_survives_saving() {
    let actions = ["two\nlines", "a = b", "fire", "Fire", "\"", "", "é"];
    let declared =
        || actions.iter().fold(Controls::new(), |controls, &action| controls.with(action, Key::F1));
    let (mut game, mut changed, mut fresh) = (watch(|_| ()), declared(), declared());
    for (action, key) in actions.into_iter().zip([Key::A, Key::B, Key::C, Key::D, Key::E, Key::F, Key::G]) {
        changed.set(action, key);
    }
    changed.save(game.tick(), "controls").unwrap();
    fresh.load(game.tick(), "controls");
    assert_eq!(fresh, changed);
}
