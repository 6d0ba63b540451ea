//! A game that writes down all that the lines of version 2 tell it, and uses each device that came with them.

use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::*;

#[derive(Default)]
struct Logbook {
    lines: Vec<String>,
    events: Vec<Event>,
}

impl Logbook {
    fn new(tick: &mut Tick) -> Result<Self> {
        tick.set_icon(&Image::from_fn(8, 8, |_, _| Color::RED)?);
        Ok(Self::default())
    }
}

impl Game for Logbook {
    fn update(&mut self, tick: &mut Tick) -> Result {
        tick.set_pointer_grab(PointerGrab::Locked);
        tick.allow_ime((4.0, 8.0, 1.0, 10.0));
        if tick.pressed(Key::C) {
            tick.copy("copied");
        }
        if tick.pressed(Key::V) {
            tick.request_paste();
        }
        if tick.pressed(Key::R) {
            tick.rumble(0, 1.0, 0.5, Duration::from_millis(100));
        }

        let mut facts = Vec::new();
        for touch in tick.touches() {
            let (finger, at) = (touch.finger(), touch.position());
            if touch.pressed() {
                facts.push(format!("finger {finger} lands at {} {}", at.x, at.y));
            } else if touch.cancelled() {
                facts.push(format!("finger {finger} is cancelled"));
            } else if touch.released() {
                facts.push(format!("finger {finger} leaves, from {} {}", touch.start().x, touch.start().y));
            } else if touch.motion() != Vec2::ZERO {
                facts.push(format!("finger {finger} slides {} {}", touch.motion().x, touch.motion().y));
            }
        }
        let switches = [
            ("click", tick.pressed(MouseButton::Left) && tick.pointer() == Vec2::new(10.0, 20.0)),
            ("squeeze", tick.amount(PadButton::LeftTrigger) == 0.25),
            ("fire", tick.pressed(PadButton::RightTrigger) && tick.amount(PadButton::RightTrigger) == 1.0),
            ("look", tick.pressed(PadButton::RightStickLeft)),
            ("motion", tick.locked_motion() == Vec2::new(3.0, -4.5)),
            ("free", tick.count() > 0 && !tick.pointer_grabbed()),
        ];
        facts.extend(switches.iter().filter(|(_, is_so)| *is_so).map(|(fact, _)| fact.to_string()));
        for (kind, text) in
            [("pasted", tick.pasted()), ("composing", tick.composing()), ("typed", tick.text())]
        {
            if !text.is_empty() {
                facts.push(format!("{kind} {text}"));
            }
        }
        self.lines.extend(facts.iter().map(|fact| format!("{} {fact}", tick.count())));
        self.events.extend(tick.events().iter().cloned());
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

fn config() -> Config {
    Config::new("Logbook", 64, 64)
}

#[test]
fn every_new_kind_of_line_replays() -> Result {
    let mut game = Harness::start_replay(config(), Logbook::new, "tests/compat/0.2/logbook.replay")?;
    assert_eq!(game.step(11).tick().label(Key::W), "W");
    assert_eq!(game.step(1).tick().label(Key::W), "Z");
    game.finish_replay()?;

    assert_eq!(
        game.game().lines,
        [
            "1 finger 0 lands at 10 20",
            "1 click",
            "2 finger 0 slides 4.5 -2",
            "2 finger 1 lands at 50 40",
            "3 finger 0 leaves, from 10 20",
            "4 finger 1 is cancelled",
            "6 squeeze",
            "7 fire",
            "9 look",
            "12 pasted né\n\"x\"",
            "13 composing に",
            "14 composing にほ",
            "15 typed 日本",
            "16 motion",
            "17 free",
        ]
    );
    for event in [
        Event::Touch(1, TouchPhase::Cancel, Vec2::new(50.0, 40.0)),
        Event::Trigger(1, PadButton::LeftTrigger, 0.25),
        Event::Label(Key::W, 'z'),
        Event::Paste('é'),
        Event::Composing('ほ'),
        Event::ComposingCleared,
        Event::Motion(Vec2::new(3.0, -4.5)),
        Event::Grab(false),
    ] {
        assert!(game.game().events.contains(&event), "{event:?}");
    }
    let tick = game.tick();
    let triggers = (PadButton::LeftTrigger, PadButton::RightTrigger);
    assert_eq!(tick.last_pressed(triggers), Some(Input::Pad(1, PadButton::RightTrigger)));
    assert_eq!((tick.count(), tick.density()), (20, 2));
    Ok(())
}

#[test]
fn the_harness_stands_in_for_each_device() -> Result {
    let mut game = Harness::new(config(), Logbook::new)?;
    game.touch(0, (1.0, 2.0)).step(1).lift(0).step(1).tap_at((10.0, 20.0)).step(1);
    game.set_clipboard("there").tap(Key::V).step(2);
    game.compose("に").step(1).compose("").type_text("二").step(1);
    assert_eq!(
        game.game().lines,
        [
            "0 finger 0 lands at 1 2",
            "1 finger 0 leaves, from 1 2",
            "2 finger 0 lands at 10 20",
            "2 click",
            "4 pasted there",
            "5 composing に",
            "6 typed 二",
        ]
    );
    assert_eq!(game.ime_caret(), Some(Rect::new(4.0, 8.0, 1.0, 10.0)));
    assert_eq!(game.tap(Key::C).step(1).clipboard(), "copied");
    assert_eq!(game.send(Event::Pad(0, true)).tap(Key::R).step(1).rumble(0), (1.0, 0.5));
    assert_eq!(game.step(10).rumble(0), (0.0, 0.0));
    Ok(())
}
