//! Values and sizes that no game means to have.

use keyblit::ui::Theme;
use keyblit::{Event, Random};

use super::*;

#[test]
fn a_name_with_a_newline_or_a_million_letters_shows_and_can_be_edited() {
    let declare: Declare = |menu, _, values| {
        menu.panel(values.name.clone(), |menu| {
            menu.text_field("Name", &mut values.name, 12);
            menu.toggle(&values.name, &mut values.shake);
            menu.choice("Hero", &mut values.level, &[&values.name]);
        });
    };
    for (picture, name) in [("newline", "Ada\nLovelace".to_owned()), ("million", "Wé".repeat(500_000))] {
        let mut play = open(declare);
        play.game_mut().values.name.clone_from(&name);
        play.step(1).press([Key::Enter, Key::Home]).type_text("x").press([Key::End]);
        assert!(play.values().name == name, "it is neither cut short nor made longer");
        play.assert_golden(golden(picture));
        assert!(
            play.press([Key::Backspace]).values().name == name[..name.floor_char_boundary(name.len() - 1)]
        );
    }
}

#[test]
fn a_slider_or_choice_with_nothing_to_choose_is_disabled_and_keeps_its_value() {
    let mut play = open(|menu, _, values| {
        for (start, end) in [(1.0, 1.0), (1.0, 0.0), (f32::NAN, 1.0), (0.0, f32::INFINITY)] {
            menu.slider("Volume", &mut values.volume, start..=end, 0.1);
        }
        menu.choice("Level", &mut values.level, &[""; 0]);
        menu.toggle("Shake", &mut values.shake);
    });
    let (slider, choice) = (play.near_right("Volume", 60.0), play.near_right("Level", 8.0));
    play.click(slider).click(choice).press([Key::Up, Key::Right, Key::Enter]).picture();
    assert_eq!((play.values().volume, play.values().level, play.values().shake), (0.5, 0, true));
}

#[test]
fn a_value_out_of_range_stays_until_the_player_changes_it() {
    let mut play = open(every_widget);
    (play.game_mut().values.volume, play.game_mut().values.level) = (f32::NAN, usize::MAX);
    play.step(2).picture();
    assert!(play.values().volume.is_nan() && play.values().level == usize::MAX);
    play.press([Key::Down, Key::Right, Key::Down, Key::Right]);
    assert_eq!((play.values().volume, play.values().level), (0.1, 0));
}

#[test]
fn a_slider_reaches_both_ends_whatever_its_step() {
    let mut play = open(|menu, _, values| {
        menu.slider("Uneven", &mut values.level, 1..=10, 4);
        menu.slider("Huge", &mut values.page, 0..=usize::MAX, usize::MAX / 2);
        menu.slider("Still", &mut values.volume, -1.0..=1.0, 0.0);
    });
    let seen = [Key::Right, Key::Right, Key::Right, Key::Left].map(|key| play.press([key]).values().level);
    assert_eq!(seen, [5, 9, 10, 9]);
    assert_eq!(play.press([Key::Down]).press([Key::Right; 3]).values().page, usize::MAX);
    assert_eq!(play.press([Key::Down, Key::Left]).values().volume, 0.4);
}

#[test]
fn random_input_keeps_values_in_range_and_the_focus_somewhere_at_any_size() {
    use Key::*;
    let keys = [Up, Down, Left, Right, Tab, Enter, Enter, Escape, Backspace, Delete, Home, End, PageDown];
    let declare: Declare = |menu, tick, values| match tick.count() / 40 % 4 {
        0 => _ = menu.text_field("Name", &mut values.name, 12),
        1 => menu.row(|menu| [every_widget, long_list].iter().for_each(|page| page(menu, tick, values))),
        _ => every_widget(menu, tick, values),
    };
    let odd = Theme::default().with_padding(1e9).with_spacing(-1.0).with_row_height(f32::NAN);
    let plain = Theme::default;
    for (theme, size) in [(plain(), (320, 180)), (plain(), (90, 50)), (plain(), (1, 1)), (odd, (64, 64))] {
        let (mut play, mut random) = (open_with(Ui::new().with_theme(theme), size, declare), Random::new(1));
        for turn in 0..400 {
            let point = Vec2::new(random.float(0.0..size.0 as f32), random.float(0.0..size.1 as f32));
            match random.int(0..14) {
                0 => play.point_at(point).hold(MouseButton::Left),
                1 => play.point_at(point).release(MouseButton::Left),
                2 => play.touch(0, point),
                3 => play.lift(0),
                4 => play.send(Event::Wheel(point - 20.0)),
                5 => play.type_text("e\u{301}\u{2028}👩‍🚀א").compose(["", "か"][turn % 2]),
                6 => play.tap(*random.pick(&[PadButton::South, PadButton::East, PadButton::Right]).unwrap()),
                7 if random.chance(0.5) => play.hold(ShiftLeft),
                7 => play.release(ShiftLeft),
                _ => play.tap(*random.pick(&keys).unwrap()),
            };
            play.step(1);
            let values = play.values();
            assert!((0.0..=1.0).contains(&values.volume) && values.level < 3, "{values:?}");
            assert!(values.name.chars().count() <= 12 && play.game().ui.focused().is_some(), "{values:?}");
            if turn % 50 == 0 {
                play.draw().unwrap();
            }
        }
    }
}

#[test]
fn the_explorer_breaks_no_widget() -> Result {
    let new = |_: &mut Tick| {
        let values = Values {
            controls: Controls::new().with("jump", Key::Space),
            ..Values::default()
        };
        Ok(Screen { ui: Ui::new(), values, declare: every_widget, is_open: true })
    };
    let search = keyblit::testing::explore(Config::new("Menus", 320, 180), new)
        .place(|screen| (screen.ui.focused().map(str::to_owned), screen.values.name.len()))
        .always("the name fits", |screen| screen.values.name.chars().count() <= 12)
        .always("the volume is in range", |screen| (0.0..=1.0).contains(&screen.values.volume));
    assert!(search.run(3000)?.places() > 8);
    Ok(())
}
