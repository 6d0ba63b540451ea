//! A game that writes down all that a replay tells it.

use keyblit::testing::Harness;
use keyblit::{Canvas, Config, Event, Game, Key, MouseButton, PadButton, Saved, Stick, Tick, Vec2};

struct Logbook {
    saved: Option<Saved>,
    rolls: [i32; 2],
    lines: Vec<String>,
}

impl Game for Logbook {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let facts = [
            ("unfocused", !tick.focused()),
            ("left", tick.held(Key::Left)),
            ("repeat", tick.repeated(Key::Left)),
            ("click", tick.pressed(MouseButton::Left) && tick.pointer() == Vec2::new(12.5, 7.0)),
            ("wheel", tick.wheel().y == -2.0),
            ("text", tick.text() == "né"),
            ("pad", tick.pads().eq([1])),
            ("south", tick.pressed(PadButton::South)),
            ("stick", tick.pad_stick(1, Stick::Left) == Vec2::new(0.5, -1.0)),
            ("unsaved", tick.events().contains(&Event::SaveFailed)),
            ("lost", tick.surfaces_lost()),
            ("close", tick.quitting()),
        ];
        for (fact, _) in facts.iter().filter(|(_, is_so)| *is_so) {
            self.lines.push(format!("{} {fact}", tick.count()));
        }
        tick.keep_open();
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

#[test]
fn every_kind_of_line_replays() -> keyblit::Result {
    let new = |tick: &mut Tick| {
        let rolls = [tick.random().int(0..1000), tick.random().int(0..1000)];
        Ok(Logbook { saved: tick.load("progress"), rolls, lines: Vec::new() })
    };
    let mut game = Harness::replay(Config::new("Logbook", 64, 64), new, "tests/compat/0.1/logbook.replay")?;

    let Logbook { saved: Some(saved), rolls, lines } = game.game() else { panic!("nothing was saved") };
    assert_eq!((saved.version(), saved.bytes()), (7, &b"level=3\n\"x\"\\\xff"[..]));
    assert_eq!(*rolls, [630, 481]);
    assert_eq!(
        lines.join(", "),
        "0 unfocused, 2 left, 2 repeat, 3 left, 3 repeat, 5 click, 6 wheel, 7 text, 8 pad, 9 pad, 9 south, \
         9 stick, 13 unsaved, 14 lost, 15 close"
    );
    let tick = game.tick();
    assert_eq!((tick.count(), tick.scale(), tick.fullscreen(), tick.vsync()), (20, 3, true, false));
    assert_eq!(game.picture().size(), Vec2::new(400.0, 200.0));
    Ok(())
}
